using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;

namespace Released
{
    /// <summary>Starts each test in an editor that has just opened project.jsonl with today's package.</summary>
    public abstract class StoredProject : Scene
    {
        protected static readonly List<StoredItem> Items = File.ReadLines($"{StandIn.PackageFolder}/../tests/released/project.jsonl")
            .Select(JsonUtility.FromJson<StoredItem>).ToList();

        protected static readonly string[] Objects = Items.Where(item => item.mesh != null).Select(item => item.path).ToArray();

        private float scale;

        [SetUp]
        public void Open()
        {
            scale = 1;
            Items.ForEach(Add);
            Find("Toon").transform.root.gameObject.AddComponent<Inkhull.FaceShadowHead>();
            StandIn.RestartEditor();
        }

        protected static StoredItem Item(string path) => Items.Single(item => item.path == path);

        protected static Renderer Find(string name) =>
            StandIn.Live<Renderer>().Single(each => each.name == name && !EditorUtility.IsPersistent(each));

        /// <summary>Exports a model again, twice as large.</summary>
        protected void Enlarge(string model)
        {
            scale = 2;
            AssetDatabase.ImportAsset(model);
        }

        // The stand-in chooses its own.
        private static string WithNewGuids(string text) => Regex.Replace(text, "[0-9a-f]{32}",
            match => Items.Find(item => item.guid == match.Value) is StoredItem item
                ? AssetDatabase.AssetPathToGUID(item.path)
                : match.Value);

        private Mesh Scaled(Mesh mesh)
        {
            mesh.vertices = mesh.vertices.Select(position => position * scale).ToArray();
            return mesh;
        }

        private void Add(StoredItem item)
        {
            string file = Path.Combine(StandIn.ProjectFolder, item.path);
            switch (Path.GetExtension(item.path))
            {
                case ".json":
                    Directory.CreateDirectory(Path.GetDirectoryName(file));
                    File.WriteAllText(file, item.text);
                    break;
                case ".Recipe":
                    EditorUserSettings.SetConfigValue(item.path, item.text);
                    break;
                case ".png":
                    File.WriteAllBytes(file, StoredItem.Values<byte>(item.bytes));
                    AssetDatabase.ImportAsset(item.path);
                    var importer = (TextureImporter)AssetImporter.GetAtPath(item.path);
                    importer.sRGBTexture = false;
                    importer.SetPlatformTextureSettings(new TextureImporterPlatformSettings { format = TextureImporterFormat.R16 });
                    break;
                case ".fbx":
                    StandIn.AddModel(item.path, () => Place(Scaled(item.ToMesh())).gameObject, item.extraUserProperties.ToArray());
                    break;
                case ".asset":
                    StandIn.AddAsset(item.path, item.ToMesh());
                    AssetImporter.GetAtPath(item.path).userData = WithNewGuids(item.userData);
                    break;
                case ".mat":
                    StandIn.AddAsset(item.path, item.ToMaterial(WithNewGuids)).name = Path.GetFileNameWithoutExtension(file);
                    break;
                default:
                    Mesh mesh = Load<Mesh>(item.mesh);
                    Renderer renderer = mesh.bindposes.Length > 0 ? Biped() : Place(mesh);
                    if (renderer is SkinnedMeshRenderer skin)
                    {
                        skin.sharedMesh = mesh;
                    }
                    (renderer.name, renderer.sharedMaterials) = (item.path, item.materials.ConvertAll(Load<Material>).ToArray());
                    break;
            }
        }
    }
}

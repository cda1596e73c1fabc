using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>Who else draws with some materials, and how to change one for a few renderers without touching the rest.</summary>
    internal sealed class MaterialUsers
    {
        private const string UndoName = "Change Materials";

        private readonly Lazy<List<Renderer>> renderers;
        private readonly AssetUsers project = new AssetUsers(Array.Empty<Mesh>());

        /// <summary>Looks in the open scenes, and in the prefabs and models that depend on one of the materials.</summary>
        public MaterialUsers(IEnumerable<Material> materials) => renderers = new Lazy<List<Renderer>>(() =>
        {
            var paths = new HashSet<string>(materials.Select(material => AssetDatabase.GetAssetPath(material)));
            IEnumerable<GameObject> models = AssetDatabase.FindAssets("t:Model", new[] { "Assets" }).Select(AssetDatabase.GUIDToAssetPath)
                .Where(path => paths.Overlaps(AssetDatabase.GetDependencies(path, false)))
                .Select(AssetDatabase.LoadAssetAtPath<GameObject>);
            return RendererMeshes.PossibleUsers(materials).Union(RendererMeshes.Under(models)).ToList();
        });

        public IEnumerable<Renderer> Of(Material material) =>
            renderers.Value.Where(renderer => renderer.sharedMaterials.Contains(material));

        /// <summary>Whether it is part of a model file or a package, or a closed scene uses it.</summary>
        public bool IsOutOfReach(Material material) => EditorUtility.IsPersistent(material) && (!AssetDatabase.IsNativeAsset(material)
            || !AssetDatabase.GetAssetPath(material).StartsWith("Assets/", StringComparison.Ordinal) || project.InClosedScene(material));

        /// <summary>Changes the material for these renderers alone, with undo: they get a copy if anything else uses it.</summary>
        public void ChangeFor(IReadOnlyCollection<Renderer> users, Material material, Action<Material> change)
        {
            if (MaterialState.IsUnchangedBy(material, change))
            {
                return;
            }
            if (!IsOutOfReach(material) && Of(material).All(users.Contains))
            {
                Change(material, change);
                return;
            }
            Material copy = MaterialCopies.Mark(new Material(material) { name = material.name }, null, CopyKind.None);
            change(copy);
            Replace(users, material, MaterialCopies.Save(copy, RendererMeshes.Get(users.First())));
        }

        public static void Change(Material material, Action<Material> change)
        {
            Undo.RecordObject(material, UndoName);
            change(material);
            EditorUtility.SetDirty(material);
        }

        public static void Replace(IEnumerable<Renderer> users, Material old, Material replacement)
        {
            foreach (Renderer user in users)
            {
                Assign(user, user.sharedMaterials.Select(material => material == old ? replacement : material));
            }
        }

        /// <summary>Sets a renderer's materials, with undo, in a scene or a prefab. A part of a model file is left alone.</summary>
        public static void Assign(Renderer renderer, IEnumerable<Material> materials)
        {
            Material[] all = materials.ToArray();
            if (RendererMeshes.IsReadOnly(renderer) || all.SequenceEqual(renderer.sharedMaterials))
            {
                return;
            }
            Undo.RecordObject(renderer, UndoName);
            renderer.sharedMaterials = all;
            RendererMeshes.Commit(renderer);
        }
    }
}

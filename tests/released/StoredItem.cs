using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using Inkhull;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

namespace Released
{
    /// <summary>A line of project.jsonl: a file of the project, or an object of its scene. Arrays are in base 64.</summary>
    [Serializable]
    public sealed class StoredItem
    {
        public string path, guid, userData, text, bytes;
        public List<string> extraUserProperties = new List<string>();

        // A mesh. The layout has four numbers for each attribute, and the offsets are as that release decoded them.
        public int vertexCount;
        public List<int> layout = new List<int>();
        public List<string> streams = new List<string>(), submeshes = new List<string>(), blendShape = new List<string>();
        public string boneWeights = "", bindposes = "", offsets;
        public bool readable;

        // A material. Each entry is "name=value".
        public string shader;
        public int queue;
        public List<string> numbers = new List<string>(), textures = new List<string>(), tags = new List<string>();
        public List<string> keywords = new List<string>(), disabledPasses = new List<string>();

        // An object, with the paths of what it draws and the settings that its bake reported.
        public string mesh;
        public List<string> materials = new List<string>();
        public BakeSettings settings;

        public static T[] Values<T>(string text) where T : struct => MemoryMarshal.Cast<byte, T>(Convert.FromBase64String(text)).ToArray();

        public Mesh ToMesh()
        {
            var made = new Mesh { name = System.IO.Path.GetFileNameWithoutExtension(path), subMeshCount = submeshes.Count };
            made.SetVertexBufferParams(vertexCount, Enumerable.Range(0, layout.Count / 4).Select(i => new VertexAttributeDescriptor(
                (VertexAttribute)layout[4 * i], (VertexAttributeFormat)layout[4 * i + 1], layout[4 * i + 2], layout[4 * i + 3])).ToArray());
            for (int i = 0; i < streams.Count; i++)
            {
                byte[] stream = Values<byte>(streams[i]);
                made.SetVertexBufferData(stream, 0, 0, stream.Length, i);
            }
            for (int i = 0; i < submeshes.Count; i++)
            {
                made.SetTriangles(Values<int>(submeshes[i]), i);
            }
            if (bindposes != "")
            {
                (made.boneWeights, made.bindposes) = (Values<BoneWeight>(boneWeights), Values<Matrix4x4>(bindposes));
                List<Vector3[]> deltas = blendShape.ConvertAll(Values<Vector3>);
                made.AddBlendShapeFrame("Smile", 100, deltas[0], deltas[1], deltas[2]);
            }
            made.UploadMeshData(!readable);
            return made;
        }

        public Material ToMaterial(Func<string, string> withNewGuids)
        {
            var made = new Material(Shader.Find(shader)) { renderQueue = queue, shaderKeywords = keywords.ToArray() };
            foreach ((string name, string value) in Pairs(numbers))
            {
                float[] v = Array.ConvertAll(value.Split(' '), JsonUtility.FromJson<float>);
                if (v.Length == 1)
                {
                    made.SetFloat(name, v[0]);
                }
                else
                {
                    made.SetVector(name, new Vector4(v[0], v[1], v[2], v[3]));
                }
            }
            Pairs(textures).ForEach(each => made.SetTexture(each.Name, AssetDatabase.LoadAssetAtPath<Texture>(each.Value)));
            Pairs(tags).ForEach(each => made.SetOverrideTag(each.Name, withNewGuids(each.Value)));
            disabledPasses.ForEach(pass => made.SetShaderPassEnabled(pass, false));
            return made;
        }

        public static List<(string Name, string Value)> Pairs(List<string> entries) =>
            entries.ConvertAll(entry => (entry.Split('=')[0], entry.Split('=')[1]));
    }
}

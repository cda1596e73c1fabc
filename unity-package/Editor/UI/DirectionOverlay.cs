using System;
using System.Collections.Generic;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;
using Object = UnityEngine.Object;

namespace Inkhull.Editor
{
    /// <summary>Draws in the Scene view the directions that a shader would read from the meshes.</summary>
    internal sealed class DirectionOverlay
    {
        private const int LineLimit = 50000;

        private static readonly Color Baked = new Color(0.2f, 0.9f, 1f);
        private static readonly Color Unbaked = new Color(1f, 0.25f, 0.2f);

        private readonly Dictionary<Mesh, (BakeSettings? Bake, Vector3[] Positions, Vector3[] Offsets)> meshes =
            new Dictionary<Mesh, (BakeSettings?, Vector3[], Vector3[])>();

        public void Forget() => meshes.Clear();

        public void Draw(IReadOnlyList<Renderer> renderers, float length)
        {
            CompareFunction depthTest = Handles.zTest;
            Color color = Handles.color;
            Handles.zTest = CompareFunction.LessEqual;
            foreach (Renderer renderer in renderers)
            {
                (BakeSettings? bake, Vector3[] positions, Vector3[] offsets) = Read(renderer);
                Handles.color = bake == null ? Unbaked : Baked;
                Handles.DrawLines(
                    Segments(positions, offsets, renderer.transform.localToWorldMatrix, length, Math.Max(1, LineLimit / renderers.Count)));
            }
            Handles.zTest = depthTest;
            Handles.color = color;
        }

        /// <summary>Pairs of world-space points, for at most <paramref name="limit"/> evenly spread vertices.</summary>
        public static Vector3[] Segments(Vector3[] positions, Vector3[] offsets, Matrix4x4 toWorld, float length, int limit)
        {
            // In Play mode, Unity may withhold the positions of a mesh without Read/Write.
            int count = Math.Min(positions.Length, offsets.Length);
            int step = (count + limit - 1) / limit;
            var points = new List<Vector3>();
            for (int i = 0; i < count; i += step)
            {
                Vector3 start = toWorld.MultiplyPoint3x4(positions[i]);
                points.Add(start);
                // The length is in world units whatever the object's scale, and even corners stay longer.
                points.Add(start + toWorld.MultiplyVector(offsets[i]).normalized * (offsets[i].magnitude * length));
            }
            return points.ToArray();
        }

        private (BakeSettings?, Vector3[], Vector3[]) Read(Renderer renderer)
        {
            Mesh mesh = RendererMeshes.Get(renderer);
            if (!meshes.TryGetValue(mesh, out var rest))
            {
                try
                {
                    rest = Read(mesh, ChannelProbe.Locate(mesh, UserRecipe.ExpectedIn(mesh)));
                }
                catch (InkhullException error)
                {
                    Debug.LogWarning($"Inkhull cannot draw the directions of mesh \"{mesh.name}\". {error.Message}");
                    rest = (null, Array.Empty<Vector3>(), Array.Empty<Vector3>());
                }
                meshes[mesh] = rest;
            }
            if (renderer is not SkinnedMeshRenderer skinned || rest.Offsets.Length == 0)
            {
                return rest;
            }
            // Decoding in the posed frames shows what the shader gets, joints included.
            var posed = new Mesh();
            try
            {
                skinned.BakeMesh(posed, true);
                return Read(posed, rest.Bake);
            }
            finally
            {
                Object.DestroyImmediate(posed);
            }
        }

        private static (BakeSettings?, Vector3[], Vector3[]) Read(Mesh mesh, BakeSettings? bake) =>
            (bake, mesh.vertices, bake == null ? mesh.normals : ChannelProbe.Decode(mesh, bake.Value));
    }
}

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;

namespace Inkhull.Editor
{
    /// <summary>
    /// An extra material draws only a mesh's last submesh. Repeating faces in one more submesh lets a
    /// single outline material cover several, on the same renderer, so skinning and morphs follow.
    /// </summary>
    internal static class OutlineSubmesh
    {
        /// <summary>Call after baking: doubled faces would read as a mesh with no two-sided edge.</summary>
        internal static void Append(Mesh mesh, IEnumerable<int> submeshes)
        {
            int[] triangles = Triangles(mesh, submeshes);
            int count = mesh.subMeshCount;
            // A mesh with 16-bit indices reaches vertices past 65,535 through base vertices; one submesh cannot.
            if (mesh.vertexCount > ushort.MaxValue && mesh.indexFormat == IndexFormat.UInt16)
            {
                Widen(mesh);
            }
            mesh.subMeshCount = count + 1;
            mesh.SetIndices(triangles, MeshTopology.Triangles, count, false);
        }

        /// <summary>Removes the last submeshes if they are still what <see cref="Append"/> made of these.</summary>
        internal static bool TryRemove(Mesh mesh, IReadOnlyList<int[]> hulls)
        {
            int own = mesh.subMeshCount - hulls.Count;
            bool intact = own > 0 && Enumerable.Range(0, hulls.Count).All(
                i => hulls[i].All(submesh => submesh < own) && Triangles(mesh, hulls[i]).SequenceEqual(Triangles(mesh, own + i)));
            if (intact)
            {
                mesh.subMeshCount = own;
            }
            return intact;
        }

        private static int[] Triangles(Mesh mesh, IEnumerable<int> submeshes) =>
            submeshes.SelectMany(submesh => Triangles(mesh, submesh)).ToArray();

        /// <summary>A submesh's faces as triangles, base vertex added; none for lines and points.</summary>
        internal static int[] Triangles(Mesh mesh, int submesh)
        {
            int[] indices = mesh.GetIndices(submesh), split = { 0, 1, 2, 0, 2, 3 };
            return mesh.GetTopology(submesh) switch
            {
                MeshTopology.Triangles => indices,
                MeshTopology.Quads => Enumerable.Range(0, indices.Length / 4 * 6).Select(i => indices[i / 6 * 4 + split[i % 6]]).ToArray(),
                _ => Array.Empty<int>(),
            };
        }

        // Changing the index format drops the submeshes, so they are read first and written again.
        private static void Widen(Mesh mesh)
        {
            List<(int[] Indices, MeshTopology Topology)> submeshes =
                Enumerable.Range(0, mesh.subMeshCount).Select(i => (mesh.GetIndices(i), mesh.GetTopology(i))).ToList();
            mesh.indexFormat = IndexFormat.UInt32;
            mesh.subMeshCount = submeshes.Count;
            for (int i = 0; i < submeshes.Count; i++)
            {
                mesh.SetIndices(submeshes[i].Indices, submeshes[i].Topology, i, false);
            }
        }
    }
}

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>Where on a mesh any of its renderers draws a line. Rims go nowhere else.</summary>
    internal sealed class LineMask
    {
        private readonly MeshDraft draft;
        private readonly Texels texels;
        private readonly Vector2[] uvs;
        private readonly Color32[] colors;

        public LineMask(MeshDraft draft, Texels texels)
        {
            (this.draft, this.texels) = (draft, texels);
            Mesh mesh = draft.Mesh;
            // A bake into the colours replaces a mask there, or keeps it in alpha, which the core reads itself.
            (uvs, colors) = (mesh.uv, draft.Settings.target == BakeTarget.Color ? Array.Empty<Color32>() : mesh.colors32);
            Vertices = new float[mesh.vertexCount];
            List<Material[]> slots = draft.Renderers.Union(draft.Sharers).Select(renderer => renderer.sharedMaterials)
                .DefaultIfEmpty(Array.Empty<Material>()).ToList();
            for (int submesh = 0; submesh < mesh.subMeshCount; submesh++)
            {
                List<Func<int, bool>> lines = slots.SelectMany(materials => LinesOn(submesh, materials)).ToList();
                if (lines.Count == 0)
                {
                    SubmeshesWithoutLine.Add(submesh);
                    MaterialsWithoutLine.UnionWith(
                        slots.Select(materials => AssetDatabase.GetAssetPath(materials[submesh])).Where(IsMaterial)
                            .Select(AssetDatabase.AssetPathToGUID));
                    continue;
                }
                // An index out of range is for the bake to report.
                foreach (int vertex in mesh.GetIndices(submesh).Where(vertex => (uint)vertex < Vertices.Length && Vertices[vertex] == 0f))
                {
                    Vertices[vertex] = lines.Exists(line => line(vertex)) ? 1f : 0f;
                }
            }
        }

        /// <summary>1 at each vertex that has a line, and 0 at the others.</summary>
        public float[] Vertices { get; }

        public List<int> SubmeshesWithoutLine { get; } = new List<int>();

        /// <summary>The GUIDs of those submeshes' materials, where they are files that an artist can change.</summary>
        public SortedSet<string> MaterialsWithoutLine { get; } = new SortedSet<string>(StringComparer.Ordinal);

        /// <summary>The GUIDs of the materials among these assets that can have a line.</summary>
        public static HashSet<string> MaterialsWithLine(IEnumerable<string> paths) => new HashSet<string>(paths
            .Where(path => IsMaterial(path) && MaterialLine.Of(AssetDatabase.LoadAssetAtPath<Material>(path)).IsPossible)
            .Select(AssetDatabase.AssetPathToGUID));

        private static bool IsMaterial(string path) => path.EndsWith(".mat", StringComparison.OrdinalIgnoreCase);

        // For each line that these material slots draw on the submesh, whether it shows at a vertex.
        private IEnumerable<Func<int, bool>> LinesOn(int submesh, Material[] materials)
        {
            int own = draft.Mesh.subMeshCount;
            MaterialLine body = MaterialLine.Of(materials.ElementAtOrDefault(submesh));
            // Unity draws the slots past the last submesh on that one.
            IEnumerable<Material> added = draft.Hulls.Count == 0
                ? materials.Skip(own).Where(material => submesh == own - 1 && MaterialLine.Of(material).State == LineState.On)
                : Enumerable.Range(0, draft.Hulls.Count).Where(hull => draft.Hulls[hull].Contains(submesh))
                    .Select(hull => materials.ElementAtOrDefault(own + hull));
            List<MaterialLine> lines = added.Select(MaterialLine.Of).ToList();
            if (body.State == LineState.On || (body.IsPossible && lines.Count == 0))
            {
                lines.Add(body);
            }
            Func<int, bool> solid = Passes(body.Cutout);
            foreach (MaterialLine line in lines)
            {
                Func<int, bool> wide = Passes(line.WidthMask), painted = IsAboveZero(line.VertexMask ?? (line.UsesVertexAlpha ? 3 : -1));
                yield return vertex => solid(vertex) && wide(vertex) && painted(vertex);
            }
        }

        private Func<int, bool> Passes(TextureLookup? lookup)
        {
            Func<Vector2, bool> passes = lookup == null || uvs.Length == 0 ? null : texels.Test(lookup.Value);
            return vertex => passes == null || passes(uvs[vertex]);
        }

        private Func<int, bool> IsAboveZero(int channel) =>
            channel < 0 || colors.Length == 0 || (channel == 3 && ChannelProbe.HasZeroAlpha(draft.Mesh))
                ? _ => true
                : new Func<int, bool>(vertex => colors[vertex][channel] > 0);
    }
}

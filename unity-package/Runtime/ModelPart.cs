using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Inkhull
{
    /// <summary>
    /// One mesh of a model for <see cref="OutlineBaker.BakeModel(IReadOnlyList{ModelPart})"/>, and where it lies in the model.
    /// </summary>
    public sealed class ModelPart
    {
        /// <summary>A mesh at the model's origin, with a line all over.</summary>
        public ModelPart(Mesh mesh, BakeSettings settings = default) => (Mesh, Settings) = (mesh, settings);

        /// <summary>The mesh that is baked in place. To keep the original, put a copy here.</summary>
        public Mesh Mesh { get; set; }

        /// <summary>The choices for this mesh. By default it gets rims and stitches.</summary>
        public BakeSettings Settings { get; set; }

        /// <summary>
        /// From the mesh to the model: for a skin, in the bind pose. Null for a mesh that is placed several times, which is baked alone.
        /// </summary>
        public Matrix4x4? ToModel { get; set; } = Matrix4x4.identity;

        /// <summary>The numbers of the submeshes whose material draws no line, or null. Nothing is added to them.</summary>
        public int[] SubmeshesWithoutLine { get; set; }

        /// <summary>
        /// Null, or a value for each vertex that is 0 where a texture hides the line. No rim goes there, nor where vertex alpha is 0.
        /// A bake that changes the vertices puts a mask for the new ones here.
        /// </summary>
        public float[] WidthMask { get; set; }

        /// <summary>What the last bake found and did.</summary>
        public BakeReport Report { get; internal set; }

        /// <summary>If set, no geometry is added, and the report gives this as the reason.</summary>
        internal string GeometryVeto { get; set; }

        /// <summary>
        /// One part for each mesh that the renderers draw, placed as in the bind pose, whatever pose the model is in.
        /// A mesh that a Cloth or a MeshCollider uses will get no rims or stitches.
        /// </summary>
        public static List<ModelPart> Of(IEnumerable<Renderer> renderers, BakeSettings settings = default) =>
            Of(renderers, settings, MeshSlot.Of);

        internal static List<ModelPart> Of(IEnumerable<Renderer> renderers, BakeSettings settings, Func<Renderer, Mesh> meshOf)
        {
            List<(Renderer Renderer, Mesh Mesh)> uses = (renderers ?? throw new ArgumentNullException(nameof(renderers)))
                .Where(renderer => renderer != null).Distinct()
                .Select(renderer => (renderer, meshOf(renderer))).Where(use => use.Item2 != null).ToList();
            Dictionary<Renderer, Matrix4x4> places = RestPose.Of(uses);
            Dictionary<Mesh, string> vetoes = PhysicsMeshes.Loaded();
            return uses.GroupBy(use => use.Mesh, use => use.Renderer).Select(users => new ModelPart(users.Key, settings)
            {
                ToModel = users.Count() == 1 && !IsCoarseLevel(users.First()) ? places[users.First()] : (Matrix4x4?)null,
                GeometryVeto = users.Select(MeshSlot.Of).Prepend(users.Key).Where(mesh => mesh != null && vetoes.ContainsKey(mesh))
                    .Select(mesh => vetoes[mesh]).FirstOrDefault(),
            }).ToList();
        }

        // It lies where the finest level does, but is never drawn with it.
        private static bool IsCoarseLevel(Renderer renderer)
        {
            LODGroup[] groups = renderer.GetComponentsInParent<LODGroup>(true);
            return groups.Any(group => Array.FindIndex(group.GetLODs(), level => level.renderers.Contains(renderer)) > 0);
        }
    }
}

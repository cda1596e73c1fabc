using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>One mesh for <see cref="ModelDraft"/> to change: how it is used, and what came of its bake.</summary>
    internal sealed class MeshDraft
    {
        public MeshDraft(Mesh mesh, BakeRecipe recipe) => (Mesh, Recipe) = (mesh, recipe);

        public Mesh Mesh { get; }

        /// <summary>What was asked for. Planning puts in the channel that it chose and the artist's answer about paint.</summary>
        public BakeRecipe Recipe;

        /// <summary>The renderers that place the mesh in the model. With more or fewer than one, it is baked alone.</summary>
        public readonly List<Renderer> Placements = new List<Renderer>();

        /// <summary>The renderers that the bake is for. Their materials decide the channel.</summary>
        public readonly List<Renderer> Renderers = new List<Renderer>();

        /// <summary>Other renderers that will draw the result, which must lose no line by it.</summary>
        public readonly List<Renderer> Sharers = new List<Renderer>();

        /// <summary>For each submesh that will be added for an outline material, the submeshes that it repeats.</summary>
        public IReadOnlyList<int[]> Hulls = Array.Empty<int[]>();

        /// <summary>The settings of the bake that this one replaces.</summary>
        public BakeSettings? Earlier;

        /// <summary>Whether the renderers draw that bake already.</summary>
        public bool ShowsEarlier;

        /// <summary>Whether red, green and blue are known to be that bake, which need not fit the mesh any more.</summary>
        public bool HasBakedColors;

        /// <summary>What the artist allowed an earlier bake to do with this paint, or <see cref="PaintChoice.Ask"/>.</summary>
        public PaintChoice Consent;

        /// <summary>Whether the artist allowed the bake to replace another tool's directions in the tangents.</summary>
        public bool ReplacesTangents;

        /// <summary>
        /// Whether it is here only for the others' borders. Its result is dropped, so its channel and its paint do not matter.
        /// </summary>
        public bool IsContext;

        /// <summary>Why the mesh gets no rims and stitches, or null.</summary>
        public string GeometryVeto;

        /// <summary>What the artist answered in dialogs.</summary>
        public readonly List<PaintChoice> Answers = new List<PaintChoice>();

        public BakeSettings Settings;
        public BakeReport Report;

        /// <summary>Whether it was baked as a part of the model, and not alone.</summary>
        public bool IsJoined;

        /// <summary>The GUIDs of the material assets that kept rims away by having no line.</summary>
        public readonly List<string> MaterialsWithoutLine = new List<string>();

        /// <summary>Why the mesh was not baked, or null.</summary>
        public string Error;

        public bool HasGeometry => Report.RimTriangles + Report.StitchTriangles > 0;

        /// <summary>The materials that the channel must suit.</summary>
        public IEnumerable<Material> Materials =>
            Renderers.SelectMany(renderer => renderer.sharedMaterials)
                .Where(material => material != null && material.shader != null).Distinct();

        /// <summary>One draft for each mesh that the renderers draw, to be changed in place.</summary>
        public static List<MeshDraft> Of(IEnumerable<Renderer> renderers, BakeRecipe recipe) =>
            renderers.GroupBy(RendererMeshes.Get).Select(users =>
            {
                var draft = new MeshDraft(users.Key, recipe);
                draft.Placements.AddRange(users);
                draft.Renderers.AddRange(users);
                return draft;
            }).ToList();

        /// <summary>Whether a bake into this channel would destroy work in it.</summary>
        public bool IsOccupied(BakeTarget target) => !(target == BakeTarget.Color && HasBakedColors)
            && Passes(mesh => ChannelProbe.IsOccupied(mesh, new BakeSettings { texCoordEncoding = Settings.texCoordEncoding }.In(target)));

        /// <summary>False also for a mesh that has failed, or that fails now because the library cannot read it.</summary>
        public bool Passes(Func<Mesh, bool> test)
        {
            bool passes = false;
            Attempt(() => passes = test(Mesh));
            return passes;
        }

        /// <summary>Does the work unless the mesh has failed already. A failure stops this mesh and no other.</summary>
        public void Attempt(Action work)
        {
            try
            {
                if (Error == null)
                {
                    work();
                }
            }
            catch (Exception error)
                when (error is (InkhullException and not LibraryUnavailableException) or UnityException or System.IO.IOException)
            {
                Error = error.Message;
            }
        }
    }
}

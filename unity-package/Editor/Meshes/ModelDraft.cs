using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>
    /// The meshes of one model, on the editor's one way to a bake: for imports, baked assets and character set-up.
    /// It settles each one's channel, place and line mask, and runs a <see cref="ModelJob"/>.
    /// </summary>
    internal static class ModelDraft
    {
        /// <summary>Bakes the drafts' meshes together, in place. One that cannot be baked gets an error and stays as it was.</summary>
        /// <param name="drafts">The meshes of one model.</param>
        /// <param name="mayAsk">Whether dialogs are allowed.</param>
        /// <param name="keepGoing">Given the progress; false throws <see cref="OperationCanceledException"/>.</param>
        public static void Bake(IReadOnlyList<MeshDraft> drafts, bool mayAsk = false, Func<float, bool> keepGoing = null)
        {
            ChannelPlan.Make(drafts, mayAsk);
            List<MeshDraft> planned = drafts.Where(draft => draft.Error == null).ToList();
            List<ModelPart> parts = Place(planned);
            var texels = new Texels();
            for (int i = 0; i < parts.Count; i++)
            {
                Describe(parts[i], planned[i], texels);
            }
            List<MeshDraft> tinted = planned.FindAll(IsTintedByOldBake);
            ModelJob.Run(parts, (part, error) => planned[parts.IndexOf(part)].Error = error.Message, keepGoing);
            for (int i = 0; i < parts.Count; i++)
            {
                Receive(parts[i], planned[i]);
            }
            foreach (Mesh mesh in tinted.Where(draft => draft.Error == null).Select(draft => draft.Mesh))
            {
                mesh.colors32 = Array.ConvertAll(mesh.colors32, color => new Color32(255, 255, 255, color.a));
            }
        }

        // A bake that moves out of the colours must not leave the one before it there.
        private static bool IsTintedByOldBake(MeshDraft draft) =>
            draft.Settings.target != BakeTarget.Color && (draft.HasBakedColors || (draft.Materials.Any(MaterialSurface.MayReadVertexColors)
                && ChannelProbe.HoldsDirections(draft.Mesh, default) && !draft.IsOccupied(BakeTarget.Color)));

        private static List<ModelPart> Place(List<MeshDraft> drafts)
        {
            Dictionary<Renderer, Mesh> meshOf = drafts.SelectMany(draft => draft.Placements, (draft, renderer) => (draft.Mesh, renderer))
                .ToDictionary(use => use.renderer, use => use.Mesh);
            Dictionary<Mesh, ModelPart> placed =
                ModelPart.Of(drafts.SelectMany(draft => draft.Placements), default, renderer => meshOf[renderer])
                    .ToDictionary(part => part.Mesh);
            return drafts.ConvertAll(draft => placed.GetValueOrDefault(draft.Mesh) ?? new ModelPart(draft.Mesh) { ToModel = null });
        }

        private static void Describe(ModelPart part, MeshDraft draft, Texels texels)
        {
            BakeSettings settings = draft.Settings;
            settings.replace = true; // The plan has decided about paint.
            // lilToon cannot be told to ignore the alpha.
            if (settings.target == BakeTarget.Color && settings.alpha == AlphaSource.Keep && ChannelProbe.HasZeroAlpha(draft.Mesh))
            {
                settings.alpha = AlphaSource.Opaque;
            }
            draft.GeometryVeto = settings.AddsGeometry ? draft.GeometryVeto ?? part.GeometryVeto : null;
            if (draft.GeometryVeto != null || draft.IsContext)
            {
                settings.geometry = GeometryMode.Remove;
            }
            else if (settings.AddsGeometry)
            {
                var mask = new LineMask(draft, texels);
                (part.WidthMask, part.SubmeshesWithoutLine) = (mask.Vertices, mask.SubmeshesWithoutLine.ToArray());
                draft.MaterialsWithoutLine.AddRange(mask.MaterialsWithoutLine);
            }
            part.Settings = settings;
        }

        private static void Receive(ModelPart part, MeshDraft draft)
        {
            draft.Report = part.Report.WithoutGeometry(draft.GeometryVeto);
            draft.IsJoined = part.ToModel != null;
            // Compression rounds the bake and its tangents, which opens the seams again.
            if (draft.Error == null)
            {
                MeshUtility.SetMeshCompression(draft.Mesh, ModelImporterMeshCompression.Off);
            }
        }
    }
}

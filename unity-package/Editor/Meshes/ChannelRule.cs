using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>
    /// Where a bake goes when the recipe leaves that open: where the line's shader can read it, and nothing else changes its look.
    /// </summary>
    internal static class ChannelRule
    {
        /// <summary>Puts the channel into the recipe of each draft that leaves it open.</summary>
        public static void Apply(IEnumerable<MeshDraft> drafts)
        {
            ILookup<bool, MeshDraft> needColors = drafts.Where(draft => draft.Recipe.LeavesChannelOpen).ToLookup(NeedsColors);
            foreach (MeshDraft draft in needColors[true])
            {
                draft.Recipe.preset = OutlinePreset.LilToon;
            }
            // The rest get one channel, since they may share a material, which reads only one.
            List<MeshDraft> rest = needColors[false].ToList();
            if (CommonChannel(rest) is BakeSettings texCoord && texCoord.target != BakeTarget.Color)
            {
                foreach (MeshDraft draft in rest)
                {
                    (draft.Recipe.settings.target, draft.Recipe.settings.texCoordEncoding) = (texCoord.target, texCoord.texCoordEncoding);
                    // The artist did not pick this TEXCOORD, so no answer about paint lets the bake replace what is in it.
                    (draft.Recipe.paint, draft.Consent) = (PaintChoice.UseFreeTexCoord, PaintChoice.Ask);
                }
            }
        }

        /// <summary>Whether the material is known to multiply its colour by the vertex colours, as glTF demands.</summary>
        public static bool IsTintedByColors(Material material) =>
            material != null && material.shader != null && MaterialSwitch.IsNamed(material, "gltf");

        private static bool NeedsColors(MeshDraft draft) =>
            draft.Materials
                .Any(material => MaterialSwitch.OnlyTarget(material) == BakeTarget.Color && !MaterialSwitch.IsOutlineOff(material))
            && !draft.Materials.Any(material => InkhullMaterials.IsOurs(material) || MaterialSurface.MayReadVertexColors(material))
            && !(draft.Recipe.paint == PaintChoice.UseFreeTexCoord && draft.IsOccupied(BakeTarget.Color));

        private static BakeSettings? CommonChannel(List<MeshDraft> drafts)
        {
            // A shader that we do not know may be the artist's own, reading the earlier bake.
            bool tints = drafts.Any(draft => draft.ShowsEarlier && draft.Earlier?.target == BakeTarget.Color
                ? draft.Materials.Any(IsTintedByColors)
                : draft.Materials.Any(MaterialSurface.MayReadVertexColors));
            bool givesUpPaint = drafts.Any(draft => draft.Recipe.paint > PaintChoice.UseFreeTexCoord);
            IEnumerable<BakeSettings?> read = drafts.SelectMany(draft => draft.Materials).Select(MaterialSwitch.Reads)
                .Where(channel => channel != null && ChannelProbe.SpareTexCoords.Contains(channel.Value.target));
            return drafts.Select(draft => draft.Earlier).Concat(read)
                .FirstOrDefault(channel => channel?.target == BakeTarget.Color
                    ? !tints
                    : channel?.target.IsTexCoord() == true && (tints || !givesUpPaint))
                ?? (tints ? new BakeSettings { target = ChannelProbe.SpareTexCoords[0] } : (BakeSettings?)null);
        }
    }
}

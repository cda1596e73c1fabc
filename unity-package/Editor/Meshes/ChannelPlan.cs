using System.Collections.Generic;
using System.Linq;

namespace Inkhull.Editor
{
    /// <summary>Settles the channel of each mesh in a bake, and protects what an artist put there.</summary>
    internal static class ChannelPlan
    {
        /// <summary>Gives each draft its settings, or an error if baking it would destroy work without consent. Changes no mesh.</summary>
        /// <param name="drafts">The meshes that are baked together.</param>
        /// <param name="mayAsk">Whether dialogs are allowed. Cancelling one throws.</param>
        public static void Make(IReadOnlyList<MeshDraft> drafts, bool mayAsk)
        {
            List<MeshDraft> replacing = Sound(drafts).FindAll(draft => draft.Recipe.paint == PaintChoice.Replace);
            ChannelRule.Apply(Sound(drafts));
            foreach (MeshDraft draft in drafts)
            {
                draft.Settings = draft.Recipe.Resolve();
            }
            ProtectTangents(Sound(drafts), replacing, mayAsk);
            foreach (IGrouping<(BakeTarget, bool), MeshDraft> alike in Sound(drafts)
                .GroupBy(draft => (draft.Settings.target, ReadsTexCoords(draft))))
            {
                ProtectChannel(alike.ToList(), mayAsk);
            }
        }

        private static List<MeshDraft> Sound(IEnumerable<MeshDraft> drafts) =>
            drafts.Where(draft => draft.Error == null && !draft.IsContext).ToList();

        private static bool ReadsTexCoords(MeshDraft draft) => draft.Recipe.preset == OutlinePreset.Inkhull;

        // A bake in tangent space needs true tangents, so it replaces another tool's directions as surely as one into the tangents.
        private static void ProtectTangents(List<MeshDraft> drafts, List<MeshDraft> replacing, bool mayAsk)
        {
            List<MeshDraft> held = drafts.FindAll(
                draft => !draft.ReplacesTangents && draft.Passes(mesh => ChannelProbe.EndangersTangents(mesh, draft.Settings)));
            List<MeshDraft> open = held.Except(replacing).ToList();
            bool allowed = mayAsk && open.Count > 0 && PaintDialogs.AskAboutTangents(open);
            foreach (MeshDraft draft in held)
            {
                if (allowed)
                {
                    draft.Answers.Add(PaintChoice.Replace);
                }
                draft.ReplacesTangents = allowed || !open.Contains(draft);
                draft.Error ??= draft.ReplacesTangents ? null
                    : "Its tangents hold outline directions from another tool, which this bake would replace. Set If Painted to Replace, "
                    + "or bake a mesh that is not skinned to a TEXCOORD in Object Space.";
            }
        }

        private static void ProtectChannel(List<MeshDraft> drafts, bool mayAsk)
        {
            BakeTarget target = drafts[0].Settings.target;
            List<MeshDraft> painted = drafts.FindAll(draft => target != BakeTarget.Tangent && draft.IsOccupied(target));
            foreach (MeshDraft draft in painted.Where(draft => draft.Recipe.paint == PaintChoice.Ask && draft.Earlier?.target == target))
            {
                draft.Recipe.paint = draft.Consent;
            }
            if (mayAsk && target == BakeTarget.Color)
            {
                Ask(painted.FindAll(draft => draft.Recipe.paint == PaintChoice.Ask));
            }
            if (ReadsTexCoords(drafts[0]) && painted.Exists(draft => draft.Recipe.paint == PaintChoice.UseFreeTexCoord)
                && MoveToFreeTexCoord(drafts))
            {
                return;
            }
            foreach (MeshDraft draft in painted)
            {
                draft.Consent = draft.Recipe.paint;
                if (target == BakeTarget.Color && draft.Consent is >= PaintChoice.MoveRedToAlpha and <= PaintChoice.MoveBlueToAlpha)
                {
                    draft.Settings.alpha = AlphaSource.Red + (draft.Consent - PaintChoice.MoveRedToAlpha);
                }
                else if (draft.Consent != PaintChoice.Replace)
                {
                    draft.Error = Refusal(draft);
                }
            }
        }

        // One question for each channel that the materials read as the line's width.
        private static void Ask(List<MeshDraft> painted)
        {
            foreach (IGrouping<int?, MeshDraft> alike in painted.GroupBy(WidthChannel))
            {
                PaintChoice answer = PaintDialogs.AskAboutPaint(alike, ReadsTexCoords(painted[0]), alike.Key);
                foreach (MeshDraft draft in answer == PaintChoice.UseFreeTexCoord ? painted : alike.AsEnumerable())
                {
                    draft.Answers.Add(draft.Recipe.paint = answer);
                }
                if (answer == PaintChoice.UseFreeTexCoord)
                {
                    return;
                }
            }
        }

        // Null where the mask is in alpha, which stays, and where the materials disagree.
        private static int? WidthChannel(MeshDraft draft)
        {
            List<int?> channels = draft.Materials.Select(MaterialLine.Of).Where(line => line.State == LineState.On)
                .Select(line => line.VertexMask).Where(channel => channel != null).Distinct().ToList();
            return channels.Count == 1 && channels[0] < 3 ? channels[0] : null;
        }

        private static bool MoveToFreeTexCoord(List<MeshDraft> drafts)
        {
            IEnumerable<BakeTarget> spares = ChannelProbe.SpareTexCoords.OrderBy(spare => drafts[0].Recipe.lowestFreeTexCoord ? spare : 0);
            foreach (BakeTarget spare in spares.Where(spare => !drafts.Exists(draft => draft.IsOccupied(spare))))
            {
                drafts.ForEach(draft => (draft.Settings.target, draft.Consent) = (spare, PaintChoice.Ask));
                return true;
            }
            return false;
        }

        private static string Refusal(MeshDraft draft)
        {
            bool inColors = draft.Settings.target == BakeTarget.Color, triedTexCoords = draft.Recipe.paint == PaintChoice.UseFreeTexCoord;
            string problem = inColors ? "It has painted vertex colours" : $"Its {Wording.Channel(draft.Settings.target)} is in use";
            if (triedTexCoords)
            {
                problem += ReadsTexCoords(draft)
                    ? ", and none of TEXCOORD3 to 7 is free on all the meshes"
                    : ", and its shader cannot read a TEXCOORD";
            }
            string[] offers =
            {
                ReadsTexCoords(draft) && !triedTexCoords ? "Use Free Tex Coord to keep what is there" : null,
                inColors ? "Move Red, Green or Blue To Alpha to keep one channel as the width mask" : null,
                "Replace",
            };
            return $"{problem}. Set If Painted to {string.Join(", or to ", offers.Where(offer => offer != null))}.";
        }
    }
}

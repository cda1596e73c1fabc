using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;

namespace Inkhull.Editor
{
    /// <summary>
    /// The questions that come before a bake replaces work. The first button, which Enter presses, keeps the line's width.
    /// </summary>
    internal static class PaintDialogs
    {
        private const string Skip = "Leave Unbaked";
        private const string Reassurance = "The original file is not changed either way.";

        private static readonly string[] Channels = { "Red", "Green", "Blue" };

        /// <param name="painted">The meshes that the answer is for.</param>
        /// <param name="readsTexCoords">Whether their shaders can read a bake in a TEXCOORD.</param>
        /// <param name="widthChannel">The channel that their materials read as the width, from 0 for red to 2 for blue.</param>
        public static PaintChoice AskAboutPaint(IEnumerable<MeshDraft> painted, bool readsTexCoords, int? widthChannel)
        {
            var offers = new List<(string Button, string Text, PaintChoice Choice)>();
            if (readsTexCoords)
            {
                offers.Add(("Use a Free TEXCOORD", "A free TEXCOORD keeps all the paint.", PaintChoice.UseFreeTexCoord));
            }
            if (widthChannel is int channel)
            {
                offers.Add(($"Move {Channels[channel]} to Alpha",
                    $"The materials read {Channels[channel].ToLowerInvariant()} as the line's width. "
                        + "Moving it to alpha keeps that, in place of the present alpha.",
                    PaintChoice.MoveRedToAlpha + channel));
            }
            if (offers.Count == 0)
            {
                offers.Add((Skip, "Their shader can read a bake only there.", PaintChoice.Ask));
            }
            offers.Add(("Replace Colours", "Replacing keeps only the alpha.", PaintChoice.Replace));
            string message =
                $"The bake would replace the painted vertex colours of {Names(painted)}.\n\n{offers[0].Text} {offers[1].Text} {Reassurance}"
                    + "\n\nIf Painted, in the Inkhull window, has more choices.";
            return offers[Ask("Painted vertex colours", message, offers[0].Button, offers[1].Button)].Choice;
        }

        /// <summary>Whether the tangents may be replaced.</summary>
        public static bool AskAboutTangents(IEnumerable<MeshDraft> held) => 1 == Ask("Outline directions in the tangents",
            $"The tangents of {Names(held)} hold outline directions from another tool, and the bake would replace them. "
            + $"Shaders that read them, such as HoyoToon, would lose their line. {Reassurance}", Skip, "Replace Tangents");

        private static string Names(IEnumerable<MeshDraft> drafts) => Wording.List(drafts.Select(draft => draft.Mesh.name));

        private static int Ask(string title, string message, string first, string second) =>
            EditorUtility.DisplayDialogComplex(title, message, first, "Cancel", second) switch
            {
                0 => 0,
                2 => 1,
                _ => throw new OperationCanceledException(),
            };
    }
}

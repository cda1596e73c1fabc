using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;

namespace Inkhull.Editor
{
    /// <summary>The PNG text chunks that say how to read a map. The command line writes the same ones.</summary>
    internal static class FaceMapLabels
    {
        private const string Format = "Inkhull face map", Center = "Inkhull mirror center", Repeats = "Inkhull repeats";
        private const string FaceMask = "Inkhull face mask", Checksum = "Inkhull checksum";

        private static readonly (string Name, FaceMapCurve Curve, FaceLayout Layout)[] Formats =
        {
            ("1 cosine", FaceMapCurve.Cosine, FaceLayout.Mirrored),
            ("1 angle", FaceMapCurve.Angle, FaceLayout.Mirrored),
            ("1 cosine two-sided", FaceMapCurve.Cosine, FaceLayout.TwoSided),
            ("1 angle two-sided", FaceMapCurve.Angle, FaceLayout.TwoSided),
            ("1 liltoon", FaceMapCurve.Cosine, FaceLayout.LilToon),
        };

        internal static (string, string)[] For(FaceMapCurve curve, FaceMapPlacement placement)
        {
            bool hasOneCurve = placement.Layout == FaceLayout.LilToon;
            var labels = new List<(string, string)>
            {
                (Format, Formats.First(f => f.Layout == placement.Layout && (hasOneCurve || f.Curve == curve)).Name)
            };
            if (placement.MirrorCenter != 0.5f)
            {
                labels.Add((Center, placement.MirrorCenter.ToString(CultureInfo.InvariantCulture)));
            }
            if (placement.Repeats)
            {
                labels.Add((Repeats, "1"));
            }
            return labels.ToArray();
        }

        internal static (string, string)[] ForFaceMask(FaceMapImage mask) =>
            new[] { (FaceMask, "1"), (Checksum, ChecksumOf(FaceMapPng.Encode(mask))) };

        /// <summary>Whether a face mask is just as Inkhull wrote it. Some paint programs keep the labels.</summary>
        internal static bool IsUnpainted(string path) =>
            MaskFile.Labels(path).TryGetValue(Checksum, out string sum) && sum == ChecksumOf(File.ReadAllBytes(path));

        /// <summary>
        /// A map from another program is taken to follow the cosine, and to be placed as <paramref name="unlabelled"/> says.
        /// </summary>
        internal static (FaceMapCurve, FaceMapPlacement) Read(string path, FaceMapPlacement unlabelled)
        {
            Dictionary<string, string> labels = MaskFile.Labels(path);
            if (!labels.TryGetValue(Format, out string name))
            {
                return (FaceMapCurve.Cosine, unlabelled);
            }
            int known = Array.FindIndex(Formats, format => format.Name == name);
            if (known < 0)
            {
                throw new InkhullException($"{path} has the format \"{name}\", which needs a newer Inkhull.");
            }
            if (!labels.TryGetValue(Center, out string text)
                || !float.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out float center))
            {
                center = unlabelled.MirrorCenter;
            }
            return (Formats[known].Curve, new FaceMapPlacement(Formats[known].Layout, center, labels.ContainsKey(Repeats)));
        }

        // The two sums that end a PNG's picture data, before its closing chunk of 12 bytes.
        private static string ChecksumOf(byte[] file) => BitConverter.ToString(file, file.Length - 20, 8).Replace("-", "");
    }
}

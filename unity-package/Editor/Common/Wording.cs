using System.Collections.Generic;
using System.Linq;

namespace Inkhull.Editor
{
    /// <summary>Phrases that several messages share.</summary>
    internal static class Wording
    {
        public const string BakeUndo = "Bake Outline";

        private const int ListLimit = 8;

        public static string Channel(BakeTarget target) => target switch
        {
            BakeTarget.Color => "the vertex colours",
            BakeTarget.Tangent => "the tangents",
            BakeTarget.Normal => "the normals",
            _ => $"TEXCOORD{target - BakeTarget.TexCoord0}",
        };

        /// <summary>Quoted names, cut short so that a dialog's buttons stay on the screen.</summary>
        public static string List(IEnumerable<string> names)
        {
            List<string> all = names.Distinct().ToList();
            string shown = string.Join(", ", all.Take(ListLimit).Select(name => $"\"{name}\""));
            return all.Count > ListLimit ? $"{shown} and {all.Count - ListLimit} more" : shown;
        }
    }
}

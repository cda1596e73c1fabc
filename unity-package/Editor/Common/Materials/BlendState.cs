using System;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

namespace Inkhull.Editor
{
    /// <summary>
    /// How a material's body is mixed with what is behind it. The queue does not say: lilToon and Poiyomi blend
    /// in 2460, and overlays such as blush sit just after 2000.
    /// </summary>
    internal static class BlendState
    {
        private static readonly (BlendMode, BlendMode) Opaque = (BlendMode.One, BlendMode.Zero),
            Alpha = (BlendMode.SrcAlpha, BlendMode.OneMinusSrcAlpha);

        private static readonly Regex Comment = new Regex(@"//.*|/\*[\s\S]*?\*/");
        private static readonly Regex FirstPass = new Regex(@"\bSubShader\b[\s\S]*?(CG|HLSL|GLSL)PROGRAM", RegexOptions.IgnoreCase);
        private static readonly Regex Statement =
            new Regex(@"\bBlend\s+(\w+|\[\w+\])\s*(\w+|\[\w+\])", RegexOptions.IgnoreCase | RegexOptions.RightToLeft);

        public static (BlendMode Source, BlendMode Destination) Of(Material material)
        {
            if (InkhullMaterials.IsOurs(material))
            {
                return InkhullMaterials.Blends(material) ? Alpha : Opaque;
            }
            // Unity Toon Shader writes alpha blending into its passes, and gives an alpha of 1 while this is off.
            if (material.FloatOf("_TransparentEnabled") is float transparent)
            {
                return transparent != 0 ? Alpha : Opaque;
            }
            if (material.FloatOf("_DstBlend", "_M_DstBlend", "_BUILTIN_DstBlend") is float destination)
            {
                return ((BlendMode)(material.FloatOf("_SrcBlend", "_M_SrcBlend", "_BUILTIN_SrcBlend") ?? 1), (BlendMode)destination);
            }
            return WrittenInShader(material) ?? (material.GetTag("RenderType", false) == "Transparent" ? Alpha : Opaque);
        }

        public static bool Blends(Material material) => Of(material) is not (BlendMode.One or BlendMode.SrcAlpha, BlendMode.Zero);

        // Unity has no call for a pass's blend state, so the first pass is read in the shader's file.
        private static (BlendMode, BlendMode)? WrittenInShader(Material material)
        {
            string path = AssetDatabase.GetAssetPath(material.shader) ?? "";
            string text = path.EndsWith(".shader", StringComparison.OrdinalIgnoreCase) ? ProjectFiles.Read(path) : null;
            GroupCollection words = Statement.Match(FirstPass.Match(Comment.Replace(text ?? "", "")).Value).Groups;
            return (Factor(material, words[1].Value), Factor(material, words[2].Value)) is (BlendMode source, BlendMode destination)
                ? (source, destination)
                : ((BlendMode, BlendMode)?)null;
        }

        private static BlendMode? Factor(Material material, string word) =>
            word.StartsWith("[", StringComparison.Ordinal) ? (BlendMode?)material.FloatOf(word.Trim('[', ']'))
            : Enum.TryParse(word, true, out BlendMode mode) ? mode
            : (BlendMode?)null;
    }
}

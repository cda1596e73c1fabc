using System.Linq;
using System.Text.RegularExpressions;
using UnityEngine;
using UnityEngine.Rendering;

namespace Inkhull.Editor
{
    /// <summary>Whether a material draws a line. <see cref="None"/> is a shader that has no line to switch.</summary>
    internal enum LineState { None, Off, On }

    /// <summary>One channel of a texture, read at TEXCOORD0 times <see cref="Scale"/> plus <see cref="Offset"/>.</summary>
    internal readonly struct TextureLookup
    {
        public readonly Texture Texture;

        /// <summary>From 0 for red to 3 for alpha.</summary>
        public readonly int Channel;

        public readonly Vector2 Scale, Offset;

        /// <summary>There is no line where the channel is under this.</summary>
        public readonly float Threshold;

        public TextureLookup(Texture texture, int channel, Vector2 scale, Vector2 offset, float threshold) =>
            (Texture, Channel, Scale, Offset, Threshold) = (texture, channel, scale, offset, threshold);
    }

    /// <summary>What any material says about its line: whether there is one, and where it is masked or cut away.</summary>
    internal sealed class MaterialLine
    {
        private const float Black = 1.5f / 255;

        // Unity Toon Shader's, Unity-chan's and most home-made ones.
        private static readonly Regex WidthName =
            new Regex("^_?(outline(_?(width|thickness|size))?|edgethickness)$", RegexOptions.IgnoreCase);

        public LineState State { get; private set; }

        /// <summary>Whether it draws a line, or may be given one by an added Outline material.</summary>
        public bool IsPossible { get; private set; } = true;

        public TextureLookup? WidthMask { get; private set; }

        public TextureLookup? Cutout { get; private set; }

        /// <summary>The channel of the vertex colours that scales the width, from 0 for red to 3 for alpha, or null.</summary>
        public int? VertexMask { get; private set; }

        /// <summary>Whether vertex alpha scales the line that it has, or the one that it may be given.</summary>
        public bool UsesVertexAlpha => State == LineState.None || VertexMask == 3;

        public static MaterialLine Of(Material material)
        {
            if (material == null || material.shader == null)
            {
                return new MaterialLine();
            }
            var surface = new MaterialSurface(material);
            LineState state = StateOf(material);
            return new MaterialLine
            {
                State = state,
                IsPossible = state == LineState.On || state == LineState.None && !surface.Blends,
                WidthMask = MaskOf(material, surface),
                Cutout = surface.Clips && !surface.ClipsByOtherMask && surface.Albedo != null
                    ? new TextureLookup(surface.Albedo, 3, surface.Scale, surface.Offset, surface.Cutoff / Mathf.Max(surface.Tint.a, Black))
                    : (TextureLookup?)null,
                VertexMask = MaterialSwitch.VertexMask(material),
            };
        }

        private static LineState StateOf(Material material)
        {
            ShaderFamily family = MaterialSwitch.FamilyOf(material);
            string width = family == ShaderFamily.Poiyomi ? MaterialSwitch.PoiyomiWidth : material.Declared()
                .Where(property => property.Type is ShaderPropertyType.Float or ShaderPropertyType.Range
                    && WidthName.IsMatch(property.Name))
                .Select(property => property.Name)
                .OrderByDescending(name => name.Length) // A bare _OUTLINE may be a mode beside the width.
                .FirstOrDefault();
            if (family == ShaderFamily.Unknown && width == null)
            {
                return LineState.None;
            }
            // Unity Toon Shader's switch is the pass itself.
            bool passIsOff = family == ShaderFamily.Unknown
                && !(material.GetShaderPassEnabled(ShaderNames.UnlitPass) && material.GetShaderPassEnabled(ShaderNames.AlwaysPass));
            return passIsOff || MaterialSwitch.IsOutlineOff(material) || width != null && material.GetFloat(width) <= 0
                ? LineState.Off
                : LineState.On;
        }

        private static TextureLookup? MaskOf(Material material, MaterialSurface surface)
        {
            (string name, int channel) = MaterialSwitch.FamilyOf(material) switch
            {
                ShaderFamily.Inkhull => (ShaderNames.OutlineWidthMap, MaterialSwitch.Number(material, ShaderNames.OutlineWidthChannel)),
                ShaderFamily.MToon => material.HasProperty("_OutlineWidthTex") ? ("_OutlineWidthTex", 1) : ("_OutlineWidthTexture", 0),
                ShaderFamily.LilToon => ("_OutlineWidthMask", 0),
                ShaderFamily.Poiyomi when !material.AnyOn("_OutlineMaskUV") =>
                    ("_OutlineMask", MaterialSwitch.Number(material, "_OutlineMaskChannel")),
                _ => ("", 0),
            };
            Texture mask = material.TextureOf(name);
            if (mask == null)
            {
                return null;
            }
            return name is "_OutlineMask" or ShaderNames.OutlineWidthMap
                ? new TextureLookup(mask, channel, material.GetTextureScale(name), material.GetTextureOffset(name), Black)
                : new TextureLookup(mask, channel, surface.Scale, surface.Offset, Black);
        }
    }
}

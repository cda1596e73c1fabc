using System;
using UnityEngine;

namespace Inkhull.Editor
{
    /// <summary>The shaders whose outline switch is known.</summary>
    internal enum ShaderFamily { Unknown, Inkhull, LilToon, Poiyomi, MToon, StarRail, HoyoToon }

    /// <summary>Reads and sets the properties that tell each shader where its outline direction is.</summary>
    internal static class MaterialSwitch
    {
        public const string LilToonMode = "_OutlineVertexR2Width";
        public const string LilToonWidth = "_OutlineWidth";
        public const string LilToonDirections = "_OutlineVectorTex";
        public const string PoiyomiWidth = "_LineWidth";
        public const string PoiyomiSwitch = "_OutlineUseVertexColorNormals";
        public const string PoiyomiMask = "_OutlineVertexColorMask";
        public const string StarRailSource = "_OutlineNormal";
        public const string HoyoToonType = "_OutlineType";

        // Values of _OutlineSource. Those between are the TEXCOORD encodings, in order.
        private const int ColorSource = 0, TangentSource = 4, NormalSource = 5;

        public static ShaderFamily FamilyOf(Material material)
        {
            if (material == null || material.shader == null)
            {
                return ShaderFamily.Unknown;
            }
            if (material.HasProperty(ShaderNames.OutlineSource) && material.HasProperty(ShaderNames.OutlineTexCoord))
            {
                return ShaderFamily.Inkhull;
            }
            if (material.HasProperty(LilToonMode))
            {
                return ShaderFamily.LilToon;
            }
            // Unrelated shaders use the next three property names as well.
            if (material.HasProperty(PoiyomiSwitch) && material.HasProperty(PoiyomiWidth))
            {
                return ShaderFamily.Poiyomi;
            }
            if (material.HasProperty(StarRailSource) && IsNamed(material, "Honkai Star Rail/"))
            {
                return ShaderFamily.StarRail;
            }
            if (material.HasProperty(HoyoToonType) && (IsNamed(material, "HoyoToon") || IsNamed(material, "PrimoToon")))
            {
                return ShaderFamily.HoyoToon;
            }
            return IsNamed(material, "MToon") ? ShaderFamily.MToon : ShaderFamily.Unknown;
        }

        /// <summary>The one channel in which the material's shader can find a bake, or null if any will do or none.</summary>
        public static BakeTarget? OnlyTarget(Material material) => FamilyOf(material) switch
        {
            ShaderFamily.LilToon or ShaderFamily.Poiyomi => BakeTarget.Color,
            ShaderFamily.StarRail or ShaderFamily.HoyoToon => BakeTarget.Tangent,
            ShaderFamily.MToon => BakeTarget.Normal,
            _ => null,
        };

        /// <summary>The channel that the material's outline reads, or null if it draws none or uses the normal.</summary>
        public static BakeSettings? Reads(Material material) =>
            FamilyOf(material) == ShaderFamily.Unknown || IsOutlineOff(material) ? null : PointedAt(material);

        /// <summary>As <see cref="Reads"/>, whether or not the outline is on.</summary>
        public static BakeSettings? PointedAt(Material material)
        {
            var color = new BakeSettings { target = BakeTarget.Color };
            var tangent = new BakeSettings { target = BakeTarget.Tangent };
            return FamilyOf(material) switch
            {
                ShaderFamily.Inkhull => InkhullChannel(material),
                ShaderFamily.LilToon when Number(material, LilToonMode) == 2 => color,
                ShaderFamily.Poiyomi when Number(material, PoiyomiSwitch) != 0 => color,
                ShaderFamily.StarRail when Number(material, StarRailSource) == 0 => tangent,
                ShaderFamily.HoyoToon when Number(material, HoyoToonType) == 2 => tangent,
                _ => null,
            };
        }

        public static bool IsOutlineOff(Material material) => FamilyOf(material) switch
        {
            ShaderFamily.Inkhull => Number(material, ShaderNames.OutlineEnabled, 1) == 0 || Number(material, ShaderNames.SurfaceBlend) == 1,
            // lilToon turns its outline on by swapping to another shader.
            ShaderFamily.LilToon => !IsNamed(material, "Outline"),
            ShaderFamily.Poiyomi => Number(material, "_EnableOutlines", 1) == 0,
            ShaderFamily.MToon => Number(material, "_OutlineWidthMode", 1) == 0,
            ShaderFamily.HoyoToon => Number(material, HoyoToonType) == 0,
            _ => false,
        };

        /// <summary>Whether the material's values are compiled into its shader, so that setting them does nothing.</summary>
        public static bool IsLocked(Material material) => IsNamed(material, "Hidden/Locked/");

        /// <summary>The channel of the vertex colours that scales the line's width, from 0 for red to 3 for alpha, or null.</summary>
        public static int? VertexMask(Material material) => FamilyOf(material) switch
        {
            ShaderFamily.Inkhull when Number(material, ShaderNames.OutlineVertexAlpha) != 0 => 3,
            ShaderFamily.LilToon when Number(material, LilToonMode) is int mode and > 0 => mode == 1 ? 0 : 3,
            ShaderFamily.Poiyomi when Number(material, PoiyomiMask) is int mask and > 0 => mask - 1,
            _ => null,
        };

        public static bool UsesAlphaAsWidth(Material material) => VertexMask(material) == 3;

        /// <summary>Makes a material of Inkhull's shaders read a bake made with the settings.</summary>
        public static void PointAt(Material material, BakeSettings settings)
        {
            int texCoord = settings.target - BakeTarget.TexCoord0;
            material.SetFloat(ShaderNames.OutlineSource, settings.target switch
            {
                BakeTarget.Color => ColorSource,
                BakeTarget.Tangent => TangentSource,
                BakeTarget.Normal => NormalSource,
                _ => 1 + (int)settings.texCoordEncoding,
            });
            if (texCoord is >= 0 and <= 7)
            {
                material.SetFloat(ShaderNames.OutlineTexCoord, texCoord);
            }
        }

        public static int Number(Material material, string property, int ifAbsent = 0) =>
            material.HasProperty(property) ? (int)Math.Round(material.GetFloat(property)) : ifAbsent;

        public static bool IsNamed(Material material, string part) =>
            material.shader.name.IndexOf(part, StringComparison.OrdinalIgnoreCase) >= 0;

        private static BakeSettings? InkhullChannel(Material material) => Number(material, ShaderNames.OutlineSource) switch
        {
            ColorSource => new BakeSettings { target = BakeTarget.Color },
            TangentSource => new BakeSettings { target = BakeTarget.Tangent },
            int source when source > ColorSource && source < TangentSource => new BakeSettings
            {
                target = BakeTarget.TexCoord0 + Math.Clamp(Number(material, ShaderNames.OutlineTexCoord), 0, 7),
                texCoordEncoding = (TexCoordEncoding)(source - 1),
            },
            _ => null,
        };
    }
}

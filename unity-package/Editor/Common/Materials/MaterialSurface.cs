using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;

namespace Inkhull.Editor
{
    /// <summary>What nearly every shader has, under its own names: albedo, tint, tiling, alpha clip and culling.</summary>
    internal sealed class MaterialSurface
    {
        private static readonly string[] PlainShaders =
        {
            "Standard", "Standard (Specular setup)", "Autodesk Interactive",
            "Unlit/Color", "Unlit/Texture", "Unlit/Transparent", "Unlit/Transparent Cutout",
            "Universal Render Pipeline/Lit", "Universal Render Pipeline/Simple Lit", "Universal Render Pipeline/Unlit",
            "HDRP/Lit", "HDRP/Unlit",
        };

        private static readonly string[] PoiyomiColorReaders =
        {
            "_MainVertexColoringEnabled", "_DissolveUseVertexColors", "_RGBMaskType",
            "_GlobalMaskVertexColorRed", "_GlobalMaskVertexColorGreen", "_GlobalMaskVertexColorBlue",
            "_EmissionScrollingVertexColor", "_EmissionScrollingVertexColor1", "_EmissionScrollingVertexColor2",
            "_EmissionScrollingVertexColor3",
        };

        /// <summary>The names of the properties, or null where the shader has none.</summary>
        public readonly string AlbedoName, TintName, CutoffName;

        public readonly Texture Albedo;
        public readonly Vector2 Scale = Vector2.one, Offset;
        public readonly Color Tint = Color.white;
        public readonly float Cutoff, Cull;
        public readonly bool Blends;

        /// <summary>Whether texels with the alpha of albedo times tint under <see cref="Cutoff"/> are cut away.</summary>
        public readonly bool Clips;

        /// <summary>Whether something other than the albedo's alpha cuts holes, which a hull of ours cannot follow.</summary>
        public readonly bool ClipsByOtherMask;

        public MaterialSurface(Material material)
        {
            // Unity Toon Shader declares _BaseMap and leaves it empty.
            string[] maps = Candidates(material, ShaderPropertyFlags.MainTexture, "_BaseMap", "_MainTex", "baseColorTexture");
            AlbedoName = material.HasProperty("_1st_ShadeMap") ? material.FirstOf("_MainTex") : material.FirstOf(maps);
            if (AlbedoName != null)
            {
                (Albedo, Scale, Offset) =
                    (material.GetTexture(AlbedoName), material.GetTextureScale(AlbedoName), material.GetTextureOffset(AlbedoName));
            }
            TintName = material.FirstOf(Candidates(material, ShaderPropertyFlags.MainColor, "_BaseColor", "_Color", "baseColorFactor"));
            if (TintName != null)
            {
                Tint = material.GetColor(TintName);
            }
            CutoffName = material.FirstOf("_AlphaCutoff", "_Cutoff", "alphaCutoff");
            Cutoff = material.FloatOf(CutoffName ?? "") ?? 0.5f;
            Cull = material.FloatOf("_Cull", "_CullMode", "_M_CullMode", "_BUILTIN_CullMode") ?? (float)CullMode.Back;
            Blends = BlendState.Blends(material);

            // lilToon and Poiyomi tag what blends as a cut-out too.
            Clips = InkhullMaterials.IsOurs(material)
                ? InkhullMaterials.IsOn(material, ShaderNames.AlphaClip)
                : material.IsKeywordEnabled("_ALPHATEST_ON") || material.IsKeywordEnabled("_BUILTIN_ALPHATEST_ON")
                    || !Blends && material.GetTag("RenderType", false) == "TransparentCutout";
            ClipsByOtherMask = material.AnyOn("_ClippingMode")
                || Clips && (AlbedoName == null
                    || MaterialSwitch.Number(material, "_AlphaMaskMode", 1) != 0 && material.TextureOf("_AlphaMask") != null);
        }

        /// <summary>Whether a bake in the vertex colours could change the material's look, beyond its line.</summary>
        public static bool MayReadVertexColors(Material material)
        {
            if (material == null || material.shader == null)
            {
                return false;
            }
            // Setting a material up moves its width mask out of red, green and blue, unless it is locked.
            if (MaterialSwitch.IsLocked(material) && MaterialSwitch.VertexMask(material) < 3)
            {
                return true;
            }
            return MaterialSwitch.FamilyOf(material) switch
            {
                ShaderFamily.Inkhull => material.AnyOn(ShaderNames.VertexColorMode),
                ShaderFamily.MToon => false,
                ShaderFamily.LilToon => material.AnyOn("_VertexColor2FurVector"),
                ShaderFamily.Poiyomi => material.AnyOn(PoiyomiColorReaders),
                _ => !IsUnitys(material),
            };
        }

        /// <summary>Whether the shader is one of Unity's own plain lit and unlit ones.</summary>
        public static bool IsUnitys(Material material) => PlainShaders.Contains(material.shader.name);

        private static string[] Candidates(Material material, ShaderPropertyFlags flag, params string[] names) =>
            material.Declared().Where(property => (property.Flags & flag) != 0).Select(property => property.Name).Concat(names).ToArray();
    }
}

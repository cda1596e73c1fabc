using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;
using static Inkhull.ShaderNames;

namespace Inkhull.Editor
{
    /// <summary>
    /// Reads the lit and unlit shaders that models are imported with: Unity's, glTFast's and UniGLTF's. Toon shading
    /// takes the place of their diffuse light and highlight, and all else must be carried.
    /// </summary>
    internal static class PlainLook
    {
        private static readonly string[] Maps = { "baseColorTexture", "normalTexture", "emissiveTexture" };

        private static readonly (string What, string[] Textures)[] LackedMaps =
        {
            ("a metallic or specular map", new[] { "_MetallicGlossMap", "_SpecGlossMap", "specularGlossinessTexture" }),
            ("an occlusion map", new[] { "_OcclusionMap", "occlusionTexture" }),
            ("a detail map", new[] { "_DetailAlbedoMap", "_DetailNormalMap" }),
            ("a height map", new[] { "_ParallaxMap" }),
        };

        public static bool Reads(Material material) =>
            MaterialSurface.IsUnitys(material) && !material.shader.name.StartsWith("HDRP/") || IsGltf(material)
                || material.shader.name == "UniGLTF/UniUnlit";

        public static void Read(MaterialLook look)
        {
            Material source = look.Source;
            MaterialSurface surface = look.Surface;
            bool painted = IsGltf(source) || source.IsKeywordEnabled("_VERTEXCOL_MUL");
            look.Set(VertexColorMode, !painted ? 0 : surface.Blends || surface.Clips ? 2 : 1);
            look.Set(OutlineEnabled, !surface.Blends);
            look.CopyFloat("_ReceiveShadows");

            string normals = source.FirstOf("_BumpMap", "normalTexture");
            look.Set(NormalMapEnabled, source.TextureOf(normals ?? "") != null);
            look.CopyTexture("_BumpMap", normals);
            look.CopyFloat("_BumpScale", source.FirstOf("_BumpScale", "normalTexture_scale"));

            string emission = source.FirstOf("_EmissionColor", "emissiveFactor");
            look.Set(EmissionEnabled,
                (source.IsKeywordEnabled("_EMISSION") || source.IsKeywordEnabled("_EMISSIVE")) && look.Shines(emission ?? ""));
            look.CopyColor("_EmissionColor", emission, hdr: true);
            look.CopyTexture("_EmissionMap", source.FirstOf("_EmissionMap", "emissiveTexture"));

            look.Lose(surface.Blends && BlendState.Of(source) != (BlendMode.SrcAlpha, BlendMode.OneMinusSrcAlpha)
                || source.AnyOn("transmissionFactor"),
                "it is glass, or adds to or multiplies what is behind it");
            look.Lose(IsMetal(source), "it is metal, which shows reflections");
            look.Lose(source.AnyOn("clearcoatFactor"), "it has a clear coat");
            foreach ((string what, string[] textures) in LackedMaps)
            {
                look.Lose(textures.Any(name => source.TextureOf(name) != null), $"it has {what}");
            }
            look.Lose(Maps.Any(name => HasOwnUVs(source, name, surface)), "one of its textures is turned, or has UVs of its own");
        }

        private static bool IsGltf(Material material) => material.shader.name is "glTF/PbrMetallicRoughness" or "glTF/Unlit"
            || material.shader.name.StartsWith("Shader Graphs/glTF-pbrMetallicRoughness")
            || material.shader.name.StartsWith("Shader Graphs/glTF-unlit");

        private static bool IsMetal(Material material)
        {
            bool specular = material.shader.name == "Standard (Specular setup)" || material.FloatOf("_WorkflowMode") == 0;
            return specular
                ? material.GetColor("_SpecColor") is var c && Mathf.Max(c.r, Mathf.Max(c.g, c.b)) > 0.5f
                : material.FloatOf("_Metallic", "metallicFactor") > 0.5f;
        }

        private static bool HasOwnUVs(Material material, string map, MaterialSurface surface) => material.TextureOf(map) != null
            && (material.AnyOn(map + "_texCoord")
                || material.HasProperty(map + "_Rotation") && material.GetVector(map + "_Rotation").x != 0
                || (material.GetTextureScale(map) - surface.Scale).sqrMagnitude
                    + (material.GetTextureOffset(map) - surface.Offset).sqrMagnitude > 0);
    }
}

using UnityEngine;
using static Inkhull.ShaderNames;

namespace Inkhull.Editor
{
    /// <summary>Reads MToon 1.0 and 0.x.</summary>
    internal static class MToonLook
    {
        private const float TimesShadedSurface = 3;

        // MToon 1.0 stops widening a screen line where the view is 2 m high, which is here at 60 degrees.
        private const float ScreenLineReach = 1.732f;

        /// <summary>A fork that goes by another name may show more.</summary>
        public static bool Reads(Material material) =>
            material.shader.name is "VRM/MToon" or "VRM10/MToon10" or "VRM10/Universal Render Pipeline/MToon10";

        /// <summary>The width of the material's line, if it is MToon's and in metres.</summary>
        public static float? Metres(Material material) => Reads(material) && MaterialSwitch.Number(material, "_OutlineWidthMode") == 1
            ? material.GetFloat("_OutlineWidth") / (IsOld(material) ? 100 : 1)
            : (float?)null;

        public static void Read(MaterialLook look)
        {
            Material source = look.Source;
            bool old = IsOld(source);
            look.Set(ShadeMapEnabled, true);
            look.CopyColor(ShadeColor, "_ShadeColor");
            Color shade = source.GetColor("_ShadeColor");
            look.Set(FaceShadowColor, new Color(shade.r, shade.g, shade.b, 1));
            look.CopyTexture("_ShadeTex", old ? "_ShadeTexture" : "_ShadeTex");
            look.Set("_ShadeLinear", true);
            look.Set("_AmbientStrength", 1);

            look.Set(NormalMapEnabled, source.GetTexture("_BumpMap") != null);
            look.CopyTexture("_BumpMap", "_BumpMap");
            look.CopyFloat("_BumpScale");

            look.Set(EmissionEnabled, look.Shines("_EmissionColor"));
            look.CopyColor("_EmissionColor", "_EmissionColor", hdr: true);
            look.CopyTexture("_EmissionMap", "_EmissionMap");

            look.Set(RimEnabled, look.Shines("_RimColor"));
            look.CopyColor("_RimColor", "_RimColor");
            look.CopyTexture("_RimTex", old ? "_RimTexture" : "_RimTex");
            look.CopyFloat("_RimFresnelPower");
            look.CopyFloat("_RimLift");
            look.CopyFloat("_RimLightingMix");

            string[] speeds = { "_UvAnimScrollX", "_UvAnimScrollY", "_UvAnimRotation" };
            string[] sourceSpeeds = old ? speeds : System.Array.ConvertAll(speeds, name => name + "Speed");
            look.Set(UvAnimEnabled, source.AnyOn(sourceSpeeds) || look.IsDriven(sourceSpeeds));
            for (int i = 0; i < speeds.Length; i++)
            {
                look.CopyFloat(speeds[i] + "Speed", sourceSpeeds[i]);
            }
            look.CopyTexture("_UvAnimMaskTex", old ? "_UvAnimMaskTexture" : "_UvAnimMaskTex");
            look.Set("_UvAnimMaskChannel", old ? 0 : 2);

            if (old)
            {
                ReadVersion0(look, source);
            }
            else
            {
                ReadVersion1(look, source);
            }
            ReadLine(look, source, old);
        }

        private static bool IsOld(Material material) => material.shader.name == "VRM/MToon";

        private static void ReadVersion1(MaterialLook look, Material source)
        {
            float shift = source.GetFloat("_ShadingShiftFactor"), reach = 1 - source.GetFloat("_ShadingToonyFactor");
            SetStep(look, -shift - reach, -shift + reach);
            look.CopyTexture("_ShadingShiftTex", "_ShadingShiftTex");
            look.CopyFloat("_ShadingShiftTexScale");
            look.Set("_AmbientDirection", 1 - source.GetFloat("_GiEqualization"));

            look.Set(MatcapEnabled, source.GetTexture("_MatcapTex") != null && look.Shines("_MatcapColor"));
            look.CopyTexture("_MatcapTex", "_MatcapTex");
            look.CopyColor("_MatcapColor", "_MatcapColor");
            look.CopyFloat("_MatcapLightingMix", "_RimLightingMix");
            look.Set("_MatcapMasked", true);
        }

        private static void ReadVersion0(MaterialLook look, Material source)
        {
            float shift = source.GetFloat("_ShadeShift");
            SetStep(look, shift, Mathf.Lerp(1, shift, source.GetFloat("_ShadeToony")));
            look.CopyFloat("_AmbientDirection", "_IndirectLightIntensity");

            look.Set(MatcapEnabled, source.GetTexture("_SphereAdd") != null);
            look.CopyTexture("_MatcapTex", "_SphereAdd");
            look.Set("_MatcapColor", Color.white);
            look.Set("_MatcapLightingMix", 0);
            look.Set("_MatcapMasked", false);

            look.Lose(source.GetTexture("_ShadingGradeTexture") != null && source.AnyOn("_ShadingGradeRate"),
                "it has a shading grade texture");
            look.Lose(source.GetTexture("_ReceiveShadowTexture") != null && source.AnyOn("_ReceiveShadowRate"),
                "it has a texture for received shadows");
            look.Lose(source.AnyOn("_LightColorAttenuation"), "it takes the colour out of the light");
        }

        // MToon goes from shade to light between two values of N.L, and we about a threshold on (N.L + 1) / 2.
        private static void SetStep(MaterialLook look, float shaded, float lit)
        {
            look.Set("_ShadeThreshold", 0.5f + (shaded + lit) / 4);
            look.Set("_ShadeSoftness", (lit - shaded) / 4);
        }

        private static void ReadLine(MaterialLook look, Material source, bool old)
        {
            int mode = MaterialSwitch.Number(source, "_OutlineWidthMode");
            bool onScreen = mode == 2;
            look.Set(OutlineEnabled, mode != 0);
            // A line that is off has no width worth keeping, and is given a fine one for the day it is switched on.
            if (mode == 0)
            {
                look.Set(OutlineWidth, 0.001f);
            }
            else if (old)
            {
                look.Set(OutlineWidth, Metres(source) ?? source.GetFloat("_OutlineWidth") / 200);
            }
            else
            {
                look.CopyFloat(OutlineWidth);
            }
            look.Set(OutlineWidthMode, onScreen ? WidthInScreenHeights : WidthInMetres);
            look.Set("_OutlineThinBeyond", !onScreen ? 0 : old ? source.GetFloat("_OutlineScaledMaxDistance") : ScreenLineReach);
            look.CopyTexture(OutlineWidthMap, old ? "_OutlineWidthTexture" : "_OutlineWidthTex");
            look.SetTiling(OutlineWidthMap);
            look.Set(OutlineWidthChannel, old ? 0 : 1);
            look.Set(OutlineVertexAlpha, false);
            look.CopyColor("_OutlineColor", "_OutlineColor");
            look.Set(OutlineColorMode, TimesShadedSurface);
            if (old && !source.AnyOn("_OutlineColorMode"))
            {
                look.Set("_OutlineLightingMix", 0);
            }
            else
            {
                look.CopyFloat("_OutlineLightingMix");
            }
            if (mode == 0)
            {
                return;
            }
            // The artist tuned the width and the mask for a hull that does not sink.
            look.Set("_OutlineSink", 0);
            look.Lose(look.Surface.Blends, "it has a line on a see-through surface");
            look.Lose(old && MaterialSwitch.Number(source, "_OutlineCullMode") != 1, "its line shows other faces than the back ones");
        }
    }
}

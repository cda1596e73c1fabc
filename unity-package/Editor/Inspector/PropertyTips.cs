using System.Collections.Generic;
using static Inkhull.ShaderNames;

namespace Inkhull.Editor
{
    /// <summary>Tooltips for the properties whose label does not say enough.</summary>
    internal static class PropertyTips
    {
        private static readonly Dictionary<string, string> Tips = new Dictionary<string, string>
        {
            [UseRamp] = "Takes the lit and shaded tones from the Ramp texture, dark on the left.",
            ["_ShadeThreshold"] = "Higher puts more of the surface in shade.",
            [SurfaceBlend] = "Transparent has no line. With depth write, there is a line where the surface is nearly solid.",
            [VertexColorMode] = "Multiplies the albedo by the mesh's colours. The bake must then be in another channel.",
            [ShadeMapEnabled] = "The shaded side shows the shade texture times the shade colour, in place of the albedo.",
            ["_ShadingShiftTex"] = "Where its red is brighter, the surface stays lit longer.",
            ["_ShadeLinear"] = "Goes from shade to light in a straight line, as MToon does.",
            ["_AmbientDirection"] = "At 0 the ambient light is one flat colour. At 1 it follows the surface.",
            ["_LightLimit"] = "The most light that the surface takes from all sources together. At 1 it is never brighter than its albedo.",
            ["_MatcapMasked"] = "Multiplies the matcap by the rim light's texture.",
            ["_UvAnimRotationSpeed"] = "In turns a second.",
            ["_FaceShadowClearance"] =
                "In metres. What is nearer than this, such as the nose and hair, casts only at Receive Near Shadows.",
            ["_OutlineSink"] =
                "Moves the line behind the surface by this many of its own widths, so that hair and eyes stay clear from afar.",
            ["_OutlineLightingMix"] = "At 1 the line is lit with the scene. At 0 it keeps its colour, even in the dark.",
            ["_OutlineThinBeyond"] = "Past this distance the line gets thinner with the model. 0 keeps its width on screen.",
            [FaceMap] = "For each texel, the angle of the light at which it falls into shadow.",
            ["_FaceMask"] = "White follows the face map and black shades as the body does. Fade it to black down the neck.",
            ["_FaceMirrorCenter"] = "The U coordinate of the middle of the face.",
            ["_FaceSwapSides"] = "For a map drawn for light on the character's right.",
            [FaceInvert] = "For a map in which black stays lit longest.",
            [FaceForward] = "Out of the nose. Used only where no Face Shadow Head feeds the renderer.",
            [FaceUp] = "Out of the crown. Used only where no Face Shadow Head feeds the renderer.",
            [OutlineSource] = "The channel that the mesh was baked into. A mesh with no bake there uses its normals.",
            [OutlineVertexAlpha] = "Multiplies the width by the alpha of the vertex colours.",
            ["_OutlineZOffset"] = "Pushes the line away from the camera, which hides small inner lines and leaves the silhouette in place.",
            [OutlineStencil] = "No line is drawn over a body in the same group. Give all of a character's materials one group.",
            [OutlinePass] =
                "Renderer Feature works with depth priming and batches better, but needs a Render Objects feature. Built-in ignores this.",
            ["_LightMap"] = "Its alpha puts each texel in one of five regions, and each region reads its own row of the ramp.",
            ["_RegionThresholds"] = "The values of the light map's alpha that part the five regions, rising.",
        };

        internal static string For(string property) => Tips.GetValueOrDefault(property, "");
    }
}

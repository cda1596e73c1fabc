// Two-tone or ramp shading with an outline. Face.shader has the same passes; a test keeps them equal.
// ShaderLab has no include, and UsePass would not compile a pass again for the properties of Face.
// _OutlineStencil is the stencil bit itself: as a mask of 0 it makes both stencil blocks do nothing.
Shader "Inkhull/Toon"
{
    Properties
    {
        [MainTexture] _BaseMap ("Albedo", 2D) = "white" {}
        [MainColor] _BaseColor ("Tint", Color) = (1, 1, 1, 1)
        [Enum(Opaque, 0, Transparent, 1, Transparent With Depth, 2)] _SurfaceBlend ("Blending", Float) = 0
        [ToggleUI] _AlphaClip ("Alpha Clip", Float) = 0
        _Cutoff ("Alpha Cutoff", Range(0, 1)) = 0.5
        [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 2
        [Enum(Off, 0, Color, 1, Color And Alpha, 2)] _VertexColorMode ("Times Vertex Color", Float) = 0

        _ShadeColor ("Shade Color", Color) = (0.72, 0.64, 0.76, 1)
        _ShadeThreshold ("Shade Threshold", Range(0, 1)) = 0.5
        _ShadeSoftness ("Shade Softness", Range(0, 0.5)) = 0.02
        [ToggleUI] _ShadeLinear ("Linear Step", Float) = 0
        [ToggleUI] _ShadeMapEnabled ("Shade Maps", Float) = 0
        [NoScaleOffset] _ShadeTex ("Shade Albedo", 2D) = "white" {}
        [NoScaleOffset] _ShadingShiftTex ("Shade Shift (R)", 2D) = "black" {}
        _ShadingShiftTexScale ("Shade Shift Scale", Float) = 1
        [ToggleUI] _UseRamp ("Shade With Ramp", Float) = 0
        _ReceiveShadows ("Receive Shadows", Range(0, 1)) = 1
        _AmbientStrength ("Ambient Strength", Range(0, 2)) = 0.5
        _AmbientDirection ("Ambient From Normal", Range(0, 1)) = 0
        _LightLimit ("Light Limit", Range(0, 10)) = 1

        [ToggleUI] _NormalMapEnabled ("Normal Map", Float) = 0
        [NoScaleOffset] [Normal] _BumpMap ("Normals", 2D) = "bump" {}
        _BumpScale ("Normal Strength", Float) = 1

        [ToggleUI] _EmissionEnabled ("Emission", Float) = 0
        [HDR] _EmissionColor ("Emission Color", Color) = (0, 0, 0, 1)
        [NoScaleOffset] _EmissionMap ("Emission Map", 2D) = "white" {}

        [ToggleUI] _MatcapEnabled ("Matcap", Float) = 0
        [NoScaleOffset] _MatcapTex ("Matcap Map", 2D) = "black" {}
        _MatcapColor ("Matcap Color", Color) = (1, 1, 1, 1)
        _MatcapLightingMix ("Matcap Lighting Mix", Range(0, 1)) = 1
        [ToggleUI] _MatcapMasked ("Times Rim Mask", Float) = 0

        [ToggleUI] _RimEnabled ("Rim", Float) = 0
        _RimColor ("Rim Color", Color) = (0, 0, 0, 1)
        [PowerSlider(4)] _RimFresnelPower ("Rim Power", Range(0, 100)) = 5
        _RimLift ("Rim Lift", Range(0, 1)) = 0
        [NoScaleOffset] _RimTex ("Rim Mask", 2D) = "white" {}
        _RimLightingMix ("Rim Lighting Mix", Range(0, 1)) = 1

        [ToggleUI] _UvAnimEnabled ("UV Animation", Float) = 0
        _UvAnimScrollXSpeed ("Scroll U", Float) = 0
        _UvAnimScrollYSpeed ("Scroll V", Float) = 0
        _UvAnimRotationSpeed ("Turns A Second", Float) = 0
        [NoScaleOffset] _UvAnimMaskTex ("Speed Mask", 2D) = "white" {}
        [Enum(Red, 0, Green, 1, Blue, 2, Alpha, 3)] _UvAnimMaskChannel ("Speed Mask Channel", Float) = 2

        [NoScaleOffset] _RampMap ("Ramp", 2D) = "white" {}
        _RampRowCount ("Rows In Ramp", Float) = 5
        [NoScaleOffset] _LightMap ("Light Map (A: Region)", 2D) = "white" {}
        _RegionThresholds ("Region Thresholds", Vector) = (0.2, 0.4, 0.6, 0.8)
        _RegionRows ("Rows Of Regions 1 To 4", Vector) = (0, 1, 2, 3)
        _RegionLastRow ("Row Of Region 5", Float) = 4

        [ToggleUI] _OutlineEnabled ("Outline", Float) = 1
        [Enum(Vertex Color, 0, TexCoord Tangent Space, 1, TexCoord Object Space, 2, TexCoord Octahedral, 3, Tangent, 4, Normal, 5)] _OutlineSource ("Direction From", Float) = 0
        [IntRange] _OutlineTexCoord ("TEXCOORD", Range(0, 7)) = 3
        _OutlineWidth ("Width", Float) = 1.5
        [Enum(Object Units, 0, World Units, 1, Pixels, 2, Screen Heights, 3)] _OutlineWidthMode ("Width In", Float) = 2
        _OutlineMinPixels ("Min Pixels", Float) = 0
        _OutlineMaxPixels ("Max Pixels (0: No Limit)", Float) = 0
        _OutlineThinBeyond ("Thin Beyond (0: Never)", Float) = 0
        _OutlineFadeStart ("Fade Start", Float) = 0
        _OutlineFadeEnd ("Fade End (0: No Fade)", Float) = 0
        [ToggleUI] _OutlineVertexAlpha ("Width From Vertex Alpha", Float) = 1
        _OutlineWidthMap ("Width Mask", 2D) = "white" {}
        [Enum(Red, 0, Green, 1, Blue, 2, Alpha, 3)] _OutlineWidthChannel ("Width Mask Channel", Float) = 0
        _OutlineSink ("Sink (Line Widths)", Range(0, 10)) = 4
        _OutlineZOffset ("Z Offset", Float) = 0
        _OutlineColor ("Color", Color) = (0.1, 0.08, 0.12, 1)
        [Enum(Flat, 0, Times Albedo, 1, Times Region Ramp, 2, Times Shaded Surface, 3)] _OutlineColorMode ("Color Mode", Float) = 0
        _OutlineLightingMix ("Lighting Mix", Range(0, 1)) = 1
        _OutlineRampU ("Ramp Position", Range(0, 1)) = 0
        [Enum(Off, 0, Group 1, 1, Group 2, 2, Group 3, 4, Group 4, 8)] _OutlineStencil ("Outer Silhouette Only", Float) = 0
        [Enum(No Setup, 0, Renderer Feature, 1)] _OutlinePass ("URP Pass", Float) = 0

        [HideInInspector] _SurfaceDstBlend ("Destination Blend", Float) = 0
        [HideInInspector] _SurfaceZWrite ("Depth Write", Float) = 1
        [HideInInspector] _MainTex ("Fallback Albedo", 2D) = "white" {}
        [HideInInspector] _Color ("Fallback Tint", Color) = (1, 1, 1, 1)
    }

    HLSLINCLUDE
    #pragma target 3.5
    #pragma multi_compile_instancing
    #pragma multi_compile _ LOD_FADE_CROSSFADE
    #define INKHULL_LIT
    ENDHLSL

    SubShader
    {
        PackageRequirements { "com.unity.render-pipelines.universal": "12.0" }
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" "Queue" = "Geometry" "VRCFallback" = "Toon" }
        Cull [_Cull]

        Pass
        {
            Name "Forward"
            Tags { "LightMode" = "UniversalForwardOnly" }
            Blend One [_SurfaceDstBlend]
            ZWrite [_SurfaceZWrite]
            Stencil { Ref [_OutlineStencil] WriteMask [_OutlineStencil] Comp Always Pass Replace }
            HLSLPROGRAM
            #include_with_pragmas "Passes/ForwardUniversal.hlsl"
            ENDHLSL
        }

        // Drawn with no set-up, before its own body.
        Pass
        {
            Name "Outline"
            Tags { "LightMode" = "SRPDefaultUnlit" }
            Cull Front
            Stencil { Ref 0 ReadMask [_OutlineStencil] Comp Equal }
            HLSLPROGRAM
            #define INKHULL_URP
            #define INKHULL_NO_SETUP_PASS
            #include_with_pragmas "Passes/Line.hlsl"
            ENDHLSL
        }

        // Drawn by a Render Objects feature, after all bodies.
        Pass
        {
            Name "OutlineFeature"
            Tags { "LightMode" = "InkhullOutline" }
            Cull Front
            Stencil { Ref 0 ReadMask [_OutlineStencil] Comp Equal }
            HLSLPROGRAM
            #define INKHULL_URP
            #define INKHULL_FEATURE_PASS
            #include_with_pragmas "Passes/Line.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            ColorMask 0
            HLSLPROGRAM
            #include_with_pragmas "Passes/ShadowUniversal.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "DepthOnly"
            Tags { "LightMode" = "DepthOnly" }
            ColorMask R
            HLSLPROGRAM
            #include_with_pragmas "Passes/Depth.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "DepthNormals"
            Tags { "LightMode" = "DepthNormalsOnly" }
            HLSLPROGRAM
            #define INKHULL_NORMALS
            #include_with_pragmas "Passes/Depth.hlsl"
            ENDHLSL
        }

        // The prepass of normals draws both tags.
        Pass
        {
            Name "OutlineDepthNormals"
            Tags { "LightMode" = "DepthNormals" }
            Cull Front
            HLSLPROGRAM
            #define INKHULL_URP
            #define INKHULL_NORMALS
            #include_with_pragmas "Passes/LineDepth.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "MotionVectors"
            Tags { "LightMode" = "MotionVectors" }
            Offset -1, -1
            HLSLPROGRAM
            #define INKHULL_URP
            #include_with_pragmas "Passes/Motion.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "Flat"
            Tags { "LightMode" = "Universal2D" }
            Blend One [_SurfaceDstBlend]
            ZWrite [_SurfaceZWrite]
            Stencil { Ref [_OutlineStencil] WriteMask [_OutlineStencil] Comp Always Pass Replace }
            HLSLPROGRAM
            #include_with_pragmas "Passes/Flat.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "Meta"
            Tags { "LightMode" = "Meta" }
            Cull Off
            HLSLPROGRAM
            #define INKHULL_URP
            #include_with_pragmas "Passes/Meta.hlsl"
            ENDHLSL
        }
    }

    SubShader
    {
        Tags { "RenderType" = "Opaque" "Queue" = "Geometry" "VRCFallback" = "Toon" }
        Cull [_Cull]

        Pass
        {
            Name "Forward"
            Tags { "LightMode" = "ForwardBase" }
            Blend One [_SurfaceDstBlend]
            ZWrite [_SurfaceZWrite]
            Stencil { Ref [_OutlineStencil] WriteMask [_OutlineStencil] Comp Always Pass Replace }
            HLSLPROGRAM
            #pragma multi_compile_fwdbase nodirlightmap nodynlightmap
            #include_with_pragmas "Passes/ForwardBuiltIn.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "ForwardAdd"
            Tags { "LightMode" = "ForwardAdd" }
            Blend One One
            BlendOp Max
            ZWrite Off
            HLSLPROGRAM
            #pragma multi_compile_fwdadd_fullshadows
            #define INKHULL_LAMP_PASS
            #include_with_pragmas "Passes/ForwardBuiltIn.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "Outline"
            Tags { "LightMode" = "ForwardBase" }
            Cull Front
            Stencil { Ref 0 ReadMask [_OutlineStencil] Comp Equal }
            HLSLPROGRAM
            #include_with_pragmas "Passes/Line.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            HLSLPROGRAM
            #include_with_pragmas "Passes/ShadowBuiltIn.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "MotionVectors"
            Tags { "LightMode" = "MotionVectors" }
            ZWrite Off
            Offset -1, -1
            HLSLPROGRAM
            #include_with_pragmas "Passes/Motion.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "Meta"
            Tags { "LightMode" = "Meta" }
            Cull Off
            HLSLPROGRAM
            #include_with_pragmas "Passes/Meta.hlsl"
            ENDHLSL
        }
    }

    CustomEditor "Inkhull.Editor.InkhullShaderGUI"
}

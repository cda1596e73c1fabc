// The lit pass in URP: the key light and all lamps at once.

#define INKHULL_URP
#pragma vertex BodyVertex
#pragma fragment ForwardFragment
#include_with_pragmas "Features.hlsl"
#pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE _MAIN_LIGHT_SHADOWS_SCREEN
#pragma multi_compile _ _ADDITIONAL_LIGHTS_VERTEX _ADDITIONAL_LIGHTS
#pragma multi_compile_fragment _ _ADDITIONAL_LIGHT_SHADOWS
#pragma multi_compile_fragment _ _LIGHT_COOKIES
#pragma multi_compile_fragment _ _LIGHT_LAYERS
#pragma multi_compile _ LIGHTMAP_ON
#pragma multi_compile_fragment _ LIGHTMAP_SHADOW_MIXING
#pragma multi_compile_fragment _ SHADOWS_SHADOWMASK
#if UNITY_VERSION >= 202230
#pragma multi_compile_fragment _ _SHADOWS_SOFT _SHADOWS_SOFT_LOW _SHADOWS_SOFT_MEDIUM _SHADOWS_SOFT_HIGH
#else
#pragma multi_compile_fragment _ _SHADOWS_SOFT
#endif
#if UNITY_VERSION >= 60010000
#pragma multi_compile _ _CLUSTER_LIGHT_LOOP
#elif UNITY_VERSION >= 202220
#pragma multi_compile _ _FORWARD_PLUS
#else
#pragma multi_compile _ _CLUSTERED_RENDERING
#endif
#if UNITY_VERSION >= 60000000
#include_with_pragmas "Packages/com.unity.render-pipelines.universal/ShaderLibrary/ProbeVolumeVariants.hlsl"
#endif
#pragma instancing_options renderinglayer
#pragma multi_compile_fog

#include "../Shared/Shading.hlsl"
#include "../Pipelines/UniversalLights.hlsl"

// Forward+ keeps further directional lights out of its clusters, at the start of the light list.
#if defined(_CLUSTERED_RENDERING)
#define INKHULL_UNCLUSTERED_LIGHTS _AdditionalLightsDirectionalCount
#elif defined(_FORWARD_PLUS) || defined(_CLUSTER_LIGHT_LOOP)
#define INKHULL_UNCLUSTERED_LIGHTS URP_FP_DIRECTIONAL_LIGHTS_COUNT
#endif

void InkhullAddIndexedLamp(inout InkhullTotal total, InkhullSurface surface, uint index, float3 positionWS, float4 shadowMask)
{
    Light lamp = GetAdditionalLight(index, positionWS, shadowMask);
    float2 shadows = lamp.shadowAttenuation.xx;
#if defined(_ADDITIONAL_LIGHT_SHADOWS)
#if defined(INKHULL_FACE)
    shadows.y = GetAdditionalLight(index, positionWS + lamp.direction * _FaceShadowClearance, shadowMask).shadowAttenuation;
#endif
#if !defined(INKHULL_UNCLUSTERED_LIGHTS)
    index = GetPerObjectLightIndex(index);
#endif
    float darkest = lerp(1.0 - GetAdditionalLightShadowParams(index).x, 1.0, GetAdditionalLightShadowFade(positionWS));
    // A loop has no derivatives to anti-alias by, so the edge keeps some of the filter's width.
    float softness = 0.15 * (1.0 - darkest);
    shadows = float2(InkhullStepShadow(shadows.x, darkest, softness), InkhullStepShadow(shadows.y, darkest, softness));
#endif
    InkhullAddLamp(total, surface, lamp.direction, InkhullLayeredColor(lamp), lamp.distanceAttenuation, shadows);
}

float4 ForwardFragment(Varyings input, bool frontFace : SV_IsFrontFace) : SV_Target
{
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
    InkhullSurface surface = InkhullReadSurface(input, frontFace);

    float4 shadowMask;
    InkhullProbe probe = InkhullBakedLight(input, surface.toViewerWS, shadowMask);
    Light sun = GetMainLight();
    InkhullKey key = InkhullFindKey(sun.direction, InkhullLayeredColor(sun) * sun.distanceAttenuation, probe, surface.normalWS, surface.toViewerWS);
#if defined(_LIGHT_COOKIES)
    key.color *= lerp(float3(1.0, 1.0, 1.0), SampleMainLightCookie(input.positionWS), key.sunShare);
#endif
    InkhullTotal total = InkhullShadeKey(surface, key, InkhullSunShadows(input.positionWS, sun.direction, shadowMask));

    // A step needs its light per pixel, so the per-vertex setting is served here too.
#if defined(_ADDITIONAL_LIGHTS) || defined(_ADDITIONAL_LIGHTS_VERTEX)
    // LIGHT_LOOP_BEGIN reads a local of this name.
    InputData inputData = (InputData)0;
    inputData.positionWS = input.positionWS;
    inputData.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(input.positionCS);
#if defined(INKHULL_UNCLUSTERED_LIGHTS)
    [loop] for (uint index = 0u; index < min((uint)INKHULL_UNCLUSTERED_LIGHTS, (uint)MAX_VISIBLE_LIGHTS); index++)
        InkhullAddIndexedLamp(total, surface, index, input.positionWS, shadowMask);
#endif
    uint lightCount = GetAdditionalLightsCount();
    LIGHT_LOOP_BEGIN(lightCount)
        InkhullAddIndexedLamp(total, surface, lightIndex, input.positionWS, shadowMask);
    LIGHT_LOOP_END
#endif
    return InkhullOutput(surface, InkhullLimitedColor(total), input);
}

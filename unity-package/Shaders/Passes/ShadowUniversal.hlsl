// The shadow caster in URP.

#define INKHULL_URP
#pragma vertex ShadowVertex
#pragma fragment ShadowFragment
#pragma shader_feature_local_fragment _ALPHATEST_ON
#pragma multi_compile_vertex _ _CASTING_PUNCTUAL_LIGHT_SHADOW

#include "../Shared/Body.hlsl"
// Shadows.hlsl alone does not compile in every URP version.
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"

// URP sets these for the light being drawn.
float3 _LightDirection;
float3 _LightPosition;

Varyings ShadowVertex(Attributes input)
{
    Varyings output = BodyVertex(input);
#if defined(_CASTING_PUNCTUAL_LIGHT_SHADOW)
    float3 toLightWS = normalize(_LightPosition - output.positionWS);
    output.positionCS = InkhullWorldToClip(ApplyShadowBias(output.positionWS, output.normalWS, toLightWS));
#else
    output.positionCS = InkhullWorldToClip(ApplyShadowBias(output.positionWS, output.normalWS, _LightDirection));
    // A caster in front of a sun's near plane is flattened onto it, and still casts.
    float nearZ = UNITY_NEAR_CLIP_VALUE * output.positionCS.w;
#if UNITY_REVERSED_Z
    output.positionCS.z = min(output.positionCS.z, nearZ);
#else
    output.positionCS.z = max(output.positionCS.z, nearZ);
#endif
#endif
    return output;
}

float4 ShadowFragment(Varyings input) : SV_Target
{
    UNITY_SETUP_INSTANCE_ID(input);
    InkhullClipShape(input.uvs.xy, InkhullBodyColor(input));
    InkhullFadeLod(input.positionCS);
    return float4(0.0, 0.0, 0.0, 0.0);
}

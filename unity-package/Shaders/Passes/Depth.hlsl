// The body in URP's prepasses. The one of normals defines INKHULL_NORMALS.

#define INKHULL_URP
#pragma vertex BodyVertex
#pragma fragment DepthFragment
#pragma shader_feature_local_fragment _ALPHATEST_ON
#if defined(INKHULL_NORMALS)
#pragma shader_feature_local _INKHULL_NORMAL_MAP
#pragma multi_compile_fragment _ _GBUFFER_NORMALS_OCT
#endif

#include "../Shared/Body.hlsl"
#include "../Shared/Prepass.hlsl"

float4 DepthFragment(Varyings input, bool frontFace : SV_IsFrontFace) : SV_Target
{
    UNITY_SETUP_INSTANCE_ID(input);
    float3 normalWS = InkhullBodyNormal(input, InkhullAlbedoUV(input.uvs.xy), frontFace);
    InkhullClipShape(input.uvs.xy, InkhullBodyColor(input));
    InkhullFadeLod(input.positionCS);
    return InkhullPrepassColor(input.positionCS, normalWS);
}

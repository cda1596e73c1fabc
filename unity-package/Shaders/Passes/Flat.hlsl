// The body in URP's 2D renderer, which has no 3D lights: its lit side everywhere.

#define INKHULL_URP
#pragma vertex BodyVertex
#pragma fragment FlatFragment
#include_with_pragmas "Features.hlsl"

#include "../Shared/Surface.hlsl"

float4 FlatFragment(Varyings input, bool frontFace : SV_IsFrontFace) : SV_Target
{
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
    InkhullSurface surface = InkhullReadSurface(input, frontFace);
    return InkhullOutput(surface, surface.albedo + surface.glow.lit, input);
}

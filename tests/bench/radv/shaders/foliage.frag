#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(location = 0) in VARYINGS v;
layout(location = 0) out vec4 result;

void main() {
    vec4 texel = texture(albedo, v.uv);
    if (texel.a < material.cutoff)
        discard;
    float facing = gl_FrontFacing ? 1 : 0.5;
    result = texel * texture(textures[1], v.uv * 4) * material.tint * facing;
}

#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(location = 0) in VARYINGS v;
layout(location = 0) out vec4 result;

void main() {
    float distance = texture(albedo, v.uv).r - 0.5;
    float coverage = clamp(distance / fwidth(distance) + 0.5, 0, 1);
    result = vec4(v.colour.rgb, v.colour.a * coverage);
}

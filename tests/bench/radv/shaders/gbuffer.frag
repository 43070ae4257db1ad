#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(location = 0) in VARYINGS v;
layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 normal;

void main() {
    vec3 n = normalize(cross(dFdx(v.world), dFdy(v.world)));
    colour = v.colour * material.tint;
    normal = vec4(n * 0.5 + 0.5, material.roughness);
    gl_FragDepth = gl_FragCoord.z + material.cutoff;
}

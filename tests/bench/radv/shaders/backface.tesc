#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(vertices = 3) out;
layout(location = 0) in VARYINGS v[];
layout(location = 0) out VARYINGS o[];

void main() {
    o[gl_InvocationID].normal = v[gl_InvocationID].normal;
    o[gl_InvocationID].uv = v[gl_InvocationID].uv;
    o[gl_InvocationID].colour = v[gl_InvocationID].colour;
    o[gl_InvocationID].world = v[gl_InvocationID].world;
    if (gl_InvocationID == 0) {
        float level = dot(v[0].normal, scene.eye.xyz - v[0].world) < 0 ? 0 : push.scale.x;
        gl_TessLevelInner[0] = level;
        gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = gl_TessLevelOuter[2] = level;
    }
}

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
    vec3 middle = (v[(gl_InvocationID + 1) % 3].world + v[(gl_InvocationID + 2) % 3].world) * 0.5;
    gl_TessLevelOuter[gl_InvocationID] = clamp(push.scale.x / distance(middle, scene.eye.xyz), 1, 32);
    barrier();
    if (gl_InvocationID == 0)
        gl_TessLevelInner[0] = max(gl_TessLevelOuter[0], max(gl_TessLevelOuter[1], gl_TessLevelOuter[2]));
}

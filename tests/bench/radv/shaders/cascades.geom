#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(location = 0) in VARYINGS v[];
layout(location = 0) out VARYINGS o;
layout(triangles, invocations = 4) in;
layout(triangle_strip, max_vertices = 3) out;

void main() {
    vec4 bounds = scene.lights[gl_InvocationID].position;
    if (v[0].world.z > bounds.w && v[1].world.z > bounds.w && v[2].world.z > bounds.w)
        return;
    for (int i = 0; i < 3; i++) {
        o.normal = v[i].normal;
        o.uv = v[i].uv;
        o.world = v[i].world;
        o.colour = v[i].colour;
        gl_Layer = gl_InvocationID;
        gl_Position = scene.shadow * vec4(v[i].world - bounds.xyz, 1);
        EmitVertex();
    }
}

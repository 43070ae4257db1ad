#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(location = 0) in VARYINGS v[];
layout(location = 0) out VARYINGS o;
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;

void main() {
    for (int i = 0; i < 3; i++) {
        o.normal = v[i].normal;
        o.uv = v[i].uv;
        o.world = v[i].world;
        o.colour = vec4(i == 0, i == 1, i == 2, gl_PrimitiveIDIn & 1);
        gl_Position = gl_in[i].gl_Position;
        EmitVertex();
    }
    EndPrimitive();
}

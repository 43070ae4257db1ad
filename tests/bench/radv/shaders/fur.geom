#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(location = 0) in VARYINGS v[];
layout(location = 0) out VARYINGS o;
layout(triangles) in;
layout(line_strip, max_vertices = 12) out;

void main() {
    for (int i = 0; i < 3; i++) {
        for (uint segment = 0; segment <= min(push.count, 3); segment++) {
            o.world = v[i].world + v[i].normal * push.step_size * segment;
            o.normal = v[i].normal;
            o.uv = v[i].uv;
            o.colour = v[i].colour * (1 - 0.25 * segment);
            gl_Position = scene.view_projection * vec4(o.world, 1);
            EmitVertex();
        }
        EndPrimitive();
    }
}

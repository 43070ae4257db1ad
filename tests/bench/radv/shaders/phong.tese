#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(location = 0) in VARYINGS v[];
layout(location = 0) out VARYINGS o;
layout(triangles, equal_spacing) in;
#define BLEND(field) (gl_TessCoord.x * v[0].field + gl_TessCoord.y * v[1].field + gl_TessCoord.z * v[2].field)

void main() {
    o.uv = BLEND(uv);
    o.normal = BLEND(normal);
    o.colour = BLEND(colour);
    vec3 flat_point = BLEND(world), curved = vec3(0);
    for (int i = 0; i < 3; i++)
        curved += gl_TessCoord[i] * (flat_point - dot(flat_point - v[i].world, v[i].normal) * v[i].normal);
    o.world = mix(flat_point, curved, 0.75);
    gl_Position = scene.view_projection * vec4(o.world, 1);
}

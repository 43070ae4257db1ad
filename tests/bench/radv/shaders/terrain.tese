#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(location = 0) in VARYINGS v[];
layout(location = 0) out VARYINGS o;
layout(triangles, fractional_odd_spacing) in;
#define BLEND(field) (gl_TessCoord.x * v[0].field + gl_TessCoord.y * v[1].field + gl_TessCoord.z * v[2].field)

void main() {
    o.uv = BLEND(uv);
    o.normal = BLEND(normal);
    o.colour = BLEND(colour);
    o.world = BLEND(world) + o.normal * textureLod(albedo, o.uv, 0).r * push.scale.y;
    gl_Position = scene.view_projection * vec4(o.world, 1);
}

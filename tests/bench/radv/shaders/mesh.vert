#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_colour;
layout(location = 0) out VARYINGS o;

void main() {
    vec4 world = scene.model * vec4(a_position, 1);
    o.world = world.xyz;
    o.normal = mat3(scene.model) * a_normal;
    o.uv = a_uv;
    o.colour = a_colour;
    gl_Position = scene.view_projection * world;
}

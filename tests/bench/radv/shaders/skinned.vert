#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_colour;
layout(location = 4) in uvec4 a_joints;
layout(location = 0) out VARYINGS o;
STORAGE(1) Bones { mat4 bones[]; };

void main() {
    mat4 skin = mat4(0);
    for (int i = 0; i < 4; i++)
        skin += bones[a_joints[i]] * a_colour[i];
    vec4 world = skin * vec4(a_position, 1);
    o.world = world.xyz;
    o.normal = normalize(mat3(skin) * a_normal);
    o.uv = a_uv;
    o.colour = material.tint;
    gl_Position = scene.view_projection * world;
}

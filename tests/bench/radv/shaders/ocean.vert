#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 0) out VARYINGS o;

void main() {
    vec3 p = a_position;
    for (int i = 0; i < 4; i++)
        p.y += scene.lights[i].colour.w * sin(dot(p.xz, scene.lights[i].position.xz) + scene.time);
    p.y += textureLod(albedo, a_uv, 0).r * push.scale.y;
    o.world = p;
    o.normal = a_normal;
    o.uv = a_uv + scene.time * 0.125;
    o.colour = vec4(0, 0.25, 0.5, 1);
    gl_Position = scene.view_projection * vec4(p, 1);
}

#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 5) in vec4 a_offset;
layout(location = 0) out VARYINGS o;
out float gl_ClipDistance[1];

void main() {
    o.world = a_position * a_offset.w + a_offset.xyz;
    o.normal = a_normal;
    o.uv = a_uv;
    o.colour = texelFetch(palette, gl_InstanceIndex & 15);
    gl_Position = scene.view_projection * vec4(o.world, 1);
    gl_ClipDistance[0] = dot(vec4(o.world, 1), push.scale);
}

#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(location = 0) out VARYINGS o;

void main() {
    o.uv = vec2((gl_VertexIndex << 1) & 2, gl_VertexIndex & 2);
    o.normal = vec3(0, 0, 1);
    o.colour = vec4(1);
    o.world = vec3(o.uv * push.scale.xy, 0);
    gl_Position = vec4(o.uv * 2 - 1, 0, 1);
}

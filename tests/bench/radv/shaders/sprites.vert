#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(location = 0) out VARYINGS o;
struct Sprite { vec2 centre; uint size, colour; };
STORAGE(1) Sprites { Sprite sprites[]; };

void main() {
    const vec2 corners[6] = {{-1, -1}, {1, -1}, {-1, 1}, {-1, 1}, {1, -1}, {1, 1}};
    Sprite sprite = sprites[push.first + gl_VertexIndex / 6];
    vec2 corner = corners[gl_VertexIndex % 6];
    o.uv = corner * 0.5 + 0.5;
    o.colour = unpackUnorm4x8(sprite.colour);
    o.normal = vec3(corner, 1);
    o.world = vec3(sprite.centre + corner * unpackHalf2x16(sprite.size), 0);
    gl_Position = vec4(o.world.xy * push.scale.xy + push.scale.zw, 0, 1);
}

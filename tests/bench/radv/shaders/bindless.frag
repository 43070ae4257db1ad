#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(location = 0) in VARYINGS v;
layout(location = 0) out vec4 result;
STORAGE(1) Tiles { uint tiles[]; };

void main() {
    uint index = tiles[uint(gl_FragCoord.x) / 16 + uint(gl_FragCoord.y) / 16 * push.count] & 7;
    result = texture(textures[nonuniformEXT(index)], v.uv) * v.colour;
}

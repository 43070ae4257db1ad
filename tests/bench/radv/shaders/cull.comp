#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(local_size_x = 64) in;
STORAGE(1) Spheres { vec4 spheres[]; };
STORAGE(2) Draws { uint draw_count, draws[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    vec4 sphere = spheres[i];
    bool visible = true;
    for (int plane = 0; plane < 6; plane++)
        visible = visible && dot(scene.lights[plane].position, vec4(sphere.xyz, 1)) > -sphere.w;
    uvec4 votes = subgroupBallot(visible);
    uint first = 0;
    if (subgroupElect())
        first = atomicAdd(draw_count, subgroupBallotBitCount(votes));
    first = subgroupBroadcastFirst(first);
    if (visible)
        draws[first + subgroupBallotExclusiveBitCount(votes)] = i;
}

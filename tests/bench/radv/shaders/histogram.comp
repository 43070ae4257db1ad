#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(local_size_x = 64) in;
shared uint bins[64];
STORAGE(1) Values { uint values[]; };
STORAGE(2) Totals { uint totals[]; };

void main() {
    uint id = gl_LocalInvocationIndex;
    bins[id] = 0;
    barrier();
    for (uint i = id; i < push.count; i += 64)
        atomicAdd(bins[values[i] >> push.first & 63], 1);
    barrier();
    atomicAdd(totals[id], bins[id]);
}

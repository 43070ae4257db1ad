#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(local_size_x = 64) in;
shared uint tile[128];
STORAGE(1) Keys { uint keys[]; };

void main() {
    uint id = gl_LocalInvocationID.x, base = gl_WorkGroupID.x * 128;
    tile[id] = keys[base + id];
    tile[id + 64] = keys[base + id + 64];
    for (uint size = 2; size <= 128; size *= 2)
        for (uint gap = size / 2; gap > 0; gap /= 2) {
            barrier();
            uint low = 2 * id - (id & (gap - 1)), a = tile[low], b = tile[low + gap];
            if ((a > b) == ((low & size) == 0)) {
                tile[low] = b;
                tile[low + gap] = a;
            }
        }
    barrier();
    keys[base + id] = tile[id];
    keys[base + id + 64] = tile[id + 64];
}

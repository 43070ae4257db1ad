#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(local_size_x = 64) in;
STORAGE(1) Values { uint values[]; };
STORAGE(2) Sums { uint sums[]; };

void main() {
    uint i = gl_GlobalInvocationID.x, value = values[i];
    uint sum = subgroupInclusiveAdd(value);
    sums[i] = sum - value;
    if (gl_SubgroupInvocationID == gl_SubgroupSize - 1)
        imageStore(counters, int(gl_WorkGroupID.x), uvec4(sum));
}

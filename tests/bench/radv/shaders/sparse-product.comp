#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(local_size_x = 64) in;
STORAGE(1) Rows { uvec2 rows[]; };
STORAGE(2) Results { float results[]; };

void main() {
    uint row = gl_GlobalInvocationID.x;
    if (row >= min(push.count, uint(results.length())))
        return;
    float sum = 0;
    for (uint i = rows[row].x; i < rows[row].y; i++)
        sum = fma(uintBitsToFloat(rows[push.first + i].x), texelFetch(palette, int(rows[push.first + i].y)).x, sum);
    results[row] = sum;
}

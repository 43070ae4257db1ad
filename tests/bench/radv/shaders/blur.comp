#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    const float weights[5] = {0.0625, 0.25, 0.375, 0.25, 0.0625};
    ivec2 p = ivec2(gl_GlobalInvocationID.xy), last = textureSize(albedo, 0) - 1;
    vec4 sum = vec4(0);
    for (int i = 0; i < 5; i++)
        sum += weights[i] * texelFetch(albedo, clamp(p + ivec2(i - 2, 0), ivec2(0), last), 0);
    imageStore(target, p, sum);
}

#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(location = 0) in VARYINGS v;
layout(location = 0) out vec4 result;

void main() {
    vec2 uv = v.uv, dx = dFdx(uv), dy = dFdy(uv), shift = v.normal.xy * push.step_size;
    float depth = 0;
    for (int i = 0; i < 16 && textureGrad(textures[2], uv, dx, dy).r > depth; i++) {
        uv -= shift;
        depth += 0.0625;
    }
    float haze = exp2(-scene.fog.w * distance(v.world, scene.eye.xyz));
    result = vec4(mix(scene.fog.rgb, texture(albedo, uv).rgb, haze), 1);
}

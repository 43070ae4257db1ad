#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(location = 0) in VARYINGS v;
layout(location = 0) out vec4 result;

void main() {
    vec4 p = scene.shadow * vec4(v.world, 1);
    p.xyz /= p.w;
    float light = 0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            light += texture(shadow_map, p.xyz + vec3(x, y, 0) * push.step_size);
    result = vec4(v.colour.rgb * light / 9, v.colour.a);
}

#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(location = 0) in VARYINGS v;
layout(location = 0) out vec4 result;

void main() {
    vec3 n = normalize(v.normal), sum = vec3(0.0625);
    for (int i = 0; i < scene.light_count; i++) {
        vec3 l = scene.lights[i].position.xyz - v.world;
        sum += scene.lights[i].colour.rgb * max(dot(n, normalize(l)), 0) / dot(l, l);
    }
    result = texture(albedo, v.uv) * v.colour * vec4(sum, 1);
}

#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(location = 0) in VARYINGS v;
layout(location = 0) out vec4 result;

void main() {
    vec3 n = normalize(v.normal), e = normalize(scene.eye.xyz - v.world);
    vec3 base = texture(albedo, v.uv).rgb, f0 = mix(vec3(0.04), base, material.metal);
    vec3 fresnel = f0 + (1 - f0) * pow(1 - clamp(dot(n, e), 0, 1), 5);
    vec3 mirrored = textureLod(sky, reflect(-e, n), material.roughness * 8).rgb;
    result = vec4(mirrored * fresnel + base * (1 - material.metal) * texture(sky, n).rgb, 1);
}

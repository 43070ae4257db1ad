#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(location = 0) in VARYINGS v;
layout(location = 0) out vec4 result;

void main() {
    vec3 c = texelFetch(albedo, ivec2(gl_FragCoord.xy), 0).rgb * push.scale.x;
    c += textureGather(textures[0], v.uv, 1).rgb * push.scale.y;
    c = clamp(c * (2.51 * c + 0.03) / (c * (2.43 * c + 0.59) + 0.14), 0, 1);
    result = vec4(pow(c, vec3(1 / 2.2)), 1);
}

#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(location = 0) in VARYINGS v;
layout(location = 0) out vec4 result;
layout(early_fragment_tests) in;
STORAGE(1) Count { uint used; };
STORAGE(2) Nodes { uvec4 nodes[]; };

void main() {
    uint slot = atomicAdd(used, 1);
    if (slot < push.count) {
        uint next = imageAtomicExchange(counters, int(gl_FragCoord.y) * 1024 + int(gl_FragCoord.x), slot);
        nodes[slot] = uvec4(packUnorm4x8(v.colour), floatBitsToUint(gl_FragCoord.z), next, gl_SampleMaskIn[0]);
    }
    result = v.colour;
}

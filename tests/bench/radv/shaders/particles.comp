#version 450
#extension GL_GOOGLE_include_directive : enable
#include "common.glsl"
layout(local_size_x = 64) in;
struct Particle { vec4 position, velocity; };
STORAGE(1) Particles { Particle particles[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= push.count)
        return;
    Particle p = particles[i];
    p.velocity.y -= 9.75 * push.step_size;
    p.position.xyz += p.velocity.xyz * push.step_size;
    if (p.position.y < 0)
        p.velocity.y *= -0.5;
    particles[i] = p;
}

// The resources that pipeline.c lays out, and the varyings between the stages.
#extension GL_EXT_nonuniform_qualifier : enable
#extension GL_KHR_shader_subgroup_arithmetic : enable
#extension GL_KHR_shader_subgroup_ballot : enable

struct Light { vec4 position, colour; };
layout(set = 0, binding = 0) uniform Scene {
    mat4 view_projection, model, shadow;
    vec4 eye, fog;
    Light lights[8];
    int light_count;
    float time;
} scene;
layout(set = 0, binding = 3) uniform sampler2D albedo;
layout(set = 0, binding = 4) uniform sampler2D textures[8];
layout(set = 0, binding = 5, rgba16f) uniform image2D target;
layout(set = 0, binding = 6) uniform samplerBuffer palette;
layout(set = 0, binding = 7, r32ui) uniform uimageBuffer counters;
layout(set = 1, binding = 0) uniform Material { vec4 tint; float roughness, metal, cutoff; } material;
layout(set = 1, binding = 1) uniform samplerCube sky;
layout(set = 1, binding = 2) uniform sampler2DShadow shadow_map;
layout(push_constant) uniform Push { vec4 scale; uint count, first; float step_size; } push;

#define VARYINGS Varyings { vec3 normal; vec2 uv; vec4 colour; vec3 world; }
#define STORAGE(slot) layout(set = 0, binding = slot, std430) buffer

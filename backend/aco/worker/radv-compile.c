// Has RADV compile one compute or fragment shader, and runs nothing. It needs only Vulkan's headers.
//   cc radv-compile.c -o radv-compile -ldl && ./radv-compile libvulkan_radeon.so WAVE_SIZE shader.spv
#define VK_NO_PROTOTYPES
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan_core.h>

#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
#define VK(radv, name) ((PFN_vk##name)(radv)->find((radv)->instance, "vk" #name))

typedef struct {
    PFN_vkGetInstanceProcAddr find;
    VkInstance instance;
    VkDevice device;
    VkPipelineLayout layout;
    VkShaderStageFlags sized_stages; // those that can ask for a wave size
} Radv;

static void *radv_load(Radv *radv, const char *path) {
    void *library = dlopen(path, RTLD_NOW),
         *find = library ? dlsym(library, "vk_icdGetInstanceProcAddr") : NULL;
    memcpy(&radv->find, &find, sizeof find);
    return find;
}

static VkResult radv_create_device(Radv *radv, VkPhysicalDevice gpu) {
    static const char *const extensions[] = {"VK_AMD_shader_ballot",
                                             "VK_KHR_workgroup_memory_explicit_layout",
                                             "VK_KHR_pipeline_executable_properties"};
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR executables = {
        TYPE(PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR)};
    VkPhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR lds = {
        TYPE(PHYSICAL_DEVICE_WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR), &executables};
    VkPhysicalDeviceVulkan13Features of_1_3 = {TYPE(PHYSICAL_DEVICE_VULKAN_1_3_FEATURES), &lds};
    VkPhysicalDeviceVulkan12Features of_1_2 = {TYPE(PHYSICAL_DEVICE_VULKAN_1_2_FEATURES), &of_1_3};
    VkPhysicalDeviceVulkan11Features of_1_1 = {TYPE(PHYSICAL_DEVICE_VULKAN_1_1_FEATURES), &of_1_2};
    VkPhysicalDeviceFeatures2 features = {TYPE(PHYSICAL_DEVICE_FEATURES_2), &of_1_1};
    VK(radv, GetPhysicalDeviceFeatures2)(gpu, &features);
    features.features.robustBufferAccess = VK_FALSE;
    VkDeviceQueueCreateInfo queue = {TYPE(DEVICE_QUEUE_CREATE_INFO), .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo device = {TYPE(DEVICE_CREATE_INFO),
                                 &features,
                                 .queueCreateInfoCount = 1,
                                 .pQueueCreateInfos = &queue,
                                 .enabledExtensionCount = sizeof extensions / sizeof *extensions,
                                 .ppEnabledExtensionNames = extensions};
    return VK(radv, CreateDevice)(gpu, &device, NULL, &radv->device);
}

static int radv_open(Radv *radv) {
    VkApplicationInfo application = {TYPE(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo instance = {TYPE(INSTANCE_CREATE_INFO), .pApplicationInfo = &application};
    VkPhysicalDevice gpu;
    uint32_t count = 1;
    if (VK(radv, CreateInstance)(&instance, NULL, &radv->instance) < 0 ||
        VK(radv, EnumeratePhysicalDevices)(radv->instance, &count, &gpu) < 0 || !count ||
        radv_create_device(radv, gpu) < 0)
        return 0;
    VkPhysicalDeviceVulkan13Properties of_1_3 = {TYPE(PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES)};
    VK(radv, GetPhysicalDeviceProperties2)
    (gpu, &(VkPhysicalDeviceProperties2){TYPE(PHYSICAL_DEVICE_PROPERTIES_2), &of_1_3});
    radv->sized_stages = of_1_3.requiredSubgroupSizeStages;
    VkPushConstantRange address = {VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_FRAGMENT_BIT, 0,
                                   sizeof(VkDeviceAddress)};
    VkPipelineLayoutCreateInfo layout = {TYPE(PIPELINE_LAYOUT_CREATE_INFO), .pushConstantRangeCount = 1,
                                         .pPushConstantRanges = &address};
    return VK(radv, CreatePipelineLayout)(radv->device, &layout, NULL, &radv->layout) >= 0;
}

static VkPipelineShaderStageCreateInfo radv_stage(Radv *radv, VkShaderStageFlagBits kind,
                                                  const uint32_t *code, size_t size) {
    VkPipelineShaderStageCreateInfo stage = {TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO), .stage = kind,
                                             .pName = "main"};
    VkShaderModuleCreateInfo module = {TYPE(SHADER_MODULE_CREATE_INFO), .codeSize = size, .pCode = code};
    VK(radv, CreateShaderModule)(radv->device, &module, NULL, &stage.module);
    return stage;
}

// With a vertex shader that does nothing, and no attachment.
static VkResult radv_graphics(Radv *radv, VkPipelineShaderStageCreateInfo fragment, VkPipelineCache cache,
                              VkPipeline *pipeline) {
    static const uint32_t vertex[] = {0x07230203, 0x10000, 0, 5,          0, 0x20011, 1, 0x3000e, 0,      1,
                                      0x5000f,    0,       1, 0x6e69616d, 0, 0x20013, 2, 0x30021, 3,      2,
                                      0x50036,    2,       1, 0,          3, 0x200f8, 4, 0x100fd, 0x10038};
    static const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    VkPipelineShaderStageCreateInfo stages[] = {
        radv_stage(radv, VK_SHADER_STAGE_VERTEX_BIT, vertex, sizeof vertex), fragment};
    VkGraphicsPipelineCreateInfo info = {
        TYPE(GRAPHICS_PIPELINE_CREATE_INFO),
        &(VkPipelineRenderingCreateInfo){TYPE(PIPELINE_RENDERING_CREATE_INFO)},
        .stageCount = 2,
        .pStages = stages,
        .layout = radv->layout,
        .pVertexInputState =
            &(VkPipelineVertexInputStateCreateInfo){TYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO)},
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){TYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
                                                      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .pViewportState = &(VkPipelineViewportStateCreateInfo){TYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO),
                                                               .viewportCount = 1, .scissorCount = 1},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){TYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO),
                                                      .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){TYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
                                                    .rasterizationSamples = 1},
        .pDynamicState = &(VkPipelineDynamicStateCreateInfo){
            TYPE(PIPELINE_DYNAMIC_STATE_CREATE_INFO), .dynamicStateCount = 2, .pDynamicStates = dynamic}};
    VkResult result = VK(radv, CreateGraphicsPipelines)(radv->device, cache, 1, &info, NULL, pipeline);
    VK(radv, DestroyShaderModule)(radv->device, stages[0].module, NULL);
    return result;
}

static VkResult radv_compile(Radv *radv, const uint32_t *code, size_t size, uint32_t wave_size,
                             VkPipelineCache cache, VkPipeline *pipeline) {
    enum { HEADER_WORDS = 5, OP_ENTRY_POINT = 15, MODEL_FRAGMENT = 4 };
    size_t at = HEADER_WORDS;
    while (at + 1 < size / 4 && code[at] >> 16 && (code[at] & 0xffff) != OP_ENTRY_POINT)
        at += code[at] >> 16;
    int fragment = at + 1 < size / 4 && code[at + 1] == MODEL_FRAGMENT;
    VkPipelineShaderStageCreateInfo stage =
        radv_stage(radv, fragment ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_COMPUTE_BIT, code, size);
    VkPipelineShaderStageRequiredSubgroupSizeCreateInfo wave = {
        TYPE(PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO), .requiredSubgroupSize = wave_size};
    stage.pNext = radv->sized_stages & stage.stage ? &wave : NULL;
    VkComputePipelineCreateInfo compute = {TYPE(COMPUTE_PIPELINE_CREATE_INFO), .stage = stage,
                                           .layout = radv->layout};
    VkResult result =
        fragment ? radv_graphics(radv, stage, cache, pipeline)
                 : VK(radv, CreateComputePipelines)(radv->device, cache, 1, &compute, NULL, pipeline);
    VK(radv, DestroyShaderModule)(radv->device, stage.module, NULL);
    return result;
}

#ifndef RADV_COMPILE_WITHOUT_MAIN
int main(int argc, char **argv) {
    static uint32_t code[1 << 22];
    Radv radv = {0};
    VkPipeline pipeline;
    FILE *file = argc == 4 ? fopen(argv[3], "rb") : NULL;
    if (!file || !radv_load(&radv, argv[1]) || !radv_open(&radv))
        return fputs("usage: radv-compile LIBRARY WAVE_SIZE SHADER.spv; or the driver did not start\n",
                     stderr),
               2;
    return radv_compile(&radv, code, fread(code, 1, sizeof code, file), atoi(argv[2]), VK_NULL_HANDLE,
                        &pipeline) < 0;
}
#endif

// Has Mesa's RADV build one pipeline, with no GPU, and saves the LLVM IR of each of its executables.
//
//   RADV_FORCE_FAMILY=navi21 RADV_DEBUG=llvm pipeline PREFIX SHADER.spv...
//
// It writes PREFIX.N.ll, and prints a line for each: that path, its Vulkan stages as bits, and its wave size.
// It talks to the driver directly, so it needs no loader. The resources are those of shaders/common.glsl.
#define VK_NO_PROTOTYPES
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan_core.h>

#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define FIND(name) ((PFN_vk##name)driver->find(driver->instance, "vk" #name))
#define CALL(name, ...) require(FIND(name)(__VA_ARGS__) >= 0, "vk" #name)

enum { MOST_STAGES = 5, MOST_TEXTS = 8, MOST_BYTES = 1 << 22 };
enum { CAPTURE = VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR };

typedef struct {
    PFN_vkGetInstanceProcAddr find;
    VkInstance instance;
    VkDevice device;
    VkPipelineLayout layout;
} Driver;

static void require(int holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "pipeline: %s failed\n", what);
    exit(2);
}

static void open_device(Driver *driver) {
    void *library = dlopen("libvulkan_radeon.so", RTLD_NOW);
    require(library != NULL, "loading libvulkan_radeon.so");
    driver->find = (PFN_vkGetInstanceProcAddr)dlsym(library, "vk_icdGetInstanceProcAddr");
    VkApplicationInfo application = {TYPE(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_3};
    CALL(CreateInstance,
         &(VkInstanceCreateInfo){TYPE(INSTANCE_CREATE_INFO), .pApplicationInfo = &application}, NULL,
         &driver->instance);
    uint32_t count = 1;
    VkPhysicalDevice gpu;
    CALL(EnumeratePhysicalDevices, driver->instance, &count, &gpu);
    require(count == 1, "finding a device");
    const char *extension = VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME;
    VkDeviceQueueCreateInfo queue = {TYPE(DEVICE_QUEUE_CREATE_INFO), .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo device = {TYPE(DEVICE_CREATE_INFO), .queueCreateInfoCount = 1,
                                 .pQueueCreateInfos = &queue, .enabledExtensionCount = 1,
                                 .ppEnabledExtensionNames = &extension};
    CALL(CreateDevice, gpu, &device, NULL, &driver->device);
}

static void make_layout(Driver *driver) {
#define BINDING(number, type, count) \
    { number, VK_DESCRIPTOR_TYPE_##type, count, VK_SHADER_STAGE_ALL }
    static const VkDescriptorSetLayoutBinding scene[] = {BINDING(0, UNIFORM_BUFFER, 1),
                                                         BINDING(1, STORAGE_BUFFER, 1),
                                                         BINDING(2, STORAGE_BUFFER, 1),
                                                         BINDING(3, COMBINED_IMAGE_SAMPLER, 1),
                                                         BINDING(4, COMBINED_IMAGE_SAMPLER, 8),
                                                         BINDING(5, STORAGE_IMAGE, 1),
                                                         BINDING(6, UNIFORM_TEXEL_BUFFER, 1),
                                                         BINDING(7, STORAGE_TEXEL_BUFFER, 1)},
                                              material[] = {BINDING(0, UNIFORM_BUFFER_DYNAMIC, 1),
                                                            BINDING(1, COMBINED_IMAGE_SAMPLER, 1),
                                                            BINDING(2, COMBINED_IMAGE_SAMPLER, 1)};
    VkDescriptorSetLayout sets[2];
    for (unsigned i = 0; i < COUNT_OF(sets); i++) {
        VkDescriptorSetLayoutCreateInfo set = {TYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
                                               .bindingCount = i ? COUNT_OF(material) : COUNT_OF(scene),
                                               .pBindings = i ? material : scene};
        CALL(CreateDescriptorSetLayout, driver->device, &set, NULL, &sets[i]);
    }
    VkPipelineLayoutCreateInfo layout = {TYPE(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = COUNT_OF(sets),
                                         .pSetLayouts = sets, .pushConstantRangeCount = 1,
                                         .pPushConstantRanges =
                                             &(VkPushConstantRange){VK_SHADER_STAGE_ALL, 0, 32}};
    CALL(CreatePipelineLayout, driver->device, &layout, NULL, &driver->layout);
}

static VkPipelineShaderStageCreateInfo load_stage(const Driver *driver, const char *path) {
    enum { HEADER_WORDS = 5, OP_ENTRY_POINT = 15 };
    FILE *file = fopen(path, "rb");
    uint32_t *words = malloc(MOST_BYTES);
    require(file && words, path);
    size_t size = fread(words, 1, MOST_BYTES, file);
    fclose(file);
    VkPipelineShaderStageCreateInfo stage = {TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO), .pName = "main"};
    for (size_t i = HEADER_WORDS; i + 1 < size / 4 && words[i] >> 16; i += words[i] >> 16)
        if ((words[i] & 0xffff) == OP_ENTRY_POINT)
            stage.stage = 1U << words[i + 1];
    VkShaderModuleCreateInfo module = {TYPE(SHADER_MODULE_CREATE_INFO), .codeSize = size, .pCode = words};
    CALL(CreateShaderModule, driver->device, &module, NULL, &stage.module);
    free(words);
    return stage;
}

static VkPipeline make_graphics(const Driver *driver, const VkPipelineShaderStageCreateInfo *stages,
                                uint32_t count) {
    static const VkVertexInputBindingDescription buffers[] = {{0, 36},
                                                              {1, 16, VK_VERTEX_INPUT_RATE_INSTANCE}};
    static const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32B32_SFLOAT, 0}, {1, 0, VK_FORMAT_R32G32B32_SFLOAT, 12},
        {2, 0, VK_FORMAT_R16G16_SFLOAT, 24},   {3, 0, VK_FORMAT_R8G8B8A8_UNORM, 28},
        {4, 0, VK_FORMAT_R8G8B8A8_UINT, 32},   {5, 1, VK_FORMAT_R32G32B32A32_SFLOAT, 0}};
    static const VkFormat formats[] = {VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R32G32B32A32_SFLOAT};
    static const VkPipelineColorBlendAttachmentState targets[] = {{.colorWriteMask = 15},
                                                                  {.colorWriteMask = 15}};
    static const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    VkPrimitiveTopology topology = stages[1].stage == VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT
                                       ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST
                                       : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    VkGraphicsPipelineCreateInfo info = {
        TYPE(GRAPHICS_PIPELINE_CREATE_INFO),
        .pNext = &(VkPipelineRenderingCreateInfo){TYPE(PIPELINE_RENDERING_CREATE_INFO),
                                                  .colorAttachmentCount = COUNT_OF(formats),
                                                  .pColorAttachmentFormats = formats,
                                                  .depthAttachmentFormat = VK_FORMAT_D32_SFLOAT},
        .flags = CAPTURE,
        .stageCount = count,
        .pStages = stages,
        .pVertexInputState =
            &(VkPipelineVertexInputStateCreateInfo){TYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO), NULL, 0,
                                                    COUNT_OF(buffers), buffers, COUNT_OF(attributes),
                                                    attributes},
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){TYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
                                                      .topology = topology},
        .pTessellationState =
            &(VkPipelineTessellationStateCreateInfo){TYPE(PIPELINE_TESSELLATION_STATE_CREATE_INFO),
                                                     .patchControlPoints = 3},
        .pViewportState = &(VkPipelineViewportStateCreateInfo){TYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO),
                                                               .viewportCount = 1, .scissorCount = 1},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){TYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO),
                                                      .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){TYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
                                                    .rasterizationSamples = 1},
        .pDepthStencilState =
            &(VkPipelineDepthStencilStateCreateInfo){TYPE(PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO)},
        .pColorBlendState =
            &(VkPipelineColorBlendStateCreateInfo){TYPE(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO),
                                                   .attachmentCount = COUNT_OF(targets),
                                                   .pAttachments = targets},
        .pDynamicState = &(VkPipelineDynamicStateCreateInfo){TYPE(PIPELINE_DYNAMIC_STATE_CREATE_INFO),
                                                             .dynamicStateCount = COUNT_OF(dynamic),
                                                             .pDynamicStates = dynamic},
        .layout = driver->layout};
    VkPipeline pipeline;
    CALL(CreateGraphicsPipelines, driver->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline);
    return pipeline;
}

static void save_ir(const Driver *driver, VkPipeline pipeline, uint32_t executable, const char *path) {
    VkPipelineExecutableInfoKHR which = {TYPE(PIPELINE_EXECUTABLE_INFO_KHR), NULL, pipeline, executable};
    VkPipelineExecutableInternalRepresentationKHR texts[MOST_TEXTS];
    char *room = calloc(MOST_TEXTS, MOST_BYTES);
    FILE *file = fopen(path, "w");
    require(room && file, path);
    uint32_t count = MOST_TEXTS;
    for (size_t i = 0; i < count; i++)
        texts[i] = (VkPipelineExecutableInternalRepresentationKHR){
            TYPE(PIPELINE_EXECUTABLE_INTERNAL_REPRESENTATION_KHR), .dataSize = MOST_BYTES,
            .pData = room + i * MOST_BYTES};
    CALL(GetPipelineExecutableInternalRepresentationsKHR, driver->device, &which, &count, texts);
    for (size_t i = 0; i < count; i++)
        if (strstr(texts[i].name, "LLVM"))
            fputs(texts[i].pData, file);
    require(!fclose(file), path);
    free(room);
}

int main(int argc, char **argv) {
    require(argc > 2 && argc <= 2 + MOST_STAGES, "reading the arguments (PREFIX SHADER.spv...)");
    Driver *driver = &(Driver){0};
    open_device(driver);
    make_layout(driver);
    VkPipelineShaderStageCreateInfo stages[MOST_STAGES] = {0};
    for (int i = 2; i < argc; i++)
        stages[i - 2] = load_stage(driver, argv[i]);
    VkPipelineInfoKHR info = {TYPE(PIPELINE_INFO_KHR)};
    VkComputePipelineCreateInfo compute = {TYPE(COMPUTE_PIPELINE_CREATE_INFO), NULL, CAPTURE, stages[0],
                                           driver->layout};
    if (stages[0].stage == VK_SHADER_STAGE_COMPUTE_BIT)
        CALL(CreateComputePipelines, driver->device, VK_NULL_HANDLE, 1, &compute, NULL, &info.pipeline);
    else
        info.pipeline = make_graphics(driver, stages, (uint32_t)argc - 2);
    VkPipelineExecutablePropertiesKHR executables[MOST_STAGES + 1];
    uint32_t count = COUNT_OF(executables);
    for (uint32_t i = 0; i < count; i++)
        executables[i] = (VkPipelineExecutablePropertiesKHR){TYPE(PIPELINE_EXECUTABLE_PROPERTIES_KHR)};
    CALL(GetPipelineExecutablePropertiesKHR, driver->device, &info, &count, executables);
    for (uint32_t i = 0; i < count; i++) {
        char path[FILENAME_MAX];
        snprintf(path, sizeof path, "%s.%u.ll", argv[1], i);
        save_ir(driver, info.pipeline, i, path);
        printf("%s %u %u\n", path, executables[i].stages, executables[i].subgroupSize);
    }
    return 0;
}

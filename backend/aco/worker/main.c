// wavefuzz-radv LIBRARY: a worker whose compiler is Mesa's Vulkan driver. A job's words are settings for its
// environment, its `features` the wave size, and its input SPIR-V. The reply is the size of the wave that the
// shader got, in one byte, and then a pipeline cache that holds its code.
#include "backend/worker/serve.h"

// It is also what a report hands on, so that both compile in the very same way.
#define RADV_COMPILE_WITHOUT_MAIN
#include "backend/aco/worker/radv-compile.c" // NOLINT(bugprone-suspicious-include)

#include <fcntl.h>
#include <unistd.h>

enum { JOBS_PER_CHILD = 5000, MOST_EXECUTABLES = 8 };

typedef struct {
    Radv radv;
    int first_free_file; // once the driver is loaded
} Driver;

// The shim keeps the GPU's memory in a file, which it opened in the worker. A child starts with that closed.
static void reopen_files(const Driver *driver) {
    for (int number = SERVER_SOCKET + 1; number < driver->first_free_file; number++) {
        char path[64];
        snprintf(path, sizeof path, "/proc/%d/fd/%d", getppid(), number);
        int file = open(path, O_RDWR);
        if (file >= 0 && file != number && dup2(file, number) >= 0)
            close(file);
    }
}

static void configure(void *state, const StringList *settings, bool explains_crashes) {
    (void)explains_crashes;
    Driver *driver = state;
    reopen_files(driver);
    VEC_EACH (setting, settings)
        putenv(strdup(*setting));
    if (!radv_open(&driver->radv)) {
        fputs("RADV found no device\n", stderr);
        _exit(EXIT_NOT_STARTED);
    }
}

static uint32_t wave_size_of(Radv *radv, VkPipeline pipeline) {
    VkPipelineExecutablePropertiesKHR parts[MOST_EXECUTABLES];
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        parts[i] = (VkPipelineExecutablePropertiesKHR){TYPE(PIPELINE_EXECUTABLE_PROPERTIES_KHR)};
    uint32_t count = COUNT_OF(parts);
    VK(radv, GetPipelineExecutablePropertiesKHR)
    (radv->device, &(VkPipelineInfoKHR){TYPE(PIPELINE_INFO_KHR), .pipeline = pipeline}, &count, parts);
    for (uint32_t i = 0; i < count; i++)
        if (parts[i].stages & (VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_FRAGMENT_BIT))
            return parts[i].subgroupSize;
    return 0;
}

static void add_cache(Radv *radv, VkPipelineCache cache, Text *reply) {
    size_t size = 0;
    VK(radv, GetPipelineCacheData)(radv->device, cache, &size, NULL);
    void *bytes = arena_alloc(reply->arena, size);
    VK(radv, GetPipelineCacheData)(radv->device, cache, &size, bytes);
    text_add_bytes(reply, bytes, size);
}

static bool compile(void *state, const Job *job, Text *reply) {
    Radv *radv = &((Driver *)state)->radv;
    VkPipelineCache cache;
    VkPipeline pipeline;
    VK(radv, CreatePipelineCache)
    (radv->device, &(VkPipelineCacheCreateInfo){TYPE(PIPELINE_CACHE_CREATE_INFO)}, NULL, &cache);
    const uint32_t *code = arena_copy(reply->arena, job->input, job->input_size); // for its alignment
    VkResult result = radv_compile(radv, code, job->input_size, (uint32_t)strtoul(job->features, NULL, 10),
                                   cache, &pipeline);
    if (result >= 0) {
        text_add_char(reply, (char)wave_size_of(radv, pipeline));
        add_cache(radv, cache, reply);
        VK(radv, DestroyPipeline)(radv->device, pipeline, NULL);
    } else {
        fprintf(stderr, "creating the pipeline fails with VkResult %d\n", result);
    }
    VK(radv, DestroyPipelineCache)(radv->device, cache, NULL);
    return result >= 0;
}

int main(int argc, char **argv) {
    Driver driver = {0};
    const void *code = argc == 2 ? radv_load(&driver.radv, argv[1]) : NULL;
    if (!code) {
        fprintf(stderr, "%s\n", argc == 2 ? dlerror() : "usage: wavefuzz-radv LIBRARY");
        return EXIT_FAILURE;
    }
    driver.first_free_file = open("/dev/null", O_RDONLY); // this starts the shim, if nothing has
    close(driver.first_free_file);
    // The handle finds no LLVM, whose stack of passes would tell nothing.
    serve_jobs(&(LoadedCompiler){&(CompilerLibrary){&driver, dlopen("libc.so.6", RTLD_NOW), code, configure,
                                                    compile, JOBS_PER_CHILD}});
    _exit(EXIT_SUCCESS);
}

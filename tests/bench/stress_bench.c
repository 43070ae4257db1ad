// stress_bench BACKEND SEED FILE: compiles llvm-stress's functions until it is interrupted, and then writes
// the blocks of the compiler that they reached to FILE, as a campaign's signals/ has them. coverage.sh uses
// it.
//
// llvm-stress gets all that a campaign has: the same rotation of targets, the machine verifier and text
// output as often, batches, and the library route. It is itself run from a fork server.
#include "backend/llvm/diagnosis.h"
#include "backend/llvm/invoke.h"
#include "core/support/file.h"
#include "core/support/hash.h"
#include "core/support/interrupt.h"
#include "fuzz/campaign/rotation.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MACHINE_VERIFIER_PERIOD = 8, TEXT_PERIOD = 24, STRESS_CPU_LIMIT = 10 };

typedef struct {
    LlvmBackend *llvm;
    Runner generator_runner;
    Invocation invocation; // for the group in hand
    const char *functions[GROUP_SIZE];
    size_t tried, failed, rejected;
} Stress;

// AMDGPU keeps its stack in address space 5. The rest of the function goes on using a flat pointer.
static void add_flat_line(Text *text, const char *line) {
    const char *alloca = strstr(line, " = alloca ");
    if (!alloca) {
        text_printf(text, "%s\n", line);
        return;
    }
    const char *name = arena_printf(text->arena, "%.*s", (int)(alloca - line), line);
    text_printf(text, "%s.private%s, addrspace(5)\n", name, alloca);
    text_printf(text, "%s = addrspacecast ptr addrspace(5) %s.private to ptr\n", name, name);
}

// gfx6 has no flat pointers, so there all of them point to the stack.
static void add_private_line(Text *text, const char *line) {
    bool is_alloca = strstr(line, " = alloca ");
    for (const char *type; (type = strstr(line, "ptr")); line = type + strlen("ptr"))
        text_printf(text, "%.*sptr addrspace(5)", (int)(type - line), line);
    text_printf(text, "%s%s\n", line, is_alloca ? ", addrspace(5)" : "");
}

static const char *generate(Arena *arena, Stress *stress, uint32_t seed, size_t shader, Error *error) {
    const char *words[] = {"llvm-stress", arena_printf(arena, "-seed=%u", seed)};
    Job job = {JOB_LLC, {.items = words, .count = COUNT_OF(words)}, "", .cpu_limit = STRESS_CPU_LIMIT};
    JobResult result;
    if (!runner_run(arena, &stress->generator_runner, &job, &result, error))
        return NULL;
    const char *name = strstr(result.process.out.data, "autogen_");
    const char *definition = name ? strstr(name, "(") : NULL;
    Text text = text_new(arena);
    if (!definition) // llvm-stress itself crashed
        return text.data;
    const Target *target = stress->invocation.target;
    const char *convention = target->triple == TRIPLE_PAL ? "amdgpu_gfx" : ""; // LLVM crashes on C's there
    text_printf(&text, "define %s void @%sstress", convention, batch_prefix(arena, shader));
    StringList lines = split(arena, definition, "\n");
    bool has_flat = target->chip->generation != GFX6;
    VEC_EACH (line, &lines)
        (has_flat ? add_flat_line : add_private_line)(&text, *line);
    return text.data;
}

static FailureRate *failure_rate(const Stress *stress) {
    const Target *target = stress->invocation.target;
    return &stress->llvm->rates[target->chip->generation][target->global_isel];
}

// As the backend does with shaders, this goes round a function that ends the compiler.
static bool compile(Arena *arena, Stress *stress, size_t first, size_t end, Error *error) {
    if (first == end || interrupt_requested())
        return true;
    Invocation invocation = stress->invocation;
    invocation.input =
        join(arena, &(StringList){.items = stress->functions + first, .count = end - first}, "");
    invocation.input_size = strlen(invocation.input);
    invocation.cpu_limit = 1 + llvm_cpu_limit(stress->llvm) * (unsigned)(end - first) / 100;
    JobResult job;
    if (!llvm_invoke(arena, stress->llvm, &invocation, &job, error))
        return false;
    Diagnosis diagnosis = diagnose(arena, &job.process);
    bool rejected = diagnosis.status == COMPILED_REJECTED;
    if (!diagnosis.died && !rejected)
        return true;
    size_t suspect = end - first == 1 ? first : batch_take_prefix(&diagnosis.function);
    if (suspect < first || suspect >= end)
        return compile(arena, stress, first, (first + end) / 2, error) &&
               compile(arena, stress, (first + end) / 2, end, error);
    failure_rate(stress)->failures++;
    ++*(rejected ? &stress->rejected : &stress->failed);
    return compile(arena, stress, first, suspect, error) && compile(arena, stress, suspect + 1, end, error);
}

static bool run_group(Arena *arena, Stress *stress, const Rotation *rotation, uint64_t group, Error *error) {
    Target target = rotation_target(rotation, group);
    uint64_t draw = hash_pair(group, rotation->seed);
    CompileOptions options = {.text = draw % TEXT_PERIOD == 1};
    stress->invocation = (Invocation){.target = &target,
                                      .batched = true,
                                      .object = llvm_emits_object(stress->llvm, &target, &options),
                                      .verify_machine = draw % MACHINE_VERIFIER_PERIOD == 0};
    for (size_t i = 0; i < GROUP_SIZE; i++) {
        uint32_t seed = (uint32_t)hash_pair(rotation->seed, group * GROUP_SIZE + i);
        if (!(stress->functions[i] = generate(arena, stress, seed, i, error)))
            return false;
    }
    FailureRate *rate = failure_rate(stress);
    size_t size = (size_t)fmax(sqrt(2 * (rate->shaders + GROUP_SIZE) / (rate->failures + 1e-3)), 2);
    for (size_t first = 0; first < GROUP_SIZE; first += size)
        if (!compile(arena, stress, first, first + size < GROUP_SIZE ? first + size : GROUP_SIZE, error))
            return false;
    rate->shaders += GROUP_SIZE;
    stress->tried += GROUP_SIZE;
    return true;
}

static bool measure(Arena *arena, Backend *backend, uint64_t seed, const char *path, Error *error) {
    Stress stress = {.llvm = (LlvmBackend *)backend};
    stress.generator_runner.setup.llc = llvm_find_tool(arena, backend_info(backend)->llc, "llvm-stress");
    if (backend_info(backend)->family != BACKEND_LLVM || !stress.generator_runner.setup.llc)
        return fail(error, "%s has no llvm-stress", backend_info(backend)->name);
    Rotation rotation;
    bool ok = rotation_open(arena, backend, &(TargetFlags){0}, seed, &rotation, error);
    Arena *scratch = arena_new();
    for (uint64_t group = 0; ok && !interrupt_requested(); arena_reset(scratch))
        ok = run_group(scratch, &stress, &rotation, group++, error);
    arena_free(scratch);
    runner_stop(&stress.generator_runner);
    const BlockList *blocks = backend_blocks(backend);
    printf("%zu functions: %zu ended the compiler, %zu were invalid\n", stress.tried, stress.failed,
           stress.rejected);
    return ok && file_write(path, blocks->items, blocks->count * sizeof *blocks->items, error);
}

int main(int argc, char **argv) {
    Arena *arena = arena_new();
    Error error = {"usage: stress_bench BACKEND SEED FILE"};
    interrupt_catch();
    Backend *backend = argc == 4 ? backend_open(argv[1], &(BackendOptions){.coverage = true}, &error) : NULL;
    bool ok = backend && measure(arena, backend, strtoull(argv[2], NULL, 10), argv[3], &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    if (backend)
        backend_close(backend);
    arena_free(arena);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

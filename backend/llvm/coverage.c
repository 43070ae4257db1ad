#include "backend/llvm/coverage.h"

enum { WORD_BITS = 64, LARGEST_CODE = 1 << 30 };

static void add_block(LlvmBackend *llvm, uint32_t block) {
    while (llvm->reached.count <= block / WORD_BITS)
        VEC_PUSH(llvm->arena, &llvm->reached, 0);
    uint64_t *word = &llvm->reached.items[block / WORD_BITS], bit = (uint64_t)1 << (block % WORD_BITS);
    if (!(*word & bit))
        VEC_PUSH(llvm->arena, &llvm->base.blocks, block);
    *word |= bit;
}

void llvm_add_blocks(Backend *backend, const uint32_t *blocks, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (blocks[i] < LARGEST_CODE)
            add_block((LlvmBackend *)backend, blocks[i]);
}

void llvm_add_hits(LlvmBackend *llvm, const JobResult *result) {
    for (size_t i = 0; i < result->hit_count; i++)
        add_block(llvm, result->hits[i].block);
}

void llvm_forget_blocks(LlvmBackend *llvm) {
    llvm->reached.count = llvm->base.blocks.count = 0;
}

bool llvm_run_covered(Arena *arena, LlvmBackend *llvm, Job job, JobResult *result, Error *error) {
    BackendInfo *info = &llvm->base.info;
    job.trace = llvm->options.trace;
    job.coverage = (llvm->options.coverage || job.trace) &&
                   job.kind == (info->route == ROUTE_LIBRARY ? JOB_LIBRARY : JOB_LLC);
    if (job.coverage) {
        job.known_blocks = llvm->base.blocks.items;
        job.known_count = llvm->base.blocks.count;
    }
    if (!runner_run(arena, &llvm->runner, &job, result, error))
        return false;
    info->cpu_seconds += result->process.cpu_seconds;
    if (!job.coverage)
        return true;
    info->coverage = !*result->no_coverage.message;
    info->instrumented = result->counted;
    if (!info->coverage && !info->no_coverage)
        info->no_coverage = arena_strdup(llvm->arena, result->no_coverage.message);
    if (!result->rearmed)
        llvm_add_hits(llvm, result);
    return true;
}

#include "backend/coverage.h"

enum { WORD_BITS = 64, LARGEST_CODE = 1 << 30 };

static void add_block(Backend *backend, uint32_t block) {
    while (backend->reached.count <= block / WORD_BITS)
        VEC_PUSH(backend->arena, &backend->reached, 0);
    uint64_t *word = &backend->reached.items[block / WORD_BITS], bit = (uint64_t)1 << (block % WORD_BITS);
    if (!(*word & bit))
        VEC_PUSH(backend->arena, &backend->blocks, block);
    *word |= bit;
}

void coverage_add_blocks(Backend *backend, const uint32_t *blocks, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (blocks[i] < LARGEST_CODE)
            add_block(backend, blocks[i]);
}

void coverage_add_hits(Backend *backend, const JobResult *result) {
    for (size_t i = 0; i < result->hit_count; i++)
        add_block(backend, result->hits[i].block);
}

void coverage_forget(Backend *backend) {
    backend->reached.count = backend->blocks.count = 0;
}

bool coverage_run(Arena *arena, Backend *backend, Runner *runner, Job job, JobResult *result, Error *error) {
    BackendInfo *info = &backend->info;
    if (job.coverage) {
        job.known_blocks = backend->blocks.items;
        job.known_count = backend->blocks.count;
    }
    if (!runner_run(arena, runner, &job, result, error))
        return false;
    info->cpu_seconds += result->process.cpu_seconds;
    if (!job.coverage)
        return true;
    info->coverage = !*result->no_coverage.message;
    info->instrumented = result->counted;
    if (!info->coverage && !info->no_coverage)
        info->no_coverage = arena_strdup(backend->arena, result->no_coverage.message);
    if (!result->rearmed)
        coverage_add_hits(backend, result);
    return true;
}

void coverage_credit(Arena *arena, const JobResult *job, Compiled *result) {
    result->cpu_seconds += job->process.cpu_seconds;
    result->new_blocks += job->rearmed ? 0 : (unsigned)job->hit_count;
    for (size_t i = 0; job->rearmed && i < job->hit_count; i++)
        VEC_PUSH(arena, &result->trace, job->hits[i].block);
    VEC_EACH (block, &job->reached)
        VEC_PUSH(arena, &result->trace, *block);
    result->jumps = job->jumps;
}

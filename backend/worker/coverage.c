// Where LLVM keeps no stack of passes, a batch's new blocks cannot be told apart by shader. They are armed
// again, and its shaders are compiled one by one. A trace arms them again too.
#include "backend/worker/coverage.h"

void coverage_prepare(Traps *traps, const Job *job) {
    for (size_t i = 0; i < job->known_count; i++)
        breakpoints_disarm(traps->breakpoints, job->known_blocks[i]);
    traps->log->batched = job->batched;
    traps->log->count = 0;
}

void coverage_collect(Arena *arena, Traps *traps, const Job *job, JobResult *result) {
    const TrapLog *log = traps->log;
    result->hit_count = log->count;
    result->hits = arena_copy(arena, log->hits, log->count * sizeof *log->hits);
    result->rearmed = job->trace || (log->count && log->batched && !log->saw_function);
    for (const BlockHit *hit = result->hits; hit < result->hits + result->hit_count; hit++) {
        if (result->rearmed) {
            breakpoints_forget(traps->breakpoints, hit->block);
            breakpoints_arm(traps->breakpoints, hit->block);
        } else {
            breakpoints_disarm(traps->breakpoints, hit->block);
        }
    }
}

// A child that meets a breakpoint logs the block in memory that it shares with the worker, so the hit
// outlives a crash. Each block traps about once, so the compiler soon runs at its full speed.
//
// Which shader of a batch reached a block is read from the stack of passes that LLVM keeps for its crash
// dumps: the function that the pass manager is on carries the shader's prefix. So nothing is compiled twice.
// Where LLVM keeps no such stack, a batch's new blocks are armed again, and its shaders are compiled one by
// one. A trace arms them again too.
#include "backend/llvm/worker/coverage.h"

#include "backend/llvm/worker/breakpoints.h"
#include "backend/llvm/worker/pass_stack.h"

#include <dlfcn.h>
#include <signal.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <ucontext.h>

enum { LOG_CAPACITY = 1 << 20, NAME_START = 24 };

typedef struct {
    bool batched, traced;
    bool saw_function; // ever: an LLVM that was built without backtraces keeps no stack
    uint32_t count;
    BlockHit hits[LOG_CAPACITY];
} Log;

struct Coverage {
    Breakpoints *breakpoints;
    Log *log;
    PassStack stack;
    bool asking; // LLVM is being asked for a name, and has breakpoints in that code too
};

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a signal handler gets no context
static Coverage *active;

int __sigaction(int number, const struct sigaction *action, struct sigaction *previous);

// LLVM takes SIGTRAP for a crash, and would put its own handler in place of ours.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved
__attribute__((visibility("default"))) int sigaction(int number, const struct sigaction *action,
                                                     struct sigaction *previous) {
    return __sigaction(number, active && number == SIGTRAP ? NULL : action, previous);
}

// Should the trap have come while LLVM was moving its table of names, this may crash. Then the batch is
// split, and a shader that is compiled alone is never asked about.
static uint32_t current_shader(Coverage *coverage) {
    if (coverage->asking)
        return NO_SHADER;
    coverage->asking = true;
    const void *function = pass_stack_function(&coverage->stack);
    char name[NAME_START + 1] = "";
    coverage->log->saw_function |= function != NULL;
    StringRef found = function && coverage->log->batched ? coverage->stack.name_of(function) : (StringRef){0};
    if (found.size)
        memcpy(name, found.data, found.size < NAME_START ? found.size : NAME_START);
    coverage->asking = false;
    return batch_take_prefix(&(const char *){name});
}

#ifdef __x86_64__
static greg_t *program_counter(void *context) {
    return &((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
}
#else
#define program_counter(context) ((long *)(context)) // never reached
#endif

static void on_trap(int number, siginfo_t *info, void *context) {
    Coverage *coverage = active;
    uint32_t block;
    if (info->si_code != SI_KERNEL ||
        !breakpoints_find(coverage->breakpoints, (uintptr_t)*program_counter(context) - 1, &block)) {
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    --*program_counter(context);
    Log *log = coverage->log;
    if (!breakpoints_disarm(coverage->breakpoints, block) || log->count == LOG_CAPACITY)
        return;
    BlockHit *hit = &log->hits[log->count++];
    *hit = (BlockHit){block, NO_SHADER};
    hit->shader = current_shader(coverage);
}

// Where LLVM is many libraries, the one that holds the backend is covered.
static const void *address_in_backend(void *symbols) {
    const void *address = dlsym(symbols, "LLVMInitializeAMDGPUTarget");
    return address ? address : (const void *)getauxval(AT_ENTRY);
}

Coverage *coverage_start(void *symbols, Error *error) {
#ifndef __x86_64__
    fail(error, "breakpoints need an x86-64 host");
    return NULL;
#endif
    Arena *arena = arena_new();
    Coverage *coverage = ARENA_NEW(arena, Coverage);
    coverage->log = mmap(NULL, sizeof(Log), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    INVARIANT(coverage->log != MAP_FAILED && !active);
    coverage->breakpoints = breakpoints_arm(arena, address_in_backend(symbols), error);
    if (!coverage->breakpoints)
        return NULL;
    coverage->stack = pass_stack_find(symbols);
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO | SA_NODEFER},
              NULL);
    active = coverage;
    return coverage;
}

void coverage_prepare(Coverage *coverage, const Job *job) {
    for (size_t i = 0; i < job->known_count; i++)
        breakpoints_disarm(coverage->breakpoints, job->known_blocks[i]);
    coverage->log->batched = job->batched;
    coverage->log->traced = job->trace;
    coverage->log->count = 0;
}

void coverage_collect(Arena *arena, Coverage *coverage, JobResult *result) {
    const Log *log = coverage->log;
    result->hit_count = log->count;
    result->hits = arena_copy(arena, log->hits, log->count * sizeof *log->hits);
    result->rearmed = log->traced || (log->count && log->batched && !log->saw_function);
    for (size_t i = 0; i < result->hit_count; i++) {
        if (result->rearmed)
            breakpoints_forget(coverage->breakpoints, result->hits[i].block);
        else
            breakpoints_disarm(coverage->breakpoints, result->hits[i].block);
    }
}

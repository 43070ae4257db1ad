// A child that meets a breakpoint logs the block in memory that it shares with the worker, so the hit
// outlives a crash. Each block traps about once, so the compiler soon runs at its full speed.
//
// Which shader of a batch reached a block is read from the stack of passes that LLVM keeps for its crash
// dumps: the function that the pass manager is on carries the shader's prefix. So nothing is compiled twice.
#include "backend/worker/traps.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

enum { NAME_START = 24 };

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a signal handler gets no context
static Traps *active;

int __sigaction(int number, const struct sigaction *action, struct sigaction *previous);

// LLVM takes SIGTRAP for a crash, and would put its own handler in place of ours.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved
__attribute__((visibility("default"))) int sigaction(int number, const struct sigaction *action,
                                                     struct sigaction *previous) {
    return __sigaction(number, active && number == SIGTRAP ? NULL : action, previous);
}

// Should the trap have come while LLVM was moving its table of names, this may crash. Then the batch is
// split, and a shader that is compiled alone is never asked about.
static uint32_t current_shader(Traps *traps) {
    if (traps->asking)
        return NO_SHADER;
    traps->asking = true;
    const void *function = pass_stack_function(&traps->stack);
    char name[NAME_START + 1] = "";
    traps->log->saw_function |= function != NULL;
    StringRef found = function && traps->log->batched ? traps->stack.name_of(function) : (StringRef){0};
    if (found.size)
        memcpy(name, found.data, found.size < NAME_START ? found.size : NAME_START);
    traps->asking = false;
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
    Traps *traps = active;
    uint32_t block;
    if (info->si_code != SI_KERNEL ||
        !breakpoints_find(traps->breakpoints, (uintptr_t)*program_counter(context) - 1, &block)) {
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    --*program_counter(context);
    TrapLog *log = traps->log;
    if (!breakpoints_disarm(traps->breakpoints, block) || log->count == TRAP_LOG_CAPACITY)
        return;
    BlockHit *hit = &log->hits[log->count++];
    *hit = (BlockHit){block, NO_SHADER};
    hit->shader = current_shader(traps);
}

Traps *traps_start(void *symbols, const void *code, Error *error) {
#ifndef __x86_64__
    fail(error, "breakpoints need an x86-64 host");
    return NULL;
#endif
    Arena *arena = arena_new();
    Traps *traps = ARENA_NEW(arena, Traps);
    traps->log = mmap(NULL, sizeof(TrapLog), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    INVARIANT(traps->log != MAP_FAILED && !active);
    if (!code_open(code, &traps->code, error) ||
        !(traps->breakpoints = breakpoints_new(arena, &traps->code, error)))
        return NULL;
    traps->stack = pass_stack_find(symbols);
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO | SA_NODEFER},
              NULL);
    active = traps;
    return traps;
}

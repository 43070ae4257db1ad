// The AFL++ target, in persistent mode. It reads each shader from standard input.
#include "core/support/file.h"
#include "fuzz/engines/target.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>

enum { RUNS_IN_ONE_PROCESS = 2000 };

// Guards of our own get places in AFL++'s map, as the compiler's do.
void __sanitizer_cov_trace_pc_guard_init(uint32_t *start, uint32_t *stop);
void __sanitizer_cov_trace_pc_guard(uint32_t *guard);
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): the engine fills them before main
static uint32_t guards[ENGINE_COUNTERS];

// Before AFL++'s runtime reports the size of its map.
__attribute__((constructor(2))) static void reserve_guards(void) {
    __sanitizer_cov_trace_pc_guard_init(guards, guards + ENGINE_COUNTERS);
}

static void count(unsigned counter) {
    __sanitizer_cov_trace_pc_guard(&guards[counter]);
}

#ifndef __AFL_LOOP // afl-clang-fast defines these; the linter sees this file without it
#define __AFL_INIT() (void)0
#define __AFL_LOOP(runs) (!feof(stdin))
#define __AFL_COVERAGE_OFF() (void)0
#define __AFL_COVERAGE_ON() (void)0
#else
__AFL_COVERAGE()
#endif

int main(void) {
    unsetenv("__AFL_SHM_ID"); // an llc that AFL++ compiled would take our map for its own
    // Between inputs the fork server's child is stopped, and would stay so for ever if afl-fuzz were killed.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    EngineTarget *target = engine_target_open();
    Arena *arena = arena_new();
    __AFL_INIT();
    prctl(PR_SET_PDEATHSIG, SIGKILL); // a fork clears it
    for (Text input; __AFL_LOOP(RUNS_IN_ONE_PROCESS) && file_read(arena, "-", &input, NULL);
         arena_reset(arena)) {
        engine_target_try(target, (Bytes){(const uint8_t *)input.data, input.size}, count);
        __AFL_COVERAGE_OFF();
        engine_target_report(target);
        __AFL_COVERAGE_ON();
    }
    engine_target_flush(target);
    arena_free(arena);
    return 0;
}

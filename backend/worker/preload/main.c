// Preloaded into llc or opt, this turns it into a worker. It takes the place of main, so relocation and
// static constructors, which are most of llc's start-up, happen once and not in every job.
#include "backend/worker/serve.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef int StartFunction(MainFunction *main, int argc, char **argv, void *init, void *fini,
                          void *loader_fini, void *stack_end);

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): libc passes main no context
static MainFunction *llc_main;

static int serve_instead(int argc, char **argv, char **environment) {
    (void)argc, (void)argv, (void)environment;
    serve_jobs(&(LoadedCompiler){.llc_main = llc_main});
    _exit(EXIT_SUCCESS);
}

// After a crash LLVM looks up each frame's name, which takes as long as ten shaders. We read only its passes.
// With no frame at all it would unwind by itself.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved
__attribute__((visibility("default"))) int backtrace(void **frames, int capacity) {
    if (capacity > 0)
        frames[0] = __builtin_return_address(0);
    return capacity > 0;
}

__attribute__((visibility("default"))) StartFunction __libc_start_main;

int __libc_start_main(MainFunction *main, int argc, char **argv, void *init, void *fini, void *loader_fini,
                      void *stack_end) {
    StartFunction *start;
    void *address = dlsym(RTLD_NEXT, "__libc_start_main");
    memcpy(&start, &address, sizeof start);
    llc_main = main;
    return start(serve_instead, argc, argv, init, fini, loader_fini, stack_end);
}

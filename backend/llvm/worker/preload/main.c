// Preloaded into llc or opt, this turns it into a worker. It takes the place of main, so relocation and
// static constructors, which are most of llc's start-up, happen once and not in every job.
#include "backend/llvm/worker/serve.h"

#include <dlfcn.h>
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

__attribute__((visibility("default"))) StartFunction __libc_start_main;

int __libc_start_main(MainFunction *main, int argc, char **argv, void *init, void *fini, void *loader_fini,
                      void *stack_end) {
    StartFunction *start;
    void *address = dlsym(RTLD_NEXT, "__libc_start_main");
    memcpy(&start, &address, sizeof start);
    llc_main = main;
    return start(serve_instead, argc, argv, init, fini, loader_fini, stack_end);
}

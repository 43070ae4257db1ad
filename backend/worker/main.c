// wavefuzz-worker [LIBRARY]: runs jobs for wavefuzz. It is a program of its own so that LLVM never shares a
// process with a sanitizer or a fuzzing engine, and so that it can have its own allocator.
#include "backend/worker/libllvm.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv) {
    LoadedCompiler compiler = {0};
    Error error;
    if (argc > 1 && !(compiler.library = libllvm_load(argv[1], &error))) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    serve_jobs(&compiler);
    _exit(EXIT_SUCCESS); // LLVM's destructors have nothing to save
}

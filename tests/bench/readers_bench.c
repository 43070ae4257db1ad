// CPU time to read a file of machine code: the first time, and again with the decoder's cache warm.
//   bench_readers_bench FILE...
#include "backend/llvm/decoders.h"
#include "core/isa/code_file.h"
#include "core/support/clock.h"

#include <stdio.h>
#include <sys/resource.h>

static double cpu_seconds(void) {
    struct rusage children;
    getrusage(RUSAGE_CHILDREN, &children);
    return clock_cpu_self() + (double)(children.ru_utime.tv_sec + children.ru_stime.tv_sec) +
           (double)(children.ru_utime.tv_usec + children.ru_stime.tv_usec) / 1e6;
}

static size_t read_all_parts(const char *path, const CodeFileOptions *options) {
    Arena *arena = arena_new(), *part = arena_new();
    Error error;
    const CodeFile *file = code_file_open(arena, path, options, &error);
    size_t count = 0;
    for (size_t i = 0; !file || i < code_file_count(file); i++, arena_reset(part)) {
        const Program *program = file ? code_file_read(part, file, i, &error) : NULL;
        if (!program) {
            fprintf(stderr, "%s\n", error.message);
            break;
        }
        VEC_EACH (function, &program->functions)
            count += function->insts.count;
    }
    arena_free(part);
    arena_free(arena);
    return count;
}

// The disassembler's time is counted once it has ended.
static double time_reads(const char *path, int repeats, size_t *count) {
    double start = cpu_seconds();
    CodeFileOptions options = {.decoder = llvm_open_decoder(NULL)};
    while (repeats--)
        *count = read_all_parts(path, &options);
    decoder_free(options.decoder);
    return cpu_seconds() - start;
}

int main(int argc, char **argv) {
    enum { REPEATS = 5 };
    for (int i = 1; i < argc; i++) {
        size_t count;
        double first = time_reads(argv[i], 1, &count);
        double again = (time_reads(argv[i], 1 + REPEATS, &count) - first) / REPEATS;
        printf("%s: %zu instructions, %.3f s; again %.0f ns each\n", argv[i], count, first,
               1e9 * again / (double)count);
    }
    return 0;
}

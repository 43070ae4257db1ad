#include "backend/llvm/llvm.h"

#include <string.h>

// LLVM only warns of such a feature, as it makes the target machine, and goes on without it.
const char *llvm_unknown_feature(Arena *arena, Backend *backend, const char *mattr) {
    static const char shader[] = "define void @f() {\n  ret void\n}\n";
    Case test = {
        .target = target_default(chip_find("gfx900", NULL)), .source = shader, .source_size = strlen(shader)};
    test.target.mattr = mattr;
    ProcessResult run;
    StringList lines =
        split(arena, llvm_backend_run(arena, backend, &test, NULL, &run, NULL) ? run.err.data : "", "\n");
    VEC_EACH (line, &lines) {
        const char *end = strstr(*line, " is not a recognized feature");
        if (end)
            return arena_strndup(arena, *line, (size_t)(end - *line));
    }
    return NULL;
}

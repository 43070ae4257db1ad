#include "backend/llvm/pipeline.h"

#include <string.h>

// Most passes that were renamed only gained dashes. These are the others.
static const char *const renamed[][2] = {
    {"processimpdefs", "process-implicit-defs"},
    {"simple-register-coalescing", "register-coalescer"},
    {"expand-isel-pseudos", "finalize-isel"},
};

bool llvm_pipeline(Arena *arena, LlvmBackend *llvm, const Target *target, const char *flags,
                   StringList *passes, Error *error) {
    Target plain = *target;
    plain.flags = arena_printf(arena, "%s -debug-pass=Arguments", flags);
    plain.optimise_ir = false;
    JobResult job;
    Invocation empty = {.target = &plain, .input = "", .cpu_limit = llvm_cpu_limit(llvm)};
    if (!llvm_invoke(arena, llvm, &empty, &job, error))
        return false;
    StringList words = split(arena, job.process.err.data, " \n");
    VEC_EACH (word, &words)
        if (**word == '-')
            VEC_PUSH(arena, passes, *word + 1);
    return true;
}

static bool equal_but_for_dashes(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, "-");
        b += strspn(b, "-");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

static bool is_same_pass(const char *a, const char *b) {
    for (size_t i = 0; i < COUNT_OF(renamed); i++)
        for (size_t side = 0; side < 2; side++)
            if (string_equal(a, renamed[i][side]) && string_equal(b, renamed[i][!side]))
                return true;
    return equal_but_for_dashes(a, b);
}

size_t llvm_pass_position(const StringList *passes, const char *name) {
    size_t position = 0;
    while (position < passes->count && !is_same_pass(passes->items[position], name))
        position++;
    return position;
}

static const char *respell_flag(Arena *arena, const StringList *passes, const char *flag) {
    if (!is_listed(flag, "-run-pass=* -start-* -stop-*") || !strchr(flag, '='))
        return flag;
    const char *value = strchr(flag, '=') + 1;
    StringList names = split(arena, value, ",");
    for (size_t i = 0; i < names.count; i++) {
        size_t position = llvm_pass_position(passes, names.items[i]);
        if (position < passes->count)
            names.items[i] = passes->items[position];
    }
    return arena_printf(arena, "%.*s%s", (int)(value - flag), flag, join(arena, &names, ","));
}

bool llvm_respell_passes(Arena *arena, LlvmBackend *llvm, Target *target, Error *error) {
    Target other_selector = *target;
    other_selector.global_isel = !target->global_isel;
    StringList passes = {0}, flags = split(arena, target->flags, " ");
    if (!llvm_pipeline(arena, llvm, target, "", &passes, error) ||
        !llvm_pipeline(arena, llvm, &other_selector, "", &passes, error))
        return false;
    for (size_t i = 0; i < flags.count; i++)
        flags.items[i] = respell_flag(arena, &passes, flags.items[i]);
    target->flags = join(arena, &flags, " ");
    return true;
}

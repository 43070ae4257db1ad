#include "fuzz/triage/change.h"

#include "backend/llvm/llvm.h"
#include "fuzz/triage/listing_diff.h"

#include <string.h>

#define BANNER "*** IR Dump After "

enum { FORCED_CPU_LIMIT = 10 }; // seconds

typedef struct {
    const char *banner; // "SI Fold Operands (si-fold-operands)"
    const char *text;
} Dump;

typedef VEC(Dump) DumpList;

// What else llc prints comes between dumps, or after the last.
static const char *end_of_dump(const char *start, const char *next) {
    static const char *const ends[] = {"\nBISECT: ", "\n# End machine code", "\n# After ", "\nLLVM ERROR",
                                       "\nDebugCounter"};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const char *end = memmem(start, (size_t)(next - start), ends[i], strlen(ends[i]));
        next = end ? end : next;
    }
    return next;
}

static DumpList dumps_in(Arena *arena, const char *output) {
    DumpList dumps = {0};
    for (const char *at = strstr(output, BANNER), *end; at && (end = strstr(at, " ***"));) {
        const char *name = at + strlen(BANNER), *start = end + strspn(end, " *:");
        at = strstr(start, BANNER);
        const char *stop = end_of_dump(start, at ? at : start + strlen(start));
        if (end > name)
            VEC_PUSH(arena, &dumps,
                     (Dump){arena_strndup(arena, name, (size_t)(end - name)),
                            arena_strndup(arena, start, (size_t)(stop - start))});
    }
    return dumps;
}

// Without the module's scope, a pass over loops or regions prints only a part of its function.
static DumpList dumps_of(Arena *arena, Backend *backend, const Case *test, const char *flag,
                         const Experiment *experiment) {
    StringList flags = split(arena, "-print-after-all -print-module-scope", " ");
    if (flag)
        VEC_PUSH(arena, &flags, flag);
    ProcessResult run;
    bool ran = backend_info(backend)->llc &&
               llvm_backend_run_with(arena, backend, test, &flags, experiment, &run, &(Error){0});
    return dumps_in(arena, ran ? run.err.data : "");
}

const char *pass_in_words(const char *pass) {
    return string_equal(pass, "AMDGPU DAG->DAG Pattern Instruction Selection") ? SELECTION : pass;
}

static Change change_from(Arena *arena, const Dump *before, const Dump *after) {
    const char *diff =
        string_equal(before->text, after->text) ? "" : listing_diff(arena, before->text, after->text);
    if (!*diff)
        return (Change){0};
    const char *banner = after->banner, *open = ends_with(banner, ")") ? strrchr(banner, '(') : NULL;
    bool has_argument = open && open > banner && !strchr(open, ' ');
    return (Change){pass_in_words(arena_strndup(arena, banner,
                                                has_argument ? (size_t)(open - 1 - banner) : strlen(banner))),
                    has_argument ? arena_strndup(arena, open + 1, strlen(open) - 2) : NULL, diff,
                    strstr(after->text, "# Machine code for function")};
}

// A flag may take a pass out of the pipeline. Then its input stands for what it would have left.
static Change first_change(Arena *arena, const DumpList *right, const DumpList *wrong) {
    Change change = {0};
    for (size_t i = 0, j = 0; i < right->count && j < wrong->count && !change.pass; j++) {
        bool in_both = string_equal(right->items[i].banner, wrong->items[j].banner);
        if (in_both || j)
            change = change_from(arena, in_both ? &right->items[i] : &wrong->items[j - 1], &wrong->items[j]);
        i += in_both;
    }
    return change;
}

static Change change_between(Arena *arena, Backend *backend, const Case *test, const char *right_flag,
                             const Experiment *right_experiment, const char *wrong_flag) {
    Arena *scratch = arena_new();
    DumpList right = dumps_of(scratch, backend, test, right_flag, right_experiment);
    DumpList wrong = dumps_of(scratch, backend, test, wrong_flag, NULL);
    Change change = first_change(arena, &right, &wrong);
    // If even the first dumps differ, the switch has acted in opt, or on how the file is read.
    if (right_experiment && change.pass && !string_equal(right.items->text, wrong.items->text))
        change = test->target.optimise_ir ? (Change){"opt", .diff = change.diff} : (Change){0};
    arena_free(scratch);
    return change;
}

Change change_between_flags(Arena *arena, Backend *backend, const Case *test, const char *right,
                            const char *wrong) {
    return change_between(arena, backend, test, right, NULL, wrong);
}

// The verifier ends the compilation, so the last dump is that of the pass which it blames.
static Change change_before_verifier(Arena *arena, Backend *backend, const Case *test) {
    Arena *scratch = arena_new();
    DumpList dumps = dumps_of(scratch, backend, test, "-verify-machineinstrs", NULL);
    const Dump *last = dumps.count > 1 ? &dumps.items[dumps.count - 1] : NULL;
    bool both_mir = last && strstr(last[-1].text, "# Machine code for function");
    Change change = both_mir ? change_from(arena, last - 1, last) : (Change){0};
    arena_free(scratch);
    return change;
}

Change change_of_culprit(Arena *arena, Backend *backend, const Case *test, const Culprit *culprit) {
    if (culprit->method == CULPRIT_LIMIT)
        return change_between_flags(arena, backend, test,
                                    arena_printf(arena, "-opt-bisect-limit=%u", culprit->limit - 1),
                                    arena_printf(arena, "-opt-bisect-limit=%u", culprit->limit));
    if (culprit->method == CULPRIT_FLAG)
        return change_between_flags(arena, backend, test, culprit->flag, NULL);
    return culprit->by_verifier ? change_before_verifier(arena, backend, test) : (Change){0};
}

Change change_of_switch(Arena *arena, Backend *backend, const Case *test, Switch forced) {
    return change_between(arena, backend, test, NULL,
                          &(Experiment){.forced = {&forced, 1, 1}, .cpu_limit = FORCED_CPU_LIMIT}, NULL);
}

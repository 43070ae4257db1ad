#include "fuzz/triage/bisect.h"

#include "backend/llvm/diagnosis.h"
#include "backend/llvm/llvm.h"
#include "fuzz/triage/symptom.h"

#include <string.h>

enum { EVERY_PASS = 1 << 30, UNCLEAR_STEPS = 4 };

static const struct {
    const char *flag;
    const char *required_pass; // set where -opt-bisect-limit cannot skip what the flag turns off
} off_flags[] = {
    {"-amdgpu-atomic-optimizer-strategy=None", "AMDGPU atomic optimizer"},
    {"-amdgpu-atomic-optimizations=0", "AMDGPU atomic optimizer"},
    {"-combiner-disabled", "DAG combiner"},
    {"-amdgpu-codegenprepare-disable-idiv-expansion"},
    {"-amdgpu-codegenprepare-mul24=0"},
    {"-amdgpu-codegenprepare-break-large-phis=0"},
    {"-amdgpu-enable-uniform-intrinsic-combine=0"},
    {"-amdgpu-load-store-vectorizer=0"},
    {"-amdgpu-scalar-ir-passes=0"},
    {"-amdgpu-scalarize-global-loads=0"},
    {"-disable-promote-alloca-to-vector"},
    {"-disable-cgp"},
    {"-disable-lsr"},
    {"-amdgpu-sdwa-peephole=0"},
    {"-amdgpu-dpp-combine=0"},
    {"-amdgpu-opt-exec-mask-pre-ra=0"},
    {"-amdgpu-opt-vgpr-liverange=0"},
    {"-amdgpu-enable-rewrite-partial-reg-uses=0"},
    {"-amdgpu-enable-vopd=0"},
    {"-disable-peephole"},
    {"-disable-machine-cse"},
    {"-disable-machine-sink"},
    {"-disable-machine-licm"},
    {"-disable-copyprop"},
    {"-disable-branch-fold"},
    {"-disable-tail-duplicate"},
    {"-disable-block-placement"},
    {"-enable-misched=0"},
    {"-enable-post-misched=0"},
};

Case *case_with_flags(Arena *arena, const Case *test, const char *flags) {
    Case *copy = arena_copy(arena, test, sizeof *test);
    if (flags && *flags)
        copy->target.flags =
            test->target.flags ? arena_printf(arena, "%s %s", test->target.flags, flags) : flags;
    return copy;
}

bool bisect_standing(Arena *arena, Backend *backend, const Case *test, const Defect *defect,
                     Standing *standing, Error *error) {
    *standing = STANDING_ABSENT;
    if (!backend_supports(backend, &test->target, NULL))
        return true;
    TrialOptions options = symptom_options(defect);
    Case *copy = case_with_flags(arena, test, NULL);
    Trial trial;
    if (!trial_run(arena, backend, &copy, 1, &options, &trial, error))
        return false;
    *standing = standing_of(defect, &trial);
    return true;
}

typedef struct {
    Arena *arena;
    Backend *backend;
    const Case *test;
    const Defect *defect;
    Error *error;
    bool broken; // the compiler could not be run
} Search;

static Standing standing_with(Search *search, const char *flag) {
    Arena *scratch = arena_new();
    Standing standing = STANDING_ABSENT;
    if (!search->broken)
        search->broken =
            !bisect_standing(scratch, search->backend, case_with_flags(scratch, search->test, flag),
                             search->defect, &standing, search->error);
    arena_free(scratch);
    return standing;
}

static const char *limit_flag(Arena *arena, unsigned limit) {
    return arena_printf(arena, "-opt-bisect-limit=%u", limit);
}

// "NAME on function (main)" for each pass that may be skipped, in order.
static StringList optional_passes(Search *search) {
    StringList flags = {0}, passes = {0};
    VEC_PUSH(search->arena, &flags, limit_flag(search->arena, EVERY_PASS));
    ProcessResult run;
    search->broken =
        !llvm_backend_run(search->arena, search->backend, search->test, &flags, &run, search->error);
    StringList lines = split(search->arena, search->broken ? "" : run.err.data, "\n");
    VEC_EACH (line, &lines)
        if (starts_with(*line, "BISECT: running pass (") && strstr(*line, ") "))
            VEC_PUSH(search->arena, &passes, strstr(*line, ") ") + 2);
    return passes;
}

// Skipping passes can break a compile in some other way, which tells nothing. Then a lower limit is tried.
static Standing clear_standing(Search *search, unsigned *limit, unsigned above) {
    for (unsigned steps = 0;; steps++, --*limit) {
        Standing standing = standing_with(search, limit_flag(search->arena, *limit));
        if (standing == STANDING_GOOD || standing == STANDING_BAD || steps == UNCLEAR_STEPS ||
            *limit <= above)
            return standing;
    }
}

static const char *pass_name_in(Arena *arena, const char *entry) {
    static const char *const units[] = {" on function", " on loop",  " on module",
                                        " on SCC",      " on basic", " on "};
    const char *end = NULL;
    for (size_t i = 0; i < COUNT_OF(units) && !end; i++)
        end = strstr(entry, units[i]);
    return end ? arena_strndup(arena, entry, (size_t)(end - entry)) : entry;
}

static bool by_limit(Search *search, Culprit *culprit) {
    Standing with_none = standing_with(search, limit_flag(search->arena, 0));
    culprit->doubtful = with_none != STANDING_BAD;
    if (with_none == STANDING_BAD)
        return false;
    StringList passes = optional_passes(search);
    unsigned good = 0, bad = (unsigned)passes.count;
    bool seen_good = with_none == STANDING_GOOD;
    while (bad > good + 1) {
        unsigned middle = (good + bad) / 2, tried = middle;
        Standing standing = clear_standing(search, &tried, good + 1);
        if (standing == STANDING_BAD) {
            bad = tried;
        } else {
            good = middle;
            seen_good = standing == STANDING_GOOD && tried == middle;
        }
    }
    if (!bad || standing_with(search, limit_flag(search->arena, bad)) != STANDING_BAD)
        return false;
    const char *entry = passes.items[bad - 1];
    *culprit =
        (Culprit){pass_name_in(search->arena, entry), CULPRIT_LIMIT, .limit = bad, .doubtful = !seen_good};
    for (unsigned i = 0; i + 1 < bad; i++)
        culprit->instance += string_equal(passes.items[i], entry);
    return true;
}

static bool by_flag(Search *search, Culprit *culprit) {
    for (size_t i = 0; i < COUNT_OF(off_flags); i++) {
        if (off_flags[i].required_pass && standing_with(search, off_flags[i].flag) == STANDING_GOOD) {
            *culprit = (Culprit){off_flags[i].required_pass, CULPRIT_FLAG, .flag = off_flags[i].flag};
            return true;
        }
    }
    return false;
}

static bool by_name(const Defect *defect, Culprit *culprit) {
    if (!defect->pass)
        return false;
    *culprit = (Culprit){defect->pass, CULPRIT_NAMED,
                         .by_verifier = string_equal(defect->rule, RULE_MACHINE_VERIFIER)};
    return true;
}

static bool by_verifier(Search *search, Culprit *culprit) {
    Case *test = case_with_flags(search->arena, search->test, NULL);
    Compiled compiled = {0};
    if (!search->broken)
        search->broken =
            !backend_compile(search->arena, search->backend, &test, 1,
                             &(CompileOptions){.verify_machine = true}, &compiled, search->error);
    VEC_EACH (defect, &compiled.defects)
        if (string_equal(defect->rule, RULE_MACHINE_VERIFIER) &&
            !string_equal(defect->pass, "Verify generated machine code")) // it died before it named one
            return by_name(defect, culprit);
    return false;
}

bool bisect_pass(Arena *arena, Backend *backend, const Case *test, const Defect *defect, Culprit *culprit,
                 Error *error) {
    *culprit = (Culprit){.doubtful = true};
    if (backend_info(backend)->family != BACKEND_LLVM || by_name(defect, culprit))
        return true;
    Search search = {arena, backend, test, defect, error};
    bool has_llc = backend_info(backend)->llc;
    if (!(has_llc && (by_limit(&search, culprit) || by_flag(&search, culprit))) &&
        !by_verifier(&search, culprit))
        culprit->pass = test->target.optimise_ir ? "opt, instruction selection or a required pass"
                                                 : "instruction selection or a required pass";
    return !search.broken;
}

const char *culprit_evidence(Arena *arena, const Culprit *culprit) {
    switch (culprit->method) {
    case CULPRIT_NAMED:
        return culprit->by_verifier ? "-verify-machineinstrs fails after it" : "the stack dump names it";
    case CULPRIT_LIMIT:
        return arena_printf(arena, "-opt-bisect-limit=%u shows the bug, and %u %s", culprit->limit,
                            culprit->limit - 1, culprit->doubtful ? "could not be checked" : "does not");
    case CULPRIT_FLAG:
        return arena_printf(arena, "%s avoids the bug", culprit->flag);
    default:
        return culprit->doubtful ? "whether skipping optional passes avoids the bug could not be checked"
                                 : "skipping optional passes does not avoid the bug";
    }
}

bool bisect_flags(Arena *arena, Backend *backend, const Case *test, const Defect *defect, StringList *flags,
                  Error *error) {
    Search search = {arena, backend, test, defect, error};
    for (size_t i = 0; i < COUNT_OF(off_flags) && backend_info(backend)->llc; i++)
        if (standing_with(&search, off_flags[i].flag) == STANDING_GOOD)
            VEC_PUSH(arena, flags, off_flags[i].flag);
    return !search.broken;
}

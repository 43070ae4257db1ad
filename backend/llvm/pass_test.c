#include "backend/llvm/pass_test.h"

#include "backend/llvm/diagnosis.h"
#include "backend/llvm/pipeline.h"
#include "backend/llvm/printed_mir.h"
#include "backend/llvm/single.h"

#include <ctype.h>
#include <string.h>

// From the first of these on, the pipeline adds the waits and the wait states that any code needs.
static const char *const mending_passes[] = {"si-insert-waitcnts", "post-RA-hazard-rec"};
static const char late_pass[] = "branch-relaxation"; // every pipeline has it, after those

typedef struct {
    Arena *arena;
    LlvmBackend *llvm;
    const Invocation *tested;
    const CompileOptions *options;
    Compiled *result;
    Error *error;
    bool broken; // llc could not be run

    Target target;       // with the selector that the passes belong to, and without the flags that name them
    StringList named;    // by those flags
    const char *start;   // the test's own -start-before or -start-after, or NULL
    StringList pipeline; // the whole of it
    size_t first, last;  // where the named passes stand in it; its count if none does
    const char *after;   // the flag that starts llc behind them
} PassTest;

static void read_flags(PassTest *test) {
    StringList flags = split(test->arena, test->target.flags, " "), kept = {0}, stop = {0};
    VEC_EACH (flag, &flags) {
        if (!is_listed(*flag, "-run-pass=* -passes=* -start-* -stop-*") || !strchr(*flag, '=')) {
            if (!starts_with(*flag, "-enable-new-pm")) // only the old manager can start at any pass
                VEC_PUSH(test->arena, &kept, *flag);
            continue;
        }
        test->start = starts_with(*flag, "-start-") ? *flag : test->start;
        StringList names = split(test->arena, strchr(*flag, '=') + 1, ",()");
        VEC_EACH (name, &names)
            VEC_PUSH(test->arena, starts_with(*flag, "-stop-") ? &stop : &test->named,
                     arena_strndup(test->arena, *name, strcspn(*name, "<")));
    }
    if (stop.count)
        VEC_PUSH(test->arena, &test->named, stop.items[0]);
    test->target.flags = join(test->arena, &kept, " ");
}

// False if the pipeline has none of the passes.
static bool place_passes(PassTest *test) {
    test->pipeline = (StringList){0};
    test->broken |= !llvm_pipeline(test->arena, test->llvm, &test->target, test->target.flags,
                                   &test->pipeline, test->error);
    size_t nowhere = test->first = test->last = test->pipeline.count;
    VEC_EACH (name, &test->named) {
        // The pipeline's `verify` is for IR, and the one in a test is for MIR.
        size_t position =
            string_equal(*name, "verify") ? nowhere : llvm_pass_position(&test->pipeline, *name);
        test->first = position < test->first ? position : test->first;
        test->last = position < nowhere ? position : test->last;
    }
    return test->last < nowhere;
}

// %7, or %name:vgpr_32; but not %bb.1 or %stack.0.
static bool has_virtual_registers(const char *mir) {
    for (const char *at = strstr(mir, "\nbody:"); at && (at = strchr(at, '%'));) {
        const char *name = ++at;
        while (isalnum((unsigned char)*at) || *at == '_')
            at++;
        if (isdigit((unsigned char)*name) || *at == ':' || starts_with(at, ".sub"))
            return true;
    }
    return false;
}

static bool allocates_from(const PassTest *test, size_t position) {
    for (size_t i = position; i < test->pipeline.count; i++)
        if (is_listed(test->pipeline.items[i], "greedy regallocfast"))
            return true;
    return false;
}

// The code that llc makes of `mir` from `start` on, or NULL and the reason.
static const Program *code_from(PassTest *test, const char *mir, const char *start, const char **reason) {
    Target target = test->target;
    target.flags = arena_printf(test->arena, "%s %s", target.flags, start);
    Invocation invocation = *test->tested;
    invocation.target = &target;
    invocation.input = mir;
    invocation.input_size = strlen(mir);
    invocation.object = llvm_emits_object(test->llvm, &target, test->options);
    invocation.verify_machine = true;
    JobResult job;
    test->broken = test->broken || !llvm_invoke(test->arena, test->llvm, &invocation, &job, test->error);
    if (test->broken)
        return NULL;
    test->result->cpu_seconds += job.process.cpu_seconds;
    Diagnosis diagnosis = diagnose(test->arena, &job.process);
    Error unreadable = {0};
    const Program *program =
        diagnosis.status == COMPILED_OK
            ? llvm_read_code(test->arena, test->llvm, &invocation, &job.process.out, &unreadable)
            : NULL;
    if (reason)
        *reason = diagnosis.reason ? diagnosis.reason : arena_strdup(test->arena, unreadable.message);
    return program;
}

static const char *start_flag(const PassTest *test, const char *side, size_t position) {
    const char *name = test->pipeline.items[position];
    size_t earlier = 0;
    for (size_t i = 0; i < position; i++)
        earlier += string_equal(test->pipeline.items[i], name);
    return earlier ? arena_printf(test->arena, "-start-%s=%s,%zu", side, name, earlier)
                   : arena_printf(test->arena, "-start-%s=%s", side, name);
}

// llc cannot start at an analysis, or at a pass that the target has slipped in behind another. Asked to, it
// silently runs no pass at all.
static bool can_start(PassTest *test, const char *start) {
    StringList passes = {0};
    test->broken |= !llvm_pipeline(test->arena, test->llvm, &test->target, start, &passes, test->error);
    return strings_contain(&passes, late_pass) ||
           test->last >= llvm_pass_position(&test->pipeline, late_pass);
}

static const char *start_after_test(PassTest *test) {
    const char *start = start_flag(test, "after", test->last);
    for (size_t i = test->last + 1; i < test->pipeline.count && !test->broken && !can_start(test, start); i++)
        if (llvm_pass_position(&test->pipeline, test->pipeline.items[i]) == i)
            start = start_flag(test, "before", i);
    return start;
}

// MIR does not hold all that a pass leaves to the next, so where it can, llc runs the tested ones again.
static const Program *finish(PassTest *test, const char *output, const char **reason) {
    const char *start = test->start ? test->start : start_flag(test, "before", test->last);
    if ((test->start || test->named.count == 1) && can_start(test, start))
        return code_from(test, test->tested->input, start, reason);
    const Program *program = code_from(test, output, test->after, reason);
    const char *readable = mir_made_readable(test->arena, output, *reason);
    return readable == output ? program : code_from(test, readable, test->after, reason);
}

static size_t first_mending_pass(const PassTest *test) {
    size_t mending = test->pipeline.count;
    for (size_t i = 0; i < COUNT_OF(mending_passes); i++) {
        size_t position = llvm_pass_position(&test->pipeline, mending_passes[i]);
        mending = position < mending ? position : mending;
    }
    return mending;
}

static const PassControls *controls_of(PassTest *test, const Program *program) {
    size_t mending = first_mending_pass(test);
    const char *input = test->tested->input;
    bool skips_mending = test->start ? test->first >= mending : test->last > mending;
    PassControls controls = {.untouched = code_from(test, input, test->after, NULL),
                             .mended = skips_mending
                                           ? code_from(test, input, start_flag(test, "before", mending), NULL)
                                           : program};
    return arena_copy(test->arena, &controls, sizeof controls);
}

// A pass such as si-shrink-instructions runs before registers are allocated, and again after.
static void move_to_run_after_allocation(PassTest *test) {
    const char *name = test->pipeline.items[test->last];
    for (size_t i = test->last; i < test->pipeline.count && allocates_from(test, test->last); i++)
        if (string_equal(test->pipeline.items[i], name) && !allocates_from(test, i))
            test->last = i;
}

// Why there is no code, or NULL.
static const char *take_to_code(PassTest *test, const char *output) {
    Arena *arena = test->arena;
    if (!place_passes(test)) {
        test->target.global_isel = !test->target.global_isel;
        if (!place_passes(test))
            return arena_printf(arena, "%s is not in llc's pipeline, so no machine code comes of it",
                                join(arena, &test->named, ", "));
    }
    const char *last = test->pipeline.items[test->last], *reason = NULL;
    if (has_virtual_registers(output) && !allocates_from(test, test->last))
        return arena_printf(arena, "it has virtual registers, and no pass after %s allocates them", last);
    if (!has_virtual_registers(output) && !test->start)
        move_to_run_after_allocation(test);
    test->after = start_after_test(test);
    test->result->program = finish(test, output, &reason);
    if (!test->result->program)
        return arena_printf(arena, "%s runs, but the passes after it cannot compile this MIR: %s", last,
                            reason ? reason : "");
    test->result->controls = controls_of(test, test->result->program);
    return NULL;
}

bool llvm_finish_pass_test(Arena *arena, LlvmBackend *llvm, const Invocation *tested,
                           const CompileOptions *options, Compiled *result, Error *error) {
    JobResult job;
    if (!llvm_invoke(arena, llvm, tested, &job, error))
        return false;
    PassTest test = {arena, llvm, tested, options, result, error, .target = *tested->target};
    read_flags(&test);
    result->reason = take_to_code(&test, job.process.out.data);
    return !test.broken;
}

bool llvm_control_late_start(Arena *arena, LlvmBackend *llvm, const Invocation *tested,
                             const CompileOptions *options, Compiled *result, Error *error) {
    PassTest test = {arena, llvm, tested, options, result, error, .target = *tested->target};
    read_flags(&test);
    if (test.start && place_passes(&test) && test.first >= first_mending_pass(&test)) {
        test.after = start_after_test(&test);
        result->controls = controls_of(&test, result->program);
    }
    return !test.broken;
}

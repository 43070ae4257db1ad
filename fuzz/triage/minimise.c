#include "fuzz/triage/minimise.h"

#include "core/support/clock.h"
#include "core/support/interrupt.h"
#include "fuzz/triage/standing.h"
#include "fuzz/triage/symptom.h"
#include "oracle/judge.h"

typedef struct {
    const MinimiseOptions *options;
    const Defect *defect;
    TrialOptions trial;
    bool failed;
    Error *error;
} Predicate;

static Trial *try_cases(Predicate *predicate, Arena *arena, Backend *backend, Case *const *cases,
                        size_t count) {
    Trial *trials = ARENA_ARRAY(arena, Trial, count);
    predicate->failed = !trial_run(arena, backend, cases, count, &predicate->trial, trials, predicate->error);
    return predicate->failed ? NULL : trials;
}

// A violation must stay between the same kinds of instruction, or one bug could turn into another.
static bool keeps_identity(const Defect *original, const Trial *trial) {
    const Defect *shown = same_symptom(original, trial);
    return shown && (defect_needs_run(shown) || string_equal(shown->signature, original->signature));
}

// A signature is the rule, the kind of what is pending, and that of what does not wait for it.
static bool awaits_alike(Arena *arena, const Defect *a, const Defect *b) {
    StringList first = split(arena, a->signature, " "), second = split(arena, b->signature, " ");
    return b->kind == DEFECT_WAITCNT && b->severity == a->severity && first.count == second.count &&
           first.count > 1 && string_equal(first.items[1], second.items[1]);
}

const Defect *minimise_loose_match(Arena *arena, const Defect *original, const Trial *trial) {
    VEC_EACH (defect, &trial->defects)
        if (awaits_alike(arena, original, defect))
            return defect;
    return NULL;
}

static bool shows_defect(void *context, Arena *scratch, Case *const *cases, size_t count, bool *holds) {
    Predicate *predicate = context;
    const Trial *trials = try_cases(predicate, scratch, predicate->options->backend, cases, count);
    if (!trials)
        return false;
    CaseList showing = {0};
    for (size_t i = 0; i < count; i++)
        if ((holds[i] = predicate->options->loosely
                            ? minimise_loose_match(scratch, predicate->defect, &trials[i]) != NULL
                            : keeps_identity(predicate->defect, &trials[i])))
            VEC_PUSH(scratch, &showing, cases[i]);
    if (!predicate->options->good || !showing.count)
        return true;
    const Trial *good = try_cases(predicate, scratch, predicate->options->good, showing.items, showing.count);
    for (size_t i = 0; good && i < count; i++) {
        if (holds[i]) {
            holds[i] = standing_of(predicate->defect, good) == STANDING_GOOD;
            good++;
        }
    }
    return good != NULL;
}

static bool pass_on(void *context, const Case *best) {
    const MinimiseOptions *options = ((const Predicate *)context)->options;
    return !options->improved || options->improved(options->context, best);
}

// A crash or a hang takes its whole batch with it. And the object of a batch has one record of the inputs
// that pixel shaders use, which matters unless the IR pins them.
static bool must_compile_alone(const Case *test, const Defect *defect) {
    bool unpinned =
        test->entry && test->entry->stage == STAGE_PS && !ir_attribute(test->entry, "InitialPSInputAddr");
    return defect->kind == DEFECT_CRASH || defect->kind == DEFECT_HANG ||
           (unpinned && defect_needs_run(defect));
}

// Code may go wrong where the IR produces nothing, as when lanes that were all killed live on.
static bool produces_nothing(const Case *test, int input, const Backend *backend) {
    return test->entry && (size_t)input < test->inputs.count &&
           !judge_is_defined(test, &test->inputs.items[input],
                             &(JudgeOptions){.compiler = backend_capabilities(backend)});
}

bool minimise_with(Arena *arena, Case *test, const Defect *defect, const MinimiseOptions *options,
                   Reduction *reduction, Error *error) {
    Predicate predicate = {
        .options = options, .defect = defect, .trial = symptom_options(defect), .error = error};
    predicate.trial.compile.stock = options->stock;
    *reduction = (Reduction){.best = test, .finished = true};
    const Case *start = test;
    int input = 0;
    if (test->module && defect_needs_run(defect) && test->inputs.count != 1) {
        const Trial *trial = try_cases(&predicate, arena, options->backend, &test, 1);
        const Defect *shown = trial ? same_symptom(defect, trial) : NULL;
        if (!shown)
            return !predicate.failed;
        start = trial->judged;
        input = shown->input > 0 ? shown->input : 0;
    }
    if (!test->module)
        return true;
    ReduceOptions settings = {
        .test = shows_defect,
        .improved = pass_on,
        .context = &predicate,
        .compiler = backend_capabilities(options->backend),
        .needs_run = defect_needs_run(defect),
        .needs_no_result =
            defect->kind == DEFECT_PROPERTY || produces_nothing(start, input, options->backend),
        .disputed = predicate.trial.disputed,
        .input = input,
        .batch = options->stock || must_compile_alone(start, defect) ? 1 : 0,
        .deadline = options->seconds ? clock_now() + options->seconds : 0,
        .interrupted = interrupt_requested,
    };
    *reduction = reduce(arena, start, &settings);
    if (!reduction->holds)
        reduction->best = test;
    return !predicate.failed;
}

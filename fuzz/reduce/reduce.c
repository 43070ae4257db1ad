// Greedy descent on a cost. A pass tries one kind of edit at each of its sites, each on a fresh copy of the
// best case. A copy is cleaned up, and is tested only if it is valid, cheaper, new and defined. Tests run in
// batches; when several edits of a batch hold, they are tried together, so that little of it is wasted.
// Passes repeat until none gains: first those that cut code, then those that polish what is left.
#include "fuzz/reduce/reduce.h"

#include "core/ir/printer.h"
#include "core/ir/validate.h"
#include "core/support/clock.h"
#include "core/support/hash.h"
#include "core/support/map.h"
#include "fuzz/reduce/draft.h"
#include "oracle/interp/interp.h"

enum { DEFAULT_BATCH = 8, LARGEST_BATCH = 32, SPARE_STEPS = 5000 };

static const EditKind *const cutting_passes[] = {
    &drop_functions,     &drop_effects,    &fold_branches, &skip_stretches,    &use_operand,   &use_argument,
    &observe_value,      &return_constant, &use_constant,  &drop_switch_cases, &join_blocks,   &inline_calls,
    &use_plain_function, &drop_arguments,  &narrow_types,  &drop_target_flags, &shrink_launch,
};
static const EditKind *const polishing_passes[] = {
    &drop_flags,        &drop_attributes,           &use_plain_operation,
    &use_plain_sibling, &observe_through_operation, &simplify_constants,
    &drop_lanes,        &simplify_inputs,           &drop_given_words,
};

typedef VEC(size_t) SiteList; // serials of values, or indices of items

typedef struct {
    const size_t *sites;
    size_t count;
    unsigned variant;
} Edit;

typedef struct {
    Edit edit;
    Case *test;
    uint64_t cost, hash;
    bool holds;
} Candidate;

typedef struct {
    const ReduceOptions *options;
    Reduction result;
    bool stopped;
    Arena *lasting, *best_arena, *pass_arena, *batch_arena;
    Case *best;
    uint64_t best_cost;
    Cleanup cleanup;
    uint64_t most_steps; // of a candidate, as many edits make a loop endless; 0 until one has run
    Map refuted;         // the hashes of candidates that do not hold

    // Of the present pass.
    const EditKind *kind;
    unsigned serial_count;
    const Sample *samples;
    Candidate batch[LARGEST_BATCH];
    size_t batch_count;
} Reducer;

static bool must_stop(Reducer *reducer) {
    const ReduceOptions *options = reducer->options;
    reducer->stopped |= (options->deadline && clock_now() >= options->deadline) ||
                        (options->most_tests && reducer->result.tested >= options->most_tests) ||
                        (options->interrupted && options->interrupted());
    return reducer->stopped;
}

static uint64_t case_hash(Arena *arena, const Case *test) {
    StringList args = target_llc_args(arena, &test->target, 0);
    uint64_t hash = hash_pair(hash_string(ir_print(arena, test->module, LLVM_NEWEST)),
                              hash_string(join(arena, &args, " ")));
    VEC_EACH (input, &test->inputs) {
        hash = hash_pair(hash_pair(hash, input->exec), input->memory_seed);
        VEC_EACH (word, &input->given)
            hash = hash_pair(hash_pair(hash, word->address), word->value);
        hash = hash_pair(hash, hash_bytes(&input->place, sizeof input->place));
        hash = hash_pair(hash, hash_bytes(&input->shape, sizeof input->shape));
        for (const LaneValue *arg = input->args; arg < input->args + input->arg_count; arg++)
            hash = hash_pair(
                hash, hash_bytes(arg->words, arg->count * (arg->later_waves + 1UL) * sizeof(LaneWord)));
    }
    return hash_pair(hash, test->target.optimise_ir);
}

static bool apply(const Reducer *reducer, Draft *draft, const Edit *edit) {
    const EditKind *kind = reducer->kind;
    bool changed = false;
    for (size_t i = 0; i < edit->count; i++) {
        size_t site = edit->sites[i];
        IrValue *value = kind->edit_value ? draft->values[site] : NULL;
        if (value && (value->parent || value->op == IR_ARG))
            changed |= kind->edit_value(draft, value, edit->variant);
        else if (kind->edit_item && site < kind->count(draft->test))
            changed |= kind->edit_item(draft, site, edit->variant);
    }
    return changed;
}

static bool is_defined(Reducer *reducer, const Case *test) {
    const ReduceOptions *options = reducer->options;
    if (!test->inputs.count)
        return true;
    Arena *arena = arena_new();
    Expectation expected;
    interp_run(arena, interp_new(arena, test->entry, &test->target, options->compiler), test->inputs.items,
               &(InterpOptions){.disputed = options->disputed, .most_steps = reducer->most_steps}, &expected);
    bool ends = expected.seen.end == RUN_RETURNED || expected.seen.end == RUN_ENDED;
    bool defined = options->needs_no_result ? ends : !expected.unobservable;
    if (defined && !reducer->most_steps)
        reducer->most_steps = SPARE_STEPS + 4 * expected.seen.steps;
    arena_free(arena);
    return defined;
}

// Whether it is worth a test. If so it counts as refuted from now on: should it hold, it will be no cheaper
// than the best.
static bool screen(Reducer *reducer, Candidate *candidate) {
    const Case *test = candidate->test;
    if (!test->module->functions.count || !ir_validate(test->module, NULL))
        return false;
    candidate->cost = reduction_cost(reducer->batch_arena, test);
    if (candidate->cost >= reducer->best_cost)
        return false;
    candidate->hash = case_hash(reducer->batch_arena, test);
    if (map_get(&reducer->refuted, candidate->hash))
        return false;
    map_put(reducer->lasting, &reducer->refuted, candidate->hash, reducer);
    return is_defined(reducer, test);
}

static bool make_candidate(Reducer *reducer, const Edit *edits, size_t count, Candidate *candidate) {
    Draft draft = draft_new(reducer->batch_arena, reducer->best, reducer->serial_count);
    draft.compiler = reducer->options->compiler;
    draft.samples = reducer->samples;
    bool changed = !count;
    for (size_t i = 0; i < count; i++)
        changed |= apply(reducer, &draft, &edits[i]);
    if (!changed)
        return false;
    draft_clean(&draft, reducer->cleanup);
    *candidate = (Candidate){.edit = count ? edits[0] : (Edit){0}, .test = draft.test};
    bool passed = screen(reducer, candidate);
    reducer->result.filtered += !passed;
    return passed;
}

static void test_candidates(Reducer *reducer, Candidate *candidates, size_t count) {
    const ReduceOptions *options = reducer->options;
    Case *cases[LARGEST_BATCH];
    bool holds[LARGEST_BATCH] = {0};
    if (!count || must_stop(reducer))
        return;
    for (size_t i = 0; i < count; i++)
        cases[i] = candidates[i].test;
    reducer->stopped = !options->test(options->context, reducer->batch_arena, cases, count, holds);
    reducer->result.tested += (unsigned)count;
    for (size_t i = 0; i < count; i++)
        candidates[i].holds = holds[i] && !reducer->stopped;
}

static void adopt(Reducer *reducer, const Candidate *candidate) {
    arena_reset(reducer->best_arena);
    reducer->best = case_clone(reducer->best_arena, candidate->test);
    reducer->best_cost = candidate->cost;
    if (reducer->options->improved)
        reducer->stopped |= !reducer->options->improved(reducer->options->context, reducer->best);
}

static const Candidate *cheapest(const Candidate *candidates, size_t count, const Candidate *so_far) {
    for (size_t i = 0; i < count; i++)
        if (candidates[i].holds && (!so_far || candidates[i].cost < so_far->cost))
            so_far = &candidates[i];
    return so_far;
}

// The edits that held, and of those at one site only the best.
static size_t edits_that_held(const Reducer *reducer, Edit *edits) {
    const Candidate *batch = reducer->batch;
    size_t count = 0;
    for (size_t start = 0, end = 0; start < reducer->batch_count; start = end) {
        while (end < reducer->batch_count && batch[end].edit.sites == batch[start].edit.sites)
            end++;
        const Candidate *best = cheapest(batch + start, end - start, NULL);
        if (best)
            edits[count++] = best->edit;
    }
    return count;
}

static void settle_batch(Reducer *reducer) {
    test_candidates(reducer, reducer->batch, reducer->batch_count);
    const Candidate *winner = cheapest(reducer->batch, reducer->batch_count, NULL);
    Edit edits[LARGEST_BATCH];
    Candidate together = {0};
    size_t count = reducer->kind->exclusive ? 0 : edits_that_held(reducer, edits);
    for (; count > 1 && !together.holds; count = (count + 1) / 2)
        if (make_candidate(reducer, edits, count, &together) && together.cost < winner->cost)
            test_candidates(reducer, &together, 1);
    winner = cheapest(&together, 1, winner);
    if (winner)
        adopt(reducer, winner);
    reducer->batch_count = 0;
    arena_reset(reducer->batch_arena);
}

static void propose(Reducer *reducer, Edit edit) {
    size_t size = reducer->options->batch ? reducer->options->batch : DEFAULT_BATCH;
    if (make_candidate(reducer, &edit, 1, &reducer->batch[reducer->batch_count]))
        reducer->batch_count++;
    if (!reducer->batch_count)
        arena_reset(reducer->batch_arena);
    else if (reducer->batch_count >= size || reducer->batch_count == LARGEST_BATCH)
        settle_batch(reducer);
}

// Last to first as a rule: what a late edit removes need not be tried, and earlier indices stay as they are.
static SiteList list_sites(Reducer *reducer) {
    const EditKind *kind = reducer->kind;
    SiteList sites = {0};
    reducer->serial_count = draft_assign_serials(reducer->best);
    IrValue **values = draft_new(reducer->pass_arena, reducer->best, reducer->serial_count).values;
    size_t count = kind->count ? kind->count(reducer->best) : reducer->serial_count;
    for (size_t i = 0; i < count; i++) {
        size_t site = kind->forwards ? i : count - 1 - i;
        if (kind->count || (site && kind->fits(values[site])))
            VEC_PUSH(reducer->pass_arena, &sites, site);
    }
    return sites;
}

static void try_in_chunks(Reducer *reducer, const SiteList *sites, size_t chunk) {
    for (size_t start = 0; start < sites->count && !must_stop(reducer); start += chunk) {
        size_t count = sites->count - start < chunk ? sites->count - start : chunk;
        for (unsigned variant = 0; variant < reducer->kind->variants; variant++)
            propose(reducer, (Edit){sites->items + start, count, variant});
    }
    settle_batch(reducer);
}

static void run_pass(Reducer *reducer, const EditKind *kind) {
    const ReduceOptions *options = reducer->options;
    reducer->kind = kind;
    for (size_t chunk = kind->in_bulk ? SIZE_MAX : 1; chunk && !must_stop(reducer);
         chunk = chunk > 1 ? (chunk + 1) / 2 : 0) {
        arena_reset(reducer->pass_arena);
        SiteList sites = list_sites(reducer);
        bool samples = kind->uses_samples && options->needs_run;
        reducer->samples =
            samples ? draft_sample_values(reducer->pass_arena, reducer->best, reducer->serial_count,
                                          options->compiler, options->disputed)
                    : NULL;
        chunk = chunk < (sites.count + 1) / 2 ? chunk : (sites.count + 1) / 2;
        if (chunk < kind->least_chunk)
            return;
        try_in_chunks(reducer, &sites, chunk);
    }
}

// Goes round the passes until each has had a turn at the best case. True if any gained.
static bool run_passes(Reducer *reducer, const EditKind *const *passes, size_t count) {
    uint64_t first_cost = reducer->best_cost;
    for (size_t next = 0, idle = 0; idle < count && !reducer->stopped; next = (next + 1) % count) {
        uint64_t cost = reducer->best_cost;
        run_pass(reducer, passes[next]);
        idle = reducer->best_cost < cost ? 0 : idle + 1;
    }
    return reducer->best_cost < first_cost;
}

// Some bugs need dead code or an empty block. This finds the most cleaning that the bug survives.
static bool choose_cleanup(Reducer *reducer) {
    reducer->serial_count = draft_assign_serials(reducer->best);
    for (int level = CLEAN_ALL; level >= CLEAN_UNREACHABLE; level--) {
        Candidate cleaned = {0};
        reducer->cleanup = (Cleanup)level;
        if (make_candidate(reducer, NULL, 0, &cleaned))
            test_candidates(reducer, &cleaned, 1);
        if (cleaned.holds) {
            adopt(reducer, &cleaned);
            return true;
        }
    }
    return false;
}

static void descend(Reducer *reducer) {
    do
        run_passes(reducer, cutting_passes, COUNT_OF(cutting_passes));
    while (run_passes(reducer, polishing_passes, COUNT_OF(polishing_passes)));
}

static Case *starting_point(Arena *arena, const Case *test, const ReduceOptions *options) {
    Case start = {.target = test->target, .module = test->module, .entry = test->entry};
    if (options->needs_run) {
        INVARIANT(test->entry && options->input >= 0 && (size_t)options->input < test->inputs.count);
        start.inputs = (InputList){test->inputs.items + options->input, 1, 1};
    }
    Case *copy = case_clone(arena, &start);
    copy->module->unsupported = NULL;
    return copy;
}

Reduction reduce(Arena *arena, const Case *test, const ReduceOptions *options) {
    Reducer reducer = {.options = options,
                       .best_cost = UINT64_MAX,
                       .lasting = arena_new(),
                       .best_arena = arena_new(),
                       .pass_arena = arena_new(),
                       .batch_arena = arena_new()};
    reducer.best = starting_point(reducer.best_arena, test, options);
    reducer.result.holds = choose_cleanup(&reducer);
    if (reducer.result.holds)
        descend(&reducer);
    // An edit may have failed only for the cleaning that came with it.
    if (reducer.result.holds && reducer.cleanup == CLEAN_ALL) {
        reducer.cleanup = CLEAN_UNUSED;
        if (run_passes(&reducer, cutting_passes, COUNT_OF(cutting_passes)))
            descend(&reducer);
    }
    reducer.result.finished = !reducer.stopped;
    reducer.result.best = case_clone(arena, reducer.best);
    arena_free(reducer.lasting);
    arena_free(reducer.best_arena);
    arena_free(reducer.pass_arena);
    arena_free(reducer.batch_arena);
    return reducer.result;
}

#include "gen/mutate.h"

#include "gen/mutate/editor.h"

enum { TRIES = 40, MOST_AT_ONCE = 4, INHERITED_SETS = 4 };

static const struct {
    const char *name;
    bool (*apply)(Editor *editor);
    bool grows;
} mutations[MUTATION_COUNT] = {
    [MUTATE_INSERT] = {"insert", mutate_insert, true},
    [MUTATE_REPLACE] = {"replace", mutate_replace, true},
    [MUTATE_REWIRE] = {"rewire", mutate_rewire, false},
    [MUTATE_CONSTANT] = {"constant", mutate_constant, false},
    [MUTATE_SIBLING] = {"sibling", mutate_sibling, false},
    [MUTATE_RETYPE] = {"retype", mutate_retype, true},
    [MUTATE_FLIP] = {"flip", mutate_flip, false},
    [MUTATE_BRANCH] = {"branch", mutate_branch, true},
    [MUTATE_LOOP] = {"loop", mutate_loop, true},
    [MUTATE_DELETE] = {"delete", mutate_delete, false},
    [MUTATE_SPLICE] = {"splice", mutate_splice, true},
};

const char *mutation_name(Mutation mutation) {
    return mutations[mutation].name;
}

// A mutation may add arguments, which a caller would not pass.
static bool can_mutate(const Case *test) {
    return test->module && !test->module->unsupported && test->entry && test->entry->blocks.count &&
           !ir_is_called(test->entry);
}

static LaunchShape launch_of(const Case *test) {
    return test->inputs.count ? test->inputs.items[0].shape : (LaunchShape){0};
}

static Gen generator_for(Arena *arena, const Case *test, LaunchShape launch, const GenOptions *options,
                         uint64_t seed) {
    Gen g = generator_new(arena, options, seed);
    g.module = test->module;
    g.function = test->entry;
    g.launch = launch;
    return g;
}

// The parent's first input sets, for the arguments in their new order. These still have their old ids.
// One that is new, or newly uniform, gets no words.
static InputList inherited_inputs(Arena *arena, const Case *parent, const IrFunction *mutant) {
    InputList inputs = {0};
    for (size_t set = 0; set < parent->inputs.count && set < INHERITED_SETS; set++) {
        InputSet input = parent->inputs.items[set];
        const LaneValue *old = input.args;
        input.args = ARENA_ARRAY(arena, LaneValue, mutant->args.count + 1);
        for (size_t i = 0; i < mutant->args.count; i++) {
            const IrValue *argument = mutant->args.items[i];
            if (argument->id < input.arg_count &&
                argument->flags == parent->entry->args.items[argument->id]->flags)
                input.args[i] = old[argument->id];
        }
        input.arg_count = (unsigned)mutant->args.count;
        VEC_PUSH(arena, &inputs, input);
    }
    return inputs;
}

// The mutant has only inherited inputs, which may have gaps.
static Case *mutate_once(Arena *arena, Mutation mutation, const Case *parent, const Case *donor,
                         const GenOptions *options, uint64_t seed) {
    Case bare = *parent;
    bare.inputs = (InputList){0};
    bare.path = bare.source = NULL;
    bare.source_size = 0;
    bare.source_kind = SOURCE_IR;
    Case *mutant = case_clone(arena, &bare);
    GenOptions own = *options;
    own.target = mutant->target;

    Gen g = generator_for(arena, mutant, launch_of(parent), &own, seed);
    Editor editor = editor_new(&g, donor);
    unsigned misplaced = count_misplaced_scalars(&editor), tries = TRIES;
    while (tries && !mutations[mutation].apply(&editor))
        tries--;
    if (!tries)
        return NULL;
    order_arguments(&g);
    mutant->inputs = inherited_inputs(arena, parent, mutant->entry);
    VEC_EACH (input, &mutant->inputs)
        input->shape.lds = g.launch.lds;
    ir_number(mutant->entry);
    ir_remove_dead_code(mutant->entry);

    // LLVM stops with an error at a divergent value in an SGPR's place, which would be a false alarm.
    g = generator_for(arena, mutant, launch_of(parent), &own, seed);
    editor = editor_new(&g, NULL);
    return count_misplaced_scalars(&editor) <= misplaced ? mutant : NULL;
}

static Case *with_inputs(Arena *arena, Case *mutant, uint64_t seed) {
    if (!mutant)
        return NULL;
    InputList inherited = mutant->inputs;
    mutant->inputs = inputs_for(arena, mutant, launch_of(mutant), seed);
    // The first set stays new, so that inputs which a mutation has made useless die out.
    for (size_t set = 0; set < inherited.count; set++) {
        InputSet *old = &inherited.items[set], *fresh = &mutant->inputs.items[set + 1];
        for (unsigned i = 0; i < old->arg_count; i++)
            old->args[i] = old->args[i].count && mutant->entry->args.items[i]->type.kind != TYPE_PTR
                               ? old->args[i]
                               : fresh->args[i];
        *fresh = input_set_copy(arena, old);
    }
    return mutant;
}

Case *mutate_case_by(Arena *arena, Mutation mutation, const Case *parent, const Case *donor,
                     const GenOptions *options, uint64_t seed) {
    return can_mutate(parent)
               ? with_inputs(arena, mutate_once(arena, mutation, parent, donor, options, seed), seed)
               : NULL;
}

static Mutation draw_mutation(Rng *rng, const Case *test, const Case *donor) {
    bool large = test->entry->value_count > weights.largest_mutant;
    unsigned odds[MUTATION_COUNT];
    for (Mutation mutation = 0; mutation < MUTATION_COUNT; mutation++)
        odds[mutation] = (large && mutations[mutation].grows) || (mutation == MUTATE_SPLICE && !donor)
                             ? 0
                             : weights.mutation[mutation];
    return (Mutation)rng_weighted(rng, odds, MUTATION_COUNT);
}

Case *mutate_case(Arena *arena, const Case *parent, const Case *donor, const GenOptions *options,
                  uint64_t seed) {
    if (!can_mutate(parent))
        return NULL;
    Rng rng = rng_new(seed);
    Case *mutant = NULL;
    for (unsigned left = rng_between(&rng, 1, MOST_AT_ONCE), tries = TRIES; left && tries; tries--) {
        const Case *current = mutant ? mutant : parent;
        Mutation mutation = draw_mutation(&rng, current, donor);
        Case *next = mutate_once(arena, mutation, current, donor, options, rng_next(&rng));
        mutant = next ? next : mutant;
        left -= next != NULL;
    }
    return with_inputs(arena, mutant, seed);
}

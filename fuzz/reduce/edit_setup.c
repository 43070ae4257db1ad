// The edits to what surrounds the code: arguments, attributes, flags and inputs.
#include "core/case/grid.h"
#include "fuzz/reduce/draft.h"

#include <string.h>

static bool is_argument(const IrValue *value) {
    return value->op == IR_ARG;
}

static bool drop_argument(Draft *draft, IrValue *arg, unsigned variant) {
    (void)variant;
    IrFunction *function = draft_owner(draft, arg);
    if (function_use_counts(draft->arena, function)[arg->id])
        return false;
    draft_remove_argument(draft, function, arg->id);
    return true;
}

const EditKind drop_arguments = {
    .fits = is_argument, .edit_value = drop_argument, .variants = 1, .in_bulk = true};

static size_t count_attributes(const Case *test) {
    size_t count = 0;
    VEC_EACH (function, &test->module->functions)
        count += (*function)->attributes.count;
    return count;
}

// These say how a shader is entered, or what its launch looks like.
static bool is_essential(const Draft *draft, const char *key) {
    bool describes_launch =
        string_equal(key, "amdgpu-flat-work-group-size") || string_equal(key, "convergent");
    return string_equal(key, "InitialPSInputAddr") || (describes_launch && draft->test->inputs.count);
}

static bool drop_attribute(Draft *draft, size_t index, unsigned variant) {
    (void)variant;
    IrFunction **function = draft->test->module->functions.items;
    for (; index >= (*function)->attributes.count; function++)
        index -= (*function)->attributes.count;
    IrAttribute *attributes = (*function)->attributes.items;
    if (is_essential(draft, attributes[index].key))
        return false;
    for ((*function)->attributes.count--; index < (*function)->attributes.count; index++)
        attributes[index] = attributes[index + 1];
    return true;
}

const EditKind drop_attributes = {
    .count = count_attributes, .edit_item = drop_attribute, .variants = 1, .in_bulk = true};

static size_t count_target_flags(const Case *test) {
    enum { MOST_WORDS = 16 };
    return test->target.flags || test->target.mattr ? MOST_WORDS : test->target.optimise_ir;
}

static bool drop_word(Arena *arena, const char **list, const char *separator, size_t index) {
    StringList words = split(arena, *list ? *list : "", separator), kept = {0};
    for (size_t i = 0; i < words.count; i++)
        if (i != index)
            VEC_PUSH(arena, &kept, words.items[i]);
    *list = kept.count ? join(arena, &kept, separator) : NULL;
    return index < words.count;
}

// The chip, the level and the selector stay: they are what the user asked about.
static bool drop_target_flag(Draft *draft, size_t index, unsigned variant) {
    Target *target = &draft->test->target;
    if (variant < 2)
        return drop_word(draft->arena, variant ? &target->mattr : &target->flags, variant ? "," : " ", index);
    bool changed = target->optimise_ir;
    target->optimise_ir = false;
    return changed;
}

const EditKind drop_target_flags = {
    .count = count_target_flags, .edit_item = drop_target_flag, .variants = 3};

static size_t count_lanes(const Case *test) {
    return test->inputs.count && !test->inputs.items[0].shape.block[0] ? test->target.wave_size : 0;
}

static bool drop_lane(Draft *draft, size_t lane, unsigned variant) {
    (void)variant;
    uint64_t *exec = &draft->test->inputs.items[0].exec, rest = *exec & ~((uint64_t)1 << lane);
    if (!rest || rest == *exec)
        return false;
    *exec = rest;
    return true;
}

const EditKind drop_lanes = {.count = count_lanes, .edit_item = drop_lane, .variants = 1, .in_bulk = true};

enum { LAUNCH_SIZES = 6 }; // those of the grid, then those of the block
enum { TO_LONE_WAVE, TO_ONE, TO_HALF, ONE_WAVE_LESS, ONE_LESS, LAUNCH_VARIANTS };

static size_t count_launch_sizes(const Case *test) {
    return test->inputs.count && test->inputs.items[0].shape.block[0] ? LAUNCH_SIZES : 0;
}

// The largest size stays, since the code depends on it.
static void allow_smaller_groups(Draft *draft) {
    IrFunction *entry = draft->test->entry;
    GroupSizes sizes = grid_group_sizes(entry);
    memset(entry->required_group, 0, sizeof entry->required_group);
    if (sizes.least > 1)
        ir_set_attribute(entry, "amdgpu-flat-work-group-size",
                         arena_printf(draft->arena, "1,%u", sizes.most));
}

static bool shrink_size(Draft *draft, size_t index, unsigned variant) {
    InputSet *input = &draft->test->inputs.items[0];
    LaunchShape shape = input->shape;
    unsigned wave_size = draft->test->target.wave_size;
    uint32_t *size = index < 3 ? &shape.groups[index] : &shape.block[index - 3];
    if (variant == TO_LONE_WAVE) {
        input->shape = (LaunchShape){.lds = shape.lds};
        return index == 0;
    }
    const uint32_t less[] = {
        [TO_ONE] = *size - 1, [TO_HALF] = *size / 2, [ONE_WAVE_LESS] = wave_size, [ONE_LESS] = 1};
    if (*size <= 1 || less[variant] >= *size)
        return false;
    *size -= less[variant];
    if (index >= 3)
        allow_smaller_groups(draft);
    input_set_shape(input, shape, wave_size);
    return true;
}

const EditKind shrink_launch = {
    .count = count_launch_sizes, .edit_item = shrink_size, .variants = LAUNCH_VARIANTS};

// One for each argument, and the last for memory and the place in the grid.
static size_t count_inputs(const Case *test) {
    return test->inputs.count ? test->inputs.items[0].arg_count + 1 : 0;
}

enum { TO_ZERO, TO_FIRST_LANE, ONLY_IDLE_LANES, INPUT_VARIANTS };

// A lane takes the value of the last one that is kept, so that the values print as few runs.
static bool simplify_input(Draft *draft, size_t index, unsigned variant) {
    InputSet *input = &draft->test->inputs.items[0];
    if (index == input->arg_count) {
        if (variant == TO_ZERO)
            input->memory_seed = 0;
        else
            input->place = (GridPlace){0};
        return true;
    }
    if (variant == TO_ZERO && draft->test->entry->args.items[index]->type.kind == TYPE_PTR)
        return false;
    if (variant != ONLY_IDLE_LANES)
        input->args[index].later_waves = 0;
    uint64_t kept = variant == ONLY_IDLE_LANES ? input->exec : 0;
    for (unsigned word = 0; word < input->args[index].count; word++) {
        uint32_t *lanes = input->args[index].words[word].lane;
        uint32_t value = variant == TO_ZERO ? 0 : lanes[__builtin_ctzll(input->exec)];
        for (unsigned lane = 0; lane < MAX_LANES; lane++)
            lanes[lane] = value = kept >> lane & 1 ? lanes[lane] : value;
    }
    return true;
}

const EditKind simplify_inputs = {
    .count = count_inputs, .edit_item = simplify_input, .variants = INPUT_VARIANTS};

enum { WORDS_OF_AN_ENTRY = 4 };

static size_t count_given_entries(const Case *test) {
    return test->inputs.count
               ? (test->inputs.items[0].given.count + WORDS_OF_AN_ENTRY - 1) / WORDS_OF_AN_ENTRY
               : 0;
}

// Entries go from the last to the first, so that the others keep their numbers.
static bool drop_given_entry(Draft *draft, size_t index, unsigned variant) {
    (void)variant;
    GivenWordList *words = &draft->test->inputs.items[0].given;
    size_t first = index * WORDS_OF_AN_ENTRY, end = LESSER(first + WORDS_OF_AN_ENTRY, words->count);
    if (first >= end)
        return false;
    memmove(words->items + first, words->items + end, (words->count - end) * sizeof *words->items);
    words->count -= end - first;
    return true;
}

const EditKind drop_given_words = {
    .count = count_given_entries, .edit_item = drop_given_entry, .variants = 1, .in_bulk = true};

#include "core/case/input.h"

unsigned lane_value_word_count(IrType type) {
    unsigned words = 0;
    for (unsigned i = 0, leaves = ir_type_leaf_count(type); i < leaves; i++)
        words += (ir_type_leaf(type, i).bits + 31U) / 32;
    return words;
}

LaneValue lane_value_new(Arena *arena, IrType type) {
    unsigned count = lane_value_word_count(type);
    return (LaneValue){ARENA_ARRAY(arena, LaneWord, count), count};
}

LaneValue lane_value_of_wave(LaneValue value, unsigned wave) {
    return (LaneValue){value.words + (size_t)LESSER(wave, value.later_waves) * value.count, value.count};
}

uint64_t shape_group_count(const LaunchShape *shape) {
    return (uint64_t)GREATER(shape->groups[0], 1) * GREATER(shape->groups[1], 1) *
           GREATER(shape->groups[2], 1);
}

void input_set_shape(InputSet *input, LaunchShape shape, unsigned wave_size) {
    input->shape = shape;
    input->place = (GridPlace){0};
    input->exec = wave_mask((unsigned)LESSER(shape_group_items(&shape), wave_size));
}

InputSet input_set_copy(Arena *arena, const InputSet *input) {
    InputSet copy = *input;
    copy.args = arena_copy(arena, input->args, input->arg_count * sizeof(LaneValue));
    for (unsigned i = 0; i < copy.arg_count; i++)
        copy.args[i].words =
            arena_copy(arena, copy.args[i].words,
                       copy.args[i].count * (copy.args[i].later_waves + 1UL) * sizeof(LaneWord));
    copy.fills = (FillList){0};
    VEC_EACH (fill, &input->fills)
        VEC_PUSH(arena, &copy.fills, *fill);
    copy.given = (GivenWordList){0};
    VEC_EACH (word, &input->given)
        VEC_PUSH(arena, &copy.given, *word);
    return copy;
}

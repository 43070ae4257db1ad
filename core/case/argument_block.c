#include "core/case/argument_block.h"

bool argument_is_uniform(const IrFunction *function, const IrValue *argument) {
    return function->stage == STAGE_KERNEL || argument->flags & IR_INREG;
}

static uint32_t place(const IrFunction *function, bool uniform, uint32_t start, uint32_t *offsets) {
    for (size_t i = 0; i < function->args.count; i++) {
        const IrValue *argument = function->args.items[i];
        if (argument_is_uniform(function, argument) == uniform) {
            offsets[i] = start;
            start += lane_value_word_count(argument->type) * (uniform ? 4 : BLOCK_ROW);
        }
    }
    return (start + BLOCK_ROW - 1) / BLOCK_ROW * BLOCK_ROW;
}

ArgumentBlock argument_block(Arena *arena, const IrFunction *function) {
    uint32_t *offsets = ARENA_ARRAY(arena, uint32_t, function->args.count);
    uint32_t results = place(function, false, place(function, true, 0, offsets), offsets);
    bool returns = function->return_type.kind != TYPE_VOID;
    uint32_t marks = results + (returns ? lane_value_word_count(function->return_type) * BLOCK_ROW : 0);
    return (ArgumentBlock){offsets, results, marks, function->stage == STAGE_KERNEL ? 0 : marks + BLOCK_ROW};
}

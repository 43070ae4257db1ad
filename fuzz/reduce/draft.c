#include "fuzz/reduce/draft.h"

#include "core/ir/float_format.h"
#include "oracle/interp/interp.h"

#include <string.h>

unsigned draft_assign_serials(Case *test) {
    unsigned next = 1;
    VEC_EACH (function, &test->module->functions) {
        VEC_EACH (arg, &(*function)->args)
            (*arg)->line = next++;
        VEC_EACH (block, &(*function)->blocks)
            IR_EACH_INST (inst, *block)
                inst->line = next++;
    }
    return next;
}

typedef struct {
    Arena *arena;
    Sample *samples;
} Sampler;

// In a loop, each lane keeps the last value that it had.
static void take_sample(void *context, const IrValue *inst, const LaneValue *value, uint64_t defined) {
    Sampler *sampler = context;
    Sample *sample = &sampler->samples[inst->line];
    if (!sample->value.words)
        sample->value = lane_value_new(sampler->arena, inst->type);
    sample->lanes |= defined;
    for (unsigned word = 0; word < sample->value.count; word++)
        for (unsigned lane = 0; lane < MAX_LANES; lane++)
            if (defined >> lane & 1)
                sample->value.words[word].lane[lane] = value->words[word].lane[lane];
}

const Sample *draft_sample_values(Arena *arena, const Case *test, unsigned serial_count,
                                  const Capabilities *compiler, bool disputed) {
    Sampler sampler = {arena, ARENA_ARRAY(arena, Sample, serial_count)};
    const InputSet *input = &test->inputs.items[0];
    for (unsigned i = 0; i < input->arg_count; i++)
        take_sample(&sampler, test->entry->args.items[i], &input->args[i], input->exec);
    InterpOptions options = {.disputed = disputed, .watch = take_sample, .context = &sampler};
    Expectation unused;
    interp_run(arena, interp_new(arena, test->entry, &test->target, compiler), input, &options, &unused);
    return sampler.samples;
}

static void enter(Draft *draft, IrValue *value, IrFunction *owner) {
    draft->values[value->line] = value;
    draft->owners[value->line] = owner;
}

Draft draft_new(Arena *arena, const Case *test, unsigned serial_count) {
    Draft draft = {.arena = arena,
                   .test = case_clone(arena, test),
                   .values = ARENA_ARRAY(arena, IrValue *, serial_count),
                   .owners = ARENA_ARRAY(arena, IrFunction *, serial_count)};
    VEC_EACH (function, &draft.test->module->functions) {
        VEC_EACH (arg, &(*function)->args)
            enter(&draft, *arg, *function);
        VEC_EACH (block, &(*function)->blocks)
            IR_EACH_INST (inst, *block)
                enter(&draft, inst, *function);
    }
    return draft;
}

IrFunction *draft_owner(const Draft *draft, const IrValue *value) {
    return value->parent ? value->parent->parent : draft->owners[value->line];
}

bool draft_replace(Draft *draft, IrValue *value, IrValue *replacement) {
    if (!replacement || replacement == value)
        return false;
    ir_replace_uses(draft_owner(draft, value), value, replacement);
    if (value->parent)
        ir_remove(value);
    return true;
}

IrValue *draft_number(IrModule *module, double number, IrType type) {
    return ir_const(module, type,
                    type.kind == TYPE_FLOAT ? fp_from_double(number, ir_format(type)) : (Uint128)number);
}

// Sums that round in different places, and a product, which keeps the sign of a zero.
IrValue *draft_plain_operation(IrBuilder *builder, IrValue *value, unsigned variant) {
    static const struct {
        IrOp op;
        double operand;
    } on_floats[PLAIN_OPERATIONS] = {
        {IR_FADD, 1}, {IR_FADD, -1}, {IR_FADD, 0.3}, {IR_FADD, -7.7}, {IR_FMUL, 3}};
    IrModule *module = builder->block->parent->parent;
    if (value->type.kind == TYPE_FLOAT)
        return ir_emit_binary(builder, on_floats[variant].op, value,
                              draft_number(module, on_floats[variant].operand, value->type));
    return variant ? NULL : ir_emit_binary(builder, IR_ADD, value, draft_number(module, 1, value->type));
}

unsigned *function_use_counts(Arena *arena, IrFunction *function) {
    ir_number(function);
    unsigned *counts = ARENA_ARRAY(arena, unsigned, function->value_count);
    VEC_EACH (block, &function->blocks)
        IR_EACH_INST (inst, *block)
            VEC_EACH (operand, &inst->operands)
                if (((*operand)->parent || (*operand)->op == IR_ARG) &&
                    (*operand)->id < function->value_count)
                    counts[(*operand)->id]++;
    return counts;
}

InputSet *draft_input(const Draft *draft, const IrFunction *function) {
    return function == draft->test->entry && draft->test->inputs.count ? draft->test->inputs.items : NULL;
}

IrValue *draft_add_argument(Draft *draft, IrFunction *function, IrType type, bool uniform,
                            const LaneValue *value) {
    InputSet *input = draft_input(draft, function);
    if (input) {
        LaneValue *args = ARENA_ARRAY(draft->arena, LaneValue, input->arg_count + 1);
        memcpy(args, input->args, input->arg_count * sizeof *args);
        args[input->arg_count++] = value ? *value : lane_value_new(draft->arena, type);
        input->args = args;
    }
    return ir_arg_new(function, type, uniform && function->stage != STAGE_KERNEL);
}

static void close_gap(void *items, size_t count, size_t index, size_t size) {
    memmove((char *)items + index * size, (char *)items + (index + 1) * size, (count - index - 1) * size);
}

void draft_remove_argument(Draft *draft, IrFunction *function, size_t index) {
    InputSet *input = draft_input(draft, function);
    if (input)
        close_gap(input->args, input->arg_count--, index, sizeof *input->args);
    close_gap(function->args.items, function->args.count--, index, sizeof(IrValue *));
    if (function->stage != STAGE_CALLABLE)
        return;
    VEC_EACH (caller, &function->parent->functions)
        VEC_EACH (block, &(*caller)->blocks)
            IR_EACH_INST (inst, *block)
                if (inst->callee == function)
                    close_gap(inst->operands.items, inst->operands.count--, index, sizeof(IrValue *));
}

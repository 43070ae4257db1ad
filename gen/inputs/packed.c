// Inputs on which matrix products, dot products and scaled conversions are exact. What flows to their
// operands gets small numbers in the format that they read, whatever type carries them there.
#include "core/case/memory.h"
#include "core/ir/signature.h"
#include "gen/inputs/chooser.h"

// FILL_MIXED where any bits will do.
static FillKind fill_for(IrElement element) {
    if (element.kind == ELEMENT_PAIR)
        return FILL_SPARSITY;
    if (element.format == FMT_E8M0)
        return FILL_SCALES;
    if (element.format && element.bits == 8)
        return FILL_WHOLE_FP8;
    return element.bits < 16 ? FILL_MIXED : fill_of_floats(element.format, true);
}

typedef struct {
    Survey *survey;
    FillKind kind;
    bool *seen; // by value id
} Trace;

static const IrValue *base_of(const IrValue *pointer) {
    while (pointer->op == IR_GEP || pointer->op == IR_ADDRSPACECAST || pointer->op == IR_BITCAST)
        pointer = pointer->operands.items[0];
    return pointer;
}

static void trace(Trace *from, const IrValue *value);

// Tiles pass through LDS, and in unoptimised code everything passes through the stack.
static void trace_stores_to(Trace *from, const IrValue *variable) {
    VEC_EACH (block, &from->survey->function->blocks)
        IR_EACH_INST (inst, *block)
            if ((inst->op == IR_STORE || inst->op == IR_MEMCPY) &&
                base_of(inst->operands.items[inst->op == IR_STORE]) == variable)
                trace(from, inst->operands.items[inst->op != IR_STORE]);
}

static bool carries_operand(const IrValue *inst, size_t index) {
    switch (ir_op_info(inst->op)->form) {
    case FORM_CAST:
    case FORM_UNARY:
    case FORM_PHI:
    case FORM_FLOAT_BINARY:
        return true;
    case FORM_SELECT:
        return index > 0;
    case FORM_INSERTELEMENT:
    case FORM_SHUFFLEVECTOR:
    case FORM_INSERTVALUE:
        return index < 2;
    case FORM_EXTRACTELEMENT:
    case FORM_EXTRACTVALUE:
    case FORM_GEP:
    case FORM_LOAD:
        return index == 0;
    default:
        return index == 0 && ir_op_in(inst->op, IR_FAMILY_READLANE);
    }
}

static void trace(Trace *from, const IrValue *value) {
    if ((value->op != IR_ARG && !value->parent) || from->seen[value->id])
        return;
    from->seen[value->id] = true;
    if (value->op == IR_ARG)
        from->survey->packed_fills[value->id] |= 1U << from->kind;
    if (value->op == IR_ALLOCA)
        trace_stores_to(from, value);
    if (value->op == IR_LOAD && base_of(value->operands.items[0])->op == IR_GLOBAL)
        trace_stores_to(from, base_of(value->operands.items[0]));
    Trace onward = *from;
    if ((value->op == IR_FPEXT || value->op == IR_FPTRUNC) && value->operands.items[0]->type.format)
        onward.kind = fill_of_floats(value->operands.items[0]->type.format, true);
    for (size_t i = 0; i < value->operands.count; i++)
        if (carries_operand(value, i))
            trace(&onward, value->operands.items[i]);
}

void survey_packed_operands(Arena *arena, Survey *survey, const IrValue *inst) {
    bool is_matrix = ir_op_in(inst->op, IR_FAMILY_MFMA) || ir_op_in(inst->op, IR_FAMILY_WMMA);
    if (!is_matrix && !ir_op_in(inst->op, IR_FAMILY_DOT) && !ir_op_in(inst->op, IR_FAMILY_NARROW))
        return;
    const IrFunction *function = survey->function;
    if (!survey->packed_fills) {
        survey->packed_fills = ARENA_ARRAY(arena, uint32_t, function->args.count + 1);
        survey->packed_seen = ARENA_ARRAY(arena, bool, FILL_KIND_COUNT *(size_t)function->value_count);
    }
    survey->needs_whole_wave |= ir_op_has(inst->op, OP_WAVE);
    survey->has_matrix |= is_matrix;
    IrParts parts = ir_parts(inst);
    for (IrPart part = PART_A; part < PART_COUNT; part++) {
        FillKind kind = fill_for(parts.elements[part]);
        if (!ir_has_part(&parts, part) || (kind == FILL_MIXED && (!is_matrix || part > PART_B)))
            continue;
        survey->all_packed_fills |= 1U << kind;
        trace(&(Trace){survey, kind, survey->packed_seen + kind * (size_t)function->value_count},
              inst->operands.items[parts.operands[part]]);
    }
}

static FillKind one_of(Rng *rng, uint32_t kinds) {
    for (unsigned skipped = rng_below(rng, (unsigned)__builtin_popcount(kinds)); skipped; skipped--)
        kinds &= kinds - 1;
    return (FillKind)__builtin_ctz(kinds);
}

// Memory's words are cut up or joined to make the argument's.
static void fill_value(Chooser *chooser, const IrValue *argument, FillKind kind) {
    LaneValue *value = &chooser->input.args[argument->id];
    unsigned bits = argument->type.bits < 32 ? argument->type.bits : 32;
    uint64_t seed = rng_next(&chooser->rng);
    for (unsigned lane = 0; lane < MAX_LANES; lane++) {
        uint64_t start = is_uniform_argument(chooser->survey->function, argument) ? 0 : (uint64_t)lane << 16;
        for (uint64_t i = 0, at = start; i < value->count; i++, at += 4)
            value->words[i].lane[lane] =
                (kind ? filled_word(kind, seed, at) : scramble(seed + at)) & wave_mask(bits);
    }
}

// On gfx11 every 16 lanes must hold the same A and B. Pointers are left, as the lanes also store through
// them.
static void repeat_rows(Chooser *chooser, const IrValue *argument) {
    LaneValue *value = &chooser->input.args[argument->id];
    for (unsigned i = 0; i < value->count; i++)
        for (unsigned lane = 16; lane < MAX_LANES; lane++)
            value->words[i].lane[lane] = value->words[i].lane[lane % 16];
}

static void fill_regions(Arena *arena, Chooser *chooser) {
    const Survey *survey = chooser->survey;
    FillKind common = survey->all_packed_fills ? one_of(&chooser->rng, survey->all_packed_fills) : FILL_MIXED;
    FillList fills = {0};
    VEC_PUSH(arena, &fills, (Fill){common, 0});
    VEC_EACH (argument, &survey->function->args) {
        uint32_t kinds = survey->packed_fills[(*argument)->id];
        if ((*argument)->type.kind == TYPE_PTR && (*argument)->id + 1 < MOST_FILLS)
            VEC_PUSH(arena, &fills,
                     (Fill){kinds                            ? one_of(&chooser->rng, kinds)
                            : rng_percent(&chooser->rng, 50) ? common
                                                             : FILL_MIXED,
                            region_start((*argument)->id)});
    }
    chooser->input.fills = fills;
    chooser->input.memory_seed += !chooser->input.memory_seed;
}

void suit_packed_operands(Arena *arena, Chooser *chooser) {
    const Survey *survey = chooser->survey;
    if (!survey->packed_fills || !rng_percent(&chooser->rng, survey->has_matrix ? 90 : 50))
        return;
    Generation generation = chooser->target->chip->generation;
    bool repeats = survey->has_matrix && (generation == GFX11 || generation == GFX11_5);
    if (survey->needs_whole_wave)
        chooser->input.exec = wave_mask(chooser->target->wave_size);
    fill_regions(arena, chooser);
    VEC_EACH (argument, &survey->function->args) {
        uint32_t kinds = survey->packed_fills[(*argument)->id];
        IrTypeKind kind = (*argument)->type.kind;
        if (!kinds || (kind != TYPE_INT && kind != TYPE_FLOAT) ||
            survey->roles[(*argument)->id][0] > ROLE_FLOAT)
            continue;
        fill_value(chooser, *argument, one_of(&chooser->rng, kinds));
        if (repeats)
            repeat_rows(chooser, *argument);
    }
}

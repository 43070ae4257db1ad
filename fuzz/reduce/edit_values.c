// The edits that replace a value by something simpler.
#include "fuzz/reduce/draft.h"

static bool is_result(const IrValue *value) {
    return value->parent && value->type.kind != TYPE_VOID;
}

static bool has_value(const IrValue *value) {
    return value->type.kind != TYPE_VOID;
}

// NULL if it never had a value.
static const Sample *sample_of(const Draft *draft, const IrValue *value) {
    return draft->samples && draft->samples[value->line].lanes ? &draft->samples[value->line] : NULL;
}

static bool is_uniform(const Sample *sample) {
    unsigned first = (unsigned)__builtin_ctzll(sample->lanes);
    for (unsigned word = 0; word < sample->value.count; word++)
        for (unsigned lane = first; lane < MAX_LANES; lane++)
            if ((sample->lanes >> lane & 1) &&
                sample->value.words[word].lane[lane] != sample->value.words[word].lane[first])
                return false;
    return true;
}

// Lanes that had no value take that of the first one that had.
static LaneValue in_all_lanes(Arena *arena, const Sample *sample, IrType type) {
    LaneValue filled = lane_value_new(arena, type);
    unsigned first = (unsigned)__builtin_ctzll(sample->lanes);
    for (unsigned word = 0; word < filled.count; word++)
        for (unsigned lane = 0; lane < MAX_LANES; lane++)
            filled.words[word].lane[lane] =
                sample->value.words[word].lane[sample->lanes >> lane & 1 ? lane : first];
    return filled;
}

static bool can_be_argument(const Draft *draft, IrType type) {
    if (type.kind == TYPE_PTR)
        return !type.length && type.space != SPACE_SCRATCH && (type.space != SPACE_FLAT || !draft->samples);
    if (type.bits == 32 && !type.length)
        return true;
    // Before gfx8 the two selectors disagree on how a half is passed.
    bool usual_element = (type.bits == 16 && draft->test->target.chip->generation >= GFX8) ||
                         type.bits == 32 || type.bits == 64;
    return compiler_can(draft->compiler, CAN_WIDE_ARGUMENTS) && usual_element &&
           (!type.length || ir_type_store_size(type) % 4 == 0);
}

// The argument gets what the value held in each lane, so the rest of the shader computes what it did.
static bool replace_by_argument(Draft *draft, IrValue *value, unsigned in_vgpr) {
    IrFunction *function = value->parent->parent;
    const Sample *sample = sample_of(draft, value);
    bool is_narrow = value->type.kind == TYPE_INT && !value->type.length && value->type.bits < 32;
    IrType type = is_narrow && !can_be_argument(draft, value->type) ? IR_I32 : value->type;
    if (ir_is_called(function) || !can_be_argument(draft, type) ||
        (!in_vgpr && sample && !is_uniform(sample)) ||
        function->stage == (in_vgpr ? STAGE_KERNEL : STAGE_CALLABLE) ||
        (type.kind == TYPE_PTR && draft->samples && !sample))
        return false;
    LaneValue held = sample ? in_all_lanes(draft->arena, sample, type) : lane_value_new(draft->arena, type);
    IrValue *replacement = draft_add_argument(draft, function, type, !in_vgpr, &held);
    IrBuilder here = {value->parent, value};
    while (here.before->op == IR_PHI)
        here.before = here.before->next;
    if (ir_type_equal(value->type, IR_I1))
        replacement = ir_emit_compare(&here, ICMP_NE, replacement, ir_zero(function->parent, type));
    else if (!ir_type_equal(value->type, type))
        replacement = IR_EMIT(&here, IR_TRUNC, value->type, replacement);
    return draft_replace(draft, value, replacement);
}

const EditKind use_argument = {
    .fits = is_result, .edit_value = replace_by_argument, .variants = 2, .uses_samples = true};

static bool is_lane_number(const IrValue *value) {
    return value->parent && ir_op_has(value->op, OP_PER_LANE) && value->parent->parent->stage == STAGE_KERNEL;
}

// A kernel has no divergent arguments, so it needs the lane's number and loads. A plain function has them.
static bool leave_kernel(Draft *draft, IrValue *value, unsigned variant) {
    (void)variant;
    value->parent->parent->stage = STAGE_CALLABLE;
    return replace_by_argument(draft, value, true);
}

const EditKind use_plain_function = {
    .fits = is_lane_number, .edit_value = leave_kernel, .variants = 1, .uses_samples = true};

static IrValue *constant_from_lane(IrModule *module, IrType type, const LaneWord **word, unsigned lane) {
    IrValue *constant = ir_zero(module, type);
    for (unsigned i = 0; i < constant->operands.count; i++)
        constant->operands.items[i] = constant_from_lane(module, ir_type_member(type, i), word, lane);
    for (unsigned shift = 0; constant->op == IR_CONST && shift < type.bits; shift += 32, ++*word)
        constant->bits |= shift < 128 ? (Uint128)(*word)->lane[lane] << shift : 0;
    return constant;
}

// The value that it had in its first lane; or else 0 and 1. An address would only become a stray one.
static bool replace_by_constant(Draft *draft, IrValue *value, unsigned variant) {
    IrModule *module = draft->test->module;
    const Sample *sample = sample_of(draft, value);
    if (value->type.kind == TYPE_PTR || (variant && (sample || ir_type_is_aggregate(value->type))))
        return false;
    if (!sample)
        return draft_replace(draft, value,
                             variant ? draft_number(module, 1, value->type) : ir_zero(module, value->type));
    const LaneWord *words = sample->value.words;
    return draft_replace(
        draft, value,
        constant_from_lane(module, value->type, &words, (unsigned)__builtin_ctzll(sample->lanes)));
}

const EditKind use_constant = {
    .fits = has_value, .edit_value = replace_by_constant, .variants = 2, .uses_samples = true};

// The values of its own type that it is computed from, nearest first, looking through other types.
static IrValue *source_of(IrValue *value, unsigned number) {
    enum { FURTHEST = 24 };
    IrValue *queue[FURTHEST] = {value};
    for (size_t next = 0, count = 1; next < count; next++) {
        if (next && ir_type_equal(queue[next]->type, value->type)) {
            if (number-- == 0)
                return queue[next];
            continue;
        }
        VEC_EACH (operand, &queue[next]->operands)
            if (count < FURTHEST && queue[next]->parent &&
                (!ir_is_constant(*operand) || value->op == IR_SELECT || value->op == IR_PHI ||
                 value->op == IR_INSERTVALUE || value->op == IR_INSERTELEMENT))
                queue[count++] = *operand;
    }
    return NULL;
}

enum { SOURCES_TRIED = 3 };

static bool replace_by_operand(Draft *draft, IrValue *value, unsigned variant) {
    return draft_replace(draft, value, source_of(value, variant));
}

const EditKind use_operand = {.fits = is_result, .edit_value = replace_by_operand, .variants = SOURCES_TRIED};

// Keeps a chain whole, on whichever side its links are: it takes the earliest or the latest instruction.
static bool replace_by_link(Draft *draft, IrValue *value, unsigned latest) {
    IrValue *link = source_of(value, 0);
    for (unsigned i = 1; i < SOURCES_TRIED; i++) {
        IrValue *other = source_of(value, i);
        if (other && other->parent && (!link->parent || (other->line > link->line) == latest))
            link = other;
    }
    return draft_replace(draft, value, link);
}

// One at a time, a long chain takes as many compilations as it has links. This drops half of them, then a
// quarter, and so on.
const EditKind skip_stretches = {
    .fits = is_result, .edit_value = replace_by_link, .variants = 2, .in_bulk = true, .least_chunk = 16};

// Many bugs need some instruction in a place, and any will do. This makes it the same one in all duplicates.
static bool replace_by_plain_operation(Draft *draft, IrValue *value, unsigned variant) {
    IrBuilder here = {value->parent, value};
    IrValue **operands = value->operands.items;
    if (value->op == IR_ICMP) {
        value->predicate = variant ? ICMP_NE : ICMP_EQ;
        return variant < 2;
    }
    if (value->op == IR_PHI || value->type.bits < 8 || value->type.kind == TYPE_PTR)
        return false;
    if (value->op == IR_SUB && operands[1]->op == IR_CONST && !variant) {
        IrValue *negated = ir_const(draft->test->module, value->type, -operands[1]->bits);
        return draft_replace(draft, value, ir_emit_binary(&here, IR_ADD, operands[0], negated));
    }
    IrValueList sources = {0};
    VEC_EACH (operand, &value->operands)
        if (ir_type_equal((*operand)->type, value->type) && (!variant || !ir_is_constant(*operand)))
            VEC_PUSH(draft->arena, &sources, *operand);
    if (!variant)
        return sources.count > 1 &&
               draft_replace(draft, value,
                             ir_emit_binary(&here, value->type.kind == TYPE_FLOAT ? IR_FADD : IR_ADD,
                                            sources.items[0], sources.items[1]));
    size_t source = (variant - 1) / PLAIN_OPERATIONS;
    return source < sources.count && draft_replace(draft, value,
                                                   draft_plain_operation(&here, sources.items[source],
                                                                         (variant - 1) % PLAIN_OPERATIONS));
}

const EditKind use_plain_operation = {
    .fits = is_result, .edit_value = replace_by_plain_operation, .variants = 1 + 2 * PLAIN_OPERATIONS};

IrOp plain_sibling(IrOp op) {
    return op == IR_S_SENDMSGHALT ? IR_S_SENDMSG : op == IR_WQM_DEMOTE ? IR_KILL : op;
}

static bool has_plain_sibling(const IrValue *value) {
    return plain_sibling(value->op) != value->op;
}

static bool replace_by_plain_sibling(Draft *draft, IrValue *value, unsigned variant) {
    (void)draft, (void)variant;
    value->op = plain_sibling(value->op);
    return true;
}

const EditKind use_plain_sibling = {
    .fits = has_plain_sibling, .edit_value = replace_by_plain_sibling, .variants = 1};

static bool is_instruction(const IrValue *value) {
    return value->parent != NULL;
}

enum { OPERANDS_SIMPLIFIED = 6 };

// Immediates stay, as most of their values are not legal.
static bool simplify_constant(Draft *draft, IrValue *inst, unsigned variant) {
    unsigned index = variant / 2;
    if (index >= inst->operands.count || ir_needs_constant(inst, index) || inst->op == IR_ASM ||
        inst->op == IR_UNKNOWN)
        return false;
    IrValue **operand = &inst->operands.items[index];
    IrType type = (*operand)->type;
    if (!ir_is_constant(*operand) || type.kind == TYPE_PTR || (variant % 2 && ir_type_is_aggregate(type)))
        return false;
    *operand = variant % 2 ? draft_number(draft->test->module, 1, type) : ir_zero(draft->test->module, type);
    return true;
}

const EditKind simplify_constants = {
    .fits = is_instruction, .edit_value = simplify_constant, .variants = 2 * OPERANDS_SIMPLIFIED};

// Without these two a program means something else.
enum { KEPT_FLAGS = IR_INREG | IR_CONVERGENT };

static bool has_flags(const IrValue *value) {
    return value->op != IR_ASM && ((value->flags & ~(unsigned)KEPT_FLAGS) || value->accuracy > 0 ||
                                   (value->op == IR_ARG && value->align));
}

// All at once, or one of the first few.
static bool drop_flag(Draft *draft, IrValue *value, unsigned variant) {
    (void)draft;
    unsigned flags = value->flags & ~(unsigned)KEPT_FLAGS;
    for (unsigned i = 1; i < variant; i++)
        flags &= flags - 1;
    value->flags &= ~(variant ? flags & -flags : flags);
    value->accuracy = variant ? value->accuracy : 0;
    if (value->op == IR_ARG)
        value->align = 0;
    return true;
}

const EditKind drop_flags = {.fits = has_flags, .edit_value = drop_flag, .variants = 4};

// Emits instructions, and tracks by construction which are uniform and which are fully defined.
#include "gen/generator.h"
#include "gen/numbers.h"
#include "gen/ranges.h"

static bool is_tracked(const IrValue *value) {
    return !ir_is_constant(value) && value->op != IR_GLOBAL;
}

Facts facts_of(const Gen *g, const IrValue *value) {
    return is_tracked(value) ? g->facts.items[value->id] : (Facts){.uniform = true, .used = true};
}

Facts *edit_facts(Gen *g, const IrValue *value) {
    INVARIANT(is_tracked(value));
    return &g->facts.items[value->id];
}

void mark_used(Gen *g, const IrValue *value) {
    if (is_tracked(value))
        edit_facts(g, value)->used = true;
}

IrValue *mark_open(Gen *g, IrValue *inst) {
    edit_facts(g, inst)->certainty = OPEN;
    return inst;
}

bool meets(const Gen *g, const IrValue *value, Want want) {
    Facts facts = facts_of(g, value);
    return (facts.uniform || !want.uniform) && facts.certainty <= want.allowed &&
           ir_type_equal(value->type, want.type);
}

static bool infer_uniform(IrOp op, bool operands_uniform) {
    if (ir_op_has(op, OP_UNIFORM))
        return true;
    switch (op) {
    case IR_WQM_VOTE:
        return operands_uniform;
    case IR_PHI:
    case IR_ALLOCA:
        return false;
    default:
        return operands_uniform && !ir_op_has(op, OP_WAVE | OP_PER_LANE | OP_EFFECT);
    }
}

static Certainty infer_certainty(const Gen *g, const IrValue *inst, Certainty operands) {
    IrOp op = inst->op;
    bool flushed = flushes(g) && inst->type.kind == TYPE_FLOAT && inst->type.bits == 32;
    // Arbitrary bits are often a denormal, which may or may not be flushed.
    if (flushed && (op == IR_BITCAST || ir_op_has(op, OP_READS)))
        return OPEN;
    if (op == IR_MINNUM || op == IR_MAXNUM || op == IR_FMED3 || ir_op_has(op, OP_INEXACT))
        return OPEN;
    if (operands == EXACT)
        return ir_op_has(op, OP_ROUNDS) ? ANY_NAN : EXACT;
    if (operands == ANY_NAN && (op == IR_BITCAST || op == IR_CLASS || op == IR_IS_FPCLASS))
        return OPEN;
    return operands == ANY_NAN && inst->type.kind == TYPE_INT ? EXACT : operands;
}

Facts infer_facts(const Gen *g, const IrValue *inst) {
    Facts all = {.uniform = true};
    VEC_EACH (operand, &inst->operands) {
        Facts facts = facts_of(g, *operand);
        all.uniform &= facts.uniform;
        all.certainty = facts.certainty > all.certainty ? facts.certainty : all.certainty;
    }
    return (Facts){infer_uniform(inst->op, all.uniform), false, infer_certainty(g, inst, all.certainty)};
}

IrValue *track(Gen *g, IrValue *value, Facts facts) {
    value->id = (unsigned)g->facts.count;
    VEC_PUSH(g->arena, &g->facts, facts);
    return value;
}

static bool is_approximate(const IrValue *value) {
    return ir_op_has(value->op, OP_INEXACT) || value->accuracy > 0 ||
           (value->type.kind == TYPE_FLOAT && value->flags & (IR_AFN | IR_ARCP | IR_REASSOC));
}

// Whether the result of `user` tells little of that operand.
static bool hides(const Gen *g, const IrValue *user, size_t operand) {
    IrValue *const *in = user->operands.items;
    unsigned bits = in[operand]->type.bits;
    const IrValue *second = user->operands.count > 1 ? splat_of(in[1]) : NULL;
    // Bounds blur an operand, and grow wider or are lost with each further step.
    if (is_approximate(user) || (is_approximate(in[operand]) && ir_op_has(user->op, OP_ROUNDS)) ||
        ir_op_in(user->op, IR_FAMILY_TO_WHOLE))
        return true;
    if (user->op == IR_AND || user->op == IR_LSHR || user->op == IR_ASHR)
        return second && (user->op == IR_AND ? 2 * unsigned_width(user) : 2 * (bits - second->bits)) < bits;
    if (user->op == IR_SELECT || ir_op_in(user->op, IR_FAMILY_MIN_MAX) ||
        ir_op_in(user->op, IR_FAMILY_FUNNEL) || ir_op_in(user->op, IR_FAMILY_SATURATING) ||
        ir_op_in(user->op, IR_FAMILY_SHIFT_SAT))
        return facts_of(g, user).uniform; // each input set takes one side
    return user->op == IR_EXTRACTELEMENT ? operand == 0 : 2U * user->type.bits < bits && user->type.bits;
}

// Beside helper lanes, the result of a cross-lane operation is defined only if it goes through wqm.
static bool wants_whole_quads(const Gen *g, IrOp op, IrType type) {
    bool fits = !type.length && type.bits && (type.bits <= 32 || type.bits == 64);
    return ir_op_has(op, OP_WAVE) && !ir_op_in(op, IR_FAMILY_WWM) && fits && !g->hidden &&
           may_have_helpers(g) && g->swarm.whole_quads;
}

static IrValue *emit_in_whole_quads(Gen *g, IrOp op, IrType type, IrValue *const *operands, size_t count) {
    g->hidden = true;
    IrValue *value = emit(g, op, type, operands, count);
    IrOp last = type.bits >= 32 ? IR_WQM : type.kind == TYPE_INT ? IR_TRUNC : IR_BITCAST;
    IrType bits = IR_INT(type.bits);
    Certainty certainty = facts_of(g, value).certainty;
    if (last != IR_WQM)
        value = EMIT(g, IR_WQM, IR_I32, resize(g, reinterpret(g, value, bits), IR_I32, false));
    if (last == IR_BITCAST)
        value = EMIT(g, IR_TRUNC, bits, value);
    g->hidden = false;
    value = EMIT(g, last, type, value);
    edit_facts(g, value)->certainty = certainty; // its bits are the same, though a NaN's are open on the way
    return value;
}

IrValue *emit(Gen *g, IrOp op, IrType type, IrValue *const *operands, size_t count) {
    if (wants_whole_quads(g, op, type))
        return emit_in_whole_quads(g, op, type, operands, count);
    IrValue *inst = ir_emit(&g->at, op, type, operands, count);
    track(g, inst, infer_facts(g, inst));
    for (size_t i = 0; i < count; i++) {
        mark_used(g, operands[i]);
        if (is_tracked(operands[i]))
            edit_facts(g, operands[i])->shown |= !hides(g, inst, i);
    }
    if (!g->hidden && (type.kind == TYPE_INT || type.kind == TYPE_FLOAT))
        VEC_PUSH(g->arena, &g->scope, inst);
    return inst;
}

// The flags that hold whatever the inputs are.
static unsigned proven_flags(IrOp op, const IrValue *left, const IrValue *right) {
    unsigned bits = left->type.bits;
    const IrValue *amount = splat_of(right);
    switch (op) {
    case IR_ADD:
    case IR_SUB:
        return (op == IR_ADD && unsigned_width(left) < bits && unsigned_width(right) < bits ? IR_NUW : 0) |
               (signed_width(left) < bits && signed_width(right) < bits ? IR_NSW : 0);
    case IR_MUL:
        return (unsigned_width(left) + unsigned_width(right) <= bits ? IR_NUW : 0) |
               (signed_width(left) + signed_width(right) <= bits ? IR_NSW : 0);
    case IR_SHL:
        return (amount && unsigned_width(left) + amount->bits <= bits ? IR_NUW : 0) |
               (amount && signed_width(left) + amount->bits <= bits ? IR_NSW : 0);
    case IR_LSHR:
    case IR_ASHR:
    case IR_OR: {
        const IrValue *zeros = left->op == IR_SHL ? splat_of(left->operands.items[1]) : NULL;
        if (op == IR_OR)
            return zeros && unsigned_width(right) <= zeros->bits ? IR_DISJOINT : 0;
        return zeros && amount && amount->bits <= zeros->bits ? IR_EXACT : 0;
    }
    default:
        return 0;
    }
}

IrValue *binary(Gen *g, IrOp op, IrValue *left, IrValue *right) {
    IrValue *inst = EMIT(g, op, left->type, left, right);
    if (left->type.kind == TYPE_INT && chance(g, weights.proven_flag))
        inst->flags |= proven_flags(op, left, right);
    return inst;
}

IrValue *binary_const(Gen *g, IrOp op, IrValue *left, Uint128 right) {
    return binary(g, op, left, constant(g, left->type, right));
}

IrValue *compare(Gen *g, IrPredicate predicate, IrValue *left, IrValue *right) {
    IrValue *inst = EMIT(g, predicate >= ICMP_EQ ? IR_ICMP : IR_FCMP, shaped(IR_I1, left->type), left, right);
    inst->predicate = predicate;
    return inst;
}

IrValue *select_of(Gen *g, IrValue *condition, IrValue *if_true, IrValue *if_false) {
    return EMIT(g, IR_SELECT, if_true->type, condition, if_true, if_false);
}

IrValue *reinterpret(Gen *g, IrValue *value, IrType type) {
    return ir_type_equal(value->type, type) ? value : EMIT(g, IR_BITCAST, type, value);
}

IrValue *resize(Gen *g, IrValue *value, IrType type, bool is_signed) {
    if (value->type.bits == type.bits)
        return value;
    return EMIT(g, type.bits < value->type.bits ? IR_TRUNC : is_signed ? IR_SEXT : IR_ZEXT, type, value);
}

IrValue *element_at(Gen *g, IrType element, IrValue *base, IrValue *index) {
    if (index->op == IR_CONST && index->bits == 0)
        return base;
    IrValue *address = EMIT(g, IR_GEP, base->type, base, index);
    address->element_type = element;
    return address;
}

IrValue *constant(Gen *g, IrType type, Uint128 bits) {
    return ir_const(g->module, type, bits);
}

IrValue *word(Gen *g, uint32_t bits) {
    return constant(g, IR_I32, bits);
}

IrValue *float_constant(Gen *g, IrType type, double value) {
    return constant(g, type, float_bits(value, ir_format(type)));
}

Detour prologue_begin(Gen *g) {
    Detour detour = {g->at, g->hidden};
    IrBlock *entry = g->function->blocks.items[0];
    g->at = (IrBuilder){entry, g->prologue_end ? g->prologue_end->next : entry->first};
    g->hidden = true;
    return detour;
}

void prologue_end(Gen *g, Detour detour) {
    g->prologue_end = g->at.before ? g->at.before->previous : g->at.block->last;
    g->at = detour.at;
    g->hidden = detour.hidden;
}

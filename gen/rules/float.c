// Floating point. Only operations with one right result, so that results compare bit for bit.
#include "gen/generator.h"

// The float operands of something whose result does not show the bits of a NaN.
static Want float_operands(Want want, IrType element) {
    want.type = shaped(element, want.type);
    want.allowed = want.allowed == EXACT ? ANY_NAN : want.allowed;
    return want;
}

IrValue *make_float_arithmetic(Gen *g, Want want) {
    IrOp op = CHOOSE_OP(g, want.type, IR_FADD, IR_FSUB, IR_FMUL, IR_FMUL, IR_FMA, IR_FMULADD);
    if (op == IR_FMULADD && want.allowed != OPEN)
        op = available(g, IR_FMA, want.type) ? IR_FMA : IR_FMUL;
    IrValue *left = operand(g, want);
    IrValue *right = second_operand(g, want, left);
    if (op == IR_FMA || op == IR_FMULADD)
        return EMIT(g, op, want.type, left, right, operand_or_constant(g, want));
    return chance(g, 30) ? binary(g, op, right, left) : binary(g, op, left, right);
}

IrValue *make_float_division(Gen *g, Want want) {
    IrOp op = CHOOSE_OP(g, want.type, IR_FDIV, IR_FDIV, IR_FDIV, IR_FDIV, IR_SQRT, IR_FREM);
    if (op == IR_CONST || op == IR_SQRT)
        return op == IR_SQRT ? EMIT(g, op, want.type, operand(g, want)) : NULL;
    IrValue *left = operand_or_constant(g, want);
    return binary(g, op, left, ir_is_constant(left) ? operand(g, want) : operand_or_constant(g, want));
}

IrValue *negate_float(Gen *g, IrValue *value) {
    if (available(g, IR_FNEG, value->type))
        return EMIT(g, IR_FNEG, value->type, value);
    return binary(g, IR_FSUB, float_constant(g, value->type, -0.0), value);
}

IrValue *make_float_sign(Gen *g, Want want) {
    IrOp op = CHOOSE_OP(g, want.type, IR_FNEG, IR_FNEG, IR_FABS, IR_COPYSIGN, IR_FSUB);
    if (op == IR_CONST || (op == IR_FSUB && want.allowed == EXACT))
        return NULL;
    IrValue *value = operand(g, want);
    if (op == IR_FSUB) // only -0 - x is a negation
        return binary(g, op, float_constant(g, want.type, chance(g, 50) ? 0.0 : -0.0), value);
    if (op == IR_COPYSIGN)
        return binary(g, op, value, operand_or_constant(g, exactly(want)));
    return EMIT(g, op, want.type, value);
}

IrValue *make_float_rounding(Gen *g, Want want) {
    IrOp op = CHOOSE_OP(g, want.type, IR_FLOOR, IR_CEIL, IR_RINT, IR_NEARBYINT, IR_ROUND, IR_FTRUNC,
                        IR_ROUNDEVEN, IR_CANONICALIZE);
    return op == IR_CONST ? NULL : EMIT(g, op, want.type, operand(g, want));
}

IrValue *make_float_extreme(Gen *g, Want want) {
    IrOp op = CHOOSE_OP(g, want.type, IR_MINNUM, IR_MAXNUM, IR_MINIMUM, IR_MAXIMUM, IR_MINIMUMNUM,
                        IR_MAXIMUMNUM, IR_FMED3);
    if (op == IR_CONST)
        return NULL;
    IrValue *left = operand(g, want);
    if (op == IR_FMED3 && chance(g, 50))
        return EMIT(g, op, want.type, left, float_constant(g, want.type, 0), float_constant(g, want.type, 1));
    IrValue *right = second_operand(g, want, left);
    return op == IR_FMED3 ? EMIT(g, op, want.type, left, right, operand_or_constant(g, want))
                          : binary(g, op, left, right);
}

// Flags that unlock folds. Lanes that break the promise are left out; nothing licenses an inexact result.
IrValue *make_float_promise(Gen *g, Want want) {
    static const unsigned promises[] = {IR_NNAN, IR_NSZ, IR_NNAN | IR_NSZ, IR_NNAN | IR_NINF,
                                        IR_NNAN | IR_NINF | IR_NSZ};
    IrValue *inst = chance(g, 40) ? make_float_extreme(g, want) : NULL;
    inst = inst ? inst : make_float_arithmetic(g, want);
    inst->flags |= RNG_PICK(&g->rng, promises);
    return mark_open(g, inst);
}

// A product and a sum that may be fused. Only lanes in which that makes no difference are compared.
IrValue *make_contraction(Gen *g, Want want) {
    IrValue *addend = operand_or_constant(g, want);
    IrValue *left = operand(g, want);
    IrValue *right = operand_or_constant(g, want);
    bool hidden = g->hidden;
    g->hidden = true;
    IrValue *product = mark_open(g, binary(g, IR_FMUL, left, right));
    g->hidden = hidden;
    IrOp op = CHOOSE_OP(g, want.type, IR_FADD, IR_FSUB);
    IrValue *sum = chance(g, 50) ? binary(g, op, product, addend) : binary(g, op, addend, product);
    product->flags |= IR_CONTRACT;
    sum->flags |= IR_CONTRACT;
    return sum;
}

IrValue *make_float_scaling(Gen *g, Want want) {
    if (!available(g, IR_LDEXP, want.type))
        return NULL;
    IrValue *value = operand(g, want);
    IrValue *exponent = operand_or_constant(g, retyped(want, shaped(IR_I32, want.type)));
    return EMIT(g, IR_LDEXP, want.type, value, chance(g, 70) ? narrow(g, exponent, 5, true) : exponent);
}

IrValue *make_float_resize(Gen *g, Want want) {
    IrType from = chance(g, 70) ? some_scalar(g, TYPE_FLOAT) : ir_float_type(fp_of_width(16 << below(g, 3)));
    if (from.kind == TYPE_VOID || from.bits == want.type.bits || !can(g, CAN_ANY_TYPE) ||
        (from.format == FMT_HALF && !features_allow_halves(g->options)))
        return NULL;
    IrValue *value = operand(g, retyped(want, shaped(from, want.type)));
    return EMIT(g, from.bits < want.type.bits ? IR_FPEXT : IR_FPTRUNC, want.type, value);
}

// An integer type that conversions from and to floats take without a library call.
static bool converts(const Gen *g, IrType type) {
    if (!can(g, CAN_ANY_TYPE))
        return is_word(type);
    return (type.bits <= 64 || can(g, CAN_WIDE_EXPANSIONS)) &&
           (!type.length || (type.bits & (type.bits - 1)) == 0);
}

IrValue *make_int_to_float(Gen *g, Want want) {
    IrType from = shaped(chance(g, 8) ? IR_I1 : some_scalar(g, TYPE_INT), want.type);
    if (!converts(g, from))
        return NULL;
    Want source = retyped(want, from);
    IrValue *value = from.bits > 8 && chance(g, 50) ? make_narrowed(g, source) : operand(g, source);
    return EMIT(g, chance(g, 50) ? IR_SITOFP : IR_UITOFP, want.type, value);
}

IrValue *make_float_to_int(Gen *g, Want want) {
    IrType from = some_scalar(g, TYPE_FLOAT);
    if (from.kind == TYPE_VOID || !converts(g, want.type))
        return NULL;
    IrOp op = CHOOSE_OP(g, want.type, IR_FPTOSI, IR_FPTOUI, IR_FPTOSI_SAT, IR_FPTOUI_SAT);
    IrValue *value = operand(g, float_operands(want, from));
    if (op == IR_FPTOSI_SAT || op == IR_FPTOUI_SAT)
        return EMIT(g, op, want.type, value);
    if (want.allowed == OPEN)
        return mark_open(g, EMIT(g, op, want.type, value));
    unsigned magnitude = want.type.bits - (op == IR_FPTOSI), most = from.bits == 16 ? 15 : 63;
    double limit = (double)((uint64_t)1 << (magnitude < most ? magnitude : most));
    IrValue *high = compare(g, FCMP_OLT, value, float_constant(g, value->type, limit));
    IrValue *low = compare(g, FCMP_OGT, value, float_constant(g, value->type, op == IR_FPTOSI ? -limit : -1));
    IrValue *fits = binary(g, IR_AND, high, low);
    return EMIT(g, op, want.type, select_of(g, fits, value, float_constant(g, value->type, 1)));
}

IrValue *make_float_compare(Gen *g, Want want) {
    IrType from = some_scalar(g, TYPE_FLOAT);
    if (from.kind == TYPE_VOID && chance(g, 75))
        return NULL;
    Want sides = float_operands(want, from.kind == TYPE_VOID ? IR_F32 : from);
    sides.depth = from.kind == TYPE_VOID ? 0 : sides.depth;
    IrValue *left = operand(g, sides);
    IrValue *right = chance(g, 25) ? some_constant(g, sides.type) : operand_or_constant(g, sides);
    IrPredicate predicate = some_predicate(g, sides.type);
    return chance(g, 10) ? compare(g, predicate, right, left) : telling_compare(g, predicate, left, right);
}

IrValue *make_float_class(Gen *g, Want want) {
    IrType from = some_scalar(g, TYPE_FLOAT);
    IrOp op =
        from.kind == TYPE_VOID ? IR_CONST : CHOOSE_OP(g, shaped(from, want.type), IR_CLASS, IR_IS_FPCLASS);
    if (op == IR_CONST)
        return NULL;
    IrValue *value = operand(g, retyped(want, shaped(from, want.type)));
    enum { ALL_CLASSES = 0x3ff };
    static const uint16_t usual[] = {0x3, 0x204, 0x207, 0x1f8, 0x60, 0x90, 0xf0, 0x108, 0x3c, 0x3c0, 0x3fc};
    if (op == IR_CLASS && chance(g, 20))
        return EMIT(g, op, want.type, value,
                    binary_const(g, IR_AND, operand(g, retyped(want, IR_I32)), ALL_CLASSES));
    return EMIT(g, op, want.type, value,
                word(g, chance(g, 50) ? RNG_PICK(&g->rng, usual) : below(g, ALL_CLASSES + 1)));
}

// Between any two types of one size.
IrValue *make_bitcast(Gen *g, Want want) {
    unsigned bits = total_bits(want.type);
    IrType from = some_scalar(g, TYPE_VOID);
    if (bits % from.bits || bits / from.bits > 8 ||
        (bits > from.bits && (!has(g, FEATURE_VECTORS) || from.bits & (from.bits - 1) || from.bits < 8)))
        return NULL;
    from = ir_vector_type(from, bits > from.bits ? bits / from.bits : 0);
    bool may_flush = want.type.kind == TYPE_FLOAT && flushes(g);
    if (ir_type_equal(from, want.type) || (may_flush && want.allowed != OPEN))
        return NULL;
    Want source = retyped(want.allowed == OPEN ? want : exactly(want), from);
    if (from.kind != TYPE_FLOAT || want.allowed == OPEN || chance(g, 40))
        return reinterpret(g, operand(g, source), want.type);
    source.allowed = ANY_NAN;
    IrValue *value = operand(g, source);
    IrValue *number = select_of(g, compare(g, FCMP_ORD, value, value), value, float_constant(g, from, 2));
    edit_facts(g, number)->certainty = EXACT;
    return reinterpret(g, number, want.type);
}

// Floating point whose result is known only within bounds, or depends on the mode.
#include "core/ir/denormals.h"
#include "gen/generator.h"

// Operands of the same type as the result.
static IrValue *call_on(Gen *g, IrOp op, Want want) {
    // Inputs can steer a leaf to the ends of the range, and the bounds of the result stay narrow.
    want.depth = chance(g, 50) ? 0 : want.depth;
    IrValue *first = operand(g, want);
    if (op == IR_POWI)
        return EMIT(g, op, want.type, first,
                    chance(g, 60) ? word(g, below(g, 13) - 4)
                                  : narrow(g, operand(g, exactly(retyped(want, IR_I32))), 4, true));
    if (op == IR_POW || op == IR_FDIV_FAST)
        return EMIT(g, op, want.type, first, operand_or_constant(g, want));
    return EMIT(g, op, want.type, first);
}

static IrOp some_function(Gen *g, IrType type) {
    bool is_float = ir_type_equal(type, IR_F32), is_half = type.format == FMT_HALF && generation(g) >= GFX8;
    if (type.bits == 64) // the others need a library
        return type.length ? IR_CONST : CHOOSE_OP(g, type, IR_RCP, IR_RSQ, IR_AMDGCN_SQRT, IR_RSQ_CLAMP);
    if (type.length || !(is_float || is_half) || chance(g, 60))
        return CHOOSE_OP(g, type, IR_EXP_E, IR_EXP2, IR_EXP10, IR_LOG, IR_LOG2, IR_LOG10, IR_SIN, IR_COS,
                         IR_POW, IR_POWI);
    if (is_float && chance(g, 20))
        return CHOOSE_OP(g, type, IR_RSQ_CLAMP, IR_RCP_LEGACY, IR_RSQ_LEGACY, IR_LOG_CLAMP, IR_FDIV_FAST);
    return CHOOSE_OP(g, type, IR_RCP, IR_RSQ, IR_AMDGCN_SQRT, IR_AMDGCN_EXP2, IR_AMDGCN_LOG, IR_AMDGCN_SIN,
                     IR_AMDGCN_COS, IR_AMDGCN_TANH);
}

IrValue *make_function(Gen *g, Want want) {
    IrOp op = some_function(g, want.type);
    return op == IR_CONST ? NULL : call_on(g, op, want);
}

// The significand, the exponent or the fraction.
IrValue *make_float_part(Gen *g, Want want) {
    bool is_exponent = want.type.kind == TYPE_INT;
    IrType type = is_exponent ? some_scalar(g, TYPE_FLOAT) : want.type;
    if (type.kind != TYPE_FLOAT || !available(g, IR_FREXP, type))
        return NULL;
    IrValue *value = operand(g, retyped(want, type));
    if (type.length || type.bits == 16 || chance(g, 50)) {
        IrType pair = ir_struct_type(g->arena, (IrType[]){type, shaped(IR_I32, type)}, 2);
        return mark_open(
            g, EMIT(g, IR_EXTRACTVALUE, want.type, EMIT(g, IR_FREXP, pair, value), word(g, is_exponent)));
    }
    IrOp op = is_exponent ? IR_FREXP_EXP : chance(g, 50) ? IR_FRACT : IR_FREXP_MANT;
    return mark_open(g, EMIT(g, op, want.type, value));
}

static IrValue *fast_tree(Gen *g, Want want, unsigned flags, unsigned levels);

static IrValue *fast_operand(Gen *g, Want want, unsigned flags, unsigned levels) {
    IrValue *value = levels && chance(g, 60) ? fast_tree(g, want, flags, levels) : operand(g, want);
    mark_used(g, value);
    return value;
}

static IrValue *fast_operation(Gen *g, Want want, unsigned flags, unsigned levels) {
    IrOp op = CHOOSE_OP(g, want.type, IR_FADD, IR_FSUB, IR_FMUL, IR_FMUL, IR_FDIV, IR_FDIV, IR_SQRT, IR_FMA);
    IrValue *first = fast_operand(g, want, flags, levels);
    if (op == IR_SQRT)
        return EMIT(g, op, want.type, first);
    if (op == IR_FDIV && chance(g, 40)) // a reciprocal, perhaps of a root
        return binary(g, op, float_constant(g, want.type, chance(g, 70) ? 1 : -1), first);
    IrValue *second = chance(g, 25) ? some_constant(g, want.type) : fast_operand(g, want, flags, levels);
    return op == IR_FMA ? EMIT(g, op, want.type, first, second, fast_operand(g, want, flags, levels))
                        : binary(g, op, first, second);
}

// Most operations of the tree have the flags. One without them must be left as it is.
static IrValue *fast_tree(Gen *g, Want want, unsigned flags, unsigned levels) {
    static const float accuracies[] = {1, 2, 2.5F, 3};
    IrValue *inst = has(g, FEATURE_MATHS) && chance(g, 30) ? make_function(g, want) : NULL;
    inst = inst ? inst : fast_operation(g, want, flags, levels - 1);
    inst->flags |= chance(g, 90) ? flags : 0;
    if ((inst->op == IR_FDIV || inst->op == IR_SQRT) && inst->type.bits == 32 && chance(g, 40))
        inst->accuracy = RNG_PICK(&g->rng, accuracies);
    return mark_open(g, inst);
}

IrValue *make_fast_math(Gen *g, Want want) {
    static const unsigned licences[] = {
        0,      IR_CONTRACT,          IR_CONTRACT,         IR_ARCP,      IR_ARCP | IR_CONTRACT,
        IR_AFN, IR_AFN | IR_CONTRACT, IR_REASSOC | IR_NSZ, IR_FAST_MATH, IR_FAST_MATH};
    unsigned flags = RNG_PICK(&g->rng, licences);
    want.depth = 1;
    return fast_tree(g, want, flags, 2 + below(g, 2));
}

static bool add_open_float(Gen *g, IrValue *(*make)(Gen *g, Want want)) {
    IrType type = some_type(g);
    type = type.kind == TYPE_FLOAT ? type : some_scalar(g, TYPE_FLOAT);
    return type.kind == TYPE_FLOAT && make(g, (Want){type, chance(g, g->swarm.uniform_chance), OPEN, 2});
}

bool add_lone_function(Gen *g) {
    return add_open_float(g, make_function);
}

bool add_lone_fast_math(Gen *g) {
    return add_open_float(g, make_fast_math);
}

// ---- Modes

IrValue *make_directed_resize(Gen *g, Want want) {
    if (want.type.format != FMT_HALF || generation(g) < GFX8 || !available(g, IR_FPTRUNC_ROUND, want.type))
        return NULL;
    IrValue *inst = EMIT(g, IR_FPTRUNC_ROUND, want.type, operand(g, retyped(want, IR_F32)));
    inst->rounding = chance(g, 50) ? IR_ROUND_UP : IR_ROUND_DOWN;
    return inst;
}

static IrValue *constrained(Gen *g, IrValue *so_far, IrValue *const *others) {
    IrOp op = CHOOSE_OP(g, so_far->type, IR_FADD, IR_FSUB, IR_FMUL, IR_FMA);
    IrValue *inst =
        emit(g, op, so_far->type, (IrValue *[]){so_far, others[0], others[1]}, op == IR_FMA ? 3 : 2);
    inst->rounding = IR_ROUND_DYNAMIC;
    inst->exceptions = IR_EXCEPT_STRICT;
    return inst;
}

// Every float operation in such a function must be a constrained one, so it holds nothing else.
static IrValue *body_with_roundings(Gen *g, size_t size) {
    enum { NEAREST = 1, ROUNDINGS = 4 };
    ir_set_attribute(g->function, "strictfp", NULL);
    IrType type = some_scalar(g, TYPE_FLOAT);
    type = type.kind != TYPE_FLOAT || (type.bits == 16 && (type.format == FMT_BFLOAT || generation(g) < GFX8))
               ? IR_F32
               : type;
    IrValue *in[3];
    for (size_t i = 0; i < COUNT_OF(in); i++)
        in[i] = new_argument(g, type, false, NULL);
    IrValue *so_far = in[2];
    for (size_t rounds = 1 + size % 3; rounds; rounds--) {
        IrValue *rounding = chance(g, 60) ? word(g, below(g, ROUNDINGS))
                                          : binary_const(g, IR_AND, scalar_argument(g), ROUNDINGS - 1);
        EMIT(g, IR_SET_ROUNDING, IR_VOID, rounding);
        so_far = constrained(g, so_far, in);
        if (chance(g, 30))
            emit(g, IR_GET_ROUNDING, IR_I32, NULL, 0);
    }
    EMIT(g, IR_SET_ROUNDING, IR_VOID, word(g, NEAREST));
    return chance(g, 50) ? constrained(g, so_far, in) : so_far;
}

// It must work whether its caller keeps denormals or not, and leave that as it was.
static IrValue *body_with_dynamic_mode(Gen *g, size_t size) {
    g->function->f32_denormals = DENORMALS_DEFAULT;
    ir_set_attribute(g->function, F32_DENORMALS_KEY, "dynamic,dynamic");
    add_statements(g, size / 2);
    Want want = {IR_F32, false, OPEN, 2};
    IrValue *result = chance(g, 50) ? make_float_division(g, want) : make_function(g, want);
    return result ? result : value_for(g, want);
}

bool add_other_mode(Gen *g) {
    return !g->lanes_changed && !g->place.divergence && g->function->stage != STAGE_CALLABLE &&
           add_call_to(g, chance(g, 65) ? body_with_roundings : body_with_dynamic_mode);
}

// Moves operands to where the instruction can take them from: the right register file, within the limits
// of the constant bus and of literals.
#include "backend/native/passes.h"

typedef struct {
    MirFunction *mir;
    MirInst *inst;
    Ref last_read, last_read_result; // of v_readfirstlane, so that a run of messages shares one
} Legaliser;

static void move_to(Legaliser *legaliser, Ref *operand, bool vector) {
    Ref copy = mir_virtual(legaliser->mir, vector, operand->size);
    mir_move(legaliser->mir, legaliser->inst, copy, *operand);
    *operand = copy;
}

static void read_first_lane(Legaliser *legaliser, Ref *operand) {
    INVARIANT(operand->size == 1);
    if (!ref_equal(*operand, legaliser->last_read)) {
        legaliser->last_read = *operand;
        legaliser->last_read_result = mir_virtual(legaliser->mir, false, 1);
        MIR_INSERT(legaliser->mir, legaliser->inst, M_V_READFIRSTLANE, .dst = {legaliser->last_read_result},
                   .src = {*operand});
    }
    *operand = legaliser->last_read_result;
}

static void fit_class(Legaliser *legaliser, Ref *operand, char class) {
    if (operand->kind == REF_NONE || class == 'a')
        return;
    if (class == 'v') {
        if (!operand->vector)
            move_to(legaliser, operand, true);
    } else if (operand->vector) {
        read_first_lane(legaliser, operand);
    } else if (class == 's' ? !ref_is_register(*operand) : class == 'i' && ref_is_literal(*operand)) {
        move_to(legaliser, operand, false);
    }
}

static IrPredicate mirrored(IrPredicate predicate) {
    if (predicate <= FCMP_TRUE)
        return (predicate & 9) | (predicate & 2) << 1 | (predicate & 4) >> 1;
    if (predicate <= ICMP_NE)
        return predicate;
    return ICMP_UGT + ((predicate - ICMP_UGT) ^ 2);
}

// The short encoding wants a VGPR second, and takes a literal only first.
static void commute(MirInst *inst) {
    MirOp swapped = mir_op_info(inst->op)->swapped;
    Ref a = inst->src[0], b = inst->src[1];
    if (!swapped || b.vector || !(a.vector || ref_is_literal(b)))
        return;
    inst->op = swapped;
    inst->src[0] = b;
    inst->src[1] = a;
    if (inst->op == M_V_CMP || inst->op == M_V_CMPX)
        inst->imm = mirrored(inst->imm);
}

// Before gfx10 only the short encoding has room for a literal. It needs any mask to be in VCC, which is
// not certain for compares and selects until registers are allocated.
static bool takes_literal(const MirFunction *mir, const MirInst *inst, unsigned source) {
    if (mir->generation >= GFX10_1)
        return true;
    return source == 0 && mir_is(inst, SHORT) && inst->op != M_V_CMP && inst->op != M_V_CNDMASK;
}

static void fit_constant_bus(Legaliser *legaliser) {
    const MirFunction *mir = legaliser->mir;
    MirInst *inst = legaliser->inst;
    const char *classes = mir_op_info(inst->op)->sources;
    unsigned limit = mir->generation >= GFX10_1 && !mir_is(inst, NARROW_BUS) ? 2 : 1;
    Ref taken[2] = {{0}};
    unsigned count = 0;
    if (classes[1] && classes[2] == 's')
        taken[count++] = inst->src[2]; // a mask cannot be moved to a VGPR
    for (unsigned i = 0; classes[i] == 'a'; i++) {
        Ref *source = &inst->src[i];
        bool literal = ref_is_literal(*source);
        if (source->vector || !(literal || ref_is_register(*source)))
            continue;
        bool encodable = !literal || takes_literal(mir, inst, i);
        if (encodable && (ref_equal(*source, taken[0]) || ref_equal(*source, taken[1])))
            continue;
        if (encodable && count < limit && !(literal && ref_is_literal(taken[0])))
            taken[count++] = *source;
        else
            move_to(legaliser, source, true);
    }
    if (mir->generation < GFX10_1 && ref_is_literal(inst->src[0]) && classes[1] && !inst->src[1].vector)
        move_to(legaliser, &inst->src[1], true);
}

// M0 as the lane does not count against the constant bus.
static void fit_writelane(const MirFunction *mir, MirInst *inst) {
    Ref data = inst->src[0], lane = inst->src[1];
    if (mir->generation < GFX10_1 && ref_is_register(data) && ref_is_register(lane) &&
        !ref_equal(data, lane)) {
        inst->m0 = lane;
        inst->src[1] = ref_physical(REG_M0, 1);
    }
}

static void legalise(Legaliser *legaliser, MirInst *inst) {
    if (inst->op == M_S_MOV && inst->src[0].vector)
        inst->op = M_V_READFIRSTLANE;
    const char *classes = mir_op_info(inst->op)->sources;
    for (unsigned i = 0; classes[i]; i++)
        fit_class(legaliser, &inst->src[i], classes[i]);
    fit_class(legaliser, &inst->m0, 'c');

    if (inst->op == M_V_WRITELANE) {
        fit_writelane(legaliser->mir, inst);
    } else if (mir_is(inst, VALU)) {
        commute(inst);
        fit_constant_bus(legaliser);
    } else if (mir_is(inst, SALU) && ref_is_literal(inst->src[0]) && ref_is_literal(inst->src[1])) {
        move_to(legaliser, &inst->src[0], false);
    }
}

void mir_legalise(MirFunction *mir) {
    Legaliser legaliser = {.mir = mir};
    MIR_EACH(inst, mir) {
        legaliser.inst = inst;
        legalise(&legaliser, inst);
        if (inst->op == M_LABEL || mir_writes_exec(inst) || mir_writes(inst, legaliser.last_read))
            legaliser.last_read = NO_REF;
    }
}

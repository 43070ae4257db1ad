// Which handler runs each operation, and what it may cost the machine.
#include "oracle/interp/wave.h"

// clang-format off
static Handler *const by_form[] = {
    [FORM_INT_BINARY] = step_integer,             [FORM_FLOAT_BINARY] = step_float,
    [FORM_SELECT] = step_select,                  [FORM_SHUFFLEVECTOR] = step_shuffle,
    [FORM_EXTRACTELEMENT] = step_extract_element, [FORM_INSERTELEMENT] = step_insert_element,
    [FORM_EXTRACTVALUE] = step_extract_value,     [FORM_INSERTVALUE] = step_insert_value,
    [FORM_ALLOCA] = step_alloca,                  [FORM_GEP] = step_gep,
    [FORM_LOAD] = step_load,                      [FORM_STORE] = step_store,
    [FORM_ATOMICRMW] = step_atomic,               [FORM_CMPXCHG] = step_atomic,
    [FORM_FENCE] = step_fence,                    [FORM_CALL] = step_call,
    [FORM_ASM] = step_asm,                        [FORM_INTRINSIC] = NULL,
};

// Each list ends at the first IR_CONST, which is 0.
static const struct {
    Handler *handler;
    IrOp ops[32];
} by_op[] = {
    {step_integer, {IR_CTPOP, IR_BSWAP, IR_BITREVERSE, IR_CTLZ, IR_CTTZ, IR_ABS, IR_SMIN, IR_SMAX, IR_UMIN,
                   IR_UMAX, IR_FSHL, IR_FSHR, IR_UADD_SAT, IR_SADD_SAT, IR_USUB_SAT, IR_SSUB_SAT, IR_USHL_SAT,
                   IR_SSHL_SAT, IR_UBFE, IR_SBFE, IR_PERM, IR_ALIGNBYTE, IR_MUL_U24, IR_MUL_I24, IR_MULHI_U24,
                   IR_MULHI_I24}},
    {step_overflow, {IR_UADD_WITH_OVERFLOW, IR_SADD_WITH_OVERFLOW, IR_UMUL_WITH_OVERFLOW,
                    IR_SMUL_WITH_OVERFLOW, IR_USUB_WITH_OVERFLOW, IR_SSUB_WITH_OVERFLOW}},
    {step_integer_compare, {IR_ICMP}},
    {step_integer_cast, {IR_TRUNC, IR_ZEXT, IR_SEXT}},
    {step_lane_count, {IR_MBCNT_LO, IR_MBCNT_HI}},
    {step_three_way_compare, {IR_SCMP, IR_UCMP}},
    {step_launch_value, {IR_WORKITEM_ID_X, IR_WORKITEM_ID_Y, IR_WORKITEM_ID_Z, IR_WORKGROUP_ID_X,
                         IR_WORKGROUP_ID_Y, IR_WORKGROUP_ID_Z, IR_DISPATCH_PTR, IR_IMPLICITARG_PTR}},
    {step_bulk_access, {IR_MEMCPY, IR_MEMMOVE, IR_MEMSET}},
    {step_assume, {IR_ASSUME, IR_TRAP}},
    {step_float, {IR_FCMP, IR_FPTRUNC, IR_FPEXT, IR_FPTOUI, IR_FPTOSI, IR_FLOOR, IR_CEIL, IR_RINT,
                 IR_NEARBYINT, IR_ROUND, IR_SQRT, IR_CANONICALIZE, IR_FTRUNC, IR_ROUNDEVEN, IR_MINNUM,
                 IR_MAXNUM, IR_MINIMUM, IR_MAXIMUM, IR_MINIMUMNUM, IR_MAXIMUMNUM, IR_FMA, IR_FMULADD, IR_LDEXP, IR_IS_FPCLASS,
                 IR_FPTOSI_SAT, IR_FPTOUI_SAT, IR_FMED3, IR_CLASS}},
    {step_float_sign, {IR_FNEG, IR_FABS, IR_COPYSIGN}},
    {step_integer_to_float, {IR_UITOFP, IR_SITOFP}},
    {step_freeze, {IR_FREEZE}},
    {step_bitcast, {IR_BITCAST}},
    {step_copy, {IR_WWM, IR_STRICT_WWM, IR_EXPECT}},
    {step_pointer_to_int, {IR_PTRTOINT}},
    {step_int_to_pointer, {IR_INTTOPTR}},
    {step_space_cast, {IR_ADDRSPACECAST}},
    {step_buffer_load, {IR_RAW_BUFFER_LOAD, IR_PTR_BUFFER_LOAD}},
    {step_buffer_store, {IR_RAW_BUFFER_STORE, IR_PTR_BUFFER_STORE}},
    {step_barrier, {IR_S_BARRIER, IR_WAVE_BARRIER}},
    {step_message, {IR_S_SENDMSG, IR_S_SENDMSGHALT}},
    {step_init_exec, {IR_INIT_EXEC, IR_INIT_EXEC_FROM_INPUT}},
    {step_kill, {IR_KILL, IR_WQM_DEMOTE}},
    {step_nop, {IR_S_NOP}},
    {step_export, {IR_EXP}},
    {step_nothing, {IR_S_SLEEP, IR_S_SETPRIO, IR_SCHED_BARRIER}},
};
// clang-format on

// NULL for phis and terminators, which flow.c runs itself, and for an effect that has no meaning yet.
Handler *handler_for(const IrValue *inst) {
    if (inst->op == IR_ICMP && inst->operands.items[0]->type.kind == TYPE_PTR)
        return step_pointer_compare;
    Handler *handler = by_form[ir_op_info(inst->op)->form];
    for (size_t i = 0; !handler && i < COUNT_OF(by_op); i++) {
        for (const IrOp *op = by_op[i].ops; *op; op++)
            handler = *op == inst->op ? by_op[i].handler : handler;
    }
    if (handler || ir_op_has(inst->op, OP_WAVE))
        return handler ? handler : step_cross_lane;
    return inst->op == IR_PHI || ir_op_has(inst->op, OP_EFFECT | OP_TERMINATOR) ? NULL : step_unknown;
}

bool may_loop(const IrValue *inst) {
    switch (ir_op_info(inst->op)->form) {
    case FORM_ATOMICRMW:
    case FORM_CMPXCHG:
    case FORM_CALL:
    case FORM_UNKNOWN:
        return true;
    case FORM_EXTRACTELEMENT:
        return !ir_is_constant(inst->operands.items[1]);
    case FORM_INSERTELEMENT:
        return !ir_is_constant(inst->operands.items[2]);
    case FORM_LOAD:
        return inst->operands.items[0]->type.space == SPACE_BUFFER_FAT;
    case FORM_STORE:
        return inst->operands.items[1]->type.space == SPACE_BUFFER_FAT;
    default:
        return inst->op == IR_FREM || (ir_op_has(inst->op, OP_MAY_TRAP) && inst->type.bits > 64) ||
               ir_op_has(inst->op, OP_WAVE | OP_READS) || inst->op == IR_RAW_BUFFER_STORE ||
               inst->op == IR_PTR_BUFFER_STORE || inst->op == IR_MEMSET;
    }
}

unsigned fuel_for(const IrValue *inst) {
    enum { STRAIGHT_FUEL = 500, LOOP_FUEL = 60000 };
    unsigned leaves = ir_type_leaf_count(inst->operands.count ? inst->operands.items[0]->type : inst->type);
    return (may_loop(inst) ? LOOP_FUEL : STRAIGHT_FUEL) * (leaves ? leaves : 1);
}

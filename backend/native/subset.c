#include "backend/native/subset.h"

#include "backend/native/abi.h"

// The widths, as a set of bits, at which it takes each operation.
// clang-format off
static const uint8_t widths[IR_OP_COUNT] = {
    [IR_ADD] = 32 | 64, [IR_SUB] = 32 | 64, [IR_MUL] = 32 | 64, [IR_SHL] = 32 | 64, [IR_LSHR] = 32 | 64,
    [IR_ASHR] = 32 | 64, [IR_AND] = 1 | 32 | 64, [IR_OR] = 1 | 32 | 64, [IR_XOR] = 1 | 32 | 64,
    [IR_CTPOP] = 32 | 64, [IR_CTLZ] = 32 | 64, [IR_CTTZ] = 32 | 64, [IR_FREEZE] = 32,
    [IR_UDIV] = 32, [IR_SDIV] = 32, [IR_UREM] = 32, [IR_SREM] = 32, [IR_BITREVERSE] = 32, [IR_BSWAP] = 32,
    [IR_ABS] = 32, [IR_SMIN] = 32, [IR_SMAX] = 32, [IR_UMIN] = 32, [IR_UMAX] = 32, [IR_FSHL] = 32,
    [IR_FSHR] = 32, [IR_UBFE] = 32, [IR_SBFE] = 32, [IR_MUL_U24] = 32, [IR_MUL_I24] = 32,
    [IR_FADD] = 32, [IR_FSUB] = 32, [IR_FMUL] = 32, [IR_FDIV] = 32,
    [IR_FNEG] = 32, [IR_FABS] = 32, [IR_COPYSIGN] = 32,
    [IR_FMA] = 32, [IR_MINNUM] = 32, [IR_MAXNUM] = 32, [IR_FLOOR] = 32, [IR_CEIL] = 32, [IR_FTRUNC] = 32,
    [IR_RINT] = 32, [IR_NEARBYINT] = 32, [IR_ROUNDEVEN] = 32, [IR_FPTOSI] = 32, [IR_FPTOUI] = 32,
    [IR_S_SENDMSG] = 1, [IR_S_SENDMSGHALT] = 1, [IR_KILL] = 1, [IR_WQM_DEMOTE] = 1, [IR_S_NOP] = 1,
    [IR_S_SLEEP] = 1, [IR_S_SETPRIO] = 1, [IR_WAVE_BARRIER] = 1, [IR_SCHED_BARRIER] = 1,
    [IR_READLANE] = 32, [IR_READFIRSTLANE] = 32, [IR_WRITELANE] = 32, [IR_BALLOT] = 32 | 64,
    [IR_WQM_VOTE] = 1, [IR_MBCNT_LO] = 32, [IR_MBCNT_HI] = 32, [IR_WORKITEM_ID_X] = 32,
};
// clang-format on

static const Ability abilities[] = {CAN_WIDE_ARGUMENTS,
                                    CAN_CONSTANT_SPACE,
                                    CAN_KEEP_DENORMALS,
                                    CAN_EXACT_RECIPROCAL,
                                    CAN_SPILL_VGPRS,
                                    CAN_FEW_REGISTERS,
                                    CAN_WIDE_EXEC,
                                    CAN_KEEP_KILL_ORDER,
                                    CAN_BITWISE_SIGN,
                                    CAN_ANY_STAGE,
                                    CAN_ANY_LAUNCH,
                                    CAN_EXPORT,
                                    CAN_RAW_LDS,

                                    CAN_INIT_EXEC,
                                    CAN_WAIT_FOR_OTHER_LANES,
                                    CAN_SPELL_OUT_SALU_WAITS,
                                    CAN_WAIT_FOR_LDS_IN_GROUP,
                                    CAN_SPARE_HELPERS};

Capabilities native_capabilities(void) {
    Capabilities capabilities = {.dialect = NATIVE_DIALECT};
    for (size_t i = 0; i < COUNT_OF(abilities); i++)
        capabilities.abilities[abilities[i]] = true;
    for (IrOp op = 0; op < IR_OP_COUNT; op++)
        capabilities.ops[op] = (OpSupport){widths[op], true};
    return capabilities;
}

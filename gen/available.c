// Which operations a shader may use, given the release, the chip, the selector and the backend.
#include "gen/generator.h"

enum { NOT_YET = LLVM_NEWEST + 1 };

// Where ops.def's `since` is not the whole story. A zero says nothing.
static const struct {
    Generation chip; // the first generation that has it
    int works;       // the first release whose AMDGPU backend lowers it
    int global_isel; // the first whose GlobalISel selects it
    int any_type;    // the first that takes types other than scalars of 32 bits
} limits[IR_OP_COUNT] = {
    [IR_UPDATE_DPP] = {.chip = GFX8},
    [IR_DS_BPERMUTE] = {.chip = GFX8},
    [IR_PERM] = {.chip = GFX8},
    [IR_PERMLANE16] = {.chip = GFX10_1},
    [IR_PERMLANEX16] = {.chip = GFX10_1},
    [IR_READLANE] = {.any_type = 19},
    [IR_READFIRSTLANE] = {.any_type = 19},
    [IR_WRITELANE] = {.any_type = 19},
    [IR_MINIMUM] = {.global_isel = 22},
    [IR_MAXIMUM] = {.global_isel = 22},

    [IR_IS_FPCLASS] = {.works = 16},
    [IR_FPTOSI_SAT] = {.global_isel = NOT_YET},
    [IR_FPTOUI_SAT] = {.global_isel = NOT_YET},
    [IR_NEARBYINT] = {.global_isel = NOT_YET},
    [IR_UMUL_WITH_OVERFLOW] = {.works = 9, .global_isel = 13},
    [IR_SMUL_WITH_OVERFLOW] = {.works = 9, .global_isel = 13},
    [IR_FSHL] = {.global_isel = 13},
    [IR_UADD_SAT] = {.global_isel = 12},
    [IR_SADD_SAT] = {.global_isel = 12},
    [IR_USUB_SAT] = {.global_isel = 12},
    [IR_SSUB_SAT] = {.global_isel = 12},
    [IR_FREEZE] = {.global_isel = 15},
    [IR_WWM] = {.global_isel = 12},
    [IR_CLASS] = {.works = 8},
    [IR_FREM] = {.works = 22},
    [IR_SQRT] = {.works = 18},
    [IR_FSHR] = {.global_isel = 13},
};

// The widths, as a set of bits, at which the native backend takes an operation.
// clang-format off
static const uint8_t native_widths[IR_OP_COUNT] = {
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

static bool takes_type(const Gen *g, IrOp op, IrType type) {
    bool scalar = !type.length;
    switch (op) {
    case IR_BSWAP:
        return type.bits % 16 == 0;
    case IR_UMUL_WITH_OVERFLOW:
    case IR_SMUL_WITH_OVERFLOW:
        return scalar || g->options->release >= 12;
    case IR_SQRT:
    case IR_FDIV:
        return total_bits(type) <= 64 && (type.bits > 16 || g->options->release >= 20);
    case IR_CANONICALIZE: // LLVM for x86 crashes on some vectors
        return scalar || !has(g, FEATURE_LANE_LOCAL);
    case IR_FREM:
        return total_bits(type) <= 64;
    case IR_FMED3:
        return scalar && (type.bits == 32 || (type.bits == 16 && generation(g) >= GFX9));
    case IR_CLASS:
        return scalar && (type.bits != 16 || generation(g) >= GFX8);
    case IR_READLANE:
    case IR_READFIRSTLANE:
    case IR_WRITELANE: // LLVM promises elements of 16, 32 and 64 bits, and has no rule for others
        return is_word(type) ||
               (!g->options->native && g->options->release >= limits[op].any_type &&
                (total_bits(type) % 32 == 0 || (total_bits(type) == 16 && generation(g) >= GFX8)) &&
                is_element(type) && type.bits >= 16 && total_bits(type) <= 128);
    case IR_UDIV:
    case IR_SDIV:
    case IR_UREM:
    case IR_SREM:
        return total_bits(type) <= 128 && (type.bits <= 64 || g->options->release >= 19);
    default:
        return true;
    }
}

bool available(const Gen *g, IrOp op, IrType type) {
    const IrOpInfo *info = ir_op_info(op);
    int release = g->options->release;
    if (release < info->since || release < limits[op].works || generation(g) < limits[op].chip)
        return false;
    if (g->options->native && !(native_widths[op] & (type.kind == TYPE_VOID ? 1 : type.bits)))
        return false;
    if (g->swarm.cautious && release < limits[op].global_isel)
        return false;
    if (has(g, FEATURE_LANE_LOCAL) && starts_with(info->name, "amdgcn."))
        return false;
    return takes_type(g, op, type);
}

// Each row holds operations that take the same operands, and ends in IR_CONST.
static const IrOp families[][11] = {
    {IR_ADD, IR_SUB, IR_MUL, IR_AND, IR_OR, IR_XOR},
    {IR_SHL, IR_LSHR, IR_ASHR},
    {IR_UDIV, IR_UREM},
    {IR_SDIV, IR_SREM},
    {IR_ZEXT, IR_SEXT},
    {IR_SITOFP, IR_UITOFP},
    {IR_FPTOSI, IR_FPTOUI},
    {IR_FPTOSI_SAT, IR_FPTOUI_SAT},
    {IR_FADD, IR_FSUB, IR_FMUL},
    {IR_CTPOP, IR_BSWAP, IR_BITREVERSE},
    {IR_CTLZ, IR_CTTZ, IR_ABS},
    {IR_SMIN, IR_SMAX, IR_UMIN, IR_UMAX},
    {IR_UADD_SAT, IR_SADD_SAT, IR_USUB_SAT, IR_SSUB_SAT},
    {IR_USHL_SAT, IR_SSHL_SAT},
    {IR_FSHL, IR_FSHR},
    {IR_SCMP, IR_UCMP},
    {IR_UADD_WITH_OVERFLOW, IR_SADD_WITH_OVERFLOW, IR_USUB_WITH_OVERFLOW, IR_SSUB_WITH_OVERFLOW,
     IR_UMUL_WITH_OVERFLOW, IR_SMUL_WITH_OVERFLOW},
    {IR_FLOOR, IR_CEIL, IR_RINT, IR_NEARBYINT, IR_ROUND, IR_FTRUNC, IR_ROUNDEVEN},
    {IR_MINNUM, IR_MAXNUM},
    {IR_MINIMUM, IR_MAXIMUM},
    {IR_UBFE, IR_SBFE},
    {IR_MUL_U24, IR_MUL_I24, IR_MULHI_U24, IR_MULHI_I24},
    {IR_MBCNT_LO, IR_MBCNT_HI},
    {IR_S_SENDMSG, IR_S_SENDMSGHALT},
    {IR_PERMLANE16, IR_PERMLANEX16},
    {IR_S_QUADMASK, IR_S_WQM},
    {IR_WAVE_REDUCE_UMIN, IR_WAVE_REDUCE_UMAX, IR_WAVE_REDUCE_ADD, IR_WAVE_REDUCE_SUB, IR_WAVE_REDUCE_MIN,
     IR_WAVE_REDUCE_MAX, IR_WAVE_REDUCE_AND, IR_WAVE_REDUCE_OR, IR_WAVE_REDUCE_XOR},
};

IrOp sibling_op(Gen *g, IrOp op, IrType type) {
    for (size_t row = 0; row < COUNT_OF(families); row++) {
        IrOp others[COUNT_OF(families[0])];
        size_t count = 0, members = 0;
        for (; families[row][members] != IR_CONST; members++)
            if (families[row][members] != op)
                others[count++] = families[row][members];
        if (count < members) {
            IrOp sibling = choose_op(g, others, count, type);
            return sibling == IR_CONST ? op : sibling;
        }
    }
    return op;
}

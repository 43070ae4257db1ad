// Which operations a shader may use, given the compiler, the chip and the selector.
#include "core/case/chip_intrinsics.h"
#include "gen/generator.h"

static bool takes_type(const Gen *g, IrOp op, IrType type) {
    bool scalar = !type.length;
    switch (op) {
    case IR_BSWAP:
        return type.bits % 16 == 0;
    case IR_UMUL_WITH_OVERFLOW:
    case IR_SMUL_WITH_OVERFLOW:
        return scalar || can(g, CAN_VECTOR_MUL_OVERFLOW);
    case IR_SQRT:
    case IR_FDIV:
        return total_bits(type) <= 64 && (type.bits > 16 || can(g, CAN_EXACT_HALF_DIVISION));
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
               (can(g, CAN_READ_ANY_TYPE) &&
                (total_bits(type) % 32 == 0 || (total_bits(type) == 16 && generation(g) >= GFX8)) &&
                is_element(type) && type.bits >= 16 && total_bits(type) <= 128);
    case IR_UDIV:
    case IR_SDIV:
    case IR_UREM:
    case IR_SREM:
        return total_bits(type) <= 128 && (type.bits <= 64 || can(g, CAN_WIDE_EXPANSIONS));
    default:
        return true;
    }
}

bool available(const Gen *g, IrOp op, IrType type) {
    OpSupport support = g->options->compiler.ops[op];
    if (support.widths != ANY_WIDTH && !(support.widths & (type.kind == TYPE_VOID ? 1 : type.bits)))
        return false;
    if (chip_lacks_intrinsic(g->options->target.chip, ir_op_info(op)->name) ||
        (g->swarm.cautious && !support.global_isel))
        return false;
    if (has(g, FEATURE_LANE_LOCAL) && starts_with(ir_op_info(op)->name, "amdgcn."))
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
    {IR_MINIMUMNUM, IR_MAXIMUMNUM},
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

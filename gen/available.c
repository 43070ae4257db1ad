// Which operations a shader may use, given the compiler, the chip and the selector.
#include "core/case/chip_intrinsics.h"
#include "gen/generator.h"

static bool takes_type(const Gen *g, IrOp op, IrType type) {
    bool scalar = !type.length;
    if (type.format == FMT_BFLOAT && (!can(g, CAN_BFLOAT) || op == IR_FMED3 || op == IR_CLASS))
        return false;
    // LLVM cannot expand these for bfloat.
    if (type.format == FMT_BFLOAT &&
        (op == IR_FREM || (ir_op_in(op, IR_FAMILY_PERIODIC) && !scalar && generation(g) < GFX12_5)))
        return false;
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
    if (!chip_has_op(g->options->target.chip, op) || (g->swarm.cautious && !support.global_isel))
        return false;
    if (!ir_op_fits_wave(op, g->options->target.wave_size))
        return false;
    if (has(g, FEATURE_LANE_LOCAL) && starts_with(ir_op_info(op)->name, "amdgcn."))
        return false;
    return takes_type(g, op, type);
}

IrOp sibling_op(Gen *g, IrOp op, IrType type) {
    if (!ir_family_of(op)->swaps)
        return op;
    IrOp others[IR_OP_COUNT];
    size_t count = 0;
    for (IrOp other = 0; other < IR_OP_COUNT; other++)
        if (other != op && ir_op_in(other, ir_op_info(op)->family))
            others[count++] = other;
    IrOp sibling = choose_op(g, others, count, type);
    return sibling == IR_CONST ? op : sibling;
}

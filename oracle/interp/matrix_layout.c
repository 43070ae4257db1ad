// The layouts are those that callers of the intrinsics rely on: IREE, MLIR, Mesa and the examples in HIP's
// manual. The emulator has its own.
//
// Only differences between A and B can be seen in the order along k. Where they have the same format, and
// neither is sparse or scaled, we take each lane's elements as one run.
#include "oracle/interp/matrix_layout.h"

#include <stdlib.h>
#include <string.h>

// As in "mfma.f32.32x32x8f16".
static void read_sizes(const char *name, MatrixShape *shape) {
    const char *start = strchr(name, 'x');
    while (start[-1] != '.')
        start--;
    char *end;
    shape->m = (unsigned)strtoul(start, &end, 10);
    shape->n = (unsigned)strtoul(end + 1, &end, 10);
    shape->k = (unsigned)strtoul(end + 1, &end, 10);
}

MatrixShape matrix_shape(const Packed *call) {
    IrOp op = call->step->inst->op;
    MatrixShape shape = {.blocks = 1,
                         .lanes = call->wave->interpreter->target.wave_size,
                         .is_sparse = ir_has_part(&call->parts, PART_INDEX)};
    read_sizes(ir_op_info(op)->name, &shape);
    if (ir_op_in(op, IR_FAMILY_MFMA))
        shape.blocks = call->step->result.count * shape.lanes / (shape.m * shape.n);
    else if (!ir_has_part(&call->parts, PART_A_FORMAT) && packed_count(call, PART_B) == shape.k)
        shape.kind = LAYOUT_GFX11;
    else
        shape.kind = LAYOUT_GFX12;
    return shape;
}

static unsigned run_length(const Packed *call, const MatrixShape *shape, IrPart part, unsigned per_line) {
    unsigned bits = call->parts.elements[part].bits;
    if (ir_has_part(&call->parts, PART_A_FORMAT) || call->parts.elements[part].format == FMT_FP4)
        return bits == 8 ? 16 : 32;
    // The widest sparse forms are two products of half the depth, with B's halves one after the other. On
    // gfx1250 so are those of A, as AMD's Tensile kernels have them.
    bool in_halves =
        shape->is_sparse && (shape->kind == LAYOUT_MFMA ? part == PART_B && packed_bits(call, PART_B) == 256
                                                        : packed_bits(call, PART_B) == 512);
    return in_halves ? per_line / 2 : per_line;
}

FactorLayout factor_layout(const Packed *call, const MatrixShape *shape, IrPart part) {
    unsigned depth = part == PART_A && shape->is_sparse ? shape->k / 2 : shape->k;
    FactorLayout layout = {.lines = part == PART_A ? shape->m : shape->n, .across = shape->n};
    // An operand may be longer than the format that a constant chooses needs.
    layout.count = ir_has_part(&call->parts, PART_A_FORMAT) ? depth * layout.lines / shape->lanes
                                                            : packed_count(call, part);
    layout.per_line = layout.count * layout.across / layout.lines;
    layout.groups = depth / layout.per_line;
    layout.run = run_length(call, shape, part, layout.per_line);
    return layout;
}

// In wave64, gfx12 moves the second half of each register list of wave32 to lanes 32 to 63.
static unsigned group_in_order(unsigned group, unsigned groups) {
    return groups == 4 ? (group & 1) << 1 | group >> 1 : group;
}

FactorPlace factor_place(const MatrixShape *shape, const FactorLayout *layout, unsigned lane,
                         unsigned element) {
    unsigned group = lane / layout->across, block = group % shape->blocks, along = element % layout->per_line;
    group = shape->kind == LAYOUT_MFMA    ? group / shape->blocks
            : shape->kind == LAYOUT_GFX11 ? 0
                                          : group_in_order(group, layout->groups);
    return (FactorPlace){
        .line = block * layout->lines + element / layout->per_line * layout->across + lane % layout->across,
        .k = (along / layout->run * layout->groups + group) * layout->run + along % layout->run,
        .used = group < layout->groups};
}

ResultPlace result_place(const MatrixShape *shape, bool of_doubles, unsigned lane, unsigned element) {
    unsigned column = lane % shape->n, group = lane / shape->n, groups = shape->lanes / shape->n;
    if (shape->kind == LAYOUT_GFX12) {
        unsigned run = 16 / groups;
        return (ResultPlace){0, element / run * 16 + group_in_order(group, groups) * run + element % run,
                             column};
    }
    if (shape->kind == LAYOUT_GFX11 || of_doubles)
        return (ResultPlace){group % shape->blocks, element * groups + group / shape->blocks, column};
    unsigned row = (element / 4 * groups + group) * 4 + element % 4;
    return (ResultPlace){row / shape->m, row % shape->m, column};
}

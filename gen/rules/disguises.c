// Constants that turn out to be so only late, in place of any other. The folds that then run work on machine
// instructions, and know less than those before them.
#include "gen/generator.h"
#include "gen/numbers.h"

// One field of a word whose other bits are unknown. It shows once vectors have become shifts and masks.
static IrValue *as_field(Gen *g, Want want) {
    unsigned width = chance(g, 70) ? 16 : 8, fields = 32 / width, index = below(g, fields);
    Uint128 mask = low_bits(width) << index * width;
    Uint128 bits =
        chance(g, 50) ? (chance(g, 50) ? mask : 0) : draw_constant(&g->rng, width) << index * width;
    IrValue *whole = leaf(g, retyped(exactly(want), IR_I32));
    whole = binary_const(g, IR_OR, binary_const(g, IR_AND, whole, ~mask), bits);
    IrValue *vector = reinterpret(g, whole, ir_vector_type(IR_INT(width), fields));
    IrValue *field = EMIT(g, IR_EXTRACTELEMENT, IR_INT(width), vector, word(g, index));
    return resize(g, field, want.type, chance(g, 50));
}

static IrValue *disguised(Gen *g, Want want) {
    IrOp op = CHOOSE_OP(g, want.type, IR_EXTRACTELEMENT, IR_EXTRACTELEMENT, IR_READFIRSTLANE, IR_FREEZE);
    if (op == IR_EXTRACTELEMENT && want.type.kind == TYPE_INT)
        return as_field(g, want);
    IrValue *plain = some_constant(g, want.type);
    bool reads_lane = op == IR_READFIRSTLANE && !g->place.lane_local && !may_have_helpers(g);
    return reads_lane || op == IR_FREEZE ? EMIT(g, op, want.type, plain) : plain;
}

IrValue *any_constant(Gen *g, Want want) {
    if (!has(g, FEATURE_DISGUISES) || want.type.length || want.type.bits < 16 || want.type.bits > 64 ||
        !chance(g, weights.disguise))
        return some_constant(g, want.type);
    bool hidden = g->hidden;
    g->hidden = true;
    IrValue *value = disguised(g, want);
    g->hidden = hidden;
    mark_used(g, value);
    return value;
}

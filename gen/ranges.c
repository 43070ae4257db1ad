#include "gen/ranges.h"

#include "gen/numbers.h"

const IrValue *splat_of(const IrValue *value) {
    if (value->op == IR_CONST)
        return value;
    if (value->op != IR_AGGREGATE || !ir_type_is_vector(value->type))
        return NULL;
    VEC_EACH (element, &value->operands)
        if ((*element)->op != IR_CONST || (*element)->bits != value->operands.items[0]->bits)
            return NULL;
    return value->operands.items[0];
}

static unsigned bit_length(Uint128 bits) {
    uint64_t high = (uint64_t)(bits >> 64), low = (uint64_t)bits;
    return high ? 128 - (unsigned)__builtin_clzll(high) : low ? 64 - (unsigned)__builtin_clzll(low) : 0;
}

static unsigned lesser(unsigned a, unsigned b) {
    return a < b ? a : b;
}

static unsigned greater(unsigned a, unsigned b) {
    return a > b ? a : b;
}

enum { RANGE_DEPTH = 4 };

// The width after a right shift by the second operand, if that is a constant.
static unsigned shifted_right(const IrValue *shift, unsigned width) {
    const IrValue *amount = splat_of(shift->operands.items[1]);
    return !amount ? width : amount->bits < width ? width - (unsigned)amount->bits : 1;
}

static unsigned unsigned_width_within(const IrValue *value, unsigned depth) {
    const IrValue *splat = splat_of(value);
    unsigned all = value->type.bits;
    if (splat || !depth)
        return splat ? bit_length(splat->bits) : all;
    IrValue *const *in = value->operands.items;
    switch (value->op) {
    case IR_ZEXT:
    case IR_TRUNC:
        return lesser(all, unsigned_width_within(in[0], depth - 1));
    case IR_LSHR:
        return shifted_right(value, unsigned_width_within(in[0], depth - 1));
    case IR_AND:
        return lesser(unsigned_width_within(in[0], depth - 1), unsigned_width_within(in[1], depth - 1));
    case IR_OR:
    case IR_XOR:
        return greater(unsigned_width_within(in[0], depth - 1), unsigned_width_within(in[1], depth - 1));
    case IR_SELECT:
        return greater(unsigned_width_within(in[1], depth - 1), unsigned_width_within(in[2], depth - 1));
    default:
        return all;
    }
}

static unsigned signed_width_within(const IrValue *value, unsigned depth) {
    const IrValue *splat = splat_of(value);
    unsigned all = value->type.bits;
    if (splat)
        return lesser(bit_length(splat->bits), bit_length(~splat->bits & low_bits(all))) + 1;
    IrValue *const *in = value->operands.items;
    switch (depth ? value->op : IR_ARG) {
    case IR_SEXT:
    case IR_TRUNC:
        return lesser(all, signed_width_within(in[0], depth - 1));
    case IR_ASHR:
        return shifted_right(value, signed_width_within(in[0], depth - 1));
    case IR_OR:
    case IR_XOR:
        return greater(signed_width_within(in[0], depth - 1), signed_width_within(in[1], depth - 1));
    case IR_SELECT:
        return greater(signed_width_within(in[1], depth - 1), signed_width_within(in[2], depth - 1));
    default:
        return lesser(all, unsigned_width_within(value, depth) + 1);
    }
}

unsigned unsigned_width(const IrValue *value) {
    return unsigned_width_within(value, RANGE_DEPTH);
}

unsigned signed_width(const IrValue *value) {
    return signed_width_within(value, RANGE_DEPTH);
}

static bool is_whole_wave_within(const IrValue *value, unsigned depth) {
    if (value->op == IR_SET_INACTIVE || value->op == IR_WWM || value->op == IR_STRICT_WWM || !depth)
        return value->op == IR_SET_INACTIVE;
    size_t source = value->op == IR_UPDATE_DPP || value->op == IR_PERMLANE16 || value->op == IR_PERMLANEX16;
    return source < value->operands.count && is_whole_wave_within(value->operands.items[source], depth - 1);
}

bool is_whole_wave(const IrValue *value) {
    return is_whole_wave_within(value, 4 * RANGE_DEPTH);
}

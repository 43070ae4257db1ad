#include "gen/estimate.h"

#include "gen/numbers.h"

#include <math.h>

static Int128 as_signed(Uint128 bits, unsigned width) {
    return (Int128)(bits << (128 - width)) >> (128 - width);
}

static double as_real(Uint128 bits, IrType type) {
    return fp_to_double((uint64_t)bits, ir_format(type));
}

// All NaNs become one, as hosts differ in which they make.
static Uint128 from_real(double value, IrType type) {
    const FloatFormat *format = ir_format(type);
    if (isnan(value))
        return format->infinity | format->quiet_bit;
    int exponent = value == 0 ? 0 : ilogb(value), bias = format->bias;
    uint64_t sign = signbit(value) ? format->sign : 0;
    return exponent > bias ? sign | format->infinity : exponent <= -bias ? sign : float_bits(value, format);
}

bool estimate_compare(IrPredicate predicate, IrType type, Uint128 left, Uint128 right) {
    enum { EQUAL = 1, GREATER = 2, LESS = 4, UNORDERED = 8 };
    if (predicate < ICMP_EQ) {
        double a = as_real(left, type), b = as_real(right, type);
        return predicate & (a == b ? EQUAL : a > b ? GREATER : a < b ? LESS : UNORDERED);
    }
    static const uint8_t orders[] = {GREATER, GREATER | EQUAL, LESS, LESS | EQUAL};
    if (predicate <= ICMP_NE)
        return (left == right) == (predicate == ICMP_EQ);
    bool less =
        predicate >= ICMP_SGT ? as_signed(left, type.bits) < as_signed(right, type.bits) : left < right;
    return orders[(predicate - ICMP_UGT) % 4] & (left == right ? EQUAL : less ? LESS : GREATER);
}

// The operands of one operation, in each way that it may read them.
typedef struct {
    Uint128 a, b, c;
    Int128 signed_a, signed_b;
    unsigned width, amount; // of the first; and the second as a shift amount
    const IrValue *inst;
} Operands;

static unsigned leading_zeros(Uint128 bits, unsigned width) {
    for (; bits; bits >>= 1)
        width--;
    return width;
}

static unsigned ones(Uint128 bits) {
    return (unsigned)(__builtin_popcountll((uint64_t)bits) + __builtin_popcountll((uint64_t)(bits >> 64)));
}

static Uint128 reversed(Uint128 bits, unsigned width, unsigned piece) {
    Uint128 result = 0;
    for (unsigned at = 0; at < width; at += piece, bits >>= piece)
        result = result << piece | (bits & low_bits(piece));
    return result;
}

static Uint128 funnel(const Operands *x, unsigned left) {
    return left == 0 ? x->a : left == x->width ? x->b : x->a << left | x->b >> (x->width - left);
}

// Only widths up to 64 leave room to see the overflow.
static Uint128 clamped(Uint128 bits, unsigned width, bool is_signed) {
    Int128 value = (Int128)bits, most = (Int128)low_bits(width - is_signed), least = is_signed ? ~most : 0;
    return width > 64 ? bits : (Uint128)(value > most ? most : value < least ? least : value);
}

static Uint128 to_integer(double value, unsigned width, bool is_signed) {
    return clamped(isnan(value) ? 0 : (Uint128)(Int128)fmax(fmin(value, 0x1p100), -0x1p100), width,
                   is_signed);
}

#define A ((Uint128)x->signed_a)
#define B ((Uint128)x->signed_b)
#define FROM (x->inst->operands.items[0]->type)
#define REAL(operand) as_real(x->operand, FROM)
#define TO (x->inst->type.bits)
#define ROW(id, meaning)                              \
    static Uint128 estimate_##id(const Operands *x) { \
        return meaning;                               \
    }
#include "gen/estimate.def"
#undef ROW

static Uint128 (*const meanings[IR_OP_COUNT])(const Operands *x) = {
#define ROW(id, meaning) [IR_##id] = estimate_##id,
#include "gen/estimate.def"
#undef ROW
};

static bool is_number(IrType type) {
    return type.kind == TYPE_INT || type.kind == TYPE_FLOAT;
}

const IrValueList *estimate_operands(const IrValue *inst) {
    if (inst->op == IR_EXTRACTVALUE)
        return ir_op_in(inst->operands.items[0]->op, IR_FAMILY_OVERFLOW) ? &inst->operands.items[0]->operands
                                                                         : NULL;
    if (!meanings[inst->op] || !is_number(inst->type))
        return NULL;
    const IrValue *first = inst->operands.items[0];
    bool reshapes = inst->op == IR_BITCAST && first->type.bits != inst->type.bits;
    return is_number(first->type) && !reshapes ? &inst->operands : NULL;
}

Uint128 estimate(const IrValue *inst, const Uint128 in[MAX_ESTIMATE_OPERANDS]) {
    const IrValue *operation = inst->op == IR_EXTRACTVALUE ? inst->operands.items[0] : inst;
    unsigned width = operation->operands.items[0]->type.bits;
    Operands x = {in[0],
                  in[1],
                  in[2],
                  as_signed(in[0], width),
                  as_signed(in[1], width),
                  width,
                  (unsigned)in[1] % width,
                  operation};
    Uint128 bits = meanings[operation->op](&x);
    if (operation != inst && inst->operands.items[1]->bits) {
        IrOp op = operation->op;
        bool is_signed =
            op == IR_SADD_WITH_OVERFLOW || op == IR_SSUB_WITH_OVERFLOW || op == IR_SMUL_WITH_OVERFLOW;
        return clamped(bits, width, is_signed) != bits;
    }
    return bits & low_bits(inst->type.bits);
}

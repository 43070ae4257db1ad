// The PLAIN meanings whose operands are integers.
#include "oracle/interp/plain.h"

static int64_t field(uint64_t bits, unsigned index, unsigned width, bool is_signed) {
    uint64_t part = bits >> index * width & wave_mask(width);
    return is_signed ? (int64_t)as_signed(part, width) : (int64_t)part;
}

static uint64_t saturated(int64_t value, unsigned width, bool is_signed) {
    int64_t greatest = (int64_t)wave_mask(width - is_signed), least = is_signed ? -greatest - 1 : 0;
    return (uint64_t)(value < least ? least : value > greatest ? greatest : value) & wave_mask(width);
}

Scalar plain_first_bit_unlike_sign(const Plain *x) {
    uint32_t unlike = (uint32_t)(x->bits[0] >> 31 ? ~x->bits[0] : x->bits[0]);
    return scalar_exact(unlike ? (unsigned)__builtin_clz(unlike) : UINT32_MAX);
}

Scalar plain_product_24(const Plain *x, bool is_signed) {
    return scalar_exact(
        (uint64_t)(field(x->bits[0], 0, 24, is_signed) * field(x->bits[1], 0, 24, is_signed)));
}

Scalar plain_averages(const Plain *x) {
    uint64_t bits = 0;
    for (unsigned i = 0; i < 4; i++) {
        int64_t sum = field(x->bits[0], i, 8, false) + field(x->bits[1], i, 8, false) +
                      field(x->bits[2], 8 * i, 1, false);
        bits |= (uint64_t)sum / 2 << 8 * i;
    }
    return scalar_exact(bits);
}

static uint64_t differences(uint64_t source, uint64_t reference, unsigned width, bool masked) {
    uint64_t sum = 0;
    for (unsigned i = 0; i < 32 / width; i++) {
        int64_t a = field(source, i, width, false), b = field(reference, i, width, false);
        sum += masked && !b ? 0 : (uint64_t)(a > b ? a - b : b - a);
    }
    return sum;
}

Scalar plain_differences(const Plain *x, unsigned width, bool masked, unsigned shift) {
    return scalar_exact((differences(x->bits[0], x->bits[1], width, masked) << shift) + x->bits[2]);
}

Scalar plain_sliding_differences(const Plain *x, bool masked) {
    uint64_t bits = 0;
    for (unsigned i = 0; i < 4; i++) {
        uint64_t sum = differences(x->bits[0] >> 8 * i, x->bits[1], 8, masked) + (x->bits[2] >> 16 * i);
        bits |= (sum & UINT16_MAX) << 16 * i;
    }
    return scalar_exact(bits);
}

Scalar plain_wide_sliding_differences(const Plain *x) {
    return scalar_exact(differences(x->bits[0] >> 8 * x->element, x->bits[1], 8, true) + x->bits[2]);
}

Scalar plain_truth_table(const Plain *x) {
    if (x->bits[3] > UINT8_MAX)
        return scalar_poison("a constant operand that has no meaning");
    uint64_t bits = 0;
    for (unsigned row = 0; row < 8; row++)
        if (x->bits[3] >> row & 1)
            bits |= (row & 4 ? x->bits[0] : ~x->bits[0]) & (row & 2 ? x->bits[1] : ~x->bits[1]) &
                    (row & 1 ? x->bits[2] : ~x->bits[2]);
    return scalar_exact(bits);
}

Scalar plain_shifted_pair(const Plain *x, bool is_signed) {
    uint64_t bits = 0;
    for (unsigned i = 0; i < 2; i++)
        bits |= saturated(field(x->bits[i], 0, 32, true) >> x->bits[2] % 32, 8, is_signed) << 8 * i;
    return scalar_exact(bits);
}

Scalar plain_saturated_nibbles(const Plain *x, bool is_signed) {
    uint64_t bits = 0;
    for (unsigned i = 0; i < 4; i++)
        bits |= saturated(field(x->bits[0], i, 8, is_signed), 4, is_signed) << 4 * i;
    return scalar_exact(bits);
}

Scalar plain_saturated_half(const Plain *x, bool is_signed) {
    return scalar_exact(saturated(field(x->bits[0], 0, 32, is_signed), 16, is_signed));
}

// LLVM does not say whether the sum wraps or saturates without the clamp.
Scalar plain_sum_then_pick(const Plain *x, IrPredicate keeps_sum) {
    bool is_signed = keeps_sum >= ICMP_SGT;
    int64_t exact = field(x->bits[0], 0, x->width, is_signed) + field(x->bits[1], 0, x->width, is_signed);
    uint64_t sum = saturated(exact, x->width, is_signed);
    if (!x->bits[3] && field(sum, 0, x->width, is_signed) != exact)
        return scalar_open("a sum that may wrap or saturate");
    return scalar_exact(integer_compare(keeps_sum, sum, x->bits[2], x->width) ? sum : x->bits[2]);
}

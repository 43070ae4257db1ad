#include "core/support/rng.h"
#include "oracle/emu/floats.h"
#include "tests/testing.h"

TEST(every_half_survives_a_round_trip) {
    for (uint32_t bits = 0; bits <= UINT16_MAX; bits++)
        assert_int_equal(half_bits(half_of(bits)), bits);
}

TEST(halves_round_to_nearest_even) {
    for (uint32_t bits = 0; bits < 0x7c00; bits++) {
        double middle = (half_of(bits) + (bits == 0x7bff ? 65536 : half_of(bits + 1))) / 2;
        assert_int_equal(half_bits(middle), bits + bits % 2);
        assert_int_equal(half_bits(nextafter(middle, 0)), bits);
        assert_int_equal(half_bits(nextafter(middle, INFINITY)), bits + 1);
        assert_int_equal(half_bits_toward_zero(-nextafter(middle, INFINITY)), 0x8000 | bits);
    }
}

TEST(every_narrow_number_survives_a_round_trip) {
    for (NarrowFormat format = NARROW_F16; format <= NARROW_E8M0; format++)
        for (uint32_t bits = 0; bits >> narrow_width(format) == 0; bits++)
            for (RoundMode mode = NEAREST_EVEN; mode <= TOWARD_ZERO; mode++)
                if (!isnan(narrow_value(bits, format)))
                    assert_int_equal(narrow_bits(narrow_value(bits, format), format, mode, false), bits);
}

TEST(narrow_formats_round_between_neighbours) {
    for (NarrowFormat format = NARROW_F16; format < NARROW_E8M0; format++) {
        for (uint32_t bits = 0; narrow_value(bits + 1, format) > narrow_value(bits, format); bits++) {
            double middle = (narrow_value(bits, format) + narrow_value(bits + 1, format)) / 2;
            if (isinf(middle))
                break;
            assert_int_equal(narrow_bits(middle, format, NEAREST_EVEN, false), bits + bits % 2);
            assert_int_equal(narrow_bits(middle, format, UPWARD, false), bits + 1);
            assert_int_equal(narrow_bits(middle, format, DOWNWARD, false), bits);
            assert_int_equal(narrow_bits_stochastic(middle, format, 0x7fffffff, false), bits);
            assert_int_equal(narrow_bits_stochastic(middle, format, 0x80000000, false), bits + 1);
        }
    }
}

static double fused(double a, double b, double c, OperandType type) {
    return type == AS_F32 ? fmaf((float)a, (float)b, (float)c) : fma(a, b, c);
}

static double rounded(long double value, OperandType type) {
    return type == AS_F32 ? (float)value : (double)value;
}

// The sequence that compilers emit for IEEE division.
static double divide(double numerator, double denominator, OperandType type) {
    double d = rounded(division_scale(denominator, denominator, numerator, type).value, type);
    Scaled scaled = division_scale(numerator, denominator, numerator, type);
    double n = rounded(scaled.value, type);
    double r = type == AS_F32 ? (float)(1 / d) : (double)(1.0L / d);
    r = fused(fused(-d, r, 1, type), r, r, type);
    if (type == AS_F64)
        r = fused(fused(-d, r, 1, type), r, r, type);
    double q = type == AS_F32 ? (float)(n * r) : n * r;
    if (type == AS_F32)
        q = fused(fused(-d, q, n, type), r, q, type);
    double rest = fused(-d, q, n, type);
    q = scaled.rescale ? rounded(rescaled_fma(rest, r, q, type == AS_F32 ? 64 : 128), type)
                       : fused(rest, r, q, type);
    return division_fixup(q, denominator, numerator, type);
}

// Any bits, but often with few in the fraction, so that quotients come out as ties and powers of two.
static double draw(Rng *rng, OperandType type) {
    uint64_t bits = rng_next(rng);
    if (rng_percent(rng, 50))
        bits &= ~low_bits(rng_below(rng, operand_type_bits(type)));
    return real_of(bits, type);
}

TEST(the_division_helpers_give_ieee_division) {
    Rng rng = rng_new(test_seed());
    for (int round = 0; round < 200000; round++) {
        OperandType type = round % 2 ? AS_F64 : AS_F32;
        double numerator = draw(&rng, type);
        double denominator = draw(&rng, type);
        double expected = numerator / denominator, actual = divide(numerator, denominator, type);
        if (isnan(expected) ? !isnan(actual) : real_bits(expected, type) != real_bits(actual, type))
            FAIL("f%u: %a / %a gave %a", operand_type_bits(type), numerator, denominator, actual);
    }
}

RUN_TESTS(CASE(every_half_survives_a_round_trip), CASE(halves_round_to_nearest_even),
          CASE(every_narrow_number_survives_a_round_trip), CASE(narrow_formats_round_between_neighbours),
          CASE(the_division_helpers_give_ieee_division))

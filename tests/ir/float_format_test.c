#include "core/ir/float_format.h"
#include "tests/testing.h"

#include <math.h>

// The figures are those of the OCP specifications for 8-bit and microscaling formats.
TEST(each_format_has_its_published_range) {
    static const struct {
        FloatFormatId id;
        double largest, least;
    } ranges[] = {{FMT_HALF, 65504, 0x1p-24},
                  {FMT_BFLOAT, 0x1.fep127, 0x1p-133},
                  {FMT_FP8, 448, 0x1p-9},
                  {FMT_BF8, 57344, 0x1p-16},
                  {FMT_FP8_FNUZ, 240, 0x1p-10},
                  {FMT_BF8_FNUZ, 57344, 0x1p-17},
                  {FMT_FP6, 7.5, 0.125},
                  {FMT_BF6, 28, 0.0625},
                  {FMT_FP4, 6, 0.5},
                  {FMT_E8M0, 0x1p127, 0x1p-127}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        const FloatFormat *format = &float_formats[ranges[i].id];
        assert_true(fp_largest(format) == ranges[i].largest);
        assert_true(fp_to_double(ranges[i].id != FMT_E8M0, format) == ranges[i].least);
    }
}

TEST(narrow_formats_round_to_nearest_even) {
    for (const FloatFormat *format = FP_FORMAT(HALF); format < float_formats + FMT_COUNT; format++) {
        for (uint64_t bits = 0; format->width <= 16 && !(bits >> format->width); bits++) {
            double value = fp_to_double(bits, format), next = fp_to_double(bits + 1, format);
            if (isnan(value)) {
                assert_true(isnan(fp_to_double(fp_from_double(value, format), format)));
                continue;
            }
            assert_int_equal(fp_from_double(value, format), bits);
            if (!format->fraction_bits || bits >= format->sign || value >= fp_largest(format))
                continue;
            double middle = (value + next) / 2;
            assert_int_equal(fp_from_double(middle, format), bits + bits % 2);
            assert_int_equal(fp_from_double(nextafter(middle, 0), format), bits);
            assert_int_equal(fp_from_double(nextafter(middle, INFINITY), format), bits + 1);
        }
    }
}

TEST(what_is_too_large_takes_the_nearest_special) {
    assert_int_equal(fp_from_double(-1e9, FP_FORMAT(BF8)), 0xfc);
    assert_int_equal(fp_from_double(464, FP_FORMAT(FP8)), 0x7e);
    assert_int_equal(fp_from_double(465, FP_FORMAT(FP8)), 0x7f);
    assert_int_equal(fp_from_double(1e9, FP_FORMAT(FP8_FNUZ)), 0x80);
    assert_int_equal(fp_from_double(-0.0, FP_FORMAT(FP8_FNUZ)), 0);
    assert_int_equal(fp_from_double(-1e9, FP_FORMAT(FP4)), 0xf);
}

RUN_TESTS(CASE(each_format_has_its_published_range), CASE(narrow_formats_round_to_nearest_even),
          CASE(what_is_too_large_takes_the_nearest_special))

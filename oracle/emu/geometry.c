#include "oracle/emu/geometry.h"

#include "oracle/emu/floats.h"

#define TURN 0x1.921fb54442d18p+2

// In [-0.5, 0.5].
static double reduced(double turns, const Chip *chip) {
    return chip->generation < GFX9 && isfinite(turns) && fabs(turns) > 256 ? 0 : turns - round(turns);
}

double sine_of_turns(double turns, const Chip *chip) {
    double angle = reduced(turns, chip);
    if (fabs(angle) > 0.25)
        angle = copysign(0.5, angle) - angle;
    return turns == 0 ? turns : sin(TURN * angle);
}

double cosine_of_turns(double turns, const Chip *chip) {
    double angle = reduced(turns, chip);
    return isnan(angle) ? angle : sin(TURN * (0.25 - fabs(angle)));
}

// The hardware has the first 1,201 bits after the point.
static uint64_t word_of_two_over_pi(unsigned index) {
    static const uint64_t words[] = {
        0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
        0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
        0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
        0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b0000};
    return index < COUNT_OF(words) ? words[index] : 0;
}

double part_of_two_over_pi(double angle, uint32_t segment) {
    enum { LAST_SMALL_FIELD = 1077, FIRST_HUGE_FIELD = 1968, HUGE_SCALE = 128, LEAST_PLACE = -1074 };
    int field = (int)(bits_of_double(angle) >> 52 & 0x7ff);
    int skipped = (int)(segment & 31) * DBL_MANT_DIG + GREATER(field - LAST_SMALL_FIELD, 0);
    Uint128 window = (Uint128)word_of_two_over_pi(skipped / 64) << 64 | word_of_two_over_pi(skipped / 64 + 1);
    uint64_t bits = (uint64_t)(window << skipped % 64 >> (128 - DBL_MANT_DIG));
    int place = (field >= FIRST_HUGE_FIELD ? HUGE_SCALE : 0) - skipped - DBL_MANT_DIG;
    return ldexp((double)(bits & ~low_bits(GREATER(LEAST_PLACE - place, 0))), place);
}

static float without_denormal(float value) {
    return fabsf(value) < FLT_MIN ? 0 : value;
}

// The choice of an axis takes denormals for 0, but the coordinates are copied as they are.
CubePoint cube_point(float x, float y, float z) {
    float along_x = without_denormal(x), along_y = without_denormal(y), along_z = without_denormal(z);
    if (fabsf(along_z) >= fabsf(along_x) && fabsf(along_z) >= fabsf(along_y))
        return (CubePoint){4 + (along_z < 0), along_z < 0 ? -x : x, -y, 2 * along_z};
    if (fabsf(along_y) >= fabsf(along_x))
        return (CubePoint){2 + (along_y < 0), x, along_y < 0 ? -z : z, 2 * along_y};
    return (CubePoint){along_x < 0, along_x < 0 ? z : -z, -y, 2 * along_x};
}

float lighting_product(float a, float b, float c) {
    return !(b > -FLT_MAX && c > 0) ? -FLT_MAX : a == 0 || b == 0 ? 0 : a * b;
}

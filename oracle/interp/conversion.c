// Conversions from and to the narrow float formats, with their scales and stochastic rounding.
#include "oracle/interp/interval.h"
#include "oracle/interp/packed.h"
#include "oracle/interp/plain.h"

#include <math.h>

enum { MOST_WORDS = 6 };

// One call in one lane.
typedef struct {
    const Packed *call;
    unsigned lane;
    const FloatFormat *from, *to;
    Scalar doubt; // about the scale or the seed
    double factor;
    bool is_stochastic;
    uint32_t seed;
} Conversion;

// The seed's leading bits are added below the last bit that is kept: only as many as a float has there, even
// if the result is denormal.
static double rounded_stochastically(double value, const FloatFormat *format, uint32_t seed) {
    seed &= ~(UINT32_MAX >> (FP_FORMAT(FLOAT)->fraction_bits - format->fraction_bits));
    double unit = unit_in_last_place(value, format), units = fabs(value) / unit, whole = floor(units);
    return copysign((whole + (units - whole >= 1 - seed * 0x1p-32)) * unit, value);
}

static bool may_flush(const Conversion *conversion, const FloatFormat *format) {
    return format->exponent_bits == 8 ||
           (format == FP_FORMAT(HALF) && conversion->call->wave->routine->flushes_f16_f64);
}

static Scalar not_a_number(const FloatFormat *format) {
    if (format->name)
        return scalar_any_nan(false, format, "the bits of a NaN");
    return format->specials == SPECIALS_MINUS_ZERO_IS_NAN ? scalar_exact(format->sign)
                                                          : scalar_open("the bits of a narrow NaN");
}

static Scalar convert_number(const Conversion *conversion, double number) {
    const FloatFormat *format = conversion->to;
    double value = number * conversion->factor;
    if (isnan(value))
        return not_a_number(format);
    if (format == FP_FORMAT(E5M3) && signbit(value))
        return scalar_open("a negative number in a format that has none");
    if (conversion->is_stochastic && isfinite(value))
        value = rounded_stochastically(value, format, conversion->seed);
    uint64_t bits = fp_from_double(value, format);
    double result = fp_to_double(bits, format);
    if (isnan(result))
        return not_a_number(format);
    if (value != 0 && fabs(value) < fp_to_double(format->smallest_normal, format) &&
        may_flush(conversion, format))
        return scalar_open("a denormal that may be flushed");
    return scalar_exact(bits);
}

static Scalar convert_bits(const Conversion *conversion, uint64_t bits) {
    const FloatFormat *format = conversion->from;
    double number = fp_to_double(bits, format);
    Scalar result = convert_number(conversion, number);
    if (!format->name || !fp_is_denormal(bits, format) || !may_flush(conversion, format))
        return result;
    return scalar_either(result, convert_number(conversion, copysign(0, number)), NULL,
                         "a denormal that may be flushed");
}

// Conversion keeps the order of numbers, so it is enough to try the ends of a range.
static Scalar convert(const Conversion *conversion, Scalar source) {
    if (source.certainty >= VALUE_OPEN || conversion->doubt.certainty)
        return source.certainty > conversion->doubt.certainty ? source : conversion->doubt;
    if (source.certainty == VALUE_ANY_NAN)
        return not_a_number(conversion->to);
    Scalar least = convert_bits(conversion, scalar_least(source, conversion->from));
    if (source.certainty == VALUE_EXACT)
        return least;
    return scalar_either(least, convert_bits(conversion, scalar_greatest(source)),
                         conversion->to->name ? conversion->to : NULL, source.why);
}

// A and B take turns.
static Scalar convert_next(Conversion *conversion, unsigned index) {
    const Packed *call = conversion->call;
    unsigned sources = ir_has_part(&call->parts, PART_B) ? 2 : 1;
    Scalar result = convert(
        conversion, packed_element(call, PART_A + index % sources, conversion->lane, index / sources));
    conversion->seed = next_random(conversion->seed);
    return result;
}

static void write_floats(Conversion *conversion) {
    const Packed *call = conversion->call;
    const IrParts *parts = &call->parts;
    Value result = call->step->result;
    bool writes_one = ir_has_part(parts, PART_TO);
    unsigned first = ir_part_constant(parts, PART_FROM) * (writes_one ? 1 : result.count);
    for (unsigned i = 0; i < result.count; i++)
        leaf_set(&result.leaves[i], conversion->lane,
                 !writes_one ? convert_next(conversion, first + i)
                 : i == ir_part_constant(parts, PART_TO)
                     ? convert_next(conversion, first)
                     : packed_element(call, PART_OLD, conversion->lane, i));
}

// The bits of a result, and which of them are not known.
typedef struct {
    uint32_t bits[MOST_WORDS + 1], open[MOST_WORDS + 1];
    Scalar doubt;
} Words;

static void put_bits(uint32_t *words, unsigned offset, unsigned width, uint64_t bits) {
    uint32_t *at = words + offset / 32;
    uint64_t pair = (uint64_t)at[1] << 32 | at[0], mask = wave_mask(width) << offset % 32;
    pair = (pair & ~mask) | (bits << offset % 32 & mask);
    at[0] = (uint32_t)pair;
    at[1] = (uint32_t)(pair >> 32);
}

static void put_field(Words *words, unsigned offset, unsigned width, Scalar value) {
    put_bits(words->bits, offset, width, (uint64_t)value.bits);
    put_bits(words->open, offset, width, value.certainty ? UINT64_MAX : 0);
    if (value.certainty > words->doubt.certainty || (value.certainty && words->doubt.why == undef_constant))
        words->doubt = value.certainty == VALUE_POISON ? value : scalar_open(value.why);
}

// A word is often filled by several conversions in a row, the first of which starts from `undef`.
static void start_from_old(const Packed *call, unsigned lane, Words *words) {
    int8_t index = call->parts.operands[PART_OLD];
    const IrValue *old = call->parts.call->operands.items[index];
    const Step *earlier = old->parent ? call->wave->routine->steps[old->id] : NULL;
    const Value *value = &call->step->operands[index];
    for (unsigned i = 0, width = value->leaves->width; i < value->count; i++)
        put_field(words, i * width, width, leaf_get(&value->leaves[i], lane));
    if (earlier && earlier->open_bits && earlier->whole_wave == call->step->whole_wave)
        words->open[0] &= earlier->open_bits[lane];
}

static void write_packed(Conversion *conversion) {
    const Packed *call = conversion->call;
    const IrParts *parts = &call->parts;
    Step *step = call->step;
    unsigned width = parts->elements[PART_NONE].bits, lane = conversion->lane;
    unsigned count = packed_count(call, PART_A) * (ir_has_part(parts, PART_B) ? 2 : 1);
    Words words = {0};
    if (ir_has_part(parts, PART_OLD))
        start_from_old(call, lane, &words);
    for (unsigned i = 0; i < count; i++)
        put_field(&words, (ir_part_constant(parts, PART_TO) * count + i) * width, width,
                  convert_next(conversion, i));
    for (unsigned i = 0, each = step->result.leaves->width; i < step->result.count; i++) {
        unsigned word = i * each / 32, shift = i * each % 32;
        Scalar value = words.open[word] >> shift & wave_mask(each) ? words.doubt : scalar_exact(0);
        value.bits = words.bits[word] >> shift & wave_mask(each);
        leaf_set(&step->result.leaves[i], lane, value);
    }
    if (step->open_bits)
        step->open_bits[lane] = words.open[0];
}

// Only the exponent of a scale counts.
static void apply_scale(Conversion *conversion, Scalar exponent) {
    double scale = fp_to_double((uint64_t)exponent.bits, FP_FORMAT(E8M0));
    conversion->factor = conversion->from->name ? 1 / scale : scale;
    if (exponent.certainty || isnan(scale))
        conversion->doubt = exponent.certainty ? exponent : scalar_open("a scale that is infinite or NaN");
}

static void convert_lane(const Packed *call, unsigned lane, const Scalar *scale) {
    Conversion conversion = {call, lane, packed_format(call, PART_A), packed_format(call, PART_NONE),
                             .factor = 1};
    if (ir_has_part(&call->parts, PART_SEED)) {
        Scalar seed = packed_element(call, PART_SEED, lane, 0);
        conversion.is_stochastic = true;
        conversion.seed = (uint32_t)seed.bits;
        conversion.doubt = seed;
    }
    if (scale)
        apply_scale(&conversion, *scale);
    (conversion.to->name ? write_floats : write_packed)(&conversion);
}

static void apply_flags(Wave *wave, Step *step) {
    for (unsigned i = 0; i < step->result.count; i++)
        apply_fast_math(&step->result.leaves[i], step->fast_math, wave->computing);
}

void step_conversion(Wave *wave, Step *step) {
    Packed call;
    if (!packed_begin(&call, wave, step))
        return;
    if (!step->open_bits && ir_has_part(&call.parts, PART_OLD) && step->inst->type.kind == TYPE_INT)
        step->open_bits = ARENA_ARRAY(wave->interpreter->arena, uint32_t, MAX_LANES);
    const FloatFormat *single = FP_FORMAT(FLOAT);
    bool is_scaled = ir_has_part(&call.parts, PART_SCALE);
    EACH_LANE (lane, wave->computing) {
        Scalar scale =
            is_scaled ? packed_field(&call, PART_SCALE, lane, single->fraction_bits, single->exponent_bits)
                      : scalar_exact(0);
        convert_lane(&call, lane, is_scaled ? &scale : NULL);
    }
    apply_flags(wave, step);
}

// The scales lie as those of a WMMA do. Bit 0 of the selector chooses the 16 lanes that hold them, and the
// rest a byte; for fp6 and fp4 a pair of bytes, one for each half of the wave.
static Scalar block_scale(const Packed *call, unsigned lane) {
    unsigned select = ir_part_constant(&call->parts, PART_A_SELECT), source = 16 * (select & 1) + lane % 16;
    unsigned byte = call->parts.elements[PART_A].bits == 8 ? select >> 1 : (select & 2) + lane / 16;
    if (!has_lane(call->wave->active, source) || call->wave->interpreter->target.wave_size != 32)
        return scalar_poison("a scale in a lane that is off");
    return packed_element(call, PART_SCALE, source, byte);
}

void step_block_conversion(Wave *wave, Step *step) {
    Packed call;
    if (packed_begin(&call, wave, step)) {
        EACH_LANE (lane, wave->computing) {
            Scalar scale = has_lane(wave->active, lane) ? block_scale(&call, lane)
                                                        : scalar_poison("an inactive lane's value");
            convert_lane(&call, lane, &scale);
        }
        apply_flags(wave, step);
    }
    settle_cross_lane(wave, step);
}

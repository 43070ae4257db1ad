// Buffer accesses that convert between the components of a format and registers.
#include "core/isa/buffer_format.h"
#include "oracle/interp/buffer.h"

#include <math.h>

enum { SELECT_ZERO, SELECT_ONE, SELECT_X = 4, IDENTITY = 07654, FORMAT_FIELDS = 0x7ffff };

typedef struct {
    BufferFormat format;
    unsigned selects; // three bits for each register
    bool is_packed;   // its components share bytes
    Access places[MAX_LANES];
} Formatted;

static bool find_format(Wave *wave, const Step *step, const BufferCall *call, Formatted *access) {
    const Chip *chip = wave->interpreter->target.chip;
    bool typed = ir_has_part(&call->parts, PART_FORMAT);
    uint32_t word = (uint32_t)(buffer_call_descriptor(step, call, first_lane(wave->active)) >> 96);
    EACH_LANE (lane, typed ? 0 : wave->active)
        if ((buffer_call_descriptor(step, call, lane) >> 96 ^ word) & FORMAT_FIELDS)
            wave_unsupported(wave, step, "an access whose format differs between lanes");
    access->format = buffer_format(chip, typed ? ir_part_constant(&call->parts, PART_FORMAT)
                                               : descriptor_format_code(chip, word));
    access->selects = typed ? IDENTITY : word & 07777;
    access->is_packed = access->format.bits[0] % 8;
    if (!access->format.count)
        wave_undefined(wave, step, "an access in a format that the chip lacks");
    return !wave->stopped;
}

static bool resolve(Wave *wave, const Step *step, Value registers, Formatted *access) {
    BufferCall call;
    if (registers.count > MOST_COMPONENTS || (registers.leaves->width != 16 && registers.leaves->width != 32))
        wave_unsupported(wave, step, "a formatted access of this type");
    if (!buffer_call_start(wave, step, &call) || !find_format(wave, step, &call, access))
        return false;
    unsigned size = access->format.size, align = access->is_packed ? size : access->format.bits[0] / 8;
    return buffer_call_locate(wave, step, &call, size) &&
           resolve_pointers(wave, step, &call.addresses, SPACE_GLOBAL, size, align, access->places);
}

static unsigned start_of(const BufferFormat *format, unsigned component) {
    unsigned start = 0;
    while (component--)
        start += format->bits[component];
    return start;
}

// The bytes of a component, or all of them if they are packed.
static Access place_of(const Formatted *access, unsigned lane, unsigned component) {
    Access place = access->places[lane];
    place.address += access->is_packed ? 0 : start_of(&access->format, component) / 8;
    place.width = access->is_packed ? 8U * access->format.size : access->format.bits[component];
    return place;
}

static bool is_integer(Numeric numeric) {
    return numeric == NUMERIC_UINT || numeric == NUMERIC_SINT;
}

static bool is_signed(Numeric numeric) {
    return numeric == NUMERIC_SNORM || numeric == NUMERIC_SSCALED || numeric == NUMERIC_SINT;
}

static double greatest_of(Numeric numeric, unsigned bits) {
    return ldexp(1, (int)bits - is_signed(numeric)) - 1;
}

// Floats of 11 and 10 bits are halves with no sign and a shorter fraction.
static double number_in(uint64_t raw, Numeric numeric, unsigned bits) {
    if (numeric == NUMERIC_FLOAT)
        return fp_to_double(bits < 16 ? raw << (15 - bits) : raw, fp_of_width(GREATER(bits, 16)));
    double whole = is_signed(numeric) ? (double)as_signed(raw, bits) : (double)raw;
    return numeric <= NUMERIC_SNORM ? fmax(whole / greatest_of(numeric, bits), -1) : whole;
}

static const char rounded[] = "a conversion to or from a format, whose rounding is not published";
static const char unconverted[] = "a conversion of an inexact value to or from a format";

static Scalar to_register(Scalar raw, Numeric numeric, unsigned bits, unsigned width) {
    if (bits == width && (numeric == NUMERIC_FLOAT || is_integer(numeric)))
        return raw;
    if (raw.certainty != VALUE_EXACT)
        return scalar_poison(unconverted);
    if (is_integer(numeric))
        return scalar_exact((is_signed(numeric) ? (Uint128)as_signed(raw.bits, bits) : raw.bits) &
                            ir_bit_mask(width));
    double number = number_in((uint64_t)raw.bits, numeric, bits);
    return isnan(number) ? scalar_any_nan(true, fp_of_width(width), rounded)
                         : scalar_exact(fp_from_double(number, fp_of_width(width)));
}

static Scalar load_component(Wave *wave, const Step *step, const Formatted *access, unsigned lane,
                             unsigned index) {
    const BufferFormat *format = &access->format;
    unsigned select = access->selects >> 3 * index & 7, component = select - SELECT_X,
             width = step->result.leaves->width;
    if (select <= SELECT_ONE)
        return scalar_exact(is_integer(format->numeric) ? select
                                                        : fp_from_double(select, fp_of_width(width)));
    if (select < SELECT_X || component >= format->count)
        return scalar_open("a component that the format lacks");
    Access place = place_of(access, lane, component);
    Scalar raw;
    const char *fault = shadow_load(&place, &raw);
    if (fault) {
        wave_undefined(wave, step, fault);
        return scalar_exact(0);
    }
    if (access->is_packed && raw.certainty == VALUE_EXACT)
        raw.bits = raw.bits >> start_of(format, component) & ir_bit_mask(format->bits[component]);
    return to_register(raw, format->numeric, format->bits[component], width);
}

void step_formatted_load(Wave *wave, Step *step) {
    Formatted access;
    if (!resolve(wave, step, step->result, &access))
        return;
    for (unsigned i = 0; i < step->result.count; i++) {
        Leaf *result = &step->result.leaves[i];
        EACH_LANE (lane, wave->active)
            leaf_set(result, lane, scalar_as(load_component(wave, step, &access, lane, i), result->format));
    }
}

// It is exact only where the value is one that the component can hold, or is clamped to one.
static Scalar to_component(Scalar value, Numeric numeric, unsigned bits, unsigned width) {
    if (bits == width && (numeric == NUMERIC_FLOAT || is_integer(numeric)))
        return value;
    if (value.certainty != VALUE_EXACT)
        return scalar_poison(unconverted);
    double greatest = greatest_of(numeric, bits);
    if (is_integer(numeric)) {
        Int128 whole = is_signed(numeric) ? as_signed(value.bits, width) : (Int128)value.bits;
        return (double)whole > greatest || (double)whole < -greatest - 1
                   ? scalar_open(rounded)
                   : scalar_exact((Uint128)whole & ir_bit_mask(bits));
    }
    double number = fp_to_double((uint64_t)value.bits, fp_of_width(width));
    if (isnan(number) || numeric == NUMERIC_USCALED || numeric == NUMERIC_SSCALED)
        return scalar_open(rounded);
    if (numeric != NUMERIC_FLOAT)
        return scalar_exact((Uint128)llrint(fmin(fmax(number, -(double)is_signed(numeric)), 1) * greatest) &
                            ir_bit_mask(bits));
    uint64_t raw = fp_from_double(number, fp_of_width(GREATER(bits, 16))) >> (bits < 16 ? 15 - bits : 0);
    return raw >> bits == 0 && number_in(raw, numeric, bits) == number ? scalar_exact(raw)
                                                                       : scalar_open(rounded);
}

static void store_lane(Wave *wave, const Step *step, const Formatted *access, unsigned lane) {
    const BufferFormat *format = &access->format;
    const Value *registers = step->operands;
    Scalar word = scalar_exact(0);
    for (unsigned i = 0; i < format->count; i++) {
        Scalar value = i < registers->count
                           ? to_component(leaf_get_stored(&registers->leaves[i], lane), format->numeric,
                                          format->bits[i], registers->leaves->width)
                           : scalar_open("a component that a store does not give");
        if (!access->is_packed || value.certainty != VALUE_EXACT)
            word = value;
        else if (word.certainty == VALUE_EXACT)
            word.bits |= value.bits << start_of(format, i);
        if (access->is_packed && i + 1 < format->count)
            continue;
        Access place = place_of(access, lane, i);
        const char *fault = shadow_store(&place, &word);
        if (fault)
            wave_undefined(wave, step, fault);
    }
}

void step_formatted_store(Wave *wave, Step *step) {
    Formatted access;
    if (!resolve(wave, step, step->operands[0], &access))
        return;
    if ((access.selects ^ IDENTITY) & ir_bit_mask(3U * access.format.count))
        wave_unsupported(wave, step, "a store through a descriptor that reorders components");
    EACH_LANE (lane, wave->stopped ? 0 : wave->active)
        store_lane(wave, step, &access, lane);
}

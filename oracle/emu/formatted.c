// Buffer accesses that convert between the components of a format and registers.
#include "oracle/emu/buffer.h"
#include "oracle/emu/floats.h"
#include "oracle/emu/spaces.h"

enum { SELECT_ONE = 1, SELECT_X = 4, SMALL_FLOAT_EXPONENT = 5, HALF_FRACTION = 10 };

BufferFormat format_of_access(const Machine *machine, const MemoryAccess *access) {
    const Chip *chip = machine->emulator->chip;
    return buffer_format(chip, access->is_typed
                                   ? access->format
                                   : descriptor_format_code(chip, machine->scalars[access->descriptor + 3]));
}

static bool holds_integers(const BufferFormat *format) {
    return format->numeric == NUMERIC_UINT || format->numeric == NUMERIC_SINT;
}

static bool has_sign(const BufferFormat *format) {
    return format->numeric != NUMERIC_FLOAT && format->numeric % 2;
}

static uint32_t float_register(const MemoryAccess *access, double value) {
    return access->has_halves ? half_bits(value) : bits_of_float(narrow_to_float(value));
}

static uint32_t expand(const MemoryAccess *access, const BufferFormat *format, uint32_t raw, unsigned bits) {
    int64_t whole = has_sign(format) ? sign_extend(raw, bits) : raw;
    if (holds_integers(format) ||
        (format->numeric == NUMERIC_FLOAT && bits == (access->has_halves ? 16 : 32)))
        return (uint32_t)whole;
    if (format->numeric == NUMERIC_FLOAT)
        return float_register(
            access, bits == 32
                        ? widen_float(float_of(raw))
                        : half_of(bits == 16 ? raw : raw << (HALF_FRACTION + SMALL_FLOAT_EXPONENT - bits)));
    bool is_scaled = format->numeric == NUMERIC_USCALED || format->numeric == NUMERIC_SSCALED;
    int64_t unit = is_scaled ? 1 : (int64_t)low_bits(bits - has_sign(format));
    return float_register(access, (double)(is_scaled ? whole : GREATER(whole, -unit)) / (double)unit);
}

static uint32_t compress(const MemoryAccess *access, const BufferFormat *format, uint32_t word,
                         unsigned bits) {
    unsigned width = access->has_halves ? 16 : 32;
    if (holds_integers(format) || (format->numeric == NUMERIC_FLOAT && bits == width))
        return has_sign(format) ? (uint32_t)sign_extend(word, width) : word;
    double value = access->has_halves ? half_of(word) : widen_float(float_of(word));
    if (format->numeric == NUMERIC_FLOAT)
        return bits == 32 ? bits_of_float(narrow_to_float(value))
                          : half_bits_toward_zero(value) >>
                                (bits == 16 ? 0 : HALF_FRACTION + SMALL_FLOAT_EXPONENT - bits);
    double least = has_sign(format) ? -1 : 0, unit = (double)low_bits(bits - has_sign(format));
    return isnan(value) ? 0
                        : (uint32_t)(int32_t)nearest_even((value < least ? least
                                                           : value > 1   ? 1
                                                                         : value) *
                                                          unit);
}

// Where a component is in the registers.
static uint32_t *register_of(Machine *machine, const MemoryAccess *access, unsigned component, unsigned lane,
                             unsigned *shift) {
    bool in_pairs = access->has_halves && access->size < 4 * access->components;
    *shift = access->properties & HIGH_HALF || (in_pairs && component % 2) ? 16 : 0;
    return &vector_at(machine, access->data[0] + (in_pairs ? component / 2 : component))[lane];
}

static void load(Machine *machine, const MemoryAccess *access, const BufferFormat *format, uint64_t address,
                 unsigned lane) {
    uint32_t one = holds_integers(format) ? 1 : float_register(access, 1), choices[8] = {[SELECT_ONE] = one};
    Uint128 element = 0;
    for (unsigned at = 0; at < format->size && address != NOWHERE; at += 4)
        element |= (Uint128)space_read(machine, address + at, LESSER(format->size - at, 4)) << 8 * at;
    for (unsigned i = 0; i < format->count; element >>= format->bits[i++])
        choices[SELECT_X + i] =
            expand(access, format, (uint32_t)(element & low_bits(format->bits[i])), format->bits[i]);
    for (unsigned i = 0, shift; i < access->components; i++) {
        unsigned select =
            access->is_typed ? SELECT_X + i : machine->scalars[access->descriptor + 3] >> 3 * i & 7;
        uint32_t *reg = register_of(machine, access, i, lane, &shift),
                 mask = access->has_halves ? 0xffffU << shift : UINT32_MAX;
        *reg = (*reg & ~mask) | (choices[select] << shift & mask);
    }
}

// The components that the instruction lacks are 0, or from gfx12 on its first.
static void store(Machine *machine, const MemoryAccess *access, const BufferFormat *format, uint64_t address,
                  unsigned lane) {
    Uint128 element = 0;
    unsigned count = machine->emulator->chip->generation >= GFX12 ? format->count
                                                                  : LESSER(format->count, access->components);
    for (unsigned i = 0, start = 0, shift; i < count; start += format->bits[i++]) {
        uint32_t word = *register_of(machine, access, i < access->components ? i : 0, lane, &shift);
        word = access->has_halves ? word >> shift & 0xffff : word;
        element |= (Uint128)(compress(access, format, word, format->bits[i]) & low_bits(format->bits[i]))
                   << start;
    }
    for (unsigned at = 0; at < format->size && address != NOWHERE; at += 4)
        space_write(machine, address + at, (uint32_t)(element >> 8 * at), LESSER(format->size - at, 4));
}

void run_formatted(Machine *machine, const MemoryAccess *access, const BufferFormat *format, uint64_t address,
                   unsigned lane) {
    (access->returns ? load : store)(machine, access, format, address, lane);
}

#include "oracle/emu/conversion.h"

#include "oracle/emu/machine.h"

// The words of all sources, one after another.
typedef struct {
    LaneWord words[MOST_CONVERTED_WORDS + 2];
    const LaneWord *of_source[MAX_SOURCES];
} Fetched;

// Returns the lanes that stay on.
static uint64_t fetch_sources(const Machine *machine, const EmuStep *step, Fetched *fetched) {
    uint64_t on = read_exec(machine);
    LaneWord *next = fetched->words;
    for (unsigned i = 0; i < step->operations->source_count; i++) {
        fetched->of_source[i] = next;
        Operation operation = *step->operations;
        for (unsigned word = 0; word < words_for(conversion_source_bits(step->conversion, i)); word++) {
            on &= fetch_word(machine, &operation, i, dpp_of_source(step, i), next++->lane);
            operation.sources[i].reg++;
        }
    }
    return on;
}

// An element of six bits may lie across two words.
static uint32_t element_at(const LaneWord *words, unsigned lane, unsigned index, unsigned width) {
    unsigned word = index * width / 32, shift = index * width % 32;
    uint32_t above = shift + width > 32 ? words[word + 1].lane[lane] : 0;
    return (uint32_t)(join_words(words[word].lane[lane], above) >> shift);
}

static void add_element(LaneWord *words, unsigned lane, unsigned index, unsigned width, uint32_t bits) {
    unsigned word = index * width / 32, shift = index * width % 32;
    words[word].lane[lane] |= bits << shift;
    if (shift + width > 32)
        words[word + 1].lane[lane] |= bits >> (32 - shift);
}

// The scales are in the 16 lanes that bit 0 of scale_sel picks. Its top bit asks for blocks of 16 rather than
// 32, and those between pick a byte.
static uint32_t block_scale(const LaneWord *scales, unsigned lane, unsigned select, NarrowFormat format) {
    unsigned upper = lane / 16 % 2, byte;
    if (narrow_width(format) == 8)
        byte = (select >> 1 & 3) + (select & 8 ? upper : 0);
    else
        byte = select & 4 ? (select >> 1 & 1) + 2 * upper : (select & 2) + upper;
    return scales->lane[lane / 32 * 32 + (select & 1) * 16 + lane % 16] >> 8 * (byte % 4);
}

// What each element is multiplied by. Narrowing divides by the scale.
static double factor_of(const EmuStep *step, const Fetched *fetched, unsigned lane) {
    const Conversion *conversion = step->conversion;
    if (!(conversion->method & (SCALED_BY_FLOAT | SCALED_BY_BLOCK)))
        return 1;
    const LaneWord *scales = fetched->of_source[step->operations->source_count - 1];
    uint32_t bits = conversion->method & SCALED_BY_FLOAT
                        ? scales->lane[lane] >> 23
                        : block_scale(scales, lane, step->operations->control, conversion->from);
    double scale = narrow_value(bits, NARROW_E8M0);
    return narrow_width(conversion->to) < narrow_width(conversion->from) ? 1 / scale : scale;
}

static uint32_t convert_element(const Conversion *conversion, double value, uint32_t random, bool saturates) {
    // A NaN of 8 bits is always made, and read, as the negative one with no payload.
    if (isnan(value) && (narrow_width(conversion->from) <= 8 || narrow_width(conversion->to) == 8))
        value = widen_float(float_of(DEFAULT_NAN));
    saturates &= conversion->to != NARROW_F32;
    return conversion->method & STOCHASTIC ? narrow_bits_stochastic(value, conversion->to, random, saturates)
                                           : narrow_bits(value, conversion->to, NEAREST_EVEN, saturates);
}

static void convert_lane(const Machine *machine, const EmuStep *step, const Fetched *fetched, unsigned lane,
                         LaneWord *results) {
    const Conversion *conversion = step->conversion;
    unsigned sources = data_source_count(conversion);
    uint32_t random = conversion->method & STOCHASTIC ? fetched->of_source[sources]->lane[lane] : 0;
    double factor = factor_of(step, fetched, lane);
    for (unsigned i = 0; i < conversion->count; i++, random = next_random_bits(random)) {
        uint32_t bits =
            element_at(fetched->of_source[i % sources], lane, i / sources, narrow_width(conversion->from));
        double value = narrow_value(bits, conversion->from) * factor;
        add_element(results, lane, i, narrow_width(conversion->to),
                    convert_element(conversion, value, random, machine->mode & MODE_FP16_OVERFLOW));
    }
}

void run_conversion(Machine *machine, const EmuStep *step) {
    if (machine->indexing) {
        machine_stop(machine, RUN_UNSUPPORTED, "the emulator lacks conversions of indexed registers");
        return;
    }
    Fetched fetched;
    uint64_t on = fetch_sources(machine, step, &fetched);
    unsigned words = words_for(conversion_result_bits(step->conversion));
    LaneWord results[MOST_CONVERTED_WORDS];
    memset(results, 0, words * sizeof *results);
    EACH_LANE (lane, on)
        convert_lane(machine, step, &fetched, (unsigned)lane, results);
    Destination destination = step->operations->destination;
    for (unsigned word = 0; word < words; word++, destination.reg++)
        store_vector_word(machine, &destination, results[word].lane, on);
}

#include "fuzz/triage/blame/match.h"

#include "core/support/hash.h"

// A loop is compared by its first trips.
enum { MOST_SAMPLES = 8, MOST_CANDIDATES = 32, RUNS_TO_GIVE_UP = 6 };

static const double nearly_all = 0.9, most_words = 0.5, most_flags = 0.7;

// Two series, and the fields of their words that are compared.
typedef struct {
    const Series *own, *other;
    unsigned own_shift, other_shift;
    uint32_t mask;
    uint32_t flip; // a compiler may compute the opposite of a flag
} Pairing;

static uint32_t own_value(const Pairing *pairing, const Sample *sample, unsigned lane) {
    return sample_value(sample, lane) >> pairing->own_shift & pairing->mask;
}

static uint32_t other_value(const Pairing *pairing, const Sample *sample, unsigned lane) {
    return (sample_value(sample, lane) >> pairing->other_shift ^ pairing->flip) & pairing->mask;
}

typedef enum { ABSENT, UNEQUAL, EQUAL } Equality;

// Over the trips of a loop a flag takes both values, so it must be held against just one: the latest in which
// the lane took part.
static const Sample *latest_sample(const SampleList *own, size_t index, const SampleList *other,
                                   unsigned lane) {
    for (size_t i = own->count > 1 && index < other->count ? index + 1 : other->count; i--;)
        if (has_lane(other->items[i].lanes, lane))
            return &other->items[i];
    return NULL;
}

// Series that ran equally often are compared trip by trip. Otherwise any trip will do for a word.
static Equality compare_sample(const Pairing *pairing, unsigned run, size_t index, unsigned lane,
                               const Sample **counterpart) {
    const SampleList *own = &pairing->own->runs[run], *other = &pairing->other->runs[run];
    bool aligned = own->count == other->count;
    size_t end = aligned ? index + 1 : run && other->count > MOST_CANDIDATES ? MOST_CANDIDATES : other->count;
    uint32_t value = own_value(pairing, &own->items[index], lane);
    if (!aligned && pairing->mask == 1) {
        *counterpart = latest_sample(own, index, other, lane);
        return !*counterpart ? ABSENT : other_value(pairing, *counterpart, lane) == value ? EQUAL : UNEQUAL;
    }
    Equality equality = ABSENT;
    for (size_t i = aligned ? index : 0; i < end && equality != EQUAL; i++) {
        if (!has_lane(other->items[i].lanes, lane))
            continue;
        *counterpart = equality == ABSENT ? &other->items[i] : NULL;
        equality = other_value(pairing, &other->items[i], lane) == value ? EQUAL : UNEQUAL;
    }
    return equality;
}

typedef struct {
    double share; // of the lanes in which both have a value, averaged over the runs
    bool varied;  // they agree on more than one value
    bool any;
    uint32_t first;
} Agreement;

// Returns the share, or -1 if there is nothing to compare.
static double agree_in_run(const Pairing *pairing, unsigned run, Agreement *agreement) {
    const SampleList *own = &pairing->own->runs[run];
    unsigned compared = 0, equal = 0;
    for (size_t i = 0; i < own->count && i < MOST_SAMPLES && pairing->other->runs[run].count; i++) {
        EACH_LANE (lane, own->items[i].lanes) {
            Equality equality = compare_sample(pairing, run, i, lane, &(const Sample *){NULL});
            compared += equality != ABSENT;
            if (equality != EQUAL)
                continue;
            equal++;
            uint32_t value = own_value(pairing, &own->items[i], lane);
            agreement->first = agreement->any ? agreement->first : value;
            agreement->any = true;
            agreement->varied |= value != agreement->first;
        }
    }
    return compared ? (double)equal / compared : -1;
}

// The failing run has no vote, unless it is the only one.
static Agreement agree(const Observations *seen, const Pairing *pairing) {
    Agreement agreement = {0};
    double sum = 0;
    unsigned runs = 0;
    for (unsigned run = 1; run < seen->runs && (runs < RUNS_TO_GIVE_UP || sum > 1); run++) {
        double share = agree_in_run(pairing, run, &agreement);
        runs += share >= 0;
        sum += share >= 0 ? share : 0;
    }
    agreement.share = runs ? sum / runs : agree_in_run(pairing, 0, &agreement);
    return agreement;
}

static uint32_t mask_of_width(unsigned width) {
    return (uint32_t)ir_bit_mask(width);
}

static bool holds(const Observations *seen, const Pairing *pairing, unsigned lane) {
    const SampleList *samples = &pairing->own->runs[0];
    bool compared = false;
    for (size_t i = 0; i < samples->count && i < MOST_CANDIDATES; i++) {
        Equality equality = has_lane(samples->items[i].lanes, lane)
                                ? compare_sample(pairing, 0, i, lane, &(const Sample *){NULL})
                                : ABSENT;
        if (equality == UNEQUAL)
            return false;
        compared |= equality == EQUAL;
    }
    return compared && agree(seen, pairing).share >= nearly_all;
}

static bool is_argument(const Series *series) {
    return series->value && !series->value->parent;
}

static bool is_computed(const Observations *seen, const Series *reference, unsigned lane) {
    if (is_argument(reference))
        return true;
    bool is_word = reference->kind == SERIES_WORD;
    VEC_EACH (series, &seen->wrong.all) {
        if (((*series)->kind == SERIES_WORD) != is_word)
            continue;
        Pairing plain = {*series, reference, .mask = mask_of_width(reference->width)}, other = plain;
        other.own_shift = is_word ? 16 : 0;
        other.flip = !is_word;
        bool has_other = reference->width <= 16 && reference->kind != SERIES_EXEC;
        if (holds(seen, &plain, lane) || (has_other && holds(seen, &other, lane)))
            return true;
    }
    return false;
}

bool value_is_computed(const Observations *seen, const IrValue *value, unsigned lane) {
    const Series *series;
    for (unsigned word = 0; (series = map_get(&seen->reference.by_source, hash_pair((uintptr_t)value, word)));
         word++)
        if (!is_computed(seen, series, lane))
            return false;
    return true;
}

typedef struct {
    const Observations *seen;
    const Piece *piece;
    bool is_wrong;
    size_t index;
    Match right, wrong; // the best of each kind
} Matching;

// A constant, or a flag, equals some value by chance. Of right code, only the same opcode counts then.
static bool may_vouch(const Matching *matching, const Pairing *pairing, Agreement agreement) {
    const Series *own = pairing->own, *other = pairing->other;
    if (agreement.share < nearly_all)
        return false;
    if (other->inst)
        return other->inst->is.opcode == own->inst->is.opcode ||
               (agreement.varied && (!matching->piece->is_flag || agreement.share >= 1));
    if (agreement.varied)
        return true;
    bool is_compare = own->inst->is.properties & HAS_CONDITION;
    if (other->kind == SERIES_EXEC)
        return agreement.first && !is_compare &&
               (own->kind == SERIES_EXEC || matching->piece->value->reg != REG_SCC);
    return !pairing->flip;
}

static bool may_accuse(const Matching *matching, const Pairing *pairing, Agreement agreement) {
    return !is_argument(pairing->other) &&
           agreement.share >= (matching->piece->is_flag ? most_flags : most_words) &&
           (matching->is_wrong ||
            (agreement.varied && !is_computed(matching->seen, pairing->other, matching->piece->lane)));
}

// Whether the counterpart differs from the piece's register in just the bits that are wrong.
static bool mends(const Piece *piece, const Pairing *pairing, const Sample *counterpart) {
    if (!counterpart || piece->is_flag)
        return false;
    uint32_t field = pairing->mask << pairing->own_shift;
    uint32_t other = other_value(pairing, counterpart, piece->lane) << pairing->own_shift;
    return ((other ^ written_word(piece->value, piece->lane)) & field) == (piece->bits & field);
}

static void consider(Matching *matching, const Pairing *pairing) {
    const Sample *counterpart = NULL;
    unsigned lane = matching->piece->lane;
    Equality here = compare_sample(pairing, 0, matching->index, lane, &counterpart);
    const Inst *twin = pairing->other->inst;
    if (here == ABSENT || (here == UNEQUAL && twin && twin->is.opcode != pairing->own->inst->is.opcode))
        return;
    if (here == UNEQUAL && matching->is_wrong && !mends(matching->piece, pairing, counterpart))
        return;
    Agreement agreement = agree(matching->seen, pairing);
    Match *best = here == EQUAL ? &matching->right : &matching->wrong;
    if (agreement.share <= best->agreement ||
        !(here == EQUAL ? may_vouch : may_accuse)(matching, pairing, agreement))
        return;
    *best = (Match){here == EQUAL ? MATCH_RIGHT : MATCH_WRONG, pairing->other, agreement.share, counterpart,
                    .bits = pairing->mask << pairing->own_shift};
    if (counterpart)
        best->expected = other_value(pairing, counterpart, lane) << pairing->own_shift;
}

static void consider_flags(Matching *matching, const Series *own, const Series *other) {
    if (own->kind == SERIES_EXEC ? other->kind == SERIES_EXEC : other->kind != SERIES_WORD)
        consider(matching, &(Pairing){own, other, .mask = 1});
    if (own->kind == SERIES_FLAG && other->kind == SERIES_FLAG && other->value)
        consider(matching, &(Pairing){own, other, .mask = 1, .flip = 1});
}

// A half may stand for either half of a word. A narrow value may have anything above it.
static void consider_words(Matching *matching, const Series *own, const Series *other) {
    uint32_t bits = matching->piece->bits;
    unsigned shift = bits & 0xffff ? 0 : 16, width = bits >> 16 && !shift ? 32 : 16;
    for (unsigned at = 0; other->kind == SERIES_WORD && at < other->width; at += width) {
        unsigned left = other->width - at;
        consider(matching, &(Pairing){own, other, shift, at, mask_of_width(left < width ? left : width)});
    }
    if (other->kind == SERIES_FLAG && other->value && bits & 1 && matching->piece->value->type != AS_NO)
        consider(matching, &(Pairing){own, other, .mask = mask_of_width(width)});
}

Match match_piece(const Observations *seen, const Piece *piece, bool is_wrong) {
    Matching matching = {seen, piece, is_wrong};
    const Series *own = series_of_write(seen, piece->value, piece->is_flag, &matching.index);
    VEC_EACH (other, &seen->reference.all) {
        (piece->is_flag ? consider_flags : consider_words)(&matching, own, *other);
        if (matching.right.agreement >= 1)
            break;
    }
    return matching.wrong.agreement > matching.right.agreement ? matching.wrong : matching.right;
}

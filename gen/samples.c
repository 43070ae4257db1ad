// What each value is likely to be, while the shader is still being made.
//
// Random expressions often lose their operands: a 5-bit field compared with a large constant, a shift that
// leaves nothing. All that comes before such a value goes untested, and so does the branch that it never
// takes. So each value has a row of samples, as if from that many lanes. They are drawn for arguments and
// for whatever has no estimate, and worked out from those for the rest, when first asked for.
#include "gen/estimate.h"
#include "gen/generator.h"
#include "gen/numbers.h"

enum { FEWEST_PRESENT = 8 };

static void draw_samples(Gen *g, IrType type, Uint128 *row) {
    for (unsigned i = 0; i < SAMPLE_COUNT; i++)
        row[i] = type.kind == TYPE_FLOAT ? draw_float(&g->rng, ir_format(type), i % 4)
                 : type.bits == 1        ? below(g, 2)
                                         : draw_integer(&g->rng, type.bits);
}

// Of a vector, the first element.
static Uint128 sample(Gen *g, const IrValue *value, unsigned index) {
    value = value->op == IR_AGGREGATE ? value->operands.items[0] : value;
    return ir_is_constant(value) ? value->bits : samples_of(g, value)[index];
}

const Uint128 *samples_of(Gen *g, const IrValue *value) {
    if (facts_of(g, value).samples)
        return facts_of(g, value).samples;
    Uint128 *row = ARENA_ARRAY(g->arena, Uint128, SAMPLE_COUNT);
    edit_facts(g, value)->samples = row; // at once, as a phi may lead back here
    const IrValueList *operands = estimate_operands(value);
    for (unsigned i = 0; operands && i < SAMPLE_COUNT; i++) {
        Uint128 in[MAX_ESTIMATE_OPERANDS] = {0};
        for (size_t k = 0; k < operands->count; k++)
            in[k] = sample(g, operands->items[k], i);
        row[i] = estimate(value, in);
    }
    if (!operands)
        draw_samples(g, value->type, row);
    // A phi with one operand may yet get another, from a loop that is still open.
    size_t ways = value->op == IR_PHI ? value->operands.count : 0;
    for (unsigned i = 0; ways && i < SAMPLE_COUNT; i += ways == 1 ? 2 : 1)
        row[i] = sample(g, value->operands.items[i % ways], i);
    return row;
}

void expect_below(Gen *g, const IrValue *value, unsigned bound) {
    Uint128 *row = ARENA_ARRAY(g->arena, Uint128, SAMPLE_COUNT);
    for (unsigned i = 0; i < SAMPLE_COUNT; i++)
        row[i] = below(g, bound);
    edit_facts(g, value)->samples = row;
}

SampleSet samples_where(Gen *g, const IrValue *test) {
    SampleSet set = 0;
    for (unsigned i = 0; i < SAMPLE_COUNT; i++)
        set |= (SampleSet)sample(g, test, i) << i;
    return set;
}

// Whether enough of the samples that get here are in the set, and enough are not. A uniform value needs
// more of each, as an input set tries it once and not once in each lane.
static bool splits(const Gen *g, SampleSet set, bool uniform) {
    SampleSet present = __builtin_popcount(~g->place.absent) < FEWEST_PRESENT ? ~0U : ~g->place.absent;
    int inside = __builtin_popcount(set & present), outside = __builtin_popcount(~set & present);
    return (inside < outside ? inside : outside) * (uniform ? 4 : 8) >= inside + outside;
}

bool is_dull(Gen *g, const IrValue *value) {
    if (ir_is_constant(value))
        return true;
    if (value->type.bits == 1)
        return !splits(g, samples_where(g, value), facts_of(g, value).uniform);
    const Uint128 *row = samples_of(g, value);
    Uint128 common = row[0] == row[1] ? row[0] : row[2];
    unsigned others = 0;
    for (unsigned i = 0; i < SAMPLE_COUNT; i++)
        others += row[i] != common;
    return others < SAMPLE_COUNT / 6;
}

void set_aside(Gen *g, const IrValue *value) {
    edit_facts(g, value)->settled = true;
    const IrValueList *operands = estimate_operands(value);
    for (size_t i = 0; operands && i < operands->count; i++) {
        const IrValue *operand = operands->items[i];
        if (!operand->parent || facts_of(g, operand).settled)
            continue;
        if (is_dull(g, operand))
            set_aside(g, operand);
        else
            edit_facts(g, operand)->used = false;
    }
}

static bool would_split(Gen *g, IrPredicate predicate, const IrValue *left, const IrValue *right) {
    SampleSet set = 0;
    for (unsigned i = 0; i < SAMPLE_COUNT; i++)
        set |= (SampleSet)estimate_compare(predicate, left->type, sample(g, left, i), sample(g, right, i))
               << i;
    return splits(g, set, facts_of(g, left).uniform && facts_of(g, right).uniform);
}

IrValue *telling_compare(Gen *g, IrPredicate predicate, IrValue *left, IrValue *right) {
    enum { TRIES = 12 };
    IrValue *wanted = right;
    // Inputs can steer an argument to the one value that flips a compare, but seldom in enough input sets.
    bool steered = left->op == IR_ARG && !facts_of(g, left).uniform;
    unsigned tries = chance(g, steered ? 50 : weights.lopsided) ? TRIES : 0;
    for (; tries < TRIES && !would_split(g, predicate, left, right); tries++) {
        if (tries >= TRIES / 2)
            right = constant(g, left->type, sample(g, left, below(g, SAMPLE_COUNT)));
        else if (ir_is_constant(right) || tries >= TRIES / 4)
            right = some_constant(g, left->type);
        if (tries || !ir_is_constant(right))
            predicate = some_predicate(g, left->type);
    }
    if (right != wanted && wanted->parent)
        edit_facts(g, wanted)->used = false;
    return compare(g, predicate, left, right);
}

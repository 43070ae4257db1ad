// Draws rules from the grammar, by weights that each shader skews in its own way.
#include "core/support/hash.h"
#include "gen/generator.h"

// The shapes of type that a rule can yield.
enum {
    BOOLEAN = 1 << 0,
    BOOLEAN_VECTOR = 1 << 1,
    WORD = 1 << 2,
    OTHER_INTEGER = 1 << 3,
    INTEGER_VECTOR = 1 << 4,
    FLOAT = 1 << 5,
    FLOAT_VECTOR = 1 << 6,
    NO_VALUE = 1 << 7,
    BOOLEANS = BOOLEAN | BOOLEAN_VECTOR,
    INTEGERS = WORD | OTHER_INTEGER | INTEGER_VECTOR,
    FLOATS = FLOAT | FLOAT_VECTOR,
    VECTORS = BOOLEAN_VECTOR | INTEGER_VECTOR | FLOAT_VECTOR,
    ANY_SHAPE = BOOLEANS | INTEGERS | FLOATS,
    SCALARS = ANY_SHAPE & ~VECTORS,
};

// What a rule needs of its place and of the Want.
enum {
    DIVERGES = 1 << 0,    // the value need not be uniform
    MAY_BE_NAN = 1 << 1,  // it may be ANY_NAN
    MAY_BE_OPEN = 1 << 2, // it may be OPEN
    WHOLE_WAVE = 1 << 3,  // it is clear which lanes are active
    TOP_LEVEL = 1 << 4,   // outside all branches and loops
    NESTS = 1 << 5,       // there is room for another branch or loop
};

enum { MAX_NESTING = 4, SMALLEST_CONSTRUCT = 5, TRIES = 8 };

static const struct {
    IrValue *(*make)(Gen *g, Want want);
    bool (*add)(Gen *g);
    Feature feature;
    unsigned yields, needs;
} rules[] = {
#define VALUE(name, feature, weight, yields, needs) {make_##name, NULL, FEATURE_##feature, yields, needs},
#define STATEMENT(name, feature, weight, needs) {NULL, add_##name, FEATURE_##feature, NO_VALUE, needs},
#include "gen/rules.def"
#undef VALUE
#undef STATEMENT
};

// Some shaders are mostly about one kind of value, which then meets itself and many of its own corners.
static void add_focus(Gen *g) {
    unsigned eligible[RULE_COUNT], total = 0;
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) {
        eligible[rule] =
            rules[rule].make && rules[rule].feature != FEATURE_ALWAYS && g->swarm.rule_weights[rule];
        total += eligible[rule];
    }
    if (total)
        g->swarm.rule_weights[rng_weighted(&g->rng, eligible, RULE_COUNT)] = weights.focused_rule;
}

Gen generator_new(Arena *arena, const GenOptions *options, uint64_t seed) {
    Gen g = {.arena = arena, .options = options, .rng = rng_new(seed)};
    g.swarm.features = features_draw(&g.rng, options);
    g.swarm.leaning_seed = rng_next(&g.rng);
    g.swarm.uniform_chance = RNG_PICK(&g.rng, weights.uniform);
    g.swarm.sharing_chance = RNG_PICK(&g.rng, weights.sharing);
    g.swarm.second_look = RNG_PICK(&g.rng, weights.second_look);
    g.swarm.depth = RNG_PICK(&g.rng, weights.depth);
    g.swarm.auditions =
        options->forecast ? weights.auditions[g.swarm.leaning_seed % COUNT_OF(weights.auditions)] : 0;
    g.swarm.constant_table = chance(&g, 50);
    g.swarm.lds_variables =
        (chance(&g, weights.lds_variables) || !can(&g, CAN_RAW_LDS)) && can(&g, CAN_LDS_VARIABLES);
    g.swarm.far_page = chance(&g, 50) ? 1 + below(&g, FAR_PAGES) : 0;
    g.swarm.cautious = !chance(&g, weights.risky_selection) && options->target.global_isel;
    g.swarm.whole_quads =
        (has(&g, FEATURE_QUADS) || has(&g, FEATURE_IMAGES)) && chance(&g, weights.in_whole_quads);
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) {
        unsigned leaning = RNG_PICK(&g.rng, weights.leaning);
        if (options->features.picked & feature_bit(rules[rule].feature))
            leaning = weights.picked_leaning;
        g.swarm.rule_weights[rule] = has(&g, rules[rule].feature) ? weights.rule[rule] * leaning : 0;
    }
    if (chance(&g, weights.focus))
        add_focus(&g);
    draw_palette(&g);
    return g;
}

static unsigned shape_of(IrType type) {
    if (type.kind == TYPE_FLOAT)
        return type.length ? FLOAT_VECTOR : FLOAT;
    if (type.bits == 1)
        return type.length ? BOOLEAN_VECTOR : BOOLEAN;
    return type.length ? INTEGER_VECTOR : type.bits == 32 ? WORD : OTHER_INTEGER;
}

size_t size_left(const Gen *g) {
    return g->limit > g->facts.count ? g->limit - g->facts.count : 0;
}

static unsigned place_offers(const Gen *g) {
    bool room = g->place.nesting < MAX_NESTING && size_left(g) >= SMALLEST_CONSTRUCT;
    return (g->place.lane_local ? 0 : WHOLE_WAVE) | (g->place.nesting ? 0 : TOP_LEVEL) | (room ? NESTS : 0);
}

static RuleId draw_rule(Gen *g, const unsigned *odds, unsigned shape, unsigned offers) {
    unsigned eligible[RULE_COUNT];
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        eligible[rule] = rules[rule].yields & shape && !(rules[rule].needs & ~offers) ? odds[rule] : 0;
    return (RuleId)rng_weighted(&g->rng, eligible, RULE_COUNT);
}

static IrValue *value_by_odds(Gen *g, Want want, const unsigned *odds) {
    want.uniform = want.uniform || chance(g, g->swarm.uniform_chance);
    unsigned offers = place_offers(g) | (want.uniform ? 0 : DIVERGES) |
                      (want.allowed >= ANY_NAN ? MAY_BE_NAN : 0) | (want.allowed == OPEN ? MAY_BE_OPEN : 0);
    for (unsigned tries = want.depth ? TRIES : 0; tries; tries--) {
        IrValue *value = rules[draw_rule(g, odds, shape_of(want.type), offers)].make(g, want);
        if (!value)
            continue;
        INVARIANT(meets(g, value, want));
        if (!is_dull(g, value) || chance(g, weights.lopsided))
            return value;
        set_aside(g, value);
        want.depth = 1; // the shader would outgrow its size
    }
    return leaf(g, want);
}

IrValue *value_for(Gen *g, Want want) {
    return value_by_odds(g, want, g->swarm.rule_weights);
}

IrValue *rare_value(Gen *g, Want want) {
    unsigned odds[RULE_COUNT];
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) {
        Feature feature = rules[rule].feature;
        bool off = !g->swarm.rule_weights[rule] || feature == FEATURE_MODIFIERS;
        odds[rule] = off ? 0 : feature == FEATURE_ALWAYS ? 1 : weights.rare_rule;
    }
    return value_by_odds(g, want, odds);
}

// Control flow is taken as it comes, and what it holds is picked.
static void add_statement(Gen *g) {
    RuleId rule = draw_rule(g, g->swarm.rule_weights, NO_VALUE, place_offers(g));
    if (g->swarm.auditions && !(rules[rule].needs & NESTS) && rules[rule].feature != FEATURE_JUMPS)
        audition_statement(g, rules[rule].add);
    else
        rules[rule].add(g);
}

void add_statements(Gen *g, size_t size) {
    if (g->place.terse) {
        for (unsigned pauses = 1 + below(g, 2); pauses; pauses--)
            add_pause(g);
        return;
    }
    size_t outer_limit = g->limit;
    g->limit = g->facts.count + size;
    while (size_left(g))
        add_statement(g);
    g->limit = outer_limit;
}

IrOp choose_op(Gen *g, const IrOp *ops, size_t count, IrType type) {
    IrOp chosen = IR_CONST;
    unsigned total = 0;
    for (size_t i = 0; i < count; i++) {
        if (!available(g, ops[i], type))
            continue;
        unsigned leaning =
            weights.leaning[scramble(g->swarm.leaning_seed + hash_string(ir_op_info(ops[i])->name)) %
                            COUNT_OF(weights.leaning)];
        total += leaning;
        if (below(g, total) < leaning)
            chosen = ops[i];
    }
    return chosen;
}

// The types of one shader. It keeps to a small palette, so that values can meet as operands.
#include "gen/generator.h"

// clang-format off
static const struct {
    uint8_t bits;         // of an integer
    FloatFormatId format; // or else this
    Feature feature;
    unsigned weight;
} scalars[] = {
    {32,  FMT_NONE,   FEATURE_ALWAYS, 12},
    {16,  FMT_NONE,   FEATURE_NARROW, 16},
    {8,   FMT_NONE,   FEATURE_NARROW, 8},
    {64,  FMT_NONE,   FEATURE_WIDE,   20},
    {128, FMT_NONE,   FEATURE_ODD,    12},
    {96,  FMT_NONE,   FEATURE_ODD,    2},
    {65,  FMT_NONE,   FEATURE_ODD,    1},
    {48,  FMT_NONE,   FEATURE_ODD,    2},
    {33,  FMT_NONE,   FEATURE_ODD,    2},
    {24,  FMT_NONE,   FEATURE_ODD,    3},
    {17,  FMT_NONE,   FEATURE_ODD,    1},
    {7,   FMT_NONE,   FEATURE_ODD,    1},
    {4,   FMT_NONE,   FEATURE_ODD,    1},
    {0,   FMT_FLOAT,  FEATURE_FLOAT,  24},
    {0,   FMT_HALF,   FEATURE_HALF,   24},
    {0,   FMT_DOUBLE, FEATURE_DOUBLE, 20},
    {0,   FMT_BFLOAT, FEATURE_BFLOAT, 24},
};
// clang-format on

// TYPE_VOID stands for any kind.
IrType some_scalar(Gen *g, IrTypeKind kind) {
    IrType chosen = IR_VOID;
    unsigned total = 0;
    for (size_t i = 0; i < COUNT_OF(scalars); i++) {
        IrType type =
            scalars[i].bits ? IR_INT(scalars[i].bits) : ir_float_type(&float_formats[scalars[i].format]);
        if (!has(g, scalars[i].feature) || (kind != TYPE_VOID && kind != type.kind))
            continue;
        if (scalars[i].feature == FEATURE_ODD && (g->swarm.cautious || !can(g, CAN_ODD_INTEGERS)))
            continue;
        if (scalars[i].feature == FEATURE_BFLOAT && g->swarm.cautious)
            continue;
        total += scalars[i].weight;
        if (below(g, total) < scalars[i].weight)
            chosen = type;
    }
    return chosen;
}

bool is_element(IrType type) {
    return type.bits >= 8 && type.bits <= 64 && (type.bits & (type.bits - 1)) == 0;
}

void draw_palette(Gen *g) {
    static const uint8_t lengths[] = {2, 2, 2, 2, 2, 3, 4, 4};
    unsigned length = RNG_PICK(&g->rng, lengths);
    length += length == 3 && !can(g, CAN_THREE_ELEMENTS);
    g->swarm.palette[0] = IR_I32;
    for (unsigned i = 1; i < PALETTE_SIZE; i++) {
        IrType type = some_scalar(g, TYPE_VOID);
        bool vector = has(g, FEATURE_VECTORS) && is_element(type) && chance(g, 55);
        bool longer = vector && type.bits <= 16 && can(g, CAN_ODD_VECTORS) && chance(g, 15);
        g->swarm.palette[i] = ir_vector_type(type, longer ? 5 + below(g, 4) : vector ? length : 0);
    }
}

IrType some_type(Gen *g) {
    if (g->scope.count && chance(g, 50)) {
        const IrValue *value = g->scope.items[below(g, (unsigned)g->scope.count)];
        if (!facts_of(g, value).used && value->type.bits > 1 && value->type.length <= 4)
            return value->type;
    }
    return RNG_PICK(&g->rng, g->swarm.palette);
}

// The types of one shader. It keeps to a small palette, so that values can meet as operands.
#include "gen/generator.h"

static const struct {
    IrTypeKind kind;
    uint8_t bits;
    Feature feature;
    unsigned weight;
} scalars[] = {
    {TYPE_INT, 32, FEATURE_ALWAYS, 12}, {TYPE_INT, 16, FEATURE_NARROW, 16},
    {TYPE_INT, 8, FEATURE_NARROW, 8},   {TYPE_INT, 64, FEATURE_WIDE, 20},
    {TYPE_INT, 128, FEATURE_ODD, 12},   {TYPE_INT, 96, FEATURE_ODD, 2},
    {TYPE_INT, 65, FEATURE_ODD, 1},     {TYPE_INT, 48, FEATURE_ODD, 2},
    {TYPE_INT, 33, FEATURE_ODD, 2},     {TYPE_INT, 24, FEATURE_ODD, 3},
    {TYPE_INT, 17, FEATURE_ODD, 1},     {TYPE_INT, 7, FEATURE_ODD, 1},
    {TYPE_INT, 4, FEATURE_ODD, 1},      {TYPE_FLOAT, 32, FEATURE_FLOAT, 24},
    {TYPE_FLOAT, 16, FEATURE_HALF, 24}, {TYPE_FLOAT, 64, FEATURE_DOUBLE, 20},
};

// TYPE_VOID stands for any kind.
IrType some_scalar(Gen *g, IrTypeKind kind) {
    IrType chosen = IR_VOID;
    unsigned total = 0;
    for (size_t i = 0; i < COUNT_OF(scalars); i++) {
        if (!has(g, scalars[i].feature) || (kind != TYPE_VOID && kind != scalars[i].kind))
            continue;
        if (scalars[i].feature == FEATURE_ODD && (g->swarm.cautious || !can(g, CAN_ODD_INTEGERS)))
            continue;
        total += scalars[i].weight;
        if (below(g, total) < scalars[i].weight)
            chosen = scalars[i].kind == TYPE_INT ? IR_INT(scalars[i].bits)
                                                 : ir_float_type(fp_of_width(scalars[i].bits));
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

// Vectors and structs: taking them apart and putting them together. Arithmetic on vectors is elsewhere.
#include "gen/generator.h"
#include "gen/numbers.h"

static IrValue *element_index(Gen *g, Want want, unsigned length, unsigned variable_percent) {
    if (!chance(g, variable_percent))
        return word(g, below(g, length));
    Want index = {IR_I32, want.uniform || chance(g, 50), EXACT, 1};
    unsigned power = 1U << (31 - __builtin_clz(length));
    if (power < 4 || chance(g, 70))
        return binary_const(g, IR_AND, operand(g, index), power - 1);
    // A constant part is folded into the register number.
    IrValue *base = binary_const(g, IR_AND, operand(g, index), power / 2 - 1);
    return binary_const(g, IR_ADD, base, 1 + below(g, power / 2));
}

static IrValue *extract(Gen *g, IrValue *vector, IrValue *index) {
    return EMIT(g, IR_EXTRACTELEMENT, ir_type_member(vector->type, 0), vector, index);
}

static IrValue *insert(Gen *g, IrValue *vector, IrValue *element, IrValue *index) {
    return EMIT(g, IR_INSERTELEMENT, vector->type, vector, element, index);
}

IrValue *make_element(Gen *g, Want want) {
    if (!is_element(want.type))
        return NULL;
    IrType type = some_type(g);
    unsigned length = type.length ? type.length : 2 + below(g, 3);
    IrValue *vector = operand(g, retyped(want, ir_vector_type(want.type, length)));
    return extract(g, vector, element_index(g, want, length, 20));
}

// Long vectors with a variable index stay in registers, which M0 or a mode then selects among.
IrValue *make_indexed_register(Gen *g, Want want) {
    static const uint8_t lengths[] = {5, 8, 8, 9, 12, 16, 16, 16, 32};
    unsigned length = RNG_PICK(&g->rng, lengths);
    IrType type = ir_vector_type(want.type, length);
    // The vector needs registers in one piece, and an insertion two such pieces.
    bool capped =
        ir_attribute(g->function, "amdgpu-num-vgpr") || ir_attribute(g->function, "amdgpu-num-sgpr");
    if (!is_element(want.type) || want.type.bits < 16 || total_bits(type) > (capped ? 256 : 1024) ||
        ((g->swarm.cautious || !can(g, CAN_ODD_VECTORS)) && length & (length - 1)))
        return NULL;
    want.depth = 1;
    IrValue *vector =
        chance(g, 70) && !has(g, FEATURE_LANE_LOCAL) ? make_table_load(g, retyped(want, type)) : NULL;
    bool hidden = g->hidden;
    for (unsigned inserts = vector ? below(g, 2) : 1 + below(g, 3); inserts; inserts--) {
        vector = vector ? vector : some_constant(g, type);
        mark_used(g, vector);
        IrValue *element = operand(g, want);
        IrValue *index = element_index(g, want, length, 50);
        g->hidden = true;
        vector = insert(g, vector, element, index);
        g->hidden = hidden;
    }
    mark_used(g, vector);
    // One index shows one element. With the lane's number for a second, all of them show.
    if (!has(g, FEATURE_LANE_LOCAL) && chance(g, g->swarm.second_look))
        observe(g, extract(g, vector, binary_const(g, IR_UREM, lane_id(g), length)));
    return extract(g, vector, element_index(g, want, length, 100));
}

IrValue *make_insertion(Gen *g, Want want) {
    IrValue *vector = operand_or_constant(g, want);
    IrValue *element = operand_or_constant(g, retyped(want, ir_type_member(want.type, 0)));
    return insert(g, vector, element, element_index(g, want, want.type.length, want.type.bits > 1 ? 25 : 0));
}

IrValue *make_gathered(Gen *g, Want want) {
    bool gaps = want.allowed == OPEN && chance(g, 30);
    IrValue *vector = gaps ? ir_undef(g->module, want.type) : some_constant(g, want.type), *element = NULL;
    bool splat = chance(g, 20);
    for (unsigned i = 0; i < want.type.length; i++) {
        if (i && !splat && chance(g, 15))
            continue;
        mark_used(g, vector);
        element = splat && element ? element : operand(g, retyped(want, ir_type_member(want.type, 0)));
        vector = insert(g, vector, element, word(g, i));
        if (gaps)
            mark_open(g, vector);
    }
    return vector;
}

IrValue *make_permutation(Gen *g, Want want) {
    bool small = want.type.bits == 8 || want.type.bits == 16;
    unsigned length = chance(g, 60) ? want.type.length : small && chance(g, 40) ? 8 : 2 + below(g, 3);
    bool gaps = want.allowed == OPEN && chance(g, 40), run = chance(g, 25);
    unsigned start = below(g, 2 * length);
    Want sides = retyped(want, ir_vector_type(ir_type_member(want.type, 0), length));
    IrValue *left = operand(g, sides);
    IrValue *right = chance(g, 30) ? left : operand_or_constant(g, sides);
    IrValue **picks = ARENA_ARRAY(g->arena, IrValue *, want.type.length);
    for (unsigned i = 0; i < want.type.length; i++)
        picks[i] = gaps && chance(g, 25) ? ir_undef(g->module, IR_I32)
                                         : word(g, run ? (start + i) % (2 * length) : below(g, 2 * length));
    IrValue *inst = EMIT(g, IR_SHUFFLEVECTOR, want.type, left, right,
                         ir_aggregate(g->module, shaped(IR_I32, want.type), picks));
    return gaps ? mark_open(g, inst) : inst;
}

// Between a vector of conditions and the bits of an integer.
IrValue *make_mask_bits(Gen *g, Want want) {
    if (g->swarm.cautious || !can(g, CAN_MASK_BITCASTS) || (want.type.bits == 1) != (want.type.length > 0))
        return NULL;
    bool hidden = g->hidden;
    unsigned length = want.type.length ? want.type.length : 2 + below(g, 3);
    IrValue *source = operand(g, retyped(want, want.type.length ? IR_I32 : ir_vector_type(IR_I1, length)));
    g->hidden = true; // so narrow an integer is no use as an operand
    IrValue *bits =
        want.type.length ? resize(g, source, IR_INT(length), false) : reinterpret(g, source, IR_INT(length));
    g->hidden = hidden;
    return want.type.length ? reinterpret(g, bits, want.type) : resize(g, bits, want.type, chance(g, 30));
}

static IrValue *record_of(Gen *g, Want want, IrType type) {
    IrValue *record = ir_zero(g->module, type);
    for (unsigned i = 0; i < type.length; i++) {
        Want field = retyped(want.allowed == OPEN ? want : exactly(want), ir_type_member(type, i));
        record = EMIT(g, IR_INSERTVALUE, type, record, operand_or_constant(g, field), word(g, i));
    }
    return record;
}

// One field of a choice between two structs.
IrValue *make_field(Gen *g, Want want) {
    IrType fields[] = {some_type(g), IR_VOID};
    unsigned wanted = below(g, 2);
    fields[1] = fields[0];
    fields[wanted] = want.type;
    IrType type = ir_struct_type(g->arena, fields, 2);
    want.depth = 1;
    IrValue *test = operand(g, retyped(want, IR_I1));
    IrValue *first = record_of(g, want, type);
    IrValue *chosen =
        select_of(g, test, first, chance(g, 50) ? record_of(g, want, type) : ir_zero(g->module, type));
    EMIT(g, IR_EXTRACTVALUE, fields[!wanted], chosen, word(g, !wanted));
    return EMIT(g, IR_EXTRACTVALUE, want.type, chosen, word(g, wanted));
}

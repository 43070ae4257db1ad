// What a stage owes the hardware around it: exports, the vertices of a geometry shader, and the call that
// ends a function of a chain.
#include "gen/rules/descriptors.h"

enum { COLOURS = 8, DEPTH = 8, POSITION = 12, PRIMITIVE = 20, DUAL_SOURCE = 21, PARAMETER = 32 };
enum {
    MESSAGE_GS = 2,
    MESSAGE_DONE = 3,
    MESSAGE_ALLOCATE = 9,
    CUT = 1 << 4,
    EMIT_VERTEX = 2 << 4,
    STREAM = 8
};

static bool has_graphics(const Gen *g) {
    return !CHIP_HAS(g->options->target.chip, NO_GRAPHICS);
}

static IrValue *flag(Gen *g, bool value) {
    return constant(g, IR_I1, value);
}

static IrValue *pair_of_halves(Gen *g) {
    IrType halves = ir_vector_type(IR_F16, 2);
    if (!available(g, IR_CVT_PKRTZ, halves) || chance(g, 50))
        return reinterpret(g, operand(g, want_observed(g, IR_I32)), halves);
    IrValue *low = operand(g, want_observed(g, IR_F32));
    return mark_open(g, EMIT(g, IR_CVT_PKRTZ, halves, low, operand(g, want_observed(g, IR_F32))));
}

static void emit_compressed(Gen *g, unsigned target, bool done) {
    unsigned pairs = 1 + below(g, 3);
    IrValue *values[2];
    for (unsigned i = 0; i < 2; i++) {
        values[i] = pairs >> i & 1 ? pair_of_halves(g) : ir_undef(g->module, ir_vector_type(IR_F16, 2));
        mark_used(g, values[i]);
    }
    EMIT(g, IR_EXP_COMPR, IR_VOID, word(g, target), word(g, 3 * (pairs & 1) + 6 * (pairs & 2)), values[0],
         values[1], flag(g, done), flag(g, done));
}

static void emit_export(Gen *g, unsigned target, bool done) {
    g->exported |= (uint64_t)1 << target;
    if (target < COLOURS && available(g, IR_EXP_COMPR, ir_vector_type(IR_F16, 2)) && chance(g, 35)) {
        emit_compressed(g, target, done);
        return;
    }
    IrType type = has(g, FEATURE_FLOAT) && target != PRIMITIVE ? IR_F32 : IR_I32;
    unsigned enabled = target == PRIMITIVE ? 1 : 1 + below(g, 15);
    IrValue *channels[4];
    for (unsigned i = 0; i < 4; i++)
        channels[i] = enabled >> i & 1 ? operand(g, want_observed(g, type)) : ir_undef(g->module, type);
    EMIT(g, IR_EXP, IR_VOID, word(g, target), word(g, enabled), channels[0], channels[1], channels[2],
         channels[3], flag(g, done), flag(g, done && target <= DEPTH));
}

static bool may_export(const Gen *g, unsigned target) {
    IrStage stage = g->function->stage;
    return (stage == STAGE_PS || stage == STAGE_VS) && !g->returned_early && !(g->exported >> target & 1) &&
           has_graphics(g);
}

// The last colour and the last position are kept for the ending.
bool add_export(Gen *g) {
    unsigned target = g->function->stage == STAGE_PS ? (chance(g, 10) ? DEPTH : below(g, COLOURS - 1))
                      : generation(g) < GFX11 && chance(g, 60) ? PARAMETER + below(g, 8)
                                                               : POSITION + below(g, 3);
    if (!may_export(g, target))
        return false;
    emit_export(g, target, false);
    return true;
}

// The hardware wants both colours of a pixel in neighbouring lanes. The compiler runs all that feeds these
// two exports in whole quads, so they start from arguments.
static void emit_dual_source(Gen *g) {
    enum { SWAP_NEIGHBOURS = 067452301 };
    bool hidden = g->hidden;
    g->hidden = true;
    IrValue *is_odd = compare(g, ICMP_NE, binary_const(g, IR_AND, lane_id(g), 1), word(g, 0));
    IrValue *colours[] = {new_argument(g, IR_I32, false, NULL),
                          binary(g, IR_XOR, new_argument(g, IR_I32, false, NULL), scalar_argument(g))};
    IrValue *traded =
        EMIT(g, IR_MOV_DPP8, IR_I32, select_of(g, is_odd, colours[0], colours[1]), word(g, SWAP_NEIGHBOURS));
    IrValue *rows[] = {select_of(g, is_odd, traded, colours[0]), select_of(g, is_odd, colours[1], traded)},
            *none = ir_undef(g->module, IR_I32);
    for (unsigned i = 0; i < 2; i++)
        EMIT(g, IR_EXP, IR_VOID, word(g, DUAL_SOURCE + i), word(g, 1), rows[i], none, none, none, flag(g, i),
             flag(g, i));
    g->hidden = hidden;
}

static void send(Gen *g, unsigned message, IrValue *m0) {
    EMIT(g, IR_S_SENDMSG, IR_VOID, word(g, message), m0)->flags |=
        g->options->target.optimise_ir || chance(g, 50) ? IR_CONVERGENT : 0;
}

static IrValue *system_value(Gen *g, const char *name) {
    return argument_named(g, IR_I32, true, name);
}

// Its words lie side by side as the IR has them, but not in memory.
bool add_vertex(Gen *g) {
    if (!g->has_ring)
        return false;
    BufferAccess store = {IR_RAW_BUFFER_STORE, .cache = swizzle_bit(g) | below(g, 4),
                          .descriptor = descriptor_for(g, BUFFER_RING, true, false)};
    IrValue *count =
        chance(g, 50) ? binary_const(g, IR_AND, operand(g, (Want){IR_I32, false, EXACT, 1}), 12) : NULL;
    if (count)
        mark_used(g, count);
    store.scalar_offset =
        chance(g, 70) ? binary_const(g, IR_AND, system_value(g, "ring.offset"), 3 << 22) : NULL;
    if (store.scalar_offset)
        mark_used(g, store.scalar_offset);
    for (unsigned left = 1 + below(g, 4); left;
         left--, g->ring_bytes = (g->ring_bytes + (chance(g, 70) ? 4 : 1020)) % 16000) {
        store.type = has(g, FEATURE_FLOAT) && chance(g, 50) ? IR_F32 : IR_I32;
        store.values[0] = operand_or_constant(g, want_observed(g, store.type));
        store.offset = count ? binary_const(g, IR_ADD, count, g->ring_bytes) : word(g, g->ring_bytes);
        emit_buffer_access(g, store);
    }
    unsigned message = MESSAGE_GS | (chance(g, 70) ? 0 : below(g, 4)) << STREAM;
    send(g, message | EMIT_VERTEX | (chance(g, 15) ? CUT : 0), system_value(g, "wave.id"));
    if (chance(g, 25))
        send(g, message | CUT, system_value(g, "wave.id"));
    return true;
}

static IrValue *count_in(Gen *g, IrValue *counts, unsigned shift) {
    return binary_const(g, IR_AND, shift ? binary_const(g, IR_LSHR, counts, shift) : counts, 0x7f);
}

static void add_legacy_geometry(Gen *g, size_t size) {
    g->has_ring = true;
    if (generation(g) >= GFX9 && chance(g, 60)) { // merged with the stage before it
        EMIT(g, IR_INIT_EXEC_FROM_INPUT, IR_VOID, system_value(g, "counts"), word(g, 8));
        g->lanes_changed = true;
    }
    add_statements(g, size);
    if (!g->ring_bytes)
        add_vertex(g);
}

static void allocate(Gen *g, void *context) {
    (void)context;
    IrValue *sizes = system_value(g, "group.sizes");
    send(g, MESSAGE_ALLOCATE,
         binary(g, IR_OR, binary_const(g, IR_SHL, count_in(g, sizes, 22), 12), count_in(g, sizes, 12)));
}

static void export_primitive(Gen *g, void *size) {
    add_statements(g, *(size_t *)size);
    emit_export(g, PRIMITIVE, true);
}

// From gfx11 on, parameters go to a ring in memory.
static void export_parameter(Gen *g, unsigned number) {
    if (generation(g) < GFX11) {
        emit_export(g, PARAMETER + number, false);
        return;
    }
    IrType type = ir_vector_type(IR_I32, 4);
    IrValue *value = operand(g, want_exact(g, type, false));
    mark_used(g, value);
    emit_buffer_access(g, (BufferAccess){IR_RAW_BUFFER_STORE,
                                         BUFFER_SWIZZLED,
                                         type,
                                         {value},
                                         .index = slot_index(g),
                                         .offset = word(g, 16 * number),
                                         .cache = swizzle_bit(g)});
}

static void export_vertex(Gen *g, void *size) {
    add_statements(g, *(size_t *)size);
    unsigned positions = 1 + below(g, 2), parameters = below(g, 3);
    for (unsigned position = 0; position < positions || parameters;) {
        if (parameters && (position == positions || chance(g, 40))) {
            export_parameter(g, --parameters);
        } else {
            emit_export(g, POSITION + position, position + 1 == positions);
            position++;
        }
    }
}

static void branch_if(Gen *g, IrValue *test, Arm *arm, size_t size) {
    mark_used(g, test);
    branch_between(g, test, arm, NULL, &size);
}

static void add_ngg(Gen *g, size_t size) {
    EMIT(g, IR_INIT_EXEC, IR_VOID, constant(g, IR_I64, UINT64_MAX));
    g->lanes_changed = true;
    g->exported |= (uint64_t)1 << PRIMITIVE;
    IrValue *counts = system_value(g, "counts");
    add_statements(g, size / 6);
    branch_if(g, compare(g, ICMP_EQ, binary_const(g, IR_AND, counts, 1 << 24), word(g, 0)), allocate, 0);
    add_statements(g, size / 8);
    bool vertices_first = chance(g, 30);
    for (unsigned part = 0; part < 2; part++) {
        bool is_vertex = part != vertices_first;
        branch_if(g, compare(g, ICMP_ULT, lane_id(g), count_in(g, counts, is_vertex ? 0 : 8)),
                  is_vertex ? export_vertex : export_primitive, size / (is_vertex ? 4 : 8));
    }
}

void add_geometry(Gen *g, size_t size) {
    if (generation(g) < GFX10_1 || (generation(g) < GFX11 && chance(g, 40)))
        add_legacy_geometry(g, size);
    else if (has_graphics(g))
        add_ngg(g, size);
    else
        add_statements(g, size);
}

bool may_chain(const Gen *g) {
    return has(g, FEATURE_CHAIN) && available(g, IR_CS_CHAIN, IR_VOID);
}

// With init.whole.wave, the lanes that were off go straight to the tail.
void add_chain_body(Gen *g, size_t size) {
    if (g->function->stage != STAGE_CHAIN || !available(g, IR_INIT_WHOLE_WAVE, IR_I1) || chance(g, 50)) {
        add_statements(g, size);
        return;
    }
    IrValue *was_on = emit(g, IR_INIT_WHOLE_WAVE, IR_I1, NULL, 0);
    mark_used(g, was_on);
    g->lanes_changed = true;
    add_if_on(g, was_on, size * 2 / 3, false);
    add_statements(g, size / 5);
}

static IrValue *handed_on(Gen *g, bool uniform, unsigned most) {
    enum { MOST_FIELDS = 5 };
    IrValue *fields[MOST_FIELDS];
    IrType types[MOST_FIELDS];
    unsigned count = 1 + below(g, LESSER(most, MOST_FIELDS));
    for (unsigned i = 0; i < count; i++) {
        IrType type = some_type(g);
        types[i] =
            most > 1 && (type.bits == 32 || type.bits == 64) && total_bits(type) <= 128 ? type : IR_I32;
        fields[i] = operand_or_constant(g, want_exact(g, types[i], uniform));
        mark_used(g, fields[i]);
    }
    if (count == 1)
        return fields[0];
    bool hidden = g->hidden;
    g->hidden = true;
    IrValue *all = ir_undef(g->module, ir_struct_type(g->arena, types, count));
    for (unsigned i = 0; i < count; i++)
        all = EMIT(g, IR_INSERTVALUE, all->type, all, fields[i], word(g, i));
    g->hidden = hidden;
    return all;
}

// One that preserves its registers may hand on no more than it was given.
static void choose_chain_operands(Gen *g) {
    IrType mask = IR_INT(wave_size(g));
    bool preserves = g->function->stage == STAGE_CHAIN_PRESERVE;
    if (preserves)
        argument_named(g, IR_I32, false, "state");
    // LLVM goes wrong on a mask that is computed in VGPRs or is a long constant, which would swamp a
    // campaign.
    IrValue *exec = chance(g, 6)    ? operand_or_constant(g, want_exact(g, mask, true))
                    : chance(g, 50) ? constant(g, mask, wave_mask(wave_size(g)))
                                    : argument_named(g, mask, true, "next.exec");
    mark_used(g, exec);
    IrValue *in_sgprs = handed_on(g, true, 3);
    IrValue *operands[] = {argument_named(g, ir_pointer_type(SPACE_FLAT), true, "next"), exec, in_sgprs,
                           handed_on(g, false, preserves ? 1 : UINT8_MAX), word(g, 0)};
    for (size_t i = 0; i < COUNT_OF(operands); i++)
        VEC_PUSH(g->arena, &g->chain_operands, operands[i]);
}

void add_stage_ending(Gen *g) {
    unsigned last = g->function->stage == STAGE_PS ? COLOURS - 1 : POSITION + 3;
    if (g->chains) {
        choose_chain_operands(g);
    } else if (g->has_ring) {
        send(g, MESSAGE_DONE, system_value(g, "wave.id"));
    } else if (g->exported && may_export(g, last) && chance(g, 75)) {
        if (last < COLOURS && generation(g) >= GFX11 && available(g, IR_MOV_DPP8, IR_I32) && chance(g, 35))
            emit_dual_source(g);
        else
            emit_export(g, last, true);
    }
}

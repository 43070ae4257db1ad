// Scalar loads, and structured, swizzled and typed buffers.
#include "core/isa/buffer_format.h"
#include "gen/rules/areas.h"
#include "gen/rules/descriptors.h"

enum { FIELD_BYTES = 32, FAR_COPY = 1 << 26 }; // of a record that are used; and where all records are again

static bool has_buffers(const Gen *g) {
    return g->function->stage != STAGE_CALLABLE && can(g, CAN_STRUCTURED_BUFFERS);
}

static bool may_flush(const Gen *g, Want want) {
    return flushes(g) && want.type.kind == TYPE_FLOAT && want.allowed != OPEN;
}

static IrValue *some_index(Gen *g, Want want, unsigned count) {
    return binary_const(g, IR_AND, operand(g, exactly(retyped(want, IR_I32))), count - 1);
}

static IrValue *scalar_load_offset(Gen *g, Want want, unsigned align) {
    // On both sides of what each generation can encode.
    static const uint32_t far[] = {1008, 1024, 4080, 4096, 8192, (1 << 20) - 16, 1 << 20, 1 << 23, 1 << 24};
    uint32_t fixed = chance(g, 25) ? RNG_PICK(&g->rng, far) : align * below(g, 16);
    if (chance(g, 35))
        return word(g, fixed);
    IrValue *offset = binary_const(g, IR_MUL, some_index(g, want, 64), align);
    // The register alone is negative. LLVM splits a divergent one wrongly, which would swamp a campaign.
    if (chance(g, facts_of(g, offset).uniform ? 15 : 3))
        return binary_const(g, IR_ADD, binary_const(g, IR_OR, offset, -64 * align), fixed + 64 * align);
    return chance(g, 30) ? offset : binary_const(g, IR_ADD, offset, fixed);
}

static bool is_scalar_loadable(const Gen *g, IrType type) {
    if (type.bits != 32)
        return generation(g) >= GFX12 && type.kind == TYPE_INT && !type.length &&
               (type.bits == 8 || type.bits == 16);
    return type.length <= 4 || type.length == 8 || type.length == 16;
}

IrValue *make_scalar_load(Gen *g, Want want) {
    if (!has_buffers(g) || !is_scalar_loadable(g, want.type) || may_flush(g, want))
        return NULL;
    IrValue *offset = scalar_load_offset(g, want, want.type.bits / 8);
    return emit_buffer_access(
        g, (BufferAccess){IR_S_BUFFER_LOAD, BUFFER_CONSTANTS, want.type, .offset = offset});
}

// The words of a matrix, one at a time, which the compiler joins.
bool add_scalar_loads(Gen *g) {
    if (!has_buffers(g))
        return false;
    BufferAccess access = {IR_S_BUFFER_LOAD, .type = IR_I32,
                           .descriptor = descriptor_for(g, BUFFER_CONSTANTS, true, false)};
    IrValue *start = scalar_load_offset(g, (Want){IR_I32, chance(g, 70), EXACT, 1}, 4);
    for (unsigned left = 2 + below(g, 7), at = 0; left; left--, at += chance(g, 85) ? 4 : 8) {
        access.offset =
            start->op == IR_CONST ? word(g, (uint32_t)start->bits + at) : binary_const(g, IR_ADD, start, at);
        emit_buffer_access(g, access);
    }
    return true;
}

static IrValue *some_scalar_offset(Gen *g, BufferKind kind) {
    if (chance(g, 60))
        return word(g, kind != BUFFER_SWIZZLED && chance(g, 25) ? 16 : 0);
    // LLVM leaves a shader's offset in a VGPR if it is computed there, which would swamp a campaign.
    bool may_be_in_vgpr = chance(g, g->function->stage == STAGE_KERNEL ? 60 : 2);
    return binary_const(g, IR_AND, may_be_in_vgpr ? scalar_operand(g, 1) : scalar_argument(g), FAR_COPY);
}

static IrValue *some_field(Gen *g, unsigned align) {
    unsigned places = FIELD_BYTES / align;
    if (chance(g, 60))
        return word(g, align * below(g, places));
    IrValue *offset =
        binary_const(g, IR_MUL, some_index(g, (Want){IR_I32, chance(g, 25), EXACT, 1}, places / 2), align);
    return chance(g, 50) ? offset : binary_const(g, IR_ADD, offset, align * below(g, places / 2 + 1));
}

static BufferAccess own_field(Gen *g, IrOp op, BufferKind kind, IrType type, unsigned align) {
    BufferAccess access = {op, kind, type, .index = slot_index(g),
                           .cache = kind == BUFFER_SWIZZLED ? swizzle_bit(g) : 0};
    access.offset = some_field(g, align);
    mark_used(g, access.offset);
    access.scalar_offset = some_scalar_offset(g, kind);
    mark_used(g, access.scalar_offset);
    return access;
}

// A swizzled access must lie in one element, and only some chips have any longer than a word.
static BufferKind kind_of_records(Gen *g, IrType type) {
    bool has_long_elements = generation(g) < GFX9 || (generation(g) >= GFX11 && generation(g) < GFX12_5);
    return (total_bits(type) <= 32 || has_long_elements) && chance(g, 40) ? BUFFER_SWIZZLED : BUFFER_RECORDS;
}

IrValue *make_field_load(Gen *g, Want want) {
    if (!has_buffers(g) || !area_takes(g, AREA_BUFFER, want.type) || may_flush(g, want))
        return NULL;
    return emit_buffer_access(g, own_field(g, IR_RAW_BUFFER_LOAD, kind_of_records(g, want.type), want.type,
                                           natural_alignment(want.type)));
}

// One access, or several side by side, which the compiler would like to join.
static void add_run(Gen *g, BufferAccess access, IrOp load, IrOp store, unsigned step) {
    unsigned count =
        step < FIELD_BYTES / 2 && chance(g, 60) ? 2 + below(g, LESSER(3, FIELD_BYTES / 2 / step - 1)) : 1;
    unsigned store_chance = load == store ? 0 : 50 + 50 * below(g, 2);
    IrValue *start = access.offset;
    if (count > 1) // the same one for all
        access.descriptor = descriptor_for(g, access.kind, true, false);
    for (unsigned i = 0, flip = chance(g, 25); i < count; i++) {
        unsigned at = step * (flip ? count - 1 - i : i);
        access.op = chance(g, store_chance) ? store : load;
        access.values[0] = ir_op_has(access.op, OP_EFFECT)
                               ? operand_or_constant(g, (Want){access.type, false, EXACT, 1})
                               : NULL;
        if (access.values[0])
            mark_used(g, access.values[0]);
        access.offset =
            start->op == IR_CONST ? word(g, (uint32_t)start->bits + at) : binary_const(g, IR_ADD, start, at);
        IrValue *inst = emit_buffer_access(g, access);
        if (ir_op_in(access.op, IR_FAMILY_FORMATTED))
            mark_open(g, inst);
    }
}

bool add_fields(Gen *g) {
    IrType type = some_type(g);
    if (!has_buffers(g) || !area_takes(g, AREA_BUFFER, type))
        return false;
    unsigned align = natural_alignment(type);
    add_run(g, own_field(g, 0, kind_of_records(g, type), type, align), IR_RAW_BUFFER_LOAD,
            IR_RAW_BUFFER_STORE, align);
    return true;
}

static bool add_float_atomic(Gen *g) {
    IrOp op = CHOOSE_OP(g, IR_F32, IR_RAW_BUFFER_FADD, IR_RAW_BUFFER_FMIN, IR_RAW_BUFFER_FMAX);
    if (op == IR_CONST)
        return false;
    IrType type = op != IR_RAW_BUFFER_FADD && CHIP_HAS(g->options->target.chip, 90A) ? IR_F64 : IR_F32;
    IrValue *value = operand(g, want_exact(g, type, false));
    mark_used(g, value);
    BufferAccess access = own_field(g, op, BUFFER_LOOSE, type, type.bits / 8);
    access.values[0] = value;
    return mark_open(g, emit_buffer_access(g, access));
}

// On a lane's own record; or all lanes on one word, where their order shows only in what it returns.
bool add_buffer_atomic(Gen *g) {
    if (!has_buffers(g) || (has(g, FEATURE_FLOAT) && chance(g, 25)))
        return has_buffers(g) && add_float_atomic(g);
    IrType type = has(g, FEATURE_WIDE) && chance(g, 35) ? IR_I64 : IR_I32;
    bool shared = !g->place.lane_local && chance(g, 35);
    IrOp op = !shared && chance(g, 40)
                  ? CHOOSE_OP(g, type, IR_RAW_BUFFER_SWAP, IR_RAW_BUFFER_INC, IR_RAW_BUFFER_DEC,
                              IR_RAW_BUFFER_CMPSWAP)
                  : CHOOSE_OP(g, type, IR_RAW_BUFFER_ADD, IR_RAW_BUFFER_SUB, IR_RAW_BUFFER_SMIN,
                              IR_RAW_BUFFER_UMIN, IR_RAW_BUFFER_SMAX, IR_RAW_BUFFER_UMAX, IR_RAW_BUFFER_AND,
                              IR_RAW_BUFFER_OR, IR_RAW_BUFFER_XOR);
    IrValue *value = operand_or_constant(g, want_exact(g, type, chance(g, 30)));
    mark_used(g, value);
    BufferAccess access =
        shared ? (BufferAccess){op, BUFFER_COUNTERS, type, .index = chance(g, 50) ? word(g, 0) : NULL,
                                .scalar_offset = word(g, 8 * g->shared_atomics++)}
               : own_field(g, op, BUFFER_RECORDS, type, type.bits / 8);
    if (op == IR_RAW_BUFFER_CMPSWAP) { // so that it succeeds in some lanes
        access.op = IR_RAW_BUFFER_LOAD;
        IrValue *test = condition(g, false), *present = emit_buffer_access(g, access);
        access.values[1] = select_of(g, test, present, some_constant(g, type));
        access.op = op;
    }
    access.values[0] = value;
    IrValue *inst = emit_buffer_access(g, access);
    if (chance(g, 35)) // the forms that return nothing are other instructions
        mark_used(g, inst);
    return shared ? mark_open(g, inst) : inst;
}

static IrType register_type(Gen *g, bool is_integer, unsigned count) {
    bool halves = generation(g) >= GFX8 && chance(g, count == 3 ? 5 : 30);
    IrType element = is_integer ? IR_INT(halves ? 16 : 32) : halves ? IR_F16 : IR_F32;
    return ir_vector_type(element, count > 1 ? count : 0);
}

// Formats of one component are those that the compiler joins. Few values are exact in a narrower one.
static unsigned some_format(Gen *g, bool stores) {
    for (bool single = chance(g, 45);;) {
        unsigned code = below(g, BUFFER_FORMAT_CODES);
        BufferFormat format = buffer_format(g->options->target.chip, code);
        bool is_scaled = format.numeric == NUMERIC_USCALED || format.numeric == NUMERIC_SSCALED;
        bool is_exact = format.bits[0] == 32 || format.numeric <= NUMERIC_SNORM;
        if (format.count && (!single || format.count == 1) &&
            (!stores || (!is_scaled && (is_exact || chance(g, 25)))))
            return code;
    }
}

static void add_typed(Gen *g) {
    bool stores = chance(g, 45);
    unsigned code = some_format(g, stores);
    BufferFormat format = buffer_format(g->options->target.chip, code);
    bool is_integer = format.numeric == NUMERIC_UINT || format.numeric == NUMERIC_SINT;
    IrType type =
        register_type(g, is_integer, stores || chance(g, 70) ? format.count : 1 + below(g, format.count));
    BufferAccess access =
        own_field(g, 0, stores ? BUFFER_LOOSE : BUFFER_VERTICES, type, format.size == 12 ? 16 : format.size);
    access.format = code;
    if (!stores && chance(g, 60))
        access.index = chance(g, 60) ? some_index(g, (Want){IR_I32, chance(g, 20), EXACT, 1}, 64) : NULL;
    add_run(g, access, IR_RAW_TBUFFER_LOAD, stores ? IR_RAW_TBUFFER_STORE : IR_RAW_TBUFFER_LOAD, format.size);
}

// The inputs choose the format.
static void add_texel(Gen *g) {
    unsigned count = 1 + below(g, 4);
    bool own = chance(g, 55), stores = own && chance(g, 75);
    BufferAccess access = {stores ? IR_RAW_BUFFER_STORE_FORMAT : IR_RAW_BUFFER_LOAD_FORMAT,
                           own ? BUFFER_STORED_TEXELS + count - 1 : BUFFER_TEXELS,
                           register_type(g, false, count)};
    if (stores) {
        access.values[0] = operand(g, want_exact(g, access.type, false));
        mark_used(g, access.values[0]);
    }
    IrValue *index = own ? slot_index(g) : some_index(g, (Want){IR_I32, chance(g, 20), EXACT, 1}, 64);
    if (g->swarm.leaning_seed >> count & 1) // the two forms would not agree on whose a texel is
        access.index = index;
    else
        access.offset = binary_const(g, IR_MUL, index, 16);
    mark_open(g, emit_buffer_access(g, access));
}

bool add_formatted(Gen *g) {
    if (!has_buffers(g) || !available(g, IR_RAW_TBUFFER_LOAD, IR_F32))
        return false;
    (chance(g, 60) ? add_typed : add_texel)(g);
    return true;
}

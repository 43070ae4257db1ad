// Loads, stores and atomics, free of races by construction.
//
// In each Area a lane has a slot of its own, which it may read and write at any offset and width. The
// table is never written, so any lane may read any of it. Results go to the output area, each to new bytes.
#include "gen/generator.h"

enum {
    PAGE_BYTES = SLOT_BYTES * MAX_LANES, // the slots of all lanes
    SCRATCH_BYTES = 32,
    LDS_START = 256,
    SHARED_LDS = LDS_START + (FAR_PAGES + 1) * PAGE_BYTES, // for atomics that all lanes share
    TABLE_ENTRIES = 64,
};

static const IrType slot_words = {.kind = TYPE_INT, .bits = 32, .length = SLOT_BYTES / 4};

static IrValue *offset_by(Gen *g, IrValue *base, unsigned bytes) {
    return bytes % 4 ? element_at(g, IR_I8, base, word(g, bytes))
                     : element_at(g, IR_I32, base, word(g, bytes / 4));
}

static IrValue *own_slot(Gen *g, IrValue *base, IrValue *lane) {
    return element_at(g, IR_I32, base, binary_const(g, IR_MUL, lane, slot_words.length));
}

static IrValue *lds_at(Gen *g, unsigned address) {
    return EMIT(g, IR_INTTOPTR, ir_pointer_type(SPACE_LDS), word(g, address));
}

static IrValue *store(Gen *g, IrValue *value, IrValue *address, unsigned align) {
    IrValue *inst = EMIT(g, IR_STORE, IR_VOID, value, address);
    inst->align = align;
    return inst;
}

static IrValue *load(Gen *g, IrType type, IrValue *address, unsigned align) {
    IrValue *inst = EMIT(g, IR_LOAD, type, address);
    inst->align = align;
    return inst;
}

static IrValue *new_global(Gen *g, const char *stem, IrType type, AddressSpace space, IrValue *initialiser) {
    const char *name = arena_printf(g->arena, "%s.%x", stem, below(g, 1U << 24));
    return ir_global_new(g->module, name, type, space, initialiser);
}

static IrValue *initialised(Gen *g, IrValue *slot) {
    for (unsigned at = 0; at < SCRATCH_BYTES; at += 16)
        store(g, some_constant(g, ir_vector_type(IR_I32, 4)), offset_by(g, slot, at), 16);
    return slot;
}

// Where the slots of all lanes start. A variable may have a tail, which moves the next one.
static IrValue *lds_slots(Gen *g) {
    if (!g->swarm.lds_variables)
        return lds_at(g, LDS_START);
    if (!g->lds_variable) {
        IrType type = ir_array_type(g->arena, IR_I8, PAGE_BYTES + below(g, 20));
        g->lds_variable = new_global(g, "shared", type, SPACE_LDS, ir_undef(g->module, type));
        g->lds_variable->align = 16;
    }
    return g->lds_variable;
}

static IrValue *scratch_array(Gen *g) {
    IrValue *array = emit(g, IR_ALLOCA, ir_pointer_type(SPACE_SCRATCH), NULL, 0);
    // A large array puts later offsets beyond what an instruction can hold.
    array->element_type = ir_array_type(g->arena, IR_I32, chance(g, 85) ? SCRATCH_BYTES / 4 : 1100);
    array->align = 16;
    return initialised(g, array->element_type.length > SCRATCH_BYTES ? offset_by(g, array, 4096 - 16) : array);
}

// A pointer that the inputs make different in each lane; or a uniform one, and the lane's number.
static IrValue *new_base(Gen *g, Area area, IrValue *lane) {
    static const char *const names[] = {
        [AREA_OUTPUT] = "out", [AREA_GLOBAL] = "work", [AREA_FLAT] = "flat", [AREA_FAT] = "fat"};
    static const AddressSpace spaces[] = {[AREA_OUTPUT] = SPACE_GLOBAL,
                                          [AREA_GLOBAL] = SPACE_GLOBAL,
                                          [AREA_FLAT] = SPACE_FLAT,
                                          [AREA_FAT] = SPACE_BUFFER_FAT};
    switch (area) {
    case AREA_SCRATCH:
        return scratch_array(g);
    case AREA_LDS: {
        IrValue *slot = own_slot(g, lds_slots(g), lane);
        return g->swarm.lds_variables ? initialised(g, slot) : slot;
    }
    case AREA_BUFFER:
        g->descriptor = argument_named(g, ir_vector_type(IR_I32, 4), true, "buffer");
        return binary_const(g, IR_MUL, lane, SLOT_BYTES);
    default: {
        IrValue *pointer =
            argument_named(g, ir_pointer_type(spaces[area]), lane != NULL,
                           lane ? arena_printf(g->arena, "%s.base", names[area]) : names[area]);
        return lane ? own_slot(g, pointer, lane) : pointer;
    }
    }
}

IrValue *area_base(Gen *g, Area area) {
    if (!g->bases[area]) {
        IrStage stage = g->function->stage;
        bool is_pointer = area == AREA_OUTPUT || area == AREA_GLOBAL || area == AREA_FLAT;
        bool own_pointer = is_pointer && stage != STAGE_KERNEL &&
                           (stage == STAGE_CALLABLE || has(g, FEATURE_LANE_LOCAL) ||
                            (g->options->release >= FIRST_WITH_WIDE_ARGUMENTS && chance(g, 50)));
        IrValue *lane = own_pointer || area == AREA_SCRATCH ? NULL : lane_id(g);
        Detour detour = prologue_begin(g);
        g->bases[area] = new_base(g, area, lane);
        prologue_end(g, detour);
    }
    return g->bases[area];
}

static bool is_storable(IrType type) {
    return type.bits % 8 == 0 && total_bits(type) <= 8 * SLOT_BYTES;
}

static unsigned natural_alignment(IrType type) {
    unsigned bytes = total_bits(type) / 8, align = 1;
    while (align < bytes && align < 16)
        align *= 2;
    return align;
}

static IrValue *new_output(Gen *g, IrType type) {
    unsigned bytes = total_bits(type) / 8, align = natural_alignment(type);
    unsigned at = (g->output_bytes + align - 1) / align * align;
    if (at % SLOT_BYTES + bytes > SLOT_BYTES)
        at += SLOT_BYTES - at % SLOT_BYTES;
    g->output_bytes = at + bytes;
    return offset_by(g, area_base(g, AREA_OUTPUT), at / SLOT_BYTES * PAGE_BYTES + at % SLOT_BYTES);
}

void observe(Gen *g, IrValue *value) {
    IrType type = value->type;
    // A narrow store would not show what a register holds above the value.
    bool widen = type.kind == TYPE_INT &&
                 (!is_storable(type) || (type.bits < 32 && type.length <= 4 && chance(g, 50)));
    if (widen)
        value = resize(g, value, shaped(IR_INT((type.bits + 31) / 32 * 32), type), chance(g, 40));
    store(g, value, new_output(g, value->type), natural_alignment(value->type));
}

// A second user keeps many patterns from matching, so only some shaders look twice.
static bool needs_observer(Gen *g, const IrValue *value) {
    Facts facts = facts_of(g, value);
    if (!facts.used)
        return true;
    bool masked = !facts.shown && !facts.settled && value->type.bits > 1 && !ir_op_has(value->op, OP_EFFECT);
    return masked && chance(g, g->swarm.second_look);
}

void close_scope(Gen *g, size_t mark) {
    for (size_t i = mark; i < g->scope.count; i++)
        if (needs_observer(g, g->scope.items[i]))
            observe(g, g->scope.items[i]);
    g->scope.count = mark;
}

// Its first SCRATCH_BYTES are all that a slot in such an area has.
static bool is_array(const Gen *g, Area area) {
    return area == AREA_SCRATCH || (g->swarm.lds_variables && (area == AREA_LDS || area == AREA_FLAT));
}

void observe_arrays(Gen *g) {
    for (Area area = 0; area < AREA_COUNT; area++) {
        if (!g->bases[area] || !is_array(g, area))
            continue;
        IrValue *index = binary_const(g, IR_AND, lane_id(g), SCRATCH_BYTES / 4 - 1);
        observe(g, load(g, IR_I32, element_at(g, IR_I32, g->bases[area], index), 4));
    }
}

IrValue *table(Gen *g) {
    if (!g->table) {
        bool constant_space = g->options->release >= 7 && g->swarm.constant_table;
        g->table =
            argument_named(g, ir_pointer_type(constant_space ? SPACE_CONSTANT : SPACE_GLOBAL), true, "table");
    }
    return g->table;
}

IrValue *lane_input(Gen *g, IrType type) {
    IrValue *index = lane_id(g);
    IrValue *row = offset_by(g, table(g), 4 * MAX_LANES * below(g, 12));
    IrValue *loaded = load(g, type, element_at(g, IR_I32, row, index), 4);
    // Memory cannot be steered, but it often holds 0, 1 or -1, and an argument moves those to any edge.
    return is_word(type) && chance(g, 35) ? binary(g, IR_ADD, loaded, scalar_argument(g)) : loaded;
}

static bool can_load(const Gen *g, Want want) {
    bool may_flush = flushes(g) && want.type.kind == TYPE_FLOAT;
    return is_storable(want.type) && (!may_flush || want.allowed == OPEN);
}

static IrValue *maybe_volatile(Gen *g, IrValue *access) {
    if (chance(g, weights.volatile_access))
        access->flags |= IR_VOLATILE;
    return access;
}

IrValue *make_table_load(Gen *g, Want want) {
    // Offsets on both sides of what each kind of load can encode.
    static const int32_t far[] = {-4096, -2048, -16, 1008, 1024, 2048, 4080, 4096, 8192, 1 << 20, 1 << 23};
    if (!can_load(g, want))
        return NULL;
    unsigned align = natural_alignment(want.type);
    IrValue *address = table(g);
    if (chance(g, 70)) {
        IrValue *index = operand(g, exactly(retyped(want, IR_I32)));
        bool is_signed = chance(g, 20);
        IrType stride = align >= 8 ? ir_vector_type(IR_I32, align / 4) : IR_INT(8 * align);
        address = element_at(g, stride, address, narrow(g, index, __builtin_ctz(TABLE_ENTRIES), is_signed));
    }
    int32_t offset = chance(g, 25) ? RNG_PICK(&g->rng, far) : (int32_t)(align * below(g, 8));
    address = offset % 4 ? offset_by(g, address, (unsigned)offset)
                         : element_at(g, IR_I32, address, word(g, (uint32_t)(offset / 4)));
    return load(g, want.type, address, align);
}

// From a table in the program itself, whose address is computed from the program counter. Older
// releases put it among the code.
IrValue *make_lookup(Gen *g, Want want) {
    enum { ENTRIES = 8 };

    if (g->options->native || g->options->release < 11 || !is_element(want.type) || !can_load(g, want) ||
        g->module->globals.count > 2)
        return NULL;
    IrValue *entries[ENTRIES];
    for (unsigned i = 0; i < ENTRIES; i++)
        entries[i] = some_constant(g, want.type);
    IrType type = ir_array_type(g->arena, want.type, ENTRIES);
    IrValue *array =
        new_global(g, "lookup", type, SPACE_CONSTANT, ir_aggregate(g->module, type, entries));
    array->flags |= IR_READ_ONLY;
    IrValue *index = binary_const(g, IR_AND, operand(g, exactly(retyped(want, IR_I32))), ENTRIES - 1);
    return load(g, want.type, element_at(g, want.type, array, index), want.type.bits / 8);
}

IrValue *edge_operand(Gen *g, Want want) {
    bool loads = has(g, FEATURE_GLOBAL) && want.type.bits > 1 && chance(g, weights.pending_load);
    IrValue *value = loads ? make_table_load(g, want) : NULL;
    value = value ? value : operand_or_constant(g, want);
    mark_used(g, value);
    return value;
}

// AREA_OUTPUT if the shader has none.
static Area some_area(Gen *g, bool atomic) {
    const GenOptions *options = g->options;
    bool entry = g->function->stage != STAGE_CALLABLE, shader = entry && g->function->stage != STAGE_KERNEL;
    // LLVM may move a kernel's arrays to LDS, where they would overlap our fixed addresses.
    bool may_move_to_lds =
        !shader && !g->swarm.lds_variables && (has(g, FEATURE_LDS) || has(g, FEATURE_ATOMICS));
    bool callee_has_lds = g->swarm.lds_variables && options->release >= 16 && !g->swarm.cautious && options->target.triple == TRIPLE_HSA;
    const unsigned odds[AREA_COUNT] = {
        [AREA_OUTPUT] = 1,
        [AREA_GLOBAL] = 100 * (entry && (has(g, FEATURE_GLOBAL) || atomic)),
        [AREA_LDS] = 200 * ((entry || callee_has_lds) && has(g, FEATURE_LDS)),
        [AREA_SCRATCH] =
            200 * (has(g, FEATURE_SCRATCH) && !atomic && !may_move_to_lds && options->release >= 7),
        [AREA_FLAT] = 200 * (entry && has(g, FEATURE_FLAT) && generation(g) >= GFX7 && options->release >= 7),
        [AREA_BUFFER] =
            150 * (entry && has(g, FEATURE_BUFFERS) && !atomic && available(g, IR_RAW_BUFFER_LOAD, IR_I32)),
        [AREA_FAT] = 150 * (shader && has(g, FEATURE_BUFFERS) && options->release >= 19),
    };
    return (Area)rng_weighted(&g->rng, odds, AREA_COUNT);
}

// A flat pointer that is in LDS for some lanes, so that the compiler cannot tell which memory it means.
static IrValue *flat_choice(Gen *g, IrValue *base) {
    bool knows_apertures =
        g->options->target.triple == TRIPLE_HSA || (generation(g) >= GFX9 && g->options->release >= 16);
    IrValue *other = area_base(g, knows_apertures && has(g, FEATURE_LDS) ? AREA_LDS : AREA_GLOBAL);
    IrValue *test = condition(g, false);
    return select_of(g, test, base, EMIT(g, IR_ADDRSPACECAST, base->type, other));
}

// A place in the lane's slot. In AREA_BUFFER, it is an offset.
static IrValue *slot_address(Gen *g, Area area, IrType type, unsigned depth, unsigned align) {
    unsigned size = is_array(g, area) || chance(g, 70) ? SCRATCH_BYTES : SLOT_BYTES,
             bytes = total_bits(type) / 8;
    IrValue *base = area_base(g, area);
    if (area == AREA_FLAT && chance(g, 50))
        base = flat_choice(g, base);
    if (bytes == align && bytes < size && chance(g, area == AREA_SCRATCH ? 60 : 20)) {
        IrValue *index =
            binary_const(g, IR_AND, operand(g, (Want){IR_I32, false, EXACT, depth}), size / bytes - 1);
        return area == AREA_BUFFER ? binary(g, IR_ADD, base, binary_const(g, IR_MUL, index, bytes))
                                   : element_at(g, type, base, index);
    }
    unsigned offset = align * below(g, (size - bytes) / align + 1);
    if (!is_array(g, area) && chance(g, 35))
        offset += g->swarm.far_page * PAGE_BYTES;
    return area == AREA_BUFFER ? binary_const(g, IR_ADD, base, offset) : offset_by(g, base, offset);
}

static bool area_takes(const Gen *g, Area area, IrType type) {
    if (area == AREA_OUTPUT || !is_storable(type) || total_bits(type) > 8 * SCRATCH_BYTES)
        return false;
    if (area != AREA_BUFFER && area != AREA_FAT)
        return true;
    bool words = type.bits == 32 &&
                 (type.length != 3 || (generation(g) > GFX6 && g->options->release >= 9)) && type.length <= 4;
    bool narrow_ones = g->options->release >= 11 && (type.bits == 16 || (type.bits == 8 && !type.length)) &&
                       type.length != 3 && type.length <= 4;
    return words || narrow_ones ||
           (area == AREA_FAT && g->options->release >= 20 && (type.bits & (type.bits - 1)) == 0);
}

static unsigned some_alignment(Gen *g, Area area, IrType type) {
    unsigned align = natural_alignment(type);
    if (g->options->native || area == AREA_BUFFER || area == AREA_FAT || chance(g, 80))
        return align;
    return align >> below(g, (unsigned)__builtin_ctz(align) + 1);
}

// The scalar offset of a buffer access: whole pages, so that lanes keep apart.
static IrValue *buffer_page(Gen *g) {
    if (chance(g, 40))
        return word(g, 0);
    if (chance(g, 40) || g->place.lane_local)
        return binary_const(g, IR_AND, scalar_operand(g, 1), PAGE_BYTES);
    // Written by the vector unit, and read straight away by the memory unit.
    IrValue *source = operand(g, (Want){IR_I32, false, EXACT, 1});
    IrValue *pages = binary_const(g, IR_AND, source, PAGE_BYTES << below(g, 4));
    return EMIT(g, IR_READFIRSTLANE, IR_I32, pages);
}

IrValue *make_slot_load(Gen *g, Want want) {
    Area area = some_area(g, false);
    if (!area_takes(g, area, want.type) || !can_load(g, want))
        return NULL;
    unsigned align = some_alignment(g, area, want.type);
    IrValue *address = slot_address(g, area, want.type, want.depth, align);
    mark_used(g, address);
    if (area != AREA_BUFFER)
        return maybe_volatile(g, load(g, want.type, address, align));
    IrValue *page = buffer_page(g);
    return EMIT(g, IR_RAW_BUFFER_LOAD, want.type, g->descriptor, address, page, word(g, below(g, 2)));
}

bool add_slot_store(Gen *g) {
    Area area = some_area(g, false);
    IrType type = some_type(g);
    if (!area_takes(g, area, type))
        return false;
    IrValue *value = operand_or_constant(g, want_exact(g, type, false));
    unsigned align = some_alignment(g, area, type);
    IrValue *address = slot_address(g, area, type, 1, align);
    mark_used(g, address);
    IrValue *page = area == AREA_BUFFER ? buffer_page(g) : address;
    mark_used(g, page);
    add_interlude(g);
    if (area == AREA_BUFFER)
        EMIT(g, IR_RAW_BUFFER_STORE, IR_VOID, value, g->descriptor, address, page, word(g, 0));
    else
        maybe_volatile(g, store(g, value, address, align));
    if (area == AREA_SCRATCH) // nothing else would show it
        load(g, type, slot_address(g, area, type, 1, align), align);
    return true;
}

bool add_formatted(Gen *g) {
    IrOp op = CHOOSE_OP(g, IR_VOID, IR_BUFFER_LOAD_FORMAT, IR_BUFFER_STORE_FORMAT, IR_TBUFFER_LOAD,
                        IR_TBUFFER_STORE);
    if (!has(g, FEATURE_BUFFERS) || g->function->stage == STAGE_CALLABLE || g->options->release < 10)
        return false;
    bool typed = op == IR_TBUFFER_LOAD || op == IR_TBUFFER_STORE, stores = ir_op_has(op, OP_EFFECT);
    unsigned bits = generation(g) >= GFX8 && chance(g, 50) ? 16 : 32, length = 1 + below(g, 4);
    IrType type =
        ir_vector_type(typed && chance(g, 50) ? IR_INT(bits) : IR_FLOAT(bits), length > 1 ? length : 0);
    IrValue *operands[6];
    size_t count = 0;
    if (stores)
        operands[count++] = operand(g, want_observed(g, type));
    IrValue *offset = slot_address(g, AREA_BUFFER, ir_vector_type(IR_I32, 4), 1, 16);
    operands[count++] = g->descriptor;
    operands[count++] = offset;
    operands[count++] = buffer_page(g);
    if (typed)
        operands[count++] = word(g, 1 + below(g, 62));
    operands[count++] = word(g, 0);
    return emit(g, op, stores ? IR_VOID : type, operands, count);
}

static void fence(Gen *g, IrOrdering ordering, const char *scope) {
    IrValue *inst = emit(g, IR_FENCE, IR_VOID, NULL, 0);
    inst->ordering = ordering;
    inst->scope = scope;
}

bool may_use_barrier(const Gen *g) {
    IrStage stage = g->function->stage;
    return !g->killed && !g->returned_early && stage != STAGE_PS && stage != STAGE_CALLABLE;
}

void emit_barrier(Gen *g) {
    fence(g, ORDER_RELEASE, "workgroup");
    emit(g, IR_S_BARRIER, IR_VOID, NULL, 0);
    fence(g, ORDER_ACQUIRE, "workgroup");
}

// Each lane reads what another wrote.
bool add_exchange(Gen *g) {
    if (!may_use_barrier(g))
        return false;
    IrValue *value = operand(g, want_exact(g, IR_I32, false));
    store(g, value, area_base(g, AREA_LDS), 4);
    emit_barrier(g);
    IrValue *id = lane_id(g);
    IrValue *other = chance(g, 25) ? word(g, below(g, wave_size(g)))
                                   : binary_const(g, IR_XOR, id, 1 + below(g, wave_size(g) - 1));
    IrValue *start = lds_slots(g);
    IrValue *address = other->op == IR_CONST ? offset_by(g, start, (unsigned)other->bits * SLOT_BYTES)
                                             : own_slot(g, start, other);
    IrValue *received = load(g, IR_I32, address, 4);
    if (g->swarm.lds_variables) // a lane that is off has stored nothing
        mark_open(g, received);
    emit_barrier(g);
    return true;
}

static const char *some_scope(Gen *g) {
    static const char *const scopes[] = {NULL,        NULL,        "agent",       "agent",
                                         "workgroup", "wavefront", "singlethread"};
    return RNG_PICK(&g->rng, scopes);
}

static IrValue *ordered(Gen *g, IrValue *access, IrOrdering ordering) {
    access->ordering = ordering;
    access->scope = some_scope(g);
    return access;
}

static IrOrdering some_ordering(Gen *g) {
    return chance(g, 50) ? ORDER_MONOTONIC : ORDER_ACQUIRE + below(g, 4);
}

static IrType atomic_type(Gen *g, Area area) {
    IrType type = some_scalar(g, TYPE_INT);
    bool narrow_works = g->options->release >= 12 && area != AREA_FAT;
    return type.bits == 64 || (narrow_works && (type.bits == 8 || type.bits == 16)) ? type : IR_I32;
}

static IrValue *atomic(Gen *g, IrAtomicOp op, IrValue *address, IrValue *value) {
    IrValue *inst = EMIT(g, IR_ATOMICRMW, value->type, address, value);
    inst->atomic_op = op;
    if (chance(g, 35)) // the forms that return nothing are other instructions
        mark_used(g, inst);
    return ordered(g, inst, some_ordering(g));
}

static bool has_float_atomics(const Gen *g) {
    return (has(g, FEATURE_FLOAT) || has(g, FEATURE_HALF) || has(g, FEATURE_DOUBLE)) && g->options->release >= 10;
}

static IrType float_atomic_type(Gen *g) {
    IrType type = g->options->release >= 15 ? some_scalar(g, TYPE_FLOAT) : IR_F32;
    return ir_vector_type(type, type.bits == 16 && g->options->release >= 19 && chance(g, 50) ? 2 : 0);
}

static IrAtomicOp float_atomic_op(Gen *g) {
    return chance(g, 60) ? RMW_FADD : RMW_FSUB + below(g, g->options->release >= 15 ? 3 : 1);
}

bool add_own_atomic(Gen *g) {
    Area area = some_area(g, true);
    if (area == AREA_OUTPUT)
        return false;
    if (has_float_atomics(g) && chance(g, 25)) {
        IrType real = float_atomic_type(g);
        IrValue *value = operand(g, want_exact(g, real, false));
        IrValue *address = new_output(g, real);
        return mark_open(g, atomic(g, float_atomic_op(g), address, value));
    }
    IrType type = atomic_type(g, area);
    IrValue *value = operand_or_constant(g, want_exact(g, type, false));
    IrValue *address = slot_address(g, area, type, 1, type.bits / 8);
    bool wraps = g->options->release >= 17 && area != AREA_FAT && chance(g, 15);
    IrAtomicOp op = wraps ? RMW_UINC_WRAP + below(g, 2) : below(g, RMW_UMIN + 1);
    return atomic(g, op == RMW_NAND && g->options->release < 8 ? RMW_AND : op, address, value);
}

// All lanes update one address. The order of the lanes shows only in what it returns.
bool add_shared_atomic(Gen *g) {
    static const IrAtomicOp commuting[] = {RMW_ADD, RMW_ADD, RMW_SUB, RMW_AND,  RMW_OR,
                                           RMW_XOR, RMW_MAX, RMW_MIN, RMW_UMAX, RMW_UMIN};
    if (g->function->stage == STAGE_CALLABLE)
        return false;
    bool real = has_float_atomics(g) && chance(g, 35);
    IrType type = real ? float_atomic_type(g) : has(g, FEATURE_WIDE) && chance(g, 40) ? IR_I64 : IR_I32;
    IrValue *value = operand_or_constant(g, want_exact(g, type, chance(g, 40)));
    if (!g->counters)
        g->counters = argument_named(g, ir_pointer_type(SPACE_GLOBAL), true, "counters");
    IrValue *base = !g->swarm.lds_variables && chance(g, 50) ? lds_at(g, SHARED_LDS) : g->counters;
    IrValue *address = offset_by(g, base, 8 * g->shared_atomics++);
    return mark_open(g, atomic(g, real ? float_atomic_op(g) : RNG_PICK(&g->rng, commuting), address, value));
}

bool add_exchange_if(Gen *g) {
    Area area = some_area(g, true);
    if (area == AREA_OUTPUT)
        return false;
    IrType type = atomic_type(g, area);
    Want want = {type, false, EXACT, 1};
    IrValue *address = slot_address(g, area, type, 1, type.bits / 8);
    IrValue *expected = operand_or_constant(g, want);
    if (chance(g, 70)) { // so that it succeeds in some lanes
        IrValue *test = condition(g, false);
        expected = select_of(g, test, load(g, type, address, type.bits / 8), expected);
        mark_used(g, expected);
    }
    const IrType fields[] = {type, IR_I1};
    IrValue *both = EMIT(g, IR_CMPXCHG, ir_struct_type(g->arena, fields, 2), address, expected,
                         operand_or_constant(g, want));
    ordered(g, both, some_ordering(g))->failure_ordering = ORDER_MONOTONIC;
    if (chance(g, 30))
        mark_open(g, both)->flags |= IR_WEAK;
    for (unsigned field = 0; field < 2; field++)
        if (chance(g, 70))
            EMIT(g, IR_EXTRACTVALUE, fields[field], both, word(g, field));
    return true;
}

bool add_ordered(Gen *g) {
    Area area = some_area(g, true);
    if (area == AREA_OUTPUT)
        return false;
    IrType type = atomic_type(g, area);
    IrValue *address = slot_address(g, area, type, 1, type.bits / 8);
    IrOrdering ordering = chance(g, 25) ? ORDER_MONOTONIC : chance(g, 30) ? ORDER_SEQ_CST : ORDER_NONE;
    if (chance(g, 45))
        return ordered(g, load(g, type, address, type.bits / 8), ordering ? ordering : ORDER_ACQUIRE);
    IrValue *value = operand_or_constant(g, want_exact(g, type, false));
    return ordered(g, store(g, value, address, type.bits / 8), ordering ? ordering : ORDER_RELEASE);
}

bool add_fence(Gen *g) {
    IrOrdering ordering = ORDER_ACQUIRE + below(g, 4);
    fence(g, ordering, some_scope(g));
    return true;
}

IrValue *pinned_load(Gen *g, IrType type, bool uniform, unsigned index) {
    IrValue *row = uniform ? table(g) : element_at(g, IR_I32, table(g), lane_id(g));
    IrValue *inst = load(g, type, offset_by(g, row, 4 * index), 4);
    inst->flags |= uniform ? 0 : IR_VOLATILE; // a volatile one would not be a scalar load
    return inst;
}

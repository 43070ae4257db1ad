#include "gen/rules/areas.h"

static const IrType slot_words = {.kind = TYPE_INT, .bits = 32, .length = SLOT_BYTES / 4};

IrValue *offset_by(Gen *g, IrValue *base, unsigned bytes) {
    return bytes % 4 ? element_at(g, IR_I8, base, word(g, bytes))
                     : element_at(g, IR_I32, base, word(g, bytes / 4));
}

IrValue *own_slot(Gen *g, IrValue *base, IrValue *lane) {
    return element_at(g, IR_I32, base, binary_const(g, IR_MUL, lane, slot_words.length));
}

IrValue *lds_at(Gen *g, unsigned address) {
    return EMIT(g, IR_INTTOPTR, ir_pointer_type(SPACE_LDS), word(g, address));
}

IrValue *emit_store(Gen *g, IrValue *value, IrValue *address, unsigned align) {
    IrValue *inst = EMIT(g, IR_STORE, IR_VOID, value, address);
    inst->align = align;
    return inst;
}

IrValue *emit_load(Gen *g, IrType type, IrValue *address, unsigned align) {
    IrValue *inst = EMIT(g, IR_LOAD, type, address);
    inst->align = align;
    return inst;
}

IrValue *new_global(Gen *g, const char *stem, IrType type, AddressSpace space, IrValue *initialiser) {
    const char *name = arena_printf(g->arena, "%s.%x", stem, below(g, 1U << 24));
    return ir_global_new(g->module, name, type, space, initialiser);
}

static IrValue *initialised(Gen *g, IrValue *slot) {
    for (unsigned at = 0; at < SCRATCH_BYTES; at += 16)
        emit_store(g, some_constant(g, ir_vector_type(IR_I32, 4)), offset_by(g, slot, at), 16);
    return slot;
}

// A variable may have a tail, which moves the next one.
IrValue *lds_slots(Gen *g) {
    if (!g->swarm.lds_variables)
        return lds_at(g, LDS_START);
    if (!g->lds_variable) {
        IrType type = ir_array_type(g->arena, IR_I8, SLOT_BYTES * group_items(g) + below(g, 20));
        g->lds_variable = new_global(g, "shared", type, SPACE_LDS, ir_undef(g->module, type));
        g->lds_variable->align = 16;
    }
    return g->lds_variable;
}

// The slot is at the end of the array, or at its start.
static IrValue *counted_array(Gen *g) {
    bool uniform = g->function->stage == STAGE_KERNEL || chance(g, 60);
    IrValue *spare =
        binary_const(g, IR_AND, uniform ? scalar_argument(g) : new_argument(g, IR_I32, false, NULL), 12);
    IrValue *array =
        EMIT(g, IR_ALLOCA, ir_pointer_type(SPACE_SCRATCH), binary_const(g, IR_ADD, spare, SCRATCH_BYTES / 4));
    array->element_type = IR_I32;
    array->align = 16U << 2 * below(g, 2);
    return initialised(g, chance(g, 50) ? element_at(g, IR_I32, array, spare) : array);
}

static IrValue *scratch_array(Gen *g) {
    // Where scratch is a buffer, LLVM gets the address of nearly every one wrong, which would swamp a
    // campaign.
    if (has(g, FEATURE_ALLOCA) && chance(g, chip_has_architected_scratch(g->options->target.chip) ? 80 : 10))
        return counted_array(g);
    IrValue *array = emit(g, IR_ALLOCA, ir_pointer_type(SPACE_SCRATCH), NULL, 0);
    // A large array puts later offsets beyond what an instruction can hold.
    array->element_type = ir_array_type(g->arena, IR_I32, chance(g, 85) ? SCRATCH_BYTES / 4 : 1100);
    array->align = 16;
    return initialised(g,
                       array->element_type.length > SCRATCH_BYTES ? offset_by(g, array, 4096 - 16) : array);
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
        bool own_pointer = is_pointer && stage != STAGE_KERNEL && !has_group(g) &&
                           (stage == STAGE_CALLABLE || has(g, FEATURE_LANE_LOCAL) ||
                            (can(g, CAN_WIDE_ARGUMENTS) && chance(g, 50)));
        IrValue *lane = own_pointer || area == AREA_SCRATCH ? NULL
                        : area == AREA_LDS                  ? item_id(g)
                                                            : slot_index(g);
        Detour detour = prologue_begin(g);
        g->bases[area] = new_base(g, area, lane);
        prologue_end(g, detour);
    }
    return g->bases[area];
}

bool is_storable(IrType type) {
    return type.bits % 8 == 0 && total_bits(type) <= 8 * SLOT_BYTES;
}

unsigned natural_alignment(IrType type) {
    unsigned bytes = total_bits(type) / 8, align = 1;
    while (align < bytes && align < 16)
        align *= 2;
    return align;
}

IrValue *new_output(Gen *g, IrType type) {
    unsigned bytes = total_bits(type) / 8, align = natural_alignment(type);
    unsigned at = (g->output_bytes + align - 1) / align * align;
    if (at % SLOT_BYTES + bytes > SLOT_BYTES)
        at += SLOT_BYTES - at % SLOT_BYTES;
    g->output_bytes = at + bytes;
    return offset_by(g, area_base(g, AREA_OUTPUT), at / SLOT_BYTES * PAGE_BYTES + at % SLOT_BYTES);
}

// A vector that is larger than a slot.
static void observe_halves(Gen *g, IrValue *vector) {
    unsigned length = vector->type.length / 2;
    IrType half = ir_vector_type(ir_type_member(vector->type, 0), length);
    for (unsigned first = 0; first < 2 * length; first += length) {
        IrValue **indexes = ARENA_ARRAY(g->arena, IrValue *, length);
        for (unsigned i = 0; i < length; i++)
            indexes[i] = word(g, first + i);
        IrValue *mask = ir_aggregate(g->module, ir_vector_type(IR_I32, length), indexes);
        bool hidden = g->hidden;
        g->hidden = true;
        observe(g, EMIT(g, IR_SHUFFLEVECTOR, half, vector, ir_undef(g->module, vector->type), mask));
        g->hidden = hidden;
    }
}

void observe(Gen *g, IrValue *value) {
    IrType type = value->type;
    if (total_bits(type) > 8 * SLOT_BYTES) {
        observe_halves(g, value);
        return;
    }
    // A narrow store would not show what a register holds above the value.
    bool widen = type.kind == TYPE_INT &&
                 (!is_storable(type) || (type.bits < 32 && type.length <= 4 && chance(g, 50)));
    // Extended, a condition that the compiler has lost comes out as false. Selecting, it comes out as true.
    if (type.bits == 1 && chance(g, 40)) {
        uint32_t bits = (uint32_t)rng_next(&g->rng);
        value = select_of(g, value, constant(g, shaped(IR_I32, type), bits),
                          constant(g, shaped(IR_I32, type), ~bits));
    } else if (widen) {
        value = resize(g, value, shaped(IR_INT((type.bits + 31) / 32 * 32), type), chance(g, 40));
    }
    if (!observe_in_exact_mode(g, value))
        emit_store(g, value, new_output(g, value->type), natural_alignment(value->type));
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
    if (area == AREA_FLAT) // it may point into either
        return g->swarm.lds_variables || has(g, FEATURE_SCRATCH);
    return area == AREA_SCRATCH || (area == AREA_LDS && g->swarm.lds_variables);
}

void observe_arrays(Gen *g) {
    for (Area area = 0; area < AREA_COUNT; area++) {
        if (!g->bases[area] || !is_array(g, area))
            continue;
        IrValue *index = binary_const(g, IR_AND, lane_id(g), SCRATCH_BYTES / 4 - 1);
        observe(g, emit_load(g, IR_I32, element_at(g, IR_I32, g->bases[area], index), 4));
    }
}

IrValue *table(Gen *g) {
    if (!g->table) {
        bool constant_space = can(g, CAN_CONSTANT_SPACE) && g->swarm.constant_table;
        g->table =
            argument_named(g, ir_pointer_type(constant_space ? SPACE_CONSTANT : SPACE_GLOBAL), true, "table");
    }
    return g->table;
}

static bool has_scratch(const Gen *g) {
    // LLVM may move a kernel's arrays to LDS, where they would overlap our fixed addresses.
    bool may_move_to_lds = g->options->target.triple == TRIPLE_HSA && !g->swarm.lds_variables &&
                           (has(g, FEATURE_LDS) || has(g, FEATURE_ATOMICS));
    return has(g, FEATURE_SCRATCH) && !may_move_to_lds;
}

Area some_area(Gen *g, bool atomic) {
    bool entry = g->function->stage != STAGE_CALLABLE, shader = entry && g->function->stage != STAGE_KERNEL;
    // GlobalISel turns a callee's use of LDS into a trap.
    bool callee_has_lds = g->swarm.lds_variables && can(g, CAN_LDS_IN_CALLEES) && !g->swarm.cautious &&
                          g->options->target.triple == TRIPLE_HSA && !has(g, FEATURE_GROUPS);
    const unsigned odds[AREA_COUNT] = {
        [AREA_OUTPUT] = 1,
        [AREA_GLOBAL] = 100 * (entry && (has(g, FEATURE_GLOBAL) || atomic)),
        [AREA_LDS] = 200 * ((entry || callee_has_lds) && has(g, FEATURE_LDS)),
        [AREA_SCRATCH] = 200 * (has_scratch(g) && !atomic),
        [AREA_FLAT] = 200 * (entry && has(g, FEATURE_FLAT) && generation(g) >= GFX7),
        [AREA_BUFFER] =
            150 * (entry && has(g, FEATURE_BUFFERS) && !atomic && available(g, IR_RAW_BUFFER_LOAD, IR_I32)),
        [AREA_FAT] = 150 * (shader && has(g, FEATURE_BUFFERS) && can(g, CAN_FAT_POINTERS)),
    };
    return (Area)rng_weighted(&g->rng, odds, AREA_COUNT);
}

// A flat pointer that is in another memory for some lanes, so that the compiler cannot tell which it means.
static IrValue *flat_choice(Gen *g, IrValue *base) {
    bool kernel = g->options->target.triple == TRIPLE_HSA;
    bool knows_apertures = kernel || (generation(g) >= GFX9 && can(g, CAN_SHADER_APERTURES));
    Area area = knows_apertures && has(g, FEATURE_LDS) ? AREA_LDS : AREA_GLOBAL;
    if (kernel && has_scratch(g) && !has(g, FEATURE_ATOMICS) && chance(g, 70))
        area = AREA_SCRATCH;
    IrValue *other = area_base(g, area);
    IrValue *test = condition(g, chance(g, 25));
    return select_of(g, test, base, EMIT(g, IR_ADDRSPACECAST, base->type, other));
}

static IrValue *indexed(Gen *g, IrType type, IrValue *base, IrValue *index) {
    bool wide = can(g, CAN_WIDE_INDICES) && base->type.bits == 64 && chance(g, 40);
    return element_at(g, type, base, wide ? resize(g, index, IR_I64, true) : index);
}

// One of `count` elements. It may be counted back from the end, so that the address without its constant
// lies before the slot: few kinds of access can take such a constant as their offset.
static IrValue *some_element(Gen *g, Area area, IrType type, IrValue *base, unsigned count, unsigned depth) {
    IrValue *choice = operand(g, (Want){IR_I32, chance(g, 20), EXACT, depth});
    if (area == AREA_BUFFER)
        return binary(
            g, IR_ADD, base,
            binary_const(g, IR_MUL, binary_const(g, IR_AND, choice, count - 1), total_bits(type) / 8));
    if (area == AREA_FAT || chance(g, 60)) {
        IrValue *address = indexed(g, type, base, binary_const(g, IR_AND, choice, count - 1));
        address->flags |= chance(g, 50) ? IR_INBOUNDS : 0;
        return address;
    }
    bool subtracts = chance(g, 50);
    IrValue *back = subtracts ? binary(g, IR_SUB, word(g, 0), binary_const(g, IR_AND, choice, count - 1))
                              : binary_const(g, IR_OR, choice, -count);
    return element_at(g, type, indexed(g, type, base, back), word(g, count - subtracts));
}

IrValue *at_offset(Gen *g, Area area, IrValue *base, unsigned offset) {
    return area == AREA_BUFFER ? binary_const(g, IR_ADD, base, offset) : offset_by(g, base, offset);
}

IrValue *slot_start(Gen *g, Area area) {
    IrValue *base = area_base(g, area);
    return area == AREA_FLAT && chance(g, 50) ? flat_choice(g, base) : base;
}

unsigned some_page(Gen *g, Area area) {
    return !is_array(g, area) && chance(g, 35) ? g->swarm.far_page * PAGE_BYTES : 0;
}

IrValue *slot_address(Gen *g, Area area, IrType type, unsigned depth, unsigned align) {
    unsigned size = is_array(g, area) || chance(g, 70) ? SCRATCH_BYTES : SLOT_BYTES,
             bytes = total_bits(type) / 8;
    IrValue *base = slot_start(g, area);
    if (bytes == align && bytes < size && chance(g, area == AREA_SCRATCH ? 60 : 25))
        return some_element(g, area, type, base, size / bytes, depth);
    unsigned offset = align * below(g, (size - bytes) / align + 1);
    return at_offset(g, area, base, offset + some_page(g, area));
}

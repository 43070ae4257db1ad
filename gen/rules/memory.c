// Loads and stores.
#include "gen/rules/areas.h"

enum { TABLE_ENTRIES = 64 };

IrValue *lane_input(Gen *g, IrType type) {
    IrValue *index = item_id(g);
    IrValue *row = offset_by(g, table(g), 4 * MAX_LANES * below(g, 12));
    IrValue *loaded = emit_load(g, type, element_at(g, IR_I32, row, index), 4);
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
    return emit_load(g, want.type, address, align);
}

// From a table in the program itself, whose address is computed from the program counter.
IrValue *make_lookup(Gen *g, Want want) {
    enum { ENTRIES = 8 };

    if (!can(g, CAN_CONSTANT_TABLES) || !is_element(want.type) || !can_load(g, want) ||
        g->module->globals.count > 2)
        return NULL;
    IrValue *entries[ENTRIES];
    for (unsigned i = 0; i < ENTRIES; i++)
        entries[i] = some_constant(g, want.type);
    IrType type = ir_array_type(g->arena, want.type, ENTRIES);
    IrValue *array = new_global(g, "lookup", type, SPACE_CONSTANT, ir_aggregate(g->module, type, entries));
    array->flags |= IR_READ_ONLY;
    IrValue *index = binary_const(g, IR_AND, operand(g, exactly(retyped(want, IR_I32))), ENTRIES - 1);
    return emit_load(g, want.type, element_at(g, want.type, array, index), want.type.bits / 8);
}

IrValue *edge_operand(Gen *g, Want want) {
    bool loads = has(g, FEATURE_GLOBAL) && want.type.bits > 1 && chance(g, weights.pending_load);
    IrValue *value = loads ? make_table_load(g, want) : NULL;
    value = value ? value : operand_or_constant(g, want);
    mark_used(g, value);
    return value;
}

bool area_takes(const Gen *g, Area area, IrType type) {
    if (area == AREA_OUTPUT || !is_storable(type) || total_bits(type) > 8 * SCRATCH_BYTES)
        return false;
    if (area != AREA_BUFFER && area != AREA_FAT)
        return true;
    bool words = type.bits == 32 &&
                 (type.length != 3 || (generation(g) > GFX6 && can(g, CAN_THREE_ELEMENTS))) &&
                 type.length <= 4;
    bool narrow_ones = can(g, CAN_NARROW_BUFFERS) && (type.bits == 16 || (type.bits == 8 && !type.length)) &&
                       type.length != 3 && type.length <= 4;
    return words || narrow_ones ||
           (area == AREA_FAT && can(g, CAN_WIDE_FAT_ACCESS) && (type.bits & (type.bits - 1)) == 0);
}

static unsigned some_alignment(Gen *g, Area area, IrType type) {
    unsigned align = natural_alignment(type);
    if (!can(g, CAN_UNALIGNED_ACCESS) || area == AREA_BUFFER || area == AREA_FAT || chance(g, 80))
        return align;
    return align >> below(g, (unsigned)__builtin_ctz(align) + 1);
}

// Written by the vector unit, for the memory unit to read straight away.
static IrValue *page_from_lanes(Gen *g, unsigned first) {
    IrValue *source = operand(g, (Want){IR_I32, false, EXACT, 1});
    IrValue *pages = binary_const(g, IR_AND, source, PAGE_BYTES << below(g, 4));
    return EMIT(g, IR_READFIRSTLANE, IR_I32,
                first ? binary_const(g, IR_OR, pages, first * PAGE_BYTES) : pages);
}

// The scalar offset of a buffer access: whole pages, so that lanes keep apart.
static IrValue *buffer_page(Gen *g) {
    if (chance(g, 40))
        return word(g, 0);
    if (chance(g, 40) || g->place.lane_local)
        return binary_const(g, IR_AND, scalar_operand(g, 1), PAGE_BYTES);
    return page_from_lanes(g, 0);
}

IrValue *make_slot_load(Gen *g, Want want) {
    Area area = some_area(g, false);
    if (!area_takes(g, area, want.type) || !can_load(g, want))
        return NULL;
    unsigned align = some_alignment(g, area, want.type);
    IrValue *address = slot_address(g, area, want.type, want.depth, align);
    mark_used(g, address);
    if (area != AREA_BUFFER)
        return maybe_volatile(g, emit_load(g, want.type, address, align));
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
    maybe_add_interlude(g);
    if (area == AREA_BUFFER)
        EMIT(g, IR_RAW_BUFFER_STORE, IR_VOID, value, g->descriptor, address, page, word(g, 0));
    else
        maybe_volatile(g, emit_store(g, value, address, align));
    if (area == AREA_SCRATCH) // nothing else would show it
        emit_load(g, type, slot_address(g, area, type, 1, align), align);
    return true;
}

// Nothing but a few branches lies between a register's write and the access that must wait for it. A lane's
// own offset may be computed in between, so loads go where nothing is stored, and need none.
bool add_distant_access(Gen *g) {
    enum { UNWRITTEN_PAGE = 32 };
    if (some_area(g, false) != AREA_BUFFER)
        return false;
    IrValue *slot = slot_start(g, AREA_BUFFER);
    IrValue *value = chance(g, 30) ? operand(g, (Want){IR_I32, false, EXACT, 1}) : NULL;
    IrValue *page = page_from_lanes(g, value ? 0 : UNWRITTEN_PAGE);
    mark_used(g, page);
    add_interlude(g);
    if (value)
        return EMIT(g, IR_RAW_BUFFER_STORE, IR_VOID, value, g->descriptor, slot, page, word(g, 0));
    IrValue *offset = word(g, 4 * below(g, 8));
    return EMIT(g, IR_RAW_BUFFER_LOAD, IR_I32, g->descriptor, offset, page, word(g, 0));
}

// Loads and stores side by side, in any order, which the compiler would like to join.
bool add_neighbours(Gen *g) {
    Area area = some_area(g, false);
    IrType type = some_type(g);
    unsigned align = natural_alignment(type), places = SCRATCH_BYTES / align;
    if (!area_takes(g, area, type) || places < 2 || !can_load(g, (Want){type}))
        return false;
    IrValue *base = slot_start(g, area);
    IrValue *page = area == AREA_BUFFER ? buffer_page(g) : base;
    mark_used(g, page);
    unsigned first = below(g, places), store_chance = 50 * below(g, 3);
    for (unsigned left = 2 + below(g, 3), step = chance(g, 70) ? 1 : places - 1; left; left--) {
        first = (first + (chance(g, 80) ? step : below(g, places))) % places;
        IrValue *value =
            chance(g, store_chance) ? operand_or_constant(g, (Want){type, false, EXACT, 1}) : NULL;
        IrValue *address = at_offset(g, area, base, first * align + (chance(g, 30) ? some_page(g, area) : 0));
        if (area != AREA_BUFFER)
            value ? emit_store(g, value, address, align) : emit_load(g, type, address, align);
        else if (value)
            EMIT(g, IR_RAW_BUFFER_STORE, IR_VOID, value, g->descriptor, address, page, word(g, 0));
        else
            EMIT(g, IR_RAW_BUFFER_LOAD, type, g->descriptor, address, page, word(g, 0));
    }
    return true;
}

// memset, memcpy from the table, or memmove within a slot.
bool add_bulk(Gen *g) {
    enum { MOST = SCRATCH_BYTES / 2 };
    Area area = some_area(g, false);
    if (area == AREA_OUTPUT || area == AREA_BUFFER || area == AREA_FAT || !can(g, CAN_BULK_ACCESS))
        return false;
    IrOp op = CHOOSE_OP(g, IR_VOID, IR_MEMSET, IR_MEMCPY, IR_MEMMOVE);
    bool variable = !g->place.terse && can(g, CAN_VARIABLE_BULK_ACCESS) && chance(g, 35);
    IrValue *size = variable ? binary_const(g, IR_AND, operand(g, (Want){IR_I32, false, EXACT, 1}), MOST - 1)
                             : word(g, 1 + below(g, MOST));
    mark_used(g, size);
    unsigned align = 1U << below(g, 5), places = MOST / align + 1;
    IrValue *base = slot_start(g, area);
    IrValue *source = op == IR_MEMSET
                          ? operand_or_constant(g, (Want){IR_I8, false, EXACT, 1})
                          : offset_by(g, op == IR_MEMCPY ? table(g) : base, align * below(g, places));
    IrValue *target = offset_by(g, base, align * below(g, places));
    IrValue *inst = EMIT(g, op, IR_VOID, target, source, size, constant(g, IR_I1, 0));
    inst->align = align;
    inst->source_align = op == IR_MEMSET ? 0 : align;
    return true;
}

IrValue *pinned_load(Gen *g, IrType type, bool uniform, unsigned index) {
    IrValue *row = uniform ? table(g) : element_at(g, IR_I32, table(g), lane_id(g));
    IrValue *inst = emit_load(g, type, offset_by(g, row, 4 * index), 4);
    inst->flags |= uniform ? 0 : IR_VOLATILE; // a volatile one would not be a scalar load
    return inst;
}

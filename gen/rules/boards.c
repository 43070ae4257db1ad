#include "gen/rules/boards.h"

enum { LDS_FOR_BOARDS = 12 << 10 }; // beside the slots, on the smallest chip

static unsigned group_count(const Gen *g) {
    return (unsigned)shape_group_count(&g->launch);
}

static IrValue *lds_board(Gen *g, IrType type, unsigned bytes) {
    bool dynamic = g->function->stage == STAGE_KERNEL && !g->launch.lds && !g->swarm.cautious &&
                   can(g, CAN_ANY_LAUNCH) && chance(g, 15);
    IrType array = ir_array_type(g->arena, type, dynamic ? 0 : bytes * 8 / total_bits(type));
    IrValue *tile = new_global(g, "tile", array, SPACE_LDS, dynamic ? NULL : ir_undef(g->module, array));
    tile->align = 16;
    tile->flags |= dynamic ? IR_EXTERNAL | IR_EXPORTED : 0;
    g->launch.lds += dynamic ? bytes : 0;
    g->lds_bytes += bytes;
    return tile;
}

Board board_new(Gen *g, IrType type, unsigned cells, bool in_lds) {
    unsigned bytes = (cells * total_bits(type) / 8 + 15) & ~15U;
    if (in_lds && g->lds_bytes + bytes <= LDS_FOR_BOARDS)
        return (Board){lds_board(g, type, bytes), type};
    IrValue *base =
        offset_by(g, argument_named(g, ir_pointer_type(SPACE_GLOBAL), true, "board"), g->board_bytes);
    g->board_bytes += bytes * group_count(g) + (chance(g, 50) ? 256 : 0);
    return (Board){base, type};
}

IrValue *board_cell(Gen *g, const Board *board, IrValue *group, IrValue *index) {
    bool hidden = g->hidden;
    g->hidden = true;
    if (!is_in_lds(board) && group_count(g) > 1)
        index = binary(g, IR_ADD, binary_const(g, IR_MUL, index, group_count(g)), group);
    IrValue *cell = element_at(g, board->type, board->base, index);
    bool may_be_flat = g->function->stage == STAGE_KERNEL && has(g, FEATURE_FLAT) && generation(g) >= GFX7;
    g->hidden = hidden;
    return may_be_flat && chance(g, 40) ? EMIT(g, IR_ADDRSPACECAST, ir_pointer_type(SPACE_FLAT), cell) : cell;
}

IrValue *board_load(Gen *g, const Board *board, IrValue *group, IrValue *index) {
    return emit_load(g, board->type, board_cell(g, board, group, index), natural_alignment(board->type));
}

void board_store(Gen *g, const Board *board, IrValue *index, IrValue *value) {
    emit_store(g, value, board_cell(g, board, group_id(g), index), natural_alignment(board->type));
}

IrType traded_type(Gen *g) {
    const IrType types[] = {IR_I8, IR_I16, IR_I64, ir_vector_type(IR_I32, 2), ir_vector_type(IR_I32, 4)};
    return chance(g, 65) || !can(g, CAN_ANY_TYPE) || g->swarm.cautious ? IR_I32 : RNG_PICK(&g->rng, types);
}

IrValue *traded_value(Gen *g, IrType type, IrValue *seed) {
    IrValue *value = seed && chance(g, 60) ? seed : operand(g, (Want){type, false, EXACT, 1 + below(g, 2)});
    if (seed && value != seed)
        value = binary(g, IR_XOR, value, seed);
    if (!type.length)
        return binary(g, IR_ADD, value, resize(g, item_id(g), type, false));
    IrValue *place = word(g, below(g, type.length));
    return EMIT(g, IR_INSERTELEMENT, type, value, item_id(g), place);
}

IrValue *some_partner(Gen *g, bool may_be_shared) {
    unsigned items = group_items(g), kind = below(g, 10);
    if (kind < 2 && may_be_shared)
        return word(g, kind ? below(g, items) : items - 1);
    if (kind < 4)
        return binary(g, IR_SUB, word(g, items - 1), item_id(g));
    unsigned distance = items > wave_size(g) && chance(g, 50) ? wave_size(g) : 1 + below(g, items - 1);
    if (!(items & (items - 1)) && chance(g, 50))
        return binary_const(g, IR_XOR, item_id(g), distance);
    return binary_const(g, IR_UREM, binary_const(g, IR_ADD, item_id(g), distance), items);
}

IrValue *launch_condition(Gen *g) {
    IrValue *bit = binary_const(g, IR_AND, scalar_argument(g), 1U << below(g, 3));
    return compare(g, chance(g, 50) ? ICMP_NE : ICMP_EQ, bit, word(g, 0));
}

void maybe_add_filler(Gen *g) {
    if (!chance(g, 20))
        return;
    g->place.nesting++; // so that it has no barrier and no return
    add_statements(g, 1 + below(g, 6));
    g->place.nesting--;
}

const char *wide_scope(Gen *g, bool across_groups) {
    return !across_groups && chance(g, 75) ? "workgroup" : chance(g, 60) ? "agent" : NULL;
}

IrValue *emit_fence(Gen *g, IrOrdering ordering, const char *scope) {
    IrValue *fence = emit(g, IR_FENCE, IR_VOID, NULL, 0);
    fence->ordering = ordering;
    fence->scope = scope;
    return fence;
}

void fence_board(Gen *g, const Board *board, IrOrdering ordering, const char *scope) {
    IrValue *fence = emit_fence(g, chance(g, 80) ? ordering : ORDER_ACQ_REL + below(g, 2), scope);
    if (can(g, CAN_SPARING_FENCES) && chance(g, 20))
        fence->spared = is_in_lds(board) ? IR_SPARES_GLOBAL : IR_SPARES_LDS;
}

void share_board(Gen *g, const Board *board) {
    fence_board(g, board, ORDER_RELEASE, wide_scope(g, false));
    if (available(g, IR_BARRIER_SIGNAL, IR_VOID) && chance(g, 35)) {
        EMIT(g, IR_BARRIER_SIGNAL, IR_VOID, word(g, UINT32_MAX));
        maybe_add_filler(g);
        EMIT(g, IR_BARRIER_WAIT, IR_VOID, constant(g, IR_I16, UINT16_MAX));
    } else {
        emit(g, IR_S_BARRIER, IR_VOID, NULL, 0);
    }
    fence_board(g, board, ORDER_ACQUIRE, wide_scope(g, false));
}

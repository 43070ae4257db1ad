// Memory through which work-items pass values to each other, and the barriers that make it safe.
//
// Barriers stand only at top level, or under conditions that come from arguments and so hold in all waves.
#pragma once

#include "gen/rules/areas.h"

// New cells of one type, for one statement.
typedef struct {
    IrValue *base; // in LDS, or in global memory
    IrType type;
} Board;

static inline bool is_in_lds(const Board *board) {
    return board->base->type.space == SPACE_LDS;
}

// One that is to be in LDS is in global memory if there is no room.
Board board_new(Gen *g, IrType type, unsigned cells, bool in_lds);
// The groups' cells alternate, so that they share lines of the caches.
IrValue *board_cell(Gen *g, const Board *board, IrValue *group, IrValue *index);
IrValue *board_load(Gen *g, const Board *board, IrValue *group, IrValue *index);
void board_store(Gen *g, const Board *board, IrValue *index, IrValue *value);

IrType traded_type(Gen *g);
// A value that differs between work-items, and depends on `seed` unless that is NULL.
IrValue *traded_value(Gen *g, IrType type, IrValue *seed);
// The work-item whose cell this one reads. It is often in another wave, and at times the same for all.
IrValue *some_partner(Gen *g, bool may_be_shared);
// A test that comes out alike in all waves.
IrValue *launch_condition(Gen *g);
// Other work, which keeps accesses pending and tempts the compiler to move them.
void maybe_add_filler(Gen *g);

// A scope that covers the work-group, or with `across_groups` the launch.
const char *wide_scope(Gen *g, bool across_groups);
IrValue *emit_fence(Gen *g, IrOrdering ordering, const char *scope);
// One that orders the board, and perhaps no other memory.
void fence_board(Gen *g, const Board *board, IrOrdering ordering, const char *scope);
// Makes what the group has done to the board visible in all of it.
void share_board(Gen *g, const Board *board);

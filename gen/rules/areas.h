// Where a shader's accesses go, free of races by construction.
//
// In each Area a lane has a slot of its own, which it may read and write at any offset and width. The
// table is never written, so any lane may read any of it. Results go to the output area, each to new bytes.
#pragma once

#include "gen/generator.h"

enum {
    PAGE_BYTES = SLOT_BYTES * MAX_LANES, // the slots of all lanes
    SCRATCH_BYTES = 32,                  // the part of a slot that every area has
    LDS_START = 256,
    SHARED_LDS = LDS_START + (FAR_PAGES + 1) * PAGE_BYTES, // for atomics that all lanes share
};

bool is_storable(IrType type);
bool area_takes(const Gen *g, Area area, IrType type);
unsigned natural_alignment(IrType type);
IrValue *emit_load(Gen *g, IrType type, IrValue *address, unsigned align);
IrValue *emit_store(Gen *g, IrValue *value, IrValue *address, unsigned align);
IrValue *new_global(Gen *g, const char *stem, IrType type, AddressSpace space, IrValue *initialiser);

IrValue *offset_by(Gen *g, IrValue *base, unsigned bytes);
IrValue *own_slot(Gen *g, IrValue *base, IrValue *lane);
IrValue *lds_at(Gen *g, unsigned address);
IrValue *lds_slots(Gen *g); // where those of all lanes start
IrValue *new_output(Gen *g, IrType type);

// AREA_OUTPUT if the shader has none.
Area some_area(Gen *g, bool atomic);
// In AREA_BUFFER, these three give offsets and not pointers.
IrValue *slot_start(Gen *g, Area area);
IrValue *at_offset(Gen *g, Area area, IrValue *base, unsigned offset);
IrValue *slot_address(Gen *g, Area area, IrType type, unsigned depth, unsigned align);
// 0, or the offset of the slot's far copy.
unsigned some_page(Gen *g, Area area);

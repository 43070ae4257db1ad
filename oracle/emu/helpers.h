// A write in a helper lane is wrong even where it leaves memory as it was, as a failed compare-and-swap does.
#pragma once

#include "oracle/emu/machine.h"

// Those that the launch left off within a quad, if the code ever switches them on.
static inline uint64_t helper_lanes(const Machine *machine) {
    uint64_t launched = machine->run->launched;
    return machine->emulator->entry_usage.adds_helpers ? whole_quads(launched) & ~launched : 0;
}

static inline uint64_t running_helpers(const Machine *machine) {
    return helper_lanes(machine) & read_exec(machine);
}

// Up to gfx8 such an access may be a buffer instruction too, whose descriptor is the pointer with no bound.
static inline bool may_be_through_pointer(const Machine *machine, const MemoryAccess *access) {
    return access->has_pointer ||
           (!access->has_index && !access->has_offset && machine->emulator->chip->generation < GFX9 &&
            machine->scalars[access->descriptor + 2] == UINT32_MAX);
}

static inline void note_helper_write(Machine *machine) {
    if (!machine->run->helper_write.rule)
        machine->run->helper_write =
            (Breach){"memory", NULL, "a helper lane writes to a buffer or an image", machine->site};
}

// A write in a helper lane is wrong even where it leaves memory as it was, as a failed compare-and-swap does.
#pragma once

#include "oracle/emu/machine.h"

// The lanes that are on now, and that the launch left off within a quad.
static inline uint64_t running_helpers(const Machine *machine) {
    uint64_t launched = machine->run->launched;
    return machine->emulator->entry_usage.adds_helpers
               ? read_exec(machine) & whole_quads(launched) & ~launched
               : 0;
}

static inline void note_helper_write(Machine *machine) {
    if (!machine->run->helper_write.rule)
        machine->run->helper_write =
            (Breach){"memory", NULL, "a helper lane writes to a buffer or an image", machine->site};
}

#include "oracle/emu/allotment.h"

#include "oracle/emu/scheduler.h"

#include "core/isa/descriptor.h"

static void check_count(Machine *machine, const MachineFunction *function, const char *file, unsigned used,
                        unsigned allotted) {
    if (used > allotted)
        machine_breach(machine, "allotment", file,
                       arena_printf(machine->arena, "`%s` needs %u %s, but the kernel's descriptor allots %u",
                                    function->name, used, file, allotted));
}

// Before gfx10, VCC, the XNACK mask and the address of flat scratch lie at the end of the allotted SGPRs.
static unsigned special_sgprs(Generation generation, const Usage *usage) {
    if (generation >= GFX10_1)
        return 0;
    return usage->flat_scratch ? (generation >= GFX8 ? 6 : 4) : usage->vcc ? 2 : 0;
}

void allotment_check_registers(Machine *machine, const MachineFunction *function, const Usage *usage) {
    const Emulator *emulator = machine->emulator;
    const Allotment *allotted = &emulator->launch.allotment;
    if (!emulator->launch.has_allotment)
        return;
    check_count(machine, function, "VGPRs", usage->vgprs, allotted->vgprs);
    check_count(machine, function, "AGPRs", usage->agprs, allotted->agprs);
    check_count(machine, function, "SGPRs", usage->sgprs + special_sgprs(emulator->chip->generation, usage),
                allotted->sgprs);
}

static bool linker_places_lds(const Program *program) {
    VEC_EACH (symbol, &program->data)
        if (symbol->lds)
            return true;
    return false;
}

void allotment_check_lds(Machine *machine) {
    const Launch *launch = &machine->emulator->launch;
    uint64_t end = 0;
    if (!launch->has_allotment || has_lds_arguments(launch->source))
        return;
    VEC_EACH (line, &machine->lds->lines)
        if ((*line)->written)
            end = GREATER(end, (*line)->address + MEMORY_LINE - leading_zeros((*line)->written));
    if (end > launch->allotment.lds + machine->dispatch->grid.dynamic_lds &&
        !linker_places_lds(machine->emulator->layout.program))
        machine->run->lds_overrun = (Breach){
            "allotment", "LDS",
            arena_printf(machine->arena,
                         "the code writes byte %u of LDS, but the kernel's descriptor allots %u bytes",
                         (unsigned)end - 1, launch->allotment.lds),
            NO_INST};
}

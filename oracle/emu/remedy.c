#include "oracle/emu/remedy.h"

#include "oracle/emu/buffer.h"
#include "oracle/emu/helpers.h"

static bool is_in_scratch(const Machine *machine, const EmuStep *step) {
    return step->inst->is.family == FAMILY_SCRATCH ||
           (step->inst->is.family == FAMILY_BUFFER &&
            read_descriptor(machine, step->access->descriptor).adds_lane);
}

static bool is_copy(const EmuStep *step) {
    for (const Inst *inst = step->inst; inst; inst = inst->dual)
        if (inst->is.family == FAMILY_VALU && inst_has(inst, IS_MOVE) && step->operation_count &&
            step->operations[inst != step->inst].sources[0].kind == READ_VECTOR)
            return !step->dpp;
    return false;
}

// The one that applies to such a step, if any.
static Remedy remedy_for(const Machine *machine, const EmuStep *step) {
    if (step->run != run_vector_access)
        return !is_copy(step)                          ? REMEDY_NONE
               : step->inst->is.form == INST_AGPR_MOVE ? REMEDY_SPILLS
                                                       : REMEDY_COPIES;
    if (is_in_scratch(machine, step))
        return step->access->vector_address.kind == READ_VECTOR ? REMEDY_NONE : REMEDY_SPILLS;
    return step->inst->is.family != FAMILY_BUFFER || may_be_through_pointer(machine, step->access)
               ? REMEDY_POINTERS
               : REMEDY_NONE;
}

uint64_t remedied_exec(Machine *machine, const EmuStep *step) {
    const EmuOptions *options = machine->options;
    uint64_t exec = read_exec(machine), helpers = helper_lanes(machine) & whole_quads(exec);
    Remedy remedy = remedy_for(machine, step);
    if (!remedy || remedy > options->remedy ||
        (remedy == options->remedy && machine->site < options->remedy_from))
        return exec;
    if (remedy != REMEDY_POINTERS)
        return exec | helpers;
    return exec & ~(step->access->returns ? stray_lanes(machine, step, helpers) : helpers);
}

// An instruction counts as having written its printed destinations, and whatever else changed while it ran.
#include "oracle/emu/tracer.h"

#include "oracle/emu/scheduler.h"

#include <inttypes.h>

struct Tracer {
    int32_t writers[REG_COUNT]; // the last instruction that wrote each register
    uint32_t scalars[REG_SCC + 1];
    LaneWord *vectors; // like `scalars`, as they were before the step; only where text is wanted
};

Tracer *tracer_new(const Machine *machine) {
    const EmuOptions *options = machine->options;
    if (!options->trace && !options->registers && !options->watch.on)
        return NULL;
    Tracer *tracer = ARENA_NEW(machine->arena, Tracer);
    for (unsigned reg = 0; reg < REG_COUNT; reg++)
        tracer->writers[reg] = NO_INST;
    if (options->trace || options->registers)
        tracer->vectors = arena_copy(machine->arena, machine->vectors,
                                     (vector_end(machine->emulator) - REG_VGPR) * sizeof(LaneWord));
    return tracer;
}

const char *emu_register_name(Arena *arena, unsigned reg) {
    static const char *const names[REG_VGPR] = {
        [REG_VCC] = "vcc_lo",
        [REG_VCC + 1] = "vcc_hi",
        [REG_M0] = "m0",
        [REG_EXEC] = "exec_lo",
        [REG_EXEC + 1] = "exec_hi",
        [REG_SCC] = "scc",
        [REG_FLAT_SCRATCH] = "flat_scratch_lo",
        [REG_FLAT_SCRATCH + 1] = "flat_scratch_hi",
    };
    if (reg >= REG_VGPR)
        return arena_printf(arena, "%c%u", reg >= REG_AGPR ? 'a' : 'v', vector_number(reg));
    if (names[reg])
        return names[reg];
    return reg >= REG_TTMP && reg < REG_M0 ? arena_printf(arena, "ttmp%u", reg - REG_TTMP)
                                           : arena_printf(arena, "s%u", reg);
}

// A vector register shows the lanes of `shown`, and a run of equal ones only once.
static void print_register(Text *text, const Machine *machine, unsigned reg, uint64_t shown) {
    text_add(text, emu_register_name(machine->arena, reg));
    if (reg < REG_VGPR) {
        text_printf(text, reg == REG_SCC ? " = %" PRIu32 "\n" : " = 0x%08" PRIx32 "\n",
                    machine->scalars[reg]);
        return;
    }
    const uint32_t *words = vector_at(machine, reg);
    text_add(text, shown ? " =" : " is unchanged: no lane is on");
    while (shown) {
        unsigned first = lowest_one(shown), last = first;
        while (last < 63 && shown >> (last + 1) & 1 && words[last + 1] == words[first])
            last++;
        text_printf(text, " [%u", first);
        if (last > first)
            text_printf(text, "-%u", last);
        text_printf(text, "]0x%" PRIx32, words[first]);
        shown &= ~low_bits(last + 1);
    }
    text_add_char(text, '\n');
}

static void mark_destinations(const Inst *inst, bool *written) {
    for (; inst; inst = inst->dual)
        for (const Operand *operand = inst->operands; operand < inst->operands + inst->dst_count; operand++)
            for (unsigned i = 0;
                 operand->kind == OPERAND_REG && operand->reg != REG_NULL && i < operand->count; i++)
                written[operand->reg + i] = true;
}

static uint64_t take_changed_lanes(Tracer *tracer, const Machine *machine, unsigned reg) {
    uint64_t changed = 0;
    for (unsigned lane = 0; lane < machine->lanes; lane++)
        changed |= (uint64_t)(tracer->vectors[reg - REG_VGPR].lane[lane] != vector_at(machine, reg)[lane])
                   << lane;
    tracer->vectors[reg - REG_VGPR] = machine->vectors[reg - REG_VGPR];
    return changed;
}

void tracer_run_step(Tracer *tracer, Machine *machine, const EmuStep *step) {
    Text *trace = machine->options->trace;
    uint64_t on = step->matrix ? machine->all_lanes : step->uses_exec ? read_exec(machine) : 0;
    bool written[REG_COUNT] = {false};
    memcpy(tracer->scalars, machine->scalars, sizeof tracer->scalars);
    if (trace)
        text_printf(trace, "%5zu  %s\n", machine->next - 1, step->inst->text);
    step->run(machine, step);
    if (machine->function == machine->emulator->entry && machine->site == machine->options->watch.from &&
        machine->next == (size_t)machine->options->watch.to)
        machine->dispatch->runs[0]->took_watched_edge = true;
    if (step->problem)
        return;
    mark_destinations(step->inst, written);
    for (unsigned reg = 0, end = vector_end(machine->emulator); reg < end;
         reg = reg == REG_SCC ? REG_VGPR : reg + 1) {
        uint64_t changed = reg < REG_VGPR    ? tracer->scalars[reg] != machine->scalars[reg]
                           : tracer->vectors ? take_changed_lanes(tracer, machine, reg)
                                             : 0;
        if (!written[reg] && !changed)
            continue;
        tracer->writers[reg] = machine->site;
        if (trace) {
            text_add(trace, "           ");
            print_register(trace, machine, reg, on | changed);
        }
    }
}

void tracer_finish(const Tracer *tracer, Machine *machine) {
    bool shown = machine->options->registers && machine->number == machine->options->followed_wave;
    for (unsigned reg = 0; shown && reg < REG_COUNT; reg++)
        if (tracer->writers[reg] != NO_INST)
            print_register(machine->options->registers, machine, reg, machine->all_lanes);
    const SlotList *results = &machine->emulator->launch.results;
    machine->run->return_sites = results->count ? ARENA_ARRAY(machine->arena, int32_t, results->count) : NULL;
    for (size_t i = 0; i < results->count; i++)
        machine->run->return_sites[i] = tracer->writers[results->items[i].reg];
}

// The entry state of a function with an EntryAbi: the hardware's registers say what it gets, and its
// arguments and results lie in a block of memory.
#include "oracle/emu/scheduler.h"
#include "oracle/emu/spaces.h"

enum { RSRC2_SCRATCH = 1, RSRC2_GROUP_SGPRS = 15 << 7, SHARED_BLOCK = 8 };

// Before the block's address, a compute shader has the start of its scratch descriptor, and a pixel shader a
// pointer to it. The wave's offset in scratch comes last: after the group's ids, or the pixel shader's mask
// of primitives.
static void plan_scratch(Planner *planner, bool pixel) {
    const EntryAbi *entry = &planner->function->entry;
    Launch *launch = planner->launch;
    if (entry->block_sgpr >= 2) {
        launch->has_table = pixel;
        preset_pair(planner, 0,
                    pixel ? CODE_BASE : join_words((uint32_t)SCRATCH_BASE, SCRATCH_DESCRIPTOR_WORD_1));
    }
    unsigned before = descriptor_user_sgprs(launch->descriptor, planner->target->chip) +
                      (pixel ? 1 : count_ones(entry->rsrc[1] & RSRC2_GROUP_SGPRS));
    if (entry->rsrc[1] & RSRC2_SCRATCH && !chip_has_architected_scratch(planner->target->chip))
        preset(planner, before, 0);
}

static void plan_shared_vgprs(Planner *planner, bool pixel) {
    Launch *launch = planner->launch;
    Generation generation = planner->target->chip->generation;
    if (generation < GFX10_1 || generation >= GFX12 || planner->function->wave_size != 64)
        return;
    const uint32_t *rsrc = planner->function->entry.rsrc;
    launch->first_shared_vgpr = launch->allotment.vgprs;
    launch->allotment.vgprs += (pixel ? rsrc[1] >> 28 : rsrc[2] & 15) * SHARED_BLOCK;
    unsigned end = LESSER(launch->allotment.vgprs, planner->usage->vgprs);
    launch->shared_vgprs = end > launch->first_shared_vgpr ? end - launch->first_shared_vgpr : 0;
}

void plan_block(Planner *planner) {
    const MachineFunction *function = planner->function;
    Launch *launch = planner->launch;
    bool pixel = planner->source->stage == STAGE_PS;
    if (pixel == (function->entry.group[0] != 0) || planner->source->stage == STAGE_CALLABLE)
        launch->problem = "the code is for another stage than the IR";
    launch->has_block = true;
    launch->block = argument_block(planner->arena, planner->source);
    launch->descriptor = descriptor_from_registers(planner->arena, function->entry.rsrc, function->wave_size);
    plan_from_registers(planner);
    launch->allotment.scratch = function->scratch.bytes / function->wave_size;
    if (pixel) // the same bits of RSRC2 mean other things there
        launch->allotment.lds = UINT32_MAX;
    plan_shared_vgprs(planner, pixel);
    plan_scratch(planner, pixel);
    preset_pair(planner, function->entry.block_sgpr, ARGUMENT_BLOCK);
}

static uint64_t record_of(const Machine *machine) {
    return ARGUMENT_BLOCK + (uint64_t)machine->place.number_in_group * machine->emulator->launch.block.stride;
}

uint64_t block_result_row(const Machine *machine, unsigned word) {
    return record_of(machine) + machine->emulator->launch.block.results + (uint64_t)word * BLOCK_ROW;
}

static bool has_its_group(const Machine *machine) {
    const uint32_t *group = machine->emulator->entry->entry.group;
    const Grid *grid = &machine->dispatch->grid;
    return !memcmp(group, grid->block, sizeof grid->block) &&
           (grid->whole ||
            (group[1] * group[2] == 1 && grid->exec == wave_mask(group[0]) && group[0] <= machine->lanes));
}

void start_block(Machine *machine, const InputSet *input) {
    const Launch *launch = &machine->emulator->launch;
    for (unsigned i = 0; i < input->arg_count; i++) {
        LaneValue value = lane_value_of_wave(input->args[i], machine->number);
        uint64_t address = record_of(machine) + launch->block.arguments[i];
        size_t size = argument_is_uniform(launch->source, launch->source->args.items[i]) ? 4 : BLOCK_ROW;
        for (unsigned word = 0; word < value.count; word++)
            memcpy(own_bytes(machine, address + word * size), value.words[word].lane, size);
    }
    if (launch->source->return_type.kind != TYPE_VOID)
        memset(own_bytes(machine, record_of(machine) + launch->block.marks), 0, BLOCK_ROW);
    machine->shared = ARENA_ARRAY(machine->arena, LaneWord, launch->shared_vgprs);
    share_vgprs(machine);
    if (launch->source->stage == STAGE_PS)
        return;
    start_compute_wave(machine);
    if (!has_its_group(machine))
        machine_stop(machine, RUN_UNSUPPORTED,
                     "a launch other than the work-group that the code was compiled for");
}

void collect_from_block(Machine *machine) {
    const Launch *launch = &machine->emulator->launch;
    Observation *seen = &machine->run->seen;
    if (launch->source->return_type.kind == TYPE_VOID)
        return;
    seen->returned = lane_value_new(machine->arena, launch->source->return_type);
    for (unsigned word = 0; word < seen->returned.count; word++)
        memcpy(&seen->returned.words[word], own_bytes(machine, block_result_row(machine, word)), BLOCK_ROW);
    LaneWord marks;
    memcpy(&marks, own_bytes(machine, record_of(machine) + launch->block.marks), BLOCK_ROW);
    if (seen->end == RUN_OUT_OF_FUEL) // EXEC then tells which lanes were still running
        return;
    seen->live = 0;
    for (unsigned lane = 0; lane < machine->lanes; lane++)
        seen->live |= (uint64_t)(marks.lane[lane] == BLOCK_RETURN_MARK) << lane;
    if (seen->end == RUN_ENDED && seen->live)
        seen->end = RUN_RETURNED;
}

void share_vgprs(Machine *machine) {
    enum { HALF = MAX_LANES / 2 };
    const Launch *launch = &machine->emulator->launch;
    for (unsigned i = 0; i < launch->shared_vgprs; i++) {
        uint32_t *words = vector_at(machine, REG_VGPR + launch->first_shared_vgpr + i),
                 *before = machine->shared[i].lane;
        for (unsigned lane = 0; lane < HALF; lane++)
            before[lane] = words[lane] = words[lane + HALF] =
                words[lane + HALF] != before[lane] ? words[lane + HALF] : words[lane];
    }
}

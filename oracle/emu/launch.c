// Puts one input set in place as a Launch says, and reads the results back.
#include "oracle/emu/mode.h"
#include "oracle/emu/spaces.h"

static uint32_t slot_mask(const Slot *slot) {
    return (uint32_t)low_bits(slot->bits);
}

// The bits around a narrow argument keep their junk, unless it is to be extended.
static void pass_argument(Machine *machine, const Slot *slot, const LaneWord *value) {
    bool vector = slot->reg >= REG_VGPR;
    uint32_t *words = vector ? vector_at(machine, slot->reg) : &machine->scalars[slot->reg];
    uint32_t mask = slot_mask(slot) << slot->shift, shift = slot->shift;
    size_t count = vector ? machine->lanes : 1;
    for (size_t lane = 0; lane < count; lane++)
        words[lane] = (words[lane] & ~mask) | (value->lane[lane] << shift & mask);
    for (size_t lane = 0; slot->as_float && lane < count; lane++)
        words[lane] = bits_of_float(narrow_to_float(half_of(value->lane[lane])));
    uint32_t sign = slot->extension == IR_SIGNEXT ? 1U << (slot->bits - 1) : 0;
    for (size_t lane = 0; slot->extension && lane < count; lane++)
        words[lane] = ((words[lane] & mask) ^ sign) - sign;
}

// Moves the words that no register is left for to the stack, and spoils the registers that stood in.
static void stack_arguments(Machine *machine) {
    const Launch *launch = &machine->emulator->launch;
    unsigned end = 0;
    VEC_EACH (slot, &launch->arguments)
        end = GREATER(end, slot->reg + 1U);
    for (unsigned reg = launch->first_stacked; reg < end; reg++) {
        uint32_t offset = launch->stack.floor + 4 * (reg - launch->first_stacked),
                 *words = vector_at(machine, reg);
        for (unsigned lane = 0; lane < machine->lanes; lane++) {
            space_write(machine, scratch_address(machine, offset, lane), words[lane], 4);
            words[lane] = ~words[lane];
        }
    }
}

static void pass_arguments(Machine *machine, const InputSet *input) {
    const Launch *launch = &machine->emulator->launch;
    size_t next = 0;
    for (unsigned i = 0; i < input->arg_count; i++) {
        INVARIANT(next + input->args[i].count <= launch->arguments.count);
        LaneValue value = lane_value_of_wave(input->args[i], machine->number);
        for (unsigned word = 0; word < value.count; word++)
            pass_argument(machine, &launch->arguments.items[next++], &value.words[word]);
    }
    if (launch->first_stacked)
        stack_arguments(machine);
}

static void set_lane_ids(Machine *machine, unsigned reg) {
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        vector_at(machine, reg)[lane] = lane;
}

static void set_wave_number(Machine *machine) {
    enum { SHIFT = 25, MASK = 31 << SHIFT };
    uint32_t *info = &machine->scalars[REG_WAVE_INFO];
    *info = (*info & ~(uint32_t)MASK) | (machine->place.first_item / machine->lanes << SHIFT & MASK);
}

// PAL's descriptor is that of a wave of 64; the code of a wave of 32 edits it.
static void write_table(Machine *machine, const Launch *launch) {
    uint32_t words[4];
    scratch_descriptor(machine->emulator->chip->generation, 64, words);
    uint64_t address = CODE_BASE + (machine->scalars[launch->table_reg] & ~3U) + launch->table_offset;
    machine->scratch_descriptor = address;
    for (unsigned i = 0; i < 4; i++)
        space_write(machine, address + 4 * i, words[i], 4);
}

void launch_start(Machine *machine, const InputSet *input) {
    const Launch *launch = &machine->emulator->launch;
    machine->mode = machine->run->seen.first_mode = mode_at_start(launch, input);
    write_pair(machine, REG_EXEC, machine->run->launched = machine->place.exec);
    VEC_EACH (item, &launch->presets) {
        if (item->reg >= REG_VGPR)
            broadcast(machine, vector_at(machine, item->reg), item->value);
        else
            machine->scalars[item->reg] = item->value;
    }
    if (!launch->source) {
        for (unsigned i = 0; i < BARE_INPUTS; i++)
            set_lane_ids(machine, REG_VGPR + i);
        return;
    }
    INVARIANT(input->arg_count == launch->source->args.count);
    if (launch->has_block)
        start_block(machine, input);
    else if (launch->source->stage != STAGE_KERNEL)
        pass_arguments(machine, input);
    if (machine->emulator->chip->generation >= GFX12)
        set_wave_number(machine);
    if (launch->has_lane_id)
        set_lane_ids(machine, launch->lane_id_reg);
    if (launch->source->stage == STAGE_KERNEL && !launch->has_block)
        start_kernel(machine, input);
    if (launch->has_table)
        write_table(machine, launch);
}

static void read_slots(Machine *machine, const SlotList *slots, LaneWord *to) {
    for (size_t i = 0; i < slots->count; i++) {
        const Slot slot = slots->items[i];
        uint32_t *words = to[i].lane, mask = slot_mask(&slot);
        if (slot.reg >= REG_VGPR)
            copy_lanes(machine, words, vector_at(machine, slot.reg), machine->all_lanes);
        else
            broadcast(machine, words, machine->scalars[slot.reg]);
        for (size_t lane = 0; slot.as_float && lane < MAX_LANES; lane++)
            words[lane] = half_bits(widen_float(float_of(words[lane])));
        for (size_t lane = 0; lane < MAX_LANES; lane++)
            words[lane] = words[lane] >> slot.shift & mask;
    }
    if (machine->emulator->launch.has_block)
        collect_from_block(machine);
}

void launch_collect_results(Machine *machine) {
    const SlotList *slots = &machine->emulator->launch.results;
    LaneValue *returned = &machine->run->seen.returned;
    *returned = (LaneValue){ARENA_ARRAY(machine->arena, LaneWord, slots->count), slots->count};
    read_slots(machine, slots, returned->words);
}

void launch_hand_over(Machine *machine, uint64_t callee) {
    VEC_EACH (chain, &machine->emulator->launch.chains) {
        const uint64_t leading[] = {callee, read_exec(machine)};
        LaneValue handed = {ARENA_ARRAY(machine->arena, LaneWord, 4 + chain->arguments.count)};
        for (unsigned i = 0; i < COUNT_OF(leading); i++)
            for (unsigned at = 0; at < LESSER(chain->call->operands.items[i]->type.bits, 64); at += 32)
                broadcast(machine, handed.words[handed.count++].lane, (uint32_t)(leading[i] >> at));
        read_slots(machine, &chain->arguments, handed.words + handed.count);
        handed.count += (unsigned)chain->arguments.count;
        VEC_PUSH(machine->arena, &machine->run->seen.chain_exits,
                 (ChainExit){(int32_t)chain->call->id, handed});
    }
    machine_stop(machine, RUN_ENDED, NULL);
}

// The entry state of a kernel's waves.
#include "core/case/grid.h"
#include "core/isa/descriptor.h"
#include "oracle/emu/scheduler.h"
#include "oracle/emu/spaces.h"

// Byte offsets in a kernel descriptor.
enum { DESCRIPTOR_RSRC1 = 48, DESCRIPTOR_RSRC2 = 52, DESCRIPTOR_PROPERTIES = 56 };

// The bits of the properties, each of which asks for some SGPRs. They are handed out in this order.
enum {
    WANTS_SCRATCH_DESCRIPTOR,
    WANTS_DISPATCH,
    WANTS_QUEUE,
    WANTS_KERNARG,
    WANTS_DISPATCH_ID,
    WANTS_FLAT_SCRATCH,
    WANTS_SCRATCH_SIZE
};

// Where code looks for the high halves of the apertures on chips that have no register for them.
enum {
    QUEUE_SHARED_BASE = 64,
    QUEUE_PRIVATE_BASE = 68,
    IMPLICIT_PRIVATE_BASE = 192,
    IMPLICIT_SHARED_BASE = 196
};

enum { LEGACY_KERNARG_OFFSET = 36, MAX_USER_SGPRS = 16, MAX_PRELOADED_SGPRS = 32 };

static uint32_t descriptor_word(const uint8_t *descriptor, unsigned offset) {
    uint32_t word;
    memcpy(&word, descriptor + offset, sizeof word);
    return word;
}

void plan_from_registers(Planner *planner) {
    Launch *launch = planner->launch;
    uint32_t rsrc1 = descriptor_word(launch->descriptor, DESCRIPTOR_RSRC1);
    launch->has_allotment = true;
    launch->allotment = descriptor_allotment(launch->descriptor, planner->target->chip);
    launch->mode =
        (rsrc1 >> 12 & 0xff) | (rsrc1 >> 21 & 1 ? MODE_DX10_CLAMP : 0) | (rsrc1 >> 23 & 1 ? MODE_IEEE : 0);
    launch->mode |= rsrc1 >> 26 & 1 ? MODE_FP16_OVERFLOW : 0;
}

static void plan_from_descriptor(Planner *planner, const uint8_t *descriptor) {
    static const uint64_t pointers[] = {[WANTS_DISPATCH] = DISPATCH_PACKET,
                                        [WANTS_QUEUE] = QUEUE,
                                        [WANTS_KERNARG] = KERNARG_BASE,
                                        [WANTS_DISPATCH_ID] = GRID_DISPATCH_ID,
                                        [WANTS_FLAT_SCRATCH] = 0};
    Launch *launch = planner->launch;
    uint32_t properties = descriptor_word(descriptor, DESCRIPTOR_PROPERTIES);
    uint32_t rsrc2 = descriptor_word(descriptor, DESCRIPTOR_RSRC2);
    unsigned next = 0;
    if (properties >> WANTS_SCRATCH_DESCRIPTOR & 1) {
        preset_scratch_descriptor(planner, 0);
        next = 4;
    }
    for (unsigned bit = WANTS_DISPATCH; bit <= WANTS_FLAT_SCRATCH; bit++) {
        if (properties >> bit & 1) {
            preset_pair(planner, next, pointers[bit]);
            next += 2;
        }
    }
    launch->has_dispatch_packet = properties >> WANTS_DISPATCH & 1;
    launch->preload.reg = next + (properties >> WANTS_SCRATCH_SIZE & 1);
    launch->preload.count = LESSER(properties >> 16 & 127, MAX_PRELOADED_SGPRS);
    launch->preload.first_word = properties >> 23;
    // After the user's SGPRs come the group's ids and the wave's offset in scratch, which is 0.
    unsigned user_count = descriptor_user_sgprs(descriptor, planner->target->chip),
             system_count = count_ones(rsrc2 & (15 << 7 | 1));
    for (unsigned i = 0; i < system_count; i++)
        preset(planner, user_count + i, 0);
    launch->descriptor = descriptor;
    plan_from_registers(planner);
}

// Without a descriptor nothing says which pair of SGPRs points to the arguments: that depends on the compiler
// and on what its passes could prove. So each pair that might does.
static void plan_without_descriptor(Planner *planner) {
    Launch *launch = planner->launch;
    Triple triple = planner->target->triple;
    if (triple == TRIPLE_HSA || triple == TRIPLE_MESA)
        launch->problem =
            "the emulator lacks the entry state of HSA and Mesa kernels that have no descriptor";
    for (unsigned reg = 0; reg < MAX_USER_SGPRS; reg += 2)
        preset_pair(planner, reg, reg <= 4 ? KERNARG_BASE : 0);
    launch->has_table = triple == TRIPLE_PAL;
    launch->kernarg_offset =
        triple == TRIPLE_BARE || (!launch->problem && !follows(planner, KERNEL_ARGUMENTS_LEAD))
            ? LEGACY_KERNARG_OFFSET
            : 0;
}

static bool has_whole_bytes(IrType type) {
    for (unsigned i = 0; ir_type_is_aggregate(type) && i < type.length; i++)
        if (!has_whole_bytes(ir_type_member(type, i)))
            return false;
    return !ir_type_is_vector(type) || type.bits % 8 == 0;
}

void plan_kernel(Planner *planner) {
    Launch *launch = planner->launch;
    if (planner->function->kernel_descriptor)
        plan_from_descriptor(planner, planner->function->kernel_descriptor);
    else
        plan_without_descriptor(planner);
    VEC_EACH (argument, &planner->source->args)
        if (!has_whole_bytes((*argument)->type))
            launch->problem = "the emulator lacks kernel arguments that are vectors of partial bytes";
    launch->has_lane_id = true;
    launch->lane_id_reg = REG_VGPR;
    preset_pair(planner, REG_VGPR + 1, 0); // y and z
}

// Returns the words after those that it wrote.
static const LaneWord *write_value(Machine *machine, uint64_t address, IrType type, const LaneWord *words) {
    if (ir_type_is_aggregate(type) || ir_type_is_vector(type)) {
        for (unsigned i = 0; i < type.length; i++) {
            uint64_t offset = ir_type_is_vector(type) ? i * (type.bits / 8U) : ir_type_member_offset(type, i);
            words = write_value(machine, address + offset, ir_type_member(type, i), words);
        }
        return words;
    }
    for (unsigned done = 0, size = (type.bits + 7U) / 8; done < size; done += 4)
        space_write(machine, address + done, words++->lane[0], LESSER(size - done, 4));
    return words;
}

static uint64_t align_up(uint64_t offset, unsigned alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

static void write_apertures(Machine *machine, uint64_t implicit_arguments) {
    space_write(machine, QUEUE + QUEUE_SHARED_BASE, SHARED_APERTURE >> 32, 4);
    space_write(machine, QUEUE + QUEUE_PRIVATE_BASE, PRIVATE_APERTURE >> 32, 4);
    space_write(machine, implicit_arguments + IMPLICIT_SHARED_BASE, SHARED_APERTURE >> 32, 4);
    space_write(machine, implicit_arguments + IMPLICIT_PRIVATE_BASE, PRIVATE_APERTURE >> 32, 4);
}

static void write_bytes(Machine *machine, uint64_t address, const void *bytes, size_t size) {
    for (size_t done = 0; done < size; done += 4) {
        uint32_t word = 0;
        memcpy(&word, (const char *)bytes + done, LESSER(size - done, 4));
        space_write(machine, address + done, word, (unsigned)LESSER(size - done, 4));
    }
}

// The input of a byref argument is the address in global memory of what it is a copy of.
static void write_referenced(Machine *machine, uint64_t address, size_t size, const InputSet *input,
                             unsigned index) {
    const LaneWord *words = input->args[index].words;
    Memory global = memory_new_global(machine->arena, input);
    void *bytes = arena_alloc(machine->arena, size);
    memory_read(&global, join_words(words[0].lane[0], words[1].lane[0]), bytes, size);
    write_bytes(machine, address, bytes, size);
}

// Returns their size.
static uint64_t write_arguments(Machine *machine, uint64_t start, const InputSet *input) {
    uint64_t offset = 0;
    for (unsigned i = 0; i < input->arg_count; i++) {
        const IrValue *argument = machine->emulator->launch.source->args.items[i];
        bool referenced = argument->flags & IR_BYREF;
        IrType type = referenced ? argument->element_type : argument->type;
        offset = align_up(offset, referenced && argument->align ? argument->align : ir_type_alignment(type));
        if (referenced)
            write_referenced(machine, start + offset, ir_type_alloc_size(type), input, i);
        else
            write_value(machine, start + offset, type, input->args[i].words);
        offset += ir_type_alloc_size(type);
    }
    return offset;
}

static void set_group_ids(Machine *machine, uint32_t rsrc2) {
    enum { WANTS_GROUP_X = 7, WANTS_GROUP_INFO = 10 };
    const uint32_t *group = machine->place.group;
    const Chip *chip = machine->emulator->chip;
    unsigned reg = descriptor_user_sgprs(machine->emulator->launch.descriptor, chip);
    for (unsigned axis = 0; axis < 3; axis++)
        if (rsrc2 >> (WANTS_GROUP_X + axis) & 1)
            machine->scalars[reg++] = group[axis];
    // Drivers have the hardware put the wave's number where that of ordered appends would be.
    uint32_t wave = machine->place.first_item / machine->lanes;
    if (rsrc2 >> WANTS_GROUP_INFO & 1)
        machine->scalars[reg] = (uint32_t)!wave << 31 | (chip->generation >= GFX10_3 ? wave << 20 : 0) |
                                wave << 6 | machine->dispatch->grid.group_waves;
    if (chip->generation >= GFX12) {
        machine->scalars[REG_GROUP_X] = group[0];
        machine->scalars[REG_GROUP_YZ] =
            pack_halves(group[1], rsrc2 >> (WANTS_GROUP_X + 2) & 1 ? group[2] : 0);
    }
}

static void set_item_ids(Machine *machine, unsigned axes) {
    enum { PACKED_BITS = 10 };
    const Chip *chip = machine->emulator->chip;
    bool packed = chip->generation >= GFX11 || CHIP_HAS(chip, 90A);
    EACH_LANE (lane, read_exec(machine)) {
        for (unsigned axis = 0; axis < (packed ? 1 : axes); axis++)
            vector_at(machine, REG_VGPR + axis)[lane] = 0;
        for (unsigned axis = 0; axis < axes; axis++)
            vector_at(machine, REG_VGPR + (packed ? 0 : axis))[lane] |=
                grid_item_id(&machine->dispatch->grid, &machine->place, lane, axis)
                << (packed ? PACKED_BITS * axis : 0);
    }
}

// What all waves of the launch find in memory.
static void write_tables(Machine *machine, const InputSet *input) {
    enum { DISPATCH_LDS_SIZE = 28 };
    const Launch *launch = &machine->emulator->launch;
    const Grid *grid = &machine->dispatch->grid;
    uint64_t start = KERNARG_BASE + launch->kernarg_offset;
    uint64_t implicit =
        start + align_up(write_arguments(machine, start, input), launch->kernarg_offset ? 4 : 8);
    GridTables tables = grid_tables(grid, launch->source);
    if (launch->kernarg_offset)
        write_bytes(machine, KERNARG_BASE, tables.legacy_arguments, sizeof tables.legacy_arguments);
    else
        write_bytes(machine, implicit, tables.implicit_arguments, sizeof tables.implicit_arguments);
    if (launch->has_dispatch_packet) {
        write_bytes(machine, DISPATCH_PACKET, tables.dispatch_packet, sizeof tables.dispatch_packet);
        space_write(machine, DISPATCH_PACKET + DISPATCH_LDS_SIZE, launch->allotment.lds + grid->dynamic_lds,
                    4);
    }
    if (machine->emulator->chip->generation < GFX9)
        write_apertures(machine, implicit);
}

void start_compute_wave(Machine *machine) {
    enum { ITEM_AXES_SHIFT = 11 };
    const uint8_t *descriptor = machine->emulator->launch.descriptor;
    uint32_t rsrc2 = descriptor ? descriptor_word(descriptor, DESCRIPTOR_RSRC2) : 0;
    if (descriptor)
        set_group_ids(machine, rsrc2);
    set_item_ids(machine, LESSER(rsrc2 >> ITEM_AXES_SHIFT & 3, 2) + 1);
}

void start_kernel(Machine *machine, const InputSet *input) {
    const Launch *launch = &machine->emulator->launch;
    if (!machine->dispatch->has_tables)
        write_tables(machine, input);
    machine->dispatch->has_tables = true;
    start_compute_wave(machine);
    for (unsigned i = 0; i < launch->preload.count; i++)
        machine->scalars[launch->preload.reg + i] =
            space_read(machine, KERNARG_BASE + 4 * (launch->preload.first_word + i), 4);
}

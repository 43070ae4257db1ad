#include "oracle/emu/stack.h"

#include "oracle/emu/spaces.h"

enum { MOST_SCRATCH = 1 << 25 }; // bytes for each lane: more than any chip has, less than a negative offset
enum { FIRST_STRIPE = 32, FIRST_SAVED_AGPR = 32, STRIPED_VGPRS = 256 };

struct EntryState {
    uint32_t scalars[REG_VCC];
    const LaneWord *vectors;
    uint64_t exec;
};

static uint64_t stack_pointer(const Machine *machine) {
    return machine->scalars[REG_STACK_POINTER] / machine->emulator->launch.stack.scale;
}

// Where the lanes' bytes at `offset` start, rounded up to a word.
static uint64_t row_address(const Machine *machine, uint64_t offset) {
    return machine->scratch_start + (offset + 3) / 4 * 4 * machine->lanes;
}

void stack_start(Machine *machine) {
    const Emulator *emulator = machine->emulator;
    VEC_PUSH(machine->arena, &machine->frames, (Frame){RETURN_ADDRESS, machine->scalars[REG_STACK_POINTER]});
    unsigned offset_reg = emulator->launch.stack.offset_reg;
    machine->scratch_start += offset_reg ? machine->scalars[offset_reg] : 0;
    if (!emulator->launch.saved.checked)
        return;
    EntryState *state = machine->entry_state = ARENA_NEW(machine->arena, EntryState);
    memcpy(state->scalars, machine->scalars, sizeof state->scalars);
    state->vectors =
        arena_copy(machine->arena, machine->vectors, (vector_end(emulator) - REG_VGPR) * sizeof(LaneWord));
    state->exec = read_exec(machine);
}

void stack_check_store(Machine *machine, uint64_t address) {
    const StackPlan *plan = &machine->emulator->launch.stack;
    if (address < SCRATCH_BASE || address >= SCRATCH_LIMIT || !plan->bounded || !machine->frames.count)
        return;
    if (address < row_address(machine, plan->floor))
        machine_stop(machine, RUN_FAULT, "a store into the caller's frame");
    else if (address >= row_address(machine, plan->has_size && !plan->grows ? plan->size : MOST_SCRATCH))
        machine_stop(machine, RUN_FAULT, "a store beyond the scratch that the code asks for");
    machine->highest_store = GREATER(machine->highest_store, address);
}

// Nothing reads the pointer after the last alloca of a function that calls none, so that update may be
// deleted.
static bool lacks_last_update(const Emulator *emulator) {
    unsigned writes = 0, for_frame = emulator->launch.stack.floor ? 2 : 1;
    VEC_EACH (inst, &emulator->entry->insts)
        writes += inst->dst_count && inst->operands[0].kind == OPERAND_REG &&
                  inst->operands[0].reg == REG_STACK_POINTER;
    return writes < for_frame + emulator->launch.stack.dynamic_allocas;
}

// This waits for the end of the run, because a store may be scheduled before the pointer is moved past it.
// Only callees, and a function that never moves the pointer, keep their frames above it.
static void check_growth(Machine *machine) {
    const StackPlan *plan = &machine->emulator->launch.stack;
    bool calls = machine->emulator->entry_usage.calls || machine->function != machine->emulator->entry;
    if (!plan->scale || !machine->highest_stack_pointer || !(plan->grows || plan->floor) ||
        (calls ? !plan->has_size : plan->grows && lacks_last_update(machine->emulator)))
        return;
    uint64_t top = machine->highest_stack_pointer / plan->scale + (calls ? plan->size : 0);
    if (machine->highest_store >= row_address(machine, GREATER(top, plan->has_size ? plan->size : 0)))
        machine_breach(machine, "fault", "above the stack",
                       "the code makes a store above the stack pointer, and never moves the pointer past it");
}

void stack_note_call(Machine *machine, uint64_t return_address) {
    VEC_PUSH(machine->arena, &machine->frames, (Frame){return_address, machine->scalars[REG_STACK_POINTER]});
}

static void report_clobber(Machine *machine, unsigned reg, const char *where) {
    const char *name = emu_register_name(machine->arena, reg);
    const char *kind = reg == REG_STACK_POINTER ? "the stack pointer"
                       : reg < REG_VGPR         ? "an SGPR"
                       : reg < REG_AGPR         ? "a VGPR"
                                                : "an AGPR";
    machine_breach(machine, "callee-saved", arena_printf(machine->arena, "%s%s", kind, where),
                   arena_printf(machine->arena, "`%s` returns without restoring %s%s",
                                machine->function->name, name, where));
}

// All above the stack pointer was the callee's to overwrite, whether or not this one did.
void stack_note_jump(Machine *machine, uint64_t target) {
    const Frame *frame = &machine->frames.items[machine->frames.count - 1];
    if (machine->frames.count == 1 || target != frame->return_address)
        return;
    machine->frames.count--;
    if (!machine->emulator->launch.stack.scale)
        return;
    if (machine->scalars[REG_STACK_POINTER] != frame->stack_pointer)
        report_clobber(machine, REG_STACK_POINTER, "");
    spoil_scratch_from(machine, row_address(machine, stack_pointer(machine)));
}

// Every other group of eight registers, as LLVM has it today. Older releases save these and more.
static bool is_saved_sgpr(const SavedRegisters *saved, unsigned number) {
    enum { RESOURCE_END = 4, FRAME_POINTER = 33, FIRST_FOR_GRAPHICS = 64, LAST_STRIPE = 96 };
    if (number < RESOURCE_END)
        return saved->scratch_descriptor;
    if (saved->for_graphics)
        return number >= FIRST_FOR_GRAPHICS || (number >= REG_STACK_POINTER && number <= FRAME_POINTER) ||
               (saved->low_sgprs && number < REG_RETURN_ADDRESS);
    return number >= LAST_STRIPE || (number >= FIRST_STRIPE && number / 8 % 2 == 0);
}

static bool is_saved_vector(const Launch *launch, unsigned reg) {
    const SavedRegisters *saved = &launch->saved;
    unsigned number = vector_number(reg);
    if (launch->chains.count)
        return saved->first_preserved && reg >= saved->first_preserved;
    if (reg >= REG_AGPR)
        return saved->agprs && number >= FIRST_SAVED_AGPR;
    return number >= FIRST_STRIPE && number < STRIPED_VGPRS && number / 8 % 2;
}

static void check_vector(Machine *machine, unsigned reg) {
    const SavedRegisters *saved = &machine->emulator->launch.saved;
    const EntryState *state = machine->entry_state;
    const uint32_t *before = state->vectors[reg - REG_VGPR].lane, *after = vector_at(machine, reg);
    uint64_t changed = 0;
    if (!memcmp(before, after, machine->lanes * sizeof *after))
        return;
    for (unsigned lane = 0; lane < machine->lanes; lane++)
        changed |= (uint64_t)(before[lane] != after[lane]) << lane;
    if (changed & state->exec && is_saved_vector(&machine->emulator->launch, reg))
        report_clobber(machine, reg, "");
    else if (changed & ~state->exec && saved->inactive_lanes)
        report_clobber(machine, reg, " in an inactive lane");
}

void stack_finish(Machine *machine) {
    const Emulator *emulator = machine->emulator;
    if (machine->run->seen.end == RUN_RETURNED || machine->run->seen.end == RUN_ENDED)
        check_growth(machine);
    for (unsigned reg = REG_CHAIN_ARGUMENTS; machine->entry_state && machine->run->seen.chain_exits.count &&
                                             reg < REG_VGPR + emulator->vgpr_count;
         reg++)
        check_vector(machine, reg);
    if (!machine->entry_state || machine->run->seen.end != RUN_RETURNED)
        return;
    for (unsigned reg = 0; reg < REG_VCC; reg++)
        if (machine->scalars[reg] != machine->entry_state->scalars[reg] &&
            is_saved_sgpr(&emulator->launch.saved, reg))
            report_clobber(machine, reg, "");
    for (unsigned reg = REG_VGPR; reg < REG_VGPR + emulator->vgpr_count; reg++)
        check_vector(machine, reg);
    for (unsigned reg = REG_AGPR; reg < REG_AGPR + emulator->agpr_count; reg++)
        check_vector(machine, reg);
}

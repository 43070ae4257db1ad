// Branches, messages, exports and the wave's modes.
#include "core/support/rng.h"
#include "oracle/emu/doubt.h"
#include "oracle/emu/mode.h"
#include "oracle/emu/scheduler.h"
#include "oracle/emu/stack.h"

enum {
    HW_MODE = 1,
    HW_TRAPSTS = 3,
    HW_MEM_BASES = 15,
    HW_FLAT_SCRATCH_LO = 20,
    HW_FLAT_SCRATCH_HI = 21,
    HW_SCHED_MODE = 26,
    HW_IB_STS2 = 28
};
enum { CLUSTER_FIELD = 15 << 6 }; // of IB_STS2

static uint32_t source_word(const Machine *machine, const EmuStep *step, unsigned index) {
    return (uint32_t)read_scalar(machine, &step->operations->sources[index]);
}

void run_unsupported(Machine *machine, const EmuStep *step) {
    bool alone = machine->dispatch->grid.wave_count == 1; // doubt is not followed from wave to wave
    if (machine->options->passes_over_gaps && alone && only_writes_registers(step->inst))
        doubt_pass_over(machine, step);
    else
        machine_stop(machine, RUN_UNSUPPORTED, step->problem);
}

void run_nothing(MAYBE_UNUSED Machine *machine, MAYBE_UNUSED const EmuStep *step) {
}

void run_end(Machine *machine, MAYBE_UNUSED const EmuStep *step) {
    machine_stop(machine, RUN_ENDED, NULL);
}

void run_trap(Machine *machine, MAYBE_UNUSED const EmuStep *step) {
    machine_stop(machine, RUN_FAULT, "a trap");
}

static bool is_taken(const Machine *machine, Opcode opcode) {
    switch (opcode) {
    case OPC_S_CBRANCH_SCC0:
    case OPC_S_CBRANCH_SCC1:
        return machine->scalars[REG_SCC] == (opcode == OPC_S_CBRANCH_SCC1);
    case OPC_S_CBRANCH_VCCZ:
    case OPC_S_CBRANCH_VCCNZ:
        return !read_mask(machine, REG_VCC) == (opcode == OPC_S_CBRANCH_VCCZ);
    case OPC_S_CBRANCH_EXECZ:
    case OPC_S_CBRANCH_EXECNZ:
        return !read_exec(machine) == (opcode == OPC_S_CBRANCH_EXECZ);
    default:
        return true;
    }
}

void run_branch(Machine *machine, const EmuStep *step) {
    if (is_taken(machine, step->inst->is.opcode))
        machine->next = (size_t)step->inst->target;
}

void run_get_pc(Machine *machine, const EmuStep *step) {
    write_scalar(machine, &step->operations->destination, CODE_BASE + step->inst->address + step->inst->size);
}

void run_jump(Machine *machine, const EmuStep *step) {
    uint64_t target = read_scalar(machine, &step->operations->sources[0]);
    if (step->inst->is.opcode == OPC_S_ADD_PC_I64)
        target += CODE_BASE + step->inst->address + step->inst->size;
    run_get_pc(machine, step);
    const MachineFunction *from = machine->function;
    if (step->inst->is.form == INST_CALL)
        stack_note_call(machine, CODE_BASE + step->inst->address + step->inst->size);
    else
        stack_note_jump(machine, target);
    machine_jump(machine, target);
    if (machine->function != from || step->inst->is.form == INST_CALL)
        mode_check_handover(machine);
}

void run_event(Machine *machine, const EmuStep *step) {
    Opcode opcode = step->inst->is.opcode;
    EventKind kind = opcode == OPC_S_SENDMSG       ? EVENT_MESSAGE
                     : opcode == OPC_S_SENDMSGHALT ? EVENT_MESSAGE_HALT
                                                   : EVENT_NOP;
    Event event = {kind, (uint16_t)source_word(machine, step, 0), machine->scalars[REG_M0],
                   read_exec(machine), machine->site};
    VEC_PUSH(machine->arena, &machine->run->seen.events, event);
}

void run_export(Machine *machine, const EmuStep *step) {
    const Inst *inst = step->inst;
    Export sent = {.target = inst_modifier(inst, MOD_EXP_TARGET, 0),
                   .exec = read_exec(machine),
                   .site = machine->site,
                   .compressed = inst_modifier(inst, MOD_COMPR, 0),
                   .done = inst_modifier(inst, MOD_DONE, 0),
                   .valid_mask = inst_modifier(inst, MOD_VM, 0),
                   .earlier_events = machine->run->seen.events.count};
    for (unsigned i = 0; i < inst->operand_count && i < COUNT_OF(sent.values); i++) {
        if (inst->operands[i].kind == OPERAND_REG && inst->operands[i].reg >= REG_VGPR) {
            sent.channels |= 1U << i;
            copy_lanes(machine, sent.values[i].lane, vector_at(machine, inst->operands[i].reg), sent.exec);
            for (unsigned lane = 0; sent.compressed && lane < MAX_LANES; lane++)
                sent.values[i].lane[lane] = sent.values[i].lane[lane] >> 16 * (i % 2) & 0xffff;
        }
    }
    VEC_PUSH(machine->arena, &machine->run->seen.exports, sent);
}

typedef struct {
    unsigned id, shift;
    uint32_t mask; // in place
} HardwareField;

static HardwareField hardware_field(uint32_t encoded) {
    unsigned shift = encoded >> 6 & 31, width = (encoded >> 11 & 31) + 1;
    return (HardwareField){encoded & 63, shift, (uint32_t)(low_bits(width) << shift)};
}

// The bits of MODE that a run does not follow: those of VGPR numbers, which the readers have resolved, and
// the choice of how accesses are replayed.
static uint32_t unfollowed_mode(const Machine *machine) {
    return CHIP_HAS(machine->emulator->chip, VGPR_MSB) ? 0xff << 12 | 1 << 25 : 0;
}

static void set_mode(Machine *machine, uint32_t mask, uint32_t value) {
    mask &= ~unfollowed_mode(machine);
    machine->mode = (machine->mode & ~mask) | (value & mask);
    if (machine->mode & ~(uint32_t)MODE_FLOAT_BITS)
        machine_stop(machine, RUN_UNSUPPORTED, "the emulator lacks exception modes");
}

// Any float operation may have raised these, and no run follows which did. So they read as junk.
static bool is_exception_flags(const Machine *machine, HardwareField field) {
    enum { EXCEPTION_FLAGS = 0x1ff };
    return field.id == HW_TRAPSTS && !(field.mask & ~(uint32_t)EXCEPTION_FLAGS) &&
           machine->emulator->chip->generation < GFX12;
}

void run_get_hardware_register(Machine *machine, const EmuStep *step) {
    HardwareField field = hardware_field(source_word(machine, step, 0));
    uint32_t value =
        field.id == HW_MODE ? machine->mode : pack_halves(PRIVATE_APERTURE >> 48, SHARED_APERTURE >> 48);
    if (field.id == HW_IB_STS2 && field.mask == CLUSTER_FIELD && CHIP_HAS(machine->emulator->chip, CLUSTERS))
        write_scalar(machine, &step->operations->destination, 0); // the group is in no cluster
    else if ((field.id == HW_MODE && !(field.mask & unfollowed_mode(machine))) || field.id == HW_MEM_BASES)
        write_scalar(machine, &step->operations->destination, (value & field.mask) >> field.shift);
    else if (is_exception_flags(machine, field))
        write_scalar(machine, &step->operations->destination,
                     (scramble(machine->junk_seed + machine->next) & field.mask) >> field.shift);
    else
        machine_stop(machine, RUN_UNSUPPORTED, "the emulator lacks s_getreg_b32 of this register");
}

void run_set_hardware_register(Machine *machine, const EmuStep *step) {
    HardwareField field = hardware_field(source_word(machine, step, 0));
    if (field.id == HW_SCHED_MODE && machine->emulator->chip->generation >= GFX12) // the verifier judges it
        return;
    if (field.id == HW_MODE)
        set_mode(machine, field.mask, source_word(machine, step, 1) << field.shift);
    else if (!is_exception_flags(machine, field) && field.id != HW_FLAT_SCRATCH_LO &&
             field.id != HW_FLAT_SCRATCH_HI) // scratch never moves here
        machine_stop(machine, RUN_UNSUPPORTED, "the emulator lacks s_setreg_b32 of this register");
}

void run_set_float_mode(Machine *machine, const EmuStep *step) {
    unsigned shift = step->inst->is.opcode == OPC_S_DENORM_MODE ? 4 : 0;
    set_mode(machine, 15U << shift, source_word(machine, step, 0) << shift);
}

// The index is bits 7:0 of M0, and the operands that it applies to are bits 15:12.
void run_set_indexing(Machine *machine, const EmuStep *step) {
    Opcode opcode = step->inst->is.opcode;
    uint32_t *m0 = &machine->scalars[REG_M0];
    bool on = opcode == OPC_S_SET_GPR_IDX_ON;
    if (on || opcode == OPC_S_SET_GPR_IDX_IDX)
        *m0 = (*m0 & ~0xffU) | (source_word(machine, step, 0) & 0xff);
    if (on || opcode == OPC_S_SET_GPR_IDX_MODE)
        *m0 = (*m0 & ~0xf000U) | (source_word(machine, step, on) & 15) << 12;
    if (on || opcode == OPC_S_SET_GPR_IDX_OFF)
        machine->indexing = on;
}

// Out of range, a source is s0 and a destination is nothing.
void run_indexed_move(Machine *machine, const EmuStep *step) {
    Source source = step->operations->sources[0];
    Destination destination = step->operations->destination;
    bool reads = step->inst->is.opcode == OPC_S_MOVRELS_B32 || step->inst->is.opcode == OPC_S_MOVRELS_B64;
    uint32_t reg = (reads ? source.reg : destination.reg) + machine->scalars[REG_M0];
    if (reads)
        source.reg = reg < REG_VCC ? reg : 0;
    else
        destination.reg = reg < REG_VCC ? reg : REG_SINK;
    write_scalar(machine, &destination, read_scalar(machine, &source));
}

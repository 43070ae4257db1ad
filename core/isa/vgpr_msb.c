// A forward dataflow over each function. The mode is 0 at its entry and after a call, as LLVM's ABI has it.
#include "core/isa/vgpr_msb.h"

#include "core/isa/jumps.h"
#include "core/support/text.h"

typedef enum { SLOT_SRC0, SLOT_SRC1, SLOT_SRC2, SLOT_DST, SLOT_COUNT, SLOT_NONE = SLOT_COUNT } Slot;

// A byte for each slot. Bit n says that it may hold n, and UNKNOWN that it may hold anything. A place that no
// path reaches has 0.
typedef uint32_t Modes;

enum { UNKNOWN = 0x10, EACH_SLOT = 0x01010101, ALL_ZERO = EACH_SLOT };
enum { HW_MODE = 1, MODE_MSB_SHIFT = 12, BLOCK = 256 };

static unsigned values_of(Modes modes, Slot slot) {
    return modes >> 8 * slot & 0xff;
}

// From the immediate of s_set_vgpr_msb. Its high byte repeats the last mode, for trap handlers.
static Modes modes_of_immediate(unsigned bits) {
    Modes modes = 0;
    for (Slot slot = 0; slot < SLOT_COUNT; slot++)
        modes |= 1U << (bits >> 2 * slot & 3) << 8 * slot;
    return modes;
}

static bool writes_mode(const Inst *inst) {
    return inst->is.form == INST_SETREG && (inst->operands[0].value & 63) == HW_MODE;
}

// One slot after the bits of `mask` are replaced.
static unsigned overwritten(unsigned before, unsigned mask, unsigned bits) {
    unsigned after = mask == 3 ? 1U << bits : before & UNKNOWN;
    for (unsigned value = 0; value < 4; value++)
        after |= (before >> value & 1) << ((value & ~mask) | (bits & mask));
    return after;
}

// MODE holds the destination's bits first. With SETREG_VGPR_MSB_FIXUP, they come from bits 19:12 of the data
// whatever field the instruction names.
static Modes after_setreg(const Chip *chip, const Inst *inst, Modes before) {
    unsigned field = (unsigned)inst->operands[0].value, shift = field >> 6 & 31;
    uint64_t mask = wave_mask((field >> 11 & 31) + 1) << shift;
    uint64_t data = (uint64_t)inst->operands[1].value;
    if (CHIP_HAS(chip, SETREG_VGPR_MSB_FIXUP))
        mask = UINT64_MAX;
    else
        data <<= shift;
    Modes after = 0;
    for (Slot slot = 0; slot < SLOT_COUNT; slot++) {
        unsigned at = MODE_MSB_SHIFT + 2 * ((slot + 1) % SLOT_COUNT), written = mask >> at & 3;
        bool is_known = !written || inst->operands[1].kind == OPERAND_INT;
        after |= (is_known ? overwritten(values_of(before, slot), written, data >> at & 3) : UNKNOWN)
                 << 8 * slot;
    }
    return after;
}

// An s_set_vgpr_msb that the hardware would drop is read as it was meant. The verifier reports it.
static Modes modes_after(const Chip *chip, const Inst *inst, Modes before) {
    if (inst->is.opcode == OPC_S_SET_VGPR_MSB)
        return modes_of_immediate(inst_immediate(inst));
    if (writes_mode(inst))
        return after_setreg(chip, inst, before);
    return inst->is.form == INST_CALL ? ALL_ZERO : before;
}

// For each instruction, and for the end.
static const Modes *find_modes(Arena *arena, const Chip *chip, const MachineFunction *function) {
    Modes *modes = ARENA_ARRAY(arena, Modes, function->insts.count + 1);
    VEC(int32_t) work = {0};
    modes[0] = ALL_ZERO;
    VEC_PUSH(arena, &work, 0);
    while (work.count) {
        int32_t at = work.items[--work.count];
        const Inst *inst = &function->insts.items[at];
        Modes after = modes_after(chip, inst, modes[at]);
        const int32_t successors[] = {inst->target, stops_control(inst) ? NO_INST : at + 1};
        for (const int32_t *next = successors; next < successors + COUNT_OF(successors); next++) {
            if (*next == NO_INST || !(after & ~modes[*next]))
                continue;
            modes[*next] |= after;
            if ((size_t)*next < function->insts.count)
                VEC_PUSH(arena, &work, *next);
        }
    }
    return modes;
}

// A memory instruction has its address in src0 and its data in src1, but a buffer's data is its destination.
static Slot slot_of(const Inst *inst, unsigned index) {
    unsigned destinations = inst->dst_count;
    if (inst->is.family == FAMILY_BUFFER || inst_has(inst, SWAPS) ||
        (inst->is.form == INST_ASYNC && inst_has(inst, IS_LOAD)))
        destinations = 1;
    if (index < destinations)
        return SLOT_DST;
    if (inst->is.form == INST_ADDTID)
        return SLOT_SRC1;
    if (inst->is.form == INST_MATRIX && inst->is.row->result == AS_NO) // scales are always below 256
        return SLOT_NONE;
    return index - destinations < SLOT_DST ? (Slot)(index - destinations) : SLOT_NONE;
}

static void note_fault(Inst *inst, MsbFault fault) {
    inst->msb_fault = (uint8_t)(fault > inst->msb_fault ? fault : inst->msb_fault);
}

static void resolve_operands(Inst *inst, const Inst *half, Modes modes, Text *names) {
    for (unsigned i = 0; i < half->operand_count; i++) {
        Operand *operand = &half->operands[i];
        if (operand->kind != OPERAND_REG || operand->reg < REG_VGPR || operand->reg >= REG_AGPR ||
            slot_of(half, i) == SLOT_NONE)
            continue;
        unsigned values = values_of(modes, slot_of(half, i)), known = values & ~UNKNOWN;
        note_fault(inst, known & (known - 1) ? MSB_AMBIGUOUS : values & UNKNOWN ? MSB_UNKNOWN : MSB_FINE);
        if (!known || known & 1)
            continue;
        operand->reg += BLOCK * __builtin_ctz(known);
        unsigned first = operand->reg - REG_VGPR;
        if (operand->count > 1)
            text_printf(names, " v[%u:%u]", first, first + operand->count - 1);
        else
            text_printf(names, " v%u", first);
    }
}

static void check_leaving(Inst *inst, Modes modes) {
    if (modes & ~(Modes)((UNKNOWN | 1) * EACH_SLOT))
        note_fault(inst, MSB_LEAKS);
    else if (modes != ALL_ZERO)
        note_fault(inst, MSB_UNKNOWN);
}

static void resolve_function(Arena *arena, Arena *scratch, const Chip *chip, MachineFunction *function) {
    const Modes *modes = find_modes(scratch, chip, function);
    Modes unreached = ALL_ZERO; // code that only a computed jump reaches is read in order
    for (size_t i = 0; i < function->insts.count; i++) {
        Inst *inst = &function->insts.items[i];
        Modes before = modes[i] ? modes[i] : unreached, after = modes_after(chip, inst, before);
        unreached = stops_control(inst) ? ALL_ZERO : after;
        Text names = text_new(scratch);
        for (const Inst *half = inst; half; half = half->dual)
            resolve_operands(inst, half, before, &names);
        if (names.size)
            inst->text = arena_printf(arena, "%s /*%s */", inst->text, names.data);
        if (inst->is.form == INST_CALL || (inst->is.form == INST_SETPC && inst->target == NO_INST))
            check_leaving(inst, before);
        else if (i + 1 == function->insts.count && modes[i + 1])
            check_leaving(inst, modes[i + 1]);
    }
}

static bool changes_mode(const Chip *chip, const MachineFunction *function) {
    VEC_EACH (inst, &function->insts)
        if (modes_after(chip, inst, ALL_ZERO) != ALL_ZERO)
            return true;
    return false;
}

void vgpr_msbs_resolve(Arena *arena, Program *program) {
    if (!CHIP_HAS(program->chip, VGPR_MSB))
        return;
    Arena *scratch = arena_new();
    VEC_EACH (function, &program->functions) {
        if (changes_mode(program->chip, function))
            resolve_function(arena, scratch, program->chip, function);
        arena_reset(scratch);
    }
    arena_free(scratch);
}

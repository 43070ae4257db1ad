// Graphics code does not record its wave size, but the way it handles lane masks usually shows it.
#include "core/isa/jumps.h"

static bool is_scalar_register(const Operand *operand) {
    return operand->kind == OPERAND_REG && operand->reg < REG_SCC && operand->reg != REG_NULL;
}

// Finds the operands that are lane masks: two at most.
static unsigned find_masks(const Inst *inst, Operand **masks) {
    if (inst->is.family != FAMILY_VALU || !inst->dst_count)
        return 0;
    unsigned count = 0;
    Operand *written = &inst->operands[inst->dst_count - 1], *last = &inst->operands[inst->operand_count - 1];
    if (is_scalar_register(written) && inst_has(inst, WRITES_FLAG))
        masks[count++] = written;
    if (is_scalar_register(last) && inst_reads_mask(inst) && inst->operand_count - inst->dst_count == 3)
        masks[count++] = last;
    return count;
}

void masks_fit(MachineFunction *function, bool all) {
    VEC_EACH (inst, &function->insts) {
        Operand *masks[2];
        for (unsigned i = find_masks(inst, masks); i--;)
            if (all || !masks[i]->count)
                masks[i]->count = (uint8_t)(function->wave_size / 32);
    }
}

// The wave size that this instruction proves, or 0.
static unsigned proven_by(const Inst *inst, bool masks_tell) {
    if (inst_has(inst, SAVES_EXEC | UPDATES_EXEC))
        return operand_type_bits(inst->is.row->result);
    Operand *masks[2];
    for (unsigned i = find_masks(inst, masks); i--;) {
        if (masks[i]->count == 2)
            return 64;
        if (masks[i]->count && (masks_tell || masks[i]->reg % 2))
            return 32;
    }
    return 0;
}

// Short of proof: wave32 code has no reason to touch the high half of EXEC, and wave64 code has.
static unsigned implied_by(const MachineFunction *function, bool masks_tell) {
    bool low_half = false, high_half = false;
    VEC_EACH (inst, &function->insts) {
        unsigned proven = proven_by(inst, masks_tell);
        if (proven)
            return proven;
        low_half |= inst->dual != NULL;
        for (const Operand *operand = inst->operands; operand < inst->operands + inst->operand_count;
             operand++) {
            low_half |= operand->reg == REG_EXEC;
            high_half |= operand->reg + operand->count == REG_EXEC + 2;
        }
    }
    return high_half ? 64 : low_half ? 32 : 0;
}

bool wave_sizes_settle(Arena *arena, Program *program, CodeHints hints, bool masks_tell, Error *error) {
    const Chip *chip = program->chip;
    if (hints.wave_size && !chip_has_wave_size(chip, hints.wave_size))
        return fail(error, "%s has no wave%u", chip->name, hints.wave_size);
    bool has_choice = CHIP_HAS(chip, WAVE32) && CHIP_HAS(chip, WAVE64);
    unsigned given = has_choice ? hints.wave_size : chip_default_wave_size(chip), seen = 0, open = 0;
    VEC_EACH (function, &program->functions) {
        if (given || !function->wave_size)
            function->wave_size = given ? given : implied_by(function, masks_tell);
        seen |= function->wave_size;
        open += !function->wave_size;
    }
    unsigned usual = seen == 64 ? 64 : 32;
    VEC_EACH (function, &program->functions)
        if (!function->wave_size)
            function->wave_size = usual;
    if (open && seen != usual)
        VEC_PUSH(arena, &program->assumptions,
                 "wave32, as the code does not show its wave size (-mattr=+wavefrontsize64 says otherwise)");
    return true;
}

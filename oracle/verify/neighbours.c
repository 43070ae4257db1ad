// The traits of a step that depend on the other steps of its function.
#include "oracle/verify/step.h"

// One bit for each aligned pair of SGPRs that the step reads.
static uint64_t pairs_read(const Step *step) {
    uint64_t pairs = 0;
    for (const RegisterUse *access = step->accesses; access < step->accesses + step->access_count; access++)
        for (unsigned reg = access->reg; reg < access->reg + access->count && reg < REG_VCC; reg++)
            pairs |= access->roles & ROLE_READ ? (uint64_t)1 << reg / 2 : 0;
    return pairs;
}

static void mark_shared_reads(Step *steps, const MachineFunction *function) {
    uint64_t shared = function->kind == FUNCTION_CALLABLE ? UINT64_MAX : 0;
    for (size_t i = 0; i < function->insts.count; i++)
        shared |= steps[i].form == INST_CALL  ? UINT64_MAX
                  : steps[i].traits & IS_VALU ? pairs_read(&steps[i])
                                              : 0;
    for (size_t i = 0; i < function->insts.count; i++)
        if ((steps[i].traits & IS_SALU) && (pairs_read(&steps[i]) & shared))
            steps[i].traits |= SALU_READS_SHARED;
}

// gfx12 remembers which SGPRs a VALU has read, until enough ds_nop in a row flush that memory.
static void mark_forgetting(Step *steps, unsigned wave_size) {
    unsigned run = 0, enough = wave_size / 8;
    for (Step *step = steps; step->inst; step++) {
        run = step->inst->is.opcode == OPC_DS_NOP ? run + 1 : 0;
        if (run < enough)
            continue;
        const Step *next = step + 1;
        while (step_has_form(next, FORM(WAIT) | FORM(DELAY)))
            next++;
        step->traits |= FORGETS_SGPR_READS | (step_has_form(next, LEAVES_FUNCTION) ? FORGETS_FOR_CALL : 0);
    }
}

unsigned clause_length(const Step *clause) {
    return (inst_immediate(clause->inst) & 63) + 1;
}

static void mark_clauses(Step *steps) {
    unsigned left = 0;
    for (Step *step = steps; step->inst; step++) {
        if (left) {
            step->traits |= IN_CLAUSE;
            left--;
        }
        if (step->form == INST_CLAUSE)
            left = clause_length(step);
    }
}

void steps_mark_neighbours(Step *steps, const Chip *chip, const MachineFunction *function) {
    if (chip->generation >= GFX10_1)
        mark_clauses(steps);
    if (chip->generation == GFX12) {
        mark_shared_reads(steps, function);
        mark_forgetting(steps, function->wave_size);
    }
}

// Calls go through registers, so a function is taken to call every function whose address it forms.
#include "oracle/verify/callees.h"

#include "core/support/hash.h"
#include "core/support/map.h"
#include "core/support/text.h"
#include "oracle/verify/step.h"

typedef struct {
    Arena *arena;
    const Program *program;
    Map seen; // callees, by name
    VEC(const MachineFunction *) callees;
} Search;

static bool is_data(const Program *program, const char *name) {
    VEC_EACH (data, &program->data)
        if (string_equal(data->name, name))
            return true;
    return false;
}

// Returns false if the caller may call something that is not in the program.
static bool add_callees(Search *search, const MachineFunction *caller) {
    bool names_one = false;
    VEC_EACH (inst, &caller->insts) {
        for (const Operand *operand = inst->operands; operand < inst->operands + inst->operand_count;
             operand++) {
            if (operand->kind != OPERAND_SYMBOL || !operand->symbol)
                continue;
            uint64_t key = hash_string(operand->symbol);
            if (map_get(&search->seen, key)) {
                names_one = true;
                continue;
            }
            const MachineFunction *callee = program_find(search->program, operand->symbol);
            if (!callee && operand->relocation >= RELOC_REL_LO && !is_data(search->program, operand->symbol))
                return false;
            if (!callee)
                continue;
            names_one = true;
            map_put(search->arena, &search->seen, key, (void *)callee);
            VEC_PUSH(search->arena, &search->callees, callee);
        }
    }
    return names_one;
}

static bool moves_all_ones(const Inst *inst) {
    return inst->is.opcode == OPC_S_MOV_B32 && inst->operand_count == 2 &&
           inst->operands[1].kind == OPERAND_INT && (uint32_t)inst->operands[1].value == UINT32_MAX;
}

CallEffect calls_effect_on_m0(Arena *arena, const Program *program, const MachineFunction *function) {
    Search search = {arena, program};
    if (!add_callees(&search, function))
        return M0_CLOBBERED;
    CallEffect effect = M0_KEPT;
    for (size_t i = 0; i < search.callees.count; i++) {
        const MachineFunction *callee = search.callees.items[i];
        bool calls = false;
        for (const Step *step = steps_describe(arena, program->chip, callee); step->inst; step++) {
            calls |= step_has_form(step, FORM(CALL) | FORM(SETPC));
            if (!step_access(step, ROLE_WRITE, REG_M0, 1))
                continue;
            if (!moves_all_ones(step->inst))
                return M0_CLOBBERED;
            effect = M0_MAY_BE_ALL_ONES;
        }
        if (calls && !add_callees(&search, callee))
            return M0_CLOBBERED;
    }
    return effect;
}

// Calls go through registers. Unless every way to it forms the same address, a call is taken to reach
// any function whose address the caller forms.
#include "oracle/verify/callees.h"

#include "core/isa/jumps.h"
#include "core/support/hash.h"
#include "core/support/map.h"
#include "core/support/text.h"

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

// A select, for one, may take its other operand.
static bool forms_address(const Inst *inst) {
    Opcode opcode = inst->is.opcode;
    return opcode == OPC_S_MOV_B32 || opcode == OPC_S_ADD_U32 || opcode == OPC_S_ADDC_U32;
}

typedef VEC(size_t) Places;

// A search backwards from a call, for what wrote its address.
typedef struct {
    Arena *arena;
    const Step *steps;
    Places *branches_to; // by step
    size_t *seen_by;     // by step: the last search that met it
    size_t search;       // counts from 1
    Places work;
} Trail;

static void trail_add(Trail *trail, size_t at) {
    if (trail->seen_by[at] != trail->search)
        VEC_PUSH(trail->arena, &trail->work, at);
    trail->seen_by[at] = trail->search;
}

// Returns false at the function's entry.
static bool trail_back_from(Trail *trail, size_t at) {
    VEC_EACH (branch, &trail->branches_to[at])
        trail_add(trail, *branch);
    if (at && !stops_control(trail->steps[at - 1].inst))
        trail_add(trail, at - 1);
    return at;
}

static const MachineFunction *function_named_by(const Program *program, const Inst *inst) {
    const Operand *last = &inst->operands[inst->operand_count - 1];
    return forms_address(inst) && last->kind == OPERAND_SYMBOL && last->symbol
               ? program_find(program, last->symbol)
               : NULL;
}

// The function half of whose address was put in the register on every way to the call; or NULL.
static const MachineFunction *function_in(const Program *program, Trail *trail, size_t call, unsigned reg) {
    const MachineFunction *callee = NULL;
    trail->work.count = 0;
    trail->search++;
    bool known = trail_back_from(trail, call);
    while (known && trail->work.count) {
        size_t at = trail->work.items[--trail->work.count];
        if (step_access(&trail->steps[at], ROLE_WRITE, reg, 1)) {
            const MachineFunction *named = function_named_by(program, trail->steps[at].inst);
            known = named && (!callee || callee == named);
            callee = named;
        } else {
            known = trail_back_from(trail, at);
        }
    }
    return known ? callee : NULL;
}

static const MachineFunction *plain_callee(const Program *program, Trail *trail, size_t call) {
    const Inst *inst = trail->steps[call].inst;
    const Operand *address = &inst->operands[inst->operand_count - 1];
    if (address->kind != OPERAND_REG)
        return NULL;
    const MachineFunction *low = function_in(program, trail, call, address->reg);
    return low == function_in(program, trail, call, address->reg + 1) ? low : NULL;
}

// Of a call of `named`; or if that is NULL, of any call in `caller`.
static CallEffect effect_of(Arena *arena, const Program *program, const MachineFunction *caller,
                            const MachineFunction *named) {
    Search search = {arena, program};
    if (named)
        VEC_PUSH(arena, &search.callees, named);
    else if (!add_callees(&search, caller))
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

CallEffect *calls_effect_on_m0(Arena *arena, const Program *program, const MachineFunction *function,
                               const Step *steps, size_t count) {
    CallEffect *effects = ARENA_ARRAY(arena, CallEffect, count);
    Trail trail = {arena, steps, ARENA_ARRAY(arena, Places, count + 1), ARENA_ARRAY(arena, size_t, count)};
    for (size_t i = 0; i < count; i++)
        if (steps[i].inst->target != NO_INST)
            VEC_PUSH(arena, &trail.branches_to[steps[i].inst->target], i);
    Map known = {0}; // by callee
    for (size_t i = 0; i < count; i++) {
        if (steps[i].form != INST_CALL)
            continue;
        const MachineFunction *named = plain_callee(program, &trail, i);
        const CallEffect *earlier = map_get(&known, (uintptr_t)named);
        effects[i] = earlier ? *earlier : effect_of(arena, program, function, named);
        map_put(arena, &known, (uintptr_t)named, &effects[i]);
    }
    return effects;
}

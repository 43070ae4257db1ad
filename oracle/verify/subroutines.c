#include "oracle/verify/subroutines.h"

#include "core/isa/assembly.h"
#include "core/isa/pc_relative.h"
#include "core/support/map.h"
#include "oracle/verify/dataflow.h"

#include <stdlib.h>

typedef VEC(int32_t) Indexes;

typedef struct {
    Indexes insts; // in ascending order; none if it cannot be followed to its returns
    int32_t entry;
} Subroutine;

typedef struct {
    Arena *arena;
    const Inst *insts;
    int32_t count;
    const Step *steps;
    Indexes addresses; // the instructions whose address the function forms
    uint16_t *forms;   // for each instruction, 1 + the index of the address that it finishes, or 0
    bool calls_by[REG_VGPR];
    Indexes *entries; // for each call, where it may go; NO_INST stands for anywhere else
    Map subroutines;  // by entry and by the register of the return address
    bool *is_return;
} Inliner;

enum { ELSEWHERE = UINT16_MAX };

static bool is_call_by_register(const Inst *inst) {
    return inst->is.opcode == OPC_S_SWAPPC_B64 && inst->operands[1].kind == OPERAND_REG &&
           inst->operands[1].reg < REG_VGPR - 1;
}

// ---- Where each call goes. A fact says that the pair at `reg` may hold the address numbered `other_reg`.

// Whether there are calls that may stay inside the function.
static bool find_addresses(Inliner *inliner) {
    bool by_register = false, by_label = false;
    for (int32_t i = 0; i < inliner->count; i++) {
        const Inst *inst = &inliner->insts[i];
        PcRelative sum;
        by_label |= inst->is.form == INST_CALL && inst->target != NO_INST && inst->target != 0;
        if (is_call_by_register(inst))
            by_register = inliner->calls_by[inst->operands[1].reg] = true;
        if (!find_pc_relative(inliner->insts, inliner->count, i, &sum) || sum.jump != NO_INST)
            continue;
        int32_t entry = index_at(inliner->insts, inliner->count, sum.address);
        if (entry <= 0 || entry == inliner->count || inliner->addresses.count == ELSEWHERE)
            continue; // a call of the function's own start follows the convention
        if (!inliner->forms)
            inliner->forms = ARENA_ARRAY(inliner->arena, uint16_t, inliner->count + 1);
        VEC_PUSH(inliner->arena, &inliner->addresses, entry);
        inliner->forms[sum.high] = (uint16_t)inliner->addresses.count;
    }
    return by_label || (by_register && inliner->addresses.count);
}

static void add_entry(Inliner *inliner, int32_t call, int32_t entry) {
    VEC_EACH (known, &inliner->entries[call])
        if (*known == entry)
            return;
    VEC_PUSH(inliner->arena, &inliner->entries[call], entry);
}

static void set_pair(Facts *facts, unsigned pair, uint16_t address) {
    size_t kept = 0;
    VEC_EACH (fact, facts)
        if (fact->reg != pair)
            facts->items[kept++] = *fact;
    facts->count = kept;
    facts_add(facts, (Fact){.reg = pair, .other_reg = address});
}

static void follow_addresses(void *context, Facts *facts, int32_t index) {
    Inliner *inliner = context;
    const Step *step = &inliner->steps[index];
    VEC_EACH (fact, facts)
        if (step->inst && is_call_by_register(step->inst) && fact->reg == step->inst->operands[1].reg)
            add_entry(inliner, index,
                      fact->other_reg == ELSEWHERE ? NO_INST : inliner->addresses.items[fact->other_reg]);
    for (const RegisterUse *use = step->accesses; use < step->accesses + step->access_count; use++)
        for (unsigned pair = use->reg & ~1U; pair < use->reg + use->count && pair < REG_VGPR; pair += 2)
            if (use->roles & ROLE_WRITE && inliner->calls_by[pair])
                set_pair(facts, pair, inliner->forms[index] ? inliner->forms[index] - 1 : ELSEWHERE);
}

static void find_entries(Inliner *inliner) {
    inliner->entries = ARENA_ARRAY(inliner->arena, Indexes, inliner->count);
    if (inliner->addresses.count)
        flow_solve(flow_new(inliner->arena, inliner->steps, inliner->count), &(Facts){inliner->arena},
                   follow_addresses, inliner);
    for (int32_t i = 0; i < inliner->count; i++)
        if (inliner->insts[i].is.form == INST_CALL && inliner->insts[i].target > 0)
            add_entry(inliner, i, inliner->insts[i].target);
}

// ---- The extent of a subroutine

static int ascending(const void *left, const void *right) {
    return *(const int32_t *)left - *(const int32_t *)right;
}

static bool returns_by(const Inst *inst, unsigned link) {
    return inst->is.form == INST_SETPC && inst->target == NO_INST && inst->operands[0].reg == link;
}

static void visit(Inliner *inliner, Subroutine *subroutine, Map *seen, int32_t index) {
    if (index != NO_INST && !map_get(seen, index)) {
        map_put(inliner->arena, seen, index, seen);
        VEC_PUSH(inliner->arena, &subroutine->insts, index);
    }
}

// It may make no call of its own, and must leave the addresses that calls and its return go by.
static bool can_be_copied(const Inliner *inliner, const Step *step, unsigned link) {
    for (const RegisterUse *use = step->accesses; use < step->accesses + step->access_count; use++)
        for (unsigned reg = use->reg; use->roles & ROLE_WRITE && reg < use->reg + use->count; reg++)
            if (reg < REG_VGPR && (inliner->calls_by[reg & ~1U] || (reg & ~1U) == link))
                return false;
    return !step_has_form(step, FORM(CALL) | FORM(SETPC) | FORM(RETURN) | FORM(EPILOG));
}

static const Subroutine *subroutine_at(Inliner *inliner, int32_t entry, unsigned link) {
    uint64_t key = (uint64_t)entry * REG_COUNT + link;
    Subroutine *subroutine = map_get(&inliner->subroutines, key);
    if (subroutine)
        return subroutine;
    subroutine = ARENA_NEW(inliner->arena, Subroutine);
    subroutine->entry = entry;
    map_put(inliner->arena, &inliner->subroutines, key, subroutine);
    Map seen = {0};
    visit(inliner, subroutine, &seen, entry);
    for (size_t i = 0; i < subroutine->insts.count; i++) {
        int32_t index = subroutine->insts.items[i];
        const Step *step = &inliner->steps[index];
        if (step->inst && returns_by(step->inst, link)) {
            inliner->is_return[index] = true;
        } else if (can_be_copied(inliner, step, link)) {
            visit(inliner, subroutine, &seen, step->inst->target);
            visit(inliner, subroutine, &seen, step_falls_through(step) ? index + 1 : NO_INST);
        } else {
            subroutine->insts.count = 0;
        }
    }
    if (subroutine->insts.count)
        qsort(subroutine->insts.items, subroutine->insts.count, sizeof(int32_t), ascending);
    return subroutine;
}

static const Subroutine *callee_of(Inliner *inliner, int32_t call, size_t choice) {
    return subroutine_at(inliner, inliner->entries[call].items[choice], inliner->insts[call].operands[0].reg);
}

// How many instructions take the place of a call: for each callee a choice, the call and the copy. 0 if it
// stays.
static size_t size_of_copies(Inliner *inliner, int32_t call) {
    size_t size = 0;
    for (size_t i = 0; i < inliner->entries[call].count; i++) {
        if (inliner->entries[call].items[i] == NO_INST || !callee_of(inliner, call, i)->insts.count)
            return 0;
        size += 2 + callee_of(inliner, call, i)->insts.count;
    }
    return size;
}

// ---- Copying

typedef struct {
    MachineFunction *function;
    int32_t *origins;
} Output;

static Inst *append(const Inliner *inliner, Output *out, int32_t index) {
    size_t at = out->function->insts.count++;
    out->origins[at] = index;
    out->function->insts.items[at] = inliner->insts[index];
    return &out->function->insts.items[at];
}

static int32_t place_in(const Subroutine *subroutine, int32_t index) {
    const int32_t *found =
        bsearch(&index, subroutine->insts.items, subroutine->insts.count, sizeof index, ascending);
    return (int32_t)(found - subroutine->insts.items);
}

static void append_copies(Inliner *inliner, Output *out, int32_t call, int32_t after) {
    for (size_t i = 0; i < inliner->entries[call].count; i++) {
        const Subroutine *callee = callee_of(inliner, call, i);
        int32_t start = (int32_t)out->function->insts.count + 2, end = start + (int32_t)callee->insts.count;
        Inst *choice = append(inliner, out, call);
        *choice = (Inst){{choice->is.row, .family = FAMILY_SOPP, .form = INST_CHOICE},
                         .mnemonic = choice->mnemonic,
                         .text = choice->text,
                         .operands = choice->operands,
                         .target = end == after ? NO_INST : end,
                         .line = choice->line,
                         .address = choice->address};
        Inst *jump = append(inliner, out, call);
        jump->is.form = INST_JUMP;
        jump->target = start + place_in(callee, callee->entry);
        VEC_EACH (index, &callee->insts) {
            Inst *copy = append(inliner, out, *index);
            if (copy->target != NO_INST)
                copy->target = start + place_in(callee, copy->target);
            else if (copy->is.form == INST_SETPC)
                copy->target = after;
        }
    }
}

// `places` has the new index of each instruction, and of the end.
static Inlined copy_all(Inliner *inliner, const MachineFunction *function, const int32_t *places) {
    size_t total = (size_t)places[inliner->count];
    Output out = {arena_copy(inliner->arena, function, sizeof *function),
                  ARENA_ARRAY(inliner->arena, int32_t, total)};
    out.function->insts.items = ARENA_ARRAY(inliner->arena, Inst, total);
    out.function->insts.count = 0;
    for (int32_t i = 0; i < inliner->count; i++) {
        if (places[i + 1] - places[i] > 1) {
            append_copies(inliner, &out, i, places[i + 1]);
            continue;
        }
        Inst *copy = append(inliner, &out, i);
        copy->target = copy->target == NO_INST ? NO_INST : places[copy->target];
        if (inliner->is_return[i]) // only the copies are entered
            copy->is.form = INST_END;
    }
    return (Inlined){out.function, out.origins};
}

static bool may_stay_inside(const Indexes *entries) {
    return entries->count > 1 || (entries->count && entries->items[0] != NO_INST);
}

// ---- What copying cannot account for

// Whether a branch enters the forming of an address halfway, and so may bring another address with it.
static bool shares_a_sequence(const Inliner *inliner) {
    int32_t *sequence_of = NULL; // 1 + the index of the s_getpc_b64 that an instruction goes on from
    for (int32_t i = 0; i < inliner->count; i++) {
        PcRelative sum;
        if (!find_pc_relative(inliner->insts, inliner->count, i, &sum) ||
            index_at(inliner->insts, inliner->count, sum.address) == NO_INST)
            continue;
        if (!sequence_of)
            sequence_of = ARENA_ARRAY(inliner->arena, int32_t, inliner->count + 1);
        for (int32_t at = i + 1; at <= (int32_t)sum.high || at <= sum.jump || at <= sum.dead_jump; at++)
            sequence_of[at] = i + 1;
    }
    for (int32_t i = 0; sequence_of && i < inliner->count; i++) {
        int32_t target = inliner->insts[i].target;
        if (target != NO_INST && sequence_of[target] && sequence_of[target] != sequence_of[i])
            return true;
    }
    return false;
}

// Whether a jump through a register, which would pass for a return or a tail call, may stay in the function.
static bool may_jump_inside(const Inliner *inliner) {
    for (int32_t i = 0; inliner->addresses.count && i < inliner->count; i++)
        if (inliner->insts[i].is.form == INST_SETPC && inliner->insts[i].target == NO_INST &&
            !(inliner->is_return && inliner->is_return[i]))
            return true;
    return false;
}

// Whether a call that we could not follow leaves its return address where a subroutine expects one.
static bool may_enter_unseen(const Inliner *inliner, const int32_t *places) {
    bool is_link[REG_VGPR] = {0};
    for (int32_t i = 0; i < inliner->count; i++)
        if (inliner->is_return[i])
            is_link[inliner->insts[i].operands[0].reg % REG_VGPR] = true;
    for (int32_t i = 0; i < inliner->count; i++)
        if (is_call_by_register(&inliner->insts[i]) && places[i + 1] - places[i] == 1 &&
            is_link[inliner->insts[i].operands[0].reg % REG_VGPR])
            return true;
    return false;
}

// Whether a subroutine is also entered without a call, so that we cannot tell where it returns to.
static bool reaches_a_return(Inliner *inliner) {
    Subroutine reached = {0};
    Map seen = {0};
    visit(inliner, &reached, &seen, 0);
    for (size_t i = 0; i < reached.insts.count; i++) {
        int32_t index = reached.insts.items[i];
        const Step *step = &inliner->steps[index];
        if (!step->inst)
            continue;
        if (inliner->is_return[index])
            return true;
        visit(inliner, &reached, &seen, step->form == INST_CALL ? NO_INST : step->inst->target);
        visit(inliner, &reached, &seen, step_falls_through(step) ? index + 1 : NO_INST);
    }
    return false;
}

Inlined inline_subroutines(Arena *arena, const Chip *chip, const MachineFunction *function) {
    Inliner inliner = {arena, function->insts.items, (int32_t)function->insts.count};
    bool lost_track = shares_a_sequence(&inliner);
    if (!find_addresses(&inliner))
        return (Inlined){function, .lost_track = lost_track || may_jump_inside(&inliner)};
    inliner.steps = steps_describe(arena, chip, function);
    inliner.is_return = ARENA_ARRAY(arena, bool, inliner.count);
    find_entries(&inliner);
    int32_t *places = ARENA_ARRAY(arena, int32_t, inliner.count + 1);
    for (int32_t i = 0; i < inliner.count; i++) {
        size_t size = size_of_copies(&inliner, i);
        bool fits = size && places[i] + size < MAX_INSTRUCTIONS;
        lost_track |= !fits && may_stay_inside(&inliner.entries[i]);
        places[i + 1] = places[i] + (fits ? (int32_t)size : 1);
    }
    Inlined inlined = copy_all(&inliner, function, places);
    inlined.lost_track = lost_track || may_jump_inside(&inliner) || may_enter_unseen(&inliner, places) ||
                         reaches_a_return(&inliner);
    return inlined;
}

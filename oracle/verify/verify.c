#include "oracle/verify/verify.h"

#include "core/support/text.h"
#include "oracle/verify/checker.h"
#include "oracle/verify/subroutines.h"

#include <stdlib.h>

static const char COMPUTED_JUMP[] = "the paths through a computed jump";

static void choose_rules(Checker *checker, const VerifyOptions *options) {
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        const Rule *rule = rule_at(id);
        bool named = strings_contain(&options->enabled, rule->id);
        bool on = chip_is_in(checker->chip, rule->errors | rule->advisories) &&
                  (named || !rule_is_optional(rule)) && !strings_contain(&options->disabled, rule->id);
        checker->wanted[id][SEVERITY_ERROR] = on;
        checker->wanted[id][SEVERITY_ADVISORY] = on && (named || options->advisory);
    }
}

// What keeps this step from being checked in full, or NULL.
static const char *gap_at(const Checker *checker, const Step *step) {
    const Inst *inst = step->inst;
    if (inst->is.family == FAMILY_INVALID)
        return "the paths through bytes that do not decode";
    if (inst->is.family == FAMILY_UNKNOWN)
        return arena_printf(checker->arena, "the unknown instruction %s", inst->mnemonic);
    if (inst->dual && inst->dual->is.family == FAMILY_UNKNOWN)
        return arena_printf(checker->arena, "the unknown instruction %s", inst->dual->mnemonic);
    if (inst->msb_fault == MSB_UNKNOWN)
        return "the numbers of VGPRs after a write of MODE from a register";
    if (inst->msb_fault == MSB_LEAKS && checker->has_subroutines)
        return "the high bits of VGPR numbers across a call of a subroutine";
    if (step->form == INST_FORK)
        return "the paths through s_cbranch_fork and s_cbranch_join";
    if (step->form == INST_SETPC && checker->function->kind == FUNCTION_KERNEL)
        return COMPUTED_JUMP;
    if ((step->traits & IS_BRANCH) && inst->target == NO_INST)
        return "the path of a branch that leaves its function";
    if (checker->generation >= GFX12 && sets_unknown_scheduling_mode(step))
        return "the hazards of an unknown scheduling mode";
    return NULL;
}

// A declared function that runs into another is LLVM's `unreachable`. A mere label is more of the same code.
static bool runs_into_label(const Checker *checker) {
    const Step *last = &checker->steps[checker->count - 1];
    if (checker->function->is_undeclared || !step_falls_through(last))
        return false;
    VEC_EACH (next, &checker->program->functions)
        if (next->is_undeclared && next->insts.count &&
            next->insts.items[0].address == last->inst->address + last->inst->size)
            return true;
    return false;
}

static bool calls_by_name(const MachineFunction *caller, const char *name) {
    bool calls = false, names = false;
    VEC_EACH (inst, &caller->insts) {
        calls |= inst->is.form == INST_CALL;
        for (unsigned i = 0; i < inst->operand_count; i++)
            names |= inst->operands[i].symbol && string_equal(inst->operands[i].symbol, name);
    }
    return calls && names;
}

// Its callers were checked as if it began by waiting, and it as if nothing were pending.
static bool is_unconventional_callee(const Checker *checker) {
    if (checker->function->kind != FUNCTION_SHADER || !(checker->forms & FORM(SETPC)))
        return false;
    VEC_EACH (caller, &checker->program->functions)
        if (calls_by_name(caller, checker->function->name))
            return true;
    return false;
}

static void credit_nops_in_full(Step *steps) {
    enum { ENOUGH = 127 };
    for (Step *step = steps; step->inst; step++) {
        uint16_t count =
            step->form == INST_NOP && step->inst->operand_count ? (uint16_t)step->inst->operands[0].value : 0;
        if (count)
            step->wait_states = 1 + (count < ENOUGH ? count : ENOUGH);
    }
}

static void credit_implicit_waits(Step *steps) {
    for (Step *step = steps; step->inst; step++) {
        bool tests_scalar =
            (step->traits & IS_BRANCH) && ((step->traits & READS_FLAG) || step->form == INST_BRANCH_VCCZ);
        if (step->traits & (IS_VMEM | IS_SMEM))
            step->traits |= DRAINS_SA_SDST;
        if (step->traits & (IS_VMEM | IS_SMEM | IS_DS | IS_EXP | DRAINS_VA_VDST))
            step->traits |= DRAINS_VA_SDST | DRAINS_VA_VCC;
        if (tests_scalar || ((step->traits & IS_VALU) && (step->traits & (VALU_WRITES_SCALAR | WRITES_EXEC))))
            step->traits |= DRAINS_SA_SDST;
        if (step->form == INST_BRANCH_VCCZ ||
            ((step->traits & IS_SALU) && step_access(step, ROLE_READ | ROLE_WRITE, REG_VCC, 2)))
            step->traits |= DRAINS_VA_VCC;
        if ((step->traits & IS_SALU) && step_access(step, ROLE_READ | ROLE_WRITE, 0, REG_VCC))
            step->traits |= DRAINS_VA_SDST;
    }
}

static void note_gap(Arena *arena, Verification *result, const char *gap) {
    if (gap && !strings_contain(&result->incomplete, gap))
        VEC_PUSH(arena, &result->incomplete, arena_strdup(arena, gap));
}

static int compare_reports(const void *left, const void *right) {
    const Report *a = *(Report *const *)left, *b = *(Report *const *)right;
    if (a->defect.inst != b->defect.inst)
        return a->defect.inst - b->defect.inst;
    return a->rule != b->rule ? (int)a->rule - (int)b->rule
                              : (int)a->defect.severity - (int)b->defect.severity;
}

// The copies of a subroutine share its reports.
static void hand_over_reports(Arena *arena, Checker *checker, const int32_t *origins, DefectList *defects) {
    VEC_EACH (report, &checker->reports) {
        Defect *defect = &(*report)->defect;
        defect->inst = origins ? origins[defect->inst] : defect->inst;
        defect->producer =
            origins && defect->producer != NO_INST ? origins[defect->producer] : defect->producer;
    }
    if (checker->reports.count)
        qsort(checker->reports.items, checker->reports.count, sizeof(Report *), compare_reports);
    const Report *last = NULL;
    VEC_EACH (report, &checker->reports) {
        if (!origins || !last || last->rule != (*report)->rule || last->defect.inst != (*report)->defect.inst)
            VEC_PUSH(arena, defects, defect_copy(arena, &(*report)->defect));
        last = *report;
    }
}

static void note_function_gaps(Arena *arena, const Checker *checker, bool lost_track, Verification *result) {
    if (!chip_is_in(checker->chip, FULLY_KNOWN))
        note_gap(arena, result,
                 arena_printf(checker->arena, "the rules that are new in %s",
                              generation_row(checker->generation)->name));
    if (lost_track || flow_has_hidden_entries(checker->flow))
        note_gap(arena, result, COMPUTED_JUMP);
    if (runs_into_label(checker))
        note_gap(arena, result, "the path from the end of a function into the code after it");
    if (is_unconventional_callee(checker))
        note_gap(arena, result, "the calls of a function that does not follow LLVM's convention");
}

void verify_function(Arena *arena, const Program *program, const MachineFunction *function,
                     const VerifyOptions *options, Verification *result) {
    if (!function->insts.count)
        return;
    Arena *scratch = arena_new();
    Inlined inlined = inline_subroutines(scratch, program->chip, function);
    function = inlined.function;
    Checker checker = {.arena = scratch,
                       .pass = arena_new(),
                       .program = program,
                       .chip = program->chip,
                       .generation = program->chip->generation,
                       .function = function,
                       .has_subroutines = inlined.origins,
                       .count = (int32_t)function->insts.count};
    choose_rules(&checker, options);
    Step *steps = steps_describe(checker.arena, program->chip, function);
    if (options->trust_nops)
        credit_nops_in_full(steps);
    checker.while_exec_stays = options->while_exec_stays;
    checker.waits_are_implied = options->trust_implicit_waits;
    if (options->trust_implicit_waits)
        credit_implicit_waits(steps);
    checker.steps = steps;
    Flow *flow = flow_new(checker.arena, checker.steps, checker.count);
    VEC_EACH (edge, &options->never_taken)
        if (!inlined.origins && string_equal(edge->function, function->name))
            flow_cut(flow, edge->from, edge->to);
    if (options->trust_conditions)
        flow_drop_contradictions(checker.arena, flow, steps);
    checker.flow = flow;
    for (const Step *step = checker.steps; step < checker.steps + checker.count; step++) {
        checker.traits |= step->traits;
        checker.forms |= (Forms)1 << step->form;
        note_gap(arena, result, gap_at(&checker, step));
    }
    if ((checker.forms & FORM(CALL)) && (checker.traits & READS_M0))
        checker.calls = calls_effect_on_m0(checker.arena, program, function, steps, (size_t)checker.count);
    note_function_gaps(arena, &checker, inlined.lost_track, result);

    check_operands(&checker);
    check_errata(&checker);
    check_gcn_hazards(&checker);
    check_rdna_hazards(&checker);
    check_gfx125_hazards(&checker);
    check_matrix_operands(&checker);
    check_matrix_spacing(&checker);
    check_sequences(&checker);
    check_waits(&checker);
    check_translations(&checker, program);
    check_expert_mode(&checker);

    hand_over_reports(arena, &checker, inlined.origins, &result->defects);
    VEC_EACH (near_miss, &checker.near_misses)
        VEC_PUSH(arena, &result->near_misses, *near_miss);
    arena_free(checker.pass);
    arena_free(checker.arena);
}

Verification verify_program(Arena *arena, const Program *program, const VerifyOptions *options) {
    Verification result = {0};
    VEC_EACH (function, &program->functions)
        verify_function(arena, program, function, options, &result);
    return result;
}

// The rules that concern more instructions than a window can describe.
#include "oracle/verify/checker.h"

// ---- partial-forward: a VALU writes Va, a SALU writes EXEC, a VALU writes Vb, and a VALU reads both.

typedef enum { WROTE_FIRST, CHANGED_EXEC, WROTE_SECOND } ForwardStage;

enum { VALUS_BETWEEN_WRITES = 2, VALUS_BEFORE_READ = 4 };

static bool reads_half(const Step *step, unsigned reg, Half half) {
    for (const RegisterUse *access = step->accesses; access < step->accesses + step->access_count; access++)
        if ((access->roles & ROLE_READ) && access_overlaps(access, reg, 1) &&
            !halves_differ(access->half, half))
            return true;
    return false;
}

// LLVM has what DPP leaves in its destination as a source. ACO does not.
static bool is_only_kept(const Step *step, unsigned reg) {
    return (step->traits & IS_DPP) && !inst_has(step->inst, ACCUMULATES) &&
           !step_access(step, ROLE_READ & ~ROLE_OLD_VALUE, reg, 1);
}

// A fact's `half` is that of Va which was written, and its `flags` that of Vb.
static void report_forwarded(Checker *checker, Facts *facts, const Step *step, int32_t index) {
    VEC_EACH (fact, facts) {
        const RegisterUse *first = step_access(step, ROLE_READ, fact->reg, 1);
        const RegisterUse *second = step_access(step, ROLE_READ, fact->other_reg, 1);
        if (fact->kind != WROTE_SECOND || !first || !second)
            continue;
        const char *names =
            arena_printf(checker->pass, "%s and %s", register_name(checker->pass, fact->reg, 1),
                         register_name(checker->pass, fact->other_reg, 1));
        // LLVM compares operands and ACO registers, so the halves of one operand concern only ACO.
        // No source says that a 16-bit half which was not written counts.
        bool advisory = first == second || !reads_half(step, fact->reg, fact->half) ||
                        !reads_half(step, fact->other_reg, fact->flags) || is_only_kept(step, fact->reg) ||
                        is_only_kept(step, fact->other_reg);
        checker_report(checker, (Violation){RULE_PARTIAL_FORWARD, advisory, index, fact, names,
                                            "put `s_waitcnt_depctr depctr_va_vdst(0)` before the read"});
    }
}

static void add_vector_writes(Facts *facts, const Step *step, const Fact *first, int32_t index) {
    for (const RegisterUse *access = step->accesses; access < step->accesses + step->access_count; access++) {
        if (!(access->roles & ROLE_WRITE) || access->reg < REG_VGPR)
            continue;
        for (unsigned reg = access->reg; reg < access->reg + access->count; reg++)
            facts_add(
                facts,
                first ? (Fact){.reg = first->reg,
                               .other_reg = reg,
                               .half = first->half,
                               .flags = access->half,
                               .kind = WROTE_SECOND,
                               .producer = first->producer,
                               .path = first->path}
                      : (Fact){.reg = reg, .other_reg = REG_NONE, .half = access->half, .producer = index});
    }
}

static void cross_valu(Facts *facts, const Step *step, int32_t index) {
    size_t kept = 0;
    VEC_EACH (fact, facts)
        if (!step_access(step, ROLE_WRITE, fact->reg, 1) &&
            !step_access(step, ROLE_WRITE, fact->other_reg, 1) &&
            fact->age++ <= (fact->kind == WROTE_SECOND ? VALUS_BEFORE_READ - 1 : VALUS_BETWEEN_WRITES))
            facts->items[kept++] = *fact;
    facts->count = kept;
    for (size_t i = 0; i < kept; i++) {
        Fact first = facts->items[i];
        if (first.kind == CHANGED_EXEC)
            add_vector_writes(facts, step, &first, index);
    }
    add_vector_writes(facts, step, NULL, index);
}

static void transfer_forwarding(void *context, Facts *facts, int32_t index) {
    Checker *checker = context;
    const Step *step = &checker->steps[index];
    if ((step->traits & (DRAINS_VA_VDST | IS_VMEM | IS_DS | IS_EXP)) || step->form == INST_CALL) {
        facts->count = 0;
    } else if (step->traits & IS_VALU) {
        report_forwarded(checker, facts, step, index);
        cross_valu(facts, step, index);
    } else if ((step->traits & IS_SALU) && step_access(step, ROLE_WRITE, REG_EXEC, 2)) {
        VEC_EACH (fact, facts)
            if (fact->kind == WROTE_FIRST)
                fact->kind = CHANGED_EXEC;
    }
}

// ---- vccz-smem: a scalar load corrupts VCCZ until it has finished and VCC has been written again.

typedef enum { LOAD_PENDING, LOAD_FINISHED } CorruptionStage;

static void transfer_corruption(void *context, Facts *facts, int32_t index) {
    Checker *checker = context;
    const Step *step = &checker->steps[index];
    size_t kept = 0;
    VEC_EACH (fact, facts) {
        if (step->form == INST_BRANCH_VCCZ)
            checker_report(
                checker,
                (Violation){RULE_VCCZ_SMEM, false, index, fact, NULL,
                            "put `s_waitcnt lgkmcnt(0)` and `s_mov_b64 vcc, vcc` before the branch"});
        if (step->traits & DRAINS_LGKM)
            fact->kind = LOAD_FINISHED;
        if (!step_has_form(step, FORM(BRANCH_VCCZ) | FORM(CALL)) &&
            !(fact->kind == LOAD_FINISHED && (step->traits & WRITES_ALL_VCC)))
            facts->items[kept++] = *fact;
    }
    facts->count = kept;
    if (step->traits & IS_SMEM)
        facts_add(facts, (Fact){.reg = REG_NONE, .kind = LOAD_PENDING, .producer = index});
}

// ---- xnack-clause: a run of accesses is replayed whole, so none may destroy what any of them reads.

typedef struct {
    int32_t reader[REG_COUNT], writer[REG_COUNT]; // the latest member that did so, plus 1
    int32_t first, load;                          // members; `load` is NO_INST if there is none yet
} Clause;

// Notes the registers of a member, and returns a member that it conflicts with, or NO_INST.
static int32_t join_clause(Clause *clause, const Step *step, int32_t index) {
    int32_t conflict = NO_INST;
    for (const RegisterUse *access = step->accesses; access < step->accesses + step->access_count; access++) {
        for (unsigned reg = access->reg; reg < access->reg + access->count && reg < REG_COUNT; reg++) {
            if (access->roles & ROLE_WRITE)
                clause->writer[reg] = index + 1;
            if (access->roles & ROLE_READ)
                clause->reader[reg] = index + 1;
            int32_t earlier =
                clause->reader[reg] < clause->writer[reg] ? clause->reader[reg] : clause->writer[reg];
            if (earlier > clause->first)
                conflict = earlier - 1;
        }
    }
    if (step->traits & LOADS_RESULT)
        clause->load = index;
    return conflict;
}

static void check_clauses(Checker *checker, Traits unit) {
    Clause *clause = ARENA_NEW(checker->arena, Clause);
    int32_t conflict = NO_INST;
    for (int32_t i = 0; i < checker->count; i++) {
        const Step *step = &checker->steps[i];
        if (!(step->traits & unit))
            continue;
        if (i > 0 && (step[-1].traits & unit)) {
            int32_t earlier_load = clause->load;
            conflict = conflict == NO_INST ? join_clause(clause, step, i) : conflict;
            // A store matters only if it writes what a load reads, which the code does not show.
            // LLVM takes no run for a clause until it has a load.
            bool advisory =
                checker->program->xnack != XNACK_ON || conflict == NO_INST || earlier_load == NO_INST;
            if (conflict == NO_INST && (step->traits & (IS_STORE | IS_ATOMIC)))
                conflict = earlier_load;
            if (conflict == NO_INST)
                continue;
            checker_report(checker, (Violation){RULE_XNACK_CLAUSE, advisory, i,
                                                &(Fact){.producer = conflict == i ? i - 1 : conflict}, NULL,
                                                "end the run with `s_nop 0`"});
        }
        clause->first = i;
        clause->load = NO_INST;
        conflict = join_clause(clause, step, i);
    }
}

// ---- What must directly follow an instruction

static const char *missing_after_export(const Step *step) {
    if (step->form != INST_PRIORITY_LOW || inst_immediate(step->inst) != 0)
        return "`s_setprio 0` does not follow it";
    bool waited = false;
    unsigned idle = 0;
    for (step++; step_has_form(step, FORM(WAIT) | FORM(NOP)); step++) {
        waited |= step->waits[COUNTER_EXP] == 0;
        idle += step->form == INST_NOP ? step->wait_states : 0;
    }
    if (idle < 2)
        return "two `s_nop` do not follow it";
    if (step_has_form(step, FORM(END) | FORM(DEALLOC)))
        return NULL;
    if (!waited)
        return "it is not waited for at priority 0";
    return step->form == INST_PRIORITY_HIGH ? NULL : "the priority is not raised again";
}

static void check_followers(Checker *checker, int32_t index) {
    const Step *step = &checker->steps[index];
    if ((step->traits & IS_EXP) && !(step[1].traits & IS_EXP) && CHIP_HAS(checker->chip, EXPORT_PRIORITY)) {
        const char *missing = missing_after_export(step + 1);
        if (missing)
            checker_report(checker,
                           (Violation){RULE_EXPORT_PRIORITY, false, index, NULL, missing,
                                       "follow it with `s_setprio 0`, `s_waitcnt_expcnt null, 0`, `s_nop 0` "
                                       "twice and `s_setprio 2`"});
    }
    if (step->form == INST_ORDERED_GDS && (!(step[1].traits & DRAINS_LGKM) || step[2].form == INST_END))
        checker_report(
            checker, (Violation){RULE_WAIT_GDS_ORDERED, true, index, NULL, NULL,
                                 "follow it with `s_waitcnt lgkmcnt(0)`, and `s_nop 0` if s_endpgm is next"});
}

static void solve(Checker *checker, Transfer *transfer) {
    Facts facts = checker_begin_pass(checker);
    flow_solve(checker->flow, &facts, transfer, checker);
}

void check_sequences(Checker *checker) {
    if (checker_wants(checker, RULE_PARTIAL_FORWARD, false) && checker->function->wave_size == 64)
        solve(checker, transfer_forwarding);
    if (checker_wants(checker, RULE_VCCZ_SMEM, false) && (checker->forms & FORM(BRANCH_VCCZ)))
        solve(checker, transfer_corruption);
    if (checker->program->xnack != XNACK_OFF &&
        checker_wants(checker, RULE_XNACK_CLAUSE, checker->program->xnack == XNACK_ANY)) {
        check_clauses(checker, IS_SMEM);
        if (checker->generation <= GFX9)
            check_clauses(checker, IS_VMEM);
    }
    for (int32_t i = 0; i < checker->count; i++)
        check_followers(checker, i);
}

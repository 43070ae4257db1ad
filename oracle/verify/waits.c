// What may not happen while a memory operation is pending: a use of its registers, or certain instructions.
#include "oracle/verify/pending.h"

#include "core/support/text.h"

#define NO_RULE RULE_COUNT

typedef struct {
    RuleId if_read, if_written;
} RegisterRules;

// clang-format off
// For the operations that hold registers.
static const RegisterRules register_rules[PENDING_CALLER] = {
    [PENDING_LOAD]         = {RULE_WAIT_VM_RAW,   RULE_WAIT_VM_WAW},
    [PENDING_SAMPLE]       = {RULE_WAIT_VM_RAW,   RULE_WAIT_VM_WAW},
    [PENDING_BVH]          = {RULE_WAIT_VM_RAW,   RULE_WAIT_VM_WAW},
    [PENDING_FLAT_LOAD]    = {RULE_WAIT_FLAT,     RULE_WAIT_FLAT},
    [PENDING_FLAT_IN_LDS]  = {RULE_WAIT_FLAT,     RULE_WAIT_FLAT},
    [PENDING_LDS]          = {RULE_WAIT_LDS_RAW,  RULE_WAIT_LDS_WAW},
    [PENDING_GDS]          = {RULE_WAIT_LDS_RAW,  RULE_WAIT_LDS_WAW},
    [PENDING_LDSDIR]       = {RULE_WAIT_LDS_RAW,  RULE_WAIT_LDS_WAW},
    [PENDING_SCALAR]       = {RULE_WAIT_SMEM_RAW, RULE_WAIT_SMEM_WAW},
    [PENDING_MESSAGE]      = {RULE_WAIT_SMEM_RAW, RULE_WAIT_SMEM_WAW},
    [PENDING_POSITION]     = {NO_RULE,            RULE_WAIT_EXP_WAR},
    [PENDING_PARAMETER]    = {NO_RULE,            RULE_WAIT_EXP_WAR},
    [PENDING_OTHER_EXPORT] = {NO_RULE,            RULE_WAIT_EXP_WAR},
    [PENDING_GDS_LOCK]     = {NO_RULE,            RULE_WAIT_EXP_WAR},
    [PENDING_STORE_LOCK]   = {NO_RULE,            RULE_WAIT_EXP_WAR},
};

#define LOADS        (PLAIN_LOADS | PENDING(LOAD_TO_LDS) | PENDING(FLAT_LOAD))
#define SCALARS      (PENDING(SCALAR) | PENDING(MESSAGE))
#define DS_RESULTS   (PENDING(LDS) | PENDING(GDS) | PENDING(LDSDIR))
#define RESULTS      (PLAIN_LOADS | PENDING(FLAT_LOAD) | DS_RESULTS | SCALARS)
#define CACHE_WORK   (PENDING(INVALIDATE) | PENDING(WRITE_BACK) | PENDING(NEAR_INVALIDATE) | PENDING(NEAR_WRITE_BACK))
#define INTO_LDS     (PENDING(LOAD_TO_LDS) | PENDING(ASYNC_LOAD) | PENDING(TENSOR))
#define TRANSFERS    (PENDING(ASYNC_LOAD) | PENDING(ASYNC_STORE) | PENDING(ASYNC_ARRIVAL) | PENDING(TENSOR))
#define EVERYTHING   ((PENDING(CALLER) - 1) & ~(PENDING(FLAT_IN_LDS) | TRANSFERS))
#define RETURNS      (FORM(RETURN) | FORM(EPILOG))
#define NOT_VMEM     (IS_SMEM | IS_DS)

// Instructions that must not start while certain operations are pending, whatever their registers.
typedef struct {
    RuleId rule;
    Traits traits;
    Forms forms;
    Pendings pending;
    bool advisory;
    bool registers_only;
    ChipSet chips; // if fewer than the rule's
    Traits unless;
    Scope scope;   // the least that the instruction has
} Boundary;

static const Boundary boundaries[] = {
    {RULE_WAIT_RETURN,           0, RETURNS,          RESULTS, .registers_only = true},
    {RULE_WAIT_RETURN,           0, RETURNS,          EVERYTHING & ~(STORES | CACHE_WORK), true},
    {RULE_WAIT_RETURN,           0, RETURNS,          STORES, true, .chips = ON_6_TO_9},
    {RULE_WAIT_BARRIER,          0, FORM(BARRIER),    EVERYTHING},
    {RULE_WAIT_INVALIDATE,       0, FORM(INVALIDATE), LOADS},
    {RULE_WAIT_INVALIDATE,       0, FORM(INVALIDATE), STORES, .chips = ON_6_TO_9},
    {RULE_WAIT_GS_DONE,          0, FORM(GS_DONE),    STORES},
    {RULE_WAIT_GS_DONE,          0, FORM(GS_DONE),    LOADS, true},
    {RULE_DEALLOC_VGPRS_SCRATCH, 0, FORM(DEALLOC),    PENDING(SCRATCH_STORE)},
    {RULE_WAIT_ALL_BEFORE_MESSAGE, 0, FORM(MESSAGE) | FORM(GS_DONE), EVERYTHING},
    {RULE_WAIT_LDS_DMA,          IS_LDS, 0,           INTO_LDS, .advisory = true},
    {RULE_WAIT_WBL2,             IS_STORE | IS_ATOMIC, 0, PENDING(WRITE_BACK), .unless = NOT_VMEM},
    {RULE_WAIT_GLOBAL_INV,       IS_LOAD | IS_STORE | IS_ATOMIC, 0, PENDING(INVALIDATE), .unless = NOT_VMEM},
    {RULE_WAIT_BEFORE_WB,        0, FORM(WRITE_BACK), STORES, .scope = SCOPE_DEV},
    {RULE_WAIT_BEFORE_WB,        0, FORM(WRITE_BACK), LOADS, true, .scope = SCOPE_DEV},
    // An atomic store needs no waits, and looks like any other flat or global one.
    {RULE_WAIT_SYSTEM_STORE,     IS_STORE, 0,         LOADS | STORES | SCALARS, .unless = IS_FLAT | IS_GLOBAL, .scope = SCOPE_SYS},
    {RULE_WAIT_SYSTEM_STORE,     IS_STORE, 0,         LOADS | STORES | SCALARS, true, .scope = SCOPE_SYS},
};
// clang-format on

typedef struct {
    Checker *checker;
    Counting counting;
    const Boundary *boundaries[COUNT_OF(boundaries)]; // that apply
    size_t boundary_count;
} Waits;

// An error's remedy would finish the operation, so it is dropped: one missing wait is one report.
static void report(const Waits *waits, Fact *fact, Violation violation) {
    Checker *checker = waits->checker;
    if (!checker_wants(checker, violation.rule, violation.advisory))
        return;
    Counter counter = waits->counting.counter[fact->kind];
    const char *wait = counter_wait_text(checker->pass, counter, fact->age, checker->generation);
    if (fact->kind == PENDING_FLAT_LOAD)
        wait = arena_printf(checker->pass, "%s` and `%s",
                            counter_wait_text(checker->pass, counter, 0, checker->generation),
                            counter_wait_text(checker->pass, COUNTER_LGKM, 0, checker->generation));
    violation.fact = fact;
    violation.remedy = remedy_before(checker, wait, violation.at);
    if (fact->count && violation.rule != RULE_WAIT_EXP_EXEC)
        violation.specifics = register_name(checker->pass, fact->reg, fact->count);
    checker_report(checker, violation);
    if (!violation.advisory && chip_is_in(checker->chip, rule_at(violation.rule)->errors))
        fact->flags |= FACT_FINISHED;
}

// ---- Registers

typedef enum { LANES_OTHER, LANES_FEWER, LANES_TURNED } LaneChange;

// What a scalar operation does to the lanes, if EXEC is its result.
static const uint8_t lane_changes[OPC_COUNT] = {
    [OPC_S_XOR_B32] = LANES_TURNED,
    [OPC_S_XOR_B64] = LANES_TURNED,
    [OPC_S_NOT_B32] = LANES_TURNED,
    [OPC_S_NOT_B64] = LANES_TURNED,
    [OPC_S_ANDN2_SAVEEXEC_B32] = LANES_TURNED,
    [OPC_S_ANDN2_SAVEEXEC_B64] = LANES_TURNED,
    [OPC_S_AND_B32] = LANES_FEWER,
    [OPC_S_AND_B64] = LANES_FEWER,
    [OPC_S_ANDN2_B32] = LANES_FEWER,
    [OPC_S_ANDN2_B64] = LANES_FEWER,
    [OPC_S_AND_SAVEEXEC_B32] = LANES_FEWER,
    [OPC_S_AND_SAVEEXEC_B64] = LANES_FEWER,
    [OPC_S_ANDN1_SAVEEXEC_B32] = LANES_FEWER,
    [OPC_S_ANDN1_SAVEEXEC_B64] = LANES_FEWER,
};

// Follows EXEC from the first arm of a divergent branch into the second, and out again.
static void follow_lanes(Facts *facts, const Step *step) {
    LaneChange change = step->traits & IS_VALU ? LANES_FEWER : lane_changes[step->inst->is.opcode];
    if (change == LANES_FEWER)
        return;
    VEC_EACH (fact, facts)
        if (fact_is(fact, PLAIN_LOADS) && fact->reg != REG_NONE)
            fact->flags = (fact->flags & ~FACT_OTHER_LANES) | (change == LANES_TURNED ? FACT_OTHER_LANES : 0);
}

typedef enum { CONFLICT_NONE, CONFLICT_ADVISORY, CONFLICT_ERROR } Conflict;

// A write over a pending result is safe if it is itself a result that must arrive later.
static Conflict overwrite_conflict(const Checker *checker, const Fact *fact, const Step *step) {
    Generation generation = checker->generation;
    Pending kind = started_by(step, generation);
    if (fact_is(fact, PLAIN_LOADS) && generation >= GFX12)
        return kind == fact->kind && (fact->flags & FACT_OTHER_LANES) ? CONFLICT_ADVISORY : CONFLICT_ERROR;
    // LLVM counts on a flat load that reaches memory to return in order with other loads.
    bool follows_flat =
        generation <= GFX8 ? PLAIN_LOADS >> kind & 1 : generation < GFX12 && kind == PENDING_LOAD;
    if (fact->kind == PENDING_FLAT_LOAD && follows_flat)
        return CONFLICT_ADVISORY;
    if (kind != fact->kind)
        return CONFLICT_ERROR;
    if (fact_is(fact, PLAIN_LOADS)) {
        bool either = (fact->flags & FACT_EITHER_KIND) || may_run_as_load(step, checker->chip);
        return either ? CONFLICT_ERROR : CONFLICT_NONE;
    }
    return fact_is(fact, DS_RESULTS) ? CONFLICT_ADVISORY : CONFLICT_ERROR;
}

// Whether an access needs the value that is pending. A d16 load merges with it only when it arrives itself.
static bool needs_value(Generation generation, const Fact *fact, const Step *step,
                        const RegisterUse *access) {
    if (!(access->roles & ROLE_READ) || register_rules[fact->kind].if_read == NO_RULE)
        return false;
    if (!(step->traits & IS_D16) || !(access->roles & ROLE_OLD_VALUE))
        return true;
    if (fact_is(fact, PLAIN_LOADS | PENDING(FLAT_LOAD)))
        return generation >= GFX12 && !halves_differ(fact->half, access->half);
    return started_by(step, generation) != fact->kind;
}

// The worst that an access can be, given which halves are used. Registers have halves from gfx11 on.
static Conflict halves_conflict(Generation generation, const Fact *fact, const Step *step, Half half) {
    if (generation < GFX11 || !halves_differ(fact->half, half))
        return CONFLICT_ERROR;
    if (!halves_interfere(generation))
        return CONFLICT_NONE;
    if (step->traits & IS_VALU)
        return CONFLICT_ERROR;
    bool in_order = started_by(step, generation) == fact->kind && fact->kind != PENDING_FLAT_LOAD;
    return in_order && (step->traits & IS_D16) ? CONFLICT_NONE : CONFLICT_ADVISORY;
}

static void check_registers(const Waits *waits, Fact *fact, const Step *step, int32_t index) {
    const Checker *checker = waits->checker;
    Conflict read = CONFLICT_NONE, write = CONFLICT_NONE;
    for (const RegisterUse *access = step->accesses; access < step->accesses + step->access_count; access++) {
        if (!access_overlaps(access, fact->reg, fact->count))
            continue;
        Conflict most = halves_conflict(checker->generation, fact, step, access->half);
        if (fact->kind == PENDING_FLAT_IN_LDS && most == CONFLICT_ERROR) // the address may be known not to be
            most = CONFLICT_ADVISORY;
        if (needs_value(checker->generation, fact, step, access)) {
            read = most > read ? most : read;
        } else if (access->roles & ROLE_WRITE) {
            Conflict conflict = overwrite_conflict(checker, fact, step);
            conflict = conflict < most ? conflict : most;
            write = conflict > write ? conflict : write;
        }
    }
    RegisterRules rules = register_rules[fact->kind];
    if (fact->reg == REG_EXEC && rules.if_read == NO_RULE)
        rules.if_written = RULE_WAIT_EXP_EXEC;
    if (read != CONFLICT_NONE)
        report(waits, fact, (Violation){rules.if_read, read == CONFLICT_ADVISORY, index});
    if (write > read || (write && !checker_wants(checker, rules.if_read, read == CONFLICT_ADVISORY)))
        report(waits, fact, (Violation){rules.if_written, write == CONFLICT_ADVISORY, index});
}

// Notes each operation that the wait only just covers, if the next instruction depends on that.
static void note_near_misses(const Waits *waits, const Facts *facts, int32_t index) {
    enum { OLD = 3 };
    const Step *wait = &waits->checker->steps[index], *next = wait + 1;
    VEC_EACH (fact, facts) {
        if (!fact->count || fact->age != wait->waits[waits->counting.counter[fact->kind]] ||
            !step_access(next, ROLE_READ | ROLE_WRITE, fact->reg, fact->count))
            continue;
        bool read = step_access(next, ROLE_READ, fact->reg, fact->count);
        RuleId rule = read ? register_rules[fact->kind].if_read : register_rules[fact->kind].if_written;
        if (rule != NO_RULE)
            checker_note_near_miss(waits->checker, rule, index + 1, fact,
                                   fact->kind << 8 | (fact->age < OLD ? fact->age : OLD));
    }
}

// ---- Instructions

static bool is_boundary(const Boundary *boundary, const Step *step) {
    return ((step->traits & boundary->traits) || step_has_form(step, boundary->forms)) &&
           !(step->traits & boundary->unless) && (!boundary->scope || step_scope(step) >= boundary->scope);
}

static void check_boundary(const Waits *waits, const Boundary *boundary, Facts *facts, int32_t index) {
    VEC_EACH (fact, facts)
        if (fact_is(fact, boundary->pending) && (fact->reg != REG_NONE) == boundary->registers_only)
            report(waits, fact, (Violation){boundary->rule, boundary->advisory, index});
}

// Expert mode is switched on even before the waits at the entry.
static bool uses_registers(const Step *step) {
    return step->access_count && step->inst->is.opcode != OPC_S_SETREG_IMM32_B32;
}

static void check_step(const Waits *waits, Facts *facts, const Step *step, int32_t index) {
    bool finished = false;
    VEC_EACH (fact, facts) {
        if (fact->kind >= PENDING_CALLER) {
            if (uses_registers(step))
                report(waits, fact, (Violation){RULE_WAIT_ENTRY, false, index});
        } else if (fact->count && step_access(step, ROLE_READ | ROLE_WRITE, fact->reg, fact->count)) {
            check_registers(waits, fact, step, index);
        }
        finished |= fact->flags & FACT_FINISHED;
    }
    // Only a shader has an epilog to run into.
    bool exempt = step->form == INST_EPILOG && waits->checker->function->kind != FUNCTION_SHADER;
    for (size_t i = 0; i < waits->boundary_count && !exempt; i++) {
        if (is_boundary(waits->boundaries[i], step)) {
            check_boundary(waits, waits->boundaries[i], facts, index);
            finished = true;
        }
    }
    if (finished)
        facts_drop_finished(facts);
}

static void transfer(void *context, Facts *facts, int32_t index) {
    const Waits *waits = context;
    const Step *step = &waits->checker->steps[index];
    if (facts->count) {
        if (step->form == INST_WAIT)
            note_near_misses(waits, facts, index);
        if (step_has_form(step, FORM(WAIT) | FORM(INTERP) | FORM(INTERP_F16) | FORM(BARRIER_WAIT)))
            pending_finish(&waits->counting, facts, step);
        check_step(waits, facts, step, index);
        if (step->form == INST_CALL)
            pending_finish(&waits->counting, facts, step);
        bool writes_exec = step_access(step, ROLE_WRITE, REG_EXEC, 2);
        if (waits->checker->generation >= GFX12 && writes_exec)
            follow_lanes(facts, step);
        if (waits->checker->while_exec_stays && (writes_exec || step->form == INST_BRANCH_EXECZ))
            facts->count = 0;
    }
    pending_start(&waits->counting, facts, index);
}

void check_waits(Checker *checker) {
    Waits waits = {checker, counting_new(checker)};
    Facts facts = checker_begin_pass(checker);
    if (checker->function->kind == FUNCTION_CALLABLE)
        pending_from_caller(&waits.counting, &facts);
    for (const Boundary *boundary = boundaries; boundary < boundaries + COUNT_OF(boundaries); boundary++)
        if (checker_wants(checker, boundary->rule, boundary->advisory) &&
            (!boundary->chips || chip_is_in(checker->chip, boundary->chips)))
            waits.boundaries[waits.boundary_count++] = boundary;
    flow_solve(checker->flow, &facts, transfer, &waits);
}

// Wait counters. Each memory operation leaves facts: one for each register that it will write or has yet to
// read, and one for the operation as a whole. A fact's age is the number of later operations in its order
// group, so a wait for N finishes it if its age is at least N. Operations of other groups on the same
// counter may return first: they add nothing to the age, and do no harm.
#include "oracle/verify/checker.h"

#include "core/support/text.h"

// Operations of one group finish in order, but for GROUP_UNORDERED. The first ones are numbered as counters.
typedef enum {
    GROUP_LDS = COUNTER_LGKM,
    GROUP_GDS = COUNTER_COUNT,
    GROUP_MESSAGE,
    GROUP_POSITION,
    GROUP_PARAMETER,
    GROUP_OTHER_EXPORT,
    GROUP_GDS_LOCK,
    GROUP_STORE_LOCK,
    GROUP_LDSDIR,
    GROUP_UNORDERED,
} Group;

typedef enum {
    PENDING_LOAD,
    PENDING_SAMPLE,
    PENDING_BVH,
    PENDING_STORE,
    PENDING_SCRATCH_STORE,
    PENDING_LOAD_TO_LDS,
    PENDING_INVALIDATE,
    PENDING_WRITE_BACK,
    PENDING_FLAT_LOAD, // finished by either counter, as we cannot tell which memory it went to
    PENDING_FLAT_STORE,
    PENDING_FLAT_IN_MEMORY, // one of the two possibilities, for advisories
    PENDING_FLAT_IN_LDS,
    PENDING_LDS,
    PENDING_GDS,
    PENDING_LDSDIR,
    PENDING_SCALAR,
    PENDING_MESSAGE,
    PENDING_POSITION,
    PENDING_PARAMETER,
    PENDING_OTHER_EXPORT,
    PENDING_GDS_LOCK,
    PENDING_STORE_LOCK,
    PENDING_CALLER, // and one more for each Counter: whatever the caller left on it
    PENDING_COUNT = PENDING_CALLER + COUNTER_COUNT,
} Pending;

#define NO_RULE RULE_COUNT
#define PENDING(name) (1U << PENDING_##name)

// clang-format off
static const struct {
    Counter counter;
    int group; // Group; a Counter stands for the group of its VMEM operations
    RuleId if_read, if_written;
} pendings[PENDING_CALLER] = {
    [PENDING_LOAD]           = {COUNTER_VM,     COUNTER_VM,         RULE_WAIT_VM_RAW,   RULE_WAIT_VM_WAW},
    [PENDING_SAMPLE]         = {COUNTER_SAMPLE, COUNTER_SAMPLE,     RULE_WAIT_VM_RAW,   RULE_WAIT_VM_WAW},
    [PENDING_BVH]            = {COUNTER_BVH,    COUNTER_BVH,        RULE_WAIT_VM_RAW,   RULE_WAIT_VM_WAW},
    [PENDING_STORE]          = {COUNTER_VS,     COUNTER_VS,         NO_RULE,            NO_RULE},
    [PENDING_SCRATCH_STORE]  = {COUNTER_VS,     COUNTER_VS,         NO_RULE,            NO_RULE},
    [PENDING_LOAD_TO_LDS]    = {COUNTER_VM,     COUNTER_VM,         NO_RULE,            NO_RULE},
    [PENDING_INVALIDATE]     = {COUNTER_VM,     COUNTER_VM,         NO_RULE,            NO_RULE},
    [PENDING_WRITE_BACK]     = {COUNTER_VS,     COUNTER_VS,         NO_RULE,            NO_RULE},
    [PENDING_FLAT_LOAD]      = {COUNTER_VM,     COUNTER_VM,         RULE_WAIT_FLAT,     RULE_WAIT_FLAT},
    [PENDING_FLAT_STORE]     = {COUNTER_VS,     COUNTER_VS,         NO_RULE,            NO_RULE},
    [PENDING_FLAT_IN_MEMORY] = {COUNTER_VM,     COUNTER_VM,         RULE_WAIT_FLAT,     RULE_WAIT_FLAT},
    [PENDING_FLAT_IN_LDS]    = {COUNTER_LGKM,   GROUP_LDS,          RULE_WAIT_FLAT,     RULE_WAIT_FLAT},
    [PENDING_LDS]            = {COUNTER_LGKM,   GROUP_LDS,          RULE_WAIT_LDS_RAW,  RULE_WAIT_LDS_WAW},
    [PENDING_GDS]            = {COUNTER_LGKM,   GROUP_GDS,          RULE_WAIT_LDS_RAW,  RULE_WAIT_LDS_WAW},
    [PENDING_LDSDIR]         = {COUNTER_EXP,    GROUP_LDSDIR,       RULE_WAIT_LDS_RAW,  RULE_WAIT_LDS_WAW},
    [PENDING_SCALAR]         = {COUNTER_KM,     GROUP_UNORDERED,    RULE_WAIT_SMEM_RAW, RULE_WAIT_SMEM_WAW},
    [PENDING_MESSAGE]        = {COUNTER_KM,     GROUP_MESSAGE,      RULE_WAIT_SMEM_RAW, RULE_WAIT_SMEM_WAW},
    [PENDING_POSITION]       = {COUNTER_EXP,    GROUP_POSITION,     NO_RULE,            RULE_WAIT_EXP_WAR},
    [PENDING_PARAMETER]      = {COUNTER_EXP,    GROUP_PARAMETER,    NO_RULE,            RULE_WAIT_EXP_WAR},
    [PENDING_OTHER_EXPORT]   = {COUNTER_EXP,    GROUP_OTHER_EXPORT, NO_RULE,            RULE_WAIT_EXP_WAR},
    [PENDING_GDS_LOCK]       = {COUNTER_EXP,    GROUP_GDS_LOCK,     NO_RULE,            RULE_WAIT_EXP_WAR},
    [PENDING_STORE_LOCK]     = {COUNTER_EXP,    GROUP_STORE_LOCK,   NO_RULE,            RULE_WAIT_EXP_WAR},
};

#define FLAT_GUESSES (PENDING(FLAT_IN_MEMORY) | PENDING(FLAT_IN_LDS))
#define STORES       (PENDING(STORE) | PENDING(SCRATCH_STORE) | PENDING(FLAT_STORE))
#define PLAIN_LOADS  (PENDING(LOAD) | PENDING(SAMPLE) | PENDING(BVH))
#define LOADS        (PLAIN_LOADS | PENDING(LOAD_TO_LDS) | PENDING(FLAT_LOAD))
#define RESULTS      (PLAIN_LOADS | PENDING(FLAT_LOAD) | PENDING(LDS) | PENDING(GDS) | PENDING(LDSDIR) |   \
                      PENDING(SCALAR) | PENDING(MESSAGE))
#define EVERYTHING   ((PENDING(CALLER) - 1) & ~FLAT_GUESSES)
#define RETURNS      (FORM(RETURN) | FORM(EPILOG))

// Instructions that must not start while certain operations are pending, whatever their registers.
typedef struct {
    RuleId rule;
    Traits traits;
    Forms forms;
    uint32_t pending;
    bool advisory;
    bool registers_only;
    ChipSet chips; // if fewer than the rule's
    Traits unless;
} Boundary;

static const Boundary boundaries[] = {
    {RULE_WAIT_RETURN,           0, RETURNS,          RESULTS, .registers_only = true},
    {RULE_WAIT_RETURN,           0, RETURNS,          EVERYTHING & ~(STORES | PENDING(WRITE_BACK) | PENDING(INVALIDATE)), true},
    {RULE_WAIT_RETURN,           0, RETURNS,          STORES, true, .chips = ON_6_TO_9},
    {RULE_WAIT_BARRIER,          0, FORM(BARRIER),    EVERYTHING},
    {RULE_WAIT_INVALIDATE,       0, FORM(INVALIDATE), LOADS},
    {RULE_WAIT_INVALIDATE,       0, FORM(INVALIDATE), STORES, .chips = ON_6_TO_9},
    {RULE_WAIT_GS_DONE,          0, FORM(GS_DONE),    STORES},
    {RULE_WAIT_GS_DONE,          0, FORM(GS_DONE),    LOADS, true},
    {RULE_DEALLOC_VGPRS_SCRATCH, 0, FORM(DEALLOC),    PENDING(SCRATCH_STORE)},
    {RULE_WAIT_ALL_BEFORE_MESSAGE, 0, FORM(MESSAGE) | FORM(GS_DONE), EVERYTHING},
    {RULE_WAIT_LDS_DMA,          IS_LDS, 0,           PENDING(LOAD_TO_LDS), .advisory = true},
    {RULE_WAIT_WBL2,             IS_STORE | IS_ATOMIC, 0, PENDING(WRITE_BACK), .unless = IS_SMEM | IS_DS},
};
// clang-format on

enum {
    FACT_OTHER_LANES = 1 << 0, // EXEC has since been turned over, as for the other arm of a divergent branch
    FACT_EITHER_KIND = 1 << 1, // a gfx11.5 sample that may run as a plain load
    FACT_FINISHED = 1 << 2,
};

typedef struct {
    Checker *checker;
    uint8_t counter[PENDING_COUNT], group[PENDING_COUNT]; // on this generation
    uint8_t capacity[COUNTER_COUNT];
    const Boundary *boundaries[COUNT_OF(boundaries)]; // that apply
    size_t boundary_count;
} Waits;

static bool is_one_of(const Fact *fact, uint32_t kinds) {
    return kinds >> fact->kind & 1;
}

static bool is_flat(const Fact *fact) {
    return is_one_of(fact, PENDING(FLAT_LOAD) | PENDING(FLAT_STORE));
}

static void drop_finished(Facts *facts) {
    size_t kept = 0;
    VEC_EACH (fact, facts)
        if (!(fact->flags & FACT_FINISHED))
            facts->items[kept++] = *fact;
    facts->count = kept;
}

// ---- Issuing and finishing. `other_age` is a flat access's age among LDS operations, or the number of
// later operations on the export counter.

static void grow_older(const Waits *waits, Facts *facts, Pending kind) {
    unsigned group = waits->group[kind];
    bool flat = kind == PENDING_FLAT_LOAD || kind == PENDING_FLAT_STORE;
    bool exports = waits->counter[kind] == COUNTER_EXP;
    bool finished = false;
    VEC_EACH (fact, facts) {
        unsigned own = waits->group[fact->kind], counter = waits->counter[fact->kind];
        fact->age += own != GROUP_UNORDERED && (own == group || (flat && own == GROUP_LDS));
        fact->other_age += is_flat(fact) ? flat || group == GROUP_LDS : exports && counter == COUNTER_EXP;
        // The wave stalls rather than overflow a counter, so no more operations are pending than it holds.
        if (fact->age >= waits->capacity[counter] ||
            fact->other_age >= waits->capacity[is_flat(fact) ? COUNTER_LGKM : COUNTER_EXP]) {
            fact->flags |= FACT_FINISHED;
            finished = true;
        }
    }
    if (finished)
        drop_finished(facts);
}

static void add_registers(Facts *facts, const Step *step, unsigned roles, Fact fact) {
    for (const RegisterUse *access = step->accesses; access < step->accesses + step->access_count; access++) {
        if (!(access->roles & roles) ||
            (!(roles & ROLE_WRITE) && access->reg < REG_VGPR && access->reg != REG_EXEC))
            continue;
        fact.reg = access->reg;
        fact.count = access->count;
        fact.half = access->half;
        facts_add(facts, fact);
    }
}

// Starts an operation that holds the registers in `roles`.
static void issue(const Waits *waits, Facts *facts, int32_t index, Pending kind, unsigned roles) {
    const Step *step = &waits->checker->steps[index];
    grow_older(waits, facts, kind);
    facts_add(facts, (Fact){.reg = REG_NONE, .kind = kind, .producer = index});
    bool either = step->form == INST_POINT_SAMPLE && CHIP_HAS(waits->checker->chip, POINT_SAMPLE_AS_LOAD);
    add_registers(facts, step, roles,
                  (Fact){.kind = kind, .flags = either ? FACT_EITHER_KIND : 0, .producer = index});
    if (kind == PENDING_FLAT_LOAD && checker_wants(waits->checker, RULE_WAIT_FLAT, true)) {
        add_registers(facts, step, roles, (Fact){.kind = PENDING_FLAT_IN_MEMORY, .producer = index});
        add_registers(facts, step, roles, (Fact){.kind = PENDING_FLAT_IN_LDS, .producer = index});
    }
}

static Pending export_kind(const Inst *inst) {
    enum { POSITION_FIRST = 12, POSITION_LAST = 16, PARAMETER_FIRST = 32 };
    int32_t target = inst_modifier(inst, MOD_EXP_TARGET, 0);
    if (target >= POSITION_FIRST && target <= POSITION_LAST)
        return PENDING_POSITION;
    return target >= PARAMETER_FIRST ? PENDING_PARAMETER : PENDING_OTHER_EXPORT;
}

static Pending vmem_kind(const Step *step) {
    if (step->form == INST_GLOBAL_INV || step->form == INST_WRITE_BACK)
        return step->form == INST_GLOBAL_INV ? PENDING_INVALIDATE : PENDING_WRITE_BACK;
    if (step->traits & IS_FLAT)
        return step->traits & LOADS_RESULT ? PENDING_FLAT_LOAD : PENDING_FLAT_STORE;
    if (!(step->traits & LOADS_RESULT))
        return step->traits & IS_SCRATCH ? PENDING_SCRATCH_STORE : PENDING_STORE;
    if (step->traits & IS_LDS_DMA)
        return PENDING_LOAD_TO_LDS;
    return step->traits & IS_SAMPLER ? PENDING_SAMPLE : step->form == INST_BVH ? PENDING_BVH : PENDING_LOAD;
}

// The operation that delivers the step's results, or PENDING_COUNT if it starts none.
static Pending operation_of(const Step *step) {
    if (step_has_form(step, FORM(INVALIDATE) | FORM(INVALIDATE_OTHER)))
        return PENDING_COUNT;
    if (step->traits & IS_VMEM)
        return vmem_kind(step);
    if (step->traits & (IS_DS | IS_LDSDIR))
        return step->traits & IS_LDS ? PENDING_LDS : step->traits & IS_GDS ? PENDING_GDS : PENDING_LDSDIR;
    if ((step->traits & IS_SMEM) || step->form == INST_BARRIER_QUERY)
        return PENDING_SCALAR;
    if (step_has_form(step, FORM(MESSAGE) | FORM(GS_DONE) | FORM(MESSAGE_RETURN)))
        return PENDING_MESSAGE;
    return PENDING_COUNT;
}

static void start_operations(const Waits *waits, Facts *facts, const Step *step, int32_t index) {
    Pending kind = operation_of(step);
    if (kind != PENDING_COUNT)
        issue(waits, facts, index, kind, ROLE_WRITE);
    if (step->traits & (IS_EXP | IS_GDS))
        issue(waits, facts, index, step->traits & IS_EXP ? export_kind(step->inst) : PENDING_GDS_LOCK,
              ROLE_READ);
    if (waits->checker->generation == GFX6 && (step->traits & IS_VMEM) &&
        (step->traits & (IS_STORE | IS_ATOMIC)))
        issue(waits, facts, index, PENDING_STORE_LOCK, ROLE_STORE_DATA);
}

// The wait only just covers the operation. Does the next instruction depend on that?
static void note_if_needed_next(const Waits *waits, const Fact *fact, int32_t index) {
    enum { OLD = 3 };
    const Step *next = &waits->checker->steps[index + 1];
    if (!fact->count || !step_access(next, ROLE_READ | ROLE_WRITE, fact->reg, fact->count))
        return;
    bool read = step_access(next, ROLE_READ, fact->reg, fact->count);
    RuleId rule = read ? pendings[fact->kind].if_read : pendings[fact->kind].if_written;
    if (rule != NO_RULE)
        checker_note_near_miss(waits->checker, rule, index + 1, fact,
                               fact->kind << 8 | (fact->age < OLD ? fact->age : OLD));
}

static void finish_operations(const Waits *waits, Facts *facts, const Step *step, int32_t index) {
    VEC_EACH (fact, facts) {
        unsigned counter = waits->counter[fact->kind];
        if (step->form == INST_WAIT && fact->age == step->waits[counter])
            note_if_needed_next(waits, fact, index);
        // A callee waits for all but the stores.
        if (step->form == INST_CALL ? counter != COUNTER_VS : fact->age >= step->waits[counter])
            fact->flags |= FACT_FINISHED;
        if ((is_flat(fact) && fact->other_age >= step->waits[COUNTER_LGKM]) ||
            (step->form == INST_BARRIER_WAIT && fact->reg == REG_SCC))
            fact->flags |= FACT_FINISHED;
    }
    drop_finished(facts);
}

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
        if (is_one_of(fact, PLAIN_LOADS) && fact->reg != REG_NONE)
            fact->flags = (fact->flags & ~FACT_OTHER_LANES) | (change == LANES_TURNED ? FACT_OTHER_LANES : 0);
}

// ---- Checking

// An error's remedy would finish the operation, so it is dropped: one missing wait is one report.
static void report(const Waits *waits, Fact *fact, Violation violation) {
    Checker *checker = waits->checker;
    if (!checker_wants(checker, violation.rule, violation.advisory))
        return;
    Counter counter = waits->counter[fact->kind];
    const char *wait = counter_wait_text(checker->pass, counter, fact->age, checker->generation);
    if (is_flat(fact))
        wait = arena_printf(checker->pass, "%s` and `%s",
                            counter_wait_text(checker->pass, counter, 0, checker->generation),
                            counter_wait_text(checker->pass, COUNTER_LGKM, 0, checker->generation));
    const Inst *inst = checker->steps[violation.at].inst;
    violation.fact = fact;
    violation.remedy =
        arena_printf(checker->pass, "put `%s` before %s", wait, inst ? inst->mnemonic : "the end");
    if (fact->count && violation.rule != RULE_WAIT_EXP_EXEC)
        violation.specifics = register_name(checker->pass, fact->reg, fact->count);
    checker_report(checker, violation);
    if (!violation.advisory && chip_is_in(checker->chip, rule_at(violation.rule)->errors))
        fact->flags |= FACT_FINISHED;
}

typedef enum { CONFLICT_NONE, CONFLICT_ADVISORY, CONFLICT_ERROR } Conflict;

// A write over a pending result is safe if it is itself a result that must arrive later.
static Conflict overwrite_conflict(const Waits *waits, const Fact *fact, const Step *step) {
    Generation generation = waits->checker->generation;
    Pending kind = operation_of(step);
    if (is_one_of(fact, PLAIN_LOADS) && generation >= GFX12)
        return kind == fact->kind && (fact->flags & FACT_OTHER_LANES) ? CONFLICT_ADVISORY : CONFLICT_ERROR;
    // gfx7 and gfx8 reach global memory with flat loads, which then return in order with other loads.
    if (fact->kind == PENDING_FLAT_LOAD && generation <= GFX8 && (PLAIN_LOADS >> kind & 1))
        return CONFLICT_ADVISORY;
    if (kind != fact->kind)
        return CONFLICT_ERROR;
    if (is_one_of(fact, PLAIN_LOADS)) {
        bool either =
            (fact->flags & FACT_EITHER_KIND) ||
            (step->form == INST_POINT_SAMPLE && CHIP_HAS(waits->checker->chip, POINT_SAMPLE_AS_LOAD));
        return either ? CONFLICT_ERROR : CONFLICT_NONE;
    }
    return is_one_of(fact, PENDING(LDS) | PENDING(GDS) | PENDING(LDSDIR)) ? CONFLICT_ADVISORY
                                                                          : CONFLICT_ERROR;
}

// Whether an access needs the value that is pending. A d16 load merges with it only when it arrives itself.
static bool needs_value(const Waits *waits, const Fact *fact, const Step *step, const RegisterUse *access) {
    if (!(access->roles & ROLE_READ) || pendings[fact->kind].if_read == NO_RULE)
        return false;
    if (!(step->traits & IS_D16) || !(access->roles & ROLE_OLD_VALUE))
        return true;
    if (is_one_of(fact, PLAIN_LOADS))
        return waits->checker->generation >= GFX12 && !halves_differ(fact->half, access->half);
    return operation_of(step) != fact->kind;
}

static void check_registers(const Waits *waits, Fact *fact, const Step *step, int32_t index) {
    Conflict read = CONFLICT_NONE, write = CONFLICT_NONE;
    for (const RegisterUse *access = step->accesses; access < step->accesses + step->access_count; access++) {
        if (!access_overlaps(access, fact->reg, fact->count))
            continue;
        bool mild = is_one_of(fact, FLAT_GUESSES) ||
                    (waits->checker->generation >= GFX11 && halves_differ(fact->half, access->half));
        Conflict most = mild ? CONFLICT_ADVISORY : CONFLICT_ERROR;
        if (needs_value(waits, fact, step, access)) {
            read = most > read ? most : read;
        } else if (access->roles & ROLE_WRITE) {
            Conflict conflict = overwrite_conflict(waits, fact, step);
            conflict = conflict < most ? conflict : most;
            write = conflict > write ? conflict : write;
        }
    }
    RuleId if_written = fact->reg == REG_EXEC && pendings[fact->kind].if_read == NO_RULE
                            ? RULE_WAIT_EXP_EXEC
                            : pendings[fact->kind].if_written;
    if (read != CONFLICT_NONE)
        report(waits, fact, (Violation){pendings[fact->kind].if_read, read == CONFLICT_ADVISORY, index});
    if (write > read ||
        (write && !checker_wants(waits->checker, pendings[fact->kind].if_read, read == CONFLICT_ADVISORY)))
        report(waits, fact, (Violation){if_written, write == CONFLICT_ADVISORY, index});
}

static void check_boundary(const Waits *waits, const Boundary *boundary, Facts *facts, int32_t index) {
    VEC_EACH (fact, facts)
        if (is_one_of(fact, boundary->pending) && (fact->reg != REG_NONE) == boundary->registers_only)
            report(waits, fact, (Violation){boundary->rule, boundary->advisory, index});
}

static void check_step(const Waits *waits, Facts *facts, const Step *step, int32_t index) {
    bool finished = false;
    VEC_EACH (fact, facts) {
        if (fact->kind >= PENDING_CALLER) {
            if (step->access_count)
                report(waits, fact, (Violation){RULE_WAIT_ENTRY, false, index});
        } else if (fact->count && step_access(step, ROLE_READ | ROLE_WRITE, fact->reg, fact->count)) {
            check_registers(waits, fact, step, index);
        }
        finished |= fact->flags & FACT_FINISHED;
    }
    // Only a shader has an epilog to run into.
    bool exempt = step->form == INST_EPILOG && waits->checker->function->kind != FUNCTION_SHADER;
    for (size_t i = 0; i < waits->boundary_count && !exempt; i++) {
        const Boundary *boundary = waits->boundaries[i];
        if (((step->traits & boundary->traits) || step_has_form(step, boundary->forms)) &&
            !(step->traits & boundary->unless)) {
            check_boundary(waits, boundary, facts, index);
            finished = true;
        }
    }
    if (finished)
        drop_finished(facts);
}

static void transfer(void *context, Facts *facts, int32_t index) {
    const Waits *waits = context;
    const Step *step = &waits->checker->steps[index];
    if (facts->count) {
        if (step_has_form(step, FORM(WAIT) | FORM(INTERP) | FORM(INTERP_F16) | FORM(BARRIER_WAIT)))
            finish_operations(waits, facts, step, index);
        check_step(waits, facts, step, index);
        if (step->form == INST_CALL)
            finish_operations(waits, facts, step, index);
        if (waits->checker->generation >= GFX12 && step_access(step, ROLE_WRITE, REG_EXEC, 2))
            follow_lanes(facts, step);
    }
    start_operations(waits, facts, step, index);
}

void check_waits(Checker *checker) {
    Waits waits = {checker};
    Facts facts = checker_begin_pass(checker);
    for (Pending kind = 0; kind < PENDING_CALLER; kind++) {
        waits.counter[kind] = counter_on(pendings[kind].counter, checker->generation);
        int group = pendings[kind].group;
        waits.group[kind] = group < COUNTER_COUNT ? (int)counter_on(group, checker->generation) : group;
    }
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++) {
        Pending kind = PENDING_CALLER + counter;
        waits.capacity[counter] = counter_limit(counter, checker->generation);
        waits.counter[kind] = counter;
        waits.group[kind] = GROUP_UNORDERED;
        if (checker->function->kind == FUNCTION_CALLABLE && counter != COUNTER_VS &&
            counter_on(counter, checker->generation) == counter)
            facts_add(&facts, (Fact){.reg = REG_NONE, .kind = kind, .producer = NO_INST});
    }
    for (const Boundary *boundary = boundaries; boundary < boundaries + COUNT_OF(boundaries); boundary++)
        if (checker_wants(checker, boundary->rule, boundary->advisory) &&
            (!boundary->chips || chip_is_in(checker->chip, boundary->chips)))
            waits.boundaries[waits.boundary_count++] = boundary;
    flow_solve(checker->flow, &facts, transfer, &waits);
}

#include "oracle/verify/pending.h"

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
    GROUP_ASYNC_STORE,
    GROUP_UNORDERED,
} Group;

// clang-format off
static const struct {
    Counter counter;
    int group; // Group; a Counter stands for the group of its ordinary operations
} pendings[PENDING_CALLER] = {
    [PENDING_LOAD]            = {COUNTER_VM,     COUNTER_VM},
    [PENDING_SAMPLE]          = {COUNTER_SAMPLE, COUNTER_SAMPLE},
    [PENDING_BVH]             = {COUNTER_BVH,    COUNTER_BVH},
    [PENDING_STORE]           = {COUNTER_VS,     COUNTER_VS},
    [PENDING_SCRATCH_STORE]   = {COUNTER_VS,     COUNTER_VS},
    [PENDING_LOAD_TO_LDS]     = {COUNTER_VM,     COUNTER_VM},
    [PENDING_INVALIDATE]      = {COUNTER_VM,     COUNTER_VM},
    [PENDING_WRITE_BACK]      = {COUNTER_VS,     COUNTER_VS},
    [PENDING_NEAR_INVALIDATE] = {COUNTER_VM,     COUNTER_VM},
    [PENDING_NEAR_WRITE_BACK] = {COUNTER_VS,     COUNTER_VS},
    [PENDING_FLAT_LOAD]       = {COUNTER_VM,     COUNTER_VM},
    [PENDING_FLAT_STORE]      = {COUNTER_VS,     COUNTER_VS},
    [PENDING_FLAT_IN_LDS]     = {COUNTER_LGKM,   GROUP_LDS},
    [PENDING_LDS]             = {COUNTER_LGKM,   GROUP_LDS},
    [PENDING_GDS]             = {COUNTER_LGKM,   GROUP_GDS},
    [PENDING_LDSDIR]          = {COUNTER_EXP,    GROUP_LDSDIR},
    [PENDING_SCALAR]          = {COUNTER_KM,     GROUP_UNORDERED},
    [PENDING_MESSAGE]         = {COUNTER_KM,     GROUP_MESSAGE},
    [PENDING_POSITION]        = {COUNTER_EXP,    GROUP_POSITION},
    [PENDING_PARAMETER]       = {COUNTER_EXP,    GROUP_PARAMETER},
    [PENDING_OTHER_EXPORT]    = {COUNTER_EXP,    GROUP_OTHER_EXPORT},
    [PENDING_GDS_LOCK]        = {COUNTER_EXP,    GROUP_GDS_LOCK},
    [PENDING_STORE_LOCK]      = {COUNTER_EXP,    GROUP_STORE_LOCK},
    [PENDING_ASYNC_LOAD]      = {COUNTER_ASYNC,  COUNTER_ASYNC},
    [PENDING_ASYNC_STORE]     = {COUNTER_ASYNC,  GROUP_ASYNC_STORE},
    [PENDING_ASYNC_ARRIVAL]   = {COUNTER_ASYNC,  COUNTER_ASYNC},
    [PENDING_TENSOR]          = {COUNTER_TENSOR, COUNTER_TENSOR},
};
// clang-format on

Counting counting_new(Checker *checker) {
    Counting counting = {checker};
    for (Pending kind = 0; kind < PENDING_CALLER; kind++) {
        int group = pendings[kind].group;
        counting.counter[kind] = counter_on(pendings[kind].counter, checker->generation);
        counting.group[kind] = group < COUNTER_COUNT ? (int)counter_on(group, checker->generation) : group;
    }
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++) {
        counting.capacity[counter] = counter_limit(counter, checker->generation);
        counting.counter[PENDING_CALLER + counter] = counter;
        counting.group[PENDING_CALLER + counter] = GROUP_UNORDERED;
    }
    return counting;
}

void facts_hold(Facts *facts, const Step *step, unsigned roles, unsigned lowest, Fact fact) {
    for (const RegisterUse *access = step->accesses; access < step->accesses + step->access_count; access++) {
        if (!(access->roles & roles) || access->reg < lowest)
            continue;
        fact.reg = access->reg;
        fact.count = access->count;
        fact.half = access->half;
        facts_add(facts, fact);
    }
}

void facts_drop_finished(Facts *facts) {
    size_t kept = 0;
    VEC_EACH (fact, facts)
        if (!(fact->flags & FACT_FINISHED))
            facts->items[kept++] = *fact;
    facts->count = kept;
}

const char *remedy_before(const Checker *checker, const char *wait, int32_t index) {
    const Inst *inst = checker->steps[index].inst;
    return arena_printf(checker->pass, "put `%s` before %s", wait, inst ? inst->mnemonic : "the end");
}

bool halves_interfere(Generation generation) {
    return generation < GFX13;
}

// ---- What an instruction starts

static Pending export_kind(const Inst *inst) {
    enum { POSITION_FIRST = 12, POSITION_LAST = 16, PARAMETER_FIRST = 32 };
    int32_t target = inst_modifier(inst, MOD_EXP_TARGET, 0);
    if (target >= POSITION_FIRST && target <= POSITION_LAST)
        return PENDING_POSITION;
    return target >= PARAMETER_FIRST ? PENDING_PARAMETER : PENDING_OTHER_EXPORT;
}

// A gfx12.0 device has one L2, so it has nothing to write back for itself. Later ones may have several.
static bool writes_back_far(const Step *step, Generation generation) {
    return generation < GFX12 || step_scope(step) >= (generation == GFX12 ? SCOPE_SYS : SCOPE_DEV);
}

static Pending access_kind(const Step *step) {
    if (step->traits & IS_FLAT)
        return step->traits & LOADS_RESULT ? PENDING_FLAT_LOAD : PENDING_FLAT_STORE;
    if (!(step->traits & LOADS_RESULT))
        return step->traits & IS_SCRATCH ? PENDING_SCRATCH_STORE : PENDING_STORE;
    if (step->traits & IS_LDS_DMA)
        return PENDING_LOAD_TO_LDS;
    return step->traits & IS_SAMPLER ? PENDING_SAMPLE : step->form == INST_BVH ? PENDING_BVH : PENDING_LOAD;
}

Pending started_by(const Step *step, Generation generation) {
    switch (step->form) {
    case INST_INVALIDATE:
    case INST_INVALIDATE_OTHER:
    case INST_PREFETCH:
        return PENDING_COUNT;
    case INST_GLOBAL_INV:
        return step_scope(step) >= SCOPE_DEV ? PENDING_INVALIDATE : PENDING_NEAR_INVALIDATE;
    case INST_WRITE_BACK:
        return writes_back_far(step, generation) ? PENDING_WRITE_BACK : PENDING_NEAR_WRITE_BACK;
    case INST_ASYNC:
        if (step->traits & IS_DS)
            return PENDING_ASYNC_ARRIVAL;
        return step->traits & IS_STORE ? PENDING_ASYNC_STORE : PENDING_ASYNC_LOAD;
    case INST_TENSOR:
        return PENDING_TENSOR;
    case INST_BARRIER_QUERY:
        return PENDING_SCALAR;
    case INST_MESSAGE:
    case INST_GS_DONE:
    case INST_MESSAGE_RETURN:
        return PENDING_MESSAGE;
    default:
        break;
    }
    if (step->traits & IS_VMEM)
        return access_kind(step);
    if (step->traits & (IS_DS | IS_LDSDIR))
        return step->traits & IS_LDS ? PENDING_LDS : step->traits & IS_GDS ? PENDING_GDS : PENDING_LDSDIR;
    return step->traits & IS_SMEM ? PENDING_SCALAR : PENDING_COUNT;
}

Counter own_counter(const Counting *counting, const Step *step) {
    Pending kind = started_by(step, counting->checker->generation);
    return kind == PENDING_COUNT ? COUNTER_COUNT : counting->counter[kind];
}

bool may_run_as_load(const Step *step, const Chip *chip) {
    return step->form == INST_POINT_SAMPLE && CHIP_HAS(chip, POINT_SAMPLE_AS_LOAD);
}

// `other_age` is the number of later operations on the export counter, whatever their group.
static void grow_older(const Counting *counting, Facts *facts, Pending kind) {
    unsigned group = counting->group[kind];
    bool flat = kind == PENDING_FLAT_LOAD || kind == PENDING_FLAT_STORE;
    bool exports = counting->counter[kind] == COUNTER_EXP, finished = false;
    VEC_EACH (fact, facts) {
        unsigned own = counting->group[fact->kind], counter = counting->counter[fact->kind];
        fact->age += own != GROUP_UNORDERED && (own == group || (flat && own == GROUP_LDS));
        fact->other_age += exports && counter == COUNTER_EXP;
        // The wave stalls rather than overflow a counter, so no more operations are pending than it holds.
        if (fact->age >= counting->capacity[counter] || fact->other_age >= counting->capacity[counter]) {
            fact->flags |= FACT_FINISHED;
            finished = true;
        }
    }
    if (finished)
        facts_drop_finished(facts);
}

static Fact issue(const Counting *counting, Facts *facts, int32_t index, Pending kind) {
    grow_older(counting, facts, kind);
    Fact fact = {.reg = REG_NONE, .kind = kind, .producer = index};
    facts_add(facts, fact);
    return fact;
}

static void start_delivery(const Counting *counting, Facts *facts, int32_t index, Pending kind) {
    const Step *step = &counting->checker->steps[index];
    Fact fact = issue(counting, facts, index, kind);
    fact.flags = may_run_as_load(step, counting->checker->chip) ? FACT_EITHER_KIND : 0;
    facts_hold(facts, step, ROLE_WRITE, 0, fact);
    if (kind == PENDING_FLAT_LOAD && checker_wants(counting->checker, RULE_WAIT_FLAT, true))
        facts_hold(facts, step, ROLE_WRITE, 0, (Fact){.kind = PENDING_FLAT_IN_LDS, .producer = index});
}

void pending_start(const Counting *counting, Facts *facts, int32_t index) {
    const Checker *checker = counting->checker;
    const Step *step = &checker->steps[index];
    Pending kind = started_by(step, checker->generation);
    if (kind != PENDING_COUNT)
        start_delivery(counting, facts, index, kind);
    if (step->traits & (IS_EXP | IS_GDS)) {
        Fact lock =
            issue(counting, facts, index, step->traits & IS_EXP ? export_kind(step->inst) : PENDING_GDS_LOCK);
        facts_hold(facts, step, ROLE_READ, REG_EXEC, lock);
    }
    if (checker->generation == GFX6 && (step->traits & IS_VMEM) && (step->traits & (IS_STORE | IS_ATOMIC)))
        facts_hold(facts, step, ROLE_STORE_DATA, REG_VGPR, issue(counting, facts, index, PENDING_STORE_LOCK));
}

// ---- What finishes

// The counters that a callable function starts by waiting for.
static bool callee_waits_for(Counter counter) {
    return counter != COUNTER_VS && counter != COUNTER_X && counter != COUNTER_ASYNC &&
           counter != COUNTER_TENSOR;
}

void pending_from_caller(const Counting *counting, Facts *facts) {
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        if (callee_waits_for(counter) && counter_exists(counter, counting->checker->generation))
            facts_add(facts, (Fact){.reg = REG_NONE, .kind = PENDING_CALLER + counter, .producer = NO_INST});
}

// Once a barrier has opened, s_barrier_signal_isfirst has its answer. M0 may name any barrier.
static bool answers(const Step *wait, const Step *query) {
    if (query->form != INST_BARRIER_QUERY || !(query->traits & WRITES_FLAG) || !query->inst->operand_count)
        return false;
    return query->inst->operands[0].kind != OPERAND_INT ||
           inst_immediate(query->inst) == inst_immediate(wait->inst);
}

void pending_finish(const Counting *counting, Facts *facts, const Step *step) {
    VEC_EACH (fact, facts) {
        Counter counter = counting->counter[fact->kind];
        if (step->form == INST_CALL ? callee_waits_for(counter) : fact->age >= step->waits[counter])
            fact->flags |= FACT_FINISHED;
        if (step->form == INST_BARRIER_WAIT && fact->reg == REG_SCC &&
            answers(step, &counting->checker->steps[fact->producer]))
            fact->flags |= FACT_FINISHED;
    }
    facts_drop_finished(facts);
}

// With XNACK, an access whose address faults is issued again from its registers, so those may not change
// until the address has been translated. gfx12.5 counts such accesses on xcnt. A fact is a source of one; its
// age is the number of later vector accesses, as those are translated in order. Scalar ones are not.
// Its `other_reg` is the access's own counter, and its `other_age` the number of later accesses on that.
//
// A branch waits for xcnt by itself, so facts come by one path only. That is why one fact may finish another.
#include "oracle/verify/pending.h"

typedef enum { ACCESS_SCALAR, ACCESS_VECTOR, ACCESS_FLAT_OR_ATOMIC } AccessKind;

// The hardware waits for every translation at these, as at a branch.
#define DRAINING_FORMS                                                                                  \
    (FORM(CALL) | FORM(SETPC) | FORM(JUMP) | FORM(TRAP) | FORM(SETREG) | FORM(GETREG) | FORM(MESSAGE) | \
     FORM(MESSAGE_RETURN) | FORM(DEALLOC) | FORM(BARRIER_WAIT))

// These count, but LLVM guards none of their sources.
#define UNGUARDED_FORMS (FORM(GLOBAL_INV) | FORM(WRITE_BACK) | FORM(PREFETCH) | FORM(ASYNC))

typedef struct {
    Checker *checker;
    Counting counting;
    bool advisory; // nothing shows that the code is meant to run with XNACK
} Translations;

// Of the barrier queries, that is s_barrier_signal_isfirst alone.
static bool signals_barrier(const Step *step) {
    return step->inst->is.opcode == OPC_S_BARRIER_SIGNAL ||
           (step->form == INST_BARRIER_QUERY && (step->traits & WRITES_FLAG) && step->inst->operand_count);
}

static bool drains(const Step *step) {
    return (step->traits & IS_BRANCH) || step_has_form(step, DRAINING_FORMS) || signals_barrier(step) ||
           step->inst->is.opcode == OPC_S_SET_VGPR_MSB;
}

static bool is_vector_access(const Step *step) {
    return (step->traits & IS_VMEM) && step->form != INST_TENSOR;
}

// The age from which vector accesses are translated before the step starts, or NO_WAIT.
static unsigned vector_wait(const Facts *facts, const Step *step) {
    unsigned wait = step->traits & IS_SMEM ? 0 : step->waits[COUNTER_X];
    VEC_EACH (fact, facts) {
        bool has_finished = fact->kind != ACCESS_SCALAR && fact->other_reg != COUNTER_COUNT &&
                            fact->other_age >= step->waits[fact->other_reg];
        // A load can deliver its result only after its own translation.
        bool comes_first = is_vector_access(step) && step_access(step, ROLE_WRITE, fact->reg, fact->count);
        if ((has_finished || comes_first) && fact->age < wait)
            wait = fact->age;
    }
    return wait;
}

static void finish(Facts *facts, const Step *step) {
    unsigned wait = vector_wait(facts, step);
    bool scalars = is_vector_access(step) || step->waits[COUNTER_X] == 0 || step->waits[COUNTER_KM] == 0;
    VEC_EACH (fact, facts)
        if (fact->kind == ACCESS_SCALAR ? scalars : fact->age >= wait)
            fact->flags |= FACT_FINISHED;
    facts_drop_finished(facts);
}

static bool overwrites(const Step *step, const Fact *fact) {
    for (const RegisterUse *access = step->accesses; access < step->accesses + step->access_count; access++)
        if ((access->roles & ROLE_WRITE) && access_overlaps(access, fact->reg, fact->count) &&
            ((step->traits & IS_VALU) || !halves_differ(fact->half, access->half)))
            return true;
    return false;
}

// Reports the youngest conflict, and goes on as if its remedy were there.
static void check(const Translations *translations, Facts *facts, int32_t index) {
    Checker *checker = translations->checker;
    const Step *step = &checker->steps[index];
    // LLVM waits before the first of a run of atomics only, and lets flat accesses be part of the run.
    bool atomic = (step->traits & IS_ATOMIC) && (step->traits & (IS_FLAT | IS_GLOBAL));
    const Fact *youngest = NULL;
    VEC_EACH (fact, facts)
        if ((atomic ? fact->kind == ACCESS_VECTOR : overwrites(step, fact)) &&
            (!youngest || fact->age < youngest->age))
            youngest = fact;
    if (!youngest)
        return;
    unsigned wait = atomic ? 0 : youngest->age;
    const char *text = counter_wait_text(checker->pass, COUNTER_X, wait, checker->generation);
    checker_report(checker,
                   (Violation){atomic ? RULE_WAIT_XCNT_ATOMIC : RULE_WAIT_XCNT, translations->advisory, index,
                               youngest,
                               atomic ? NULL : register_name(checker->pass, youngest->reg, youngest->count),
                               remedy_before(checker, text, index)});
    VEC_EACH (fact, facts)
        fact->flags |= fact->age >= wait ? FACT_FINISHED : 0;
    facts_drop_finished(facts);
}

static void start_vector_access(const Translations *translations, Facts *facts, int32_t index) {
    const Checker *checker = translations->checker;
    const Step *step = &checker->steps[index];
    Counter counter = own_counter(&translations->counting, step);
    VEC_EACH (fact, facts) {
        fact->other_age += fact->other_reg == counter;
        fact->flags |= ++fact->age >= counter_limit(COUNTER_X, checker->generation) ? FACT_FINISHED : 0;
    }
    facts_drop_finished(facts);
    AccessKind kind = step->traits & (IS_FLAT | IS_ATOMIC) ? ACCESS_FLAT_OR_ATOMIC : ACCESS_VECTOR;
    if (!step_has_form(step, UNGUARDED_FORMS))
        facts_hold(facts, step, ROLE_SOURCE | ROLE_HIDDEN_SOURCE, 0,
                   (Fact){.other_reg = counter, .kind = kind, .producer = index});
}

static void transfer(void *context, Facts *facts, int32_t index) {
    const Translations *translations = context;
    const Step *step = &translations->checker->steps[index];
    if (!step->inst || drains(step)) {
        facts->count = 0;
        return;
    }
    finish(facts, step);
    check(translations, facts, index);
    if (is_vector_access(step))
        start_vector_access(translations, facts, index);
    else if (step->traits & IS_SMEM)
        facts_hold(facts, step, ROLE_SOURCE, 0, (Fact){.kind = ACCESS_SCALAR, .producer = index});
}

// ---- Whether the code is meant for XNACK. Assembly does not say, but only such code has these instructions.

static bool sets_replay_mode(const Inst *inst) {
    enum { REPLAY_MODE_BIT = 25 };
    return inst->is.form == INST_SETREG && inst->operand_count &&
           inst->operands[0].value == (REPLAY_MODE_BIT << 6 | (REG_MODE - REG_HARDWARE));
}

// The wait before an atomic or volatile access tells nothing: -O0 has it even without XNACK.
static bool starts_for_replay(const MachineFunction *function, size_t length) {
    bool waited = false;
    for (size_t i = 0; i < length && i < function->insts.count; i++) {
        const Inst *inst = &function->insts.items[i];
        if (sets_replay_mode(inst) ||
            (waited && (inst->is.family == FAMILY_VALU || inst->is.family == FAMILY_SALU)))
            return true;
        waited = inst->is.opcode == OPC_S_WAIT_XCNT || (waited && inst->is.family == FAMILY_SOPP);
    }
    return false;
}

static bool is_meant_for_replay(const Program *program, const MachineFunction *function) {
    enum { PROLOGUE = 8 };
    if (starts_for_replay(function, SIZE_MAX))
        return true;
    VEC_EACH (other, &program->functions)
        if (function->kind == FUNCTION_CALLABLE && starts_for_replay(other, PROLOGUE))
            return true;
    return false;
}

void check_translations(Checker *checker, const Program *program) {
    if (!counter_exists(COUNTER_X, checker->generation) || !CHIP_HAS(checker->chip, XNACK))
        return;
    Translations translations = {checker, counting_new(checker),
                                 !is_meant_for_replay(program, checker->function)};
    Facts facts = checker_begin_pass(checker);
    flow_solve(checker->flow, &facts, transfer, &translations);
}

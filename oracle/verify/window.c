#include "oracle/verify/window.h"

enum { FACT_LATENT = 1 << 0, FACT_DISPUTED = 1 << 1 };

static const struct {
    uint16_t first, count;
} classes[] = {
    [REGS_ANY] = {0, REG_COUNT},
    [REGS_SAME] = {0, REG_COUNT},
    [REGS_SGPR] = {0, REG_VCC},
    [REGS_SGPR_OR_VCC] = {0, REG_M0},
    [REGS_SCALAR] = {0, REG_SCC},
    [REGS_VECTOR] = {REG_VGPR, REG_COUNT - REG_VGPR},
    [REGS_VGPR] = {REG_VGPR, REG_AGPR - REG_VGPR},
    [REGS_AGPR] = {REG_AGPR, REG_COUNT - REG_AGPR},
    [REGS_VCC] = {REG_VCC, 2},
    [REGS_EXEC] = {REG_EXEC, 2},
    [REGS_M0] = {REG_M0, 1},
    [REGS_LDS_DIRECT] = {REG_LDS_DIRECT, 1},
    [REGS_HARDWARE] = {REG_HARDWARE, REG_VGPR - REG_HARDWARE},
    [REGS_MODE] = {REG_MODE, 1},
    [REGS_TRAPSTS] = {REG_TRAPSTS, 1},
    [REGS_VSKIP] = {REG_VSKIP, 1},
    [REGS_S102] = {102, 1},
    [REGS_S103] = {103, 1},
    [REGS_SCRATCH_BASE_LO] = {REG_FLAT_SCRATCH_BASE, 1},
    [REGS_SCRATCH_BASE_HI] = {REG_FLAT_SCRATCH_BASE + 1, 1},
};

typedef struct {
    Checker *checker;
    const Window *window;
    bool keeps_disputed; // advisories are wanted
    unsigned open_at;    // Opening, in this function
} Scan;

static bool has_kind(const Pattern *pattern, const Step *step) {
    return ((step->traits & pattern->is) || step_has_form(step, pattern->forms)) &&
           !(step->traits & pattern->unless) && !step_has_form(step, pattern->unless_forms);
}

static bool matches(const Pattern *pattern, const Step *step) {
    return has_kind(pattern, step) &&
           (!pattern->roles ||
            step_access(step, pattern->roles, classes[pattern->regs].first, classes[pattern->regs].count));
}

static bool has_trigger(const Window *window) {
    return window->trigger.is || window->trigger.forms;
}

// ---- Opening

static void open_registers(const Window *window, Facts *facts, Fact fact, unsigned first, unsigned count) {
    fact.flags = has_trigger(window) ? FACT_LATENT : 0;
    fact.count = window->whole_pairs ? 2 : 1;
    for (fact.reg = first - first % fact.count; fact.reg < first + count; fact.reg += fact.count)
        facts_add(facts, fact);
}

static void open_without_producer(const Window *window, Facts *facts, int32_t call) {
    RegisterClass regs = window->producer.regs;
    open_registers(window, facts, (Fact){.producer = call}, regs ? classes[regs].first : REG_NONE,
                   regs ? classes[regs].count : 1);
}

static void open_at_producer(const Window *window, Facts *facts, const Step *step, int32_t index) {
    const Pattern *producer = &window->producer;
    if (!producer->roles)
        open_registers(window, facts, (Fact){.producer = index}, REG_NONE, 1);
    for (const RegisterUse *access = step->accesses; access < step->accesses + step->access_count; access++)
        if ((access->roles & producer->roles) &&
            access_overlaps(access, classes[producer->regs].first, classes[producer->regs].count))
            open_registers(window, facts, (Fact){.producer = index, .half = access->half}, access->reg,
                           access->count);
}

static void pull_trigger(const Window *window, Facts *facts, const Step *step, int32_t index) {
    for (size_t i = 0, count = facts->count; i < count; i++) {
        Fact fact = facts->items[i];
        if (!(fact.flags & FACT_LATENT))
            continue;
        fact.flags &= ~FACT_LATENT;
        if (!window->trigger.roles) {
            facts_add(facts, fact);
            continue;
        }
        for (unsigned reg = fact.reg; reg < fact.reg + fact.count; reg++)
            if (step_access(step, window->trigger.roles, reg, 1))
                facts_add(facts, (Fact){.reg = reg, .count = 1, .flags = fact.flags, .producer = index});
    }
}

// LLVM looks back for the producer only as far as the previous write of the register.
static void dispute_rewritten(Facts *facts, const Step *step) {
    VEC_EACH (fact, facts)
        if ((fact->flags & FACT_LATENT) && step_access(step, ROLE_WRITE, fact->reg, 1))
            fact->flags |= FACT_DISPUTED;
}

// ---- Closing

static unsigned distance_of(const Window *window, const Step *step) {
    if (window->unit == UNIT_WAIT_STATES)
        return window->needs ? step->wait_states : 0;
    if (window->unit == UNIT_SCALAR_WRITES)
        return (step->traits & (IS_SALU | IS_VALU)) && step_access(step, ROLE_WRITE, 0, REG_SCC + 1);
    return (step->traits & (window->unit == UNIT_VALUS ? IS_VALU : IS_SALU)) != 0;
}

static bool drains_own_counter(const Checker *checker, const Step *step, const Fact *fact) {
    const Step *producer = &checker->steps[fact->producer];
    return step->waits[inst_counter(producer->inst, checker->generation)] == 0 ||
           ((producer->traits & IS_FLAT) && (step->traits & DRAINS_LGKM));
}

// Whether another unit replaces the value that the window is about. ACO then drops the hazard, and LLVM
// does not.
static bool replaces_value(const Scan *scan, const Step *step, const Fact *fact) {
    const Window *window = scan->window;
    if (!((has_trigger(window) ? window->trigger : window->producer).roles & ROLE_WRITE))
        return false;
    bool by_valu = scan->checker->steps[fact->producer].traits & IS_VALU;
    return by_valu != ((step->traits & IS_VALU) != 0) && step_access(step, ROLE_WRITE, fact->reg, 1);
}

// Takes an open window across a step, and returns whether it stays open.
static bool stays_open(const Scan *scan, const Step *step, Fact *fact) {
    const Window *window = scan->window;
    if (matches(&window->closed_by, step))
        return false;
    unsigned age = fact->age + distance_of(window, step);
    if (window->needs && age >= window->needs)
        return false;
    fact->age = window->disputed_at && age > window->disputed_at ? window->disputed_at : age;
    if (step->form == INST_TRANS && window->unit == UNIT_VALUS && fact->kind < 2)
        fact->kind++;
    if (window->closed_by_trans && fact->kind >= window->closed_by_trans)
        return false;

    bool drained = window->own_counter && (step->traits & WAITS_ON_COUNTER) &&
                   drains_own_counter(scan->checker, step, fact);
    if (drained && window->own_counter == OWN_COUNTER_CLOSES)
        return false;
    if (drained || matches(&window->disputed_by, step) ||
        (window->disputed_at && age >= window->disputed_at) ||
        (fact->producer != NO_INST && replaces_value(scan, step, fact)))
        fact->flags |= FACT_DISPUTED;
    return true;
}

// The step has closed a window. Without it, would the next one have broken the rule?
static void note_if_just_in_time(const Scan *scan, int32_t index, const Fact *fact) {
    const Pattern *consumer = &scan->window->consumer;
    const Step *step = &scan->checker->steps[index], *next = step + 1;
    if (index < scan->checker->count && matches(consumer, next) &&
        (consumer->regs != REGS_SAME || step_access(next, consumer->roles, fact->reg, 1)))
        checker_note_near_miss(scan->checker, scan->window->rule, index + 1, fact, step->form);
}

static void cross(const Scan *scan, Facts *facts, const Step *step, int32_t index) {
    bool latent_closed = matches(&scan->window->latent_closed_by, step);
    unsigned latent_flags = matches(&scan->window->latent_disputed_by, step) ? FACT_DISPUTED : 0;
    size_t kept = 0;
    VEC_EACH (fact, facts) {
        bool latent = fact->flags & FACT_LATENT;
        fact->flags |= latent ? latent_flags : 0;
        bool stays = latent ? !latent_closed : stays_open(scan, step, fact);
        if (!stays && !latent)
            note_if_just_in_time(scan, index, fact);
        if (stays && (scan->keeps_disputed || !(fact->flags & FACT_DISPUTED)))
            facts->items[kept++] = *fact;
    }
    facts->count = kept;
}

// ---- Consuming

static const char *const unit_names[] = {[UNIT_WAIT_STATES] = "wait states",
                                         [UNIT_VALUS] = "VALU instructions",
                                         [UNIT_SALUS] = "SALU instructions",
                                         [UNIT_SCALAR_WRITES] = "scalar writes"};

static void report(const Scan *scan, const Fact *fact, int32_t index, bool advisory) {
    Checker *checker = scan->checker;
    const Window *window = scan->window;
    const char *name = fact->reg == REG_NONE ? NULL : register_name(checker->pass, fact->reg, 1);
    Violation violation = {window->rule, advisory, index, fact, name, window->remedy};
    if (window->needs && !window->spares && (!window->remedy || window->needs > 1))
        violation.specifics =
            arena_printf(checker->pass, "%s%s%u of %u %s", name ? name : "", name ? " has " : "", fact->age,
                         window->needs, unit_names[window->unit]);
    if (!window->remedy)
        violation.remedy = arena_printf(checker->pass, "put `s_nop %u` before %s",
                                        window->needs - fact->age - 1, checker->steps[index].inst->mnemonic);
    checker_report(checker, violation);
}

// One missing wait is one report, so the windows that the remedy would close are dropped.
static void consume(const Scan *scan, Facts *facts, const Step *step, int32_t index) {
    const Window *window = scan->window;
    if (scan->checker->waits_are_implied && (step->traits & DRAINS_SA_SDST) &&
        matches(&window->closed_by, step))
        return;
    for (size_t i = 0; i < facts->count;) {
        Fact fact = facts->items[i++];
        if (fact.flags & FACT_LATENT)
            continue;
        bool advisory = window->advisory || (fact.flags & FACT_DISPUTED);
        if (window->consumer.regs == REGS_SAME) {
            const RegisterUse *access = step_access(step, window->consumer.roles, fact.reg, 1);
            if (!access)
                continue;
            for (; access < step->accesses + step->access_count; access++)
                if ((access->roles & window->consumer.roles) && access_overlaps(access, fact.reg, 1) &&
                    !halves_differ(access->half, fact.half))
                    break;
            advisory |= access == step->accesses + step->access_count;
        }
        if (window->spares && window->spares(&scan->checker->steps[fact.producer], step, &fact))
            continue;
        report(scan, &fact, index, advisory);
        if (advisory == window->advisory || (fact.flags & FACT_DISPUTED))
            facts->items[--i] = facts->items[--facts->count];
    }
}

// ---- Calls

// LLVM looks for neither end of a hazard in another function. ACO closes every window before it jumps.
static void note_open_at_exit(const Scan *scan, const Facts *facts, const Step *step, int32_t index) {
    const Window *window = scan->window;
    // A callee starts with a wait.
    unsigned credit = window->unit == UNIT_WAIT_STATES && step->form != INST_RETURN;
    VEC_EACH (fact, facts)
        if (!fact->flags && fact->age + credit < window->needs && (fact->reg & ~1) != REG_RETURN_ADDRESS)
            checker_report(scan->checker,
                           (Violation){RULE_OPEN_AT_CALL, true, index, fact, rule_at(window->rule)->id});
}

static bool may_outlast_function(const Checker *checker, const Window *window) {
    enum { OUTLASTED_BY_A_JUMP = 2 };
    unsigned harmless = window->unit == UNIT_WAIT_STATES ? OUTLASTED_BY_A_JUMP : 0;
    return (checker->forms & LEAVES_FUNCTION) && window->needs > harmless && !window->advisory &&
           !window->spares && window->consumer.regs == REGS_SAME &&
           checker_wants(checker, RULE_OPEN_AT_CALL, true);
}

// The callee is likely to close a window, but need not. LLVM takes a call for one instruction.
static void cross_call(const Scan *scan, Facts *facts, int32_t index) {
    bool starts_anew = scan->window->open_at & OPEN_AFTER_CALL;
    if (starts_anew || !scan->keeps_disputed)
        facts->count = 0;
    VEC_EACH (fact, facts)
        fact->flags |= FACT_DISPUTED;
    if (scan->open_at & OPEN_AFTER_CALL)
        open_without_producer(scan->window, facts, index);
}

static void transfer(void *context, Facts *facts, int32_t index) {
    const Scan *scan = context;
    const Window *window = scan->window;
    const Step *step = &scan->checker->steps[index];
    if (facts->count) {
        if (matches(&window->consumer, step))
            consume(scan, facts, step, index);
        cross(scan, facts, step, index);
    }
    // An instruction that reads a pair and writes it is its own trigger.
    bool produces = has_kind(&window->producer, step);
    if (produces && window->whole_pairs)
        open_at_producer(window, facts, step, index);
    if (facts->count && matches(&window->trigger, step))
        pull_trigger(window, facts, step, index);
    if (window->first_write_only)
        dispute_rewritten(facts, step);
    if (produces && !window->whole_pairs)
        open_at_producer(window, facts, step, index);
    if (step_has_form(step, LEAVES_FUNCTION) && may_outlast_function(scan->checker, window))
        note_open_at_exit(scan, facts, step, index);
    if (step->form == INST_CALL &&
        (scan->checker->calls ? scan->checker->calls[index] : M0_KEPT) >= window->ignores_calls_below)
        cross_call(scan, facts, index);
}

static bool may_occur(const Checker *checker, const Pattern *pattern) {
    return (checker->traits & pattern->is) || (checker->forms & pattern->forms);
}

void check_window(Checker *checker, const Window *window) {
    if (!checker_wants(checker, window->rule, window->advisory) ||
        (window->chips && !chip_is_in(checker->chip, window->chips)) ||
        chip_is_in(checker->chip, window->unless_on) ||
        (window->wave64_only && checker->function->wave_size != 64) ||
        !(may_occur(checker, &window->consumer) || may_outlast_function(checker, window)) ||
        !(window->open_at || may_occur(checker, &window->producer)))
        return;
    Scan scan = {checker, window, checker_wants(checker, window->rule, true),
                 checker->traits & window->never_open_with ? 0 : window->open_at};
    Facts facts = checker_begin_pass(checker);
    bool callable = checker->function->kind == FUNCTION_CALLABLE;
    if (scan.open_at & (callable ? OPEN_AT_CALLEE_ENTRY : OPEN_AT_ENTRY_POINT))
        open_without_producer(window, &facts, NO_INST);
    flow_solve(checker->flow, &facts, transfer, &scan);
}

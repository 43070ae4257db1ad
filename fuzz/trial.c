#include "fuzz/trial.h"

#include "core/support/map.h"
#include "fuzz/excuses.h"
#include "fuzz/fragment.h"
#include "fuzz/search.h"
#include "fuzz/signature.h"

// A broken rule explains the compiler's error or the wrong value that comes with it, so it goes first.
static const int telling_order[DEFECT_KIND_COUNT] = {
    [DEFECT_CONSTANT_BUS] = 0, [DEFECT_ENCODING] = 1, [DEFECT_MISCOMPILE] = 2, [DEFECT_PROPERTY] = 3,
    [DEFECT_HAZARD] = 4,       [DEFECT_WAITCNT] = 5,  [DEFECT_CRASH] = 6,      [DEFECT_HANG] = 7,
};

const char *outcome_name(Outcome outcome) {
    static const char *const names[] = {
        [OUTCOME_PASS] = "pass",
        [OUTCOME_FINDING] = "finding",
        [OUTCOME_UNDEFINED] = "undefined",
        [OUTCOME_UNSUPPORTED] = "unsupported",
        [OUTCOME_NOT_COMPILED] = "not_compiled",
    };
    return names[outcome];
}

static int rank(const Defect *defect) {
    return telling_order[defect->kind] + (defect->severity == SEVERITY_ERROR ? 0 : DEFECT_KIND_COUNT);
}

static void add_defects(Arena *arena, Trial *trial, const DefectList *defects) {
    VEC_EACH (defect, defects) {
        VEC_PUSH(arena, &trial->defects, *defect);
        Defect *slot = &trial->defects.items[trial->defects.count - 1];
        for (; slot > trial->defects.items && rank(slot - 1) > rank(defect); slot--)
            *slot = slot[-1];
        *slot = *defect;
    }
}

// Keeps the first reason, except that a gap of ours outweighs an undefined input.
static void note_gap(Trial *trial, Outcome outcome, const char *reason) {
    if (trial->outcome >= outcome)
        return;
    trial->outcome = outcome;
    trial->reason = reason;
}

// The first unwitnessed line is that of the first function that has one.
static void add_testimony(Arena *arena, Testimony *sum, const Testimony *part) {
    Testimony first = sum->unwitnessed ? *sum : *part;
    first.instructions = sum->instructions + part->instructions;
    first.exercised = sum->exercised + part->exercised;
    first.unreached = sum->unreached;
    VEC_EACH (block, &part->unreached)
        VEC_PUSH(arena, &first.unreached, *block);
    *sum = first;
}

// Returns why the function's runs cover too little for a pass, or NULL.
static const char *shortfall(Arena *arena, const Search *found) {
    const CompanyReport *company = &found->company;
    bool races = company->race && !company->race_is_tolerated;
    if (races && company->race_is_certain)
        return arena_printf(arena, "the IR has %s", company->race);
    if (!found->judgement.inputs_compared)
        return found->judgement.undefined ? found->judgement.undefined : "nothing observable";
    return found->testimony.unwitnessed ? "some of its work was never compared"
           : company->lacked            ? "its work-items communicate, and that was never compared in full"
           : races                      ? "no launch was found that keeps its work-items apart"
                                        : NULL;
}

static Search judge_own_inputs(const Hearing *hearing, const JudgeOptions *options) {
    Search found = {judge(hearing->arena, hearing->test, hearing->trial->compiled.program, options),
                    hearing->test};
    found.company = (CompanyReport){found.judgement.race, true, !hearing->options->races_count};
    return found;
}

static void run_entry(const Hearing *hearing, IrFunction *entry, const JudgeOptions *options) {
    Arena *arena = hearing->arena;
    const Case *test = hearing->test;
    Trial *trial = hearing->trial;
    if (entry->unsupported) {
        note_gap(trial, OUTCOME_UNSUPPORTED, entry->unsupported);
        return;
    }
    const Program *program = trial->compiled.program;
    Search found = entry == test->entry && test->inputs.count
                       ? judge_own_inputs(hearing, options)
                       : search_inputs(arena, test, entry, program, options, hearing->options->launch);
    const Judgement *judgement = &found.judgement;
    trial->inputs += judgement->inputs_run;
    trial->inputs_compared += judgement->inputs_compared;
    if (judgement->defects.count) {
        trial->judged = found.judged;
        add_defects(arena, trial, &judgement->defects);
    }
    if (judgement->defects.count && judgement->defects.items[0].severity == SEVERITY_ERROR)
        found = (Search){found.judgement}; // the search was cut short
    add_testimony(arena, &trial->testimony, &found.testimony);
    if (!trial->company.race && !trial->company.lacked)
        trial->company = found.company;
    const char *reason = shortfall(arena, &found);
    if (judgement->unsupported)
        note_gap(trial, OUTCOME_UNSUPPORTED, judgement->unsupported);
    else if (reason)
        note_gap(trial, OUTCOME_UNDEFINED, reason);
    else
        trial->entries.compared++;
}

typedef VEC(IrFunction *) FunctionList;

static bool may_be_dropped(const IrFunction *function) {
    static const char *const linkages[] = {"internal", "private", "linkonce", "available_externally"};
    for (size_t i = 0; function->linkage && i < COUNT_OF(linkages); i++)
        if (starts_with(function->linkage, linkages[i]))
            return true;
    return false;
}

static bool may_be_inlined(const Case *test, const IrFunction *function) {
    return ir_attribute(function, "alwaysinline") ||
           (test->target.optimise_ir && !ir_attribute(function, "noinline"));
}

// A function that others call is run through them, unless they may have copies of their own. One that nothing
// can call need have no code.
static FunctionList entry_points(Arena *arena, const Case *test, const Program *program) {
    Map called = {0};
    VEC_EACH (function, &test->module->functions)
        VEC_EACH (block, &(*function)->blocks)
            IR_EACH_INST (inst, *block)
                if (inst->callee && inst->callee != *function &&
                    (test->inputs.count || !may_be_inlined(test, inst->callee)))
                    map_put(arena, &called, (uintptr_t)inst->callee, inst);
    FunctionList entries = {0};
    VEC_EACH (function, &test->module->functions) {
        bool defined = (*function)->blocks.count || (*function)->unsupported;
        bool outermost = (*function)->stage != STAGE_CALLABLE || !map_get(&called, (uintptr_t)*function);
        bool dropped = may_be_dropped(*function) && !program_find(program, (*function)->name);
        if (*function == test->entry || (defined && outermost && !dropped))
            VEC_PUSH(arena, &entries, *function);
    }
    return entries;
}

static void run_entries(const Hearing *hearing, const JudgeOptions *options) {
    Arena *arena = hearing->arena;
    const Case *test = hearing->test;
    Trial *trial = hearing->trial;
    if (!test->module) {
        note_gap(trial, OUTCOME_UNSUPPORTED, test->unreadable);
        return;
    }
    FunctionList entries = entry_points(arena, test, trial->compiled.program);
    size_t defects_before = trial->defects.count;
    trial->entries.count = entries.count;
    trial->entries.next = hearing->options->first_entry;
    // `judged` holds the inputs of one entry only.
    while (trial->entries.next < entries.count && trial->defects.count == defects_before) {
        IrFunction *entry = entries.items[trial->entries.next++];
        Outcome before = trial->outcome;
        run_entry(hearing, entry, options);
        if (trial->outcome != before)
            trial->entries.with_gap = entry->name;
    }
    if (!entries.count)
        note_gap(trial, OUTCOME_UNDEFINED, "the file defines no function");
}

bool trial_has_error(const Trial *trial) {
    return trial->defects.count && trial->defects.items[0].severity == SEVERITY_ERROR;
}

static bool has_illegal_code(const Trial *trial) {
    return trial_has_error(trial) && rank(&trial->defects.items[0]) <= telling_order[DEFECT_ENCODING];
}

DefectList trial_distinct_defects(Arena *arena, const Trial *trial) {
    DefectList distinct = {0};
    StringList seen = {0};
    VEC_EACH (defect, &trial->defects) {
        const char *key = defect_needs_run(defect)         ? "result"
                          : defect->kind == DEFECT_WAITCNT ? defect->rule
                                                           : defect->signature;
        bool complaint = defect->kind == DEFECT_CRASH || string_equal(defect->rule, "does-not-assemble");
        if (strings_contain(&seen, key) || (complaint && distinct.count && has_illegal_code(trial)))
            continue;
        VEC_PUSH(arena, &seen, key);
        VEC_PUSH(arena, &distinct, *defect);
    }
    return distinct;
}

// Whether a plain compile gives this code without a word, whatever the extra checks make of it.
static bool is_handed_over(const Compiled *compiled) {
    VEC_EACH (defect, &compiled->defects)
        if (defect->kind != DEFECT_ENCODING && !string_equal(defect->rule, "machine-verifier"))
            return false;
    return true;
}

static void verify(const Hearing *hearing) {
    Arena *arena = hearing->arena;
    Trial *trial = hearing->trial;
    Verification verification = verify_program(arena, trial->compiled.program, &hearing->options->verify);
    trial->near_misses = verification.near_misses;
    const char *undecided = excuse_violations(hearing, &verification.defects);
    if (undecided)
        note_gap(trial, OUTCOME_UNSUPPORTED, undecided);
    const char *doubt =
        trial->compiled.controls
            ? fragment_keep_proven(arena, trial, &hearing->options->verify, &verification.defects)
            : NULL;
    if (doubt)
        note_gap(trial, OUTCOME_UNSUPPORTED, doubt);
    VEC_EACH (defect, &verification.defects)
        defect->signature = violation_signature(arena, defect);
    add_defects(arena, trial, &verification.defects);
    if (verification.incomplete.count)
        note_gap(trial, OUTCOME_UNSUPPORTED, verification.incomplete.items[0]);
}

bool trial_has_code(const Trial *trial) {
    const Program *program = trial->compiled.program;
    const IrFunction *entry = trial->judged->entry;
    return program && program->functions.count && (!entry || program_find(program, entry->name));
}

static bool may_define_a_function(const Case *test) {
    if (!test->module)
        return true;
    VEC_EACH (function, &test->module->functions)
        if ((*function)->blocks.count || (*function)->unsupported)
            return true;
    return false;
}

static Defect no_code_defect(Arena *arena, const Compiled *compiled) {
    const char *reason = compiled->reason ? compiled->reason : "its output lacks the function";
    Defect defect =
        defect_new(DEFECT_CRASH, RULE_NO_CODE, arena_printf(arena, "the compiler gives no code: %s", reason));
    // Only a missing feature is named without places and values.
    defect.signature = compiled->status == COMPILED_UNSUPPORTED ? reason
                       : compiled->status == COMPILED_REJECTED  ? "rejected"
                                                                : "no output";
    return defect;
}

// Code that is given without its compiler may still say that it is for one size of group.
static const Capabilities *as_code_shows(Arena *arena, const Capabilities *compiler, const Program *program) {
    if (!program || !program->functions.count || !program->functions.items[0].entry.group[0] ||
        !compiler_can(compiler, CAN_ANY_LAUNCH))
        return compiler;
    Capabilities *narrower = arena_copy(arena, compiler, sizeof *compiler);
    narrower->abilities[CAN_ANY_LAUNCH] = false;
    return narrower;
}

Trial trial_check(Arena *arena, const Case *test, const Compiled *compiled, const Capabilities *compiler,
                  const TrialOptions *options) {
    if (compiled->translated) { // what gets saved must be what this release can read
        Case *printed = arena_copy(arena, test, sizeof *test);
        printed->source = NULL;
        test = printed;
    }
    compiler = as_code_shows(arena, compiler, compiled->program);
    test = with_fitting_launches(arena, test, compiler);
    Trial trial = {.compiled = *compiled, .judged = test};
    Hearing hearing = {arena, test, compiler, options, &trial};
    excuse_compilation(&hearing);
    compiled = &trial.compiled;
    if (options->code_is_due && compiled->status != COMPILED_FAILED && !trial_has_code(&trial) &&
        may_define_a_function(test)) {
        VEC_PUSH(arena, &trial.defects, no_code_defect(arena, compiled));
        trial.outcome = OUTCOME_FINDING;
        return trial;
    }
    if (compiled->program)
        verify(&hearing);
    // What an illegal instruction computes is anyone's guess, as is code that the compiler disowned.
    bool runnable = !has_illegal_code(&trial) && is_handed_over(compiled);
    add_defects(arena, &trial, &compiled->defects);
    if (compiled->status == COMPILED_UNSUPPORTED || compiled->status == COMPILED_REJECTED) {
        note_gap(&trial, OUTCOME_NOT_COMPILED, compiled->reason);
        return trial;
    }
    if (compiled->program) {
        if (!options->skip_run && runnable)
            run_entries(&hearing, &(JudgeOptions){compiler, options->disputed, .excuse = excuse_mismatch,
                                                  .context = &hearing});
        trial.checked = trial.inputs_compared && trial.outcome != OUTCOME_UNSUPPORTED &&
                        !trial.testimony.unwitnessed && !trial.company.lacked;
    } else if (!trial_has_error(&trial)) {
        note_gap(&trial, OUTCOME_UNSUPPORTED,
                 compiled->reason ? compiled->reason : "there is no machine code");
    }
    if (trial_has_error(&trial))
        trial.outcome = OUTCOME_FINDING;
    return trial;
}

bool trial_run(Arena *arena, Backend *backend, Case *const *cases, size_t count, const TrialOptions *options,
               Trial *trials, Error *error) {
    Compiled *compiled = ARENA_ARRAY(arena, Compiled, count);
    if (!backend_compile(arena, backend, cases, count, &options->compile, compiled, error))
        return false;
    for (size_t i = 0; i < count; i++)
        trials[i] = trial_check(arena, cases[i], &compiled[i], backend_capabilities(backend), options);
    return true;
}

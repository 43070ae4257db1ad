#include "fuzz/triage/blame.h"

#include "fuzz/triage/blame/account.h"
#include "fuzz/triage/blame/right_code.h"

enum { MOST_STEPS_OF_A_FAULT = 6 };

typedef struct {
    const Observations *seen;
    const Lead *lead;
    bool in_expansion; // so many leads are unexplained that most must be harmless steps of one operation
} Question;

static bool reads_unset(Question q) {
    return q.lead->unset && q.seen->depends_on_junk;
}

static bool clobbers(Question q) {
    return q.lead->clobbered;
}

static bool moves_spill(Question q) {
    return q.lead->moves_spill;
}

// Otherwise the value may have gone wrong in an earlier operation of the IR.
static bool has_right_operands(Question q) {
    const IrValue *value = q.lead->match.reference->value;
    for (size_t i = 0; value && q.lead->fed_by_lead && i < value->operands.count; i++)
        if (!value_is_computed(q.seen, value->operands.items[i], q.lead->piece.lane))
            return false;
    return true;
}

static bool departs_from_reference(Question q) {
    return q.lead->match.kind == MATCH_WRONG && !q.lead->copies && has_right_operands(q);
}

static bool misses_lane(Question q) {
    return q.lead->lane_is_off && q.lead->leaves_unset && !q.lead->fed_by_lead && q.seen->depends_on_junk;
}

static bool is_unexplained(const Lead *lead) {
    bool sets_exec = lead->piece.value && (lead->piece.value->reg & ~1) == REG_EXEC;
    return !lead->copies && (!lead->constant || sets_exec) && !lead->lane_is_off &&
           lead->match.kind != MATCH_RIGHT;
}

static bool computes_unexplained(Question q) {
    return is_unexplained(q.lead) && !q.lead->steers;
}

// Reduction removes what follows a fault, but must keep what leads to it. So it lies late in an expansion.
static bool ends_expansion(Question q) {
    return q.in_expansion && q.seen->has_right_code && computes_unexplained(q) &&
           (q.lead->is_final || q.lead->match.kind == MATCH_WRONG);
}

static bool steers_unexplained(Question q) {
    return is_unexplained(q.lead) && q.lead->steers && (q.seen->has_right_code || !q.lead->for_value);
}

// A constant that stands for something is not wrong: the instruction that takes it up is, or the branch to
// it.
static bool gives_final_value(Question q) {
    bool is_right_constant = q.lead->constant && q.lead->match.kind == MATCH_RIGHT;
    return q.lead->is_final && !q.lead->lane_is_off &&
           !(is_right_constant && (q.lead->is_copied || q.lead->steers));
}

static bool copies_out_of_place(Question q) {
    return gives_final_value(q) && q.lead->match.kind != MATCH_RIGHT;
}

static bool shows_it(Question q) {
    return !q.lead->steers;
}

static bool is_last_branch(Question q) {
    const Recording *recording = q.seen->failing.run.recording;
    for (size_t i = (size_t)q.lead->moment + 1; i < recording->moments.count; i++)
        if (recording->moments.items[i].is_branch)
            return false;
    return recording->moments.items[q.lead->moment].is_branch;
}

static bool always(Question q) {
    return q.lead;
}

// That a condition is right is never sure, as it has only two values.
static bool has_right_inputs(Question q) {
    return !q.lead->fed_by_lead && !q.lead->selects &&
           (q.lead->is_final || q.lead->match.kind == MATCH_WRONG);
}

static const char READS_UNSET[] = "reads a register that nothing has set";

// The strongest first. Of the leads that one applies to, the earliest is blamed.
static const struct {
    bool (*applies)(Question q);
    bool (*is_sure)(Question q); // NULL for a guess
    const char *fault;
} grounds[] = {
    {reads_unset, always, READS_UNSET},
    {clobbers, always, "overwrites a condition before it is read"},
    {moves_spill, NULL, "changes the address of a spill before its reload"},
    {departs_from_reference, has_right_inputs},
    {misses_lane, NULL, "runs with the lane switched off"},
    {ends_expansion},
    {computes_unexplained, has_right_inputs},
    {steers_unexplained},
    {copies_out_of_place},
    {gives_final_value},
    {shows_it},
    {is_last_branch, NULL, "goes the wrong way"},
};

static bool is_expansion(const Observations *seen, const LeadList *leads) {
    size_t count = 0;
    VEC_EACH (lead, leads)
        count += computes_unexplained((Question){seen, lead});
    return count > MOST_STEPS_OF_A_FAULT;
}

static const Lead *earliest(const Observations *seen, const LeadList *leads, bool (*applies)(Question q)) {
    bool in_expansion = is_expansion(seen, leads);
    const Lead *first = NULL;
    VEC_EACH (lead, leads)
        if ((!first || lead->moment < first->moment) && applies((Question){seen, lead, in_expansion}))
            first = lead;
    return first;
}

static const char *family_of(Arena *arena, const Inst *inst) {
    bool compares = inst->is.properties & HAS_CONDITION;
    return compares ? (inst->is.family == FAMILY_VALU ? "v_cmp" : "s_cmp")
                    : arena_strdup(arena, inst->mnemonic);
}

static Blame blame_of(Arena *arena, const Observations *seen, const Lead *lead) {
    const Moment *moment = &seen->failing.run.recording->moments.items[lead->moment];
    const Written *result = lead->piece.value;
    const Inst *inst = result && result->part && moment->inst->dual ? moment->inst->dual : moment->inst;
    const Series *reference = lead->match.kind == MATCH_WRONG ? lead->match.reference : NULL;
    return (Blame){(int32_t)(moment->inst - moment->function->insts.items),
                   arena_strdup(arena, moment->function->name),
                   arena_strdup(arena, inst->mnemonic),
                   family_of(arena, inst),
                   account_of(arena, seen, lead),
                   .operation =
                       reference && reference->value ? ir_op_info(reference->value->op)->name : NULL};
}
static Blame choose(Arena *arena, const Observations *seen) {
    LeadList leads = slice_leads(seen);
    for (size_t i = 0; i < COUNT_OF(grounds); i++) {
        const Lead *lead = earliest(seen, &leads, grounds[i].applies);
        if (!lead)
            continue;
        Blame blame = blame_of(arena, seen, lead);
        blame.fault = !grounds[i].fault && lead->unset ? READS_UNSET : grounds[i].fault;
        blame.guess = !grounds[i].is_sure || !grounds[i].is_sure((Question){seen, lead});
        return blame;
    }
    return (Blame){NO_INST, .guess = !seen->failing.run.recording->truncated};
}

static bool can_be_traced(const Trial *trial, const Defect *defect) {
    return defect->kind == DEFECT_MISCOMPILE && !defect_is_diagnosed(defect) && trial->compiled.program &&
           trial->judged->entry && defect->input >= 0 && (size_t)defect->input < trial->judged->inputs.count;
}

static Blame blame_with_programs(Arena *arena, const Trial *wrong, const Defect *defect,
                                 const ProgramList *right, const Capabilities *compiler) {
    if (!can_be_traced(wrong, defect))
        return NO_BLAME;
    Observations seen = {arena_new()};
    bool fails =
        observations_gather(&seen, wrong->judged, &wrong->judged->inputs.items[defect->input],
                            wrong->compiled.program, right, compiler, defect->severity == SEVERITY_ADVISORY);
    Blame blame = fails ? choose(arena, &seen) : NO_BLAME;
    arena_free(seen.arena);
    return blame;
}

Blame blame_find(Arena *arena, const Trial *wrong, const Defect *defect, const Compiled *right,
                 const Capabilities *compiler) {
    const Program *program = right ? right->program : NULL;
    return blame_with_programs(arena, wrong, defect, &(ProgramList){&program, program != NULL}, compiler);
}

Blame blame_with_backend(Arena *arena, Backend *backend, const Trial *wrong, const Defect *defect,
                         const CompileOptions *cure) {
    if (!can_be_traced(wrong, defect))
        return NO_BLAME;
    Arena *scratch = arena_new();
    ProgramList right = right_code(scratch, backend, wrong->judged, defect, cure);
    Blame blame = blame_with_programs(arena, wrong, defect, &right, backend_capabilities(backend));
    arena_free(scratch);
    return blame;
}

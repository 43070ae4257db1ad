#include "fuzz/triage/blame.h"

#include "fuzz/triage/blame/account.h"
#include "fuzz/triage/blame/right_code.h"

typedef bool Evidence(const Observations *seen, const Lead *lead);

static bool computes(const Lead *lead) {
    return !lead->copies && !lead->constant && !lead->lane_is_off;
}

static bool reads_unset(const Observations *seen, const Lead *lead) {
    return lead->unset && seen->failing.depends_on_junk;
}

static bool clobbers(const Observations *seen, const Lead *lead) {
    (void)seen;
    return lead->clobbered;
}

static bool has_right_operands(const Observations *seen, const Lead *lead) {
    const Series *reference = lead->match.reference;
    if (!lead->fed_by_lead || !reference || !reference->value)
        return true;
    VEC_EACH (operand, &reference->value->operands)
        if (!value_is_computed(seen, *operand, lead->piece.lane))
            return false;
    return true;
}

static bool is_wrong(const Observations *seen, const Lead *lead) {
    (void)seen;
    return lead->match.kind == MATCH_WRONG && !lead->copies;
}

static bool is_wrong_from_right_inputs(const Observations *seen, const Lead *lead) {
    return is_wrong(seen, lead) && !lead->fed_by_lead;
}

static bool misses_lane(const Observations *seen, const Lead *lead) {
    return lead->lane_is_off && !lead->fed_by_lead && seen->failing.depends_on_junk;
}

static bool is_unexplained(const Observations *seen, const Lead *lead) {
    (void)seen;
    return computes(lead) && !lead->steers && lead->match.kind != MATCH_RIGHT;
}

static bool steers_unexplained(const Observations *seen, const Lead *lead) {
    (void)seen;
    return computes(lead) && lead->steers;
}

static bool gives_final_value(const Observations *seen, const Lead *lead) {
    (void)seen;
    return lead->is_final && !lead->lane_is_off;
}

static bool shows_it(const Observations *seen, const Lead *lead) {
    (void)seen;
    return !lead->steers;
}

// The strongest first.
static const struct {
    Evidence *applies;
    const char *fault;
    bool guess;
} grounds[] = {
    {reads_unset, "reads a register that nothing has set"},
    {clobbers, "overwrites a condition before it is read"},
    {is_wrong, "gives a wrong value"},
    {misses_lane, "runs with the lane switched off", true},
    {is_unexplained, "gives a wrong value", true},
    {steers_unexplained, "gives a wrong value", true},
    {gives_final_value, "gives a wrong value", true},
    {shows_it, "has a wrong effect", true},
};

static Lead *earliest(const Observations *seen, const LeadList *leads, Evidence *applies) {
    Lead *first = NULL;
    VEC_EACH (lead, leads)
        if ((!first || lead->moment < first->moment) && applies(seen, lead))
            first = lead;
    return first;
}

static Blame blame_of(Arena *arena, const Observations *seen, const Lead *lead) {
    const Moment *moment = &seen->failing.run.recording->moments.items[lead->moment];
    const Written *result = lead->piece.value;
    const Inst *inst = result && result->part && moment->inst->dual ? moment->inst->dual : moment->inst;
    const Series *reference = lead->match.kind == MATCH_WRONG ? lead->match.reference : NULL;
    return (Blame){
        (int32_t)(moment->inst - moment->function->insts.items), arena_strdup(arena, moment->function->name),
        arena_strdup(arena, inst->mnemonic), account_of(arena, seen, lead),
        .operation = reference && reference->value ? ir_op_info(reference->value->op)->name : NULL};
}
static Blame choose(Arena *arena, const Observations *seen) {
    LeadList leads = slice_leads(seen);
    for (size_t i = 0; i < COUNT_OF(grounds); i++) {
        const Lead *lead = earliest(seen, &leads, grounds[i].applies);
        if (!lead)
            continue;
        Blame blame = blame_of(arena, seen, lead);
        blame.fault = grounds[i].fault;
        blame.guess = grounds[i].guess || (is_wrong(seen, lead) && !is_wrong_from_right_inputs(seen, lead) &&
                                           !has_right_operands(seen, lead));
        return blame;
    }
    return NO_BLAME;
}

static bool can_be_traced(const Trial *trial, const Defect *defect) {
    return defect->kind == DEFECT_MISCOMPILE && trial->compiled.program && trial->judged->entry &&
           defect->input >= 0 && (size_t)defect->input < trial->judged->inputs.count;
}

Blame blame_find(Arena *arena, const Trial *wrong, const Defect *defect, const Compiled *right,
                 const Capabilities *compiler) {
    if (!can_be_traced(wrong, defect))
        return NO_BLAME;
    Observations seen = {arena_new()};
    bool fails = observations_gather(&seen, wrong->judged, &wrong->judged->inputs.items[defect->input],
                                     wrong->compiled.program, right ? right->program : NULL, compiler,
                                     defect->severity == SEVERITY_ADVISORY);
    Blame blame = fails ? choose(arena, &seen) : NO_BLAME;
    arena_free(seen.arena);
    return blame;
}

Blame blame_with_backend(Arena *arena, Backend *backend, const Trial *wrong, const Defect *defect,
                         const CompileOptions *cure) {
    if (!can_be_traced(wrong, defect))
        return NO_BLAME;
    Arena *scratch = arena_new();
    Blame blame = blame_find(arena, wrong, defect, right_code(scratch, backend, wrong->judged, defect, cure),
                             backend_capabilities(backend));
    arena_free(scratch);
    return blame;
}

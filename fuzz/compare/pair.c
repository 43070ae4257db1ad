#include "fuzz/compare/pair.h"

#include "core/support/hash.h"
#include "fuzz/triage/symptom.h"

typedef struct {
    uint64_t hash;
    unsigned instructions, sgprs, vgprs;
} CodeSummary;

static void count_registers(const Inst *inst, CodeSummary *summary) {
    for (const Operand *operand = inst->operands; operand < inst->operands + inst->operand_count; operand++) {
        unsigned end = operand->kind == OPERAND_REG ? operand->reg + operand->count : 0;
        if (end <= REG_VCC && end > summary->sgprs)
            summary->sgprs = end;
        if (end <= REG_AGPR && end > REG_VGPR + summary->vgprs)
            summary->vgprs = end - REG_VGPR;
    }
    if (inst->dual)
        count_registers(inst->dual, summary);
}

static CodeSummary summarise(const Compiled *compiled) {
    CodeSummary summary = {.hash = compiled->status};
    VEC_EACH (defect, &compiled->defects)
        summary.hash = hash_pair(summary.hash, hash_string(defect->signature));
    if (!compiled->program)
        return summary;
    VEC_EACH (function, &compiled->program->functions) {
        summary.instructions += (unsigned)function->insts.count;
        if (function->kernel_descriptor) // all but the offset of the code, which depends on the batch
            summary.hash = hash_pair(summary.hash, hash_bytes(function->kernel_descriptor + 24, 40));
        VEC_EACH (inst, &function->insts) {
            // A label's name depends on the batch too.
            const char *text = inst->target == NO_INST ? inst->text : inst->mnemonic;
            summary.hash = hash_pair(summary.hash + (uint64_t)inst->target, hash_string(text));
            count_registers(inst, &summary);
        }
    }
    VEC_EACH (symbol, &compiled->program->data)
        summary.hash =
            hash_pair(summary.hash, symbol->bytes ? hash_bytes(symbol->bytes, symbol->size) : symbol->size);
    return summary;
}

static void tally_pair(Arena *arena, Tally *tally, const Pair *pair, const CodeSummary code[BUILD_COUNT]) {
    static const char *const suffixes[BUILD_COUNT] = {"before", "after"};
    tally_trial(arena, tally, &pair->on[AFTER]);
    tally_add(tally, "stats", "cpu_compiler", pair->on[BEFORE].compiled.cpu_seconds);
    tally_add(tally, "code", "changed", pair->changed);
    if (pair->changed && pair->on[AFTER].outcome == OUTCOME_UNSUPPORTED) {
        tally_add(tally, "scope", "changed_unchecked", 1);
        tally_add(tally, "changed_gaps", pair->on[AFTER].reason, 1);
    }
    if (!pair->changed || !code[BEFORE].instructions || !code[AFTER].instructions)
        return;
    for (Build build = 0; build < BUILD_COUNT; build++) {
        tally_add(tally, "code", arena_printf(arena, "instructions_%s", suffixes[build]),
                  code[build].instructions);
        tally_add(tally, "code", arena_printf(arena, "sgprs_%s", suffixes[build]), code[build].sgprs);
        tally_add(tally, "code", arena_printf(arena, "vgprs_%s", suffixes[build]), code[build].vgprs);
    }
}

static Pair check_pair(Arena *arena, Backend *const builds[BUILD_COUNT], const Case *test,
                       const Compiled *before, const Compiled *after, bool changed, TrialOptions options) {
    Pair pair = {.changed = changed};
    Trial *old = &pair.on[BEFORE], *new = &pair.on[AFTER];
    TrialOptions owing = options;
    owing.code_is_due |= trial_has_code(&(Trial){.compiled = *before, .judged = test});
    *new = trial_check(arena, test, after, backend_capabilities(builds[AFTER]), &owing);
    // Equal instructions may come with other metadata, so a failure is never taken over unseen.
    *old = changed || new->outcome != OUTCOME_PASS
               ? trial_check(arena, test, before, backend_capabilities(builds[BEFORE]), &options)
               : *new;
    old->compiled.cpu_seconds = before->cpu_seconds;
    pair.changed |= old->outcome != new->outcome;
    return pair;
}

bool pair_run(Arena *arena, Backend *const builds[BUILD_COUNT], Case *const *cases, size_t count,
              const TrialOptions *options, Tally *tally, Pair *pairs, Error *error) {
    Compiled *before = ARENA_ARRAY(arena, Compiled, count), *after = ARENA_ARRAY(arena, Compiled, count);
    if (!backend_compile(arena, builds[BEFORE], cases, count, &options->compile, before, error) ||
        !backend_compile(arena, builds[AFTER], cases, count, &options->compile, after, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        const CodeSummary code[BUILD_COUNT] = {summarise(&before[i]), summarise(&after[i])};
        pairs[i] = check_pair(arena, builds, cases[i], &before[i], &after[i],
                              code[BEFORE].hash != code[AFTER].hash, *options);
        tally_pair(arena, tally, &pairs[i], code);
    }
    return true;
}

bool pair_supports(Backend *const builds[BUILD_COUNT], const Target *target, Error *error) {
    const BackendInfo *before = backend_info(builds[BEFORE]), *after = backend_info(builds[AFTER]);
    // An older release may lack a target, and a build its `opt`. Otherwise a lost target is a regression.
    bool owed = before->llc && after->llc && after->capabilities.dialect >= before->capabilities.dialect &&
                !target->optimise_ir;
    return backend_supports(builds[BEFORE], target, error) &&
           (owed || backend_supports(builds[AFTER], target, error));
}

bool pair_rules_out(const Trial *trial, const Defect *defect) {
    if (same_symptom(defect, trial) || !trial_has_code(trial))
        return false;
    if (defect_needs_run(defect))
        return trial->inputs_compared;
    // A compiler that fails in other words has not been shown to be free of the crash.
    bool compiler_failed = defect->kind == DEFECT_CRASH || defect->kind == DEFECT_HANG;
    return !compiler_failed || trial->compiled.status == COMPILED_OK;
}

bool pair_shows_cure(const Trial *trial, const Defect *defect) {
    VEC_EACH (other, &trial->defects)
        if (defect_needs_run(defect) && defect_needs_run(other)) // it ended the run early
            return false;
    return pair_rules_out(trial, defect) &&
           (defect_needs_run(defect) ? trial->checked : trial->outcome != OUTCOME_UNSUPPORTED);
}

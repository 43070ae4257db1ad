#include "fuzz/compare/pair.h"

#include "core/support/hash.h"
#include "fuzz/triage/same_bug.h"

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
    if (!pair->changed || !code[BEFORE].instructions || !code[AFTER].instructions)
        return;
    for (Build build = 0; build < BUILD_COUNT; build++) {
        tally_add(tally, "code", arena_printf(arena, "instructions_%s", suffixes[build]),
                  code[build].instructions);
        tally_add(tally, "code", arena_printf(arena, "sgprs_%s", suffixes[build]), code[build].sgprs);
        tally_add(tally, "code", arena_printf(arena, "vgprs_%s", suffixes[build]), code[build].vgprs);
    }
}

bool pair_run(Arena *arena, Backend *const builds[BUILD_COUNT], Case *const *cases, size_t count,
              const TrialOptions *options, Tally *tally, Pair *pairs, Error *error) {
    Compiled *before = ARENA_ARRAY(arena, Compiled, count), *after = ARENA_ARRAY(arena, Compiled, count);
    if (!backend_compile(arena, builds[BEFORE], cases, count, &options->compile, before, error) ||
        !backend_compile(arena, builds[AFTER], cases, count, &options->compile, after, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        const CodeSummary code[BUILD_COUNT] = {summarise(&before[i]), summarise(&after[i])};
        Pair *pair = &pairs[i];
        pair->changed = code[BEFORE].hash != code[AFTER].hash;
        pair->on[AFTER] =
            trial_check(arena, cases[i], &after[i], backend_info(builds[AFTER])->release, options);
        pair->on[BEFORE] = pair->on[AFTER];
        if (pair->changed)
            pair->on[BEFORE] =
                trial_check(arena, cases[i], &before[i], backend_info(builds[BEFORE])->release, options);
        pair->on[BEFORE].compiled.cpu_seconds = before[i].cpu_seconds;
        if (tally)
            tally_pair(arena, tally, pair, code);
    }
    return true;
}

bool pair_rules_out(const Trial *trial, const Defect *defect) {
    if (same_bug(defect, trial))
        return false;
    if (defect_needs_run(defect))
        return trial->checked;
    // A compiler that fails in other words has not been shown to be free of the crash.
    bool compiler_failed = defect->kind == DEFECT_CRASH || defect->kind == DEFECT_HANG;
    return compiler_failed ? trial->compiled.status == COMPILED_OK : trial->compiled.program != NULL;
}

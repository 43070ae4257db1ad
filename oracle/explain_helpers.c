#include "oracle/explain_helpers.h"

// Many faults can put a copy in the wrong mode, so that remedy tells no bug.
static const struct {
    const char *signature, *cure;
} remedies[REMEDY_COUNT] = {
    [REMEDY_POINTERS] = {"they use a pointer that only live lanes have", "skip such accesses"},
    [REMEDY_SPILLS] = {"a spill or a reload skips them", "run spills and reloads"},
    [REMEDY_COPIES] = {NULL, "run copies, spills and reloads"},
};

static bool cures(const Rerun *rerun, Remedy remedy, int32_t from) {
    EmuOptions options = rerun->options;
    options.remedy = remedy;
    options.remedy_from = from;
    return rerun->run(rerun->context, &options, &(EmuRun){0}) == RERUN_IS_RIGHT;
}

static bool is_alloca(MAYBE_UNUSED const IrFunction *function, const IrValue *inst) {
    return inst->op == IR_ALLOCA;
}

bool explain_helpers(Text *detail, const Rerun *rerun, const IrModule *source, const MachineFunction *code,
                     Defect *defect) {
    Remedy remedy = REMEDY_POINTERS;
    while (remedy < REMEDY_COUNT && !cures(rerun, remedy, 0))
        remedy++;
    if (remedy == REMEDY_COUNT)
        return false;
    int32_t enough = 0, too_late = (int32_t)code->insts.count;
    while (enough + 1 < too_late) {
        int32_t middle = (enough + too_late) / 2;
        *(cures(rerun, remedy, middle) ? &enough : &too_late) = middle;
    }
    text_printf(detail, "The launch comes out right if helper lanes %s, from `%s` on.\n",
                remedies[remedy].cure, code->insts.items[enough].text);
    if (!remedies[remedy].signature)
        return true;
    // The signature alone lets a reduction go on to a shader that has no alloca.
    if (remedy != REMEDY_SPILLS || !ir_count_matching(source, is_alloca))
        defect->rule = RULE_HELPER_LANES;
    defect->signature = remedies[remedy].signature;
    defect->inst = enough;
    return true;
}

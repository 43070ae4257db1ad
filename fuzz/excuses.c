#include "fuzz/excuses.h"

static bool function_has(const IrFunction *function, IrOp op) {
    VEC_EACH (block, &function->blocks)
        IR_EACH_INST (inst, *block)
            if (inst->op == op)
                return true;
    return false;
}

static bool calls_nop(const Case *test) {
    if (test->module)
        VEC_EACH (function, &test->module->functions)
            if (function_has(*function, IR_S_NOP))
                return true;
    return false;
}

static bool has_same_violation(const DefectList *defects, const Defect *wanted) {
    VEC_EACH (defect, defects)
        if (defect->inst == wanted->inst && string_equal(defect->rule, wanted->rule) &&
            string_equal(defect->function, wanted->function))
            return true;
    return false;
}

// LLVM may not count it as its bug when a shader's own s.nop is too long for its field and so waits less
// than it says. A hazard that only this leaves open is disputed, and at most an advisory.
static DefectList excuse_long_nops(Arena *arena, const Program *program, const TrialOptions *options,
                                   const DefectList *defects) {
    VerifyOptions trusting = options->verify;
    trusting.trust_nops = true;
    DefectList kept = verify_program(arena, program, &trusting).defects;
    VEC_EACH (defect, defects) {
        if (!(options->disputed || options->verify.advisory) || has_same_violation(&kept, defect))
            continue;
        VEC_PUSH(arena, &kept, *defect);
        kept.items[kept.count - 1].severity = SEVERITY_ADVISORY;
    }
    return kept;
}

// A compute wave's exports need no priorities. And the empty block of an
// `unreachable` may stand at the end, where a branch to it looks like one to the epilog.
static bool is_excused(const IrFunction *function, const Program *program, const Defect *defect) {
    if (string_equal(defect->rule, "export-priority"))
        return function->stage == STAGE_CS || function->stage == STAGE_KERNEL;
    return string_equal(defect->rule, "wait-return") && function_has(function, IR_UNREACHABLE) &&
           program_find(program, defect->function)->insts.items[defect->inst].target != NO_INST;
}

static void drop_excused(const Case *test, const Program *program, DefectList *defects) {
    size_t kept = 0;
    VEC_EACH (defect, defects) {
        const IrFunction *function =
            test->module && defect->function ? ir_find_function(test->module, defect->function) : NULL;
        if (!function || defect->inst == NO_INST || !is_excused(function, program, defect))
            defects->items[kept++] = *defect;
    }
    defects->count = kept;
}

void excuse_violations(Arena *arena, const Case *test, const Program *program, const TrialOptions *options,
                       DefectList *defects) {
    if (defects->count && calls_nop(test))
        *defects = excuse_long_nops(arena, program, options, defects);
    drop_excused(test, program, defects);
}

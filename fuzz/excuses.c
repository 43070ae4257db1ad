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

// LLVM ends a function with the block that a wave jumps to once all its lanes are killed. It starts by
// clearing EXEC. NO_INST if there is none.
static int32_t early_exit_of(const MachineFunction *code) {
    int32_t last = NO_INST;
    VEC_EACH (inst, &code->insts)
        last = inst->target > last ? inst->target : last;
    if (last == NO_INST || (size_t)last >= code->insts.count)
        return NO_INST;
    const Inst *first = &code->insts.items[last];
    bool clears_exec = (first->opcode == OPC_S_MOV_B32 || first->opcode == OPC_S_MOV_B64) &&
                       first->operands[0].reg == REG_EXEC && first->operands[1].kind == OPERAND_INT &&
                       !first->operands[1].value;
    return clears_exec ? last : NO_INST;
}

// Whether the only way from the one instruction to the other is to fall into the early exit.
static bool falls_into_early_exit(const MachineFunction *code, const Defect *defect) {
    int32_t exit = early_exit_of(code);
    if (defect->producer == NO_INST || defect->producer >= exit || defect->inst < exit)
        return false;
    for (int32_t i = defect->producer; i < exit; i++)
        if (code->insts.items[i].target != NO_INST)
            return false;
    return true;
}

// A compute wave's exports need no priorities. And the block of an `unreachable` stands last and has no end
// of its own: a branch to an empty one looks like one to the epilog, and any other runs into the early exit.
static bool is_excused(const IrFunction *function, const Program *program, const Defect *defect) {
    if (string_equal(defect->rule, "export-priority"))
        return function->stage == STAGE_CS || function->stage == STAGE_KERNEL;
    if (!function_has(function, IR_UNREACHABLE))
        return false;
    const MachineFunction *code = program_find(program, defect->function);
    return string_equal(defect->rule, "wait-return") ? code->insts.items[defect->inst].target != NO_INST
                                                     : falls_into_early_exit(code, defect);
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

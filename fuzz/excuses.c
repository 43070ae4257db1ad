#include "fuzz/excuses.h"

#include "backend/llvm/diagnosis.h"
#include "fuzz/lane_waits.h"
#include "gen/gen.h"

#include <stdlib.h>
#include <string.h>

// What an excuse is tested on.
typedef enum { OF_COMPILATION, OF_VIOLATION, OF_MISMATCH } ChargeKind;

typedef struct {
    const Hearing *hearing;
    ChargeKind kind;
    const Defect *defect;     // of a compilation or a violation
    const IrFunction *source; // of a violation: the function that it is in, and its code
    const MachineFunction *code;
    const DefectList *if_nops_wait; // of a violation: those that remain if an s_nop waits as long as it says
    const DefectList *if_waits_are_implied; // likewise, if instructions wait for ALU results unasked
    const DefectList *while_exec_stays;     // likewise, on the paths that leave EXEC alone
    LaneWaits *lane_waits;                  // of a violation
    VerifyOptions *verify;                  // of a violation: gets the edge that an excuse rests on
    Mismatch *mismatch;
} Charge;

// Compilation.

static unsigned words_of(IrType type) {
    return type.kind == TYPE_VOID ? 0 : (unsigned)((ir_type_store_size(type) + 3) / 4);
}

// The most registers that must be in use at once, however much is spilled.
static unsigned registers_needed(const IrFunction *function) {
    enum { CALL_REGISTERS = 32 }; // the calling convention fixes the use of the 32nd of each file
    unsigned most = 0;
    VEC_EACH (argument, &function->args)
        most += function->stage == STAGE_KERNEL ? 0 : words_of((*argument)->type);
    VEC_EACH (block, &function->blocks) {
        IR_EACH_INST (inst, *block) {
            unsigned words = words_of(inst->type);
            for (size_t i = 0; inst->op != IR_PHI && inst->op != IR_SWITCH && i < inst->operands.count; i++)
                words += words_of(inst->operands.items[i]->type);
            words = inst->op == IR_CALL && words < CALL_REGISTERS ? CALL_REGISTERS : words;
            most = words > most ? words : most;
        }
    }
    return most;
}

static bool exceeds_limit(const IrFunction *function, const char *attribute, unsigned reserved) {
    const char *limit = ir_attribute(function, attribute);
    return limit && registers_needed(function) + reserved > strtoul(limit, NULL, 10);
}

static bool exceeds_own_register_limit(const Charge *charge) {
    // What the compiler keeps for spilling, and for VCC, scratch and the stack.
    enum { RESERVED_VGPRS = 4, RESERVED_SGPRS = 16 };
    const IrModule *module = charge->hearing->test->module;
    if (!module || !diagnosis_lacks_registers(charge->defect->message))
        return false;
    VEC_EACH (function, &module->functions)
        if (exceeds_limit(*function, "amdgpu-num-vgpr", RESERVED_VGPRS) ||
            exceeds_limit(*function, "amdgpu-num-sgpr", RESERVED_SGPRS))
            return true;
    return false;
}

// Violations. The verifier sees only machine code; some of what it reports is right once the IR is at hand.

static bool is_compute_export(const Charge *charge) {
    return string_equal(charge->defect->rule, "export-priority") &&
           (charge->source->stage == STAGE_CS || charge->source->stage == STAGE_KERNEL);
}

static bool is_absent(const Defect *wanted, const DefectList *defects) {
    VEC_EACH (defect, defects)
        if (defect->inst == wanted->inst && string_equal(defect->rule, wanted->rule) &&
            string_equal(defect->function, wanted->function))
            return false;
    return true;
}

static bool needs_long_nop(const Charge *charge) {
    return is_absent(charge->defect, charge->if_nops_wait);
}

static bool has_implied_wait(const Charge *charge) {
    return is_absent(charge->defect, charge->if_waits_are_implied);
}

static LaneVerdict verdict_by_lanes(const Charge *charge) {
    return is_absent(charge->defect, charge->while_exec_stays)
               ? lane_waits_judge(charge->lane_waits, charge->source, charge->code, charge->defect)
               : LANES_MEET;
}

static bool waits_in_own_lanes(const Charge *charge) {
    return verdict_by_lanes(charge) == LANES_WAIT;
}

static bool may_wait_in_own_lanes(const Charge *charge) {
    return verdict_by_lanes(charge) == LANES_UNTRIED;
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
    bool clears_exec = (first->is.opcode == OPC_S_MOV_B32 || first->is.opcode == OPC_S_MOV_B64) &&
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

// An edge of the code that a defined run takes is not one into or out of an `unreachable`.
static bool rule_out_edge(const Charge *charge, int32_t from, int32_t to, EdgeUse needed) {
    enum { INPUT_SETS = 64 };
    const Hearing *hearing = charge->hearing;
    VEC_EACH (edge, &charge->verify->never_taken)
        if (edge->from == from && string_equal(edge->function, charge->code->name))
            return false; // so it came another way
    Case test = *hearing->test;
    if (test.entry != charge->source || !test.inputs.count) {
        test.entry = ir_find_function(test.module, charge->source->name);
        test.inputs = gen_inputs(hearing->arena, test.entry, &test.target, 1, INPUT_SETS);
    }
    if (judge_edge_use(&test, hearing->trial->compiled.program, hearing->compiler, from, to) < needed)
        return false;
    VEC_PUSH(hearing->arena, &charge->verify->never_taken, (Edge){charge->code->name, from, to});
    return true;
}

// Each `ret` is then an s_endpgm, so no defined run leaves the code in another way.
static bool ends_its_program(const IrFunction *function) {
    return function->return_type.kind == TYPE_VOID && function->stage != STAGE_CALLABLE &&
           !ir_is_chain_function(function);
}

// The optimiser makes one of an assumption that is false.
static bool may_have_unreachable(const Charge *charge) {
    return ir_function_has(charge->source, IR_UNREACHABLE) ||
           (charge->hearing->test->target.optimise_ir && ir_function_has(charge->source, IR_ASSUME));
}

// The block of an `unreachable` stands last and has no end of its own. So the way into or out of it looks
// like one to the epilog.
static bool rule_out_return(const Charge *charge, EdgeUse needed) {
    int32_t from = charge->defect->inst, target = charge->code->insts.items[from].target;
    return string_equal(charge->defect->rule, "wait-return") &&
           (target != NO_INST || (size_t)from + 1 == charge->code->insts.count) &&
           rule_out_edge(charge, from, target != NO_INST ? target : from + 1, needed);
}

// Such a block may also run into the early exit.
static bool is_on_unreachable_path(const Charge *charge) {
    int32_t exit = early_exit_of(charge->code);
    return may_have_unreachable(charge) &&
           (rule_out_return(charge, ends_its_program(charge->source) ? EDGE_UNTRIED : EDGE_AVOIDED) ||
            (falls_into_early_exit(charge->code, charge->defect) &&
             rule_out_edge(charge, exit - 1, exit, EDGE_UNTRIED)));
}

static bool may_be_on_unreachable_path(const Charge *charge) {
    return may_have_unreachable(charge) && rule_out_return(charge, EDGE_UNTRIED);
}

// Mismatches.

static bool loops_without_lanes(const Charge *charge) {
    return mismatch_is_endless_after_kill(charge->mismatch);
}

// The run may have been stopped where EXEC is empty for a moment.
static bool loops_in_helpers(const Charge *charge) {
    return mismatch_is_endless_in_helpers(charge->mismatch) ||
           (ir_function_has(charge->hearing->test->entry, IR_WQM_DEMOTE) && loops_without_lanes(charge));
}

static bool lds_keeps_order(const Charge *charge) {
    return mismatch_needs_lds_out_of_order(charge->mismatch);
}

static bool crossed_kill(const Charge *charge) {
    return mismatch_fits_another_kill_order(charge->mismatch);
}

static bool may_have_crossed_kill(const Charge *charge) {
    return mismatch_may_follow_from_kill_order(charge->mismatch);
}

typedef struct {
    const char *id;
    ChargeKind kind;
    Ability unless; // it is not for a compiler that has this; CAN_ALWAYS, or 0, makes it one for all
    bool (*holds)(const Charge *charge);
    const char *reason;
    bool disputed;            // `--features disputed` shows it, and not only `--advisory`
    const char *assumption;   // of a mismatch: what would make it an error
    bool compared, undecided; // see Pardon; a violation can only be undecided
} Excuse;

// clang-format off
static const Excuse excuses[] = {
    {"own-register-limit", OF_COMPILATION, CAN_FEW_REGISTERS, exceeds_own_register_limit,
     "one operation needs more registers than the function allows itself"},
    {"compute-export", OF_VIOLATION, 0, is_compute_export,
     "a compute wave's exports need no priorities"},
    {"long-nop", OF_VIOLATION, 0, needs_long_nop,
     "the shader's own s.nop is too long for its field, and waits less than it says", .disputed = true},
    {"unreachable-path", OF_VIOLATION, 0, is_on_unreachable_path,
     "a rule is broken only on the way into or out of an `unreachable`"},
    {"untried-return", OF_VIOLATION, 0, may_be_on_unreachable_path,
     "a missing wait on a way out that no run took, which may be that of an `unreachable`", .undecided = true},
    {"implied-wait", OF_VIOLATION, CAN_SPELL_OUT_SALU_WAITS, has_implied_wait,
     "ACO takes an instruction in between to wait for the scalar write by itself, and LLVM does not"},
    {"other-lanes", OF_VIOLATION, CAN_WAIT_FOR_OTHER_LANES, waits_in_own_lanes,
     "ACO waits for an access lane by lane, and no run went on too early in a lane that it was for"},
    {"untried-lanes", OF_VIOLATION, CAN_WAIT_FOR_OTHER_LANES, may_wait_in_own_lanes,
     "a wait that other lanes may not need, on a path that no run took", .undecided = true},
    {"loop-after-kill", OF_MISMATCH, CAN_END_AFTER_KILL, loops_without_lanes,
     "a loop that runs on after a kill has taken all its lanes",
     .assumption = "a loop ends once a kill has taken all its lanes"},
    {"helper-loop", OF_MISMATCH, CAN_SPARE_HELPERS, loops_in_helpers,
     "a loop that only helper lanes are in, which Vulkan lets run on",
     .assumption = "helper lanes take no part in a loop", .undecided = true},
    {"lds-order", OF_MISMATCH, CAN_WAIT_FOR_LDS_IN_GROUP, lds_keeps_order,
     "ACO takes one compute unit to perform LDS accesses in the order in which they leave its waves",
     .assumption = "another wave may pass an LDS access that has read its sources", .compared = true},
    {"crossed-kill", OF_MISMATCH, CAN_KEEP_KILL_ORDER, crossed_kill,
     "a cross-lane operation that may have moved across a kill", .disputed = true,
     .assumption = "a cross-lane operation stays on its side of a kill"},
    {"untried-kill-order", OF_MISMATCH, CAN_KEEP_KILL_ORDER, may_have_crossed_kill,
     "a wrong result from a cross-lane operation beside a kill, which no order that was tried explains",
     .disputed = true, .assumption = "a cross-lane operation stays on its side of a kill", .undecided = true},
};
// clang-format on

// The first excuse that holds, which is then counted; or NULL.
static const Excuse *hear(const Charge *charge) {
    const Hearing *hearing = charge->hearing;
    for (const Excuse *excuse = excuses; excuse < excuses + COUNT_OF(excuses); excuse++) {
        if (excuse->kind != charge->kind ||
            (excuse->unless && compiler_can(hearing->compiler, excuse->unless)) || !excuse->holds(charge))
            continue;
        strings_add_once(hearing->arena, &hearing->trial->excuses, excuse->id);
        return excuse;
    }
    return NULL;
}

static bool is_shown(const Hearing *hearing, const Excuse *excuse) {
    return hearing->options->verify.advisory || (excuse->disputed && hearing->options->disputed);
}

void excuse_compilation(const Hearing *hearing) {
    Compiled *compiled = &hearing->trial->compiled;
    const char *name = hearing->test->path ? hearing->test->path : "the shader";
    VEC_EACH (defect, &compiled->defects) {
        if (!hear(&(Charge){hearing, OF_COMPILATION, defect}))
            continue;
        *compiled = (Compiled){
            .status = COMPILED_REJECTED,
            .reason = arena_printf(hearing->arena, "%s does not fit its own limit on registers", name),
            .cpu_seconds = compiled->cpu_seconds};
        return;
    }
}

static DefectList violations_if_nops_wait(const Hearing *hearing, VerifyOptions options,
                                          const DefectList *defects) {
    options.trust_nops = true;
    VEC_EACH (function, &hearing->test->module->functions)
        if (ir_function_has(*function, IR_S_NOP))
            return verify_program(hearing->arena, hearing->trial->compiled.program, &options).defects;
    return *defects;
}

static DefectList violations_if_waits_are_implied(const Hearing *hearing, VerifyOptions options,
                                                  const DefectList *defects) {
    options.trust_implicit_waits = true;
    VEC_EACH (defect, defects)
        if (defect->kind == DEFECT_HAZARD && !compiler_can(hearing->compiler, CAN_SPELL_OUT_SALU_WAITS))
            return verify_program(hearing->arena, hearing->trial->compiled.program, &options).defects;
    return *defects;
}

static DefectList violations_while_exec_stays(const Hearing *hearing, VerifyOptions options,
                                              const DefectList *defects) {
    options.while_exec_stays = true;
    VEC_EACH (defect, defects)
        if (defect->producer != NO_INST && !compiler_can(hearing->compiler, CAN_WAIT_FOR_OTHER_LANES))
            return verify_program(hearing->arena, hearing->trial->compiled.program, &options).defects;
    return *defects;
}

// The verifier reports one path to each place. So once an edge is ruled out the code is verified anew, lest
// the path through it hide another.
static DefectList hear_violations(const Hearing *hearing, VerifyOptions options, const DefectList *defects,
                                  const char **doubt) {
    const Program *program = hearing->trial->compiled.program;
    DefectList if_nops_wait = violations_if_nops_wait(hearing, options, defects), kept = {0};
    DefectList if_implied = violations_if_waits_are_implied(hearing, options, defects);
    DefectList while_exec_stays = violations_while_exec_stays(hearing, options, defects);
    LaneWaits *lane_waits = lane_waits_new(hearing);
    size_t edges = options.never_taken.count;
    VEC_EACH (defect, defects) {
        Charge charge = {hearing,
                         OF_VIOLATION,
                         defect,
                         .if_nops_wait = &if_nops_wait,
                         .if_waits_are_implied = &if_implied,
                         .while_exec_stays = &while_exec_stays,
                         .lane_waits = lane_waits,
                         .verify = &options};
        if (defect->function && defect->inst != NO_INST) {
            charge.source = ir_find_function(hearing->test->module, defect->function);
            charge.code = program_find(program, defect->function);
        }
        const Excuse *excuse = charge.source ? hear(&charge) : NULL;
        bool anew = options.never_taken.count > edges;
        if (anew) {
            DefectList rest = verify_program(hearing->arena, program, &options).defects;
            kept = hear_violations(hearing, options, &rest, doubt);
        }
        if (excuse)
            defect->severity = SEVERITY_ADVISORY;
        if (excuse && excuse->undecided)
            *doubt = excuse->reason;
        if (!excuse || is_shown(hearing, excuse))
            VEC_PUSH(hearing->arena, &kept, *defect);
        if (anew)
            break;
    }
    lane_waits_free(lane_waits);
    return kept;
}

const char *excuse_violations(const Hearing *hearing, DefectList *defects) {
    const char *doubt = NULL;
    if (hearing->test->module && defects->count)
        *defects = hear_violations(hearing, hearing->options->verify, defects, &doubt);
    return doubt;
}

Pardon excuse_mismatch(void *hearing, Mismatch *mismatch) {
    const Excuse *excuse = hear(&(Charge){hearing, OF_MISMATCH, .mismatch = mismatch});
    return excuse ? (Pardon){excuse->reason, is_shown(hearing, excuse) ? excuse->assumption : NULL,
                             excuse->compared, excuse->undecided}
                  : (Pardon){0};
}

const char *excuse_reason(const char *id) {
    for (size_t i = 0; i < COUNT_OF(excuses); i++)
        if (string_equal(excuses[i].id, id))
            return excuses[i].reason;
    PANIC("%s is no excuse", id);
}

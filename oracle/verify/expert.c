// gfx12's expert scheduling mode. The hardware no longer keeps VALUs and memory accesses from one another's
// VGPRs, so the code waits on two more counters: va_vdst for VALUs that have not finished, and vm_vsrc for
// accesses that have not read their sources.
//
// A fact is a VGPR that such an instruction uses. Instructions finish in order only within one pipe, so its
// age counts the later ones of its pipes, which are in its flags. An access that has finished has also read
// its sources, so `other_age` counts the later ones on its own counter.
#include "oracle/verify/pending.h"

#include "core/support/text.h"

enum {
    REG_SCHEDULING_MODE = REG_HARDWARE + 26,
    MODE_NORMAL = 0,
    MODE_EXPERT = 2,
    MODE_KEPT = 4,
    MODE_UNKNOWN
};
enum { MAX_VA_VDST = 14, MAX_VM_VSRC = 6 }; // the next value means no wait

typedef enum { VALU_READS, VALU_WRITES, MEMORY_READS } Use;

enum {
    PIPE_CORE = 1 << 0,
    PIPE_TRANS = 1 << 1,
    PIPE_DOUBLE = 1 << 2,
    PIPE_MATRIX = 1 << 3,
    PIPE_FLAT = 1 << 4, // also global and scratch
    PIPE_LDS = 1 << 5,
    PIPE_TEXTURE = 1 << 6, // buffers and images
};

typedef struct {
    Checker *checker;
    Counting counting;
    bool *is_on; // for each step, on some path to it
} Expert;

// ---- The mode, which is the low two bits of its register

static unsigned mode_set_by(const Step *step) {
    if (step->form != INST_SETREG || !step_access(step, ROLE_WRITE, REG_SCHEDULING_MODE, 1))
        return MODE_KEPT;
    const Operand *field = &step->inst->operands[0], *value = field + 1;
    unsigned first = field->value >> 6 & 31, width = (field->value >> 11 & 31) + 1;
    if (first >= 2)
        return MODE_KEPT;
    unsigned mode = (unsigned)value->value << first & 3;
    return value->kind != OPERAND_INT || first + width < 2 || (mode & 1) ? MODE_UNKNOWN : mode;
}

bool sets_unknown_scheduling_mode(const Step *step) {
    return mode_set_by(step) == MODE_UNKNOWN;
}

// Other functions expect the normal mode. A kernel may have been written by hand, with subroutines of its
// own.
static void check_mode_at_exit(Checker *checker, const Fact *fact, int32_t index) {
    if (step_has_form(&checker->steps[index], FORM(CALL) | FORM(SETPC) | FORM(RETURN)))
        checker_report(checker,
                       (Violation){RULE_EXPERT_CALL, checker->function->kind != FUNCTION_CALLABLE, index,
                                   fact, NULL,
                                   remedy_before(checker, "s_setreg_imm32_b32 hwreg(26, 0, 2), 0", index)});
}

static void follow_mode(void *context, Facts *facts, int32_t index) {
    Expert *expert = context;
    if (facts->count) {
        expert->is_on[index] = true;
        check_mode_at_exit(expert->checker, facts->items, index);
    }
    unsigned mode = mode_set_by(&expert->checker->steps[index]);
    if (mode != MODE_KEPT)
        facts->count = 0;
    if (mode == MODE_EXPERT)
        facts_add(facts, (Fact){.reg = REG_NONE, .producer = index});
}

// ---- Pipes. Where the sources leave an instruction's pipe in doubt, it has each one that it may be in.

static unsigned valu_pipes(const Inst *inst) {
    const InstRow *row = inst->is.row;
    if (inst->is.form == INST_TRANS)
        return PIPE_TRANS | (row->result == AS_F64 ? PIPE_DOUBLE : 0);
    if (inst->is.form == INST_DOT || inst->is.form == INST_MATRIX)
        return PIPE_MATRIX | (inst->is.form == INST_MATRIX && !inst->dual ? 0 : PIPE_CORE);
    if (row->result == AS_F64 && row->sources[0] == AS_F64 && !inst_has(inst, IS_DUAL | IS_PACKED))
        return PIPE_DOUBLE;
    bool wide = operand_type_bits(row->result) == 64 || operand_type_bits(row->sources[0]) == 64;
    return PIPE_CORE | (wide ? PIPE_DOUBLE : 0);
}

static unsigned pipes_of(const Step *step) {
    if (step->traits & IS_VALU)
        return valu_pipes(step->inst) | (step->inst->dual ? valu_pipes(step->inst->dual) : 0);
    if (step->traits & (IS_BUFFER | IS_IMAGE) || step->form == INST_TENSOR)
        return PIPE_TEXTURE;
    return step->traits & IS_VMEM ? PIPE_FLAT : step->traits & IS_DS ? PIPE_LDS : 0;
}

static uint8_t older(unsigned age, unsigned by, unsigned most) {
    return age + by < most ? age + by : most;
}

static void start_valu(const Checker *checker, Facts *facts, int32_t index) {
    enum { WIDE_RESULT = 8, SCALED_OPERANDS = 6 };
    const Step *step = &checker->steps[index];
    // On gfx12.5 a wide matrix operation finishes after every earlier VALU, and one with scales counts twice.
    bool matrix = step->form == INST_MATRIX && checker->generation == GFX12_5 && step->inst->dst_count;
    bool fences = matrix && step->inst->operands[0].count >= WIDE_RESULT;
    unsigned pipes = pipes_of(step), weight = matrix && step->inst->operand_count >= SCALED_OPERANDS ? 2 : 1;
    VEC_EACH (fact, facts) {
        fact->flags |= fences && fact->kind != MEMORY_READS ? PIPE_MATRIX : 0;
        if (fact->flags & pipes)
            fact->age = older(fact->age, weight, MAX_VA_VDST);
    }
    facts_hold(facts, step, ROLE_READ, REG_VGPR,
               (Fact){.kind = VALU_READS, .flags = pipes, .producer = index});
    facts_hold(facts, step, ROLE_WRITE, REG_VGPR,
               (Fact){.kind = VALU_WRITES, .flags = pipes, .producer = index});
}

static void start_access(const Expert *expert, Facts *facts, int32_t index) {
    const Step *steps = expert->checker->steps, *step = &steps[index];
    unsigned pipes = pipes_of(step);
    Counter counter = own_counter(&expert->counting, step);
    VEC_EACH (fact, facts) {
        if (fact->kind != MEMORY_READS)
            continue;
        fact->age = older(fact->age, (fact->flags & pipes) != 0, NO_WAIT - 1);
        fact->other_age = older(fact->other_age, fact->other_reg == counter, NO_WAIT - 1);
    }
    facts_hold(facts, step, ROLE_SOURCE, REG_VGPR,
               (Fact){.other_reg = counter, .kind = MEMORY_READS, .flags = pipes, .producer = index});
}

// ---- Waiting and checking. The `other_reg` of an access is its own counter.

static void finish(Facts *facts, const Step *step) {
    const Inst *inst = step->inst;
    unsigned valus = NO_WAIT, sources = NO_WAIT;
    if (inst->is.opcode == OPC_S_WAIT_ALU || inst->is.opcode == OPC_S_WAIT_IDLE) {
        valus = inst_immediate(inst) >> 12;
        sources = inst_immediate(inst) >> 2 & 7;
    } else if (step->traits & IS_LDSDIR) {
        valus = inst_modifier(inst, MOD_WAIT_VDST, 0);
        sources = step->traits & DRAINS_VM_VSRC ? 0 : NO_WAIT;
    }
    VEC_EACH (fact, facts) {
        bool done =
            fact->kind == MEMORY_READS ? sources <= MAX_VM_VSRC && fact->age >= sources : fact->age >= valus;
        unsigned own = fact->kind == MEMORY_READS && fact->other_reg < COUNTER_COUNT
                           ? step->waits[fact->other_reg]
                           : NO_WAIT;
        fact->flags |= done || fact->other_age >= own ? FACT_FINISHED : 0;
    }
    facts_drop_finished(facts);
}

static void report(Checker *checker, Fact *fact, RuleId rule, bool advisory, int32_t index) {
    if (!checker_wants(checker, rule, advisory))
        return;
    const char *wait =
        fact->kind == MEMORY_READS
            ? arena_printf(checker->pass, "s_wait_alu depctr_vm_vsrc(%u)", older(fact->age, 0, MAX_VM_VSRC))
            : arena_printf(checker->pass, "s_wait_alu depctr_va_vdst(%u)", fact->age);
    checker_report(checker, (Violation){rule, advisory, index, fact,
                                        register_name(checker->pass, fact->reg, fact->count),
                                        remedy_before(checker, wait, index)});
    fact->flags |= advisory ? 0 : FACT_FINISHED;
}

static bool conflicts(const Checker *checker, const Fact *fact, const Step *step, unsigned roles) {
    bool whole = (step->traits & IS_VALU) && halves_interfere(checker->generation);
    for (const RegisterUse *access = step->accesses; access < step->accesses + step->access_count; access++)
        if ((access->roles & roles) && access_overlaps(access, fact->reg, fact->count) &&
            (whole || !halves_differ(fact->half, access->half)))
            return true;
    return false;
}

// The hardware still keeps VALUs from one another.
static void check_registers(Checker *checker, Facts *facts, int32_t index) {
    const Step *step = &checker->steps[index];
    VEC_EACH (fact, facts) {
        if (fact->kind == MEMORY_READS) {
            if (conflicts(checker, fact, step, ROLE_WRITE))
                report(checker, fact, RULE_EXPERT_MEMORY_WAR, false, index);
        } else if (step->traits & IS_VALU) {
            continue;
        } else if (fact->kind == VALU_WRITES && conflicts(checker, fact, step, ROLE_SOURCE)) {
            report(checker, fact, RULE_EXPERT_VALU_RAW, false, index);
        } else if (conflicts(checker, fact, step, ROLE_WRITE)) {
            report(checker, fact, RULE_EXPERT_VALU_WAR, false, index);
        }
    }
    facts_drop_finished(facts);
}

// What runs next may switch the mode on again at once, and takes both counters to be 0. A shader that ends
// with the mode still on has run into an `unreachable`, not into its epilog.
static bool returns(const Expert *expert, int32_t index) {
    FunctionKind kind = expert->checker->function->kind;
    InstForm form = expert->checker->steps[index].form;
    return form == INST_EPILOG ? kind == FUNCTION_SHADER && !expert->is_on[index]
                               : form == INST_RETURN && kind == FUNCTION_CALLABLE;
}

static void transfer(void *context, Facts *facts, int32_t index) {
    const Expert *expert = context;
    Checker *checker = expert->checker;
    const Step *step = &checker->steps[index];
    if (step->form == INST_WAIT || (step->traits & IS_LDSDIR))
        finish(facts, step);
    if (returns(expert, index))
        VEC_EACH (fact, facts)
            report(checker, fact, RULE_EXPERT_CALL, false, index);
    if (step->form == INST_CALL || ((step->traits & IS_VECTOR) && !expert->is_on[index])) {
        facts->count = 0;
    } else if (step->traits & IS_VECTOR) {
        check_registers(checker, facts, index);
        if (step->traits & IS_VALU)
            start_valu(checker, facts, index);
        else if (step->traits & (IS_VMEM | IS_DS))
            start_access(expert, facts, index);
    }
}

static bool is_switched_on(const Checker *checker) {
    for (int32_t i = 0; i < checker->count; i++)
        if (mode_set_by(&checker->steps[i]) == MODE_EXPERT)
            return true;
    return false;
}

void check_expert_mode(Checker *checker) {
    if (checker->generation < GFX12 || !is_switched_on(checker))
        return;
    Expert expert = {checker, counting_new(checker), ARENA_ARRAY(checker->arena, bool, checker->count + 1)};
    Facts facts = checker_begin_pass(checker);
    flow_solve(checker->flow, &facts, follow_mode, &expert);
    facts = checker_begin_pass(checker);
    flow_solve(checker->flow, &facts, transfer, &expert);
}

// The hazards that are new in gfx125x. gfx13 keeps the one of s_getreg.
#include "oracle/verify/hazards.h"

// LLVM means to guard every write of MODE, but its test matches only a write of bit 0 alone.
static bool sets_other_bits(const Step *producer, const Step *consumer, const Fact *fact) {
    (void)producer, (void)fact;
    return consumer->inst->operands[0].value != REG_MODE - REG_HARDWARE;
}

// clang-format off
#define OTHER_VALU(roles) {IS_VALU, 0, roles, REGS_SAME, .unless_forms = FORM(TRANS)}
// LLVM counts a transfer to or from LDS as a VALU.
#define ONE_VALU          1, UNIT_VALUS, .disputed_by = {0, FORM(ASYNC) | FORM(TENSOR), .unless = IS_DS},  \
                          .remedy = "put `v_nop` between them"
#define WORKING_VALU      {IS_VALU, .unless_forms = FORM(VECTOR_NOP)}
#define SETS_MODE         {0, FORM(SETREG), ROLE_WRITE, REGS_MODE}
#define TWO_NOPS          2, UNIT_VALUS, .remedy = "put `v_nop` twice before s_setreg"
#define ASYNC_ARRIVAL     {0, FORM(ASYNC), .unless = IS_VMEM}
#define SOURCES_READ      .closed_by = {DRAINS_VM_VSRC}, .remedy = WAIT_ALU("vm_vsrc")
#define BY_SALU           10, UNIT_SCALAR_WRITES, .closed_by = {DRAINS_SA_SDST}, .remedy = WAIT_ALU("sa_sdst")
#define BY_VALU           10, UNIT_SCALAR_WRITES, .closed_by = {DRAINS_VA_SDST}, .remedy = WAIT_ALU("va_sdst")
#define FIRST_OF(traits)  .closed_by = {traits},  .open_at = OPEN_AT_ENTRY_POINT,                          \
                          .remedy = "start with `s_mov_b64 s[64:65], 0`, `v_nop` and `global_prefetch_b8 v0, s[64:65]`"

static const Window windows[] = {
    {RULE_TRANS_COEXECUTION,     {0, FORM(TRANS), ROLE_RESULT}, OTHER_VALU(ROLE_READ), ONE_VALU},
    {RULE_TRANS_COEXECUTION,     {0, FORM(TRANS), ROLE_SOURCE}, OTHER_VALU(ROLE_RESULT), ONE_VALU},
    {RULE_VALU_SETREG_MODE,      WORKING_VALU, SETS_MODE, TWO_NOPS, .spares = sets_other_bits},
    {RULE_VALU_SETREG_MODE,      WORKING_VALU, SETS_MODE, TWO_NOPS, .advisory = true},
    {RULE_ASYNC_BARRIER_ARRIVE,  {IS_VMEM | IS_DS}, ASYNC_ARRIVAL, SOURCES_READ},
    {RULE_ASYNC_BARRIER_ARRIVE,  ASYNC_ARRIVAL, {IS_VMEM | IS_DS}, SOURCES_READ},
    {RULE_SCRATCH_BASE_FORWARD,  WRITES(IS_SALU, REGS_S102), READS(IS_ANY, REGS_SCRATCH_BASE_LO), BY_SALU},
    {RULE_SCRATCH_BASE_FORWARD,  WRITES(IS_SALU, REGS_S103), READS(IS_ANY, REGS_SCRATCH_BASE_HI), BY_SALU},
    {RULE_SCRATCH_BASE_FORWARD,  WRITES(IS_VALU, REGS_S102), READS(IS_ANY, REGS_SCRATCH_BASE_LO), BY_VALU},
    {RULE_SCRATCH_BASE_FORWARD,  WRITES(IS_VALU, REGS_S103), READS(IS_ANY, REGS_SCRATCH_BASE_HI), BY_VALU},
    {RULE_FIRST_VMEM,            {0}, {IN_CLAUSE, .unless = IS_ANY & ~IS_VMEM}, FIRST_OF(IS_VMEM)},
    {RULE_FIRST_VMEM,            {0}, {IS_VMEM, .unless_forms = FORM(PREFETCH)}, FIRST_OF(IS_VMEM), .advisory = true},
    {RULE_FIRST_VMEM,            {0}, ONE_OF(FORM(PREFETCH)), FIRST_OF(IS_VMEM | IS_VALU), .advisory = true},
    {RULE_COUNT},
};
// clang-format on

// ---- tensor-drain: few tensor operations may be in flight.

enum { MOST_TENSORS = 11 };
typedef enum { TENSOR_ISSUED, TENSOR_WAITED } TensorStage;

// A fact's age is how many more may be issued.
static void transfer_tensors(void *context, Facts *facts, int32_t index) {
    Checker *checker = context;
    const Step *step = &checker->steps[index];
    unsigned left = step->inst && step->inst->is.opcode == OPC_S_WAIT_TENSORCNT ? inst_immediate(step->inst)
                                                                                : MOST_TENSORS;
    unsigned room = MOST_TENSORS;
    VEC_EACH (fact, facts) {
        if (left < MOST_TENSORS) {
            fact->kind = TENSOR_WAITED;
            fact->age = fact->age > MOST_TENSORS - left ? fact->age : MOST_TENSORS - left;
        }
        if (step->form == INST_TENSOR && fact->kind == TENSOR_ISSUED)
            checker_report(checker, (Violation){RULE_TENSOR_DRAIN, fact->age > 0, index, fact,
                                                .remedy = "put `s_wait_tensorcnt 0xa` between them"});
        room = fact->age < room ? fact->age : room;
    }
    if (step_has_form(step, FORM(TENSOR) | FORM(CALL)))
        facts->count = 0;
    if (step->form == INST_TENSOR)
        facts_add(facts, (Fact){.reg = REG_NONE, .age = room ? room - 1 : 0, .producer = index});
}

// ---- What must stand right beside an instruction

// These are handled before instructions are issued.
static bool is_transparent(const Step *step) {
    return step->inst && (step->form == INST_DELAY || step->inst->is.opcode == OPC_S_SET_VGPR_MSB);
}

// Whether it is known to hold up the ALU for more than one cycle.
static bool is_slow(const Step *step) {
    const InstRow *row = step->inst->is.row;
    Opcode opcode = step->inst->is.opcode;
    if (step_has_form(step, FORM(MATRIX) | FORM(DOT)) || (step->traits & (IS_DUAL | IS_PACKED)))
        return false;
    return (step->traits & (IS_DPP | SWAPS | SCALAR_RESULT)) || operand_type_bits(row->result) == 64 ||
           operand_type_bits(row->sources[0]) == 64 || opcode == OPC_V_MUL_LO_U32 ||
           opcode == OPC_V_MUL_HI_U32 || opcode == OPC_V_MUL_HI_I32 || opcode == OPC_V_MAD_U32;
}

static bool is_safe_after_perm(const Step *step) {
    while (is_transparent(step))
        step++;
    return (step->traits & IS_UNKNOWN) || ((step->traits & IS_VALU) && !is_slow(step));
}

static bool reads_live_state(const Step *step) {
    enum { STATUS = 2, STATE_PRIV = 4, EXCP_FLAGS = 17 };
    return step->form == INST_GETREG && (step_access(step, ROLE_READ, REG_HARDWARE + STATUS, 1) ||
                                         step_access(step, ROLE_READ, REG_HARDWARE + STATE_PRIV, 1) ||
                                         step_access(step, ROLE_READ, REG_HARDWARE + EXCP_FLAGS, 2));
}

static bool is_idle_before(const Checker *checker, int32_t index) {
    unsigned busy = 0xff9f; // the fields of s_wait_alu
    for (const Step *step = checker->steps + index; step > checker->steps;) {
        step--;
        if (step->form != INST_WAIT && !is_transparent(step))
            break;
        Opcode opcode = step->inst->is.opcode;
        busy &= opcode == OPC_S_WAIT_IDLE ? 0 : opcode == OPC_S_WAIT_ALU ? inst_immediate(step->inst) : busy;
    }
    return !busy;
}

static void check_neighbours(Checker *checker, int32_t index) {
    const Step *step = &checker->steps[index];
    if (step->form == INST_PERM_PK16 && !is_safe_after_perm(step + 1))
        checker_report(checker,
                       (Violation){RULE_PERM_PK16, false, index, .remedy = "follow it with `v_nop`"});
    if (reads_live_state(step) && !is_idle_before(checker, index))
        checker_report(checker,
                       (Violation){RULE_GETREG_IDLE, false, index, .remedy = "put `s_wait_alu 0` before it"});
    if (index > 0 && step->inst->is.opcode == OPC_S_SET_VGPR_MSB && step[-1].form == INST_SETREG &&
        step_access(step - 1, ROLE_WRITE, REG_MODE, 1))
        checker_report(checker,
                       (Violation){RULE_SETREG_VGPR_MSB, false, index, &(Fact){.producer = index - 1},
                                   .remedy = "put `s_nop 0` between them"});
}

void check_gfx125_hazards(Checker *checker) {
    if (checker->generation < GFX12_5)
        return;
    check_windows(checker, windows);
    if (checker_wants(checker, RULE_TENSOR_DRAIN, false) && (checker->forms & FORM(TENSOR))) {
        Facts facts = checker_begin_pass(checker);
        flow_solve(checker->flow, &facts, transfer_tensors, checker);
    }
    for (int32_t i = 0; i < checker->count; i++)
        check_neighbours(checker, i);
}

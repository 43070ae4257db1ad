// Instructions that the encoding allows and that some chips get wrong, whatever comes before them.
#include "oracle/verify/checker.h"

typedef enum { SAFE, DOUBTFUL, WRONG } Verdict;

typedef struct {
    const Checker *checker;
    bool named[REG_COUNT + UINT8_MAX]; // by some step
    unsigned last_named;
} Survey;

static Verdict wrong_if(bool wrong) {
    return wrong ? WRONG : SAFE;
}

// Whether a VGPR is the last that the wave owns. They are given out in blocks, and another function may add
// more.
static Verdict ends_allocation(const Survey *survey, unsigned reg, unsigned block) {
    if (vector_number(reg) % block != block - 1 || survey->named[reg + 1])
        return SAFE;
    const Checker *checker = survey->checker;
    bool is_alone = checker->function->kind != FUNCTION_CALLABLE && !(checker->forms & LEAVES_FUNCTION);
    return is_alone && reg == survey->last_named ? WRONG : DOUBTFUL;
}

static Verdict shifts_by_last_vgpr(const Survey *survey, const Step *step) {
    const RegisterUse *amount = step_access(step, ROLE_FIRST_SOURCE, REG_VGPR, REG_AGPR - REG_VGPR);
    return step->form == INST_SHIFT64 && amount ? ends_allocation(survey, amount->reg, 8) : SAFE;
}

static Verdict pairs_double_with_last_vgpr(const Survey *survey, const Step *step) {
    const Inst *y = step->inst->dual;
    Verdict worst = SAFE;
    for (unsigned i = y ? y->dst_count : 0; y && step->inst->is.row->result == AS_F64 && i < y->operand_count;
         i++) {
        Verdict verdict =
            operand_is_vector(&y->operands[i]) ? ends_allocation(survey, y->operands[i].reg, 16) : SAFE;
        worst = verdict > worst ? verdict : worst;
    }
    return worst;
}

static Verdict widens_scratch_base_hi(const Survey *survey, const Step *step) {
    (void)survey;
    const RegisterUse *base = step_access(step, ROLE_SOURCE, REG_FLAT_SCRATCH_BASE + 1, 1);
    return wrong_if((step->traits & IS_SALU) && base && base->reg != REG_FLAT_SCRATCH_BASE &&
                    operand_type_bits(step->inst->is.row->result) == 64);
}

static Verdict converts_fp8_in_vop1(const Survey *survey, const Step *step) {
    (void)survey;
    return wrong_if(step->form == INST_FROM_FP8 && step->inst->size == 4);
}

// gfx9 faults if there is an SGPR too. gfx10.1 reads the wrong place if there is a VGPR, and the offset is
// unaligned.
static Verdict has_bad_scratch_offset(const Survey *survey, const Step *step) {
    int32_t offset = step->traits & IS_SCRATCH ? inst_modifier(step->inst, MOD_OFFSET, 0) : 0;
    if (offset >= 0)
        return SAFE;
    bool has_sgpr = step_access(step, ROLE_SOURCE, 0, REG_NULL);
    return wrong_if(survey->checker->generation == GFX9 ? has_sgpr : !has_sgpr && offset % 4);
}

static Verdict has_flat_offset(const Survey *survey, const Step *step) {
    (void)survey;
    return wrong_if((step->traits & IS_FLAT) && inst_modifier(step->inst, MOD_OFFSET, 0));
}

// LLVM leaves this to its assembler, which puts an s_nop after such a branch to a label.
static Verdict branches_by_3f(const Survey *survey, const Step *step) {
    const Checker *checker = survey->checker;
    const Inst *inst = step->inst, *last = checker->steps[checker->count - 1].inst;
    if (!(step->traits & IS_BRANCH) || !(step->traits & IS_SOPP) || inst->target == NO_INST ||
        (checker->program->awaits_assembler && inst->operand_count &&
         inst->operands[0].kind == OPERAND_LABEL))
        return SAFE;
    const Inst *target = checker->steps[inst->target].inst;
    return wrong_if((target ? target->address : last->address + last->size) - inst->address == 4 + 4 * 0x3f);
}

static Verdict prefetches_code(const Survey *survey, const Step *step) {
    (void)survey;
    return wrong_if(step->inst->is.opcode == OPC_S_INST_PREFETCH);
}

static Verdict is_long_nsa(const Survey *survey, const Step *step) {
    (void)survey;
    return wrong_if(step->traits & IS_LONG_NSA);
}

static Verdict is_nsa_in_clause(const Survey *survey, const Step *step) {
    (void)survey;
    return wrong_if((step->traits & IS_NSA) && (step->traits & IN_CLAUSE));
}

static Verdict is_long_clause(const Survey *survey, const Step *step) {
    unsigned limit = chip_is_in(survey->checker->chip, ON_10 | ON(GFX12_5)) ? 63 : 32;
    return wrong_if(step->form == INST_CLAUSE && clause_length(step) > limit);
}

static Verdict is_stranger_in_clause(const Survey *survey, const Step *step) {
    (void)survey;
    bool barred = (step->traits & (IS_SALU | IS_EXP | IS_GDS | IS_BRANCH)) ||
                  step_has_form(step, FORM(MESSAGE) | FORM(CLAUSE) | FORM(END));
    return barred && (step->traits & IN_CLAUSE) ? DOUBTFUL : SAFE;
}

// Whether the code that follows plainly needs a VGPR. A tuple that it only computes with may be part
// undefined.
static bool is_needed_after(const Step *step, unsigned reg) {
    enum { HORIZON = 64 };
    for (unsigned left = HORIZON; left-- && step_falls_through(step) && step->form != INST_CALL;) {
        const RegisterUse *read = step_access(++step, ROLE_SOURCE, reg, 1);
        if (read && (read->count == 1 || (read->roles & ROLE_STORE_DATA)))
            return true;
        if (step_access(step, ROLE_WRITE, reg, 1))
            break;
    }
    return false;
}

// For a 32-bit multiply-add, LLVM leaves the addend's high word undefined and may put the low result there.
static Verdict mad_overlaps(const Survey *survey, const Step *step) {
    (void)survey;
    Opcode opcode = step->inst->is.opcode;
    if (opcode != OPC_V_MAD_U64_U32 && opcode != OPC_V_MAD_I64_I32)
        return SAFE;
    const RegisterUse *result = step_access(step, ROLE_RESULT, REG_VGPR, REG_AGPR - REG_VGPR);
    Verdict verdict = SAFE;
    for (const RegisterUse *use = step->accesses; result && use < step->accesses + step->access_count;
         use++) {
        if (!(use->roles & ROLE_SOURCE) || !access_overlaps(use, result->reg, result->count))
            continue;
        if (use->reg + 1 != result->reg || is_needed_after(step, result->reg + 1))
            return WRONG;
        verdict = DOUBTFUL;
    }
    return verdict;
}

// It is an error only soon after a write of one of them, which is a window.
static Verdict pairs_one_parity(const Survey *survey, const Step *step) {
    (void)survey;
    return dual_shares_parity(step->inst, 0, REG_COUNT) ? DOUBTFUL : SAFE;
}

static const struct {
    RuleId rule;
    Verdict (*judge)(const Survey *, const Step *);
    const char *remedy;
} errata[] = {
    {RULE_SHIFT64_HIGH_REG, shifts_by_last_vgpr, "keep the amount in another VGPR"},
    {RULE_VOPD3_LAST_VGPR, pairs_double_with_last_vgpr, "issue the halves apart"},
    {RULE_SCRATCH_BASE_HI, widens_scratch_base_hi, "copy it to an SGPR first"},
    {RULE_CVT_FP8_VOP1, converts_fp8_in_vop1, "use the SDWA encoding"},
    {RULE_SCRATCH_NEGATIVE_OFFSET, has_bad_scratch_offset, "add the offset to the address first"},
    {RULE_FLAT_OFFSET, has_flat_offset, "add the offset to the address first"},
    {RULE_BRANCH_OFFSET_3F, branches_by_3f, "put `s_nop 0` after the branch"},
    {RULE_INST_PREFETCH, prefetches_code, "leave it out"},
    {RULE_NSA_SIZE, is_long_nsa, "put the addresses in consecutive VGPRs"},
    {RULE_NSA_CLAUSE, is_nsa_in_clause, "end the clause before it"},
    {RULE_CLAUSE_LENGTH, is_long_clause, "split the clause"},
    {RULE_CLAUSE_MEMBER, is_stranger_in_clause, "end the clause before it"},
    {RULE_MAD_INTRA_FWD, mad_overlaps, "give the result other VGPRs"},
    {RULE_VOPD_PARITY, pairs_one_parity, "issue the halves apart"},
};

static Survey *survey_registers(const Checker *checker) {
    Survey *survey = ARENA_NEW(checker->arena, Survey);
    survey->checker = checker;
    for (const Step *step = checker->steps; step->inst; step++)
        for (const RegisterUse *use = step->accesses; use < step->accesses + step->access_count; use++)
            for (unsigned reg = use->reg; reg < use->reg + use->count; reg++) {
                survey->named[reg] = true;
                survey->last_named = reg > survey->last_named ? reg : survey->last_named;
            }
    return survey;
}

void check_errata(Checker *checker) {
    const Survey *survey = survey_registers(checker);
    for (size_t i = 0; i < COUNT_OF(errata); i++) {
        if (!checker_wants(checker, errata[i].rule, false))
            continue;
        for (int32_t at = 0; at < checker->count; at++) {
            const Step *step = &checker->steps[at];
            Verdict verdict = step->traits & IS_UNKNOWN ? SAFE : errata[i].judge(survey, step);
            if (verdict != SAFE)
                checker_report(checker, (Violation){errata[i].rule, verdict == DOUBTFUL, at,
                                                    .remedy = errata[i].remedy});
        }
    }
}

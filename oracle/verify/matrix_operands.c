// What the operands of a matrix instruction must be. Each test returns what is wrong, or NULL.
#include "core/isa/matrix.h"
#include "oracle/verify/checker.h"

static bool is_agpr(const Operand *operand) {
    return operand_is_vector(operand) && operand->reg >= REG_AGPR;
}

static bool overlap(const Operand *a, const Operand *b) {
    return operand_is_vector(a) && operand_is_vector(b) && a->reg < b->reg + b->count &&
           b->reg < a->reg + a->count;
}

static const char *addend_fault(const Chip *chip, const Operand *c, const Operand *d) {
    if (c->kind != OPERAND_REG)
        return CHIP_HAS(chip, 908)          ? "C cannot be a constant on this chip"
               : c->flags & OPERAND_LITERAL ? "C cannot be a literal"
                                            : NULL;
    if (!operand_is_vector(c))
        return "C must be in vector registers, or a constant";
    return is_agpr(c) != is_agpr(d) ? "C and D must both be AGPRs, or both VGPRs" : NULL;
}

static const char *class_fault(const Chip *chip, const Inst *inst) {
    const MatrixRow *matrix = matrix_row(inst);
    const Operand *operands = inst->operands;
    if (!matrix_suits(inst, chip))
        return "the chip has no such instruction";
    if (inst->operand_count != (matrix->scale_span ? MATRIX_SCALE_B : MATRIX_C) + 1)
        return "the number of operands is wrong";
    if (!operand_is_vector(&operands[MATRIX_A]) || !operand_is_vector(&operands[MATRIX_B]))
        return "A and B must be in vector registers";
    if (matrix_element(inst, MATRIX_A) == ELEMENT_CHOSEN || matrix_element(inst, MATRIX_B) == ELEMENT_CHOSEN)
        return "there is no such format";
    if (CHIP_HAS(chip, 908) && !is_agpr(&operands[MATRIX_D]))
        return "D must be in AGPRs";
    if (!matrix->sparse)
        return addend_fault(chip, &operands[MATRIX_C], &operands[MATRIX_D]);
    return operand_is_vector(&operands[MATRIX_INDEX]) && !is_agpr(&operands[MATRIX_INDEX])
               ? NULL
               : "the index must be a VGPR";
}

// The first parts of D are written before the last parts of the sources are read.
static const char *overlap_fault(const Checker *checker, const Inst *inst) {
    enum { MFMA_WRITES_AT_ONCE = 4 };
    const Operand *operands = inst->operands, *d = &operands[MATRIX_D], *c = &operands[MATRIX_C];
    bool is_mfma = checker->generation == GFX9;
    if (is_mfma && d->count <= MFMA_WRITES_AT_ONCE)
        return NULL;
    if (!matrix_row(inst)->sparse && overlap(d, c) && d->reg != c->reg)
        return "D overlaps a part of C";
    if (!is_mfma && (overlap(d, &operands[MATRIX_A]) || overlap(d, &operands[MATRIX_B])))
        return "D overlaps A or B";
    return NULL;
}

static const char *scale_fault(const Checker *checker, const Inst *inst) {
    for (unsigned i = MATRIX_SCALE_A; i < inst->operand_count; i++)
        if (operand_is_scalar(&inst->operands[i]))
            return register_name(checker->arena, inst->operands[i].reg, 1);
    return NULL;
}

static bool takes_scales(const Step *step) {
    const MatrixRow *matrix = step->form == INST_MATRIX ? matrix_row(step->inst) : NULL;
    return matrix && !matrix->scale_span &&
           (matrix->elements[MATRIX_A] == ELEMENT_CHOSEN || matrix->elements[MATRIX_A] == ELEMENT_FP4);
}

static bool report_fault(Checker *checker, RuleId rule, int32_t index, const char *fault) {
    if (fault)
        checker_report(checker, (Violation){rule, false, index, NULL, fault});
    return fault;
}

void check_matrix_operands(Checker *checker) {
    if (!(checker->forms & (FORM(MATRIX) | FORM(MATRIX_SCALE))))
        return;
    for (int32_t i = 0; i < checker->count; i++) {
        const Step *step = &checker->steps[i];
        if (step->form == INST_MATRIX_SCALE && !takes_scales(step + 1))
            checker_report(checker, (Violation){RULE_MATRIX_SCALE_PAIR, false, i});
        if (step->form != INST_MATRIX ||
            report_fault(checker, RULE_MATRIX_OPERAND, i, class_fault(checker->chip, step->inst)))
            continue;
        report_fault(checker, RULE_MATRIX_OVERLAP, i, overlap_fault(checker, step->inst));
        report_fault(checker, RULE_MFMA_SCALAR_SCALE, i, scale_fault(checker, step->inst));
    }
}

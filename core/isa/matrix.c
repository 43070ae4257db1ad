#include "core/isa/matrix.h"

#define SPREAD(...) __VA_ARGS__
#define SHAPE(shape, a, b, c, d, ...)                                                   \
    &(const MatrixRow) {                                                                \
        SPREAD shape, {ELEMENT_##d, ELEMENT_##a, ELEMENT_##b, ELEMENT_##c}, __VA_ARGS__ \
    }

static const MatrixRow *const rows[OPC_COUNT] = {
#define OPCODE_FILE "core/isa/opcodes/matrix.def"
#define OP(id, spellings, result, a, b, c, properties, ...) [OPC_##id] = __VA_ARGS__,
#include "core/isa/opcodes/all.def"
};

const MatrixRow *matrix_row(const Inst *inst) {
    // Not by `opcode`, which a stray modifier makes unknown.
    return inst->is.form == INST_MATRIX ? rows[inst->is.row - opcode_row(OPC_UNKNOWN)] : NULL;
}

MatrixElement matrix_element(const Inst *inst, MatrixOperand operand) {
    MatrixElement element = matrix_row(inst)->elements[operand];
    if (element != ELEMENT_CHOSEN)
        return element;
    // MFMA keeps the formats in the fields that otherwise control broadcasts.
    bool is_a = operand == MATRIX_A;
    unsigned chosen = inst_modifier(inst, is_a ? MOD_A_FORMAT : MOD_B_FORMAT,
                                    inst_modifier(inst, is_a ? MOD_CBSZ : MOD_BLGP, ELEMENT_FP8));
    return chosen < ELEMENT_CHOSEN ? chosen : ELEMENT_CHOSEN;
}

unsigned matrix_element_bits(MatrixElement element) {
    static const uint8_t bits[] = {
        [ELEMENT_FP8] = 8,   [ELEMENT_BF8] = 8,    [ELEMENT_FP6] = 6,  [ELEMENT_BF6] = 6,
        [ELEMENT_FP4] = 4,   [ELEMENT_CHOSEN] = 8, [ELEMENT_F16] = 16, [ELEMENT_BF16] = 16,
        [ELEMENT_XF32] = 32, [ELEMENT_F32] = 32,   [ELEMENT_F64] = 64, [ELEMENT_IU4] = 4,
        [ELEMENT_IU8] = 8,   [ELEMENT_I8] = 8,     [ELEMENT_I32] = 32,
    };
    return bits[element];
}

// An instruction that chooses its formats takes half the time if they are narrow enough. For the chips with
// slow WMMAs, LLVM looks at A alone.
static bool runs_at_double_rate(const Inst *inst, const Chip *chip) {
    unsigned widest = chip_is_in(chip, CHIP(FAST_WMMA) | CHIP(SLOW_WMMA)) ? 4 : 6;
    return matrix_row(inst)->elements[MATRIX_A] == ELEMENT_CHOSEN &&
           matrix_element_bits(matrix_element(inst, MATRIX_A)) <= widest &&
           (matrix_element_bits(matrix_element(inst, MATRIX_B)) <= widest || CHIP_HAS(chip, SLOW_WMMA));
}

unsigned matrix_passes(const Inst *inst, const Chip *chip) {
    unsigned column = chip_is_in(chip, CHIP(SLOW_MFMA) | CHIP(SLOW_WMMA)) ? 2
                      : chip_is_in(chip, CHIP(94X) | CHIP(FAST_WMMA))     ? 1
                                                                          : 0;
    return matrix_row(inst)->passes[column] >> runs_at_double_rate(inst, chip);
}

bool matrix_suits(const Inst *inst, const Chip *chip) {
    const MatrixRow *row = matrix_row(inst);
    if (CHIP_HAS(chip, 94X) && !CHIP_HAS(chip, 950) && !row->passes[1]) // whichever timing it has
        return false;
    if (row->is_mfma || chip->generation == GFX12_5)
        return row->is_mfma == CHIP_HAS(chip, AGPRS) && matrix_passes(inst, chip);
    bool is_of_gfx11 = !row->sparse && row->k == row->n && row->elements[MATRIX_A] > ELEMENT_CHOSEN;
    return !row->passes[2] && chip_is_in(chip, GENERATIONS(is_of_gfx11 ? GFX11 : GFX11_7, GFX12));
}

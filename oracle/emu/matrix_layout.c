// The facts are those of AMD's emulator rocjitsu, which follows AMD's matrix instruction calculator.
#include "oracle/emu/matrix_layout.h"

#include "oracle/emu/bits.h"

enum { WMMA_WIDTH = 16, RUN_BITS = 128 };

static bool has_repeated_factors(Generation generation) {
    return generation == GFX11 || generation == GFX11_5;
}

// Elements of 6 bits come in runs as long as those of 4 bits.
static unsigned longest_run(const MatrixRow *matrix, MatrixOperand operand, Generation generation,
                            unsigned bits) {
    unsigned run = RUN_BITS / (bits == 6 ? 4 : bits);
    if (!matrix->sparse || generation == GFX9)
        return run;
    // A sparse WMMA has the elements of A in the lanes of those of B that they may meet.
    return (generation >= GFX12_5 ? 2 * run : run) / (operand == MATRIX_A ? 2 : 1);
}

static MatrixLayout factor_layout(const Inst *inst, MatrixOperand operand, Generation generation,
                                  unsigned wave_size) {
    const MatrixRow *matrix = matrix_row(inst);
    unsigned bits = matrix_element_bits(matrix_element(inst, operand));
    MatrixLayout layout = {.lines = operand == MATRIX_A ? matrix->m : matrix->n,
                           .length = operand == MATRIX_A && matrix->sparse ? matrix->k / 2 : matrix->k,
                           .width = matrix->n,
                           .blocks = matrix->blocks,
                           .groups = 1,
                           .stride = bits,
                           .is_repeated = has_repeated_factors(generation)};
    layout.run = layout.length;
    if (layout.is_repeated)
        return layout;
    // A lane holds a whole register, or nothing.
    layout.groups = LESSER(wave_size / (layout.width * layout.blocks), layout.length * bits / 32);
    layout.run = LESSER(layout.length / layout.groups, longest_run(matrix, operand, generation, bits));
    layout.crossed = generation > GFX9 && layout.groups == 4 && bits < 16;
    return layout;
}

static MatrixLayout sum_layout(const Inst *inst, MatrixOperand operand, Generation generation,
                               unsigned wave_size) {
    const MatrixRow *matrix = matrix_row(inst);
    MatrixLayout layout = {.lines = matrix->n,
                           .length = matrix->m,
                           .width = matrix->n,
                           .blocks = matrix->blocks,
                           .groups = wave_size / matrix->n,
                           .run = 1,
                           .stride = matrix_element_bits(matrix_element(inst, operand))};
    if (has_repeated_factors(generation)) {
        layout.stride = 32;
    } else if (generation > GFX9) {
        layout.run = WMMA_WIDTH / layout.groups;
        layout.crossed = layout.groups == 4;
    } else if (layout.stride == 64) {
        layout.groups /= layout.blocks;
    } else {
        layout.run = 4;
        layout.stacked = true;
    }
    return layout;
}

MatrixLayout matrix_layout(const Inst *inst, MatrixOperand operand, Generation generation,
                           unsigned wave_size) {
    bool is_factor = operand == MATRIX_A || operand == MATRIX_B;
    return (is_factor ? factor_layout : sum_layout)(inst, operand, generation, wave_size);
}

// An index is in the lane of its element, except on gfx12.5, where a lane has those of half a row.
MatrixLayout matrix_index_layout(const MatrixLayout *a, Generation generation) {
    MatrixLayout layout = *a;
    layout.stride = 2;
    if (generation >= GFX12_5)
        layout.run = layout.length / layout.groups;
    return layout;
}

MatrixPlace matrix_place(const MatrixLayout *layout, unsigned block, unsigned line, unsigned position) {
    position += layout->stacked ? block * layout->length : 0;
    unsigned run = position / layout->run, group = run % layout->groups;
    if (layout->crossed)
        group = group / 2 + group % 2 * 2;
    unsigned slot = run / layout->groups * layout->run + position % layout->run +
                    line / layout->width * (layout->length / layout->groups);
    unsigned neighbourhood = layout->stacked ? group : group * layout->blocks + block;
    return (MatrixPlace){neighbourhood * layout->width + line % layout->width, slot * layout->stride};
}

unsigned matrix_lane_bits(const MatrixLayout *layout) {
    unsigned length = layout->length * (layout->stacked ? layout->blocks : 1);
    return layout->lines / layout->width * length / layout->groups * layout->stride;
}

#include "oracle/emu/decode.h"
#include "oracle/emu/matrix.h"

static bool is_integer(MatrixElement element) {
    return element >= ELEMENT_IU4;
}

static MatrixRegisters decode_vectors(Decoding *decoding, unsigned operand, unsigned words) {
    MatrixRegisters at = {
        {READ_VECTOR, .reg = decode_register(decoding, operand_at(decoding, operand), words)}, words};
    if (at.source.reg < REG_VGPR)
        refuse(decoding, "a register of the wrong file");
    return at;
}

// An inline float has the format of the elements, or that of a float if they are integers.
static uint64_t element_constant(const Operand *operand, MatrixElement element) {
    double number = double_of((uint64_t)operand->value);
    if (operand->kind == OPERAND_INT || element == ELEMENT_F64)
        return (uint64_t)operand->value;
    if (matrix_element_bits(element) == 32)
        return real_bits(number, AS_F32);
    return element == ELEMENT_F16 ? real_bits(number, AS_F16) : inline_bfloat_bits(number);
}

static void decode_terms(Decoding *decoding, MatrixProduct *product) {
    for (MatrixOperand operand = MATRIX_D; operand <= MATRIX_C; operand++)
        product->terms[operand] = (MatrixTerm){
            .layout = matrix_layout(decoding->inst, operand, decoding->generation, decoding->wave_size),
            .element = matrix_element(decoding->inst, operand),
            .is_signed = true};
    for (MatrixOperand operand = MATRIX_D; operand <= MATRIX_C; operand++) {
        MatrixTerm *term = &product->terms[operand];
        const Operand *printed = operand_at(decoding, operand);
        if (printed->flags & (OPERAND_NEG | OPERAND_ABS | OPERAND_LITERAL))
            refuse(decoding, "a literal, or a modifier on an operand");
        if (product->row->sparse && (operand == MATRIX_C || operand == MATRIX_D))
            term->at = decode_vectors(decoding, MATRIX_D, matrix_words(&product->terms[MATRIX_C].layout));
        else if (operand == MATRIX_C && (printed->kind == OPERAND_INT || printed->kind == OPERAND_FLOAT))
            term->at.source.value = element_constant(printed, term->element);
        else
            term->at = decode_vectors(decoding, operand, matrix_words(&term->layout));
    }
}

// A register holds as many sets of indices as fit. On gfx12.5 one fills the operand, and the key shifts it.
static void decode_index(Decoding *decoding, MatrixProduct *product) {
    MatrixTerm *index = &product->index;
    index->layout = matrix_index_layout(&product->terms[MATRIX_A].layout, decoding->generation);
    index->at = decode_vectors(decoding, MATRIX_INDEX, matrix_words(&index->layout));
    unsigned bits = matrix_lane_bits(&index->layout), key;
    if (decoding->generation == GFX9) {
        key = take_modifier(decoding, MOD_ABID, 0);
        key = take_modifier(decoding, MOD_CBSZ, 0) & 3 ? 0 : key;
    } else {
        key = take_modifier(decoding, MOD_INDEX_KEY, 0);
    }
    index->at.shift = decoding->generation >= GFX12_5 ? key % 2 * bits / 2 : key * bits % 32;
}

static MatrixRegisters decode_scale_registers(Decoding *decoding, unsigned operand, unsigned words) {
    return (MatrixRegisters){
        decode_source(decoding, operand_at(decoding, operand), words == 2 ? AS_U64 : AS_U32), words};
}

// A scalar scale is the exponent of a float.
static void decode_mfma_scales(Decoding *decoding, MatrixProduct *product) {
    enum { FLOAT_EXPONENT = 23 };
    unsigned low = take_modifier(decoding, MOD_OP_SEL, 0), high = take_modifier(decoding, MOD_OP_SEL_HI, 0);
    for (unsigned i = 0; i < 2; i++) {
        MatrixScale *scale = &product->scales[i];
        *scale = (MatrixScale){decode_scale_registers(decoding, MATRIX_SCALE_A + i, 1), NARROW_E8M0};
        unsigned byte = (low >> i & 1) + 2 * (high >> i & 1);
        scale->at.shift = scale->at.source.kind == READ_VECTOR ? 8 * byte : FLOAT_EXPONENT;
    }
}

static void decode_wmma_scales(Decoding *decoding, MatrixProduct *product) {
    static const uint8_t formats[] = {NARROW_E8M0, NARROW_E5M3, NARROW_FP8};
    unsigned words = product->row->k / product->row->scale_span / 4;
    for (unsigned i = 0; i < 2; i++) {
        unsigned format = take_modifier(decoding, MOD_A_SCALE_FORMAT + i, 0);
        unsigned upper = take_modifier(decoding, MOD_A_SCALE_ROW + i, 0) & 1;
        if (format >= COUNT_OF(formats))
            refuse(decoding, "an unknown format of scales");
        else
            product->scales[i] =
                (MatrixScale){decode_scale_registers(decoding, MATRIX_SCALE_A + i, words), formats[format],
                              upper * product->terms[MATRIX_A + i].layout.lines % decoding->wave_size};
    }
}

static void decode_mfma_controls(Decoding *decoding, MatrixProduct *product) {
    if (product->row->sparse)
        return;
    unsigned cbsz = take_modifier(decoding, MOD_CBSZ, 0), blgp = take_modifier(decoding, MOD_BLGP, 0);
    unsigned abid = take_modifier(decoding, MOD_ABID, 0);
    MatrixElement element = product->row->elements[MATRIX_A];
    if (element == ELEMENT_F64) {
        if (blgp && !CHIP_HAS(decoding->layout->program->chip, 94X))
            refuse(decoding, "blgp");
        for (unsigned i = 0; i < 3; i++)
            product->terms[MATRIX_A + i].negated[0] = product->terms[MATRIX_A + i].negated[1] = blgp >> i & 1;
    } else if (element != ELEMENT_CHOSEN) {
        if (cbsz > 4 || 1U << cbsz > product->row->blocks || blgp > 7)
            refuse(decoding, "a broadcast over more blocks than it has");
        product->shared_blocks = low_bits(LESSER(cbsz, 4));
        product->chosen_block = abid & product->shared_blocks;
        product->b_lane_pattern = blgp;
    }
}

static void decode_wmma_controls(Decoding *decoding, MatrixProduct *product) {
    unsigned low = take_modifier(decoding, MOD_NEG_LO, 0), high = take_modifier(decoding, MOD_NEG_HI, 0);
    for (unsigned i = 0; i < 2; i++) {
        MatrixTerm *factor = &product->terms[MATRIX_A + i];
        unsigned bits = matrix_element_bits(factor->element);
        if (is_integer(factor->element)) {
            factor->is_signed = low >> i & 1;
        } else if (bits >= 16) {
            factor->negated[0] = low >> i & 1;
            factor->negated[1] = (bits == 16 ? high : low) >> i & 1;
        } else if ((low | high) >> i & 1) {
            refuse(decoding, "a negated factor");
        }
    }
    MatrixTerm *c = &product->terms[MATRIX_C];
    c->negated[0] = c->negated[1] = low >> 2 & 1;
    c->absolute = high >> 2 & 1;
    if (is_integer(c->element)) {
        product->saturates = take_modifier(decoding, MOD_CLAMP, 0);
        if (high || c->negated[0])
            refuse(decoding, "a negated integer");
    } else if (matrix_written_bits(c) != UINT32_MAX) {
        c->at.shift = product->terms[MATRIX_D].at.shift = take_modifier(decoding, MOD_OP_SEL, 0) & 4 ? 16 : 0;
    }
}

static bool can_be_laid_out(Decoding *decoding, const MatrixRow *row) {
    const Inst *inst = decoding->inst;
    if (row->elements[MATRIX_A] == ELEMENT_CHOSEN) {
        take_modifier(decoding, MOD_A_FORMAT, 0);
        take_modifier(decoding, MOD_B_FORMAT, 0);
    }
    if (matrix_element(inst, MATRIX_A) == ELEMENT_CHOSEN || matrix_element(inst, MATRIX_B) == ELEMENT_CHOSEN)
        refuse(decoding, "an unknown format");
    if (!matrix_suits(inst, decoding->layout->program->chip))
        refuse(decoding, "a chip that has no such instruction");
    if (!chip_has_wave_size(decoding->layout->program->chip, decoding->wave_size))
        refuse(decoding, "another wave size");
    return !decoding->problem;
}

void decode_matrix(Decoding *decoding, EmuStep *step) {
    MatrixProduct *product = ARENA_NEW(decoding->arena, MatrixProduct);
    product->row = matrix_row(decoding->inst);
    if (!can_be_laid_out(decoding, product->row))
        return;
    bool is_mfma = decoding->generation == GFX9;
    decode_terms(decoding, product);
    (is_mfma ? decode_mfma_controls : decode_wmma_controls)(decoding, product);
    if (product->row->sparse)
        decode_index(decoding, product);
    if (product->row->scale_span)
        (is_mfma ? decode_mfma_scales : decode_wmma_scales)(decoding, product);
    step->run = run_matrix;
    step->matrix = product;
    step->uses_exec = !is_mfma;
}

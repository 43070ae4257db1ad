// Runs matrix instructions. All operands are read before D is written, in every lane, whatever EXEC holds.
#include "oracle/emu/matrix.h"

#include "core/support/rng.h"
#include "oracle/emu/machine.h"

enum { MOST_FACTOR_ELEMENTS = 32 * 128, MOST_SUM_ELEMENTS = 2 * 32 * 32 };

// One block of A and B, line after line. A double holds any element exactly, also once it is scaled.
typedef struct {
    double a[MOST_FACTOR_ELEMENTS], b[MOST_FACTOR_ELEMENTS];
    uint8_t partners[MOST_FACTOR_ELEMENTS]; // for each element of A, the position in B's line that it meets
} Factors;

// ---- Elements

// Bits past the operand's last register are 0.
static uint64_t read_field(const Machine *machine, const MatrixRegisters *at, MatrixPlace place,
                           unsigned bits) {
    unsigned first = place.bit + at->shift, word = first / 32;
    if (at->source.kind != READ_VECTOR)
        return read_scalar(machine, &at->source) >> first & low_bits(bits);
    uint32_t low = word < at->words ? vector_at(machine, at->source.reg + word)[place.lane] : 0;
    uint32_t high = word + 1 < at->words ? vector_at(machine, at->source.reg + word + 1)[place.lane] : 0;
    return join_words(low, high) >> first % 32 & low_bits(bits);
}

static void write_field(Machine *machine, const MatrixRegisters *at, MatrixPlace place, unsigned bits,
                        uint64_t value) {
    for (unsigned done = 0; done < bits; done += 32) {
        unsigned first = place.bit + at->shift + done;
        uint32_t *word = &vector_at(machine, at->source.reg + first / 32)[place.lane];
        uint32_t mask = (uint32_t)low_bits(bits) << first % 32;
        *word = (*word & ~mask) | ((uint32_t)(value >> done) << first % 32 & mask);
    }
}

static double value_of(const Chip *chip, const MatrixTerm *term, uint64_t bits) {
    static const uint8_t formats[] = {[ELEMENT_FP6] = NARROW_FP6,
                                      [ELEMENT_BF6] = NARROW_BF6,
                                      [ELEMENT_FP4] = NARROW_FP4,
                                      [ELEMENT_F16] = NARROW_F16,
                                      [ELEMENT_BF16] = NARROW_BF16};
    enum { XF32_IGNORED = 0x1fff };
    if (term->element >= ELEMENT_IU4)
        return term->is_signed ? (double)sign_extend(bits, matrix_element_bits(term->element)) : (double)bits;
    switch (term->element) {
    case ELEMENT_FP8:
        return narrow_value(bits, fp8_format(chip));
    case ELEMENT_BF8:
        return narrow_value(bits, bf8_format(chip));
    case ELEMENT_XF32:
        return float_of(isnan(float_of(bits)) ? bits : bits & ~XF32_IGNORED);
    case ELEMENT_F32:
        return float_of(bits);
    case ELEMENT_F64:
        return double_of(bits);
    default:
        return narrow_value(bits, formats[term->element]);
    }
}

static double read_element(const Machine *machine, const MatrixTerm *term, MatrixPlace place) {
    unsigned width = matrix_element_bits(term->element);
    uint64_t bits = term->at.source.kind == READ_CONSTANT ? term->at.source.value & low_bits(width)
                                                          : read_field(machine, &term->at, place, width);
    double value = value_of(machine->emulator->chip, term, bits);
    value = term->absolute ? fabs(value) : value;
    return term->negated[place.bit / term->layout.stride % 2] ? -value : value;
}

static uint64_t bits_of(const MatrixProduct *product, long double sum) {
    switch (product->terms[MATRIX_D].element) {
    case ELEMENT_I32:
        return (uint64_t)(int64_t)(product->saturates ? fminl(fmaxl(sum, INT32_MIN), INT32_MAX) : sum);
    case ELEMENT_F64:
        return bits_of_double((double)sum);
    case ELEMENT_F32:
        return bits_of_float((float)sum);
    case ELEMENT_F16:
        return narrow_bits((double)sum, NARROW_F16, NEAREST_EVEN, false);
    default:
        return narrow_bits((double)sum, NARROW_BF16, NEAREST_EVEN, false);
    }
}

// ---- Factors

static unsigned lane_of_b(unsigned pattern, unsigned lane) {
    static const struct {
        uint8_t turn, span, first;
    } patterns[] = {{0, 64, 0}, {0, 32, 0},  {0, 32, 32}, {16, 64, 0},
                    {0, 16, 0}, {0, 16, 16}, {0, 16, 32}, {0, 16, 48}};
    return (lane + patterns[pattern].turn) % patterns[pattern].span + patterns[pattern].first;
}

// A line's scales lie in one byte of several lanes for MFMA, and in several bytes of one lane for WMMA.
static double read_scale(const Machine *machine, const MatrixProduct *product, MatrixOperand factor,
                         unsigned line, unsigned position) {
    const MatrixScale *scale = &product->scales[factor - MATRIX_A];
    unsigned number = position / product->row->scale_span;
    MatrixPlace place = machine->emulator->chip->generation == GFX9
                            ? (MatrixPlace){line + number * product->terms[factor].layout.lines, 0}
                            : (MatrixPlace){line + scale->first_lane, 8 * number};
    return narrow_value(read_field(machine, &scale->at, place, 8), scale->format);
}

static void read_factor(const Machine *machine, const MatrixProduct *product, MatrixOperand factor,
                        unsigned block, unsigned copy, double *values) {
    const MatrixTerm *term = &product->terms[factor];
    for (unsigned line = 0; line < term->layout.lines; line++) {
        for (unsigned position = 0; position < term->layout.length; position++) {
            MatrixPlace place = matrix_place(&term->layout, block, line, position);
            place.lane += copy * term->layout.width;
            place.lane = factor == MATRIX_B ? lane_of_b(product->b_lane_pattern, place.lane) : place.lane;
            double scale =
                product->row->scale_span ? read_scale(machine, product, factor, line, position) : 1;
            *values++ = read_element(machine, term, place) * scale;
        }
    }
}

static void find_partners(const Machine *machine, const MatrixProduct *product, uint8_t *partners) {
    const MatrixLayout *a = &product->terms[MATRIX_A].layout;
    const MatrixTerm *index = &product->index;
    for (unsigned line = 0; line < a->lines; line++)
        for (unsigned position = 0; position < a->length; position++)
            *partners++ =
                product->row->sparse
                    ? position / 2 * 4 +
                          read_field(machine, &index->at, matrix_place(&index->layout, 0, line, position), 2)
                    : position;
}

// ---- Sums

// Floats and doubles are added by a chain of fused operations. How narrower products are added is not
// published.
static long double add_products(const MatrixProduct *product, const Factors *factors, unsigned row,
                                unsigned column, double addend) {
    const MatrixTerm *term = &product->terms[MATRIX_A];
    size_t length = term->layout.length;
    const double *a = &factors->a[row * length], *b = &factors->b[(size_t)column * product->row->k];
    const uint8_t *partners = &factors->partners[row * length];
    long double sum = addend;
    for (size_t i = 0; i < length; i++)
        sum = term->element == ELEMENT_F64   ? fma(a[i], b[partners[i]], (double)sum)
              : term->element == ELEMENT_F32 ? fmaf((float)a[i], (float)b[partners[i]], (float)sum)
                                             : sum + a[i] * b[partners[i]];
    return sum;
}

static void multiply_block(const Machine *machine, const MatrixProduct *product, unsigned block,
                           Factors *factors, uint64_t *results) {
    const MatrixRow *shape = product->row;
    const MatrixTerm *c = &product->terms[MATRIX_C];
    unsigned copies = product->terms[MATRIX_A].layout.is_repeated ? c->layout.groups : 1;
    for (unsigned copy = 0; copy < copies; copy++) {
        read_factor(machine, product, MATRIX_A, (block & ~product->shared_blocks) | product->chosen_block,
                    copy, factors->a);
        read_factor(machine, product, MATRIX_B, block, copy, factors->b);
        for (unsigned row = copy; row < shape->m; row += copies) {
            for (unsigned column = 0; column < shape->n; column++) {
                double addend = read_element(machine, c, matrix_place(&c->layout, block, column, row));
                results[row * shape->n + column] =
                    bits_of(product, add_products(product, factors, row, column, addend));
            }
        }
    }
}

// Our sources disagree on which byte of a scalar a WMMA takes as a scale, and on what the constant 0 is.
static bool has_disputed_scale(const Machine *machine, const MatrixProduct *product) {
    for (unsigned i = 0; i < 2 && machine->emulator->chip->generation > GFX9; i++) {
        const MatrixRegisters *at = &product->scales[i].at;
        if (!at->words || at->source.kind == READ_VECTOR)
            continue;
        uint64_t bytes = read_scalar(machine, &at->source), repeated = (bytes & 0xff) * 0x0101010101010101;
        if ((bytes ^ repeated) & low_bits(32 * at->words) || (!bytes && at->source.kind == READ_CONSTANT))
            return true;
    }
    return false;
}

void run_matrix(Machine *machine, const EmuStep *step) {
    const MatrixProduct *product = step->matrix;
    const MatrixRow *shape = product->row;
    const MatrixTerm *d = &product->terms[MATRIX_D];
    if (machine->indexing || has_disputed_scale(machine, product)) {
        machine_stop(machine, RUN_UNSUPPORTED,
                     machine->indexing
                         ? "the emulator lacks matrix instructions in indexing mode"
                         : "the emulator lacks WMMA with a scalar scale that is 0 or has unlike bytes");
        return;
    }
    Factors factors;
    uint64_t results[MOST_SUM_ELEMENTS];
    size_t size = (size_t)shape->m * shape->n;
    find_partners(machine, product, factors.partners);
    for (unsigned block = 0; block < shape->blocks; block++)
        multiply_block(machine, product, block, &factors, &results[block * size]);
    // gfx12.5 requires all lanes to be on. On any chip, LLVM counts it as a bug to move a WMMA to where some
    // are off.
    bool spoilt = step->uses_exec && read_exec(machine) != machine->all_lanes;
    for (size_t i = 0; i < shape->blocks * size; i++)
        write_field(machine, &d->at, matrix_place(&d->layout, i / size, i % shape->n, i % size / shape->n),
                    matrix_element_bits(d->element),
                    spoilt ? scramble(machine->options->junk_seed + i) : results[i]);
}

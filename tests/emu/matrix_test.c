// Multiplies random small matrices with each line of matrices.txt, whose top explains its format.
#include "core/isa/assembly.h"
#include "core/isa/matrix.h"
#include "core/support/file.h"
#include "core/support/rng.h"
#include "oracle/emu/emu.h"
#include "tests/testing.h"

#include <string.h>

enum { A, B, C, D, INDEX, SCALE_A, SCALE_B, OPERANDS, MOST_WORDS = 32 };
enum { CHIP_COLUMN, CODE_COLUMN, FORMATS_COLUMN, A_COLUMN, B_COLUMN, D_COLUMN, INDEX_COLUMN };

typedef struct {
    const char *name;
    unsigned bits, fraction;
    int bias; // 0 for an integer
} Format;

static const Format formats[] = {
    {"f64", 64, 52, 1023},
    {"f32", 32, 23, 127},
    {"f16", 16, 10, 15},
    {"bf16", 16, 7, 127},
    {"fp8", 8, 3, 7},
    {"bf8", 8, 2, 15},
    {"fp6", 6, 3, 1},
    {"bf6", 6, 2, 3},
    {"fp4", 4, 1, 1},
    {"i32", 32},
    {"i8", 8},
    {"u8", 8},
    {"i4", 4},
    {"u4", 4},
};

typedef struct {
    Format format;
    const char *place;
    unsigned words; // that are used
    uint32_t lanes[MOST_WORDS][MAX_LANES];
} Tuple;

typedef struct {
    const Chip *chip;
    unsigned wave_size;
    StringList code; // the mnemonic and its modifiers
    unsigned m, n, k, blocks, scale_span;
    bool sparse;
    Tuple tuples[OPERANDS];
    Rng rng;
} Product;

static Format format_named(const char *name, const Chip *chip) {
    size_t i = 0;
    while (!string_equal(formats[i].name, name))
        assert_true(++i < COUNT_OF(formats));
    Format format = formats[i];
    format.bias += format.bias && format.bits == 8 && string_equal(chip->name, "gfx942");
    return format;
}

// The format must hold the value exactly.
static uint64_t encode(const Format *format, int value) {
    if (!format->bias || !value)
        return (uint64_t)value & wave_mask(format->bits);
    uint64_t size = value < 0 ? -value : value;
    unsigned exponent = 63 - __builtin_clzll(size);
    uint64_t fraction = (size - ((uint64_t)1 << exponent)) << format->fraction;
    assert_int_equal(fraction & wave_mask(exponent), 0);
    return (uint64_t)(value < 0) << (format->bits - 1) |
           (uint64_t)(exponent + format->bias) << format->fraction | fraction >> exponent;
}

static unsigned extent(const char *place, const char *letters) {
    unsigned size = 1;
    for (; *place; place++)
        size <<= strchr(letters, *place) != NULL;
    return size;
}

static void put_bits(Tuple *tuple, unsigned lane, unsigned slot, uint64_t bits) {
    for (unsigned i = 0, at = slot * tuple->format.bits; i < tuple->format.bits; i++, at++) {
        tuple->lanes[at / 32][lane] |= (uint32_t)(bits >> i & 1) << at % 32;
        tuple->words = at / 32 >= tuple->words ? at / 32 + 1 : tuple->words;
    }
}

static void put(Tuple *tuple, unsigned block, unsigned line, unsigned position, int value) {
    unsigned numbers[2] = {0}, part = 0, shift = 0, either = 0;
    for (const char *at = tuple->place; *at; at++) {
        if (*at == '/') {
            part = 1, shift = 0;
            continue;
        }
        unsigned bit = *at == 'i'          ? line
                       : *at == 'b'        ? block
                       : strchr("-=", *at) ? 0
                                           : position >> (*at - '0');
        either |= (*at == '=') << shift;
        numbers[part] |= (bit & 1) << shift++;
        line >>= *at == 'i';
        block >>= *at == 'b';
    }
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        if ((lane & ~either) == numbers[0])
            put_bits(tuple, lane, numbers[1], encode(&tuple->format, value));
}

static int draw(Product *product, const Format *format) {
    return (int)rng_below(&product->rng, 3) - (format->name[0] != 'u');
}

// Multiplies a line by its scales, which are 1 or 2.
static void scale_line(Product *product, Tuple *scales, unsigned line, int *values) {
    enum { ONE = 127 };
    for (unsigned span = 0; product->scale_span && span < product->k / product->scale_span; span++) {
        unsigned exponent = rng_below(&product->rng, 2);
        if (product->chip->generation == GFX9)
            put_bits(scales, line + span * product->m, 0, ONE + exponent);
        else
            put_bits(scales, line, span, ONE + exponent);
        for (unsigned i = 0; i < product->scale_span; i++)
            values[span * product->scale_span + i] *= 1 << exponent;
    }
}

static void draw_line(Product *product, unsigned factor, unsigned block, unsigned line, int *values) {
    Tuple *tuple = &product->tuples[factor];
    bool sparse = factor == A && product->sparse;
    unsigned choice = 0;
    for (unsigned i = 0; i < product->k >> sparse; i++) {
        int value = draw(product, &tuple->format);
        put(tuple, block, line, i, value);
        if (sparse) {
            choice = i % 2 ? choice + 1 + rng_below(&product->rng, 3 - choice) : rng_below(&product->rng, 3);
            put(&product->tuples[INDEX], block, line, i, (int)choice);
        }
        values[sparse ? i / 2 * 4 + choice : i] = value;
    }
    scale_line(product, &product->tuples[SCALE_A + factor], line, values);
}

static void draw_block(Product *product, unsigned block) {
    int a[32][128] = {0}, b[32][128] = {0};
    for (unsigned row = 0; row < product->m; row++)
        draw_line(product, A, block, row, a[row]);
    for (unsigned column = 0; column < product->n; column++) {
        draw_line(product, B, block, column, b[column]);
        for (unsigned row = 0; row < product->m; row++) {
            int sum = (int)rng_below(&product->rng, 64) - 32;
            put(&product->tuples[C], block, column, row, sum);
            for (unsigned i = 0; i < product->k; i++)
                sum += a[row][i] * b[column][i];
            put(&product->tuples[D], block, column, row, sum);
        }
    }
}

static Product *read_product(Arena *arena, const char *line) {
    StringList columns = split(arena, line, "|"), words[INDEX_COLUMN + 1] = {0};
    assert_in_range(columns.count, INDEX_COLUMN, INDEX_COLUMN + 1);
    for (size_t i = 0; i < columns.count; i++)
        words[i] = split(arena, columns.items[i], " ");
    Product *product = ARENA_NEW(arena, Product);
    const Chip *chip = product->chip = chip_find(words[CHIP_COLUMN].items[0], NULL);
    product->wave_size = words[CHIP_COLUMN].count > 1 ? 64 : chip_default_wave_size(chip);
    product->code = words[CODE_COLUMN];
    product->sparse = columns.count > INDEX_COLUMN;
    product->scale_span = strstr(line, "_scale16_") ? 16 : strstr(line, "_scale_") ? 32 : 0;
    product->rng = rng_new(strlen(line));
    Tuple *tuples = product->tuples;
    for (unsigned i = A; i <= D; i++) {
        tuples[i].format = format_named(words[FORMATS_COLUMN].items[i], chip);
        tuples[i].place = words[i == D ? D_COLUMN : A_COLUMN + i].items[0];
    }
    tuples[INDEX].format = (Format){"index", 2};
    tuples[INDEX].place = product->sparse ? words[INDEX_COLUMN].items[0] : NULL;
    tuples[SCALE_A].format = tuples[SCALE_B].format = (Format){"scale", 8};
    product->m = extent(tuples[A].place, "i");
    product->n = extent(tuples[B].place, "i");
    product->k = extent(tuples[B].place, "0123456");
    product->blocks = extent(tuples[B].place, "b");
    return product;
}

// gfx908 has its sums in AGPRs.
static char file_of(const Product *product, unsigned operand) {
    return CHIP_HAS(product->chip, 908) && (operand == C || operand == D) ? 'a' : 'v';
}

static void add_operand(Text *code, const Product *product, unsigned operand) {
    unsigned first = operand * MOST_WORDS;
    text_printf(code, " %c[%u:%u],", file_of(product, operand), first,
                first + product->tuples[operand].words - 1);
}

static const char *code_of(Arena *arena, const Product *product) {
    Text code = text_new(arena);
    text_add(&code, "main:\n");
    for (unsigned operand = 0; operand < OPERANDS; operand++) {
        const Tuple *tuple = &product->tuples[operand];
        for (unsigned word = 0; word < tuple->words; word++) {
            for (unsigned lane = 0; lane < product->wave_size; lane++)
                text_printf(&code, "v_writelane_b32 v255, %u, %u\n",
                            operand == D ? 0 : tuple->lanes[word][lane], lane);
            char file = file_of(product, operand);
            text_printf(&code, "%s %c%u, v255\n", file == 'a' ? "v_accvgpr_write_b32" : "v_mov_b32", file,
                        operand * MOST_WORDS + word);
        }
    }
    text_add(&code, product->code.items[0]);
    const unsigned order[] = {product->sparse ? C : D, A, B, product->sparse ? INDEX : C, SCALE_A, SCALE_B};
    for (unsigned i = 0; i < (product->scale_span ? 6 : 4); i++)
        add_operand(&code, product, order[i]);
    code.data[code.size - 1] = ' ';
    for (size_t i = 1; i < product->code.count; i++)
        text_printf(&code, " %s", product->code.items[i]);
    return code.data;
}

// Returns the row that it tested, or OPC_UNKNOWN if the result is wrong.
static Opcode multiplies(Arena *arena, const char *line) {
    Product *product = read_product(arena, line);
    for (unsigned block = 0; block < product->blocks; block++)
        draw_block(product, block);
    Error error;
    Program *program = assembly_read(arena, "product", code_of(arena, product),
                                     (CodeHints){product->chip, product->wave_size}, &error);
    if (!program)
        FAIL("%s\n%s", line, error.message);
    const MachineFunction *function = program->functions.items;
    Target target = target_default(product->chip);
    EmuRun run;
    emu_run(arena, emu_new(arena, program, function, NULL, &target, NULL), &(InputSet){.exec = UINT64_MAX},
            &(EmuOptions){.fuel = function->insts.count + 1, .record = true}, &run);
    const Inst *inst = &function->insts.items[function->insts.count - 1];
    const Tuple *d = &product->tuples[D];
    for (unsigned word = 0; word < d->words; word++) {
        const Written *result = run.recording->last[inst->operands[0].reg + word];
        if (memcmp(result->words, d->lanes[word], product->wave_size * sizeof(uint32_t)) != 0) {
            print_error("%s\nis wrong in word %u. %s\n", line, word, run.seen.reason ? run.seen.reason : "");
            return OPC_UNKNOWN;
        }
    }
    return inst->is.opcode;
}

static const char *with_pair(Arena *arena, const char *line, unsigned pair) {
    StringList parts = split(arena, line, "*");
    const char *a = pair & 2 ? "bf8" : "fp8", *b = pair & 1 ? "bf8" : "fp8";
    assert_int_equal(parts.count, 3);
    return arena_printf(arena, "%s%s_%s%s%s %s%s", parts.items[0], a, b, parts.items[1], a, b,
                        parts.items[2]);
}

TEST(every_matrix_instruction_multiplies) {
    Text table;
    assert_true(file_read_text(arena, test_path(arena, "tests/emu/matrices.txt"), &table, NULL));
    StringList lines = split(arena, table.data, "\n");
    bool tested[OPC_COUNT] = {false};
    Arena *scratch = arena_new();
    VEC_EACH (line, &lines) {
        bool has_pairs = strchr(*line, '*');
        for (unsigned pair = 0; **line != '#' && pair < (has_pairs ? 4 : 1); pair++) {
            tested[multiplies(scratch, has_pairs ? with_pair(scratch, *line, pair) : *line)] = true;
            arena_reset(scratch);
        }
    }
    arena_free(scratch);
    assert_false(tested[OPC_UNKNOWN]);
    for (Opcode opcode = 0; opcode < OPC_COUNT; opcode++)
        if (opcode_row(opcode)->form == INST_MATRIX && !tested[opcode])
            FAIL("%s has no line in matrices.txt", opcode_row(opcode)->id);
}

RUN_TESTS(CASE(every_matrix_instruction_multiplies))

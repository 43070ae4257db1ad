// Registers and constants.
#include "core/isa/syntax/operand.h"

#include "core/support/text.h"

#include <stdlib.h>

typedef struct {
    const char *prefix;
    uint16_t first, count;
} RegisterFile;

static const RegisterFile register_files[] = {
    {"v", REG_VGPR, 256},   {"s", 0, REG_VCC},      {"a", REG_AGPR, 256},
    {"acc", REG_AGPR, 256}, {"ttmp", REG_TTMP, 16},
};

// A pair's halves end in _lo and _hi. Those from REG_SCC on may start with src_.
static const struct {
    const char *name;
    uint16_t reg;
    uint8_t count;
} named_registers[] = {
    {"vcc", REG_VCC, 2},
    {"exec", REG_EXEC, 2},
    {"m0", REG_M0, 1},
    {"null", REG_NULL, 1},
    {"flat_scratch", REG_FLAT_SCRATCH, 2},
    {"xnack_mask", REG_XNACK_MASK, 2},
    {"tba", REG_TBA, 2},
    {"tma", REG_TMA, 2},
    {"scc", REG_SCC, 1},
    {"vccz", REG_VCCZ, 1},
    {"execz", REG_EXECZ, 1},
    {"lds_direct", REG_LDS_DIRECT, 1},
    {"shared_base", REG_SHARED_BASE, 1},
    {"shared_limit", REG_SHARED_LIMIT, 1},
    {"private_base", REG_PRIVATE_BASE, 1},
    {"private_limit", REG_PRIVATE_LIMIT, 1},
    {"pops_exiting_wave_id", REG_POPS_EXITING_WAVE_ID, 1},
    {"flat_scratch_base_lo", REG_FLAT_SCRATCH_BASE, 1},
    {"flat_scratch_base_hi", REG_FLAT_SCRATCH_BASE + 1, 1},
};

static void set_register(Operand *operand, int64_t reg, int64_t count) {
    operand->kind = OPERAND_REG;
    operand->reg = (uint16_t)reg;
    operand->count = (uint8_t)count;
}

static bool find_named(const char *name, Operand *operand) {
    const char *plain = after_prefix(name, "src_");
    for (size_t i = 0; i < COUNT_OF(named_registers); i++) {
        uint16_t reg = named_registers[i].reg;
        const char *rest = after_prefix(plain && reg >= REG_SCC ? plain : name, named_registers[i].name);
        if (rest && !*rest)
            set_register(operand, reg, named_registers[i].count);
        else if (rest && named_registers[i].count == 2 && word_index("_lo _hi", rest) >= 0)
            set_register(operand, reg + (rest[1] == 'h'), 1);
        else
            continue;
        return true;
    }
    return false;
}

// Reads ".l" or ".h". False if the name goes on in some other way.
static bool scan_half(Scanner *scanner, Operand *operand) {
    const char *at = scanner->at;
    char half = at[0] == '.' ? lower_case(at[1]) : '\0';
    if ((half != 'l' && half != 'h') || is_name_char(at[2]))
        return !is_name_char(*at);
    operand->flags |= half == 'l' ? OPERAND_LOW_HALF : OPERAND_HIGH_HALF;
    scanner->at += 2;
    return true;
}

static bool scan_range(Scanner *scanner, const RegisterFile *file, Operand *operand) {
    int64_t first, last;
    scanner->no_such_register = true; // until the range has been read
    if (!scan_integer_between(scanner, 0, file->count - 1, &first))
        return false;
    last = first;
    bool runs_on = file->first == REG_VGPR && CHIP_HAS(scanner->chip, VGPR_MSB); // into the next 256
    int64_t limit = runs_on || first + 32 < file->count ? first + 32 : file->count;
    if (scan_take(scanner, ':') && !scan_integer_between(scanner, first, limit - 1, &last))
        return false;
    scanner->no_such_register = false;
    set_register(operand, file->first + first, last - first + 1);
    return scan_expect(scanner, ']') && (scan_half(scanner, operand) || scan_fail(scanner, "expected ','"));
}

static ScanResult scan_numbered(Scanner *scanner, const RegisterFile *file, Operand *operand) {
    const char *start = scanner->at, *at = start;
    for (const char *letter = file->prefix; *letter; letter++, at++)
        if (lower_case(*at) != *letter)
            return SCAN_ABSENT;
    if (*at == '[') {
        scanner->at = at + 1;
        return found_if(scan_range(scanner, file, operand));
    }
    if (!is_digit(*at))
        return SCAN_ABSENT;
    unsigned number = 0;
    for (; is_digit(*at); at++)
        number = number < REG_COUNT ? 10 * number + (unsigned)(*at - '0') : number;
    scanner->at = at;
    bool whole_name = scan_half(scanner, operand);
    if (whole_name && number < file->count) {
        set_register(operand, file->first + number, 1);
        return SCAN_FOUND;
    }
    scanner->at = start;
    if (!whole_name)
        return SCAN_ABSENT;
    return found_if(
        scan_fail(scanner, "there is no such register: the last is %s%d", file->prefix, file->count - 1));
}

ScanResult scan_register(Scanner *scanner, Operand *operand) {
    if (!is_letter(scan_peek(scanner)))
        return SCAN_ABSENT;
    for (size_t i = 0; i < COUNT_OF(register_files); i++) {
        ScanResult result = scan_numbered(scanner, &register_files[i], operand);
        if (result != SCAN_ABSENT)
            return result;
    }
    const char *start = scanner->at;
    Word word;
    scan_word(scanner, &word);
    if (*scanner->at != '@' && (word_is(&word, "off") || find_named(word.text, operand)))
        return SCAN_FOUND;
    scanner->at = start;
    return SCAN_ABSENT;
}

static bool scan_float(Scanner *scanner, Operand *operand) {
    const char *digits = scanner->at + (*scanner->at == '-'), *at = digits;
    while (is_digit(*at))
        at++;
    if (at == digits ? at[0] != '.' || !is_digit(at[1]) : *at != '.' && lower_case(*at) != 'e')
        return false;
    char *end;
    double number = strtod(scanner->at, &end);
    if (is_name_char(*end))
        return false;
    scanner->at = end;
    operand->kind = OPERAND_FLOAT;
    memcpy(&operand->value, &number, sizeof number);
    return true;
}

static bool scan_bare(Scanner *scanner, Operand *operand, bool between_bars, bool *opaque) {
    ScanResult result = scan_register(scanner, operand);
    if (result != SCAN_ABSENT)
        return result == SCAN_FOUND;
    if (scan_float(scanner, operand))
        return true;
    const char *start = scanner->at;
    Value value;
    if (!(between_bars ? scan_term : scan_expression)(scanner, &value))
        return false;
    operand->kind = value.symbol ? OPERAND_SYMBOL : OPERAND_INT;
    operand->value = value.opaque ? 0 : value.number;
    operand->symbol =
        value.opaque ? arena_strndup(scanner->arena, start, (size_t)(scanner->at - start)) : value.symbol;
    operand->relocation = (uint8_t)value.relocation;
    *opaque |= value.opaque;
    return true;
}

// A minus sign is a source modifier before a register or an absolute value, and part of a number otherwise.
static bool scan_negation(Scanner *scanner) {
    if (scan_peek(scanner) != '-')
        return false;
    Scanner ahead = *scanner;
    ahead.at++;
    Operand unused = {0};
    if (scan_peek(&ahead) != '|' && scan_register(&ahead, &unused) == SCAN_ABSENT &&
        !scan_call(&ahead, "abs"))
        return false;
    scanner->at++;
    return true;
}

static const struct {
    const char *name;
    OperandFlag flag;
} wrappers[] = {{"neg", OPERAND_NEG},     {"abs", OPERAND_ABS},    {"sext", OPERAND_SEXT},
                {"lit", OPERAND_LITERAL}, {"lit64", OPERAND_WIDE}, {"rsrcidx", OPERAND_INDEX}};

// Each modifier may appear once, which bounds the recursion.
static bool scan_wrapped(Scanner *scanner, Operand *operand, bool between_bars, bool *opaque) {
    if (!(operand->flags & OPERAND_NEG) && scan_negation(scanner)) {
        operand->flags |= OPERAND_NEG;
        return scan_wrapped(scanner, operand, between_bars, opaque);
    }
    if (!(operand->flags & OPERAND_ABS) && scan_take(scanner, '|')) {
        operand->flags |= OPERAND_ABS;
        return scan_wrapped(scanner, operand, true, opaque) && scan_expect(scanner, '|');
    }
    for (size_t i = 0; i < COUNT_OF(wrappers); i++) {
        if (!(operand->flags & wrappers[i].flag) && scan_call(scanner, wrappers[i].name)) {
            operand->flags |= wrappers[i].flag;
            return scan_wrapped(scanner, operand, false, opaque) && scan_expect(scanner, ')');
        }
    }
    return scan_bare(scanner, operand, between_bars, opaque);
}

bool scan_operand(Scanner *scanner, Operand *operand, bool *opaque) {
    return scan_wrapped(scanner, operand, false, opaque);
}

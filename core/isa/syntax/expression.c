#include "core/isa/syntax/expression.h"

#include "core/support/hash.h"
#include "core/support/text.h"

enum { MAX_NESTING = 200 };

typedef struct {
    char spelling[3];
    char code;
    int precedence;
} Operator;

// Longer spellings come first.
static const Operator operators[] = {
    {"<<", 'L', 6}, {">>", 'R', 6}, {"==", '=', 3}, {"!=", '!', 3}, {"<=", 'l', 3}, {">=", 'g', 3},
    {"&&", 'A', 2}, {"||", 'O', 1}, {"*", '*', 6},  {"/", '/', 6},  {"%", '%', 6},  {"|", '|', 5},
    {"&", '&', 5},  {"^", '^', 5},  {"+", '+', 4},  {"-", '-', 4},  {"<", '<', 3},  {">", '>', 3},
};

static const struct {
    const char *suffix;
    Relocation relocation;
} relocations[] = {
    {"@abs32@lo", RELOC_ABS_LO},      {"@abs32@hi", RELOC_ABS_HI}, {"@rel32@lo", RELOC_REL_LO},
    {"@rel32@hi", RELOC_REL_HI},      {"@rel32", RELOC_REL_LO},    {"@gotpcrel32@lo", RELOC_GOT_LO},
    {"@gotpcrel32@hi", RELOC_GOT_HI}, {"@gotpcrel", RELOC_GOT_LO}, {"@rel64", RELOC_REL_LO},
    {"@abs64", RELOC_ABS_LO},
};

static unsigned digit_value(char c) {
    return is_digit(c) ? (unsigned)(c - '0') : is_letter(c) ? (unsigned)(lower_case(c) - 'a' + 10) : 99;
}

static bool scan_number(Scanner *scanner, Value *value) {
    const char *at = scanner->at;
    unsigned base = 10;
    if (at[0] == '0')
        base = lower_case(at[1]) == 'x' ? 16 : lower_case(at[1]) == 'b' ? 2 : 8;
    at += base == 16 || base == 2 ? 2 : 0;
    const char *digits = at;
    uint64_t number = 0;
    for (; digit_value(*at) < base; at++)
        if (__builtin_mul_overflow(number, base, &number) ||
            __builtin_add_overflow(number, digit_value(*at), &number))
            return scan_fail(scanner, "this number does not fit in 64 bits");
    if (at == digits || is_name_char(*at))
        return scan_fail(scanner, "this is not a valid number");
    scanner->at = at;
    value->number = (int64_t)number;
    return true;
}

static bool scan_relocation(Scanner *scanner, Value *value) {
    for (size_t i = 0; i < COUNT_OF(relocations); i++) {
        size_t length = strlen(relocations[i].suffix);
        if (strncasecmp(scanner->at, relocations[i].suffix, length) == 0) {
            scanner->at += length;
            value->relocation = relocations[i].relocation;
            return true;
        }
    }
    return scan_fail(scanner, "unknown kind of relocation");
}

static bool scan_symbol(Scanner *scanner, Value *value) {
    value->symbol = scan_name(scanner);
    if (!value->symbol)
        return scan_fail(scanner, "expected a register, a number or a symbol");
    if (*scanner->at == '@')
        return scan_relocation(scanner, value);
    if (*scanner->at == '(') { // max(...) and its kin, in the resource counts that LLVM prints
        scanner->at++;
        value->opaque = true;
        return scan_skip_brackets(scanner);
    }
    uint64_t key = hash_string(value->symbol);
    const int64_t *known = scanner->constants ? map_get(scanner->constants, key) : NULL;
    if (!known && scanner->labels)
        known = map_get(scanner->labels, key);
    if (known)
        *value = (Value){.number = *known};
    return true;
}

static bool scan_nested(Scanner *scanner, char opener, Value *value) {
    if (opener == '(')
        return scan_expression(scanner, value) && scan_expect(scanner, ')');
    if (!scan_term(scanner, value))
        return false;
    value->opaque |= value->symbol && opener != '+';
    if (opener == '-')
        value->number = (int64_t)(0 - (uint64_t)value->number);
    else if (opener != '+')
        value->number = opener == '~' ? ~value->number : !value->number;
    return true;
}

bool scan_term(Scanner *scanner, Value *value) {
    *value = (Value){0};
    char c = scan_peek(scanner);
    if (is_digit(c))
        return scan_number(scanner, value);
    if (!c || !strchr("(-+~!", c))
        return scan_symbol(scanner, value);
    if (scanner->depth == MAX_NESTING)
        return scan_fail(scanner, "this expression is nested more than %d deep", MAX_NESTING);
    scanner->at++;
    scanner->depth++;
    bool read = scan_nested(scanner, c, value);
    scanner->depth--;
    return read;
}

// A comparison that holds gives -1.
static int64_t calculate(char code, int64_t a, int64_t b) {
    uint64_t x = (uint64_t)a, y = (uint64_t)b;
    // clang-format off
    switch (code) {
    case '+': return (int64_t)(x + y);
    case '-': return (int64_t)(x - y);
    case '*': return (int64_t)(x * y);
    case '/': return b == -1 ? (int64_t)(0 - x) : a / b;
    case '%': return b == -1 ? 0 : a % b;
    case 'L': return y < 64 ? (int64_t)(x << y) : 0;
    case 'R': return y < 64 ? (int64_t)(x >> y) : 0;
    case '&': return a & b;
    case '|': return a | b;
    case '^': return a ^ b;
    case 'A': return a && b;
    case 'O': return a || b;
    case '=': return -(a == b);
    case '!': return -(a != b);
    case '<': return -(a < b);
    case '>': return -(a > b);
    case 'l': return -(a <= b);
    default:  return -(a >= b);
    }
    // clang-format on
}

static bool combine(Scanner *scanner, char code, Value *left, const Value *right) {
    bool keeps_left = !right->symbol && (code == '+' || code == '-');
    bool keeps_right = !left->symbol && code == '+';
    left->opaque |= right->opaque || ((left->symbol || right->symbol) && !keeps_left && !keeps_right);
    if (!left->symbol) {
        left->symbol = right->symbol;
        left->relocation = right->relocation;
    }
    if (left->opaque)
        return true;
    if ((code == '/' || code == '%') && !right->number)
        return scan_fail(scanner, "division by zero");
    left->number = calculate(code, left->number, right->number);
    return true;
}

static const Operator *peek_operator(Scanner *scanner) {
    char c = scan_peek(scanner);
    if (!c || c == ',' || is_letter(c))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (starts_with(scanner->at, operators[i].spelling))
            return &operators[i];
    return NULL;
}

static bool scan_binary(Scanner *scanner, int precedence, Value *value) {
    if (!scan_term(scanner, value))
        return false;
    for (const Operator *next; (next = peek_operator(scanner)) && next->precedence > precedence;) {
        scanner->at += strlen(next->spelling);
        Value right;
        if (!scan_binary(scanner, next->precedence, &right) || !combine(scanner, next->code, value, &right))
            return false;
    }
    return true;
}

bool scan_expression(Scanner *scanner, Value *value) {
    return scan_binary(scanner, 0, value);
}

bool scan_integer(Scanner *scanner, int64_t *number) {
    scan_peek(scanner);
    const char *start = scanner->at;
    Value value;
    if (!scan_expression(scanner, &value))
        return false;
    *number = value.number;
    if (!value.symbol)
        return true;
    scanner->at = start;
    return scan_fail(scanner, "'%.80s' has no known value", value.symbol);
}

bool scan_integer_between(Scanner *scanner, int64_t low, int64_t high, int64_t *number) {
    scan_peek(scanner);
    const char *start = scanner->at;
    if (!scan_integer(scanner, number))
        return false;
    if (*number >= low && *number <= high)
        return true;
    scanner->at = start;
    return scan_fail(scanner, "%lld is not between %lld and %lld", (long long)*number, (long long)low,
                     (long long)high);
}

// Constant expressions, with the operators and precedence of the GNU assembler.
#pragma once

#include "core/isa/inst.h"
#include "core/isa/syntax/scanner.h"

typedef struct {
    int64_t number;
    const char *symbol; // whose address is added to the number; or NULL
    Relocation relocation;
    bool opaque; // it depends on symbols in a way that no relocation can express
} Value;

bool scan_expression(Scanner *scanner, Value *value);
// An expression with no binary operator outside parentheses, as between the bars of |x|.
bool scan_term(Scanner *scanner, Value *value);
// An expression whose symbols all have known values.
bool scan_integer(Scanner *scanner, int64_t *number);
bool scan_integer_between(Scanner *scanner, int64_t low, int64_t high, int64_t *number);

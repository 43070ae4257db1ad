// The parts of an instruction that follow its mnemonic.
#pragma once

#include "core/isa/syntax/expression.h"

typedef enum { SCAN_ABSENT, SCAN_FOUND, SCAN_FAILED } ScanResult;

static inline ScanResult found_if(bool succeeded) {
    return succeeded ? SCAN_FOUND : SCAN_FAILED;
}

// operand.c
ScanResult scan_register(Scanner *scanner, Operand *operand);
// A register, constant or symbol, with its source modifiers. `opaque` is set as in Value.
bool scan_operand(Scanner *scanner, Operand *operand, bool *opaque);

// symbolic.c: immediates spelled as sendmsg(...), vmcnt(0), hwreg(...), attr0.x and so on.
ScanResult scan_symbolic(Scanner *scanner, const char *mnemonic, int64_t *value);
bool scan_swizzle(Scanner *scanner, int64_t *value); // after "swizzle("
bool scan_export_target(Scanner *scanner, int64_t *value);
// The bits of the immediate of `mnemonic` that the chip looks at.
uint16_t immediate_mask(const Chip *chip, const char *mnemonic);

// modifier.c
enum { MAX_MODIFIERS = MOD_COUNT };

typedef struct {
    Modifier items[MAX_MODIFIERS];
    uint8_t count;
    bool unmodelled; // there was one that changes the result, but has no ModifierKind
} ModifierList;

void modifier_set(ModifierList *list, ModifierKind kind, int64_t value);
ScanResult scan_modifier(Scanner *scanner, ModifierList *list);

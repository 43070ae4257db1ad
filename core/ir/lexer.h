// Cuts IR text into tokens, and pairs its brackets.
#pragma once

#include "core/support/error.h"
#include "core/support/vec.h"

#include <stdint.h>

typedef enum {
    TOKEN_END,
    TOKEN_WORD, // a keyword or a number
    TOKEN_LABEL,
    TOKEN_STRING,
    TOKEN_LOCAL,       // %name
    TOKEN_GLOBAL,      // @name
    TOKEN_METADATA,    // !name, or a bare !
    TOKEN_HASH,        // #0 or #dbg_value
    TOKEN_OTHER_NAME,  // $comdat or ^summary
    TOKEN_PUNCTUATION, // one character
} IrTokenKind;

typedef struct {
    const char *start; // without its sigil, quotes or colon
    uint32_t length;
    uint32_t line, column;
    uint32_t span; // 1, or for an opening bracket the tokens up to and including its partner
    uint8_t kind;  // IrTokenKind
    bool quoted;
} IrToken;

// The list ends in TOKEN_END. NULL on an error.
const IrToken *ir_tokenise(Arena *arena, const char *path, const char *text, Error *error);
// Its text with escapes resolved. `size`, if not NULL, gets its length, as it may hold NULs.
const char *ir_token_text(Arena *arena, const IrToken *token, size_t *size);
// Whether it is this word or punctuation.
bool ir_token_is(const IrToken *token, const char *text);

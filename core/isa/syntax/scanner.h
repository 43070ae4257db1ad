// A position in one statement of assembly, whose comments are already gone.
#pragma once

#include "core/isa/chip.h"
#include "core/support/map.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const Chip *chip;
    const Map *constants; // from the hash of a symbol's name to an int64_t; may be NULL
    const Map *labels;    // likewise, once their addresses are known
    const char *at;
    const char *problem, *problem_at; // the first thing that went wrong
    bool no_such_register;            // that was the problem
    unsigned depth;                   // of brackets
} Scanner;

// A name in lower case. One that is too long to be a keyword is cut short, and so matches none.
typedef struct {
    char text[64];
} Word;

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline char lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

static inline bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool is_name_char(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '.' || c == '$' || (c & 0x80);
}

static inline bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\f' || c == '\v';
}

// Skips blanks, and gives the next character.
static inline char scan_peek(Scanner *scanner) {
    while (is_blank(*scanner->at))
        scanner->at++;
    return *scanner->at;
}

static inline bool scan_take(Scanner *scanner, char c) {
    return scan_peek(scanner) == c && scanner->at++;
}

static inline bool word_is(const Word *word, const char *keyword) {
    return word->text[0] == keyword[0] && strcmp(word->text, keyword) == 0;
}

bool scan_fail(Scanner *scanner, const char *format, ...) PRINTF_LIKE(2); // returns false
bool scan_expect(Scanner *scanner, char c);
// Reads a name, which may be empty.
void scan_word(Scanner *scanner, Word *word);
// Reads `keyword` and an opening parenthesis, or nothing.
bool scan_call(Scanner *scanner, const char *keyword);
// Reads a symbol's name, bare or in quotes, and keeps its case. NULL if there is none.
const char *scan_name(Scanner *scanner);
// Skips to just after the bracket that closes one that has been read.
bool scan_skip_brackets(Scanner *scanner);

// The position of `word` among the space-separated `words`, or -1.
int word_index(const char *words, const char *word);
// If `word` is `prefix` and a decimal number of at most four digits, that number; otherwise -1.
int word_number(const char *word, const char *prefix);

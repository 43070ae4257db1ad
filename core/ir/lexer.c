#include "core/ir/lexer.h"

#include "core/ir/reader.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const char *path, *at, *line_start;
    uint32_t line;
    VEC(IrToken) tokens;
    uint32_t open[IR_NESTING_LIMIT]; // the indices of the brackets that are open
    unsigned depth;
    Error *error;
} Lexer;

static void advance_to(Lexer *lexer, const char *end) {
    for (; lexer->at < end; lexer->at++) {
        if (*lexer->at == '\n') {
            lexer->line++;
            lexer->line_start = lexer->at + 1;
        }
    }
}

static void skip_blanks(Lexer *lexer) {
    for (;;) {
        const char *at = lexer->at;
        const char *comment_end = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        if (isspace((unsigned char)*at))
            advance_to(lexer, at + 1);
        else if (*at == ';')
            lexer->at += strcspn(at, "\n");
        else if (comment_end)
            advance_to(lexer, comment_end + 2);
        else
            return;
    }
}

static bool in_word(char character) {
    return isalnum((unsigned char)character) || (character && strchr("-+$._\\", character));
}

static bool pair_bracket(Lexer *lexer, const IrToken *token) {
    static const char openers[] = "([{<", closers[] = ")]}>";
    const char *closer = strchr(closers, *token->start);
    if (strchr(openers, *token->start)) {
        if (lexer->depth == IR_NESTING_LIMIT)
            return fail_at(lexer->error, lexer->path, token->line, token->column,
                           "brackets nest more than %d deep", IR_NESTING_LIMIT);
        lexer->open[lexer->depth++] = (uint32_t)lexer->tokens.count;
    } else if (closer) {
        IrToken *opener = lexer->depth ? &lexer->tokens.items[lexer->open[--lexer->depth]] : NULL;
        if (!opener || *opener->start != openers[closer - closers])
            return fail_at(lexer->error, lexer->path, token->line, token->column, "'%c' closes nothing",
                           *closer);
        opener->span = (uint32_t)(lexer->tokens.items + lexer->tokens.count - opener) + 1;
    }
    return true;
}

static bool lex_token(Lexer *lexer, IrToken *token) {
    static const char sigils[] = "%@!#$^";
    static const IrTokenKind sigil_kinds[] = {TOKEN_LOCAL, TOKEN_GLOBAL,     TOKEN_METADATA,
                                              TOKEN_HASH,  TOKEN_OTHER_NAME, TOKEN_OTHER_NAME};
    const char *sigil = strchr(sigils, *lexer->at), *end = lexer->at + (sigil != NULL);
    token->quoted = *end == '"';
    token->kind = sigil ? sigil_kinds[sigil - sigils] : token->quoted ? TOKEN_STRING : TOKEN_WORD;
    token->start = end + token->quoted;
    if (token->quoted && !(end = strchr(token->start, '"')))
        return fail_at(lexer->error, lexer->path, token->line, token->column, "this string never ends");
    while (!token->quoted && in_word(*end))
        end++;
    token->length = (uint32_t)(end - token->start);
    if (end == lexer->at) {
        if (!strchr("()[]{}<>=,*|:", *end))
            return fail_at(lexer->error, lexer->path, token->line, token->column, "stray byte 0x%02x",
                           (unsigned char)*end);
        token->kind = TOKEN_PUNCTUATION;
        token->length = 1;
        lexer->at++;
        return pair_bracket(lexer, token);
    }
    end += token->quoted;
    if (!sigil && *end == ':') {
        token->kind = TOKEN_LABEL;
        end++;
    }
    advance_to(lexer, end);
    return true;
}

const IrToken *ir_tokenise(Arena *arena, const char *path, const char *text, Error *error) {
    Lexer lexer = {.arena = arena, .path = path, .at = text, .line_start = text, .line = 1, .error = error};
    for (bool more = true; more;) {
        skip_blanks(&lexer);
        IrToken token = {.start = lexer.at,
                         .line = lexer.line,
                         .column = (uint32_t)(lexer.at - lexer.line_start) + 1,
                         .span = 1};
        more = *lexer.at;
        if (more && !lex_token(&lexer, &token))
            return NULL;
        VEC_PUSH(arena, &lexer.tokens, token);
    }
    if (!lexer.depth)
        return lexer.tokens.items;
    const IrToken *opener = &lexer.tokens.items[lexer.open[lexer.depth - 1]];
    fail_at(error, path, opener->line, opener->column, "the file ends before this '%c' is closed",
            *opener->start);
    return NULL;
}

const char *ir_token_text(Arena *arena, const IrToken *token, size_t *size) {
    char *text = arena_strndup(arena, token->start, token->length), *out = text;
    for (const char *at = text; *at; at++) {
        if (at[0] == '\\' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *out++ = (char)strtoul((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            at += at[0] == '\\' && at[1] == '\\';
            *out++ = *at;
        }
    }
    *out = '\0';
    if (size)
        *size = (size_t)(out - text);
    return text;
}

bool ir_token_is(const IrToken *token, const char *text) {
    return (token->kind == TOKEN_WORD || token->kind == TOKEN_PUNCTUATION) && *token->start == *text &&
           strncmp(token->start, text, token->length) == 0 && !text[token->length];
}

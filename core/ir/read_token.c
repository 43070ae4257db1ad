#include "core/ir/read_state.h"
#include "core/support/hash.h"

#include <ctype.h>
#include <string.h>

void read_fail(Reader *reader, const IrToken *token, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *cause = arena_vprintf(reader->scratch, format, args);
    va_end(args);
    fail_at(reader->error, reader->path, token->line, token->column, "%s", cause);
    longjmp(*reader->on_error, 1);
}

void read_expected(Reader *reader, const char *what) {
    if (reader->at->kind == TOKEN_END)
        read_fail(reader, reader->at, "expected %s, but the file ends", what);
    read_fail(reader, reader->at, "expected %s, not '%.40s'", what, read_text(reader, reader->at));
}

void read_unsupported(Reader *reader, const char *format, ...) {
    va_list args;
    va_start(args, format);
    reader->unsupported = arena_vprintf(reader->module->arena, format, args);
    va_end(args);
    longjmp(*reader->on_unsupported, 1);
}

const char *read_text(Reader *reader, const IrToken *token) {
    return ir_token_text(reader->scratch, token, NULL);
}

uint64_t read_key(Reader *reader, const IrToken *token) {
    return token->quoted ? hash_string(read_text(reader, token)) : hash_bytes(token->start, token->length);
}

void read_skip(Reader *reader) {
    if (reader->at->kind == TOKEN_END)
        read_expected(reader, "more");
    reader->at += reader->at->span;
}

bool read_accept(Reader *reader, const char *text) {
    bool found = ir_token_is(reader->at, text);
    reader->at += found;
    return found;
}

void read_expect(Reader *reader, const char *text) {
    if (!read_accept(reader, text))
        read_expected(reader, arena_printf(reader->scratch, "'%s'", text));
}

const char *read_string(Reader *reader) {
    if (reader->at->kind != TOKEN_STRING)
        read_expected(reader, "a string");
    return ir_token_text(reader->module->arena, reader->at++, NULL);
}

uint32_t read_number(Reader *reader) {
    const IrToken *token = reader->at;
    uint64_t number = 0;
    if (token->kind != TOKEN_WORD)
        read_expected(reader, "a number");
    for (uint32_t i = 0; i < token->length; i++) {
        if (!isdigit((unsigned char)token->start[i]))
            read_expected(reader, "a number");
        number = number * 10 + (uint64_t)(token->start[i] - '0');
        if (number > UINT32_MAX)
            read_unsupported(reader, "a size or an alignment of more than 32 bits");
    }
    reader->at++;
    return (uint32_t)number;
}

int read_choice(Reader *reader, const IrWords *words, size_t first) {
    for (size_t i = first; i < words->count; i++)
        if (words->words[i] && read_accept(reader, words->words[i]))
            return (int)i;
    return -1;
}

bool read_is_among(const IrToken *token, const char *list) {
    if (token->kind != TOKEN_WORD && token->kind != TOKEN_METADATA)
        return false;
    for (const char *at = list; *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        if (length == token->length && memcmp(at, token->start, length) == 0)
            return true;
        at += length;
    }
    return false;
}

#include "core/ir/denormals.h"

#include "core/ir/lexer.h"

#include <string.h>

enum { AS_STRING, AS_KEYWORD };

// The modes for results and for operands are always both written.
static const char *respell(Arena *arena, const char *modes, int spelling) {
    static const char *const names[][2] = {{"preserve-sign", "preservesign"},
                                           {"positive-zero", "positivezero"}};
    StringList pair = split(arena, modes, ",| ");
    if (!pair.count)
        VEC_PUSH(arena, &pair, "ieee");
    VEC_EACH (mode, &pair)
        for (size_t i = 0; i < COUNT_OF(names); i++)
            if (string_equal(*mode, names[i][!spelling]))
                *mode = names[i][spelling];
    const char *results = pair.items[0], *operands = pair.items[pair.count - 1];
    if (spelling == AS_STRING)
        return arena_printf(arena, "%s,%s", results, operands);
    return string_equal(results, operands) ? results : arena_printf(arena, "%s|%s", results, operands);
}

const char *denormals_as_string(Arena *arena, const char *modes) {
    return respell(arena, modes, AS_STRING);
}

void denormals_spell_environment(Text *out, const char *general, const char *f32) {
    general = respell(out->arena, general ? general : "", AS_KEYWORD);
    f32 = f32 ? respell(out->arena, f32, AS_KEYWORD) : general;
    StringList parts = {0};
    if (!string_equal(general, "ieee"))
        VEC_PUSH(out->arena, &parts, general);
    if (!string_equal(f32, general))
        VEC_PUSH(out->arena, &parts, arena_printf(out->arena, "float: %s", f32));
    if (parts.count)
        text_printf(out, " denormal_fpenv(%s)", join(out->arena, &parts, ", "));
}

static bool is_string(const IrToken *token, const char *string) {
    return token->kind == TOKEN_STRING && token->length == strlen(string) &&
           starts_with(token->start, string);
}

static bool sets_mode(const IrToken *token) {
    return (is_string(token, DENORMALS_KEY) || is_string(token, F32_DENORMALS_KEY)) &&
           ir_token_is(token + 1, "=") && token[2].kind == TOKEN_STRING;
}

static const char *find_mode(Arena *arena, const IrToken *token, const IrToken *end, const char *key) {
    for (; token < end; token++)
        if (sets_mode(token) && is_string(token, key))
            return arena_strndup(arena, token[2].start, token[2].length);
    return NULL;
}

static const IrToken *end_of_attributes(const IrToken *token) {
    while (token->kind != TOKEN_END && !ir_token_is(token, "{") && !ir_token_is(token, "}") &&
           token->kind != TOKEN_GLOBAL)
        token++;
    return token;
}

const char *denormals_upgrade(Arena *arena, const char *text) {
    const IrToken *token = strstr(text, "\"" DENORMALS_KEY) ? ir_tokenise(arena, "", text, NULL) : NULL;
    if (!token)
        return text;
    Text out = text_new(arena);
    for (const IrToken *end = token; token->kind != TOKEN_END; token++) {
        if (!sets_mode(token))
            continue;
        text_add_bytes(&out, text, (size_t)(token->start - 1 - text));
        text = token[2].start + token[2].length + 1;
        if (token < end) // the first of the two has spoken for both
            continue;
        end = end_of_attributes(token);
        out.size -= out.size && out.data[out.size - 1] == ' ';
        size_t before = out.size;
        denormals_spell_environment(&out, find_mode(arena, token, end, DENORMALS_KEY),
                                    find_mode(arena, token, end, F32_DENORMALS_KEY));
        if (out.size == before) // a group of attributes may not be empty
            text_add(&out, " denormal_fpenv(ieee)");
    }
    text_add(&out, text);
    return out.data;
}

#include "core/isa/elf/contents.h"
#include "core/isa/jumps.h"
#include "core/isa/vgpr_msb.h"

// Decodes the functions that `chosen` marks, all as one wave size.
static bool decode(Contents *contents, Decoder *decoder, unsigned wave_size, const bool *chosen,
                   Error *error) {
    VEC(CodeSpan) spans = {0};
    for (size_t i = 0; i < contents->program->functions.count; i++)
        if (chosen[i])
            VEC_PUSH(contents->scratch, &spans, contents->spans[i]);
    return decoder_run(contents->arena, decoder, contents->program->chip, wave_size, spans.items, spans.count,
                       error);
}

// The disassembler must be told the wave size, which only the decoded code may show. So functions of unknown
// size are decoded as wave32 first, and again if that was wrong.
static bool decode_all(Contents *contents, Decoder *decoder, CodeHints hints, Error *error) {
    Program *program = contents->program;
    size_t count = program->functions.count;
    bool *chosen = ARENA_ARRAY(contents->scratch, bool, count);
    for (size_t i = 0; i < count; i++) {
        unsigned known = hints.wave_size ? hints.wave_size : program->functions.items[i].wave_size;
        chosen[i] = program->chip->generation >= GFX10_1 && known != 64;
    }
    if (!decode(contents, decoder, 32, chosen, error) ||
        !wave_sizes_settle(contents->arena, program, hints, false, error))
        return false;
    for (size_t i = 0; i < count; i++)
        chosen[i] = program->functions.items[i].wave_size == 64;
    return decode(contents, decoder, 64, chosen, error);
}

Program *object_read(Arena *arena, Decoder *decoder, const char *path, const void *bytes, size_t size,
                     CodeHints hints, Error *error) {
    Contents contents = {.arena = arena, .scratch = arena_new(), .program = ARENA_NEW(arena, Program)};
    contents.program->path = arena_strdup(arena, path);
    Error why;
    bool read = contents_read(&contents, bytes, size, hints, &why) &&
                (decoder || fail(&why, "decoding machine code needs a recent libLLVM, and none was found")) &&
                decode_all(&contents, decoder, hints, &why);
    if (read) {
        contents_link(&contents);
        vgpr_msbs_resolve(arena, contents.program);
    } else {
        fail(error, "%s: %s", path, why.message);
    }
    arena_free(contents.scratch);
    return read ? contents.program : NULL;
}

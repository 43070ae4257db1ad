// The parent's side of the disassembler: supervision, and a cache of parsed instructions by their bytes.
#include "core/isa/elf/decoder.h"

#include "core/isa/elf/disassembler.h"
#include "core/isa/syntax/parser.h"
#include "core/isa/text/lines.h"
#include "core/support/process.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    CACHE_LIMIT = 60000, // instructions; about 20 MB
    MAX_CRASHES = 100,   // in one call, each of which costs a restart
    VOPD3_PREFIX = 0xcf,
    SOURCE_BITS = 9, // of each field in the second dword of VOP3
    LITERAL_SOURCE = 255,
    VOP3_WITH_LITERAL = 12, // bytes
};

struct Decoder {
    Arena *arena;
    const char *library;
    StringList words; // that start the child, but for the last
    int progress;     // a file in memory, which the child maps
    Server server;
    pid_t owner; // the process whose child that is

    Arena *cache;
    Map insts;   // by disassembly_key
    Map parsers; // by chip
    Lines lines;
};

typedef VEC(uint32_t) Offsets;

static void forget(Decoder *decoder) {
    arena_reset(decoder->cache);
    decoder->insts = decoder->parsers = (Map){0};
}

// After a fork, the child and the shared file are the parent's.
static void let_go(Decoder *decoder) {
    if (decoder->owner == getpid()) {
        server_stop(&decoder->server);
    } else if (decoder->server.pid) {
        close(decoder->server.socket);
        close(decoder->server.err);
    }
    if (decoder->owner)
        close(decoder->progress);
    decoder->server = (Server){0};
    decoder->owner = 0;
}

void decoder_free(Decoder *decoder) {
    if (!decoder)
        return;
    let_go(decoder);
    arena_free(decoder->cache);
    arena_free(decoder->arena);
}

bool decoder_handles(const Chip *chip) {
    return chip->generation >= GFX8;
}

static bool ensure_started(Decoder *decoder, Error *error) {
    if (decoder->server.pid && decoder->owner == getpid())
        return true;
    let_go(decoder);
    forget(decoder);
    decoder->owner = getpid();
    decoder->progress = memfd_create("progress", MFD_CLOEXEC);
    if (write(decoder->progress, &(uint32_t){DISASSEMBLY_IDLE}, sizeof(uint32_t)) < 0)
        return fail(error, "cannot make a file in memory: %s", strerror(errno));
    Command command = {0};
    VEC_EACH (word, &decoder->words)
        VEC_PUSH(decoder->cache, &command.argv, *word);
    VEC_PUSH(decoder->cache, &command.argv,
             arena_printf(decoder->cache, "/proc/%d/fd/%d", getpid(), decoder->progress));
    ProcessResult greeting;
    if (!server_start_program(&decoder->server, &command, error))
        return false;
    if (server_receive(decoder->cache, &decoder->server, &greeting) && !greeting.out.size)
        return true;
    server_stop(&decoder->server);
    const char *why = greeting.out.size ? greeting.out.data : greeting.err.data;
    return fail(error, "cannot load %s: %.*s", decoder->library, (int)strcspn(why, "\n"), why);
}

Decoder *decoder_open(const StringList *program, const char *library, int dialect, Error *error) {
    Arena *arena = arena_new();
    Decoder *decoder = ARENA_NEW(arena, Decoder);
    *decoder = (Decoder){.arena = arena,
                         .library = arena_strdup(arena, library),
                         .cache = arena_new(),
                         .lines = lines_new(arena, "")};
    VEC_EACH (word, program)
        VEC_PUSH(arena, &decoder->words, arena_strdup(arena, *word));
    VEC_PUSH(arena, &decoder->words, decoder->library);
    VEC_PUSH(arena, &decoder->words, arena_printf(arena, "%d", dialect));
    if (ensure_started(decoder, error))
        return decoder;
    decoder_free(decoder);
    return NULL;
}

const char *decoder_library(const Decoder *decoder) {
    return decoder->library;
}

static Text build_request(Arena *arena, DisassemblyRequest header, const CodeSpan *spans,
                          const Offsets *skips) {
    Text request = text_new(arena);
    header.skip_count = (uint32_t)skips->count;
    text_add_bytes(&request, &header, sizeof header);
    for (size_t i = 0; i < header.span_count; i++)
        text_add_bytes(&request, &(uint32_t){(uint32_t)spans[i].size}, sizeof(uint32_t));
    VEC_EACH (skip, skips)
        text_add_bytes(&request, skip, sizeof *skip);
    for (size_t i = 0; i < header.span_count; i++)
        text_add_bytes(&request, spans[i].bytes, spans[i].size);
    return request;
}

// Asks until there is an answer, each time skipping one more of the places at which the child died.
static bool ask(Arena *arena, Decoder *decoder, DisassemblyRequest header, const CodeSpan *spans, Text *reply,
                Error *error) {
    const char *library = decoder->library;
    for (Offsets skips = {0}; ensure_started(decoder, error);) {
        if ((header.forget = decoder->insts.count > CACHE_LIMIT))
            forget(decoder);
        Text request = build_request(arena, header, spans, &skips);
        ProcessResult result;
        if (server_call(arena, &decoder->server, request.data, request.size, 20 + (double)request.size / 1e5,
                        &result)) {
            *reply = result.out;
            return (uint8_t)reply->data[0] != DISASSEMBLY_FAILED ||
                   fail(error, "cannot decode %s with %s: %s", chip_at(header.chip)->name, library,
                        reply->data + 1);
        }
        uint32_t offset;
        if (pread(decoder->progress, &offset, sizeof offset, 0) != sizeof offset ||
            offset == DISASSEMBLY_IDLE || skips.count == MAX_CRASHES)
            return fail(error, "the disassembler of %s keeps failing on this %s code (%s) %.200s", library,
                        chip_at(header.chip)->name, process_describe_end(arena, &result), result.err.data);
        VEC_PUSH(arena, &skips, offset);
    }
    return false;
}

static uint32_t dword_at(const uint8_t *bytes, size_t size) {
    uint32_t word = 0;
    memcpy(&word, bytes, size < sizeof word ? size : sizeof word);
    return word;
}

static Inst invalid_inst(Arena *arena, const uint8_t *bytes, size_t size, const char *remark) {
    Text text = text_new(arena);
    for (size_t i = 0; i < size; i += 4)
        text_printf(&text, "%s0x%08x", i ? ", " : ".long ", dword_at(bytes + i, size - i));
    if (remark)
        text_printf(&text, " ; %s", remark + strspn(remark, " \t"));
    return inst_of_words(arena, FAMILY_INVALID, text.data, size);
}

// LLVM prints 16 bits of a literal that it takes for a half. But op_sel may pick the other 16, and v_fma_mix
// may read all 32 as a float.
static void widen_literals(Arena *arena, Inst *inst, const uint8_t *bytes) {
    unsigned whole = inst_has(inst, IS_MIXED) ? ~0U : (unsigned)inst_modifier(inst, MOD_OP_SEL, 0);
    uint32_t sources = dword_at(bytes + 4, 4), literal = dword_at(bytes + 8, 4);
    for (unsigned i = inst->dst_count; i < inst->operand_count; i++, whole >>= 1, sources >>= SOURCE_BITS) {
        Operand *operand = &inst->operands[i];
        if (!(whole & 1) || sources % (1U << SOURCE_BITS) != LITERAL_SOURCE || literal <= UINT16_MAX)
            continue;
        operand->kind = OPERAND_INT;
        operand->value = literal;
        const char *bar = operand->flags & OPERAND_ABS ? "|" : "";
        const char *spelling = arena_printf(arena, "%s%#x%s", bar, literal, bar);
        inst_respell_operand(arena, inst, i,
                             operand->flags & OPERAND_NEG ? arena_printf(arena, "neg(%s)", spelling)
                                                          : spelling);
    }
}

// The bytes have the last word on what the text leaves open: unused bits, and literals that could be inline.
static void match_bytes(Inst *inst, const uint8_t *bytes, size_t size) {
    if (inst->is.family == FAMILY_SOPP && inst->operand_count == 1 && inst->operands[0].kind == OPERAND_INT)
        inst->operands[0].value = dword_at(bytes, 2);
    if (inst->dual && bytes[3] == VOPD3_PREFIX) {
        inst->encoding = ((Inst *)inst->dual)->encoding = ENCODING_VOPD3;
        inst->size = (uint8_t)size;
    }
    for (unsigned i = 0; inst->size > size && i < inst->operand_count; i++) {
        inst->size -= inst->operands[i].flags & OPERAND_WIDE ? 4 : 0;
        inst->operands[i].flags &= ~OPERAND_WIDE;
    }
    bool is_alu = inst->is.family == FAMILY_SALU || inst->is.family == FAMILY_VALU;
    for (unsigned i = inst->dst_count; is_alu && inst->size != size && i < inst->operand_count; i++) {
        Operand *operand = &inst->operands[i];
        unsigned bits = inst_constant_bits(inst, i) == 16 ? 16 : 32;
        bool is_constant = operand->kind == OPERAND_INT || operand->kind == OPERAND_FLOAT;
        if (inst->size > size)
            operand->flags &= ~OPERAND_LITERAL;
        else if (is_constant && constant_bits(operand, bits) == dword_at(bytes + size - 4, bits / 8))
            operand->flags |= OPERAND_LITERAL;
    }
    inst->size = (uint8_t)size;
}

// The disassembler knows no symbols, so what was read as one is a register that we lack.
static bool has_unknown_name(const Inst *inst) {
    for (unsigned i = 0; i < inst->operand_count; i++)
        if (inst->operands[i].symbol)
            return true;
    return inst->dual && has_unknown_name(inst->dual);
}

static Inst *parse_entry(Decoder *decoder, const Chip *chip, const char *text, const uint8_t *bytes,
                         size_t size) {
    InstParser *parser = map_get(&decoder->parsers, chip->elf_mach);
    if (!parser)
        map_put(decoder->cache, &decoder->parsers, chip->elf_mach,
                parser = inst_parser_new(decoder->cache, chip));
    decoder->lines.rest = text;
    decoder->lines.comment_line = 0;
    lines_next(&decoder->lines, false);
    Scanner scanner = {.arena = decoder->cache, .chip = chip, .at = decoder->lines.code.data};
    Inst *inst = ARENA_NEW(decoder->cache, Inst);
    bool opaque = false;
    if (inst_parse(parser, &scanner, inst, &opaque) && !has_unknown_name(inst)) {
        match_bytes(inst, bytes, size);
        if (inst->is.family == FAMILY_VALU && size == VOP3_WITH_LITERAL)
            widen_literals(decoder->cache, inst, bytes);
    } else {
        // LLVM prints a comment in place of a field that has no meaning. Anything else is our own ignorance.
        *inst = invalid_inst(decoder->cache, bytes, size, text);
        if (!strstr(text, "/*") && !strstr(text, "invalid_") && !scanner.no_such_register)
            inst->is.family = FAMILY_UNKNOWN;
    }
    return inst;
}

static size_t count_entries(const char *entry, size_t size) {
    size_t count = 0;
    for (size_t offset = 0; offset < size; count++, entry += strlen(entry + 1) + 2)
        offset += *entry ? (size_t)*entry : 4;
    return count;
}

// Gives the entry that follows those of this span.
static const char *take_entries(Arena *arena, Decoder *decoder, const DisassemblyRequest *request,
                                const CodeSpan *span, const char *entry) {
    size_t count = count_entries(entry, span->size), offset = 0;
    Inst *insts = ARENA_ARRAY(arena, Inst, count);
    for (Inst *inst = insts; inst < insts + count; offset += inst++->size, entry += strlen(entry + 1) + 2) {
        const uint8_t *bytes = span->bytes + offset;
        size_t size = (size_t)*entry, left = span->size - offset;
        if (size) {
            uint64_t key = disassembly_key(request, bytes, size);
            if (entry[1])
                map_put(decoder->cache, &decoder->insts, key,
                        parse_entry(decoder, chip_at(request->chip), entry + 1, bytes, size));
            const Inst *cached = map_get(&decoder->insts, key);
            INVARIANT(cached);
            *inst = inst_copy(arena, cached);
        } else {
            *inst = invalid_inst(arena, bytes, left < 4 ? left : 4, NULL);
        }
        inst->address = span->address + offset;
    }
    span->function->insts.items = insts;
    span->function->insts.count = span->function->insts.capacity = count;
    return entry;
}

bool decoder_run(Arena *arena, Decoder *decoder, const Chip *chip, unsigned wave_size, const CodeSpan *spans,
                 size_t count, Error *error) {
    DisassemblyRequest request = {
        .chip = (uint32_t)(chip - chip_at(0)), .wave_size = wave_size, .span_count = (uint32_t)count};
    Arena *scratch = arena_new();
    Text reply = {0};
    bool answered = !count || ask(scratch, decoder, request, spans, &reply, error);
    const char *entry = reply.data;
    for (size_t i = 0; answered && i < count; i++)
        entry = take_entries(arena, decoder, &request, &spans[i], entry);
    arena_free(scratch);
    return answered;
}

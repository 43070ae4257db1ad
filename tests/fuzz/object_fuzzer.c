// Any ELF file or bundle is refused or read. LLVM's disassembler is not ours to fuzz, so in its place each
// dword chooses one of the few instructions that matter to what follows decoding.
#include "core/isa/code_file.h"
#include "core/isa/elf/contents.h"
#include "core/isa/syntax/parser.h"
#include "tests/fuzz/fuzzer.h"

enum { MOST_PARTS = 8 };

static const char *text_for(Arena *arena, uint32_t word, uint32_t next) {
    static const char *const additions[] = {"s_add_u32 s4, s4", NULL, "s_addc_u32 s5, s5"};
    unsigned top = word >> 24;
    if (top == 0x80 || top == 0x82)
        return arena_printf(arena, "%s, lit(%u)", additions[top - 0x80], next);
    if (top == 0xbe)
        return word & 0x100 ? "s_setpc_b64 s[4:5]" : "s_getpc_b64 s[4:5]";
    return top == 0xbf ? arena_printf(arena, "s_branch %u", word & UINT16_MAX) : "v_nop";
}

static void decode(Arena *arena, InstParser *parser, const Chip *chip, const CodeSpan *span) {
    for (size_t offset = 0; offset + 4 <= span->size;) {
        uint32_t words[2] = {0};
        memcpy(words, span->bytes + offset, offset + sizeof words <= span->size ? sizeof words : 4);
        Scanner scanner = {.arena = arena, .chip = chip, .at = text_for(arena, words[0], words[1])};
        Inst inst;
        bool opaque = false;
        INVARIANT(inst_parse(parser, &scanner, &inst, &opaque));
        inst.address = span->address + offset;
        offset += inst.size;
        VEC_PUSH(arena, &span->function->insts, inst);
    }
}

static void read_object(Arena *arena, const Text *bytes) {
    Contents contents = {.arena = arena, .scratch = arena, .program = ARENA_NEW(arena, Program)};
    if (!contents_read(&contents, bytes->data, bytes->size, (CodeHints){0}, NULL))
        return;
    InstParser *parser = inst_parser_new(arena, contents.program->chip);
    for (size_t i = 0; i < contents.program->functions.count; i++)
        decode(arena, parser, contents.program->chip, &contents.spans[i]);
    contents_link(&contents);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    Text bytes = text_new(arena);
    text_add_bytes(&bytes, data, size);
    read_object(arena, &bytes);
    const CodeFile *file = code_file_from(arena, "input", bytes, &(CodeFileOptions){0}, NULL);
    for (size_t i = 0; file && i < code_file_count(file) && i < MOST_PARTS; i++)
        code_file_read(arena, file, i, NULL);
    arena_free(arena);
    return 0;
}

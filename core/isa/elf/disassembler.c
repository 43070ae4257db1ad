#include "core/isa/elf/disassembler.h"

#include "core/isa/triple.h"
#include "core/support/hash.h"
#include "core/support/map.h"
#include "core/support/process.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_REMEMBERED = 12, LONGEST_INST = 20, LONGEST_TEXT = 512 };

typedef struct {
    int dialect;
    volatile uint32_t *progress;
    void *(*create)(const char *triple, const char *cpu, const char *features, void *info, int tag,
                    void *operand_callback, void *symbol_callback);
    size_t (*disassemble)(void *context, const uint8_t *bytes, uint64_t size, uint64_t pc, char *text,
                          size_t room);
    Arena *arena, *sent_arena;
    Map contexts; // by chip and wave size
    Map sent;     // the instructions whose text the parent has
} Disassembler;

uint64_t disassembly_key(const DisassemblyRequest *request, const uint8_t *bytes, size_t size) {
    return hash_bytes(bytes, size) + (request->chip << 8 | request->wave_size);
}

// ISO C has no cast from dlsym's result to a function pointer.
static bool bind(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

// NULL, or why the library cannot be used.
static const char *load(Disassembler *self, const char *path) {
    static const char *const parts[] = {"TargetInfo", "TargetMC", "Disassembler"};
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        return arena_strdup(self->arena, dlerror());
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        void (*initialise)(void);
        if (!bind(library, arena_printf(self->arena, "LLVMInitializeAMDGPU%s", parts[i]), &initialise))
            return "it was built without the AMDGPU target";
        initialise();
    }
    bool bound = bind(library, "LLVMCreateDisasmCPUFeatures", &self->create) &&
                 bind(library, "LLVMDisasmInstruction", &self->disassemble);
    return bound ? NULL : "it has no disassembler";
}

static void *context_for(Disassembler *self, const DisassemblyRequest *request) {
    uint64_t key = request->chip << 8 | request->wave_size;
    void *context = map_get(&self->contexts, key);
    if (context)
        return context;
    const Chip *chip = chip_at(request->chip);
    // LLVM dropped gfx940 and gfx941, whose instructions are those of gfx942.
    if (CHIP_HAS(chip, 94X) && !CHIP_HAS(chip, 950))
        chip = chip_find("gfx942", NULL);
    const char *features = request->wave_size == chip_default_wave_size(chip) ? "" : "+wavefrontsize64";
    context = self->create(triple_spell(self->arena, TRIPLE_BARE, chip, self->dialect), chip->name, features,
                           NULL, 0, NULL, NULL);
    if (context)
        map_put(self->arena, &self->contexts, key, context);
    return context;
}

bool has_ignored_destination(const Chip *chip, uint32_t word) {
    enum { VOP3 = 0x35, FIRST_AFTER_COMPARISONS = 0x100 };
    return chip->generation >= GFX10_1 && word >> 26 == VOP3 &&
           (word >> 16 & 0x3ff) < FIRST_AFTER_COMPARISONS;
}

// SDWA with one source has no use for the byte that describes the second, which release 5 fills in.
static bool has_ignored_select(const Chip *chip, uint32_t word) {
    enum { VOP1 = 0x3f, SDWA = 0xf9 };
    return chip->generation < GFX11 && word >> 25 == VOP1 && (word & 0x1ff) == SDWA;
}

// Which dword holds K, in a multiply-add that has the constant built in (fmaak, madmk, ...); otherwise 0.
static unsigned built_in_constant(const Chip *chip, uint32_t word) {
    enum { VOPD = 0x32, DUAL_FMAAK = 1, DUAL_FMAMK = 2, S_FMAAK = 0x145, S_FMAMK = 0x146 };
    static const struct {
        Generation first, last;
        uint32_t madmk; // a VOP2 opcode; the next is the matching madak
    } pairs[] = {{GFX8, GFX9, 0x17},
                 {GFX8, GFX9, 0x24},
                 {GFX10_1, GFX10_1, 0x20},
                 {GFX10_1, GFX13, 0x2c},
                 {GFX10_1, GFX13, 0x37}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (chip->generation >= pairs[i].first && chip->generation <= pairs[i].last &&
            (word >> 25 == pairs[i].madmk || word >> 25 == pairs[i].madmk + 1))
            return 1;
    if (chip->generation >= GFX11 && word >> 26 == VOPD) {
        uint32_t x = word >> 22 & 0xf, y = word >> 17 & 0x1f;
        return x == DUAL_FMAAK || x == DUAL_FMAMK || y == DUAL_FMAAK || y == DUAL_FMAMK ? 2 : 0;
    }
    return chip->generation >= GFX11_5 && (word >> 23 == S_FMAAK || word >> 23 == S_FMAMK);
}

// Release 22 takes a K from 128 to 255 for the code of an inline constant: it prints that constant, or
// crashes. So it is shown a stand-in, which is then overwritten in the text. 0 for any other instruction.
static size_t disassemble_small_constant(const Disassembler *self, const Chip *chip, void *context,
                                         const uint8_t *bytes, size_t left, char *text) {
    enum { STAND_IN = 0x7a5b };
    uint32_t words[3] = {0};
    left = left < sizeof words ? left : sizeof words;
    memcpy(words, bytes, left);
    unsigned place = built_in_constant(chip, words[0]);
    uint32_t constant = words[place];
    if (!place || constant < 128 || constant > 255)
        return 0;
    words[place] = STAND_IN;
    size_t size = self->disassemble(context, (const uint8_t *)words, left, 0, text, LONGEST_TEXT);
    char shown[sizeof "0x0000"], actual[sizeof shown];
    snprintf(shown, sizeof shown, "0x%04x", STAND_IN);
    snprintf(actual, sizeof actual, "0x%04x", constant);
    for (char *at = text; (at = strstr(at, shown));)
        memcpy(at, actual, sizeof actual - 1);
    return size;
}

// Puts a modifier around the operand that follows `commas` commas.
static void wrap_operand(char *text, unsigned commas, const char *before, const char *after) {
    char *start = text, rest[LONGEST_TEXT];
    while (start && commas--)
        start = strchr(start + 1, ',');
    if (!start)
        return;
    start += strlen(", ");
    int length = (int)strcspn(start, ", ");
    snprintf(rest, sizeof rest, "%s", start);
    snprintf(start, LONGEST_TEXT - (size_t)(start - text), "%s%.*s%s%s", before, length, rest, after,
             rest + length);
}

// From gfx10 on, ACO puts neg and abs on a v_mov_b32 with DPP, which LLVM refuses. 0 for all else.
static size_t disassemble_modified_move(const Disassembler *self, const Chip *chip, void *context,
                                        const uint32_t *words, size_t left, char *text) {
    enum { DESTINATION = 0xff << 17, MOVE_WITH_DPP = 0x7e0002fa, NEG = 1 << 20, ABS = 1 << 21 };
    if (chip->generation < GFX10_1 || (words[0] & ~(uint32_t)DESTINATION) != MOVE_WITH_DPP)
        return 0;
    uint32_t plain[] = {words[0], words[1] & ~(uint32_t)(NEG | ABS)};
    size_t size =
        self->disassemble(context, (const uint8_t *)plain, LESSER(left, sizeof plain), 0, text, LONGEST_TEXT);
    if (size && words[1] & ABS)
        wrap_operand(text, 1, "|", "|");
    if (size && words[1] & NEG)
        wrap_operand(text, 1, "-", "");
    return size;
}

// LLVM refuses to extend the sign of an SDWA source that it takes for a float. ACO does, as for any other.
// 0 for all else.
static size_t disassemble_extending_float(const Disassembler *self, const Chip *chip, void *context,
                                          const uint32_t *words, size_t left, char *text) {
    enum { SDWA = 0xf9, SEXT_0 = 1 << 19, SEXT_1 = 1 << 27 };
    if (chip->generation >= GFX11 || words[0] >> 31 || (words[0] & 0x1ff) != SDWA)
        return 0;
    uint32_t plain[] = {words[0], words[1] & ~(uint32_t)(SEXT_0 | SEXT_1)};
    size_t size =
        self->disassemble(context, (const uint8_t *)plain, LESSER(left, sizeof plain), 0, text, LONGEST_TEXT);
    for (unsigned source = 0; size && source < 2; source++)
        if (words[1] & (source ? SEXT_1 : SEXT_0))
            wrap_operand(text, 1 + source, "sext(", ")");
    return size;
}

// Before gfx11, LLVM has no DPP form of a compare, which ACO uses. Its name is that of the plain compare, and
// its sources are those of a v_add_f32 with the same second word. 0 for all else.
static size_t disassemble_dpp_compare(const Disassembler *self, const Chip *chip, void *context,
                                      const uint32_t *words, size_t left, char *text) {
    enum {
        VOPC = 0x3e,
        DPP = 0xfa,
        DPP8 = 0xe9,
        DPP8_FI = 0xea,
        V0 = 0x100,
        SOURCES = 0x1ffff,
        SOURCE_0 = 0x1ff
    };
    uint32_t form = words[0] & SOURCE_0, plain = (words[0] & ~(uint32_t)SOURCE_0) | V0;
    uint32_t sum[] = {(chip->generation >= GFX10_1 ? 3U : 1U) << 25 | (words[0] & SOURCES), words[1]};
    char compare[LONGEST_TEXT], moved[LONGEST_TEXT];
    if (chip->generation >= GFX11 || words[0] >> 25 != VOPC ||
        (form != DPP && form != DPP8 && form != DPP8_FI) ||
        !self->disassemble(context, (const uint8_t *)&plain, sizeof plain, 0, compare, sizeof compare))
        return 0;
    size_t size =
        self->disassemble(context, (const uint8_t *)sum, LESSER(left, sizeof sum), 0, moved, sizeof moved);
    const char *suffix = strstr(compare, "_e32 "), *source = strstr(compare, " v0,"),
               *sources = strchr(moved, ',');
    if (!size || !suffix || !source || !sources)
        return 0;
    const char *result = suffix + strlen("_e32");
    snprintf(text, LONGEST_TEXT, "%.*s_dpp%.*s%.300s", (int)(suffix - compare), compare,
             (int)(source - result), result, sources + 1);
    return size;
}

// What does not decode gets a second try, with its ignored fields as recent releases write them.
static size_t disassemble(const Disassembler *self, const Chip *chip, void *context, const uint8_t *bytes,
                          size_t left, char *text) {
    size_t size = disassemble_small_constant(self, chip, context, bytes, left, text);
    if (!size)
        size = self->disassemble(context, bytes, left, 0, text, LONGEST_TEXT);
    if (size)
        return size;
    uint32_t words[LONGEST_INST / 4] = {0};
    left = left < sizeof words ? left : sizeof words;
    memcpy(words, bytes, left);
    if ((size = disassemble_dpp_compare(self, chip, context, words, left, text)) ||
        (size = disassemble_modified_move(self, chip, context, words, left, text)))
        return size;
    if (has_ignored_destination(chip, words[0]))
        words[0] = (words[0] & ~0xffU) | REG_EXEC;
    else if (has_ignored_select(chip, words[0]))
        words[1] &= 0x00ffffff;
    size = self->disassemble(context, (const uint8_t *)words, left, 0, text, LONGEST_TEXT);
    return size ? size : disassemble_extending_float(self, chip, context, words, left, text);
}

// The first bytes of an instruction say how long it is, so one that has been sent is no other's beginning.
// The exceptions are those with invalid operands, and the first half of gfx950's scaled MFMA.
static size_t add_entry(Disassembler *self, const DisassemblyRequest *request, void *context,
                        const uint8_t *bytes, size_t left, Text *reply) {
    for (size_t size = 4; size <= left && size <= LONGEST_REMEMBERED; size += 4) {
        if (map_get(&self->sent, disassembly_key(request, bytes, size))) {
            text_add_bytes(reply, (char[]){(char)size, '\0'}, 2);
            return size;
        }
    }
    char text[LONGEST_TEXT] = "";
    size_t size = disassemble(self, chip_at(request->chip), context, bytes, left, text);
    text_add_char(reply, (char)size);
    text_add_bytes(reply, text, strlen(text) + 1);
    if (size && !strstr(text, "/*") && !strstr(text, "v_mfma_ld_scale"))
        map_put(self->sent_arena, &self->sent, disassembly_key(request, bytes, size), self);
    return size;
}

static void answer(Disassembler *self, const DisassemblyRequest *request, void *context, Text *reply) {
    const uint32_t *sizes = (const uint32_t *)(request + 1), *skips = sizes + request->span_count;
    const uint32_t *skips_end = skips + request->skip_count;
    const uint8_t *bytes = (const uint8_t *)skips_end;
    for (uint32_t span = 0, start = 0; span < request->span_count; start += sizes[span++]) {
        for (uint32_t offset = start, end = start + sizes[span]; offset < end;) {
            *self->progress = offset;
            size_t size = 0;
            if (skips < skips_end && *skips == offset) {
                skips++;
                text_add_bytes(reply, "\0", 2);
            } else {
                size = add_entry(self, request, context, bytes + offset, end - offset, reply);
            }
            offset += size ? (uint32_t)size : 4;
        }
    }
    *self->progress = DISASSEMBLY_IDLE;
}

void disassembler_serve(const char *library, int dialect, volatile uint32_t *progress) {
    Disassembler self = {.dialect = dialect, .arena = arena_new(), .sent_arena = arena_new()};
    self.progress = progress; // clang-tidy takes it for read-only in an initialiser
    const char *failure = load(&self, library);
    if (!message_send(SERVER_SOCKET, failure, failure ? strlen(failure) : 0) || failure)
        return;
    Arena *arena = arena_new();
    for (Text message; message_receive(arena, SERVER_SOCKET, &message); arena_reset(arena)) {
        const DisassemblyRequest *request = (const DisassemblyRequest *)message.data;
        if (request->forget) {
            arena_reset(self.sent_arena);
            self.sent = (Map){0};
        }
        Text reply = text_new(arena);
        void *context = context_for(&self, request);
        if (context)
            answer(&self, request, context, &reply);
        else
            text_printf(&reply, "%cit does not know this chip", DISASSEMBLY_FAILED);
        if (!message_send(SERVER_SOCKET, reply.data, reply.size))
            break;
    }
}

// Decodes every opcode of every encoding, and names each instruction that LLVM knows and our reader does not.
//   bench_encodings_bench CHIP...
#include "backend/llvm/locate.h"
#include "core/isa/elf/decoder.h"
#include "core/support/hash.h"
#include "core/support/map.h"

#include <stdio.h>

// Opcodes lie in the high half of the first dword, but for those of SOP1 and VOP1, and gfx12's memory
// instructions.
static const struct {
    uint32_t first;
    unsigned shift, count;
} ranges[] = {{0, 17, 1 << 14},      {0x80000000, 16, 1 << 15}, {0x7e000000, 9, 256},
              {0xbe800000, 8, 256},  {0xc4000000, 14, 256},     {0xec000000, 14, 4096},
              {0xd0000000, 14, 256}, {0xe4000000, 14, 256},     {0xf4000000, 13, 256}};

// Fields that some instructions need to be other than 0: no scalar base, an image's mask, operands that are
// VGPRs.
static const uint32_t fillings[][2] = {
    {0, 0},    {0x100, 0},           {0x8000, 0x007f0000}, {0x8000, 0x007d0000},
    {0x7c, 0}, {0x4000, 0x18000000}, {0, 0x04020100}};

typedef struct {
    Arena *arena;
    Map mnemonics;
    size_t decoded, unknown;
} Census;

static void count(Census *census, const Inst *inst) {
    if (inst->family == FAMILY_INVALID)
        return;
    census->decoded++;
    uint64_t key = hash_string(inst->mnemonic);
    if (inst->family == FAMILY_UNKNOWN && census->unknown++ < 20)
        printf("  unknown: %s\n", inst->text);
    map_put(census->arena, &census->mnemonics, key, census);
}

static void sweep(Census *census, Decoder *decoder, const Chip *chip, size_t range, const uint32_t *filling) {
    Arena *arena = arena_new();
    size_t total = ranges[range].count;
    CodeSpan *spans = ARENA_ARRAY(arena, CodeSpan, total);
    for (size_t i = 0; i < total; i++) {
        uint32_t words[3] = {(ranges[range].first + ((uint32_t)i << ranges[range].shift)) ^ filling[0],
                             filling[1]};
        spans[i] = (CodeSpan){arena_copy(arena, words, sizeof words), sizeof words, 0,
                              ARENA_NEW(arena, MachineFunction)};
    }
    Error error;
    if (!decoder_run(arena, decoder, chip, chip_default_wave_size(chip), spans, total, &error))
        printf("  %s\n", error.message);
    else
        for (size_t i = 0; i < total; i++)
            count(census, spans[i].function->insts.items);
    arena_free(arena);
}

int main(int argc, char **argv) {
    Arena *arena = arena_new();
    Decoder *decoder = decoder_new(llvm_newest_library(arena));
    size_t unknown = 0;
    for (int i = 1; i < argc; i++) {
        const Chip *chip = chip_find(argv[i], NULL);
        if (!chip || !decoder_handles(chip))
            continue;
        Census census = {.arena = arena};
        for (size_t range = 0; range < COUNT_OF(ranges); range++)
            for (size_t filling = 0; filling < COUNT_OF(fillings); filling++)
                sweep(&census, decoder, chip, range, fillings[filling]);
        printf("%s: %zu instructions, %zu mnemonics, %zu unknown\n", chip->name, census.decoded,
               census.mnemonics.count, census.unknown);
        unknown += census.unknown;
    }
    decoder_free(decoder);
    arena_free(arena);
    return unknown != 0;
}

// Decodes every opcode of every encoding: no instruction that LLVM knows may be unknown to our reader.
#include "backend/llvm/decoders.h"
#include "core/isa/elf/decoder.h"
#include "core/support/hash.h"
#include "core/support/map.h"
#include "tests/testing.h"

// Where each encoding keeps its opcode, on one generation or another.
static const struct {
    uint32_t first;
    unsigned shift, count;
} ranges[] = {{0, 25, 64},           {0x7c000000, 17, 256}, {0x7e000000, 9, 256},      {0x80000000, 23, 128},
              {0xbe800000, 8, 256},  {0xbf000000, 16, 256}, {0xc0000000, 16, 1 << 14}, {0xc4000000, 14, 256},
              {0xd0000000, 14, 256}, {0xe4000000, 14, 256}, {0xec000000, 14, 256},     {0xed000000, 14, 256},
              {0xee000000, 14, 256}, {0xf4000000, 13, 256}, {0xcf000000, 12, 4096}};

// Fields that some instructions need to be other than 0: no scalar base, an image's mask, operands that are
// VGPRs.
static const uint32_t fillings[][2] = {
    {0, 0},          {0x100, 0},           {0x8000, 0x007f0000}, {0x8000, 0x007d0000},
    {0x7c, 0},       {0x4000, 0x18000000}, {0, 0x04020100},      {0x4000, 0x1c020100},
    {0x7c, 0x100000}};

static void sweep(Arena *names, Map *mnemonics, Decoder *decoder, const Chip *chip, size_t range,
                  const uint32_t *filling) {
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
        FAIL("%s", error.message);
    for (size_t i = 0; i < total; i++) {
        const Inst *inst = spans[i].function->insts.items;
        if (inst->is.family == FAMILY_UNKNOWN)
            FAIL("%s: %s is unknown", chip->name, inst->text);
        if (inst->is.family != FAMILY_INVALID)
            map_put(names, mnemonics, hash_string(inst->mnemonic), mnemonics);
    }
    arena_free(arena);
}

static void sweep_chips(Arena *arena, const char *const *chips, size_t count) {
    Decoder *decoder = llvm_open_decoder(NULL);
    for (size_t i = 0; i < count; i++) {
        Map mnemonics = {0};
        for (size_t range = 0; range < COUNT_OF(ranges); range++)
            for (size_t filling = 0; filling < COUNT_OF(fillings); filling++)
                sweep(arena, &mnemonics, decoder, chip_find(chips[i], NULL), range, fillings[filling]);
        print_message("%s: %zu mnemonics\n", chips[i], mnemonics.count);
        assert_true(mnemonics.count > 900);
    }
    decoder_free(decoder);
}

TEST(every_opcode_is_known) {
    static const char *const chips[] = {"gfx803",  "gfx90a",  "gfx950", "gfx1013",
                                        "gfx1030", "gfx1150", "gfx1200"};
    test_require_program(arena, "llc-22");
    sweep_chips(arena, chips, COUNT_OF(chips));
}

TEST(every_opcode_of_the_newest_chips_is_known) {
    static const char *const chips[] = {"gfx1170", "gfx1250", "gfx1251", "gfx1310"};
    test_require_program(arena, "llc-24");
    sweep_chips(arena, chips, COUNT_OF(chips));
}

RUN_TESTS(CASE(every_opcode_is_known), CASE(every_opcode_of_the_newest_chips_is_known))

// The chips: one row each, in chip.c.
#pragma once

#include "core/support/arena.h"
#include "core/support/error.h"
#include "core/support/int128.h"

#include <stdint.h>

enum { MAX_LANES = 64 };

typedef enum {
    GFX6,
    GFX7,
    GFX8,
    GFX9,
    GFX10_1,
    GFX10_3,
    GFX11,
    GFX11_5,
    GFX11_7,
    GFX12,
    GFX12_5,
    GFX13,
    GENERATION_COUNT
} Generation;

// A set of generations and features. A chip has its generation and its features; a rule names those that it
// is for.
typedef Uint128 ChipSet;

enum {
    CHIP_BIT_LAST_GENERATION = GENERATION_COUNT - 1,
#define FEATURE(name) CHIP_BIT_##name,
#include "core/isa/features.def"
#undef FEATURE
    CHIP_BITS
};
_Static_assert(CHIP_BITS <= 128, "a ChipSet is one integer");

#define CHIP(feature) ((ChipSet)1 << CHIP_BIT_##feature)
#define GENERATIONS(first, last) (((ChipSet)2 << (last)) - ((ChipSet)1 << (first)))
#define CHIP_HAS(chip, feature) chip_is_in(chip, CHIP(feature))

typedef struct {
    const char *name;
    const char *aliases; // separated by spaces
    Generation generation;
    int since;        // the first LLVM release that has it
    uint8_t elf_mach; // EF_AMDGPU_MACH
    bool rotated;     // campaigns visit it unless told which chips to use
    ChipSet features;
} Chip;

// What all chips of a generation share. Their counters are in counters.h.
typedef struct {
    const char *name;
    uint16_t sgprs, vgprs; // that code can name
    uint8_t longest_nop;   // the largest operand of s_nop that counts in full
} GenerationRow;

const GenerationRow *generation_row(Generation generation);

size_t chip_count(void);
const Chip *chip_at(size_t index);
// By name or alias. The error suggests the nearest name.
const Chip *chip_find(const char *name, Error *error);
const Chip *chip_from_elf(unsigned elf_mach); // NULL if unknown
unsigned chip_default_wave_size(const Chip *chip);
// For people: "gfx8, gfx9", or "gfx6-9, gfx1030".
const char *chip_set_describe(Arena *arena, ChipSet set);

// Whether it has any of those features, or is of one of those generations.
static inline bool chip_is_in(const Chip *chip, ChipSet set) {
    return set & (chip->features | GENERATIONS(chip->generation, chip->generation));
}

static inline bool chip_has_wave_size(const Chip *chip, unsigned wave_size) {
    return chip_is_in(chip, wave_size == 32 ? CHIP(WAVE32) : CHIP(WAVE64));
}

// Whether the hardware sets up a wave's scratch by itself.
static inline bool chip_has_architected_scratch(const Chip *chip) {
    return chip->generation >= GFX11 || CHIP_HAS(chip, 94X);
}

// Whether its mode has the bits IEEE and DX10_CLAMP.
static inline bool chip_has_ieee_mode(const Chip *chip) {
    return chip->generation < GFX11_7;
}

static inline uint64_t wave_mask(unsigned lanes) {
    return lanes >= MAX_LANES ? UINT64_MAX : ((uint64_t)1 << lanes) - 1;
}

static inline uint64_t whole_quads(uint64_t lanes) {
    const uint64_t first_of_quad = 0x1111111111111111;
    return ((lanes | lanes >> 1 | lanes >> 2 | lanes >> 3) & first_of_quad) * 15;
}

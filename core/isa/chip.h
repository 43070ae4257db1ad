// The chips: one row each, in chip.c.
#pragma once

#include "core/support/error.h"

#include <stdint.h>

enum { MAX_LANES = 64 };

typedef enum { GFX6, GFX7, GFX8, GFX9, GFX10_1, GFX10_3, GFX11, GFX11_5, GFX12, GENERATION_COUNT } Generation;

// What sets a chip apart from the rest of its generation.
typedef enum {
    CHIP_AGPRS = 1 << 0, // gfx908 and its successors
    CHIP_90A = 1 << 1,   // gfx90a and its successors
    CHIP_94X = 1 << 2,   // gfx940 to gfx950
    CHIP_950 = 1 << 3,
    CHIP_NO_GRAPHICS = 1 << 4, // no exports or interpolation
    CHIP_DOT = 1 << 5,         // dot products
    CHIP_XNACK = 1 << 6,       // may replay memory accesses
} ChipFeature;

typedef struct {
    const char *name;
    const char *aliases; // separated by spaces
    Generation generation;
    int since;         // the first LLVM release that has it
    uint8_t elf_mach;  // EF_AMDGPU_MACH
    bool rotated;      // campaigns visit it unless told which chips to use
    unsigned features; // ChipFeature
} Chip;

size_t chip_count(void);
const Chip *chip_at(size_t index);
// By name or alias. The error suggests the nearest name.
const Chip *chip_find(const char *name, Error *error);
const Chip *chip_from_elf(unsigned elf_mach); // NULL if unknown
unsigned chip_default_wave_size(const Chip *chip);

// Whether the hardware sets up a wave's scratch by itself.
static inline bool chip_has_architected_scratch(const Chip *chip) {
    return chip->generation >= GFX11 || chip->features & CHIP_94X;
}

static inline uint64_t wave_mask(unsigned lanes) {
    return lanes >= MAX_LANES ? UINT64_MAX : ((uint64_t)1 << lanes) - 1;
}

static inline uint64_t whole_quads(uint64_t lanes) {
    const uint64_t first_of_quad = 0x1111111111111111;
    return ((lanes | lanes >> 1 | lanes >> 2 | lanes >> 3) & first_of_quad) * 15;
}

// Target triples, in the old spelling ("amdgcn-amd-amdhsa") and in the one that names the chip
// ("amdgpu9.42-amd-amdhsa").
#pragma once

#include "core/isa/chip.h"

enum { RELEASE_CHIP_IN_TRIPLE = 23 };

typedef enum { TRIPLE_BARE, TRIPLE_PAL, TRIPLE_HSA, TRIPLE_MESA } Triple;

typedef struct {
    Triple triple;
    const char *chip;   // the name of the one that it implies, which we may not know; or NULL
    const char *family; // "9" for amdgpu9, where -mcpu may choose another of its chips; or NULL
} TripleParts;

bool triple_parse(Arena *arena, const char *text, TripleParts *parts, Error *error);
bool triple_family_has(const char *family, const Chip *chip);
// As LLVM of the release `dialect` wants it.
const char *triple_spell(Arena *arena, Triple triple, const Chip *chip, int dialect);

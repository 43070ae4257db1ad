// Small facts about a shader, of the kinds that a compiler bug depends on, as hashes.
#pragma once

#include "core/case/case.h"

typedef VEC(uint32_t) TraitList;

// For each instruction: its operation and type; these with the nature of its operands; these with each
// operation that feeds it; and whether its value leaves a loop. Each comes twice: for the selector, and for
// the pipeline on this generation. A trait may be listed more than once.
TraitList traits_of(Arena *arena, const Case *test);
// The same for shaders that differ only in their constants, stage and chip, and in whether it is -O1, -O2 or
// -O3.
uint64_t traits_shape(Arena *arena, const Case *test);

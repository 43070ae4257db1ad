// Small facts about a shader, of the kinds that a compiler bug depends on, as hashes.
#pragma once

#include "core/case/case.h"

typedef VEC(uint32_t) TraitList;

// For each instruction: its operation and type; these with the nature of its operands; these with each
// operation that feeds it; and whether its value leaves a loop. Each comes twice: for the selector, and for
// the pipeline on this generation. A trait may be listed more than once.
TraitList traits_of(Arena *arena, const Case *test);

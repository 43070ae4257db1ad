// The last operand of a buffer or image intrinsic.
#pragma once

#include "core/isa/chip.h"

// Before gfx12. gfx94x calls the first two sc0 and nt.
enum { CACHE_GLC = 1, CACHE_SLC = 2, CACHE_DLC = 4, CACHE_SC1 = 16 };
// From then on, a temporal hint and a scope. The hint of an atomic is made of bits.
enum { CACHE_HINT = 7, CACHE_ATOMIC_NT = 2, CACHE_ATOMIC_CASCADE = 4, CACHE_SCOPE_SHIFT = 3 };

static inline unsigned cache_swizzle_bit(Generation generation) {
    return generation >= GFX12 ? 64 : 8;
}

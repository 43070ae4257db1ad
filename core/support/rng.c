#include "core/support/rng.h"

#include "core/support/error.h"

size_t rng_weighted(Rng *rng, const unsigned *weights, size_t count) {
    unsigned total = 0;
    for (size_t i = 0; i < count; i++)
        total += weights[i];
    INVARIANT(total > 0);
    size_t index = 0;
    for (unsigned drawn = rng_below(rng, total); drawn >= weights[index]; index++)
        drawn -= weights[index];
    return index;
}

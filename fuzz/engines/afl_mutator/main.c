// The IR mutators as a library for AFL_CUSTOM_MUTATOR_LIBRARY.
#include "core/support/rng.h"
#include "fuzz/engines/mutator.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MUTANTS_FOR_EACH_ENTRY = 48, SPLICE_PERCENT = 30 };

typedef struct {
    GenOptions options;
    Rng rng;
    Arena *arena; // holds the latest mutant
} Mutator;

Mutator *afl_custom_init(void *afl, unsigned seed);
unsigned afl_custom_fuzz_count(Mutator *mutator, const uint8_t *data, size_t size);
size_t afl_custom_fuzz(Mutator *mutator, const uint8_t *data, size_t size, const uint8_t **out,
                       const uint8_t *other, size_t other_size, size_t max_size);
void afl_custom_deinit(Mutator *mutator);

Mutator *afl_custom_init(void *afl, unsigned seed) {
    (void)afl;
    Mutator *mutator = malloc(sizeof *mutator);
    INVARIANT(mutator);
    *mutator = (Mutator){.rng = rng_new(seed), .arena = arena_new()};
    Error error;
    if (!engine_gen_options(&mutator->options, &error)) {
        fprintf(stderr, "wavefuzz: error: %s\n", error.message);
        exit(2);
    }
    return mutator;
}

// AFL++ would otherwise spend thousands of compilations on each entry.
unsigned afl_custom_fuzz_count(Mutator *mutator, const uint8_t *data, size_t size) {
    (void)mutator, (void)data, (void)size;
    return MUTANTS_FOR_EACH_ENTRY;
}

size_t afl_custom_fuzz(Mutator *mutator, const uint8_t *data, size_t size, const uint8_t **out,
                       const uint8_t *other, size_t other_size, size_t max_size) {
    arena_reset(mutator->arena);
    Bytes donor = {other, other && rng_percent(&mutator->rng, SPLICE_PERCENT) ? other_size : 0};
    const char *text =
        engine_mutate(mutator->arena, &mutator->options, (Bytes){data, size}, donor, rng_next(&mutator->rng));
    *out = (const uint8_t *)text;
    return strlen(text) <= max_size ? strlen(text) : 0;
}

void afl_custom_deinit(Mutator *mutator) {
    arena_free(mutator->arena);
    free(mutator);
}

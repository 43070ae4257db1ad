// The IR mutators, for engines that keep their corpus as bytes. It needs no compiler.
#pragma once

#include "gen/gen.h"

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

// What to generate for, from $WAVEFUZZ_BACKEND, $WAVEFUZZ_RELEASE and $WAVEFUZZ_FEATURES.
bool engine_gen_options(GenOptions *options, Error *error);
// $WAVEFUZZ_BACKEND, or "native".
const char *engine_backend_spec(void);

// The shader in the bytes, to be compiled from its module. NULL unless all of it is within our subset.
Case *engine_read_case(Arena *arena, Bytes bytes, int release);
// A mutant of `parent` as text; now and then, or if that is no shader, a fresh one. `donor` may be empty.
const char *engine_mutate(Arena *arena, const GenOptions *options, Bytes parent, Bytes donor, uint64_t seed);

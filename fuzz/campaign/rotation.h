// Which shader a campaign tries as its nth, and for which target. It depends on the seed and the flags
// alone, never on the number of jobs or on timing.
#pragma once

#include "backend/backend.h"
#include "gen/gen.h"

// Consecutive shaders share a target, so that they can be compiled together.
enum { GROUP_SIZE = 32 };

typedef struct {
    Backend *backend;
    TargetFlags flags; // with the chips filled in
    uint64_t seed;
    bool any_chip; // the user named none
} Rotation;

// Fails if the flags name a chip or a pipeline that the backend lacks.
bool rotation_open(Arena *arena, Backend *backend, const TargetFlags *flags, uint64_t seed,
                   Rotation *rotation, Error *error);
Target rotation_target(const Rotation *rotation, uint64_t group);
// The shader with this index, for the target in `options`.
Case *rotation_case(Arena *arena, const GenOptions *options, uint64_t seed, uint64_t index);

// A shader that shows a defect on one of the builds, made fit to be reported.
#pragma once

#include "fuzz/compare/evidence.h"

typedef struct {
    Finding finding;
    Trial trial;
    bool confirmed; // it reproduces with the stock command
} Witness;

// Reduces a defect that `trial` shows on `build`, for at most `seconds`. With `exclusive`, the other build
// must stay right.
bool witness_reduce(Arena *arena, const Evidence *evidence, Build build, const Trial *trial,
                    const Defect *defect, bool exclusive, double seconds, Witness *witness, Error *error);
// Saves it as `part`/`name`, unless a smaller one is there.
bool witness_save(Arena *arena, const Evidence *evidence, Build build, const char *part, const char *name,
                  Witness *witness, Error *error);

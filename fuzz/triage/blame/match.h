// Finds the value of the IR, or of right code, that a machine instruction's result stands for.
#pragma once

#include "fuzz/triage/blame/series.h"

// Some bits of one write of the failing run.
typedef struct {
    const Written *value;
    uint32_t bits;
    unsigned lane;
    bool is_flag; // SCC, or the bit of a mask that belongs to `lane`
} Piece;

typedef enum {
    MATCH_NONE,  // it stands for nothing known: a step within an operation, or a wrong value
    MATCH_RIGHT, // it equals a reference, here and in nearly all other runs
    MATCH_WRONG, // it follows a reference in most runs, but not here; and no instruction gives that one
} MatchKind;

typedef struct {
    MatchKind kind;
    const Series *reference;
    double agreement;
    bool has_expected;
    uint32_t expected, bits; // what these bits of the register would hold if it followed the reference
} Match;

// `is_wrong` says that each of the piece's bits is known to be wrong.
Match match_piece(const Observations *seen, const Piece *piece, bool is_wrong);
// Whether the code computes an IR value in that lane of the failing run.
bool value_is_computed(const Observations *seen, const IrValue *value, unsigned lane);

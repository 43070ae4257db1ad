// What the duplicates of a violation share.
#pragma once

#include "core/case/defect.h"

// The signature of a hazard, a missing wait or an illegal operand, with kinds of instruction for its
// mnemonics: it rarely matters whether a load's result goes to an add or to a xor. Any other defect keeps its
// signature.
const char *violation_signature(Arena *arena, const Defect *defect);
bool is_illegal_operand(const Defect *defect);

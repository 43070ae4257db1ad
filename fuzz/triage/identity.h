// What makes two findings the same bug. Splitting a bug in two is a nuisance, but merging two hides one,
// so in doubt they differ.
#pragma once

#include "core/case/case.h"
#include "core/case/defect.h"

// The operations that matter in a shader, sorted and separated by spaces: not those that merely carry a
// value to where it is observed.
const char *identity_operations(Arena *arena, const Case *test);
// Those of the operations that tell one bug from another: without the commonplace ones, such as `add`, unless
// there are no others.
const char *identity_core(Arena *arena, const char *operations);
// Whether each of the operations in `part` is also in `whole`.
bool identity_operations_within(const char *part, const char *whole);
// The same for the uncommon ones, at any width; or for all, if it has none of those.
bool identity_uncommon_within(Arena *arena, const char *part, const char *whole);
// Whether a shader with the operations `reduced` could be a reduction of one with `original`.
bool identity_may_come_from(const char *reduced, const char *original);
// Whether `whole` has what the reproducer `part` consists of: its operations, and each of its intrinsics with
// variables, zeros and other constants in the same places.
bool identity_shape_within(Arena *arena, const Case *part, const Case *whole);
// Whether several bugs are likely to share its identity, as a crash names no operation.
bool identity_is_vague(const Defect *defect);

// Crashes are told apart by message and pass, and violations by rule and instruction pair. A wrong result
// is told by the operations and the pass, which says little until the shader has been reduced.
const char *identity_of(Arena *arena, const Case *test, const Defect *defect, const char *pass);

// The signature of a hazard, a missing wait or an illegal operand, with kinds of instruction for its
// mnemonics: it rarely matters whether a load's result goes to an add or to a xor. Any other defect keeps its
// signature.
const char *identity_signature(Arena *arena, const Defect *defect);
// The operations, each under the name of those that are lowered much like it.
const char *identity_by_family(Arena *arena, const char *operations);

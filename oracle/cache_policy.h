// Checks that the cache bits which a buffer or image intrinsic names reach the machine code. They change no
// result here, so calls and instructions are matched by what they touch.
#pragma once

#include "oracle/compare.h"

// A call whose places the code touches, but never with all its bits.
typedef struct {
    const IrValue *call;
    Defect defect;
} DroppedPolicy;

typedef VEC(DroppedPolicy) DroppedPolicyList;

// The calls that need no further run.
typedef struct {
    Arena *arena;
    Map calls;
} SettledPolicies;

bool has_unsettled_policy(const SettledPolicies *settled, const Chip *chip, const Expectation *expected);
// The run of the code must list its contacts. It settles the calls whose bits it finds.
DroppedPolicyList find_dropped_policies(const Comparison *comparison, SettledPolicies *settled);
// A copy of `entry` and its module that lacks the call. Its result is 0.
const IrFunction *without_call(Arena *arena, const IrFunction *entry, const IrValue *call);

// The verifier's rules: one row each, in rules.def.
#pragma once

#include "core/case/defect.h"
#include "core/isa/chip.h"

// Sets of chips, divided as finely as the rules need.
typedef enum {
    ON_6 = 1 << 0,
    ON_7 = 1 << 1,
    ON_8 = 1 << 2,
    ON_900 = 1 << 3, // gfx900 to gfx90c, but for gfx90a
    ON_90A = 1 << 4,
    ON_942 = 1 << 5,
    ON_950 = 1 << 6,
    ON_10_1 = 1 << 7,
    ON_10_3 = 1 << 8,
    ON_11_0 = 1 << 9,
    ON_11_5 = 1 << 10,
    ON_12 = 1 << 11,

    ON_94X = ON_942 | ON_950,
    ON_9 = ON_900 | ON_90A | ON_94X,
    ON_7_TO_9 = ON_7 | ON_8 | ON_9,
    ON_6_TO_9 = ON_6 | ON_7_TO_9,
    ON_10 = ON_10_1 | ON_10_3,
    ON_11 = ON_11_0 | ON_11_5,
    ON_11_UP = ON_11 | ON_12,
    ON_ALL = ON_6_TO_9 | ON_10 | ON_11_UP,
} ChipSet;

typedef enum {
#define RULE(name, ...) RULE_##name,
#include "oracle/verify/rules.def"
#undef RULE
    RULE_COUNT
} RuleId;

typedef struct {
    const char *id;
    DefectKind kind;
    ChipSet errors, advisories;
    const char *summary;
} Rule;

const Rule *rule_at(RuleId id);
// The error suggests the nearest id.
const Rule *rule_find(const char *id, Error *error);
// Whether it is checked only when it is enabled by name.
bool rule_is_optional(const Rule *rule);

ChipSet chip_set_of(const Chip *chip);
// For people: "gfx8, gfx9".
const char *chip_set_describe(Arena *arena, ChipSet chips);

// The verifier's rules: one row each, in rules.def.
#pragma once

#include "core/case/defect.h"
#include "core/isa/chip.h"

// clang-format off
#define ON(generation) GENERATIONS(generation, generation)
#define ON_6      ON(GFX6)
#define ON_7      ON(GFX7)
#define ON_8      ON(GFX8)
#define ON_9      ON(GFX9)
#define ON_10_1   ON(GFX10_1)
#define ON_6_TO_9 GENERATIONS(GFX6, GFX9)
#define ON_7_TO_9 GENERATIONS(GFX7, GFX9)
#define ON_10     GENERATIONS(GFX10_1, GFX10_3)
#define ON_11     GENERATIONS(GFX11, GFX12 - 1)
#define ON_12_UP  GENERATIONS(GFX12, GENERATION_COUNT - 1)
#define ON_12_5_UP GENERATIONS(GFX12_5, GENERATION_COUNT - 1)
#define ON_11_UP  (ON_11 | ON_12_UP)
#define ON_ALL    GENERATIONS(GFX6, GENERATION_COUNT - 1)

// The generations for which every rule that the compilers know is here. Code for any other is incomplete.
#define FULLY_KNOWN GENERATIONS(GFX6, GFX12_5)
// clang-format on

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

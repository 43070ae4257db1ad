#include "oracle/verify/rule.h"

#include "core/support/text.h"

static const Rule rules[RULE_COUNT] = {
#define RULE(name, id, kind, errors, advisories, summary) {id, DEFECT_##kind, errors, advisories, summary},
#include "oracle/verify/rules.def"
#undef RULE
};

const Rule *rule_at(RuleId id) {
    INVARIANT(id < RULE_COUNT);
    return &rules[id];
}

const Rule *rule_find(const char *id, Error *error) {
    for (size_t i = 0; i < RULE_COUNT; i++)
        if (string_equal(rules[i].id, id))
            return &rules[i];
    const char *ids[RULE_COUNT];
    for (size_t i = 0; i < RULE_COUNT; i++)
        ids[i] = rules[i].id;
    fail(error, "unknown rule '%s'; did you mean %s?", id,
         nearest_word(id, &(StringList){ids, RULE_COUNT, RULE_COUNT}));
    return NULL;
}

bool rule_is_optional(const Rule *rule) {
    return rule == &rules[RULE_WAIT_ALL_BEFORE_MESSAGE];
}

ChipSet chip_set_of(const Chip *chip) {
    static const ChipSet by_generation[GENERATION_COUNT] = {
        [GFX6] = ON_6,       [GFX7] = ON_7,     [GFX8] = ON_8,       [GFX9] = ON_900, [GFX10_1] = ON_10_1,
        [GFX10_3] = ON_10_3, [GFX11] = ON_11_0, [GFX11_5] = ON_11_5, [GFX12] = ON_12,
    };
    if (chip->features & CHIP_950)
        return ON_950;
    if (chip->features & CHIP_94X)
        return ON_942;
    return chip->features & CHIP_90A ? ON_90A : by_generation[chip->generation];
}

const char *chip_set_describe(Arena *arena, ChipSet chips) {
    // A set comes before its parts, so that the shortest description wins.
    static const struct {
        ChipSet chips;
        const char *name;
    } names[] = {
        {ON_ALL, "all"},
        {ON_ALL & ~ON_6, "gfx7-12"},
        {ON_ALL & ~ON_12, "gfx6-11"},
        {ON_6_TO_9, "gfx6-9"},
        {ON_7_TO_9, "gfx7-9"},
        {ON_6, "gfx6"},
        {ON_7, "gfx7"},
        {ON_8, "gfx8"},
        {ON_9, "gfx9"},
        {ON_900, "gfx900-90c"},
        {ON_90A, "gfx90a"},
        {ON_942, "gfx942"},
        {ON_950, "gfx950"},
        {ON_10, "gfx10"},
        {ON_10_1, "gfx10.1"},
        {ON_10_3, "gfx10.3"},
        {ON_11, "gfx11"},
        {ON_11_0, "gfx11.0"},
        {ON_11_5, "gfx11.5"},
        {ON_12, "gfx12"},
    };
    StringList parts = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if ((chips & names[i].chips) == names[i].chips) {
            VEC_PUSH(arena, &parts, names[i].name);
            chips &= ~names[i].chips;
        }
    }
    return join(arena, &parts, ", ");
}

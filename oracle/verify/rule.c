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

#include "core/case/defect.h"

#include "core/support/text.h"

static const char *const kind_names[DEFECT_KIND_COUNT] = {
    [DEFECT_MISCOMPILE] = "miscompile",
    [DEFECT_PROPERTY] = "property",
    [DEFECT_CONSTANT_BUS] = "constant-bus",
    [DEFECT_HAZARD] = "hazard",
    [DEFECT_WAITCNT] = "waitcnt",
    [DEFECT_ENCODING] = "encoding",
    [DEFECT_CRASH] = "crash",
    [DEFECT_HANG] = "hang",
};

Defect defect_new(DefectKind kind, const char *rule, const char *message) {
    return (Defect){.kind = kind,
                    .rule = rule,
                    .message = message,
                    .signature = rule,
                    .inst = NO_INST,
                    .producer = NO_INST,
                    .input = -1,
                    .lane = -1};
}

Defect defect_copy(Arena *arena, const Defect *defect) {
    Defect copy = *defect;
    const char **strings[] = {&copy.rule,   &copy.message, &copy.signature,
                              &copy.detail, &copy.pass,    &copy.function};
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        *strings[i] = arena_strdup(arena, *strings[i]);
    return copy;
}

bool defect_is_diagnosed(const Defect *defect) {
    return string_equal(defect->rule, RULE_MEMORY_ORDER) || string_equal(defect->rule, RULE_HELPER_LANES);
}

bool defect_needs_run(const Defect *defect) {
    return defect->kind == DEFECT_MISCOMPILE || defect->kind == DEFECT_PROPERTY;
}

const char *defect_kind_name(DefectKind kind) {
    return kind_names[kind];
}

bool defect_kind_parse(const char *name, DefectKind *kind) {
    for (*kind = 0; *kind < DEFECT_KIND_COUNT; ++*kind)
        if (string_equal(kind_names[*kind], name))
            return true;
    return false;
}

const char *severity_name(Severity severity) {
    return severity == SEVERITY_ERROR ? "error" : "advisory";
}

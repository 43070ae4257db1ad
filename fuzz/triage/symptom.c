#include "fuzz/triage/symptom.h"

// Any wrong result may become another, but not one whose cause is known to differ.
static bool are_diagnosed_alike(const Defect *original, const Defect *defect) {
    if (string_equal(original->rule, RULE_HELPER_LANES) || string_equal(defect->rule, RULE_HELPER_LANES))
        return string_equal(original->signature, defect->signature);
    return !defect_is_diagnosed(original) || string_equal(defect->rule, original->rule);
}

static bool defects_match(const Defect *original, const Defect *defect) {
    if (defect->kind != original->kind || defect->severity != original->severity)
        return false;
    if (defect->kind == DEFECT_MISCOMPILE)
        return are_diagnosed_alike(original, defect);
    if (defect->kind == DEFECT_CRASH)
        return string_equal(defect->signature, original->signature) &&
               string_equal(defect->pass, original->pass);
    return string_equal(defect->rule, original->rule);
}

const Defect *same_symptom(const Defect *original, const Trial *trial) {
    const Defect *found = NULL;
    VEC_EACH (defect, &trial->defects)
        if (defects_match(original, defect) &&
            (!found || string_equal(defect->signature, original->signature)))
            found = defect;
    return found;
}

TrialOptions symptom_options(const Defect *original) {
    bool advisory = original->severity == SEVERITY_ADVISORY;
    return (TrialOptions){
        .compile.verify_machine = string_equal(original->rule, "machine-verifier"),
        .compile.check_encoding = original->kind == DEFECT_ENCODING,
        .verify.advisory = advisory && !defect_needs_run(original),
        .disputed = advisory && defect_needs_run(original),
        .skip_run = !defect_needs_run(original),
        .code_is_due = string_equal(original->rule, RULE_NO_CODE),
    };
}

bool symptom_with_stock(Arena *arena, Backend *backend, Case *test, const Defect *original, Trial *trial,
                        const Defect **defect, Error *error) {
    TrialOptions options = symptom_options(original);
    options.compile.stock = true;
    if (!trial_run(arena, backend, &test, 1, &options, trial, error))
        return false;
    *defect = same_symptom(original, trial);
    return true;
}

Case *case_with_telling_input(Arena *arena, const Case *test, const Defect *defect) {
    Case *copy = arena_copy(arena, test, sizeof *test);
    copy->inputs.items += defect->input > 0 ? defect->input : 0;
    copy->inputs.count = copy->inputs.capacity = copy->inputs.count > 0;
    return copy;
}

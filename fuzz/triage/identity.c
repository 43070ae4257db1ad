#include "fuzz/triage/identity.h"

#include "backend/llvm/diagnosis.h"
#include "fuzz/signature.h"
#include "fuzz/triage/operations.h"
#include "fuzz/triage/order_traits.h"

#include <ctype.h>
#include <string.h>

// LLVM names the node or instruction at fault after a colon, if at all. These have one, and still say little.
static const char *const vague_messages[] = {"Illegal instruction detected", "Cannot select: ch = store",
                                             "illegal copy from"};

bool identity_tells_bug(const Defect *defect) {
    if (defect->kind != DEFECT_CRASH || string_equal(defect->rule, RULE_MISSING_FEATURE) ||
        string_equal(defect->rule, RULE_NO_CODE))
        return !defect_needs_run(defect) || defect_is_diagnosed(defect);
    for (size_t i = 0; i < COUNT_OF(vague_messages); i++)
        if (starts_with(defect->signature, vague_messages[i]))
            return false;
    return strstr(defect->signature, ": ");
}

static const char *without_digits(Arena *arena, const char *text) {
    StringList pieces = split(arena, text, "0123456789");
    return join(arena, &pieces, "");
}

static const char *selector_of(const Target *target) {
    return target->global_isel ? "GlobalISel" : "SelectionDAG";
}

// One operation is spelled in many ways, by chip and by type. Only a conversion is nothing but its types.
static const char *stem_of(Arena *arena, const char *mnemonic) {
    StringList words = split(arena, mnemonic, "_"), kept = {0};
    VEC_EACH (word, &words) {
        bool is_type = strchr("bfiu", **word) && isdigit((unsigned char)(*word)[1]);
        if (!is_listed(*word, "nc co ci num") && (!is_type || strings_contain(&words, "cvt")))
            VEC_PUSH(arena, &kept,
                     ends_with(*word, "rev") ? arena_strndup(arena, *word, strlen(*word) - strlen("rev"))
                                             : *word);
    }
    return join(arena, &kept, "_");
}

Onset identity_onset(Arena *arena, const Case *test, const char *pass, const char *mnemonic, bool guess) {
    return (Onset){pass ? arena_printf(arena, "%s | %s", selector_of(&test->target), pass) : NULL,
                   operations_core(arena, operations_of(arena, test)),
                   mnemonic ? stem_of(arena, mnemonic) : NULL, guess};
}

static const char *identity_of_result(Arena *arena, const Case *test, const Defect *defect, Onset onset) {
    const char *kind = defect_kind_name(defect->kind);
    if (defect_is_diagnosed(defect))
        return arena_printf(arena, "%s %s | %s | %s", kind, defect->rule, defect->signature,
                            string_equal(defect->rule, RULE_MEMORY_ORDER) ? order_traits(arena, test) : "-");
    const char *pass = onset.pass ? onset.pass : arena_printf(arena, "%s | -", selector_of(&test->target));
    return defect->kind == DEFECT_PROPERTY
               ? arena_printf(arena, "%s %s | %s", kind, defect->rule, pass)
               : arena_printf(arena, "%s %s | %s | %s", severity_name(defect->severity), kind, pass,
                              onset.operations);
}

static const char *identity_of_code(Arena *arena, const Case *test, const Defect *defect) {
    const char *kind = defect_kind_name(defect->kind), *selector = selector_of(&test->target);
    if (is_illegal_operand(defect))
        return arena_printf(arena, "%s | %s | %s", kind, defect->signature,
                            without_digits(arena, defect->message));
    // The compiler cannot see into inline assembly, so a hazard there must not stand for one in its own code.
    if (defect->kind == DEFECT_HAZARD && defect->producer != NO_INST &&
        operations_within("asm", operations_of(arena, test)))
        return arena_printf(arena, "%s | %s | inline assembly", kind, defect->signature);
    if (defect->kind == DEFECT_CONSTANT_BUS) // each selector makes operands legal in its own code
        return arena_printf(arena, "%s | %s | %s", kind, defect->signature, selector);
    if (defect->kind == DEFECT_HANG)
        return arena_printf(arena, "%s | %s | %s", kind, selector, defect->pass ? defect->pass : "-");
    return arena_printf(arena, "%s %s | %s | %s", kind, defect->rule, defect->signature,
                        defect->pass ? defect->pass : "-");
}

const char *identity_with_severity(Arena *arena, const char *identity, Severity severity) {
    const char *name = severity_name(severity);
    return severity == SEVERITY_ERROR || starts_with(identity, name)
               ? identity
               : arena_printf(arena, "%s %s", name, identity);
}

const char *identity_of(Arena *arena, const Case *test, const Defect *defect, const Onset *onset) {
    const char *identity =
        defect_needs_run(defect)
            ? identity_of_result(arena, test, defect,
                                 onset ? *onset : identity_onset(arena, test, NULL, NULL, false))
            : identity_of_code(arena, test, defect);
    return identity_with_severity(arena, identity, defect->severity);
}

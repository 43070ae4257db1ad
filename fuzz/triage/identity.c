#include "fuzz/triage/identity.h"

#include "backend/llvm/diagnosis.h"
#include "fuzz/triage/operations.h"
#include "fuzz/triage/same_bug.h"

#include <ctype.h>
#include <string.h>

// LLVM names the node or instruction at fault after a colon, if at all. These have one, and still say little.
static const char *const vague_messages[] = {"Illegal instruction detected", "Cannot select: ch = store",
                                             "illegal copy from"};

bool identity_tells_bug(const Defect *defect) {
    if (defect->kind != DEFECT_CRASH || string_equal(defect->rule, RULE_MISSING_FEATURE) ||
        string_equal(defect->rule, RULE_NO_CODE))
        return !defect_needs_run(defect);
    for (size_t i = 0; i < COUNT_OF(vague_messages); i++)
        if (starts_with(defect->signature, vague_messages[i]))
            return false;
    return strstr(defect->signature, ": ");
}

// The first prefix that matches gives an instruction's kind; NULL leaves the mnemonic as it is.
static const char *const instruction_kinds[][2] = {
    {"v_", "valu"},       {"s_sendmsg", NULL}, {"s_swappc", NULL}, {"s_setpc", NULL},    {"s_load", "smem"},
    {"s_buffer", "smem"}, {"s_", "salu"},      {"ds_", "ds"},      {"exp", "exp"},       {"buffer_", "vmem"},
    {"tbuffer_", "vmem"}, {"global_", "vmem"}, {"flat_", "vmem"},  {"scratch_", "vmem"},
};

static const char *instruction_kind(const char *mnemonic) {
    for (size_t i = 0; i < COUNT_OF(instruction_kinds); i++)
        if (starts_with(mnemonic, instruction_kinds[i][0]))
            return instruction_kinds[i][1] ? instruction_kinds[i][1] : mnemonic;
    return mnemonic;
}

// Where one instruction alone is at fault, its operation matters, though not its type: "v_cmp", "v_readlane".
static const char *lone_instruction_kind(Arena *arena, const char *mnemonic) {
    if (!starts_with(mnemonic, "v_"))
        return instruction_kind(mnemonic);
    return arena_strndup(arena, mnemonic, 2 + strcspn(mnemonic + 2, "_"));
}

static bool is_illegal_operand(const Defect *defect) {
    return string_equal(defect->rule, "illegal-operand");
}

const char *identity_signature(Arena *arena, const Defect *defect) {
    if (defect->kind != DEFECT_HAZARD && defect->kind != DEFECT_WAITCNT && !is_illegal_operand(defect))
        return defect->signature;
    StringList words = split(arena, defect->signature, " ");
    VEC_EACH (word, &words)
        *word = defect->kind == DEFECT_HAZARD && defect->producer == NO_INST
                    ? lone_instruction_kind(arena, *word)
                    : instruction_kind(*word);
    if (defect->producer >= defect->inst)
        VEC_PUSH(arena, &words, "around a loop");
    return join(arena, &words, " ");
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
    const char *pass = onset.pass ? onset.pass : arena_printf(arena, "%s | -", selector_of(&test->target));
    return defect->kind == DEFECT_PROPERTY
               ? arena_printf(arena, "%s %s | %s", kind, defect->rule, pass)
               : arena_printf(arena, "%s %s | %s | %s", severity_name(defect->severity), kind, pass,
                              onset.operations);
}

const char *identity_of(Arena *arena, const Case *test, const Defect *defect, const Onset *onset) {
    const char *kind = defect_kind_name(defect->kind), *selector = selector_of(&test->target);
    if (defect_needs_run(defect))
        return identity_of_result(arena, test, defect,
                                  onset ? *onset : identity_onset(arena, test, NULL, NULL, false));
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

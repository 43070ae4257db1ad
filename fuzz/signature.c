#include "fuzz/signature.h"

#include "core/support/text.h"

#include <string.h>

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

bool is_illegal_operand(const Defect *defect) {
    return string_equal(defect->rule, "illegal-operand");
}

const char *violation_signature(Arena *arena, const Defect *defect) {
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

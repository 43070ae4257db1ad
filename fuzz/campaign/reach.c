#include "fuzz/campaign/reach.h"

#include <ctype.h>

// Those that compete for M0, EXEC, SCC or VCC.
static const IrOp wave_ops[] = {
    IR_S_SENDMSG, IR_S_SENDMSGHALT, IR_INIT_EXEC,    IR_INIT_EXEC_FROM_INPUT, IR_WRITELANE,
    IR_KILL,      IR_S_NOP,         IR_READLANE,     IR_READFIRSTLANE,        IR_BALLOT,
    IR_WQM_VOTE,  IR_WQM_DEMOTE,    IR_SET_INACTIVE, IR_UPDATE_DPP,
};

enum { WAVE_OPS = COUNT_OF(wave_ops) };

static const char *pair_name(Arena *arena, size_t first, size_t second) {
    return arena_printf(arena, "%s + %s", after_prefix(ir_op_info(wave_ops[first])->name, "amdgcn."),
                        after_prefix(ir_op_info(wave_ops[second])->name, "amdgcn."));
}

static const char *opcode_name(Arena *arena, Opcode opcode) {
    char *name = arena_strdup(arena, opcode_row(opcode)->id);
    for (char *at = name; *at; at++)
        *at = (char)tolower(*at);
    return name;
}

static unsigned wave_ops_in(const IrFunction *function) {
    bool used[IR_OP_COUNT] = {0};
    VEC_EACH (block, &function->blocks)
        IR_EACH_INST (inst, *block)
            used[inst->op] = true;
    unsigned mask = 0;
    for (size_t i = 0; i < WAVE_OPS; i++)
        mask |= (unsigned)used[wave_ops[i]] << i;
    return mask;
}

static void mark_opcodes(const Program *program, bool *seen) {
    VEC_EACH (function, &program->functions)
        VEC_EACH (inst, &function->insts)
            for (const Inst *half = inst; half; half = half->dual)
                seen[half->is.opcode] = true;
}

void reach_tally(Arena *arena, const Trial *trials, size_t count, Tally *tally) {
    bool opcodes[OPC_COUNT] = {0};
    unsigned partners[WAVE_OPS] = {0};
    for (const Trial *trial = trials; trial < trials + count; trial++) {
        if (!trial->compiled.program || !trial->judged->entry)
            continue;
        mark_opcodes(trial->compiled.program, opcodes);
        unsigned mask = wave_ops_in(trial->judged->entry);
        for (size_t i = 0; i < WAVE_OPS; i++)
            partners[i] |= mask >> i & 1 ? mask : 0;
    }
    for (Opcode opcode = OPC_UNKNOWN + 1; opcode < OPC_COUNT; opcode++)
        if (opcodes[opcode])
            tally_add(tally, "opcodes", opcode_name(arena, opcode), 1);
    for (size_t first = 0; first < WAVE_OPS; first++)
        for (size_t second = first + 1; second < WAVE_OPS; second++)
            if (partners[first] >> second & 1)
                tally_add(tally, "pairs", pair_name(arena, first, second), 1);
}

StringList reach_missed_opcodes(Arena *arena, const Tally *tally) {
    StringList missed = {0};
    for (Opcode opcode = OPC_UNKNOWN + 1; opcode < OPC_COUNT; opcode++)
        if (!tally_get(tally, "opcodes", opcode_name(arena, opcode)))
            VEC_PUSH(arena, &missed, opcode_name(arena, opcode));
    strings_sort(&missed);
    return missed;
}

StringList reach_missed_pairs(Arena *arena, const Tally *tally) {
    StringList missed = {0};
    for (size_t first = 0; first < WAVE_OPS; first++)
        for (size_t second = first + 1; second < WAVE_OPS; second++)
            if (!tally_get(tally, "pairs", pair_name(arena, first, second)))
                VEC_PUSH(arena, &missed, pair_name(arena, first, second));
    return missed;
}

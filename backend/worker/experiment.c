#include "backend/worker/experiment.h"

#include <string.h>

enum { NOP = 0x90, SHORT_JUMP = 0xeb, NEAR_JUMP = 0xe9, SHORT_LENGTH = 2, NEAR_LENGTH = 6 };

// Only the two plain encodings of `jcc`. An address may come from a stored finding, and be anything.
static bool decode_jump(const Code *code, size_t offset, ZydisDecodedInstruction *inst) {
    return code_decode(code, offset, inst) && inst->meta.category == ZYDIS_CATEGORY_COND_BR &&
           ((inst->length == SHORT_LENGTH && inst->opcode >> 4 == 7) ||
            (inst->length == NEAR_LENGTH && inst->opcode >> 4 == 8));
}

static size_t offset_of(const Code *code, Switch change) {
    return (size_t)change.address - code->address;
}

static void force(const Code *code, Switch change) {
    ZydisDecodedInstruction inst;
    if (!decode_jump(code, offset_of(code, change), &inst))
        return;
    uint8_t *bytes = code->bytes + offset_of(code, change);
    code_restore(code, offset_of(code, change), inst.length);
    if (!change.taken)
        memset(bytes, NOP, inst.length);
    else if (inst.length == SHORT_LENGTH)
        bytes[0] = SHORT_JUMP;
    else
        memcpy(bytes, (const uint8_t[]){NOP, NEAR_JUMP}, 2);
}

static void release(const Code *code, Switch change) {
    ZydisDecodedInstruction inst;
    if (decode_jump(code, offset_of(code, change), &inst))
        code_restore(code, offset_of(code, change), inst.length);
}

void experiment_prepare(Traps *traps, const Experiment *experiment) {
    traps->log->batched = false;
    traps->log->count = 0;
    if (experiment->lists_jumps)
        breakpoints_arm_all(traps->breakpoints);
    VEC_EACH (block, &experiment->watched)
        breakpoints_arm(traps->breakpoints, *block);
    VEC_EACH (change, &experiment->forced)
        force(&traps->code, *change);
}

static bool ends_block(const ZydisDecodedInstruction *inst) {
    return inst->meta.category == ZYDIS_CATEGORY_COND_BR || inst->meta.category == ZYDIS_CATEGORY_UNCOND_BR ||
           inst->meta.category == ZYDIS_CATEGORY_RET;
}

// A block that runs on into the next has no jump of its own.
static void add_jump(Arena *arena, const Traps *traps, uint32_t block, SwitchList *jumps) {
    const Code *code = &traps->code;
    ZydisDecodedInstruction inst;
    size_t at = block;
    while (code_decode(code, at, &inst) && !ends_block(&inst))
        if (breakpoints_reached(traps->breakpoints, at += inst.length))
            return;
    if (!decode_jump(code, at, &inst))
        return;
    size_t next = at + inst.length, target = next + (size_t)inst.raw.imm[0].value.s;
    while (code_decode(code, next, &inst) && inst.mnemonic == ZYDIS_MNEMONIC_NOP) // no block starts at one
        next += inst.length;
    uint32_t address = code->address + (uint32_t)at;
    if (breakpoints_reached(traps->breakpoints, next))
        VEC_PUSH(arena, jumps, (Switch){address, true, block, (uint32_t)next});
    if (breakpoints_reached(traps->breakpoints, target))
        VEC_PUSH(arena, jumps, (Switch){address, false, block, (uint32_t)target});
}

void experiment_collect(Arena *arena, Traps *traps, const Experiment *experiment, JobResult *result) {
    const TrapLog *log = traps->log;
    if (experiment->lists_jumps) {
        for (size_t i = 0; i < log->count; i++)
            add_jump(arena, traps, log->hits[i].block, &result->jumps);
        breakpoints_clear_all(traps->breakpoints);
        result->code_file = traps->code.path;
    }
    VEC_EACH (block, &experiment->watched) {
        if (breakpoints_reached(traps->breakpoints, *block))
            VEC_PUSH(arena, &result->reached, *block);
        if (*block < traps->code.size)
            breakpoints_forget(traps->breakpoints, *block);
    }
    VEC_EACH (change, &experiment->forced)
        release(&traps->code, *change);
}

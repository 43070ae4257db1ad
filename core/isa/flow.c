#include "core/isa/flow.h"

#include "core/isa/syntax/scanner.h"
#include "core/support/text.h"

// Waits and gfx12's sign extension may come between the instructions of a PcRelative.
enum { LONGEST_SEQUENCE = 12 };

// The index of the instruction at `address`, `count` for their end, or NO_INST.
static int32_t index_at(const Inst *insts, size_t count, uint64_t address) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (insts[middle].address < address)
            low = middle + 1;
        else
            high = middle;
    }
    uint64_t found = low < count ? insts[low].address : insts[count - 1].address + insts[count - 1].size;
    return found == address ? (int32_t)low : NO_INST;
}

static bool names(const Inst *inst, unsigned operand, unsigned reg) {
    return operand < inst->operand_count && inst->operands[operand].kind == OPERAND_REG &&
           inst->operands[operand].reg == reg;
}

static bool is_scalar(const Inst *inst, const char *mnemonic) {
    return inst->family == FAMILY_SALU && string_equal(inst->mnemonic, mnemonic);
}

// The next instruction from `index` on that starts with a half of the pair and really changes or uses it.
static const Inst *next_use(const Inst *insts, size_t end, size_t *index, unsigned pair) {
    while (++*index < end) {
        const Inst *inst = &insts[*index];
        if ((names(inst, 0, pair) || names(inst, 0, pair + 1)) && !is_scalar(inst, "s_sext_i32_i16"))
            return inst;
    }
    return NULL;
}

static bool adds_number(const Inst *inst, unsigned reg, const char *mnemonics) {
    return inst && word_index(mnemonics, inst->mnemonic) >= 0 && inst->operand_count == 3 &&
           names(inst, 0, reg) && names(inst, 1, reg) && inst->operands[2].kind == OPERAND_INT;
}

bool flow_find_pc_relative(const Inst *insts, size_t count, size_t index, PcRelative *found) {
    const Inst *start = &insts[index];
    if (start->operand_count != 1 || !is_scalar(start, "s_getpc_b64"))
        return false;
    unsigned pair = start->operands[0].reg;
    size_t end = index + LONGEST_SEQUENCE < count ? index + LONGEST_SEQUENCE : count;
    const Inst *low = next_use(insts, end, &index, pair), *high = next_use(insts, end, &index, pair);
    bool forward = adds_number(low, pair, "s_add_u32 s_add_co_u32") &&
                   adds_number(high, pair + 1, "s_addc_u32 s_add_co_ci_u32");
    if (!forward && !(adds_number(low, pair, "s_sub_u32") && adds_number(high, pair + 1, "s_subb_u32")))
        return false;
    uint64_t offset = (uint32_t)low->operands[2].value | (uint64_t)high->operands[2].value << 32;
    const Inst *use = next_use(insts, end, &index, pair);
    *found = (PcRelative){.low = (size_t)(low - insts),
                          .high = (size_t)(high - insts),
                          .jump = use && is_scalar(use, "s_setpc_b64") ? (int32_t)index : NO_INST,
                          .pc = start->address + start->size};
    found->address = forward ? found->pc + offset : found->pc - offset;
    return true;
}

void flow_link(Inst *insts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Inst *inst = &insts[i];
        if (!inst->operand_count || (inst->family != FAMILY_SOPP && inst->family != FAMILY_SALU))
            continue;
        const Operand *last = &inst->operands[inst->operand_count - 1];
        PcRelative sum;
        if (last->kind == OPERAND_LABEL && !last->symbol)
            inst->target = index_at(insts, count, inst->address + inst->size + 4 * (uint64_t)last->value);
        else if (flow_find_pc_relative(insts, count, i, &sum) && sum.jump != NO_INST)
            insts[sum.jump].target = index_at(insts, count, sum.address);
    }
}

bool flow_stops_at(const Inst *inst) {
    return starts_with(inst->mnemonic, "s_endpgm") ||
           word_index("s_branch s_setpc_b64 s_rfe_b64", inst->mnemonic) >= 0;
}

// LLVM starts a callable function by waiting for everything, and no entry point has anything to wait for.
static bool starts_by_waiting(const MachineFunction *function) {
    const Inst *first = function->insts.items;
    return word_index("s_waitcnt s_wait_loadcnt_dscnt", first->mnemonic) >= 0 && first->operand_count == 1 &&
           first->operands[0].value == 0;
}

// The return address arrives in s[30:31], but may be moved; and a tail call leaves by other registers.
bool flow_looks_callable(const MachineFunction *function) {
    enum { RETURN_ADDRESS = 30 };
    VEC_EACH (inst, &function->insts)
        if (is_scalar(inst, "s_setpc_b64") && inst->target == NO_INST &&
            (names(inst, 0, RETURN_ADDRESS) || starts_by_waiting(function)))
            return true;
    return false;
}

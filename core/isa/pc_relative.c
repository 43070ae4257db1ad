#include "core/isa/pc_relative.h"

#include <stdlib.h>

// Waits and gfx12's sign extension may come between the instructions of a sequence.
enum { LONGEST_SEQUENCE = 16 };

typedef struct {
    uint32_t words[REG_SCC + 1];
    bool known[REG_SCC + 1];
} Scalars;

int32_t index_at(const Inst *insts, size_t count, uint64_t address) {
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

static bool read_word(const Scalars *scalars, const Inst *inst, unsigned source, uint32_t *word) {
    const Operand *operand = &inst->operands[inst->dst_count + source];
    if (inst->dst_count + source >= inst->operand_count)
        return true;
    bool in_register = operand->kind == OPERAND_REG && operand->reg < REG_SCC;
    *word = in_register ? scalars->words[operand->reg] : (uint32_t)operand->value;
    return in_register ? scalars->known[operand->reg] : operand->kind == OPERAND_INT;
}

// The result, with SCC in bit 32. False for an operation that these sequences do not use.
static bool compute(const Inst *inst, uint32_t a, uint32_t b, uint32_t scc, uint64_t *result) {
    unsigned order = (int32_t)a < (int32_t)b ? IS_LESS : a == b ? IS_EQUAL : IS_GREATER;
    const struct {
        Opcode opcode;
        uint64_t result;
    } results[] = {
        {OPC_S_MOV_B32, a},
        {OPC_S_SEXT_I32_I16, a}, // of the high half of an address
        {OPC_S_ABS_I32, (uint64_t)llabs((int32_t)a)},
        {OPC_S_ADD_I32, a + b},
        {OPC_S_ADD_U32, (uint64_t)a + b},
        {OPC_S_ADDC_U32, (uint64_t)a + b + scc},
        {OPC_S_SUB_U32, (uint64_t)a - b},
        {OPC_S_SUBB_U32, (uint64_t)a - b - scc},
        {OPC_S_CMP_I32, (uint64_t)((inst->is.condition & order) != 0) << 32},
    };
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        *result = results[i].result;
        if (results[i].opcode == inst->is.opcode)
            return true;
    }
    return false;
}

static void set_word(Scalars *scalars, unsigned reg, uint32_t word, bool known) {
    if (reg <= REG_SCC) {
        scalars->words[reg] = word;
        scalars->known[reg] = known;
    }
}

static void execute(Scalars *scalars, const Inst *inst) {
    uint32_t a = 0, b = 0;
    uint64_t result = 0;
    bool known = read_word(scalars, inst, 0, &a) && read_word(scalars, inst, 1, &b) &&
                 (!inst_has(inst, READS_FLAG) || scalars->known[REG_SCC]) &&
                 compute(inst, a, b, scalars->words[REG_SCC], &result);
    for (const Operand *written = inst->operands; written < inst->operands + inst->dst_count; written++)
        for (unsigned i = 0; i < written->count; i++)
            set_word(scalars, written->reg + i, (uint32_t)result, known);
    if (inst->is.family == FAMILY_SALU && inst_has(inst, WRITES_FLAG | TESTS_RESULT))
        set_word(scalars, REG_SCC, result >> 32 & 1,
                 known && inst->is.opcode != OPC_S_ABS_I32 && inst->is.opcode != OPC_S_ADD_I32);
}

static bool starts_with_register(const Inst *inst, unsigned reg) {
    return inst->operand_count && inst->operands[0].kind == OPERAND_REG && inst->operands[0].reg == reg;
}

static bool may_write_pair(const Inst *inst, unsigned pair) {
    for (const Operand *written = inst->operands; written < inst->operands + inst->dst_count; written++)
        if (written->kind == OPERAND_REG && written->reg < pair + 2 && pair < written->reg + written->count)
            return true;
    return inst->is.form == INST_CALL || inst->is.form == INST_MOVREL;
}

// The jump through the pair that follows, or NO_INST. With `unchanged`, nothing may write the pair before it.
static int32_t next_jump(const Inst *insts, size_t count, size_t index, unsigned pair, bool unchanged) {
    for (size_t end = index + LONGEST_SEQUENCE; index < count && index < end; index++) {
        const Inst *inst = &insts[index];
        if (inst->is.form == INST_SETPC)
            return starts_with_register(inst, pair) ? (int32_t)index : NO_INST;
        if (inst_has(inst, IS_BRANCH) || (unchanged && may_write_pair(inst, pair)))
            break;
    }
    return NO_INST;
}

static bool adds_number(const Inst *inst, Opcode opcode) {
    return inst->is.opcode == opcode && inst->operands[2].kind == OPERAND_INT;
}

static bool changes(const Inst *inst, unsigned reg) {
    return inst->dst_count && starts_with_register(inst, reg) && inst->is.opcode != OPC_S_SEXT_I32_I16;
}

// With 64-bit literals, one instruction does it.
static bool adds_to_pair(const Inst *inst, unsigned pair) {
    return adds_number(inst, OPC_S_ADD_NC_U64) && starts_with_register(inst, pair) &&
           inst->operands[1].kind == OPERAND_REG && inst->operands[1].reg == pair;
}

bool find_pc_relative(const Inst *insts, size_t count, size_t index, PcRelative *found) {
    const Inst *start = &insts[index];
    if (start->is.opcode != OPC_S_GETPC_B64 || start->operands[0].reg >= REG_SCC - 1)
        return false;
    unsigned pair = start->operands[0].reg;
    *found = (PcRelative){.low = index, .dead_jump = NO_INST, .pc = start->address + start->size};
    Scalars scalars = {0};
    set_word(&scalars, pair, (uint32_t)found->pc, true);
    set_word(&scalars, pair + 1, (uint32_t)(found->pc >> 32), true);
    for (size_t left = LONGEST_SEQUENCE, at = index + 1; left-- && at < count; at++) {
        const Inst *inst = &insts[at];
        if (inst_has(inst, IS_BRANCH)) {
            if (!inst_has(inst, READS_FLAG) || !scalars.known[REG_SCC] || inst->target == NO_INST)
                return false;
            bool taken = scalars.words[REG_SCC] == (inst->is.opcode == OPC_S_CBRANCH_SCC1);
            found->dead_jump = next_jump(insts, count, taken ? at + 1 : (size_t)inst->target, pair, false);
            at = taken ? (size_t)inst->target - 1 : at;
            continue;
        }
        if (adds_to_pair(inst, pair) && found->low == index) {
            found->low = found->high = at;
            found->is_plain = true;
            found->jump = next_jump(insts, count, at + 1, pair, true);
            found->address = found->pc + (uint64_t)inst->operands[2].value;
            return scalars.known[pair] && scalars.known[pair + 1];
        }
        execute(&scalars, inst);
        found->low = changes(inst, pair) ? at : found->low;
        if (!changes(inst, pair + 1))
            continue;
        found->high = at;
        found->is_plain = adds_number(&insts[found->low], OPC_S_ADD_U32) && adds_number(inst, OPC_S_ADDC_U32);
        found->jump = next_jump(insts, count, at + 1, pair, true);
        found->address = scalars.words[pair] | (uint64_t)scalars.words[pair + 1] << 32;
        return found->low != index && scalars.known[pair] && scalars.known[pair + 1];
    }
    return false;
}

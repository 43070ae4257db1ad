// The constant bus and literals: how many distinct scalar values one instruction takes.
#include "oracle/verify/checker.h"

#include "core/isa/syntax/parser.h"
#include "core/support/hash.h"
#include "core/support/text.h"

#include <string.h>

enum { VALUE_LIMIT = 8 };

// Distinct values, each as a number that identifies it.
typedef struct {
    uint64_t items[VALUE_LIMIT];
    unsigned count;
} ValueSet;

static void values_add(ValueSet *set, uint64_t value) {
    for (unsigned i = 0; i < set->count; i++)
        if (set->items[i] == value)
            return;
    if (set->count < VALUE_LIMIT)
        set->items[set->count++] = value;
}

static bool has_only_16_bit_sources(const Inst *inst) {
    for (unsigned i = inst->dst_count; i < inst->operand_count; i++)
        if (inst_constant_bits(inst, i) != 16)
            return false;
    return !inst_has(inst, IS_VOP3P) && inst->is.form != INST_DOT;
}

// The dword that a literal takes, so that 1.5 and 0x3fc00000 are one value.
static uint64_t literal_identity(const Inst *inst, const Operand *operand) {
    if (operand->kind == OPERAND_SYMBOL)
        return hash_pair(operand->symbol ? hash_string(operand->symbol) : 0,
                         hash_pair(operand->relocation, operand->value));
    if (operand->flags & OPERAND_WIDE)
        return (uint64_t)operand->value;
    if (has_only_16_bit_sources(inst)) // they ignore the high half, which a disassembler prints for only some
        return constant_bits(operand, 16);
    if (operand->kind != OPERAND_FLOAT)
        return (uint32_t)operand->value;
    if (inst_operand_type(inst, (unsigned)(operand - inst->operands)) == AS_F64)
        return (uint64_t)operand->value >> 32;
    double wide;
    memcpy(&wide, &operand->value, sizeof wide);
    float narrow = (float)wide;
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    return bits;
}

// The K of v_madak and its kin is a literal whatever its value.
static bool is_k(const Inst *inst, unsigned position) {
    const Operand *operand = &inst->operands[inst->dst_count + position];
    return position > 0 && operand->kind != OPERAND_REG &&
           inst_has(inst, position == 1 ? LITERAL_SECOND : LITERAL_THIRD);
}

static bool is_literal(const Inst *inst, unsigned position) {
    const Operand *operand = &inst->operands[inst->dst_count + position];
    return (operand->flags & OPERAND_LITERAL) || operand->kind == OPERAND_SYMBOL || is_k(inst, position);
}

// Whether it must take the 64-bit encoding, which has no literal before gfx10.
static bool needs_vop3(const Step *step) {
    const Inst *inst = step->inst;
    if (inst->encoding != ENCODING_PLAIN)
        return inst->encoding == ENCODING_E64;
    if (step->traits & (LITERAL_SECOND | LITERAL_THIRD))
        return false;
    if ((step->traits & IS_LONG) || inst->modifier_count)
        return true;
    for (unsigned i = 0; i < inst->operand_count; i++) {
        const Operand *operand = &inst->operands[i];
        bool carry = (i < inst->dst_count && operand_is_scalar(operand)) ||
                     (i == inst->dst_count + 2U && inst_reads_mask(inst));
        if (carry ? operand->reg != REG_VCC : i >= inst->dst_count + 2U)
            return true;
        if (operand->kind == OPERAND_REG && (operand->flags & (OPERAND_NEG | OPERAND_ABS)))
            return true;
    }
    return false;
}

// Why a literal cannot be that source of a VALU instruction, or of that half of a dual one; or NULL.
static const char *literal_obstacle(const Checker *checker, const Step *step, const Inst *inst,
                                    unsigned position) {
    if (step->traits & (IS_DPP | IS_SDWA))
        return step->traits & IS_DPP ? "DPP takes none" : "SDWA takes none";
    if (position == 1 && step_has_form(step, FORM(READLANE) | FORM(WRITELANE)))
        return "a lane select cannot be one";
    if (checker->generation >= GFX10_1)
        return NULL;
    if (needs_vop3(step))
        return "VOP3 takes none before gfx10";
    return position > 0 && !is_k(inst, position) ? "only src0 can be one before gfx10" : NULL;
}

static const char *collect_literals(const Checker *checker, const Step *step, ValueSet *literals) {
    for (const Inst *inst = step->inst; inst; inst = inst->dual) {
        for (unsigned position = 0; inst->dst_count + position < inst->operand_count; position++) {
            if (!is_literal(inst, position))
                continue;
            const char *obstacle =
                step->traits & IS_VALU ? literal_obstacle(checker, step, inst, position) : NULL;
            if (obstacle)
                return obstacle;
            values_add(literals, literal_identity(inst, &inst->operands[inst->dst_count + position]));
        }
    }
    return literals->count > 1 ? "there are two different ones" : NULL;
}

static uint64_t register_identity(unsigned reg, unsigned count) {
    return reg << 8 | count;
}

// To the assembler, a VCC that is not named is the whole pair even in wave32.
static unsigned bus_width(const Step *step, const RegisterUse *access) {
    bool unnamed =
        step->form == INST_DIV_FMAS || (step->inst->dual && step->inst->encoding != ENCODING_VOPD3);
    return (access->roles & ROLE_MASK) && unnamed ? 2 : access->count;
}

static bool takes_bus(const Step *step, const RegisterUse *access) {
    if (!(access->roles & ROLE_READ) || access->reg >= REG_VGPR || access->reg == REG_LDS_DIRECT)
        return false;
    // Interpolation and direct LDS reads hand M0 to the LDS, not to the ALU.
    return !(access->roles & ROLE_HIDDEN_SOURCE) || (step->traits & IS_INDEXED);
}

static void report_bus(Checker *checker, Violation violation, const ValueSet *registers, unsigned literals,
                       unsigned limit) {
    Text text = text_new(checker->arena);
    for (unsigned i = 0; i < registers->count; i++)
        text_printf(&text, "%s%s", i ? ", " : "",
                    register_name(checker->arena, registers->items[i] >> 8, registers->items[i] & 0xff));
    text_printf(&text, "%s, where the limit is %u", literals ? " and a literal" : "", limit);
    violation.specifics = text.data;
    checker_report(checker, violation);
}

// The cases in which LLVM's assembler counts one more value than its machine verifier.
static bool is_disputed(const Step *step, unsigned excess) {
    if (step->form == INST_WRITELANE)
        return step_access(step, ROLE_SOURCE, REG_M0, 1);
    const RegisterUse *mask = step_access(step, ROLE_MASK, REG_VCC, 2),
                      *source = step_access(step, ROLE_SOURCE, REG_VCC, 2);
    return excess == 1 && mask && source && source->count < bus_width(step, mask) &&
           step->inst->encoding != ENCODING_E64;
}

bool check_scalar_values(Checker *checker, int32_t index) {
    const Step *step = &checker->steps[index];
    if (!(step->traits & (IS_VALU | IS_SALU)) || step->form == INST_SETREG)
        return true;
    ValueSet literals = {0}, registers = {0};
    const char *obstacle = collect_literals(checker, step, &literals);
    if (obstacle) {
        checker_report(checker, (Violation){RULE_LITERAL_LIMIT, false, index, NULL, obstacle,
                                            "move the constant to a register first"});
        return false;
    }
    if (!(step->traits & IS_VALU))
        return true;

    bool old_writelane = step->form == INST_WRITELANE && checker->generation <= GFX9;
    unsigned reads = literals.count;
    for (const RegisterUse *access = step->accesses; access < step->accesses + step->access_count; access++) {
        if (!takes_bus(step, access))
            continue;
        reads++;
        if (!(old_writelane && access->reg == REG_M0 && (access->roles & ROLE_LANE_SELECT)))
            values_add(&registers, register_identity(access->reg, bus_width(step, access)));
    }
    unsigned limit = checker->generation <= GFX9 || step->form == INST_SHIFT64 ? 1 : 2;
    RuleId rule = old_writelane ? RULE_CONST_BUS_WRITELANE : RULE_CONST_BUS;
    if (registers.count + literals.count <= limit) {
        if (reads > limit) // it holds only because two operands are the same, or one is free
            checker_note_near_miss(checker, rule, index, NULL, step->inst->is.opcode);
        return true;
    }
    Violation violation = {rule, is_disputed(step, registers.count + literals.count - limit), index,
                           .remedy = old_writelane ? "move the lane select to M0"
                                                   : "move one of them to a VGPR first"};
    report_bus(checker, violation, &registers, literals.count, limit);
    return violation.advisory;
}

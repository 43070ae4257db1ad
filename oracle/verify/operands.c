// The rules that one instruction breaks alone. Each test returns what is wrong, or NULL.
#include "oracle/verify/checker.h"

#include "core/support/text.h"

static unsigned source_count(const Inst *inst) {
    return inst->operand_count - inst->dst_count;
}

static const Operand *source(const Inst *inst, unsigned position) {
    return &inst->operands[inst->dst_count + position];
}

// ---- illegal-operand

// A literal is one dword: the low half of an integer, or the high half of a double.
static const char *constant_fault(const Checker *checker, const Inst *inst, const Operand *operand) {
    enum { SIZE_WITH_WIDE_LITERAL = 12 };
    if (operand->flags & OPERAND_WIDE)
        return CHIP_HAS(checker->chip, LITERAL64) && inst->size == SIZE_WITH_WIDE_LITERAL
                   ? NULL
                   : "the encoding has no room for a 64-bit literal";
    bool fits = (operand->value >= INT32_MIN && operand->value <= UINT32_MAX) ||
                ((uint32_t)operand->value == 0 &&
                 inst_operand_type(inst, (unsigned)(operand - inst->operands)) == AS_F64);
    return (operand->flags & OPERAND_LITERAL) && !fits ? "a literal has only 32 bits" : NULL;
}

static const char *register_fault(const Checker *checker, const Step *step, const Operand *operand) {
    if (operand->kind != OPERAND_REG)
        return NULL;
    if (operand_is_vector(operand)) {
        if (step->traits & (IS_SALU | IS_SOPP | IS_SMEM))
            return "a scalar instruction cannot name a vector register";
        if (operand->reg < REG_AGPR && operand->reg + operand->count > REG_AGPR)
            return "the chip has no such VGPR";
        if (operand->reg >= REG_AGPR && !CHIP_HAS(checker->chip, AGPRS))
            return "the chip has no AGPRs";
        if (CHIP_HAS(checker->chip, VGPR_ALIGN2) && operand->count > 1 && operand->reg % 2 &&
            !(step->traits & ANY_ALIGNMENT))
            return "a tuple of vector registers must start at an even one";
        return NULL;
    }
    if (operand->reg < REG_VCC && operand->reg + operand->count > generation_row(checker->generation)->sgprs)
        return "the chip has no such SGPR";
    if (operand->reg < REG_M0 && operand->reg % (operand->count > 2 ? 4 : operand->count == 2 ? 2 : 1))
        return "a tuple of SGPRs is misaligned";
    if (operand->reg == REG_NULL && checker->generation <= GFX9)
        return "there is no null register before gfx10";
    return NULL;
}

static const char *dpp_fault(const Checker *checker, const Inst *inst) {
    if (checker->generation < GFX8)
        return "there is no DPP before gfx8";
    if (source_count(inst) > 0 && !operand_is_vector(source(inst, 0)))
        return "src0 of DPP must be a VGPR";
    bool scalar_src1 = checker->generation >= GFX11_5 && inst->encoding != ENCODING_DPP;
    if (source_count(inst) > 1 && !operand_is_vector(source(inst, 1)) && !scalar_src1)
        return "src1 of DPP must be a VGPR";
    return NULL;
}

static const char *sdwa_fault(const Checker *checker, const Inst *inst) {
    if (checker->generation < GFX8 || checker->generation >= GFX11)
        return "only gfx8 to gfx10 have SDWA";
    for (unsigned i = 0; checker->generation == GFX8 && i < source_count(inst) && i < 2; i++)
        if (!operand_is_vector(source(inst, i)))
            return "the sources of SDWA must be VGPRs on gfx8";
    return NULL;
}

static const char *lane_access_fault(const Step *step) {
    const Inst *inst = step->inst;
    if (!inst->dst_count || !source_count(inst))
        return NULL;
    bool reads = step->form == INST_READLANE;
    const Operand *data = source(inst, 0);
    if (operand_is_vector(&inst->operands[0]) == reads)
        return reads ? "the destination must be a scalar register" : "the destination must be a VGPR";
    if (operand_is_vector(data) != reads && data->reg != REG_LDS_DIRECT)
        return reads ? "the source must be a VGPR" : "the data must be a scalar value";
    if (source_count(inst) > 1 && operand_is_vector(source(inst, 1)))
        return "the lane select must be a scalar value";
    return NULL;
}

// VOP1, VOP2, VOPC, and each half of VOPD.
static const char *short_encoding_fault(const Step *step, const Inst *inst) {
    unsigned vsrc1 = inst_has(inst, LITERAL_SECOND) ? 2 : 1;
    if (source_count(inst) > vsrc1 && !operand_is_vector(source(inst, vsrc1)))
        return "src1 of a 32-bit encoding must be a VGPR";
    if (inst->encoding == ENCODING_VOPD3)
        return source_count(inst) > 2 && !inst_reads_mask(inst) && !operand_is_vector(source(inst, 2))
                   ? "src2 of VOPD3 must be a VGPR"
                   : NULL;
    const RegisterUse *mask = step_access(step, ROLE_MASK, 0, REG_COUNT);
    const RegisterUse *carry = step_access(step, ROLE_RESULT, 0, REG_VGPR);
    if ((mask && mask->reg != REG_VCC) || (carry && carry->reg != REG_VCC))
        return "the mask of a 32-bit encoding must be VCC";
    return NULL;
}

// Such a chip gives both elements the first SGPR of a pair.
static bool selects_second_sgpr(const Checker *checker, const Inst *inst) {
    if (!CHIP_HAS(checker->chip, PACKED_SINGLE_SGPR) || !inst_has(inst, IS_PACKED) ||
        inst->is.row->result != AS_F32)
        return false;
    unsigned high = inst_modifier(inst, MOD_OP_SEL, 0) | inst_modifier(inst, MOD_OP_SEL_HI, 7);
    for (unsigned i = 0; i < source_count(inst); i++)
        if (operand_is_scalar(source(inst, i)) && source(inst, i)->reg != REG_NULL && high >> i & 1)
            return true;
    return false;
}

static const char *valu_fault(const Checker *checker, const Step *step) {
    const Inst *inst = step->inst;
    if (step_has_form(step, FORM(READLANE) | FORM(WRITELANE)))
        return lane_access_fault(step);
    if (step_access(step, ROLE_MASK, REG_VGPR, REG_COUNT - REG_VGPR))
        return "a lane mask must be in scalar registers";
    if (selects_second_sgpr(checker, inst))
        return "a packed operation on floats cannot read the second SGPR of a pair";
    bool scalar_result = step_has_form(step, FORM(CMP) | FORM(CMPX)) || inst_has(inst, SCALAR_RESULT);
    if (inst->dst_count && operand_is_vector(&inst->operands[0]) == scalar_result)
        return scalar_result ? "the destination must be a scalar register" : "the destination must be a VGPR";
    if (step->traits & (IS_DPP | IS_SDWA))
        return step->traits & IS_DPP ? dpp_fault(checker, inst) : sdwa_fault(checker, inst);
    if (step->form == INST_INTERP || (inst->encoding != ENCODING_E32 && !inst->dual))
        return NULL;
    const char *fault = short_encoding_fault(step, inst);
    return fault || !inst->dual ? fault : short_encoding_fault(step, inst->dual);
}

static const char *memory_fault(const Checker *checker, const Step *step) {
    const Inst *inst = step->inst;
    if (step_access(step, ROLE_RESULT | ROLE_STORE_DATA, 0, REG_VGPR))
        return "the data must be in vector registers";
    Traits without_base = IS_DS | IS_EXP | (checker->generation < GFX12_5 ? IS_FLAT : 0);
    if ((step->traits & without_base) && step_access(step, ROLE_SOURCE, 0, REG_VGPR))
        return "the sources must be vector registers";
    // These end with a descriptor and an offset, or with descriptors.
    unsigned scalars = step->traits & IS_BUFFER ? 2 : step->traits & IS_IMAGE ? 1 : 0;
    for (unsigned i = 1; i <= scalars && i <= inst->operand_count; i++)
        if (operand_is_vector(&inst->operands[inst->operand_count - i]))
            return "a descriptor or scalar offset cannot be in vector registers";
    return NULL;
}

static const char *operand_fault(const Checker *checker, const Step *step) {
    for (const Inst *inst = step->inst; inst; inst = inst->dual) {
        for (unsigned i = 0; i < inst->operand_count; i++) {
            const Operand *operand = &inst->operands[i];
            const char *fault = operand->kind == OPERAND_INT ? constant_fault(checker, inst, operand)
                                                             : register_fault(checker, step, operand);
            if (fault)
                return fault;
        }
    }
    if (step->traits & IS_VALU)
        return valu_fault(checker, step);
    return step->traits & IS_VECTOR ? memory_fault(checker, step) : NULL;
}

// ---- vopd-registers

// The VGPR that a half reads through one of the three ports, or NULL. The third is for an addend.
static const Operand *port(const Inst *half, unsigned position) {
    if (position == 2 && inst_has(half, ACCUMULATES) && half->dst_count)
        return &half->operands[0];
    return position < source_count(half) && operand_is_vector(source(half, position)) ? source(half, position)
                                                                                      : NULL;
}

// One bit for each bank that it is in.
static unsigned banks_of(const Operand *operand, unsigned banks) {
    return 1U << operand->reg % banks | 1U << (operand->reg + operand->count - 1) % banks;
}

static const char *dual_destination_fault(const Inst *x, const Inst *y) {
    const Operand *a = x->operands, *b = y->operands;
    if (!x->dst_count || !y->dst_count)
        return NULL;
    if (x->encoding == ENCODING_VOPD3)
        return a->reg < b->reg + b->count && b->reg < a->reg + a->count ? "the destinations overlap" : NULL;
    return a->reg % 2 == b->reg % 2 ? "one destination must be even and the other odd" : NULL;
}

bool dual_shares_parity(const Inst *pair, unsigned reg, unsigned count) {
    for (unsigned position = 0; pair->dual && position < 2; position++) {
        const Operand *a = port(pair, position), *b = port(pair->dual, position);
        if (a && b && (a->reg ^ b->reg) % 4 == 2 && (a->reg - reg < count || b->reg - reg < count))
            return true;
    }
    return false;
}

static const char *dual_fault(const Checker *checker, const Inst *x) {
    static const char *const conflicts[] = {"the two src0 are in one VGPR bank",
                                            "the two src1 are in one VGPR bank",
                                            "one addend must be even and the other odd"};
    const Inst *y = x->dual;
    if (checker->function->wave_size != 32)
        return "it needs wave32";
    const char *fault = dual_destination_fault(x, y);
    if (fault)
        return fault;
    bool is_long = x->encoding == ENCODING_VOPD3;
    if (checker->generation >= GFX11_7 && inst_has(x, IS_MOVE) && inst_has(y, IS_MOVE))
        return NULL;
    for (unsigned position = 0; position < COUNT_OF(conflicts); position++) {
        const Operand *a = port(x, position), *b = port(y, position);
        unsigned banks = position == 2 && !is_long ? 2 : 4;
        // From gfx12 on, one read of a source serves both halves.
        bool shared = a && b && a->reg == b->reg && a->count == b->count &&
                      (position < 2 || checker->generation >= GFX12_5) && checker->generation >= GFX12;
        if (a && b && !shared && banks_of(a, banks) & banks_of(b, banks))
            return is_long && position == 2 ? "the two src2 are in one VGPR bank" : conflicts[position];
    }
    return NULL;
}

// ---- offset-range

typedef struct {
    unsigned bits;
    bool is_signed;
} Field;

static Field flat_offset_field(Generation generation, bool has_segment) {
    if (generation >= GFX12)
        return (Field){24, true};
    unsigned bits = generation < GFX9 ? 1 : generation == GFX10_1 || generation == GFX10_3 ? 12 : 13;
    return has_segment ? (Field){bits, true} : (Field){bits - 1};
}

static Field offset_field(Generation generation, const Step *step, ModifierKind kind) {
    if (step->traits & IS_DS)
        return (Field){kind == MOD_OFFSET ? 16 : 8};
    if (step->traits & IS_BUFFER)
        return generation >= GFX12 ? (Field){24, true} : (Field){12};
    return flat_offset_field(generation, !(step->traits & IS_FLAT));
}

// The compiler prints any number, and its encoder drops the bits that do not fit.
static const char *offset_fault(const Checker *checker, const Step *step) {
    const Inst *inst = step->inst;
    if (!(step->traits & (IS_DS | IS_VMEM)) || (step->traits & IS_IMAGE))
        return NULL;
    for (const Modifier *offset = inst->modifiers; offset < inst->modifiers + inst->modifier_count;
         offset++) {
        if (offset->kind != MOD_OFFSET && offset->kind != MOD_OFFSET0 && offset->kind != MOD_OFFSET1)
            continue;
        Field field = offset_field(checker->generation, step, offset->kind);
        int32_t values = 1 << field.bits, lowest = field.is_signed ? -values / 2 : 0;
        if (offset->value < lowest || offset->value >= lowest + values)
            return arena_printf(checker->arena, "%d is not from %d to %d", offset->value, lowest,
                                lowest + values - 1);
    }
    return NULL;
}

// ---- sendmsg-id

// clang-format off
static const struct {
    uint8_t first_id, last_id;
    ChipSet chips;
    uint8_t operations;  // bit n allows operation n
    uint8_t with_stream; // likewise, for those that take a stream
} messages[] = {
    {1,   1,   ON_ALL,                   0x01},       // INTERRUPT
    {2,   2,   ON_6_TO_9 | ON_10,        0x0e, 0x0e}, // GS
    {3,   3,   ON_6_TO_9 | ON_10,        0x0f, 0x0e}, // GS_DONE
    {2,   3,   ON_11_UP,                 0x01},       // HS_TESSFACTOR, DEALLOC_VGPRS
    {4,   4,   ON_8 | ON_9 | ON_10,      0x01},       // SAVEWAVE
    {5,   6,   ON_9 | ON_10 | ON_11,     0x01},       // STALL_WAVE_GEN, HALT_WAVES
    {7,   10,  ON_9 | ON_10,             0x01},       // ORDERED_PS_DONE to GET_DOORBELL
    {9,   9,   ON_11_UP,                 0x01},       // GS_ALLOC_REQ
    {11,  11,  ON_10,                    0x01},       // GET_DDID
    {15,  15,  ON_6 | ON_7 | ON_8,       0x1e},       // SYSMSG
    {15,  15,  ON_9 | ON_10,             0x16},
    {128, 134, ON_11_UP,                 0x01},       // those that return a value
    {135, 135, ON_12_UP,                 0x01},
    {136, 136, ON(GFX12_5) | ON(GFX13),  0x01},
    {152, 152, ON(GFX12_5) | ON(GFX13),  0x01},
};
// clang-format on

static bool is_known_message(const Checker *checker, unsigned bits) {
    bool has_fields = checker->generation < GFX11;
    unsigned id = has_fields ? bits & ~0x370U : bits;
    unsigned operation = has_fields ? bits >> 4 & 7 : 0, stream = has_fields ? bits >> 8 & 3 : 0;
    for (size_t i = 0; i < COUNT_OF(messages); i++)
        if (id >= messages[i].first_id && id <= messages[i].last_id &&
            chip_is_in(checker->chip, messages[i].chips) &&
            ((stream ? messages[i].with_stream : messages[i].operations) >> operation & 1))
            return true;
    return false;
}

// ---- vgpr-msb, which the readers have worked out

static void report_msb_fault(Checker *checker, int32_t index) {
    MsbFault fault = checker->steps[index].inst->msb_fault;
    if (fault == MSB_AMBIGUOUS)
        checker_report(checker, (Violation){RULE_VGPR_MSB, false, index, NULL,
                                            "the paths to this instruction disagree on them",
                                            "put `s_set_vgpr_msb` where the paths meet"});
    else if (fault == MSB_LEAKS && !checker->has_subroutines)
        checker_report(checker,
                       (Violation){RULE_VGPR_MSB, false, index, NULL, "they must be 0 at a call or a return",
                                   "put `s_set_vgpr_msb 0` before it"});
}

static void report_fault(Checker *checker, RuleId rule, int32_t index, const char *fault) {
    if (fault)
        checker_report(checker, (Violation){rule, false, index, NULL, fault});
}

void check_operands(Checker *checker) {
    for (int32_t i = 0; i < checker->count; i++) {
        const Step *step = &checker->steps[i];
        if (step->inst->is.family == FAMILY_INVALID && (i == 0 || step[-1].inst->is.family != FAMILY_INVALID))
            checker_report(checker, (Violation){RULE_UNDECODABLE, false, i});
        if (step->traits & IS_UNKNOWN)
            continue;
        report_msb_fault(checker, i);
        if (check_scalar_values(checker, i))
            report_fault(checker, RULE_ILLEGAL_OPERAND, i, operand_fault(checker, step));
        report_fault(checker, RULE_OFFSET_RANGE, i, offset_fault(checker, step));
        if (step->inst->dual)
            report_fault(checker, RULE_VOPD_REGISTERS, i, dual_fault(checker, step->inst));
        if ((step->traits & IS_VALU) && step_access(step, ROLE_RESULT, REG_M0, 1))
            checker_report(checker, (Violation){RULE_VALU_WRITES_M0, false, i,
                                                .remedy = "write an SGPR, and copy it with `s_mov_b32`"});
        if (step_has_form(step, FORM(MESSAGE) | FORM(GS_DONE) | FORM(MESSAGE_RETURN)) &&
            !is_known_message(checker, inst_immediate(step->inst)))
            report_fault(checker, RULE_SENDMSG_ID, i,
                         arena_printf(checker->arena, "0x%x", inst_immediate(step->inst)));
    }
}

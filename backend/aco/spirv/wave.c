// Operations across lanes.
//
// Vulkan lets the helper lanes of a pixel shader take part in these, and the IR does not. So there each one
// leaves them out by hand. Vulkan also leaves open what is read from an inactive lane, where the IR often has
// 0 or an old value.
#include "backend/aco/spirv/writer.h"

#include <spirv/unified1/AMD_shader_ballot.h>

static bool has_helpers(const Writer *w) {
    return w->function->stage == STAGE_PS;
}

static Term is_helper(Writer *w) {
    module_require(&w->module, SpvCapabilityDemoteToHelperInvocation);
    module_extend(&w->module, "SPV_EXT_demote_to_helper_invocation");
    return term_emit(w, SpvOpIsHelperInvocationEXT, IR_I1, NO_WORDS);
}

static Term across(Writer *w, SpvCapability capability, SpvOp op, IrType type, Words operands) {
    Words all = {0};
    module_require(&w->module, capability);
    VEC_PUSH(w->arena, &all, word_id(w, SpvScopeSubgroup));
    words_add(w->arena, &all, operands);
    return term_emit(w, op, type, all);
}

static Term amd(Writer *w, enum AMD_shader_ballotInstructions function, IrType type, Words operands) {
    Words all = {0};
    module_extend(&w->module, "SPV_AMD_shader_ballot");
    words_add(w->arena, &all, WORDS(module_import(&w->module, "SPV_AMD_shader_ballot"), function));
    words_add(w->arena, &all, operands);
    return term_emit(w, SpvOpExtInst, type, all);
}

// In four words.
static Term ballot_of(Writer *w, Term vote) {
    return across(w, SpvCapabilityGroupNonUniformBallot, SpvOpGroupNonUniformBallot,
                  ir_vector_type(IR_I32, 4), WORDS(vote.id));
}

static Term mask_of(Writer *w, Term vote) {
    Term words = ballot_of(
        w, has_helpers(w) ? spv_apply(w, SpvOpLogicalAnd, vote, spv_negated(w, is_helper(w))) : vote);
    Term mask = {.type = IR_INT(w->target->wave_size)};
    for (unsigned word = 0; word < w->target->wave_size / 32; word++)
        mask = spv_with_bits(w, mask, 32 * word,
                             term_emit(w, SpvOpCompositeExtract, IR_I32, WORDS(words.id, word)));
    return mask;
}

static Term broadcast(Writer *w, Term value, Term lane) {
    return across(w, SpvCapabilityGroupNonUniformBallot, SpvOpGroupNonUniformBroadcast, value.type,
                  WORDS(value.id, lane.id));
}

static Term first_of(Writer *w, Term value) {
    return across(w, SpvCapabilityGroupNonUniformBallot, SpvOpGroupNonUniformBroadcastFirst, value.type,
                  WORDS(value.id));
}

// Where only helpers are left, one of them is read, so that they get out of a loop that takes lanes in turn.
RULE(first_lane) {
    if (!has_helpers(w))
        return first_of(w, x[0]);
    Term helps = is_helper(w);
    Term alone = across(w, SpvCapabilityGroupNonUniformVote, SpvOpGroupNonUniformAll, IR_I1, WORDS(helps.id));
    Term candidates = ballot_of(w, spv_apply(w, SpvOpLogicalOr, alone, spv_negated(w, helps)));
    return broadcast(w, x[0],
                     across(w, SpvCapabilityGroupNonUniformBallot, SpvOpGroupNonUniformBallotFindLSB, IR_I32,
                            WORDS(candidates.id)));
}

RULE(read_lane) {
    return broadcast(w, x[0], x[1]);
}

// The instruction is for words.
RULE(write_lane) {
    Term value = bits_of_term(w, x[0]), old = bits_of_term(w, x[2]);
    Term bits = {.type = IR_INT(GREATER(type.bits, 32))};
    for (unsigned done = 0; done < type.bits; done += 32) {
        Id kept = spv_bits_from(w, old, done, 32).id, written = spv_bits_from(w, value, done, 32).id;
        bits =
            spv_with_bits(w, bits, done,
                          amd(w, AMD_shader_ballotWriteInvocationAMD, IR_I32, WORDS(kept, written, x[1].id)));
    }
    return retyped_term(w, spv_resized(w, bits, type.bits, false), type);
}

RULE(ballot) {
    Term vote = inst->op == IR_BALLOT ? x[0] : spv_compare_integers(w, spv_immediate_of(inst, 2), x[0], x[1]);
    return spv_resized(w, mask_of(w, vote), type.bits, false);
}

static Term has_bits(Writer *w, Term mask, Term first, uint32_t bits) {
    Term from_first = spv_resized(w, spv_apply(w, SpvOpShiftRightLogical, mask, first), 32, false);
    return spv_holds_for(w, SpvOpINotEqual, spv_apply_to(w, SpvOpBitwiseAnd, from_first, bits), 0);
}

RULE(quad_vote) {
    Term votes = mask_of(w, x[0]);
    return has_bits(w, votes, spv_apply_to(w, SpvOpBitwiseAnd, w->lane, ~3U), 15);
}

static bool counts_all_from(const IrValue *inst, IrOp op) {
    return inst->op == op && inst->operands.items[0]->op == IR_CONST &&
           spv_immediate_of(inst, 0) == UINT32_MAX;
}

static bool is_lane_number(const Writer *w, const IrValue *inst) {
    if (w->target->wave_size == 64 && !counts_all_from(inst, IR_MBCNT_HI))
        return false;
    const IrValue *low = w->target->wave_size == 64 ? inst->operands.items[1] : inst;
    return counts_all_from(low, IR_MBCNT_LO) && low->operands.items[1]->op == IR_CONST &&
           !spv_immediate_of(low, 1);
}

RULE(lane_count) {
    if (is_lane_number(w, inst))
        return w->lane;
    Term mask = spv_apply_to(w, SpvOpShiftLeftLogical, spv_resized(w, x[0], 64, false),
                             inst->op == IR_MBCNT_HI ? 32 : 0);
    return spv_apply(w, SpvOpIAdd, amd(w, AMD_shader_ballotMbcntAMD, type, WORDS(mask.id)), x[1]);
}

RULE(reduction) {
    static const struct {
        IrOp op;
        SpvOp opcode;
        int64_t identity; // shifted right to fit the width
    } reductions[] = {
        {IR_WAVE_REDUCE_UMIN, SpvOpGroupNonUniformUMin, -1},
        {IR_WAVE_REDUCE_UMAX, SpvOpGroupNonUniformUMax, 0},
        {IR_WAVE_REDUCE_MIN, SpvOpGroupNonUniformSMin, INT64_MAX},
        {IR_WAVE_REDUCE_MAX, SpvOpGroupNonUniformSMax, INT64_MIN},
        {IR_WAVE_REDUCE_ADD, SpvOpGroupNonUniformIAdd, 0},
        {IR_WAVE_REDUCE_SUB, SpvOpGroupNonUniformIAdd, 0},
        {IR_WAVE_REDUCE_AND, SpvOpGroupNonUniformBitwiseAnd, -1},
        {IR_WAVE_REDUCE_OR, SpvOpGroupNonUniformBitwiseOr, 0},
        {IR_WAVE_REDUCE_XOR, SpvOpGroupNonUniformBitwiseXor, 0},
    };
    size_t row = 0;
    while (reductions[row].op != inst->op)
        row++;
    if (type.kind != TYPE_INT)
        spv_refuse(w, "a reduction of floats");
    Term identity = spv_number(w, type, (uint64_t)reductions[row].identity >> (64 - type.bits));
    Term value = has_helpers(w) ? spv_either(w, is_helper(w), identity, x[0]) : x[0];
    Term total = across(w, SpvCapabilityGroupNonUniformArithmetic, reductions[row].opcode, type,
                        WORDS(SpvGroupOperationReduce, value.id));
    return inst->op == IR_WAVE_REDUCE_SUB ? term_emit(w, SpvOpSNegate, type, WORDS(total.id)) : total;
}

static Term is_active(Writer *w, Term lane) {
    return has_bits(w, mask_of(w, spv_number(w, IR_I1, 1)), lane, 1);
}

static Term shuffle(Writer *w, Term value, Term lane) {
    return across(w, SpvCapabilityGroupNonUniformShuffle, SpvOpGroupNonUniformShuffle, value.type,
                  WORDS(value.id, lane.id));
}

static Term from_lane_or(Writer *w, Term value, Term lane, Term otherwise) {
    Term moved = shuffle(w, value, lane);
    return spv_either(w, is_active(w, lane), moved, otherwise);
}

// The lane whose number has `low` in the bits of `mask`, and is otherwise this one's.
static Term lane_with(Writer *w, uint32_t mask, Term low) {
    Term rest = spv_apply_to(w, SpvOpBitwiseAnd, w->lane, ~mask);
    return spv_apply(w, SpvOpBitwiseOr, rest, spv_apply_to(w, SpvOpBitwiseAnd, low, mask));
}

// Looks up this lane's entry in a table with one of `width` bits for each of `count` lanes in a row.
static Term lane_by_table(Writer *w, Term table, unsigned count, unsigned width) {
    Term first = spv_apply_to(w, SpvOpIMul, spv_apply_to(w, SpvOpBitwiseAnd, w->lane, count - 1), width);
    return lane_with(w, count - 1,
                     spv_resized(w, spv_apply(w, SpvOpShiftRightLogical, table, first), 32, false));
}

typedef struct {
    Term lane;
    Term exists; // or no id, if it always does
} Source;

static Source dpp_row_source(Writer *w, unsigned control) {
    unsigned n = control & 15;
    Term column = spv_apply_to(w, SpvOpBitwiseAnd, w->lane, 15);
    Term earlier = spv_apply_to(w, SpvOpISub, w->lane, n);
    switch (control & ~15U) {
    case 0x100:
        return (Source){lane_with(w, 15, spv_apply_to(w, SpvOpIAdd, w->lane, n)),
                        spv_holds_for(w, SpvOpULessThan, column, 16 - n)};
    case 0x110:
        return (Source){lane_with(w, 15, earlier), spv_holds_for(w, SpvOpUGreaterThanEqual, column, n)};
    case 0x120:
        return (Source){lane_with(w, 15, earlier)};
    case 0x150:
        return (Source){lane_with(w, 15, spv_number(w, IR_I32, n))};
    default:
        return (Source){spv_apply_to(w, SpvOpBitwiseXor, w->lane, n)};
    }
}

// The interpreter knows which controls a chip lacks, and those may give anything.
static Source dpp_source(Writer *w, unsigned control) {
    uint32_t last = w->target->wave_size - 1;
    if (control < 0x100)
        return (Source){lane_by_table(w, spv_number(w, IR_I32, control), 4, 2)};
    if (control == 0x140 || control == 0x141)
        return (Source){spv_apply_to(w, SpvOpBitwiseXor, w->lane, control == 0x140 ? 15 : 7)};
    if (control == 0x142)
        return (Source){lane_with(
            w, last, spv_apply_to(w, SpvOpISub, spv_apply_to(w, SpvOpBitwiseAnd, w->lane, ~15U), 1))};
    if (control == 0x143)
        return (Source){spv_number(w, IR_I32, 31)};
    if ((control & ~15U) != 0x130)
        return dpp_row_source(w, control);
    bool up = control & 8, rotates = control & 4;
    Term lane = lane_with(w, last, spv_apply_to(w, up ? SpvOpISub : SpvOpIAdd, w->lane, 1));
    return (Source){lane, rotates ? (Term){0} : spv_holds_for(w, SpvOpINotEqual, w->lane, up ? 0 : last)};
}

RULE(dpp) {
    Source source = dpp_source(w, spv_immediate_of(inst, 2));
    Term missing = spv_immediate_of(inst, 5) ? spv_number(w, type, 0) : x[0];
    Term moved = from_lane_or(w, x[1], source.lane, missing);
    if (source.exists.id)
        moved = spv_either(w, source.exists, moved, missing);
    uint64_t enabled = 0;
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        enabled |=
            (uint64_t)(spv_immediate_of(inst, 3) >> lane / 16 & spv_immediate_of(inst, 4) >> lane / 4 % 4 & 1)
            << lane;
    if (enabled == UINT64_MAX)
        return moved;
    return spv_either(w, has_bits(w, spv_number(w, IR_INT(w->target->wave_size), enabled), w->lane, 1), moved,
                      x[0]);
}

static Id constant_words(Writer *w, uint32_t fields, unsigned count, unsigned width) {
    Words words = {0};
    for (unsigned i = 0; i < count; i++)
        VEC_PUSH(w->arena, &words, word_id(w, fields >> i * width & ((1U << width) - 1)));
    return module_declare(&w->module, SpvOpConstantComposite,
                          module_type(&w->module, ir_vector_type(IR_I32, count)), words);
}

// AMD's instructions give 0 for an inactive lane, as the IR's does.
RULE(swizzle) {
    uint32_t pattern = spv_immediate_of(inst, 1);
    if (pattern > 0x80ff)
        spv_refuse(w, "ds.swizzle in rotate or FFT mode");
    Term value = has_helpers(w) ? spv_either(w, is_helper(w), spv_number(w, type, 0), x[0]) : x[0];
    return pattern & 0x8000 ? amd(w, AMD_shader_ballotSwizzleInvocationsAMD, type,
                                  WORDS(value.id, constant_words(w, pattern, 4, 2)))
                            : amd(w, AMD_shader_ballotSwizzleInvocationsMaskedAMD, type,
                                  WORDS(value.id, constant_words(w, pattern, 3, 5)));
}

RULE(permute) {
    Generation generation = w->target->chip->generation;
    bool by_halves = generation >= GFX10_1 && generation < GFX12;
    Term lane = lane_with(w, by_halves ? 31 : w->target->wave_size - 1,
                          spv_apply_to(w, SpvOpShiftRightLogical, x[0], 2));
    return from_lane_or(w, x[1], lane, spv_number(w, type, 0));
}

RULE(permlane) {
    Term lane = lane_by_table(w, spv_with_bits(w, spv_resized(w, x[2], 64, false), 32, x[3]), 16, 4);
    if (inst->op == IR_PERMLANEX16)
        lane = spv_apply_to(w, SpvOpBitwiseXor, lane, 16);
    return from_lane_or(w, x[1], lane, spv_immediate_of(inst, 5) ? spv_number(w, type, 0) : x[0]);
}

RULE(launch_value) {
    IrOp op = inst->op;
    if (op == IR_WAVEFRONTSIZE)
        return spv_number(w, type, w->target->wave_size);
    if (w->function->stage == STAGE_PS)
        spv_refuse(w, "the ids of a work-group in a pixel shader");
    bool of_item = op == IR_WORKITEM_ID_X || op == IR_WORKITEM_ID_Y || op == IR_WORKITEM_ID_Z;
    unsigned axis = (op == IR_WORKITEM_ID_Y || op == IR_WORKGROUP_ID_Y) +
                    2 * (op == IR_WORKITEM_ID_Z || op == IR_WORKGROUP_ID_Z);
    Term ids = spv_built_in(w, of_item ? SpvBuiltInLocalInvocationId : SpvBuiltInWorkgroupId,
                            ir_vector_type(IR_I32, 3));
    return term_emit(w, SpvOpCompositeExtract, type, WORDS(ids.id, axis));
}

// Steers a value by changing the arguments that it comes from.
//
// Given the bits that a value should have, this undoes one operation after another (shifts, masks, casts,
// additions) until it reaches an argument, and sets only the bits there that matter: the others keep their
// junk. It is a heuristic with no search. Where it fails, the input is merely less pointed.
#include "gen/estimate.h"
#include "gen/inputs/survey.h"
#include "gen/numbers.h"

enum { STEER_DEPTH = 7 };

static LaneWord *leaf_words(const InputSet *input, const IrValue *argument, unsigned leaf) {
    return input->args[argument->id].words + leaf * ((argument->type.bits + 31U) / 32);
}

Uint128 argument_get(const InputSet *input, const IrValue *argument, unsigned leaf, unsigned lane) {
    const LaneWord *words = leaf_words(input, argument, leaf);
    Uint128 bits = 0;
    for (unsigned at = 0; at < argument->type.bits; at += 32)
        bits |= (Uint128)words[at / 32].lane[lane] << at;
    return bits;
}

void argument_set(InputSet *input, const IrValue *argument, unsigned leaf, unsigned lane, Uint128 bits) {
    LaneWord *words = leaf_words(input, argument, leaf);
    for (unsigned at = 0; at < argument->type.bits; at += 32)
        words[at / 32].lane[lane] = (uint32_t)(bits >> at);
}

bool steers_through(const IrValue *inst) {
    // clang-format off
    static const bool invertible[IR_OP_COUNT] = {
        [IR_ADD] = true, [IR_SUB] = true, [IR_XOR] = true, [IR_AND] = true, [IR_OR] = true,
        [IR_SHL] = true, [IR_LSHR] = true, [IR_ASHR] = true, [IR_ICMP] = true, [IR_FCMP] = true,
        [IR_TRUNC] = true, [IR_ZEXT] = true, [IR_SEXT] = true, [IR_BITCAST] = true, [IR_FREEZE] = true,
        [IR_FNEG] = true, [IR_FABS] = true, [IR_SELECT] = true, [IR_PHI] = true,
        [IR_SMIN] = true, [IR_SMAX] = true, [IR_UMIN] = true, [IR_UMAX] = true,
        [IR_READFIRSTLANE] = true, [IR_READLANE] = true, [IR_EXTRACTELEMENT] = true, [IR_INSERTELEMENT] = true,
    };
    // clang-format on
    return invertible[inst->op] && (inst->type.kind == TYPE_INT || inst->type.kind == TYPE_FLOAT);
}

static bool peek(const Steering *steering, const IrValue *value, unsigned leaf, Uint128 *bits,
                 unsigned depth) {
    if (value->type.kind != TYPE_INT && value->type.kind != TYPE_FLOAT)
        return false;
    if (value->op == IR_AGGREGATE)
        value = value->operands.items[leaf];
    if (value->op == IR_CONST || value->op == IR_ARG) {
        *bits =
            value->op == IR_CONST ? value->bits : argument_get(steering->input, value, leaf, steering->lane);
        return true;
    }
    const IrValueList *operands = depth && !ir_op_has(value->op, OP_WAVE) ? estimate_operands(value) : NULL;
    Uint128 in[MAX_ESTIMATE_OPERANDS] = {0};
    for (size_t i = 0; operands && i < operands->count; i++)
        if (!peek(steering, operands->items[i], operands->items[i]->type.length ? leaf : 0, &in[i],
                  depth - 1))
            return false;
    if (operands)
        *bits = estimate(value, in);
    return operands;
}

bool steer_peek(const Steering *steering, const IrValue *value, unsigned leaf, Uint128 *bits) {
    *bits = 0;
    return peek(steering, value, leaf, bits, STEER_DEPTH / 2 + 1);
}

// The bits of one element that are asked for.
typedef struct {
    Uint128 bits, mask;
    unsigned leaf, depth;
} Aim;

static void push(const Steering *steering, const IrValue *value, Aim aim);

static bool can_steer(const Steering *steering, const IrValue *value) {
    return reach_of(steering->survey, value) & steering->reach;
}

bool side_to_steer(const Steering *steering, IrValue *const *sides) {
    return can_steer(steering, sides[1]) &&
           (!can_steer(steering, sides[0]) || rng_percent(steering->rng, 50));
}

static void push_argument(const Steering *steering, const IrValue *argument, Aim aim) {
    if (steering->survey->roles[argument->id][aim.leaf] > ROLE_FLOAT)
        return;
    Uint128 old = argument_get(steering->input, argument, aim.leaf, steering->lane);
    Uint128 bits = (old & ~aim.mask) | (aim.bits & aim.mask);
    bool all_lanes = steering->reach != DIVERGENT_ARGUMENTS;
    if (!all_lanes)
        argument_set(steering->input, argument, aim.leaf, steering->lane, bits);
    for (unsigned lane = 0; all_lanes && lane < MAX_LANES; lane++)
        argument_set(steering->input, argument, aim.leaf, lane, bits);
}

static void push_binary(const Steering *steering, const IrValue *inst, Aim aim) {
    IrValue *const *in = inst->operands.items;
    bool shift = inst->op == IR_SHL || inst->op == IR_LSHR || inst->op == IR_ASHR;
    bool second = !shift && side_to_steer(steering, in);
    Uint128 other;
    steer_peek(steering, in[!second], aim.leaf, &other);
    if (shift) {
        unsigned amount = (unsigned)(other % inst->type.bits);
        aim.bits = inst->op == IR_SHL ? aim.bits >> amount : aim.bits << amount;
        aim.mask = inst->op == IR_SHL ? aim.mask >> amount : aim.mask << amount;
    } else if (inst->op == IR_AND || inst->op == IR_OR) {
        if (ir_is_constant(in[!second]))
            aim.mask &= inst->op == IR_AND ? other : ~other;
        else
            push(steering, in[!second], aim);
    } else if (inst->op == IR_XOR) {
        aim.bits ^= other;
    } else {
        aim.bits = inst->op == IR_ADD ? aim.bits - other : second ? other - aim.bits : aim.bits + other;
    }
    push(steering, in[second], aim);
}

static void push_bitcast(const Steering *steering, const IrValue *cast, Aim aim) {
    const IrValue *source = cast->operands.items[0];
    unsigned from = source->type.bits, start = aim.leaf * cast->type.bits;
    for (unsigned leaf = start / from; leaf * from < start + cast->type.bits; leaf++) {
        unsigned at = leaf * from;
        Aim part = {aim.bits, aim.mask, leaf, aim.depth};
        part.bits = at >= start ? aim.bits >> (at - start) : aim.bits << (start - at);
        part.mask = at >= start ? aim.mask >> (at - start) : aim.mask << (start - at);
        push(steering, source, part);
    }
}

static void push_element(const Steering *steering, const IrValue *inst, Aim aim) {
    IrValue *const *in = inst->operands.items;
    Uint128 index;
    if (!steer_peek(steering, in[inst->operands.count - 1], 0, &index) || index >= in[0]->type.length)
        return;
    bool inserted = inst->op == IR_INSERTELEMENT && index == aim.leaf;
    aim.leaf = inst->op == IR_EXTRACTELEMENT ? (unsigned)index : inserted ? 0 : aim.leaf;
    push(steering, in[inserted], aim);
}

// One side stays, and the other goes to a value near it, or else to any, that gives the outcome.
static void push_compare(const Steering *steering, const IrValue *inst, Aim aim) {
    enum { TRIES = 6 };
    IrValue *const *in = inst->operands.items;
    unsigned side = side_to_steer(steering, in), width = in[0]->type.bits;
    bool outcome = aim.bits & 1;
    Uint128 now, sides[2];
    if (steer_peek(steering, inst, aim.leaf, &now) && now == outcome)
        return;
    steer_peek(steering, in[!side], aim.leaf, &sides[!side]);
    for (unsigned tries = 0; tries < TRIES; tries++) {
        Uint128 near = sides[!side] + rng_below(steering->rng, 3) - 1;
        sides[side] = tries % 2 ? draw_bits(steering->rng, width) : near & low_bits(width);
        if (estimate_compare(inst->predicate, inst->operands.items[0]->type, sides[0], sides[1]) == outcome) {
            push(steering, in[side], (Aim){sides[side], ~(Uint128)0, aim.leaf, aim.depth});
            return;
        }
    }
}

// Through one of the values that a phi, a select, a minimum or a maximum chooses from.
static void push_choice(const Steering *steering, const IrValue *inst, Aim aim) {
    IrValue *const *in = inst->operands.items;
    size_t first = inst->op == IR_SELECT, count = inst->operands.count - first;
    size_t chosen = rng_below(steering->rng, (uint32_t)count);
    chosen = first + (can_steer(steering, in[first + chosen]) ? chosen : (chosen + 1) % count);
    if (inst->op == IR_SELECT)
        push(steering, in[0], (Aim){chosen == 1, 1, in[0]->type.length ? aim.leaf : 0, aim.depth});
    push(steering, in[chosen], aim);
}

static void push(const Steering *steering, const IrValue *value, Aim aim) {
    aim.mask &= low_bits(value->type.bits);
    if (!aim.mask || !aim.depth-- || !can_steer(steering, value))
        return;
    IrValue *const *in = value->operands.items;
    IrOp op = value->op;
    if (op == IR_ARG) {
        push_argument(steering, value, aim);
    } else if (ir_op_info(op)->form == FORM_INT_BINARY) {
        push_binary(steering, value, aim);
    } else if (op == IR_BITCAST) {
        push_bitcast(steering, value, aim);
    } else if (op == IR_EXTRACTELEMENT || op == IR_INSERTELEMENT) {
        push_element(steering, value, aim);
    } else if (op == IR_ICMP || op == IR_FCMP) {
        push_compare(steering, value, aim);
    } else if (op == IR_SELECT || op == IR_PHI || ir_op_in(op, IR_FAMILY_MIN_MAX)) {
        push_choice(steering, value, aim);
    } else {
        aim.bits ^= (Uint128)(op == IR_FNEG) << (value->type.bits - 1);
        push(steering, in[0], aim);
    }
}

void steer_value(const Steering *steering, const IrValue *value, unsigned leaf, Uint128 bits) {
    push(steering, value, (Aim){bits, ~(Uint128)0, leaf, STEER_DEPTH});
}

void steer_to_block(const Steering *steering, const IrBlock *block) {
    enum { NEAREST_BRANCHES = 8 };
    const IrCfg *cfg = steering->survey->cfg;
    for (unsigned steps = 0; block && steps < NEAREST_BRANCHES; steps++) {
        const IrBlockList *from = &cfg->info[block->id].predecessors;
        const IrValue *branch = from->count == 1 ? from->items[0]->last : NULL;
        for (size_t way = 0; branch && branch->operands.count && way < branch->blocks.count; way++) {
            if (branch->blocks.items[way] == block && (way || branch->op == IR_BR))
                steer_value(steering, branch->operands.items[0], 0,
                            branch->op == IR_BR ? !way : branch->operands.items[way]->bits);
        }
        block = cfg->info[block->id].dominator;
    }
}

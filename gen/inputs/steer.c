// Steers a value by changing the arguments that it comes from.
//
// Given the bits that a value should have, this undoes one operation after another (shifts, masks, casts,
// additions) until it reaches an argument, and sets only the bits there that matter: the others keep their
// junk. It is a heuristic with no search. Where it fails, the input is merely less pointed.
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
    static const bool invertible[IR_OP_COUNT] = {
        [IR_ADD] = true,
        [IR_SUB] = true,
        [IR_XOR] = true,
        [IR_AND] = true,
        [IR_OR] = true,
        [IR_SHL] = true,
        [IR_LSHR] = true,
        [IR_ASHR] = true,
        [IR_TRUNC] = true,
        [IR_ZEXT] = true,
        [IR_SEXT] = true,
        [IR_BITCAST] = true,
        [IR_FREEZE] = true,
        [IR_FNEG] = true,
        [IR_FABS] = true,
        [IR_SELECT] = true,
        [IR_PHI] = true,
        [IR_READFIRSTLANE] = true,
        [IR_EXTRACTELEMENT] = true,
        [IR_INSERTELEMENT] = true,
    };
    return invertible[inst->op] && (inst->type.kind == TYPE_INT || inst->type.kind == TYPE_FLOAT);
}

static Uint128 sign_extend(Uint128 bits, unsigned width) {
    return bits >> (width - 1) & 1 ? bits | ~low_bits(width) : bits;
}

static bool evaluate(const IrValue *inst, Uint128 a, Uint128 b, Uint128 *result) {
    unsigned width = inst->operands.items[0]->type.bits, amount = (unsigned)(b % width);
    switch (inst->op) {
    case IR_ADD:
        *result = a + b;
        return true;
    case IR_SUB:
        *result = a - b;
        return true;
    case IR_MUL:
        *result = a * b;
        return true;
    case IR_AND:
        *result = a & b;
        return true;
    case IR_OR:
        *result = a | b;
        return true;
    case IR_XOR:
        *result = a ^ b;
        return true;
    case IR_SHL:
        *result = a << amount;
        return true;
    case IR_LSHR:
        *result = a >> amount;
        return true;
    case IR_ASHR:
        *result = (Uint128)((Int128)sign_extend(a, width) >> amount);
        return true;
    case IR_SEXT:
        *result = sign_extend(a, width);
        return true;
    case IR_TRUNC:
    case IR_ZEXT:
    case IR_BITCAST:
        *result = a;
        return inst->op != IR_BITCAST || width == inst->type.bits;
    default:
        return false;
    }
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
    IrForm form = ir_op_info(value->op)->form;
    if (!depth || (form != FORM_INT_BINARY && form != FORM_CAST) ||
        value->operands.items[0]->type.length != value->type.length)
        return false;
    Uint128 in[2] = {0};
    for (size_t i = 0; i < value->operands.count; i++)
        if (!peek(steering, value->operands.items[i], leaf, &in[i], depth - 1))
            return false;
    bool known = evaluate(value, in[0], in[1], bits);
    *bits &= low_bits(value->type.bits);
    return known;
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
    if (value->op == IR_ARG && !steering->all_lanes && is_uniform_argument(steering->survey->function, value))
        return false;
    return (value->op == IR_ARG || value->parent) && steering->survey->steerable[value->id];
}

static void push_argument(const Steering *steering, const IrValue *argument, Aim aim) {
    if (steering->survey->roles[argument->id][aim.leaf] > ROLE_FLOAT)
        return;
    Uint128 old = argument_get(steering->input, argument, aim.leaf, steering->lane);
    Uint128 bits = (old & ~aim.mask) | (aim.bits & aim.mask);
    if (!steering->all_lanes)
        argument_set(steering->input, argument, aim.leaf, steering->lane, bits);
    for (unsigned lane = 0; steering->all_lanes && lane < MAX_LANES; lane++)
        argument_set(steering->input, argument, aim.leaf, lane, bits);
}

static void push_binary(const Steering *steering, const IrValue *inst, Aim aim) {
    IrValue *const *in = inst->operands.items;
    bool shift = inst->op == IR_SHL || inst->op == IR_LSHR || inst->op == IR_ASHR;
    bool second = !shift && can_steer(steering, in[1]) &&
                  (!can_steer(steering, in[0]) || rng_percent(steering->rng, 50));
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
    } else if (op == IR_SELECT || op == IR_PHI) {
        size_t first = op == IR_SELECT, count = value->operands.count - first,
               start = rng_below(steering->rng, (uint32_t)count);
        const IrValue *chosen = in[first + start];
        push(steering, can_steer(steering, chosen) ? chosen : in[first + (start + 1) % count], aim);
    } else {
        aim.bits ^= (Uint128)(op == IR_FNEG) << (value->type.bits - 1);
        push(steering, in[0], aim);
    }
}

void steer_value(const Steering *steering, const IrValue *value, unsigned leaf, Uint128 bits) {
    push(steering, value, (Aim){bits, ~(Uint128)0, leaf, STEER_DEPTH});
}

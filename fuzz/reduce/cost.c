#include "core/case/abi.h"
#include "core/ir/cfg.h"
#include "fuzz/reduce/draft.h"

#include <string.h>

// Each outweighs any usual number of those below it.
#define COST_FLAW ((uint64_t)1 << 48) // what a maintainer would reject: no edit may bring one in
#define COST_INSTRUCTION ((uint64_t)1 << 32)
#define COST_OPERATION ((uint64_t)1 << 26) // a rank among operations, so that fillers all become alike
#define COST_TYPE ((uint64_t)1 << 20)
#define COST_UNDEF ((uint64_t)1 << 18)
#define COST_ARGUMENT ((uint64_t)1 << 16)
#define COST_DETAIL ((uint64_t)1 << 10) // a flag, an attribute, a bit of a constant
#define COST_LANE ((uint64_t)1 << 4)

enum { ROOMY_ARGUMENT_WORDS = 16 };

static uint64_t type_cost(IrType type) {
    bool usual = type.kind == TYPE_PTR || type.bits <= 1 || type.bits == 32;
    return (type.length + (usual ? 0 : 1 + type.bits / 64U)) * COST_TYPE;
}

static uint64_t constant_cost(const IrValue *value) {
    if (value->op == IR_UNDEF || value->op == IR_POISON)
        return COST_UNDEF;
    const FloatFormat *format = ir_format(value->type);
    Uint128 odd_bits = format ? value->bits & ir_bit_mask(format->fraction_bits) : value->bits >> 1;
    uint64_t cost = (value->bits != 0) + (odd_bits != 0);
    VEC_EACH (member, &value->operands)
        cost += value->op == IR_AGGREGATE ? constant_cost(*member) / COST_DETAIL : 0;
    return cost * COST_DETAIL;
}

static unsigned operation_rank(const IrValue *inst) {
    if (inst->op == IR_RET || inst->op == IR_BITCAST || inst->op == IR_BR || inst->op == IR_PHI)
        return 0;
    if (inst->op == IR_STORE)
        return inst->operands.items[1]->type.space == SPACE_GLOBAL && !inst->ordering ? 1 : 2;
    if (inst->op == IR_ADD || inst->op == IR_FADD || (inst->op == IR_ICMP && inst->predicate <= ICMP_NE))
        return 2;
    return inst->op == IR_ICMP || inst->op == IR_FMUL ? 3 : 4 + (plain_sibling(inst->op) != inst->op);
}

// Undefined for every input. The interpreter would tell, but a crash is reduced without it.
static bool is_plainly_undefined(const IrValue *inst) {
    if (inst->op == IR_ASSUME)
        return inst->operands.items[0]->op == IR_CONST && !inst->operands.items[0]->bits;
    bool shifts = inst->op == IR_SHL || inst->op == IR_LSHR || inst->op == IR_ASHR;
    if (!shifts && !ir_op_has(inst->op, OP_MAY_TRAP))
        return false;
    const IrValue *right = inst->operands.items[1];
    right = right->op == IR_AGGREGATE ? right->operands.items[0] : right;
    return right->op == IR_CONST && (shifts ? right->bits >= inst->type.bits : !right->bits);
}

// A lane's number, the value for one lane, M0, or what a callee or assembly takes in an SGPR.
static bool must_be_uniform(const IrValue *inst, size_t operand) {
    if (inst->op == IR_ASM)
        return !strpbrk(inst->constraints, "va");
    if (inst->op == IR_CALL)
        return operand < inst->callee->args.count && (inst->callee->args.items[operand]->flags & IR_INREG);
    return ir_op_needs_uniform(inst->op, (unsigned)operand);
}

// Like an undefined operation: a shader's divergent argument in one of those places.
static bool diverges_where_it_must_not(const IrValue *inst) {
    IrStage stage = inst->parent->parent->stage;
    for (size_t i = 0; i < inst->operands.count && stage != STAGE_KERNEL && stage != STAGE_CALLABLE; i++) {
        const IrValue *operand = inst->operands.items[i];
        if (operand->op == IR_ARG && !(operand->flags & IR_INREG) && must_be_uniform(inst, i))
            return true;
    }
    return false;
}

static uint64_t instruction_cost(const IrValue *inst) {
    uint64_t cost = COST_INSTRUCTION + operation_rank(inst) * COST_OPERATION + type_cost(inst->type) +
                    inst->blocks.count * COST_OPERATION +
                    (uint64_t)__builtin_popcount(inst->flags) * COST_DETAIL;
    VEC_EACH (operand, &inst->operands)
        cost += ir_is_constant(*operand) ? constant_cost(*operand) : 0;
    return cost + (is_plainly_undefined(inst) || diverges_where_it_must_not(inst)) * COST_FLAW;
}

static bool can_branch_to(const IrValue *branch, const IrBlock *target) {
    if (branch->op != IR_BR || !branch->operands.count || branch->operands.items[0]->op != IR_CONST)
        return true;
    return branch->blocks.items[!branch->operands.items[0]->bits] == target;
}

static bool has_endless_loop(Arena *arena, const IrFunction *function) {
    const IrCfg *cfg = ir_cfg(arena, function);
    bool *ends = ARENA_ARRAY(arena, bool, function->blocks.count);
    IrBlockList work = {0};
    VEC_EACH (block, &cfg->order)
        if ((ends[(*block)->id] = !(*block)->last->blocks.count))
            VEC_PUSH(arena, &work, *block);
    for (size_t i = 0; i < work.count; i++) {
        VEC_EACH (from, &cfg->info[work.items[i]->id].predecessors) {
            if (ends[(*from)->id] || !can_branch_to((*from)->last, work.items[i]))
                continue;
            VEC_PUSH(arena, &work, *from);
            ends[(*from)->id] = true;
        }
    }
    return work.count < cfg->order.count;
}

// Arguments on reserved registers, or more than a register limit has room for, give wrong results that are
// no compiler's fault.
static uint64_t arguments_cost(Arena *arena, const Target *target, IrFunction *function) {
    const unsigned *uses = function_use_counts(arena, function);
    uint64_t cost = 0, words[2] = {0}, reserved = abi_reserved_sgprs(target, function->stage);
    bool clashes = false;
    VEC_EACH (arg, &function->args) {
        bool uniform = (*arg)->flags & IR_INREG;
        uint64_t size =
            uniform ? abi_argument_sgprs((*arg)->type) : (ir_type_store_size((*arg)->type) + 3) / 4;
        clashes |= uniform && uses[(*arg)->id] && words[1] < 32 && (reserved >> words[1] & ir_bit_mask(size));
        words[uniform] += size;
        cost += COST_ARGUMENT + type_cost((*arg)->type) +
                ((*arg)->flags & IR_NOALIAS || (*arg)->align) * COST_DETAIL;
    }
    return cost +
           (clashes + (words[0] > ROOMY_ARGUMENT_WORDS) + (words[1] > ROOMY_ARGUMENT_WORDS)) * COST_FLAW;
}

static uint64_t input_cost(const InputSet *input) {
    uint64_t cost = (uint64_t)__builtin_popcountll(input->exec) * COST_LANE + (input->memory_seed != 0);
    cost += shape_group_items(&input->shape) * shape_group_count(&input->shape) * COST_LANE;
    cost += memcmp(&input->place, &(GridPlace){0}, sizeof input->place) != 0;
    cost += input->given.count;
    for (unsigned i = 0; i < input->arg_count; i++) {
        cost += input->args[i].later_waves;
        for (unsigned word = 0; word < input->args[i].count; word++) {
            const uint32_t *lanes = input->args[i].words[word].lane;
            for (unsigned lane = 0; lane < MAX_LANES; lane++)
                cost += lanes[lane] != (lane ? lanes[lane - 1] : 0);
        }
    }
    return cost;
}

static uint64_t text_cost(const char *text) {
    return text ? strlen(text) * COST_DETAIL : 0;
}

uint64_t reduction_cost(Arena *arena, const Case *test) {
    const Target *target = &test->target;
    uint64_t cost =
        text_cost(target->flags) + text_cost(target->mattr) + target->optimise_ir * COST_OPERATION;
    VEC_EACH (input, &test->inputs)
        cost += input_cost(input);
    VEC_EACH (function, &test->module->functions) {
        cost += COST_INSTRUCTION + (*function)->attributes.count * COST_DETAIL +
                arguments_cost(arena, target, *function);
        cost += ((*function)->blocks.count > 1 && has_endless_loop(arena, *function)) * COST_FLAW;
        VEC_EACH (block, &(*function)->blocks)
            IR_EACH_INST (inst, *block)
                cost += instruction_cost(inst);
    }
    return cost;
}

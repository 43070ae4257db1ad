#include "oracle/kill_orders.h"

#include "core/ir/cfg.h"
#include "core/ir/edit.h"
#include "core/support/map.h"

// A cross-lane operation, and the kills that it may cross.
typedef struct {
    IrValue *operation;
    IrValueList kills;
} Choice;

typedef VEC(Choice) ChoiceList;

static bool is_kill(const IrValue *inst) {
    return inst->op == IR_KILL || inst->op == IR_WQM_DEMOTE;
}

// What runs next with the same lanes, kills aside; or NULL.
static IrValue *straight_on(const IrCfg *cfg, const IrValue *inst) {
    if (inst->next || inst->blocks.count != 1)
        return inst->next;
    const IrBlock *target = inst->blocks.items[0];
    return cfg->info[target->id].predecessors.count == 1 ? target->first : NULL;
}

// From `first` to `last`, both included; empty if the one does not run straight on to the other.
static IrValueList stretch(Arena *arena, const IrCfg *cfg, IrValue *first, const IrValue *last) {
    IrValueList insts = {0};
    for (IrValue *inst = first; inst; inst = straight_on(cfg, inst)) {
        VEC_PUSH(arena, &insts, inst);
        if (inst == last)
            return insts;
    }
    return (IrValueList){0};
}

static ChoiceList find_choices(Arena *arena, const IrCfg *cfg) {
    IrValueList kills = {0};
    ChoiceList choices = {0};
    VEC_EACH (block, &cfg->order) {
        IR_EACH_INST (inst, *block) {
            if (is_kill(inst))
                VEC_PUSH(arena, &kills, inst);
            else if (ir_op_has(inst->op, OP_WAVE) && !ir_has_effect(inst))
                VEC_PUSH(arena, &choices, (Choice){inst});
        }
    }
    VEC_EACH (choice, &choices)
        VEC_EACH (kill, &kills)
            if (stretch(arena, cfg, choice->operation, *kill).count ||
                stretch(arena, cfg, *kill, choice->operation).count)
                VEC_PUSH(arena, &choice->kills, *kill);
    return choices;
}

// The last instruction goes before the first, and takes along what it needs of those between.
static void hoist(Arena *arena, IrValueList insts) {
    Map needed = {0};
    map_put(arena, &needed, (uintptr_t)insts.items[insts.count - 1], &needed);
    for (size_t i = insts.count; i--;) {
        const IrValue *inst = insts.items[i];
        if (!map_get(&needed, (uintptr_t)inst))
            continue;
        if (ir_has_effect(inst))
            return;
        VEC_EACH (operand, &inst->operands)
            map_put(arena, &needed, (uintptr_t)*operand, &needed);
    }
    VEC_EACH (inst, &insts) {
        if (map_get(&needed, (uintptr_t)*inst)) {
            ir_remove(*inst);
            ir_insert(&(IrBuilder){insts.items[0]->parent, insts.items[0]}, *inst);
        }
    }
}

static bool uses_any(const IrValue *inst, const Map *values) {
    VEC_EACH (operand, &inst->operands)
        if (map_get(values, (uintptr_t)*operand))
            return true;
    return false;
}

// The first instruction, and what is computed from it, is repeated after the last for all later users.
static void sink(Arena *arena, IrValueList insts) {
    const IrValue *kill = insts.items[insts.count - 1];
    IrBuilder after = {kill->parent, kill->next};
    Map copies = {0}, earlier = {0};
    VEC_EACH (each, &insts) {
        const IrValue *inst = *each;
        map_put(arena, &earlier, (uintptr_t)inst, &earlier);
        if (each != insts.items &&
            (ir_has_effect(inst) || ir_op_has(inst->op, OP_READS) || !uses_any(inst, &copies)))
            continue;
        IrValue *copy = arena_copy(arena, inst, sizeof *inst);
        copy->operands.items =
            arena_copy(arena, inst->operands.items, inst->operands.count * sizeof(IrValue *));
        copy->parent = NULL;
        ir_insert(&after, copy);
        map_put(arena, &copies, (uintptr_t)inst, copy);
    }
    VEC_EACH (block, &kill->parent->parent->blocks)
        IR_EACH_INST (inst, *block)
            VEC_EACH (operand, &inst->operands)
                if (!map_get(&earlier, (uintptr_t)inst) && map_get(&copies, (uintptr_t)*operand))
                    *operand = map_get(&copies, (uintptr_t)*operand);
}

static void fold_lone_phis(IrFunction *function, const IrCfg *cfg) {
    VEC_EACH (block, &cfg->order) {
        while ((*block)->first->op == IR_PHI && (*block)->first->operands.count == 1) {
            ir_replace_uses(function, (*block)->first, (*block)->first->operands.items[0]);
            ir_remove((*block)->first);
        }
    }
}

size_t kill_order_count(Arena *arena, const IrFunction *function, size_t most) {
    ChoiceList choices = find_choices(arena, ir_cfg(arena, function));
    size_t count = 1;
    for (size_t i = 0; i < choices.count && count <= most; i++)
        count *= choices.items[i].kills.count + 1;
    return count > most ? most + 1 : count;
}

const IrFunction *kill_order(Arena *arena, const IrFunction *function, size_t order) {
    IrFunction *copy = ir_find_function(ir_clone(arena, function->parent), function->name);
    const IrCfg *cfg = ir_cfg(arena, copy);
    fold_lone_phis(copy, cfg);
    ChoiceList choices = find_choices(arena, cfg);
    VEC_EACH (choice, &choices) {
        size_t picked = order % (choice->kills.count + 1);
        order /= choice->kills.count + 1;
        if (!picked)
            continue;
        IrValue *kill = choice->kills.items[picked - 1];
        IrValueList down = stretch(arena, cfg, choice->operation, kill);
        if (down.count)
            sink(arena, down);
        else
            hoist(arena, stretch(arena, cfg, kill, choice->operation));
    }
    ir_number(copy);
    return copy;
}

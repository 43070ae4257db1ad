// Which handler runs each operation, and what it may cost the machine.
#include "oracle/interp/wave.h"

#define INTEGER(result) step_integer
#define FLOAT(result) step_float
#define PLAIN(result) step_plain
#define STEP(name) step_##name
#define NONE NULL

static Handler *const handlers[IR_OP_COUNT] = {
#define MEANING(id, meaning) meaning,
#include "oracle/interp/meanings.def"
};

// The compiler takes the function's word for it, and may load through any one lane's pointer.
static void step_uniform_pointer(Wave *wave, Step *step) {
    handlers[step->inst->op](wave, step);
    for (Leaf *leaf = step->result.leaves; leaf < step->result.leaves + step->result.count; leaf++)
        if (wave_uniform(wave, step, leaf, wave->active & ~leaf_inexact(leaf), NULL).certainty != VALUE_EXACT)
            leaf_mark(leaf, UINT64_MAX, VALUE_POISON, "a divergent pointer that is marked !amdgpu.uniform");
}

// NULL for phis and terminators, which flow.c runs itself, and for an effect that has no meaning yet.
Handler *handler_for(const IrValue *inst) {
    if (inst->flags & IR_SAID_UNIFORM)
        return step_uniform_pointer;
    bool compares_pointers = inst->op == IR_ICMP && inst->operands.items[0]->type.kind == TYPE_PTR;
    return compares_pointers ? step_pointer_compare : handlers[inst->op];
}

bool may_loop(const IrValue *inst) {
    switch (ir_op_info(inst->op)->form) {
    case FORM_ATOMICRMW:
    case FORM_CMPXCHG:
    case FORM_CALL:
    case FORM_UNKNOWN:
    case FORM_IMAGE:
        return true;
    case FORM_EXTRACTELEMENT:
        return !ir_is_constant(inst->operands.items[1]);
    case FORM_INSERTELEMENT:
        return !ir_is_constant(inst->operands.items[2]);
    case FORM_LOAD:
        return inst->operands.items[0]->type.space == SPACE_BUFFER_FAT;
    case FORM_STORE:
        return inst->operands.items[1]->type.space == SPACE_BUFFER_FAT;
    default:
        return inst->op == IR_FREM || (ir_op_has(inst->op, OP_MAY_TRAP) && inst->type.bits > 64) ||
               ir_op_has(inst->op, OP_WAVE | OP_READS) || ir_is_buffer_access(inst) || inst->op == IR_MEMSET;
    }
}

unsigned fuel_for(const IrValue *inst) {
    enum { STRAIGHT_FUEL = 500, LOOP_FUEL = 60000 };
    unsigned leaves = ir_type_leaf_count(inst->operands.count ? inst->operands.items[0]->type : inst->type);
    return (may_loop(inst) ? LOOP_FUEL : STRAIGHT_FUEL) * (leaves ? leaves : 1);
}

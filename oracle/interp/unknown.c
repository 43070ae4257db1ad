// Operations that have no effect, and whose results we cannot compute. They cost only what depends on them.
#include "oracle/interp/wave.h"

#include <string.h>

static const char *name_of(const IrValue *inst) {
    return inst->op == IR_UNKNOWN ? inst->intrinsic + strlen("llvm.") : ir_op_info(inst->op)->name;
}

void note_unknown(Interpreter *interpreter, Step *step) {
    const char *name = name_of(step->inst);
    step->lacked = arena_printf(interpreter->arena, "the intrinsic llvm.%s", name);
    // Nothing says that the compiler will leave an intrinsic without a row in its branch.
    if (!interpreter->lacked && step->inst->op == IR_UNKNOWN)
        interpreter->lacked = step->lacked;
}

void step_unknown(Wave *wave, Step *step) {
    if (!wave->out->lacked)
        wave->out->lacked = step->lacked;
    for (unsigned i = 0; i < step->result.count; i++)
        leaf_fill(&step->result.leaves[i], scalar_poison(step->lacked));
}

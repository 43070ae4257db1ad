// What of a file is mutated, and what is stored of a shader that is to be.
#include "core/ir/edit.h"
#include "gen/mutate.h"

static bool holds(const IrModule *module, const IrFunction *function) {
    VEC_EACH (other, &module->functions)
        if (*other == function)
            return true;
    return false;
}

// The entry and all that it calls. NULL if one of them could not be read.
static IrModule *module_around(Arena *arena, const IrModule *whole, IrFunction *entry) {
    IrModule part = *whole;
    part.unsupported = NULL;
    part.functions.count = part.functions.capacity = 0;
    VEC_PUSH(arena, &part.functions, entry);
    for (size_t i = 0; i < part.functions.count; i++) {
        const IrFunction *function = part.functions.items[i];
        if (function->unsupported)
            return NULL;
        VEC_EACH (block, &function->blocks)
            IR_EACH_INST (inst, *block)
                if (inst->callee && !holds(&part, inst->callee))
                    VEC_PUSH(arena, &part.functions, inst->callee);
    }
    return ir_clone(arena, &part);
}

Case *parent_in(Arena *arena, const Case *file, uint64_t pick) {
    size_t count = file->module && !file->expects_failure ? file->module->functions.count : 0;
    for (size_t i = 0; i < count; i++) {
        IrFunction *entry = file->module->functions.items[(pick % count + i) % count];
        IrModule *module =
            entry->blocks.count && !ir_is_called(entry) ? module_around(arena, file->module, entry) : NULL;
        if (!module)
            continue;
        Case parent = {.target = file->target, .module = module, .entry = module->functions.items[0]};
        parent.entry->linkage = NULL; // its callers may be gone, and the compiler would then delete it
        parent.target.flags = NULL;   // such as -start-before, which suits only the text as it was written
        if (entry == file->entry)
            parent.inputs = file->inputs;
        return arena_copy(arena, &parent, sizeof parent);
    }
    return NULL;
}

void strip_parent(Case *test) {
    test->inputs.count = test->inputs.count && test->inputs.items[0].shape.block[0];
}

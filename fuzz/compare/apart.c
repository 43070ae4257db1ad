#include "fuzz/compare/apart.h"

#include "core/support/map.h"

// Adds the callees of the module's functions that are not yet `seen`, and theirs in turn.
static void add_callees(Arena *arena, IrModule *module, Map *seen) {
    for (size_t i = 0; i < module->functions.count; i++)
        VEC_EACH (block, &module->functions.items[i]->blocks)
            IR_EACH_INST (inst, *block)
                if (inst->callee && !map_get(seen, (uintptr_t)inst->callee)) {
                    map_put(arena, seen, (uintptr_t)inst->callee, inst);
                    VEC_PUSH(arena, &module->functions, inst->callee);
                }
}

static Case *function_alone(Arena *arena, const Case *test, IrFunction *entry) {
    IrModule part = {.globals = test->module->globals, .triple = test->module->triple};
    VEC_PUSH(arena, &part.functions, entry);
    add_callees(arena, &part, &(Map){0});
    VEC_EACH (function, &part.functions)
        if ((*function)->unsupported)
            return NULL;
    return case_clone(arena, &(Case){.target = test->target,
                                     .module = &part,
                                     .entry = entry,
                                     .inputs = entry == test->entry ? test->inputs : (InputList){0}});
}

CaseList functions_apart(Arena *arena, const Case *test) {
    IrModule all = {0};
    for (size_t i = 0; test->module && i < test->module->functions.count; i++)
        VEC_PUSH(arena, &all.functions, test->module->functions.items[i]);
    size_t count = all.functions.count, outermost = 0;
    Map called = {0};
    add_callees(arena, &all, &called);
    CaseList cases = {0};
    for (size_t i = 0; i < count; i++) {
        IrFunction *function = all.functions.items[i];
        if (map_get(&called, (uintptr_t)function) || !(function->blocks.count || function->unsupported))
            continue;
        outermost++;
        Case *alone = function_alone(arena, test, function);
        if (alone)
            VEC_PUSH(arena, &cases, alone);
    }
    return outermost > 1 ? cases : (CaseList){0};
}

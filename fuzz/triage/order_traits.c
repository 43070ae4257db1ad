#include "fuzz/triage/order_traits.h"

#include "fuzz/triage/operations.h"

static void add_traits(Arena *arena, const IrValue *inst, StringList *traits) {
    if (inst->ordering <= ORDER_MONOTONIC)
        return;
    bool is_wide = !inst->scope || starts_with(inst->scope, "agent") || starts_with(inst->scope, "one-as");
    if (is_wide && inst->ordering >= ORDER_RELEASE && inst->op != IR_LOAD)
        strings_add_once(arena, traits, "wide-release");
    if (inst->spared || (inst->scope && ends_with(inst->scope, "one-as")))
        strings_add_once(arena, traits, "one-memory");
}

const char *order_traits(Arena *arena, const Case *test) {
    StringList traits = {0};
    if (test->target.global_isel)
        VEC_PUSH(arena, &traits, "GlobalISel");
    if (operations_within("loop", operations_of(arena, test)))
        VEC_PUSH(arena, &traits, "loop");
    if (test->module)
        VEC_EACH (function, &test->module->functions)
            VEC_EACH (block, &(*function)->blocks)
                IR_EACH_INST (inst, *block)
                    add_traits(arena, inst, &traits);
    strings_sort(&traits);
    return join(arena, &traits, " ");
}

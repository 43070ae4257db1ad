#include "fuzz/reduce/prefixes.h"

#include "core/ir/validate.h"
#include "fuzz/reduce/draft.h"

enum { MOST_PREFIXES = 24 };

// Few compilers store a single bit well.
static IrValue *widened(IrValue *value) {
    IrBuilder after = {value->parent, value->next};
    while (after.before->op == IR_PHI)
        after.before = after.before->next;
    return ir_type_equal(value->type, IR_I1) ? IR_EMIT(&after, IR_ZEXT, IR_I32, value) : value;
}

CaseList prefixes_of(Arena *arena, const Case *test, const Capabilities *compiler) {
    CaseList prefixes = {0};
    if (!test->module || test->module->unsupported)
        return prefixes;
    Case *numbered = case_clone(arena, test);
    numbered->source = NULL;
    unsigned serial_count = draft_assign_serials(numbered);
    for (unsigned serial = 1; serial < serial_count && prefixes.count < MOST_PREFIXES; serial++) {
        Draft draft = draft_new(arena, numbered, serial_count);
        draft.compiler = compiler;
        IrValue *value = draft.values[serial];
        if (!observe_value.fits(value) || !observe_value.edit_value(&draft, widened(value), OBSERVE_BY_STORE))
            continue;
        draft_clean(&draft, CLEAN_ALL);
        VEC_EACH (function, &draft.test->module->functions)
            ir_number(*function);
        if (ir_validate(draft.test->module, NULL))
            VEC_PUSH(arena, &prefixes, draft.test);
    }
    return prefixes;
}

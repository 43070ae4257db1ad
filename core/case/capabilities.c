#include "core/case/capabilities.h"

Capabilities capabilities_shared(const Capabilities *a, const Capabilities *b) {
    Capabilities shared = {.dialect = a->dialect < b->dialect ? a->dialect : b->dialect};
    for (Ability ability = 0; ability < ABILITY_COUNT; ability++)
        shared.abilities[ability] = a->abilities[ability] && b->abilities[ability];
    for (IrOp op = 0; op < IR_OP_COUNT; op++)
        shared.ops[op] = (OpSupport){a->ops[op].widths & b->ops[op].widths,
                                     a->ops[op].global_isel && b->ops[op].global_isel};
    return shared;
}

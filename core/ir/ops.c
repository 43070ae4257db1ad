#include "core/ir/ops.h"

#include <string.h>

static const IrOpInfo infos[IR_OP_COUNT] = {
#define OP(id, name, form, since, traits) {name, form, NULL, NULL, since, traits},
#define INTRINSIC(id, name, signature, suffix, since, traits) \
    {name, FORM_INTRINSIC, signature, suffix, since, traits},
#include "core/ir/ops.def"
#undef OP
#undef INTRINSIC
};

const IrOpInfo *ir_op_info(IrOp op) {
    return &infos[op];
}

bool ir_op_has(IrOp op, unsigned any_of_traits) {
    return infos[op].traits & any_of_traits;
}

bool ir_op_needs_constant(IrOp op, unsigned index) {
    if (!infos[op].signature)
        return false;
    for (const char *at = strchr(infos[op].signature, ':') + 1; *at; at += *at == '#' ? 2 : 1)
        if (index-- == 0)
            return *at == '#';
    return false;
}

#include "backend/aco/capabilities.h"

#include "backend/aco/spirv/spirv.h"

static const Ability abilities[] = {
    CAN_ANY_TYPE,           CAN_THREE_ELEMENTS,  CAN_ODD_VECTORS,         CAN_WIDE_ARGUMENTS,
    CAN_SHORT_ARGUMENTS,    CAN_VECTOR_OVERFLOW, CAN_VECTOR_MUL_OVERFLOW, CAN_CHOOSE_DENORMALS,
    CAN_SPARE_UNCHOSEN_ARM, CAN_KEEP_DENORMALS,  CAN_OPEN_PHIS,           CAN_WIDE_INDICES,
    CAN_UNALIGNED_ACCESS,   CAN_CONSTANT_SPACE,  CAN_CONSTANT_TABLES,     CAN_SCRATCH,
    CAN_LDS_VARIABLES,      CAN_ATOMICS,         CAN_WORK_GROUPS,         CAN_SPILL_VGPRS,
    CAN_EXCHANGE_LANES,     CAN_READ_ANY_TYPE,   CAN_SHUFFLE_ANY_TYPE,    CAN_WIDE_BALLOT,
    CAN_WIDE_REDUCTIONS,    CAN_END_AFTER_KILL,  CAN_KEEP_KILL_ORDER,
};

Capabilities aco_capabilities(void) {
    Capabilities capabilities = {.dialect = LLVM_NEWEST};
    for (size_t i = 0; i < COUNT_OF(abilities); i++)
        capabilities.abilities[abilities[i]] = true;
    for (IrOp op = 0; op < IR_OP_COUNT; op++)
        capabilities.ops[op] = (OpSupport){spirv_widths(op), true};
    return capabilities;
}

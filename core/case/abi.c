#include "core/case/abi.h"

#include "core/case/memory.h"
#include "core/support/text.h"

bool abi_is_merged(const Target *target, IrStage stage) {
    return target->chip->generation >= GFX9 && (stage == STAGE_GS || stage == STAGE_HS);
}

static bool is_launched_as_shader(IrStage stage) {
    return stage >= STAGE_CS && stage <= STAGE_LS;
}

unsigned abi_wave_offset_sgpr(const Target *target, IrStage stage) {
    return abi_is_merged(target, stage) ? 5 : 0;
}

unsigned abi_table_sgpr(const Target *target, IrStage stage) {
    return abi_is_merged(target, stage) ? 8 : 0;
}

unsigned abi_reserved_sgprs(const Target *target, IrStage stage) {
    if (!is_launched_as_shader(stage))
        return 0;
    unsigned offset = abi_wave_offset_sgpr(target, stage);
    return (offset ? 1U << offset : 0) |
           (target->triple == TRIPLE_PAL ? 1U << abi_table_sgpr(target, stage) : 0);
}

unsigned abi_argument_sgprs(IrType type) {
    return type.length && type.bits == 16 ? (type.length + 1U) / 2 : lane_value_word_count(type);
}

bool abi_has_implicit_table(const Target *target, const IrFunction *function) {
    return target->triple == TRIPLE_MESA && is_launched_as_shader(function->stage) &&
           function->stage != STAGE_CS;
}

uint64_t abi_scratch_descriptor(const Target *target, const IrFunction *function, const InputSet *input) {
    if (abi_has_implicit_table(target, function))
        return chip_has_architected_scratch(target->chip) ? 0 : DRIVER_TABLE;
    if (target->triple != TRIPLE_PAL || !is_launched_as_shader(function->stage))
        return 0;
    unsigned sgpr = abi_table_sgpr(target, function->stage);
    VEC_EACH (argument, &function->args) {
        unsigned words = (*argument)->flags & IR_INREG ? abi_argument_sgprs((*argument)->type) : 0;
        if (sgpr < words)
            return CODE_WINDOW + (input->args[(*argument)->id].words[sgpr].lane[0] & ~3U) +
                   (function->stage == STAGE_CS ? 16 : 0);
        sgpr -= words;
    }
    return 0;
}

bool abi_has_rings(const Target *target, const IrFunction *function) {
    return function->stage == STAGE_GS && target->chip->generation < GFX11;
}

bool abi_is_placeholder(const IrValue *argument) {
    return argument->name && starts_with(argument->name, RESERVED_ARGUMENT);
}

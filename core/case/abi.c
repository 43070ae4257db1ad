#include "core/case/abi.h"

unsigned abi_reserved_sgprs(const Target *target, IrStage stage) {
    enum { SCRATCH_TABLE = 1 << 0, MERGED_WAVE_OFFSET = 1 << 5, MERGED_SCRATCH_TABLE = 1 << 8 };
    if (stage == STAGE_KERNEL || stage == STAGE_CALLABLE)
        return 0;
    bool merged = target->chip->generation >= GFX9 && (stage == STAGE_GS || stage == STAGE_HS);
    bool pal = target->triple == TRIPLE_PAL;
    return merged ? MERGED_WAVE_OFFSET | (pal ? MERGED_SCRATCH_TABLE : 0) : pal ? SCRATCH_TABLE : 0;
}

unsigned abi_argument_sgprs(IrType type) {
    return type.length && type.bits == 16 ? (type.length + 1U) / 2 : lane_value_word_count(type);
}

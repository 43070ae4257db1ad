#include "core/case/chip_intrinsics.h"

#include "core/support/text.h"

#include <string.h>

// The words of the `chips` column of ops.def.
#define ALL true
#define FROM(first) (chip->generation >= (first))
#define BETWEEN(first, last) (FROM(first) && chip->generation <= (last))
#define HAS(feature) CHIP_HAS(chip, feature)
#define IS(chip_name) string_equal(chip->name, chip_name)
#define GENERIC ends_with(chip->name, "-generic") // it has only what its whole family has

#define MEDIA !(BETWEEN(GFX12_5, GFX12_5) && GENERIC)
#define LIKE_950 (HAS(950) || FROM(GFX12_5))
#define MAD (!FROM(GFX10_3) && !HAS(94X))
#define CDNA_FP8 (HAS(94X) && !GENERIC)
#define XF32 (CDNA_FP8 && !HAS(950))
#define FP8_CONVERSIONS (CDNA_FP8 || FROM(GFX11_7))
#define E5M3 (BETWEEN(GFX12_5, GFX12_5) && !IS("gfx1250-strict"))
#define WMMA_256 BETWEEN(GFX11, GFX11_5) // the bits of A in a lane
#define WMMA_128 BETWEEN(GFX11_7, GFX12)
#define WMMA_1250 (BETWEEN(GFX12_5, GFX12_5) && !GENERIC)
#define WMMA_WIDE (WMMA_1250 && !IS("gfx1250-strict"))
#define LDS_DMA BETWEEN(GFX9, GFX10_3)
#define ASYNC_DMA BETWEEN(GFX12_5, GFX12_5)
#define UNTIL(last) (chip->generation <= (last))

bool chip_has_op(const Chip *chip, IrOp op) {
    switch (op) {
#define OP(...)
#define INTRINSIC(id, name, signature, classes, suffix, since, chips, ...) \
    case IR_##id:                                                          \
        return chips;
#include "core/ir/ops.def"
#undef OP
#undef INTRINSIC
    default:
        return true;
    }
}

// Which chips have an intrinsic that has no row, or that some have only for some types.
// The first row whose name starts that of the intrinsic counts.
// clang-format off
static const struct {
    const char *name;
    Generation first;
    ChipSet features;
    Generation last; // if it has since gone
    ChipSet unless; // features of the chips that lack it
} needs[] = {
    {"ds.add.gs.reg",       GFX11, .last = GFX11_5},
    {"ds.sub.gs.reg",       GFX11, .last = GFX11_5},
    {"permlane.",           GFX12_5},
    {"swmmac",              GFX11_5},
    {"fmed3.f16",           GFX8},
    {"rcp.f16",             GFX8},
    {"rsq.f16",             GFX8},
    {"sin.f16",             GFX8},
    {"cos.f16",             GFX8},
    {"fract.f16",           GFX8},
    {"frexp.mant.f16",      GFX8},
    {"frexp.exp.i16.f16",   GFX8},
    {"div.fixup.f16",       GFX8},
    {"fmad.ftz.f16",        GFX8, .last = GFX9},
    {"exp.row",             GFX11, .unless = CHIP(NO_GRAPHICS)},
    {"exp.",                .unless = CHIP(NO_GRAPHICS)},
    {"image",               .unless = CHIP(94X) | CHIP(NO_FORMATS)},
    {"buffer.wbinvl1",      .last = GFX9},
    {"s.sleep.var",         GFX12},
};
// clang-format on

bool chip_lacks_intrinsic(const Chip *chip, const char *name) {
    for (IrOp op = ir_intrinsic_called(name, strlen(name)); !chip_has_op(chip, op);)
        if ((op = ir_next_namesake(op)) == IR_UNKNOWN)
            return true;
    name = after_prefix(name, "amdgcn.");
    for (size_t i = 0; name && i < COUNT_OF(needs); i++)
        if (*name == *needs[i].name && starts_with(name, needs[i].name))
            return chip->generation < needs[i].first || (needs[i].last && chip->generation > needs[i].last) ||
                   needs[i].features & ~chip->features || needs[i].unless & chip->features;
    return false;
}

#include "core/case/chip_intrinsics.h"

#include "core/support/text.h"

#include <string.h>

// The words of the `chips` column of ops.def.
#define ALL true
#define FROM(first) (chip->generation >= (first))
#define UNTIL(last) (chip->generation <= (last))
#define HAS(feature) CHIP_HAS(chip, feature)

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
    {"mov.dpp8",            GFX10_1},
    {"mov.dpp",             GFX8},
    {"ds.permute",          GFX8},
    {"ds.add.gs.reg",       GFX11, .last = GFX11_5},
    {"ds.sub.gs.reg",       GFX11, .last = GFX11_5},
    {"permlane16.swap",     GFX9, CHIP(950)},
    {"permlane32.swap",     GFX9, CHIP(950)},
    {"permlane64",          GFX11},
    {"permlane",            GFX10_1},
    {"sdot",                GFX9, CHIP(DOT)},
    {"udot",                GFX9, CHIP(DOT)},
    {"fdot",                GFX9, CHIP(DOT)},
    {"sudot",               GFX11},
    {"dot4",                GFX11_5},
    {"mfma",                GFX9, CHIP(AGPRS)},
    {"smfmac",              GFX9, CHIP(94X)},
    {"wmma",                GFX11},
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
    {"fmad.ftz.f32",        .last = GFX10_1, .unless = CHIP(94X)},
    {"interp.inreg",        GFX11},
    {"interp.p10",          GFX11},
    {"interp.p2.rtz",       GFX11},
    {"interp",              .last = GFX10_3, .unless = CHIP(NO_GRAPHICS)},
    {"exp.row",             GFX11},
    {"exp.",                .unless = CHIP(NO_GRAPHICS)},
    {"image",               .unless = CHIP(94X)},
    {"buffer.wbinvl1",      .last = GFX9},
    {"s.sleep.var",         GFX12},
};
// clang-format on

bool chip_lacks_intrinsic(const Chip *chip, const char *name) {
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789._");
    if (!chip_has_op(chip, ir_intrinsic_called(name, length)))
        return true;
    name = after_prefix(name, "amdgcn.");
    for (size_t i = 0; name && i < COUNT_OF(needs); i++)
        if (*name == *needs[i].name && starts_with(name, needs[i].name))
            return chip->generation < needs[i].first || (needs[i].last && chip->generation > needs[i].last) ||
                   needs[i].features & ~chip->features || needs[i].unless & chip->features;
    return false;
}

#include "core/case/chip_intrinsics.h"

#include "core/support/text.h"

// What a chip needs at the least. The first row whose name starts that of the intrinsic counts.
// clang-format off
static const struct {
    const char *name;
    Generation first;
    unsigned features;
} needs[] = {
    {"mov.dpp8",    GFX10_1},
    {"mov.dpp",     GFX8},
    {"update.dpp",  GFX8},
    {"ds.bpermute", GFX8},
    {"ds.permute",  GFX8},
    {"permlane16.swap", GFX9, CHIP_950},
    {"permlane32.swap", GFX9, CHIP_950},
    {"permlane64",  GFX11},
    {"permlane",    GFX10_1},
    {"perm",        GFX8},
    {"sdot",        GFX9, CHIP_DOT},
    {"udot",        GFX9, CHIP_DOT},
    {"fdot",        GFX9, CHIP_DOT},
    {"sudot",       GFX11},
    {"dot4",        GFX11_5},
    {"mfma",        GFX9, CHIP_AGPRS},
    {"smfmac",      GFX9, CHIP_94X},
    {"wmma",        GFX11},
    {"swmmac",      GFX11_5},
};
// clang-format on

bool chip_lacks_intrinsic(const Chip *chip, const char *name) {
    name = after_prefix(name, "amdgcn.");
    for (size_t i = 0; name && i < COUNT_OF(needs); i++)
        if (*name == *needs[i].name && starts_with(name, needs[i].name))
            return chip->generation < needs[i].first || needs[i].features & ~chip->features;
    return false;
}

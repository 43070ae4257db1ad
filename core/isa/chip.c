#include "core/isa/chip.h"

#include "core/support/text.h"

#include <string.h>

// clang-format off
static const GenerationRow generations[GENERATION_COUNT] = {
    [GFX6]    = {"gfx6",    104, 256,  7},
    [GFX7]    = {"gfx7",    104, 256,  7},
    [GFX8]    = {"gfx8",    102, 256,  15},
    [GFX9]    = {"gfx9",    102, 256,  15},
    [GFX10_1] = {"gfx10.1", 106, 256,  15},
    [GFX10_3] = {"gfx10.3", 106, 256,  15},
    [GFX11]   = {"gfx11.0", 106, 256,  15},
    [GFX11_5] = {"gfx11.5", 106, 256,  15},
    [GFX11_7] = {"gfx11.7", 106, 256,  15},
    [GFX12]   = {"gfx12.0", 106, 256,  127},
    [GFX12_5] = {"gfx12.5", 106, 1024, 127},
    [GFX13]   = {"gfx13",   106, 256,  127},
};

#define GCN     (CHIP(WAVE64) | CHIP(BARRIER_NEEDS_WAIT))
#define VEGA    (GCN | CHIP(XNACK))
#define CDNA2   (CHIP(WAVE64) | CHIP(XNACK) | CHIP(DOT) | CHIP(AGPRS) | CHIP(90A) | CHIP(VGPR_ALIGN2) | CHIP(NO_GRAPHICS))
#define CDNA3   (CDNA2 | CHIP(94X))
#define RDNA1   (CHIP(WAVE32) | CHIP(WAVE64) | CHIP(XNACK))
#define RDNA2   (CHIP(WAVE32) | CHIP(WAVE64) | CHIP(DOT))
#define RDNA3   (RDNA2 | CHIP(VOPD_INTERLOCK_HAZARD) | CHIP(TRANS_USE_HAZARD) | CHIP(MAD_INTRA_FWD_BUG))
#define RDNA3_5 (RDNA2 | CHIP(VOPD_INTERLOCK_HAZARD) | CHIP(EXPORT_PRIORITY))
#define RDNA4   RDNA2
#define FROM_1250 (CHIP(LITERAL64) | CHIP(VOPD3) | CHIP(NUM_RECORDS_45) | CHIP(GLOBAL_SCRATCH) | CHIP(CLUSTERS) | \
                   CHIP(SIGNED_VGPR_OFFSET))
#define CDNA5   (CHIP(WAVE32) | CHIP(NO_GRAPHICS) | FROM_1250 | CHIP(VGPR_MSB) | \
                 CHIP(VGPR_ALIGN2) | CHIP(PACKED_SINGLE_SGPR) | CHIP(NO_FORMATS))

static const Chip chips[] = {
    {"gfx600",  "tahiti",                   GFX6,    5,  0x20, true,  GCN},
    {"gfx601",  "pitcairn verde",           GFX6,    5,  0x21, false, GCN},
    {"gfx602",  "hainan oland",             GFX6,    12, 0x3a, false, GCN},
    {"gfx700",  "kaveri",                   GFX7,    5,  0x22, true,  GCN},
    {"gfx701",  "hawaii",                   GFX7,    5,  0x23, false, GCN},
    {"gfx702",  "",                         GFX7,    5,  0x24, false, GCN},
    {"gfx703",  "kabini mullins",           GFX7,    5,  0x25, false, GCN},
    {"gfx704",  "bonaire",                  GFX7,    6,  0x26, false, GCN},
    {"gfx705",  "",                         GFX7,    12, 0x3b, false, GCN},
    {"gfx801",  "carrizo",                  GFX8,    5,  0x28, false, GCN | CHIP(XNACK)},
    {"gfx802",  "tonga iceland",            GFX8,    5,  0x29, false, GCN},
    {"gfx803",  "fiji polaris10 polaris11", GFX8,    5,  0x2a, true,  GCN},
    {"gfx805",  "tongapro",                 GFX8,    12, 0x3c, false, GCN},
    {"gfx810",  "stoney",                   GFX8,    5,  0x2b, false, GCN | CHIP(XNACK)},
    {"gfx900",  "",                         GFX9,    5,  0x2c, true,  VEGA},
    {"gfx902",  "",                         GFX9,    6,  0x2d, false, VEGA},
    {"gfx904",  "",                         GFX9,    7,  0x2e, false, VEGA},
    {"gfx906",  "",                         GFX9,    7,  0x2f, true,  VEGA | CHIP(DOT)},
    {"gfx908",  "",                         GFX9,    9,  0x30, true,  VEGA | CHIP(DOT) | CHIP(AGPRS) | CHIP(908)},
    {"gfx909",  "",                         GFX9,    8,  0x31, false, VEGA},
    {"gfx90a",  "",                         GFX9,    13, 0x3f, true,  CDNA2 | CHIP(SHIFT64_HIGH_REG_BUG) | CHIP(DOT_FLUSHES)},
    {"gfx90c",  "",                         GFX9,    12, 0x32, false, VEGA},
    {"gfx940",  "",                         GFX9,    15, 0x40, false, CDNA3 | CHIP(CVT_FP8_VOP1_BUG)},
    {"gfx941",  "",                         GFX9,    17, 0x4b, false, CDNA3 | CHIP(CVT_FP8_VOP1_BUG)},
    {"gfx942",  "",                         GFX9,    17, 0x4c, true,  CDNA3 | CHIP(CVT_FP8_VOP1_BUG)},
    {"gfx950",  "",                         GFX9,    20, 0x4f, true,  CDNA3 | CHIP(950) | CHIP(SLOW_MFMA)},
    {"gfx1010", "",                         GFX10_1, 9,  0x33, true,  RDNA1},
    {"gfx1011", "",                         GFX10_1, 9,  0x34, false, RDNA1 | CHIP(DOT)},
    {"gfx1012", "",                         GFX10_1, 9,  0x35, false, RDNA1 | CHIP(DOT)},
    {"gfx1013", "",                         GFX10_1, 13, 0x42, false, RDNA1},
    {"gfx1030", "",                         GFX10_3, 11, 0x36, true,  RDNA2},
    {"gfx1031", "",                         GFX10_3, 12, 0x37, false, RDNA2},
    {"gfx1032", "",                         GFX10_3, 12, 0x38, false, RDNA2},
    {"gfx1033", "",                         GFX10_3, 12, 0x39, false, RDNA2},
    {"gfx1034", "",                         GFX10_3, 13, 0x3e, false, RDNA2},
    {"gfx1035", "",                         GFX10_3, 13, 0x3d, false, RDNA2},
    {"gfx1036", "",                         GFX10_3, 15, 0x45, false, RDNA2},
    {"gfx1100", "",                         GFX11,   15, 0x41, true,  RDNA3},
    {"gfx1101", "",                         GFX11,   15, 0x46, false, RDNA3},
    {"gfx1102", "",                         GFX11,   15, 0x47, false, RDNA3},
    {"gfx1103", "",                         GFX11,   15, 0x44, false, RDNA3},
    {"gfx1150", "",                         GFX11_5, 17, 0x43, true,  RDNA3_5 | CHIP(POINT_SAMPLE_AS_LOAD)},
    {"gfx1151", "",                         GFX11_5, 17, 0x4a, false, RDNA3_5 | CHIP(POINT_SAMPLE_AS_LOAD)},
    {"gfx1152", "",                         GFX11_5, 19, 0x55, false, RDNA3_5 | CHIP(POINT_SAMPLE_AS_LOAD)},
    {"gfx1153", "",                         GFX11_5, 20, 0x58, false, RDNA3_5},
    {"gfx1154", "",                         GFX11_5, 23, 0x57, false, RDNA3_5},
    {"gfx1170", "",                         GFX11_7, 23, 0x5d, true,  RDNA2},
    {"gfx1171", "",                         GFX11_7, 23, 0x5e, false, RDNA2},
    {"gfx1172", "",                         GFX11_7, 23, 0x5c, false, RDNA2},
    {"gfx1200", "",                         GFX12,   18, 0x48, true,  RDNA4},
    {"gfx1201", "",                         GFX12,   18, 0x4e, false, RDNA4},
    {"gfx1250", "",                         GFX12_5, 22, 0x49, true,  CDNA5 | CHIP(XNACK) | CHIP(FAST_WMMA) | CHIP(SETREG_VGPR_MSB_FIXUP)},
    {"gfx1250-strict", "",                  GFX12_5, 24, 0xeb, false, CDNA5 | CHIP(XNACK) | CHIP(SETREG_VGPR_MSB_FIXUP)},
    {"gfx1251", "",                         GFX12_5, 22, 0x5a, false, CDNA5 | CHIP(XNACK) | CHIP(SLOW_WMMA)},
    {"gfx1310", "",                         GFX13,   23, 0x50, false, RDNA4 | FROM_1250},

    // Code for a generic target runs on a whole family, so it must heed the hazards of every member.
    {"gfx9-generic",    "",                 GFX9,    19, 0x51, false, VEGA},
    {"gfx9-4-generic",  "",                 GFX9,    20, 0x5f, false, CDNA3 | CHIP(SLOW_MFMA)},
    {"gfx10-1-generic", "",                 GFX10_1, 19, 0x52, false, RDNA1},
    {"gfx10-3-generic", "",                 GFX10_3, 19, 0x53, false, RDNA2},
    {"gfx11-generic",   "",                 GFX11,   19, 0x54, false, RDNA3 | CHIP(EXPORT_PRIORITY)},
    {"gfx11-7-generic", "",                 GFX11_7, 23, 0x62, false, RDNA2},
    {"gfx12-generic",   "",                 GFX12,   19, 0x59, false, RDNA4},
    {"gfx12-5-generic", "",                 GFX12_5, 23, 0x5b, false, CDNA5 | CHIP(SLOW_WMMA) | CHIP(SETREG_VGPR_MSB_FIXUP)},
    {"gfx13-generic",   "",                 GFX13,   23, 0x63, false, RDNA4 | FROM_1250},
};
// clang-format on

const GenerationRow *generation_row(Generation generation) {
    return &generations[generation];
}

size_t chip_count(void) {
    return COUNT_OF(chips);
}

const Chip *chip_at(size_t index) {
    INVARIANT(index < COUNT_OF(chips));
    return &chips[index];
}

static bool has_alias(const Chip *chip, const char *name) {
    for (const char *alias = chip->aliases; *alias; alias += strspn(alias, " ")) {
        size_t length = strcspn(alias, " ");
        if (length == strlen(name) && memcmp(alias, name, length) == 0)
            return true;
        alias += length;
    }
    return false;
}

static void fail_unknown(const char *name, Error *error) {
    Arena *arena = arena_new();
    Text all = text_new(arena);
    for (size_t i = 0; i < COUNT_OF(chips); i++)
        text_printf(&all, "%s %s ", chips[i].name, chips[i].aliases);
    StringList names = split(arena, all.data, " ");
    fail(error, "unknown chip '%s'; did you mean %s?", name, nearest_word(name, &names));
    arena_free(arena);
}

const Chip *chip_find(const char *name, Error *error) {
    for (size_t i = 0; i < COUNT_OF(chips); i++)
        if (string_equal(chips[i].name, name) || has_alias(&chips[i], name))
            return &chips[i];
    fail_unknown(name, error);
    return NULL;
}

const Chip *chip_from_elf(unsigned elf_mach) {
    for (size_t i = 0; i < COUNT_OF(chips); i++)
        if (chips[i].elf_mach == elf_mach)
            return &chips[i];
    return NULL;
}

unsigned chip_default_wave_size(const Chip *chip) {
    return CHIP_HAS(chip, WAVE32) ? 32 : 64;
}

static bool covers(ChipSet set, Generation generation) {
    for (size_t i = 0; i < COUNT_OF(chips); i++)
        if (chips[i].generation == generation && !chip_is_in(&chips[i], set))
            return false;
    return true;
}

const char *chip_set_describe(Arena *arena, ChipSet set) {
    StringList parts = {0};
    for (Generation first = 0, end; first < GENERATION_COUNT; first = end) {
        for (end = first; end < GENERATION_COUNT && covers(set, end);)
            end++;
        if (end - first == GENERATION_COUNT)
            return "all";
        if (end - first > 2) {
            VEC_PUSH(arena, &parts,
                     arena_printf(arena, "%s-%s", generations[first].name,
                                  after_prefix(generations[end - 1].name, "gfx")));
        } else if (end > first) {
            VEC_PUSH(arena, &parts, generations[first].name);
            end = first + 1;
        } else {
            for (size_t i = 0; i < COUNT_OF(chips); i++)
                if (chips[i].generation == first && chip_is_in(&chips[i], set))
                    VEC_PUSH(arena, &parts, chips[i].name);
            end++;
        }
    }
    return join(arena, &parts, ", ");
}

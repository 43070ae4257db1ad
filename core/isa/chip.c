#include "core/isa/chip.h"

#include "core/support/text.h"

#include <string.h>

enum {
    CDNA2 = CHIP_XNACK | CHIP_DOT | CHIP_AGPRS | CHIP_90A | CHIP_NO_GRAPHICS,
    CDNA3 = CDNA2 | CHIP_94X,
};

// clang-format off
static const Chip chips[] = {
    {"gfx600",  "tahiti",                   GFX6,    5,  0x20, true,  0},
    {"gfx601",  "pitcairn verde",           GFX6,    5,  0x21, false, 0},
    {"gfx602",  "hainan oland",             GFX6,    12, 0x3a, false, 0},
    {"gfx700",  "kaveri",                   GFX7,    5,  0x22, true,  0},
    {"gfx701",  "hawaii",                   GFX7,    5,  0x23, false, 0},
    {"gfx702",  "",                         GFX7,    5,  0x24, false, 0},
    {"gfx703",  "kabini mullins",           GFX7,    5,  0x25, false, 0},
    {"gfx704",  "bonaire",                  GFX7,    6,  0x26, false, 0},
    {"gfx705",  "",                         GFX7,    12, 0x3b, false, 0},
    {"gfx801",  "carrizo",                  GFX8,    5,  0x28, false, CHIP_XNACK},
    {"gfx802",  "tonga iceland",            GFX8,    5,  0x29, false, 0},
    {"gfx803",  "fiji polaris10 polaris11", GFX8,    5,  0x2a, true,  0},
    {"gfx805",  "tongapro",                 GFX8,    12, 0x3c, false, 0},
    {"gfx810",  "stoney",                   GFX8,    5,  0x2b, false, CHIP_XNACK},
    {"gfx900",  "",                         GFX9,    5,  0x2c, true,  CHIP_XNACK},
    {"gfx902",  "",                         GFX9,    6,  0x2d, false, CHIP_XNACK},
    {"gfx904",  "",                         GFX9,    7,  0x2e, false, CHIP_XNACK},
    {"gfx906",  "",                         GFX9,    7,  0x2f, true,  CHIP_XNACK | CHIP_DOT},
    {"gfx908",  "",                         GFX9,    9,  0x30, true,  CHIP_XNACK | CHIP_DOT | CHIP_AGPRS},
    {"gfx909",  "",                         GFX9,    8,  0x31, false, CHIP_XNACK},
    {"gfx90a",  "",                         GFX9,    13, 0x3f, true,  CDNA2},
    {"gfx90c",  "",                         GFX9,    12, 0x32, false, CHIP_XNACK},
    {"gfx940",  "",                         GFX9,    15, 0x40, false, CDNA3},
    {"gfx941",  "",                         GFX9,    17, 0x4b, false, CDNA3},
    {"gfx942",  "",                         GFX9,    17, 0x4c, true,  CDNA3},
    {"gfx950",  "",                         GFX9,    20, 0x4f, true,  CDNA3 | CHIP_950},
    {"gfx1010", "",                         GFX10_1, 9,  0x33, true,  CHIP_XNACK},
    {"gfx1011", "",                         GFX10_1, 9,  0x34, false, CHIP_XNACK | CHIP_DOT},
    {"gfx1012", "",                         GFX10_1, 9,  0x35, false, CHIP_XNACK | CHIP_DOT},
    {"gfx1013", "",                         GFX10_1, 13, 0x42, false, CHIP_XNACK},
    {"gfx1030", "",                         GFX10_3, 11, 0x36, true,  CHIP_DOT},
    {"gfx1031", "",                         GFX10_3, 12, 0x37, false, CHIP_DOT},
    {"gfx1032", "",                         GFX10_3, 12, 0x38, false, CHIP_DOT},
    {"gfx1033", "",                         GFX10_3, 12, 0x39, false, CHIP_DOT},
    {"gfx1034", "",                         GFX10_3, 13, 0x3e, false, CHIP_DOT},
    {"gfx1035", "",                         GFX10_3, 13, 0x3d, false, CHIP_DOT},
    {"gfx1036", "",                         GFX10_3, 15, 0x45, false, CHIP_DOT},
    {"gfx1100", "",                         GFX11,   15, 0x41, true,  CHIP_DOT},
    {"gfx1101", "",                         GFX11,   15, 0x46, false, CHIP_DOT},
    {"gfx1102", "",                         GFX11,   15, 0x47, false, CHIP_DOT},
    {"gfx1103", "",                         GFX11,   15, 0x44, false, CHIP_DOT},
    {"gfx1150", "",                         GFX11_5, 17, 0x43, true,  CHIP_DOT},
    {"gfx1151", "",                         GFX11_5, 17, 0x4a, false, CHIP_DOT},
    {"gfx1152", "",                         GFX11_5, 19, 0x55, false, CHIP_DOT},
    {"gfx1153", "",                         GFX11_5, 20, 0x58, false, CHIP_DOT},
    {"gfx1200", "",                         GFX12,   18, 0x48, true,  CHIP_DOT},
    {"gfx1201", "",                         GFX12,   18, 0x4e, false, CHIP_DOT},
};
// clang-format on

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
    fail(error, "unknown chip '%s' (gfx6 to gfx12.0 are supported); did you mean %s?", name,
         nearest_word(name, &names));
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
    return chip->generation >= GFX10_1 ? 32 : 64;
}

#include "core/isa/triple.h"

#include "core/support/text.h"

#include <string.h>

static const struct {
    const char *suffix;
    const char *os; // what identifies it among the many spellings of a triple
} triples[] = {
    [TRIPLE_BARE] = {"--", NULL},
    [TRIPLE_PAL] = {"-amd-amdpal", "amdpal"},
    [TRIPLE_HSA] = {"-amd-amdhsa", "amdhsa"},
    [TRIPLE_MESA] = {"-mesa-mesa3d", "mesa3d"},
};

// "9.42" is gfx942. A family such as "10.3" means its generic target, or its first chip if it has none.
static void read_version(Arena *arena, const char *version, TripleParts *parts) {
    static const char *const first_chips[][2] = {{"6", "gfx600"}, {"7", "gfx700"}, {"8", "gfx801"}};
    int major = (int)strcspn(version, ".");
    const char *minor = version + major + (version[major] == '.');
    parts->family = strlen(minor) < 2 ? version : NULL;
    parts->chip = parts->family
                      ? arena_printf(arena, "gfx%.*s%s%s-generic", major, version, *minor ? "-" : "", minor)
                      : arena_printf(arena, "gfx%.*s%s", major, version, minor);
    for (size_t i = 0; i < COUNT_OF(first_chips); i++)
        if (string_equal(version, first_chips[i][0]))
            parts->chip = first_chips[i][1];
}

bool triple_parse(Arena *arena, const char *text, TripleParts *parts, Error *error) {
    const char *architecture = arena_strndup(arena, text, strcspn(text, "-"));
    const char *version = string_equal(architecture, "amdgcn") ? "" : after_prefix(architecture, "amdgpu");
    if (!version || version[strspn(version, "0123456789abcdef.")])
        return fail(error, "architecture '%s' is not amdgpu or amdgcn", architecture);
    *parts = (TripleParts){TRIPLE_BARE};
    if (*version)
        read_version(arena, version, parts);
    for (size_t i = 0; i < COUNT_OF(triples); i++)
        if (triples[i].os && strstr(text, triples[i].os))
            parts->triple = (Triple)i;
    return true;
}

bool triple_family_has(const char *family, const Chip *chip) {
    const char *number = after_prefix(chip->name, "gfx"), *dot = strchrnul(family, '.');
    size_t major = strlen(number) - 2;
    if (string_equal(family, "9.4")) // gfx950 too
        return CHIP_HAS(chip, 94X);
    return (size_t)(dot - family) == major && strncmp(family, number, major) == 0 &&
           (!*dot || dot[1] == number[major]);
}

const char *triple_spell(Arena *arena, Triple triple, const Chip *chip, int dialect) {
    if (dialect < RELEASE_CHIP_IN_TRIPLE)
        return arena_printf(arena, "amdgcn%s", triples[triple].suffix);
    const char *number = after_prefix(chip->name, "gfx");
    int major = (int)strlen(number) - 2;
    return arena_printf(arena, "amdgpu%.*s.%s%s", major, number, number + major, triples[triple].suffix);
}

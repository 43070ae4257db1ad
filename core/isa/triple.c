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

static const char STRICT[] = "-strict";

// "9.42" is gfx942. A family such as "10.3" means its generic target, or its first chip if it has none.
static void read_version(Arena *arena, const char *version, TripleParts *parts) {
    static const char *const first_chips[][2] = {{"6", "gfx600"}, {"7", "gfx700"}, {"8", "gfx801"}};
    if (ends_with(version, "s")) {
        parts->chip = arena_printf(arena, "gfx1250%s", STRICT);
        return;
    }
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
    if (!version || version[strspn(version, "0123456789abcdefs.")])
        return fail(error, "architecture '%s' is not amdgpu or amdgcn", architecture);
    *parts = (TripleParts){TRIPLE_BARE};
    if (*version)
        read_version(arena, version, parts);
    for (size_t i = 0; i < COUNT_OF(triples); i++)
        if (triples[i].os && strstr(text, triples[i].os))
            parts->triple = (Triple)i;
    return true;
}

// "9.42" for gfx942, "10.3" for gfx10-3-generic, "12.50s" for gfx1250-strict.
static const char *version_of(Arena *arena, const Chip *chip) {
    StringList words = split(arena, after_prefix(chip->name, "gfx"), "-");
    if (ends_with(chip->name, "-generic")) {
        words.count--;
        return join(arena, &words, ".");
    }
    int major = (int)strlen(words.items[0]) - 2;
    return arena_printf(arena, "%.*s.%s%s", major, words.items[0], words.items[0] + major,
                        ends_with(chip->name, STRICT) ? "s" : "");
}

bool triple_family_has(const char *family, const Chip *chip) {
    if (string_equal(family, "9.4")) // gfx950 too
        return CHIP_HAS(chip, 94X);
    Arena *arena = arena_new();
    const char *rest = after_prefix(version_of(arena, chip), family);
    bool has = rest && (strchr(family, '.') || !*rest || *rest == '.');
    arena_free(arena);
    return has;
}

const char *triple_spell(Arena *arena, Triple triple, const Chip *chip, int dialect) {
    if (dialect < RELEASE_CHIP_IN_TRIPLE)
        return arena_printf(arena, "amdgcn%s", triples[triple].suffix);
    return arena_printf(arena, "amdgpu%s%s", version_of(arena, chip), triples[triple].suffix);
}

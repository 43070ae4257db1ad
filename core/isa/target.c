#include "core/isa/target.h"

#include <string.h>

static bool fail_on_two_chips(const Chip *implied, const char *named, Error *error) {
    return fail(error, "the triple is for %s, but -mcpu names %s", implied->name, named);
}

static bool parse_mcpu(Arena *arena, TargetFlags *flags, const char *value, Error *error) {
    StringList names = split(arena, value, ",");
    const Chip *implied = flags->chip_is_implied ? flags->chips.items[0] : NULL;
    flags->chips.count = flags->chips.capacity = 0;
    VEC_EACH (name, &names) {
        const Chip *chip = chip_find(arena_strndup(arena, *name, strcspn(*name, ":")), error);
        if (!chip)
            return false;
        if (implied && chip != implied)
            return fail_on_two_chips(implied, chip->name, error);
        VEC_PUSH(arena, &flags->chips, chip);
    }
    return names.count || fail(error, "-mcpu needs the name of a chip");
}

static bool parse_march(Arena *arena, TargetFlags *flags, const char *value, Error *error) {
    (void)flags;
    return triple_parse(arena, value, &(TripleParts){0}, error);
}

static bool parse_mtriple(Arena *arena, TargetFlags *flags, const char *value, Error *error) {
    TripleParts parts;
    if (!triple_parse(arena, value, &parts, error))
        return false;
    flags->has_triple = true;
    flags->triple = parts.triple;
    flags->family = parts.family;
    flags->family_chip = parts.chip;
    if (flags->chip_is_implied) // by an earlier triple
        flags->chips.count = flags->chips.capacity = 0;
    flags->chip_is_implied = false;
    if (!parts.chip || parts.family)
        return true;
    const Chip *implied = chip_find(parts.chip, error);
    if (!implied)
        return false;
    VEC_EACH (named, &flags->chips)
        if (*named != implied)
            return fail_on_two_chips(implied, (*named)->name, error);
    flags->chip_is_implied = !flags->chips.count;
    if (flags->chip_is_implied)
        VEC_PUSH(arena, &flags->chips, implied);
    return true;
}

static bool parse_mattr(Arena *arena, TargetFlags *flags, const char *value, Error *error) {
    (void)error;
    StringList features = split(arena, value, ",");
    VEC_EACH (feature, &features) {
        const char *size = after_prefix(*feature + strspn(*feature, "+-"), "wavefrontsize");
        if (string_equal(size, "32") || string_equal(size, "64"))
            flags->wave_size = string_equal(size, "64") == (**feature != '-') ? 64 : 32;
        else
            flags->mattr = flags->mattr ? arena_printf(arena, "%s,%s", flags->mattr, *feature) : *feature;
    }
    return true;
}

static bool parse_level(Arena *arena, TargetFlags *flags, const char *value, Error *error) {
    StringList levels = split(arena, value + (*value == '='), ",");
    flags->opt_levels = 0;
    VEC_EACH (level, &levels) {
        const char *digit = *level + strspn(*level, "-O");
        if (digit[0] < '0' || digit[0] > '3' || digit[1])
            return fail(error, "-O%s is not a level from -O0 to -O3", value);
        flags->opt_levels |= 1U << (digit[0] - '0');
    }
    return levels.count || fail(error, "-O needs a level from 0 to 3");
}

static bool parse_choice(Choice *choice, const char *value, Error *error) {
    if (!*value || string_equal(value, "1") || string_equal(value, "true"))
        *choice = CHOICE_YES;
    else if (string_equal(value, "0") || string_equal(value, "false"))
        *choice = CHOICE_NO;
    else
        return fail(error, "'%s' is not true, false, 1 or 0", value);
    return true;
}

static bool parse_global_isel(Arena *arena, TargetFlags *flags, const char *value, Error *error) {
    (void)arena;
    return parse_choice(&flags->global_isel, value, error);
}

static bool parse_opt(Arena *arena, TargetFlags *flags, const char *value, Error *error) {
    (void)arena;
    return parse_choice(&flags->optimise_ir, value, error);
}

static const struct {
    const char *name;
    bool (*parse)(Arena *arena, TargetFlags *flags, const char *value, Error *error);
    bool joined; // the value follows with no "="
} parsers[] = {
    {"mcpu", parse_mcpu, false},   {"march", parse_march, false}, {"mtriple", parse_mtriple, false},
    {"mattr", parse_mattr, false}, {"O", parse_level, true},      {"global-isel", parse_global_isel, false},
    {"opt", parse_opt, false},
};

FlagResult target_flags_parse(Arena *arena, TargetFlags *flags, const char *word, Error *error) {
    if (word[0] != '-')
        return FLAG_UNKNOWN;
    for (size_t i = 0; i < COUNT_OF(parsers); i++) {
        const char *value = after_prefix(word + 1 + (word[1] == '-'), parsers[i].name);
        if (value && (parsers[i].joined || !*value || *value == '='))
            return parsers[i].parse(arena, flags, value + (*value == '='), error) ? FLAG_TAKEN : FLAG_BAD;
    }
    return FLAG_UNKNOWN;
}

TargetFlags target_flags_override(TargetFlags base, const TargetFlags *overrides) {
    if (overrides->chips.count) {
        base.chips = overrides->chips;
        base.chip_is_implied = base.chip_yields = false;
        base.family = NULL;
        if (!chip_has_wave_size(base.chips.items[0],
                                base.wave_size)) // the old wave size went with the old chip
            base.wave_size = 0;
    }
    if (overrides->has_triple) {
        base.has_triple = true;
        base.triple = overrides->triple;
        base.family = overrides->family;
        base.family_chip = overrides->family_chip;
    }
    base.opt_levels = overrides->opt_levels ? overrides->opt_levels : base.opt_levels;
    base.wave_size = overrides->wave_size ? overrides->wave_size : base.wave_size;
    base.global_isel = overrides->global_isel ? overrides->global_isel : base.global_isel;
    base.optimise_ir = overrides->optimise_ir ? overrides->optimise_ir : base.optimise_ir;
    base.mattr = overrides->mattr ? overrides->mattr : base.mattr;
    base.flags = overrides->flags ? overrides->flags : base.flags;
    return base;
}

Target target_default(const Chip *chip) {
    return (Target){.chip = chip, .wave_size = chip_default_wave_size(chip), .opt_level = 2};
}

bool target_resolve(const TargetFlags *flags, Target *target, Error *error) {
    if (flags->chips.count > 1 || __builtin_popcount(flags->opt_levels) > 1)
        return fail(error, "this command takes one chip and one level, not a list");
    const Chip *chip = flags->chips.count ? flags->chips.items[0]
                                          : chip_find(flags->family ? flags->family_chip : "gfx900", error);
    if (!chip)
        return false;
    if (flags->family && !triple_family_has(flags->family, chip))
        return fail(error, "%s is not of the triple's family, amdgpu%s", chip->name, flags->family);
    *target = target_default(chip);
    if (flags->wave_size && !chip_has_wave_size(chip, flags->wave_size))
        return fail(error, "%s has no wave%u", chip->name, flags->wave_size);
    if (flags->wave_size)
        target->wave_size = flags->wave_size;
    if (flags->opt_levels)
        target->opt_level = (unsigned)__builtin_ctz(flags->opt_levels);
    target->triple = flags->triple;
    target->global_isel = flags->global_isel == CHOICE_YES;
    target->optimise_ir = flags->optimise_ir == CHOICE_YES;
    target->mattr = flags->mattr;
    target->flags = flags->flags;
    return true;
}

TargetFlags target_to_flags(Arena *arena, const Target *target) {
    TargetFlags flags = {.opt_levels = 1U << target->opt_level,
                         .wave_size = target->wave_size,
                         .has_triple = true,
                         .triple = target->triple,
                         .global_isel = target->global_isel ? CHOICE_YES : CHOICE_NO,
                         .optimise_ir = target->optimise_ir ? CHOICE_YES : CHOICE_NO,
                         .mattr = target->mattr,
                         .flags = target->flags};
    VEC_PUSH(arena, &flags.chips, target->chip);
    return flags;
}

Target target_copy(Arena *arena, const Target *target) {
    Target copy = *target;
    copy.mattr = arena_strdup(arena, target->mattr);
    copy.flags = arena_strdup(arena, target->flags);
    return copy;
}

bool target_equal(const Target *a, const Target *b) {
    return a->chip == b->chip && a->wave_size == b->wave_size && a->triple == b->triple &&
           a->opt_level == b->opt_level && a->global_isel == b->global_isel &&
           a->optimise_ir == b->optimise_ir && string_equal(a->mattr, b->mattr) &&
           string_equal(a->flags, b->flags);
}

const char *target_features(Arena *arena, const Target *target) {
    StringList features = {0};
    if (target->wave_size != chip_default_wave_size(target->chip))
        VEC_PUSH(arena, &features, "+wavefrontsize64");
    if (target->mattr)
        VEC_PUSH(arena, &features, target->mattr);
    return join(arena, &features, ",");
}

const char *target_triple(Arena *arena, const Target *target, int dialect) {
    return triple_spell(arena, target->triple, target->chip, dialect);
}

StringList target_llc_args(Arena *arena, const Target *target, int dialect) {
    StringList args = {0};
    VEC_PUSH(arena, &args, arena_printf(arena, "-mtriple=%s", target_triple(arena, target, dialect)));
    VEC_PUSH(arena, &args, arena_printf(arena, "-mcpu=%s", target->chip->name));
    const char *features = target_features(arena, target);
    if (*features)
        VEC_PUSH(arena, &args, arena_printf(arena, "-mattr=%s", features));
    VEC_PUSH(arena, &args, arena_printf(arena, "-O%u", target->opt_level));
    if (target->global_isel)
        VEC_PUSH(arena, &args, "-global-isel");
    StringList flags = split(arena, target->flags ? target->flags : "", " ");
    VEC_EACH (flag, &flags)
        VEC_PUSH(arena, &args, *flag);
    return args;
}

const char *target_describe(Arena *arena, const Target *target) {
    bool default_wave = target->wave_size == chip_default_wave_size(target->chip);
    return arena_printf(arena, "%s%s -O%u%s%s", target->chip->name, default_wave ? "" : " wave64",
                        target->opt_level, target->global_isel ? " GlobalISel" : "",
                        target->optimise_ir ? " after opt" : "");
}

#include "fuzz/campaign/rotation.h"

#include "core/support/hash.h"
#include "core/support/rng.h"

// How often each choice is made where the flags leave it open.
static const unsigned level_weights[] = {18, 12, 52, 18};
static const unsigned triple_weights[] = {[TRIPLE_BARE] = 50, [TRIPLE_PAL] = 35, [TRIPLE_HSA] = 15};
enum { GLOBAL_ISEL_PERCENT = 25, OPTIMISE_IR_PERCENT = 12, WAVE64_PERCENT = 40 };

enum { DRAWS = 16 }; // before settling for the plainest pipeline that the flags allow

// The chip with what the flags name, and defaults for the rest.
static bool plain_target(TargetFlags flags, const Chip *chip, Target *target, Error *error) {
    flags.chips.items = &chip;
    flags.chips.count = 1;
    if (flags.opt_levels)
        flags.opt_levels = 1U << (31 - __builtin_clz(flags.opt_levels));
    return target_resolve(&flags, target, error);
}

static bool chip_is_usable(Backend *backend, const TargetFlags *flags, const Chip *chip, Error *error) {
    Target target;
    return plain_target(*flags, chip, &target, error) && backend_supports(backend, &target, error);
}

bool rotation_open(Arena *arena, Backend *backend, const TargetFlags *flags, uint64_t seed,
                   Rotation *rotation, Error *error) {
    *rotation = (Rotation){backend, *flags, seed, .any_chip = !flags->chips.count};
    VEC_EACH (chip, &flags->chips)
        if (!chip_is_usable(backend, flags, *chip, error))
            return false;
    for (size_t i = 0; !flags->chips.count && i < chip_count(); i++)
        if (chip_at(i)->rotated && chip_is_usable(backend, flags, chip_at(i), error))
            VEC_PUSH(arena, &rotation->flags.chips, chip_at(i));
    return rotation->flags.chips.count > 0;
}

static unsigned draw_level(Rng *rng, unsigned allowed) {
    unsigned weights[COUNT_OF(level_weights)];
    for (unsigned level = 0; level < COUNT_OF(weights); level++)
        weights[level] = !allowed || (allowed >> level & 1) ? level_weights[level] : 0;
    return (unsigned)rng_weighted(rng, weights, COUNT_OF(weights));
}

static Target draw_pipeline(Rng *rng, const TargetFlags *flags, Target target) {
    target.opt_level = draw_level(rng, flags->opt_levels);
    if (!flags->has_triple)
        target.triple = (Triple)rng_weighted(rng, triple_weights, COUNT_OF(triple_weights));
    if (!flags->wave_size && rng_percent(rng, WAVE64_PERCENT) && CHIP_HAS(target.chip, WAVE64))
        target.wave_size = 64;
    if (flags->opt_levels) // a given level means that pipeline and no other
        return target;
    if (flags->global_isel == CHOICE_OPEN)
        target.global_isel = rng_percent(rng, GLOBAL_ISEL_PERCENT);
    if (flags->optimise_ir == CHOICE_OPEN)
        target.optimise_ir = rng_percent(rng, OPTIMISE_IR_PERCENT);
    return target;
}

Target rotation_target(const Rotation *rotation, uint64_t group) {
    const TargetFlags *flags = &rotation->flags;
    const Chip *chip = flags->chips.items[(group + rotation->seed % flags->chips.count) % flags->chips.count];
    Target plain;
    bool usable = plain_target(*flags, chip, &plain, NULL);
    INVARIANT(usable);
    Rng rng = rng_new(hash_pair(~rotation->seed, group));
    for (int draw = 0; draw < DRAWS; draw++) {
        Target target = draw_pipeline(&rng, flags, plain);
        if (backend_supports(rotation->backend, &target, &(Error){0}))
            return target;
    }
    return plain;
}

Case *rotation_case(Arena *arena, const GenOptions *options, uint64_t seed, uint64_t index) {
    return gen_case(arena, options, hash_pair(seed, index));
}

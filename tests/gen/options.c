#include "tests/gen/options.h"

#include "backend/llvm/releases.h"
#include "backend/native/subset.h"
#include "core/support/rng.h"

GenOptions some_gen_options(uint64_t seed) {
    Rng rng = rng_new(~seed);
    const Chip *chip = chip_at(rng_below(&rng, (uint32_t)chip_count()));
    GenOptions options = {.target = target_default(chip), .compiler = llvm_capabilities(LLVM_NEWEST)};
    if (rng_percent(&rng, 50))
        options.compiler = llvm_capabilities((int)rng_between(&rng, (uint32_t)chip->since, LLVM_NEWEST));
    if (rng_percent(&rng, 30) && CHIP_HAS(chip, WAVE64))
        options.target.wave_size = 64;
    options.target.triple = (Triple)rng_below(&rng, TRIPLE_HSA + 1);
    options.target.global_isel = rng_percent(&rng, 20);
    if (rng_percent(&rng, 10))
        options.compiler = native_capabilities();
    return options;
}

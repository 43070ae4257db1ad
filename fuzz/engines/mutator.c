#include "fuzz/engines/mutator.h"

#include "backend/llvm/releases.h"
#include "backend/native/subset.h"
#include "core/ir/printer.h"
#include "core/support/rng.h"
#include "gen/mutate.h"

#include <stdlib.h>

enum { FRESH_PERCENT = 10, LARGEST_PARENT = 300 };

const char *engine_backend_spec(void) {
    const char *spec = getenv("WAVEFUZZ_BACKEND");
    return spec && *spec ? spec : "native";
}

bool engine_gen_options(GenOptions *options, Error *error) {
    const char *release = getenv("WAVEFUZZ_RELEASE"), *features = getenv("WAVEFUZZ_FEATURES");
    release = release ? release : after_prefix(engine_backend_spec(), "llvm-");
    int number = release ? (int)strtol(release, NULL, 10) : LLVM_NEWEST;
    if (number < LLVM_OLDEST)
        return fail(error, "'%s' is not an LLVM release from %d on", release, LLVM_OLDEST);
    *options =
        (GenOptions){.target = target_default(chip_find("gfx900", NULL)),
                     .compiler = starts_with(engine_backend_spec(), "native") ? native_capabilities()
                                                                              : llvm_capabilities(number)};
    return !features || !*features || features_parse(features, &options->features, error);
}

Case *engine_read_case(Arena *arena, Bytes bytes, int release) {
    CaseList cases = {0};
    if (!bytes.size ||
        !case_parse(arena, "input.ll", arena_strndup(arena, (const char *)bytes.data, bytes.size), bytes.size,
                    &(TargetFlags){0}, &cases, &(Error){0}))
        return NULL;
    Case *test = cases.items[0];
    if (!test->entry || test->module->unsupported || ir_oldest_release(test->module) > release)
        return NULL;
    test->source = NULL;
    return test;
}

const char *engine_mutate(Arena *arena, const GenOptions *options, Bytes parent, Bytes donor, uint64_t seed) {
    Rng rng = rng_new(seed);
    GenOptions gen = *options;
    const Case *original = engine_read_case(arena, parent, gen.compiler.dialect);
    gen.target = original ? original->target : gen.target;
    Case *test = NULL;
    if (original && ir_instruction_count(original->module) <= LARGEST_PARENT &&
        !rng_percent(&rng, FRESH_PERCENT))
        test = mutate_case(arena, original, engine_read_case(arena, donor, gen.compiler.dialect), &gen,
                           rng_next(&rng));
    if (!test)
        test = gen_case(arena, &gen, rng_next(&rng));
    strip_parent(test);
    return case_print(arena, test, gen.compiler.dialect);
}

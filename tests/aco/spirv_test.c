// Whatever the writer takes, spirv-val passes. This needs no Mesa.
#include "backend/aco/capabilities.h"
#include "backend/aco/spirv/spirv.h"
#include "core/support/file.h"
#include "core/support/process.h"
#include "gen/gen.h"
#include "tests/testing.h"

enum { SHADERS = 100 };

static void validate(Arena *arena, const Case *test, const Words *module) {
    Command command = {.input = module->items, .input_size = module->count * sizeof *module->items};
    VEC_PUSH(arena, &command.argv, test_require_program(arena, "spirv-val"));
    VEC_PUSH(arena, &command.argv, "--target-env");
    VEC_PUSH(arena, &command.argv, "vulkan1.3");
    VEC_PUSH(arena, &command.argv, "-");
    ProcessResult result;
    assert_true(process_run(arena, &command, &result, NULL));
    if (!process_succeeded(&result))
        FAIL("%s\n%s", result.err.data, case_print(arena, test, LLVM_NEWEST));
}

TEST(all_that_is_generated_for_it_is_written_and_valid) {
    static const struct {
        const char *chip;
        unsigned wave_size;
    } targets[] = {{"gfx803", 64}, {"gfx900", 64}, {"gfx1030", 32}, {"gfx1100", 64}, {"gfx1200", 32}};
    uint64_t seed = test_seed();
    for (size_t i = 0; i < SHADERS; i++) {
        size_t which = i % COUNT_OF(targets);
        GenOptions options = {.target = target_default(chip_find(targets[which].chip, NULL)),
                              .compiler = aco_capabilities(),
                              .no_inputs = true};
        options.target.wave_size = targets[which].wave_size;
        const Case *test = gen_case(arena, &options, seed * SHADERS + i);
        Words module;
        Error error;
        if (!spirv_write(arena, test, &module, &error))
            FAIL("%s\n%s", error.message, case_print(arena, test, LLVM_NEWEST));
        validate(arena, test, &module);
    }
}

// These were reduced or written by hand, and mostly for LLVM, so they have shapes that the generator avoids.
TEST(the_known_bugs_are_refused_or_valid) {
    const char *folder = test_path(arena, "corpus/known");
    StringList names;
    size_t written = 0;
    assert_true(folder_list(arena, folder, &names, NULL));
    VEC_EACH (name, &names) {
        CaseList cases = {0};
        assert_true(case_load(arena, path_join(arena, folder, *name), &(TargetFlags){0}, &cases, NULL));
        VEC_EACH (test, &cases) {
            Words module;
            if (!(*test)->entry || !spirv_write(arena, *test, &module, NULL))
                continue;
            validate(arena, *test, &module);
            written++;
        }
    }
    assert_true(written > 50);
}

RUN_TESTS(CASE(all_that_is_generated_for_it_is_written_and_valid), CASE(the_known_bugs_are_refused_or_valid))

#include "backend/backend.h"
#include "core/support/file.h"
#include "gen/gen.h"
#include "tests/testing.h"

#include <string.h>
#include <sys/stat.h>

enum { BATCH = 6 };

static const char plain[] = "define amdgpu_cs float @main(float %a) {\n"
                            "  %r = fadd float %a, 1.0\n  ret float %r\n}\n";
static const char divides[] = "define amdgpu_cs float @main(i32 %a, i32 %b) {\n"
                              "  %q = sdiv i32 %a, %b\n  %r = bitcast i32 %q to float\n  ret float %r\n}\n";
// From LLVM 10 on, this crashes on gfx1010.
static const char crashes[] = "define amdgpu_cs float @main(<16 x i32> %v, i32 inreg %i) {\n"
                              "  %e = extractelement <16 x i32> %v, i32 %i\n  %s = shl i32 %e, 16\n"
                              "  %r = bitcast i32 %s to float\n  ret float %r\n}\n";

static Backend *open_backend(const char *spec, BackendOptions options) {
    Error error;
    Backend *backend = backend_open(spec, &options, &error);
    if (!backend)
        FAIL("%s", error.message);
    return backend;
}

// Without its source, so that it can be batched.
static Case *shader(Arena *arena, const char *text, const char *chip) {
    CaseList cases = {0};
    assert_true(case_parse(arena, "test.ll", text, strlen(text), &(TargetFlags){0}, &cases, NULL));
    cases.items[0]->source = NULL;
    cases.items[0]->target = target_default(chip_find(chip, NULL));
    return cases.items[0];
}

static Compiled *compile(Arena *arena, Backend *backend, Case *const *cases, size_t count,
                         CompileOptions options) {
    Compiled *results = ARENA_ARRAY(arena, Compiled, count);
    Error error;
    if (!backend_compile(arena, backend, cases, count, &options, results, &error))
        FAIL("%s", error.message);
    return results;
}

static const char *outcome(Arena *arena, const Compiled *compiled) {
    if (compiled->status != COMPILED_OK)
        return compiled->defects.count ? compiled->defects.items[0].signature : compiled->reason;
    return program_listing(arena, program_find(compiled->program, "main"), NULL, 0);
}

static void assert_same_as_stock(Arena *arena, const char *spec, Route route, Case *const *cases,
                                 size_t count) {
    Backend *backend = open_backend(spec, (BackendOptions){.route = route});
    Compiled *batched = compile(arena, backend, cases, count, (CompileOptions){0});
    Compiled *stock = compile(arena, backend, cases, count, (CompileOptions){.stock = true});
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(batched[i].status, stock[i].status);
        assert_string_equal(outcome(arena, &batched[i]), outcome(arena, &stock[i]));
    }
    backend_close(backend);
}

TEST(a_batch_gives_the_code_of_stock_llc) {
    static const struct {
        int release;
        Route route;
        const char *chip;
    } setups[] = {{22, ROUTE_LIBRARY, "gfx1030"},
                  {22, ROUTE_LLC, "gfx900"},
                  {9, ROUTE_LIBRARY, "gfx803"},
                  {7, ROUTE_AUTO, "gfx700"}};
    for (size_t i = 0; i < COUNT_OF(setups); i++) {
        test_require_program(arena, arena_printf(arena, "llc-%d", setups[i].release));
        GenOptions options = {target_default(chip_find(setups[i].chip, NULL)),
                              llvm_capabilities(setups[i].release), .size = 30};
        Case *cases[BATCH];
        uint64_t seed = test_seed();
        for (size_t n = 0; n < BATCH; n++)
            cases[n] = gen_case(arena, &options, seed + n);
        assert_same_as_stock(arena, arena_printf(arena, "llvm-%d", setups[i].release), setups[i].route, cases,
                             BATCH);
    }
}

TEST(a_crash_spares_the_rest_of_its_batch) {
    test_require_program(arena, "llc-22");
    const char *texts[] = {plain, crashes, divides, plain, crashes};
    Case *cases[COUNT_OF(texts)];
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        cases[i] = shader(arena, texts[i], "gfx1010");
    for (Route route = ROUTE_LIBRARY; route <= ROUTE_LLC; route++) {
        Backend *backend = open_backend("llvm-22", (BackendOptions){.route = route});
        Compiled *results = compile(arena, backend, cases, COUNT_OF(cases), (CompileOptions){0});
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            assert_int_equal(results[i].status, texts[i] == crashes ? COMPILED_FAILED : COMPILED_OK);
        assert_non_null(results[1].defects.items[0].pass);
        backend_close(backend);
        assert_same_as_stock(arena, "llvm-22", route, cases, 2);
    }
}

TEST(an_error_spares_the_rest_of_its_batch) {
    test_require_program(arena, "llc-10");
    // The quotient is made in a VGPR, and this release cannot move it to where the result is returned.
    Case *bad = shader(arena,
                       "define amdgpu_ps i32 @main(i32 inreg %a, i32 inreg %b) {\n"
                       "  %q = sdiv i32 %a, %b\n  ret i32 %q\n}\n",
                       "gfx700");
    Case *cases[] = {shader(arena, plain, "gfx700"), bad, shader(arena, divides, "gfx700")};
    Backend *backend = open_backend("llvm-10", (BackendOptions){0});
    Compiled *results = compile(arena, backend, cases, COUNT_OF(cases), (CompileOptions){0});
    assert_string_equal(outcome(arena, &results[1]), "illegal SGPR to VGPR copy");
    assert_non_null(results[1].program);
    backend_close(backend);
    assert_same_as_stock(arena, "llvm-10", ROUTE_LIBRARY, cases, COUNT_OF(cases));
}

// A compiler that does `misdeed` when its input has a division, and is otherwise llc-22.
static const char *write_compiler(Arena *arena, const char *folder, const char *misdeed) {
    const char *path = path_join(arena, folder, "llc");
    const char *script =
        arena_printf(arena,
                     "#!/bin/bash\n[ \"$1\" = --version ] && exec llc-22 --version\ninput=$(cat)\n"
                     "[[ $input = *sdiv* ]] && { %s; }\nexec llc-22 \"$@\" <<<\"$input\"\n",
                     misdeed);
    assert_true(file_write_string(path, script, NULL));
    assert_int_equal(chmod(path, S_IRWXU), 0);
    return path;
}

TEST(a_hang_is_found_and_a_rebuild_is_followed) {
    test_require_program(arena, "llc-22");
    const char *folder = folder_make_temporary(arena, NULL);
    write_compiler(arena, folder, "while :; do :; done");
    Backend *backend = open_backend(folder, (BackendOptions){.cpu_limit = 1});
    Case *cases[] = {shader(arena, plain, "gfx900"), shader(arena, divides, "gfx900")};
    Compiled *results = compile(arena, backend, cases, 2, (CompileOptions){0});
    assert_int_equal(results[0].status, COMPILED_OK);
    assert_int_equal(results[1].defects.items[0].kind, DEFECT_HANG);

    const char *before = backend_info(backend)->build_id;
    write_compiler(arena, folder, "true");
    assert_int_equal(compile(arena, backend, cases, 2, (CompileOptions){0})[1].status, COMPILED_OK);
    assert_string_not_equal(backend_info(backend)->build_id, before);
    backend_close(backend);
    folder_remove(folder);
}

static void assert_coverage_finds_the_division(Arena *arena, const char *spec) {
    Case *same = shader(arena, plain, "gfx900");
    Case *cases[] = {same, same, shader(arena, divides, "gfx900"), same};
    Backend *backend = open_backend(spec, (BackendOptions){.coverage = true});
    assert_true(backend_info(backend)->coverage);
    compile(arena, backend, cases, 2, (CompileOptions){0});
    size_t before = backend_blocks(backend)->count;
    Compiled *results = compile(arena, backend, cases, COUNT_OF(cases), (CompileOptions){0});
    assert_true(results[2].new_blocks > 1000);
    assert_true(results[0].new_blocks + results[1].new_blocks + results[3].new_blocks < 100);
    assert_true(backend_blocks(backend)->count >= before + results[2].new_blocks);

    Backend *other = open_backend(spec, (BackendOptions){.coverage = true});
    backend_add_blocks(other, backend_blocks(backend)->items, backend_blocks(backend)->count);
    Compiled *again = compile(arena, other, cases, COUNT_OF(cases), (CompileOptions){0});
    assert_true(again[2].new_blocks < 100);
    assert_string_equal(outcome(arena, &again[2]), outcome(arena, &results[2]));
    backend_close(other);
    backend_close(backend);
}

TEST(coverage_of_a_library_names_the_shader) {
    test_require_program(arena, "llc-22");
    assert_coverage_finds_the_division(arena, "llvm-22");
}

TEST(coverage_of_a_static_llc_names_the_shader) {
    test_require_program(arena, "llc-7");
    assert_coverage_finds_the_division(arena, "llvm-7");
}

// A few blocks come and go, as the compiler's tables are keyed by address.
static void assert_a_trace_repeats(Arena *arena, const char *spec) {
    Case *common = shader(arena, plain, "gfx900"), *rare = shader(arena, divides, "gfx900");
    Backend *covered = open_backend(spec, (BackendOptions){.coverage = true});
    compile(arena, covered, &common, 1, (CompileOptions){0});
    Backend *traced = open_backend(spec, (BackendOptions){.trace = true});
    backend_add_blocks(traced, backend_blocks(covered)->items, backend_blocks(covered)->count);
    Compiled *results = compile(arena, traced, (Case *[]){rare, common, rare}, 3, (CompileOptions){0});
    size_t first = results[0].trace.count;
    assert_true(first > 1000);
    assert_true(results[1].trace.count < first / 20);
    assert_in_range(results[2].trace.count, first - first / 20, first + first / 20);
    backend_close(traced);
    backend_close(covered);
}

TEST(a_trace_repeats_on_both_routes) {
    test_require_program(arena, "llc-7");
    test_require_program(arena, "llc-9");
    assert_a_trace_repeats(arena, "llvm-7");
    assert_a_trace_repeats(arena, "llvm-9");
}

TEST(without_coverage_compiling_goes_on) {
    test_require_program(arena, "llc-22");
    const char *folder = folder_make_temporary(arena, NULL);
    Backend *backend =
        open_backend(write_compiler(arena, folder, "true"), (BackendOptions){.coverage = true});
    assert_false(backend_info(backend)->coverage);
    assert_contains(backend_info(backend)->no_coverage, "preloaded");
    Case *test = shader(arena, plain, "gfx900");
    assert_int_equal(compile(arena, backend, &test, 1, (CompileOptions){0})->status, COMPILED_OK);
    backend_close(backend);
    folder_remove(folder);
}

RUN_TESTS(CASE(a_batch_gives_the_code_of_stock_llc), CASE(a_crash_spares_the_rest_of_its_batch),
          CASE(an_error_spares_the_rest_of_its_batch), CASE(a_hang_is_found_and_a_rebuild_is_followed),
          CASE(coverage_of_a_library_names_the_shader), CASE(coverage_of_a_static_llc_names_the_shader),
          CASE(a_trace_repeats_on_both_routes), CASE(without_coverage_compiling_goes_on))

#include "core/case/case.h"
#include "core/case/memory.h"
#include "core/support/rng.h"
#include "tests/testing.h"

#include <string.h>

#define SHADER                                                                                               \
    "define amdgpu_cs void @main(i32 inreg %s, <2 x float> %v, i64 %0, ptr addrspace(7) %\"a b\") {\n  ret " \
    "void\n}\n"
#define HEADER "; wavefuzz case 1\n; input: exec=0xff memory=7\n"

static CaseList parse(Arena *arena, const char *text) {
    CaseList cases = {0};
    Error error;
    if (!case_parse(arena, "t.ll", text, strlen(text), NULL, &cases, &error))
        FAIL("%s", error.message);
    return cases;
}

static const char *error_of(Arena *arena, const char *text) {
    Error error;
    assert_false(case_parse(arena, "t.ll", text, strlen(text), NULL, &(CaseList){0}, &error));
    return arena_strdup(arena, error.message);
}

static const char *flags_of(Arena *arena, const Case *test) {
    StringList args = target_llc_args(arena, &test->target, 0);
    return join(arena, &args, " ");
}

// Stored cases must open for ever, so this text never changes.
TEST(version_one_opens) {
    const Case *test =
        parse(arena, HEADER
              ";   %s = -2\n;   %v[1] = 1.5*2, 0x7fc00000,\n;     -0.0\n;   %0 = 0x100000000+4*3, 9\n" SHADER)
            .items[0];
    const InputSet *input = &test->inputs.items[0];
    assert_int_equal(input->exec, 0xff);
    assert_int_equal(input->memory_seed, 7);
    assert_int_equal(input->args[0].words[0].lane[63], 0xfffffffe);
    assert_int_equal(input->args[1].words[0].lane[5], 0);
    assert_memory_equal(input->args[1].words[1].lane,
                        ((uint32_t[]){0x3fc00000, 0x3fc00000, 0x7fc00000, 1U << 31, 1U << 31}), 20);
    assert_memory_equal(input->args[2].words[0].lane, ((uint32_t[]){0, 4, 8, 9, 9}), 20);
    assert_memory_equal(input->args[2].words[1].lane, ((uint32_t[]){1, 1, 1, 0, 0}), 20);
}

// Stored cases depend on what a fill holds, so these words never change.
TEST(fills_and_places_are_kept) {
    const char *text =
        "; wavefuzz case 1\n; input: memory=0x7 fill=f32 fill=i32@0x1000 group=1,2 row=3 wave=4\n" SHADER;
    const Case *test = parse(arena, case_print(arena, parse(arena, text).items[0], LLVM_NEWEST)).items[0];
    const InputSet *input = &test->inputs.items[0];
    assert_memory_equal(&input->place, (&(GridPlace){{1, 2, 0}, 3, 4}), sizeof(GridPlace));
    Memory memory = memory_new_global(arena, input);
    assert_int_equal(memory_initial_word(&memory, 0xffc), 0xbe380000); // -23/128;
    assert_int_equal(memory_initial_word(&memory, 0x1000), 1);
}

TEST(given_words_beat_the_seed_and_are_kept) {
    for (unsigned seed = 0; seed < 2; seed++) {
        const char *text =
            arena_printf(arena,
                         "; wavefuzz case 1\n; input: memory=%u\n;   global[0x103c] = 1.5, -2,\n"
                         ";     0x1e+1*9\n;   %%s = 1\n;   global[0x2000] = -inf, 1e1\n%s",
                         seed, SHADER);
        const Case *test = case_clone(arena, parse(arena, text).items[0]);
        test = parse(arena, case_print(arena, test, LLVM_NEWEST)).items[0];
        Memory memory = memory_new_global(arena, test->inputs.items),
               lds = memory_new_lds(arena, test->inputs.items);
        Memory unset = memory_new_global(arena, &(InputSet){.memory_seed = seed});
        uint32_t words[12];
        memory_read(&memory, 0x103c, words, sizeof words);
        assert_memory_equal(words, ((uint32_t[]){0x3fc00000, 0xfffffffe, 30, 31, 32, 33, 34, 35, 36, 37, 38}),
                            44);
        assert_int_equal(words[11], memory_initial_word(&unset, 0x1068));
        assert_int_equal(memory_initial_word(&memory, 0x2000), 0xff800000);
        assert_int_equal(memory_initial_word(&memory, 0x2004), 0x41200000);
        assert_int_not_equal(memory_initial_word(&lds, 0x103c), 0x3fc00000);
    }
}

TEST(bad_given_words_are_refused) {
    assert_contains(error_of(arena, HEADER ";   global[2] = 1\n" SHADER), "a multiple of 4");
    assert_contains(error_of(arena, HEADER ";   global[0] = 1, 2\n;   global[4] = 3\n" SHADER),
                    "above the words");
    assert_contains(error_of(arena, HEADER ";   global[0x6ffffffffffc] = 1, 2\n" SHADER), "past the end");
    assert_contains(error_of(arena, HEADER ";   global[0] = 0x100000000\n" SHADER), "does not fit");
    assert_contains(error_of(arena, HEADER ";   global[0] 1\n" SHADER), "expected '] ='");
    assert_contains(error_of(arena, HEADER ";   global[0] =\n" SHADER), "expected a number");
}

static void fill_word(Rng *rng, LaneWord *word, bool uniform) {
    uint32_t value = 0, step = 0;
    for (unsigned lane = 0; lane < MAX_LANES; lane++, value += step) {
        if (!lane || (!uniform && rng_percent(rng, 15))) {
            value = rng_percent(rng, 50) ? (uint32_t)rng_next(rng) : rng_below(rng, 5) - 2;
            step = uniform ? 0 : rng_below(rng, 3) - 1;
        }
        word->lane[lane] = value;
    }
}

TEST(printing_then_reading_keeps_inputs) {
    Rng rng = rng_new(test_seed());
    for (int round = 0; round < 100; round++) {
        Case *test = case_clone(arena, parse(arena, HEADER SHADER).items[0]);
        test->source = round % 2 ? test->source : NULL;
        InputSet *input = &test->inputs.items[0];
        for (unsigned i = 0; i < input->arg_count; i++)
            for (unsigned word = 0; word < input->args[i].count; word++)
                fill_word(&rng, &input->args[i].words[word], i == 0);
        const char *text = case_print(arena, test, LLVM_NEWEST);
        const Case *again = parse(arena, text).items[0];
        for (unsigned i = 0; i < input->arg_count; i++)
            assert_memory_equal(input->args[i].words, again->inputs.items[0].args[i].words,
                                input->args[i].count * sizeof(LaneWord));
        assert_string_equal(case_print(arena, again, LLVM_NEWEST), text);
    }
}

TEST(bad_headers_name_their_place) {
    assert_contains(error_of(arena, "; wavefuzz case 2\n" SHADER),
                    "t.ll:1:1: this case has format version 2");
    assert_contains(error_of(arena, HEADER ";   %t = 1\n" SHADER),
                    "t.ll:3:5: @main has no scalar argument %t");
    assert_contains(error_of(arena, HEADER ";   %s = 1, 2\n" SHADER), "%s is uniform");
    assert_contains(error_of(arena, HEADER ";   %s = 0x100000000\n" SHADER), "does not fit in 32 bits");
    assert_contains(error_of(arena, HEADER ";   %0 = 1*65\n" SHADER), "1 to 64 lanes");
    assert_contains(error_of(arena, HEADER ";   %s = 1\n; a note\n;   %0 = 1\n" SHADER),
                    "t.ll:5:1: this value");
    assert_contains(error_of(arena, "; RUN: llc -mcpu=gfx9000\n" SHADER), "t.ll:1:1:");
}

TEST(files_past_the_limits_are_refused) {
    const char *brackets = memset(arena_alloc(arena, 100), '[', 99);
    assert_contains(error_of(arena, brackets), "t.ll:1:65: brackets may nest at most 64");
    assert_contains(error_of(arena, "\n@v = global <1000000 x i8> undef"),
                    "t.ll:2:13: a vector may have at most");
    assert_contains(error_of(arena, "@a = global [ 99999999999999999999 x i8] undef"),
                    "an array may have at most");
    const char *harmless =
        arena_printf(arena, "; \"%s\nsource_filename = \";%s\"\n%s", brackets, brackets, SHADER);
    assert_non_null(parse(arena, harmless).items[0]->module);
}

TEST(run_lines_choose_targets) {
    CaseList cases = parse(
        arena,
        "; RUN: llc -march=amdgcn -mcpu=fiji -verify-machineinstrs < %s | FileCheck -check-prefix=A %s\n"
        "; RUN: llc -mtriple=amdgcn-- --mcpu gfx803 %s -o - | FileCheck %s\n"
        "; RUN: llc -march=r600 -mcpu=redwood < %s\n"
        "; RUN: opt -S -passes='default<O2>' -mtriple=amdgcn-amd-amdpal %s | \\\n"
        "; RUN:   not --crash llc -mcpu=gfx1030 -O0 -start-after si-wqm -amdgpu-dpp-combine=0 2>&1\n" SHADER);
    assert_int_equal(cases.count, 2);
    assert_string_equal(flags_of(arena, cases.items[0]), "-mtriple=amdgcn-- -mcpu=gfx803 -O2");
    assert_string_equal(
        flags_of(arena, cases.items[1]),
        "-mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -O0 -start-after=si-wqm -amdgpu-dpp-combine=0");
    assert_true(cases.items[1]->target.optimise_ir);
    assert_contains(cases.items[0]->ignored.items[0], "line 3 is skipped");
    assert_true(target_equal(&parse(arena, case_print(arena, cases.items[1], 22)).items[0]->target,
                             &cases.items[1]->target));
}

TEST(run_lines_choose_no_program_plugin_or_path) {
    const Case *test =
        parse(arena, "; RUN: touch x; /bin/llc -load=a.so --load-pass-plugin b.so -o out -info-output-file=c "
                     "-amdgpu-module-splitting-print-module-dotcfg=d '-amdgpu-x=$(e)' %s > f\n" SHADER)
            .items[0];
    assert_null(test->target.flags);
    assert_int_equal(test->ignored.count, 5);
}

#define MIR_BODY " %s\n---\nname: f\n...\n"

TEST(only_flags_and_passes_that_are_known_to_be_harmless_are_passed_on) {
    const Case *test =
        parse(arena,
              "; RUN: llc -amdgpu-of-next-year -amdgpu-module-splitting-log-dir=d -amdgpu-s-branch-bits=4 "
              "-run-pass=si-wqm -start-before=dot-cfg -start-after=structurizecfg %s\n" SHADER)
            .items[0];
    assert_string_equal(test->target.flags, "-amdgpu-s-branch-bits=4 -start-after=structurizecfg");
    assert_int_equal(test->ignored.count, 4);
    test = parse(arena,
                 "# RUN: llc -passes='require<reg-usage>,function(machine-function(greedy<sgpr>))'" MIR_BODY)
               .items[0];
    assert_string_equal(test->target.flags,
                        "-passes=require<reg-usage>,function(machine-function(greedy<sgpr>))");
    assert_contains(error_of(arena, "# RUN: llc -run-pass si-wqm,dot-machine-cfg" MIR_BODY),
                    "dot-machine-cfg is not known");
    assert_contains(error_of(arena, "# RUN: llc -passes='function(view-cfg)'" MIR_BODY),
                    "view-cfg is not known");
    assert_contains(error_of(arena, "; RUN: llc '-mattr=+xnack -info-output-file=a' %s\n" SHADER),
                    "has a space");
}

TEST(the_ir_can_name_its_target) {
    const Case *test = parse(arena, "target triple = \"amdgcn-amd-amdhsa\"\n"
                                    "define void @f() \"target-cpu\"=\"gfx1100\" "
                                    "\"target-features\"=\"+wavefrontsize64\" { ret void }")
                           .items[0];
    assert_string_equal(flags_of(arena, test),
                        "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+wavefrontsize64 -O2");
    assert_contains(error_of(arena, "define void @f() \"target-cpu\"=\"tonga\" { ret void }\n"
                                    "define void @g() \"target-cpu\"=\"gfx900\" { ret void }"),
                    "functions for gfx802 and for gfx900");
    test = parse(arena, "; RUN: llc -mcpu=gfx1030 -O0<%s\n"
                        "define void @f() \"target-features\"=\"+wavefrontsize64\" { ret void }")
               .items[0];
    assert_string_equal(flags_of(arena, test), "-mtriple=amdgcn-- -mcpu=gfx1030 -mattr=+wavefrontsize64 -O0");
}

TEST(what_we_cannot_read_is_kept_for_llvm) {
    const Case *mir =
        parse(arena, "# RUN: llc -mcpu=gfx90a -run-pass=si-fold-operands %s -o -\n---\nname: f\n...\n")
            .items[0];
    assert_int_equal(mir->source_kind, SOURCE_MIR);
    assert_contains(
        case_print(arena, mir, 22),
        "# RUN: llc -mtriple=amdgcn-- -mcpu=gfx90a -O2 -run-pass=si-fold-operands %s -o -\n\n---");
    assert_int_equal(parse(arena, "BC\xc0\xde\x35").items[0]->source_kind, SOURCE_BITCODE);
    assert_contains(parse(arena, "define nonsense").items[0]->unreadable, "t.ll:1:1:");
    assert_false(case_parse(arena, "t.ll", "\177ELF\2\1\1\0\0\0", 10, NULL, &(CaseList){0}, NULL));
}

TEST(a_line_that_is_written_first_keeps_its_other_bytes) {
    Memory memory = memory_new_global(arena, &(InputSet){.memory_seed = 7}), untouched = memory;
    MemoryLine *line = memory_line_to_write(&memory, 0x1005, 0);
    line->bytes[5] = 0xab;
    line->written |= 1 << 5;
    uint32_t words[MEMORY_LINE / 4];
    for (unsigned i = 0; i < COUNT_OF(words); i++)
        words[i] = memory_initial_word(&untouched, 0x1000 + 4 * i);
    words[1] = (words[1] & ~0xff00U) | 0xab00;
    MemoryLine copy = memory_copy_line(&memory, 0x1000);
    assert_memory_equal(copy.bytes, words, MEMORY_LINE);
    assert_memory_equal(memory_line(&memory, 0x1000, 1)->bytes, words, MEMORY_LINE);
}

RUN_TESTS(CASE(a_line_that_is_written_first_keeps_its_other_bytes), CASE(version_one_opens),
          CASE(fills_and_places_are_kept), CASE(printing_then_reading_keeps_inputs),
          CASE(bad_headers_name_their_place), CASE(files_past_the_limits_are_refused),
          CASE(run_lines_choose_targets), CASE(run_lines_choose_no_program_plugin_or_path),
          CASE(only_flags_and_passes_that_are_known_to_be_harmless_are_passed_on),
          CASE(the_ir_can_name_its_target), CASE(what_we_cannot_read_is_kept_for_llvm),
          CASE(given_words_beat_the_seed_and_are_kept), CASE(bad_given_words_are_refused))

// Findings of real bugs in LLVM 22, from the trial to the campaign's list.
#include "core/support/file.h"
#include "fuzz/campaign/backlog.h"
#include "fuzz/campaign/intake.h"
#include "fuzz/campaign/results.h"
#include "tests/testing.h"

#include <string.h>

typedef struct {
    Arena *arena;
    CampaignFolder folder;
    Tally tally;
    Register filed;
    Intake intake;
} Fixture;

static void open_fixture(Arena *arena, Fixture *fixture, const char *known_folder) {
    Error error;
    test_require_program(arena, "llc-22");
    const char *path = folder_make_temporary(arena, NULL);
    StringList known_folders = {0};
    if (known_folder)
        VEC_PUSH(arena, &known_folders, test_path(arena, known_folder));
    *fixture = (Fixture){.arena = arena, .tally = tally_new()};
    assert_true(campaign_folder_create(arena, path, 1, &fixture->folder, &error));
    fixture->filed = register_open(campaign_path(arena, &fixture->folder, "findings", NULL),
                                   backend_open("llvm-22", &(BackendOptions){0}, &error));
    fixture->intake = (Intake){&fixture->folder, &fixture->filed, known_load(arena, &known_folders, &error),
                               .tally = &fixture->tally};
    assert_true(fixture->filed.backend && fixture->intake.known);
}

static void keep(Fixture *fixture, const char *flags, const char *shader) {
    Arena *arena = fixture->arena;
    Intake *intake = &fixture->intake;
    Error error;
    const char *text = arena_printf(arena, "; RUN: llc -mtriple=amdgcn-- %s\n%s", flags, shader);
    CaseList cases = {0};
    Trial trial;
    assert_true(case_parse(arena, "case.ll", text, strlen(text), &(TargetFlags){0}, &cases, &error));
    assert_true(trial_run(arena, fixture->filed.backend, cases.items, 1, &(TrialOptions){0}, &trial, &error));
    assert_int_equal(trial.outcome, OUTCOME_FINDING);
    intake->added.count = 0;
    assert_true(intake_trial(arena, intake, &trial, &error));
}

static void take_in(Fixture *fixture, const char *flags, const char *shader) {
    Intake *intake = &fixture->intake;
    keep(fixture, flags, shader);
    if (intake->added.count)
        assert_true(
            intake_reduce(fixture->arena, intake, intake->added.items[0], INTAKE_REDUCTION_SECONDS, NULL));
}

static CampaignResults results_of(Fixture *fixture) {
    CampaignResults results;
    assert_true(campaign_results(fixture->arena, &fixture->folder, &fixture->tally, &results, NULL));
    return results;
}

static FindingList close_fixture(Fixture *fixture) {
    CampaignResults results = results_of(fixture);
    backend_close(fixture->filed.backend);
    register_close(&fixture->filed);
    tally_free(&fixture->tally);
    folder_remove(fixture->folder.path);
    return results.findings;
}

static const char *reduction_of(Arena *arena, const char *operation, const char *operand) {
    return arena_printf(arena,
                        "declare i32 @llvm.amdgcn.wave.reduce.%s.i32(i32, i32)\n"
                        "define amdgpu_cs float @main(i32 %%x) {\n"
                        "  %%r = call i32 @llvm.amdgcn.wave.reduce.%s.i32(i32 %s, i32 1)\n"
                        "  %%f = bitcast i32 %%r to float\n  ret float %%f\n}\n",
                        operation, operation, operand);
}

TEST(one_bug_under_several_pipelines_is_one_finding) {
    Fixture fixture;
    open_fixture(arena, &fixture, NULL);
    take_in(&fixture, "-mcpu=gfx900 -O3 -global-isel", reduction_of(arena, "add", "3"));
    take_in(&fixture, "-mcpu=gfx1030 -O2", reduction_of(arena, "sub", "3"));
    take_in(&fixture, "-mcpu=gfx803 -O2", reduction_of(arena, "sub", "5"));
    FindingList findings = close_fixture(&fixture);
    assert_int_equal(findings.count, 1);
    assert_true(findings.items[0].hits == 3);
    assert_true(findings.items[0].cause.switches.count > 0);
}

// Both fault in branch relaxation, the first pass to ask for the size of an instruction that has no encoding.
TEST(two_faults_in_one_pass_are_two_findings) {
    Fixture fixture;
    open_fixture(arena, &fixture, "corpus/known");
    take_in(&fixture, "-mcpu=gfx600", reduction_of(arena, "xor", "%x"));
    take_in(&fixture, "-mcpu=gfx600", reduction_of(arena, "umin", "%x"));
    take_in(&fixture, "-mcpu=gfx1010",
            "define amdgpu_cs float @main(<16 x i32> %v, i32 inreg %i) {\n"
            "  %e = extractelement <16 x i32> %v, i32 %i\n  %r = shl i32 %e, 16\n"
            "  %f = bitcast i32 %r to float\n  ret float %f\n}\n");
    FindingList findings = close_fixture(&fixture);
    assert_int_equal(findings.count, 2);
    assert_contains(findings.items[0].known, "wave-reduce");
    assert_string_equal(findings.items[1].known, "crash-sdwa-movrel");
}

TEST(a_wrong_result_is_listed_only_once_stock_llc_has_shown_it) {
    Fixture fixture;
    open_fixture(arena, &fixture, NULL);
    fixture.intake.sifts = true;
    Backlog backlog = backlog_new(arena, 0);
    for (const char *const *operand = (const char *[]){"3", "5", NULL}; *operand; operand++) {
        keep(&fixture, "-mcpu=gfx900 -O2", reduction_of(arena, "add", *operand));
        backlog_add_pending(&backlog, fixture.intake.added.items[0]);
    }
    assert_int_equal(results_of(&fixture).findings.count, 0);
    assert_int_equal(results_of(&fixture).backlog, 2);

    const char *first = backlog_take_unconfirmed(arena, &backlog);
    assert_true(intake_recheck(arena, &fixture.intake, first, NULL));
    backlog_add_pending(&backlog, first);
    assert_null(backlog_take_unconfirmed(arena, &backlog)); // the other has its symptom
    backlog_free(&backlog);
    FindingList findings = close_fixture(&fixture);
    assert_int_equal(findings.count, 1);
    assert_false(findings.items[0].unconfirmed);
}

TEST(a_wrong_result_that_stock_llc_does_not_show_is_counted_and_dropped) {
    Fixture fixture;
    open_fixture(arena, &fixture, NULL);
    fixture.intake.sifts = true;
    keep(&fixture, "-mcpu=gfx900 -O2", reduction_of(arena, "add", "3"));
    const char *path = fixture.intake.added.items[0];
    assert_true(file_write_string(path_join(arena, path, "case.ll"), reduction_of(arena, "umax", "3"), NULL));
    assert_true(intake_reduce(arena, &fixture.intake, path, 0, NULL));
    assert_true(tally_get(&fixture.tally, "unconfirmed", "miscompile: return") == 1);
    assert_int_equal(results_of(&fixture).backlog, 0);
    assert_int_equal(close_fixture(&fixture).count, 0);
}

RUN_TESTS(CASE(a_wrong_result_is_listed_only_once_stock_llc_has_shown_it),
          CASE(a_wrong_result_that_stock_llc_does_not_show_is_counted_and_dropped),
          CASE(one_bug_under_several_pipelines_is_one_finding), CASE(two_faults_in_one_pass_are_two_findings))

// Findings of real bugs in LLVM 22, from the trial to the campaign's list.
#include "core/support/file.h"
#include "fuzz/campaign/backlog.h"
#include "fuzz/campaign/intake.h"
#include "fuzz/campaign/merge.h"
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

static void take_text(Fixture *fixture, const char *text) {
    Arena *arena = fixture->arena;
    Intake *intake = &fixture->intake;
    Error error;
    CaseList cases = {0};
    Trial trial;
    assert_true(case_parse(arena, "case.ll", text, strlen(text), &(TargetFlags){0}, &cases, &error));
    assert_true(trial_run(arena, fixture->filed.backend, cases.items, 1, &(TrialOptions){0}, &trial, &error));
    assert_int_equal(trial.outcome, OUTCOME_FINDING);
    intake->added.count = 0;
    register_refresh(&fixture->filed);
    assert_true(intake_trial(arena, intake, &trial, &error));
}

static void keep(Fixture *fixture, const char *flags, const char *shader) {
    take_text(fixture, arena_printf(fixture->arena, "; RUN: llc -mtriple=amdgcn-- %s\n%s", flags, shader));
}

// Gives the last finding that was added its next turn: its reduction, or the search for its cause.
static void advance(Fixture *fixture) {
    StringList *added = &fixture->intake.added;
    if (added->count)
        assert_true(intake_advance(fixture->arena, &fixture->intake, added->items[--added->count], NULL));
}

static void reduce_added(Fixture *fixture) {
    while (fixture->intake.added.count)
        advance(fixture);
}

static void take_in(Fixture *fixture, const char *flags, const char *shader) {
    keep(fixture, flags, shader);
    reduce_added(fixture);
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
    assert_true(intake_advance(arena, &fixture.intake, path, NULL));
    assert_true(tally_get(&fixture.tally, "unconfirmed", "miscompile: return") == 1);
    assert_int_equal(results_of(&fixture).backlog, 0);
    assert_int_equal(close_fixture(&fixture).count, 0);
}

static void take_file(Fixture *fixture, const char *path) {
    Text text;
    assert_true(file_read(fixture->arena, test_path(fixture->arena, path), &text, NULL));
    take_text(fixture, text.data);
    reduce_added(fixture);
}

static Finding only_filed(Fixture *fixture) {
    FindingList filed;
    assert_true(campaign_load(fixture->arena, &fixture->folder, "findings", &filed, NULL, NULL));
    assert_int_equal(filed.count, 1);
    return filed.items[0];
}

TEST(a_finding_is_listed_before_its_cause_is_sought_but_not_twice) {
    Fixture fixture;
    open_fixture(arena, &fixture, NULL);
    keep(&fixture, "-mcpu=gfx900 -O2", reduction_of(arena, "add", "3"));
    advance(&fixture);
    assert_false(only_filed(&fixture).cause.sought);
    keep(&fixture, "-mcpu=gfx1030 -O3", reduction_of(arena, "add", "5"));
    for (TriageTurn turn = TURN_REDUCE; turn <= TURN_SEARCH; turn++) {
        advance(&fixture);
        Finding waiting;
        assert_true(finding_load(arena, fixture.intake.added.items[0], &waiting, NULL));
        assert_int_equal(waiting.turn, turn);
        assert_false(only_filed(&fixture).cause.sought);
        assert_int_equal(results_of(&fixture).findings.count, 1);
    }
    advance(&fixture);
    FindingList findings = close_fixture(&fixture);
    assert_int_equal(findings.count, 1);
    assert_true(findings.items[0].cause.switches.count > 0);
}

TEST(a_failure_that_waits_for_a_cause_goes_before_the_next_search) {
    Fixture fixture;
    open_fixture(arena, &fixture, NULL);
    Backlog backlog = backlog_new(arena, 25);
    keep(&fixture, "-mcpu=gfx900 -O2", reduction_of(arena, "add", "3"));
    advance(&fixture);
    const char *first = fixture.intake.added.items[0];
    backlog_add_filed(&backlog, first);
    keep(&fixture, "-mcpu=gfx1030 -O3", reduction_of(arena, "sub", "5"));
    advance(&fixture);
    const char *waiting = fixture.intake.added.items[0];
    assert_int_equal(backlog_add_pending(&backlog, waiting)->turn, TURN_SEARCH);
    assert_string_equal(backlog_take_within(arena, &backlog, 0, 0), first);

    keep(&fixture, "-mcpu=gfx600", reduction_of(arena, "xor", "%x"));
    advance(&fixture);
    backlog_add_filed(&backlog, fixture.intake.added.items[0]);
    assert_true(intake_advance(arena, &fixture.intake, first, NULL));
    backlog_add_filed(&backlog, fixture.intake.added.items[1]);
    assert_string_equal(backlog_take_within(arena, &backlog, 0, 0), waiting);
    backlog_free(&backlog);
    close_fixture(&fixture);
}

TEST(a_wrong_result_that_a_switch_cures_is_counted_and_no_other_is) {
    Fixture fixture;
    open_fixture(arena, &fixture, NULL);
    fixture.intake.sifts = true;
    take_in(&fixture, "-mcpu=gfx900 -O2", reduction_of(arena, "add", "3"));
    keep(&fixture, "-mcpu=gfx1030 -O3", reduction_of(arena, "add", "77"));
    assert_int_equal(fixture.intake.added.count, 0);
    assert_true(tally_get(&fixture.tally, "hits", only_filed(&fixture).id) == 2);

    take_file(&fixture, "corpus/known/ubfe-signbits.ll");
    assert_true(tally_stat(&fixture.tally, "repeats_cured") == 1);
    assert_int_equal(close_fixture(&fixture).count, 2);
}

// Both are in the expansion of a narrow division, so that turning that off cures both.
TEST(two_faults_in_one_routine_are_two_findings) {
    Fixture fixture;
    open_fixture(arena, &fixture, NULL);
    take_file(&fixture, "corpus/known/sdiv-narrow-min.ll");
    take_file(&fixture, "corpus/known/urem24-overshoot.ll");
    assert_int_equal(close_fixture(&fixture).count, 2);
}

// As one of format 1 that was filed before there were causes, under an identity of its time.
static const char *make_old(Fixture *fixture) {
    Finding old = only_filed(fixture);
    old.cause = (Cause){0};
    old.identity = "error miscompile | SelectionDAG | gvn | amdgcn.wave.reduce";
    assert_true(finding_update(fixture->arena, &old, NULL));
    return old.id;
}

TEST(a_finding_without_a_cause_is_not_listed_again) {
    Fixture fixture;
    open_fixture(arena, &fixture, NULL);
    take_in(&fixture, "-mcpu=gfx900 -O2", reduction_of(arena, "add", "3"));
    const char *id = make_old(&fixture);
    take_in(&fixture, "-mcpu=gfx803 -O2", reduction_of(arena, "add", "5"));
    FindingList findings = close_fixture(&fixture);
    assert_int_equal(findings.count, 1);
    assert_string_equal(findings.items[0].id, id);
}

TEST(two_old_findings_of_one_bug_are_joined_and_both_kept) {
    Fixture fixture;
    open_fixture(arena, &fixture, NULL);
    take_in(&fixture, "-mcpu=gfx900 -O2", reduction_of(arena, "add", "3"));
    const char *first = campaign_path(arena, &fixture.folder, "findings", make_old(&fixture));
    const char *second = campaign_path(arena, &fixture.folder, "findings", "0123456789abcdef");
    Finding copy;
    assert_true(finding_load(arena, first, &copy, NULL));
    copy.id = path_name(second);
    copy.path = path_join(arena, second, path_name(copy.path));
    assert_true(finding_copy(arena, first, &copy, NULL));
    assert_int_equal(results_of(&fixture).findings.count, 2);

    Backlog backlog = backlog_new(arena, 25);
    backlog_add_filed(&backlog, second);
    assert_true(intake_advance(arena, &fixture.intake, backlog_take_within(arena, &backlog, 0, 0), NULL));
    backlog_free(&backlog);
    assert_true(finding_is_folder(arena, first) && finding_is_folder(arena, second));
    assert_int_equal(close_fixture(&fixture).count, 1);
}

static void label_by_hand(Fixture *fixture, const char *name, const char *build_id) {
    Finding filed = only_filed(fixture);
    filed.known = name;
    filed.build_id = build_id ? build_id : filed.build_id;
    assert_true(finding_update(fixture->arena, &filed, NULL));
}

TEST(a_label_without_evidence_is_not_passed_on) {
    Fixture fixture;
    open_fixture(arena, &fixture, NULL);
    take_in(&fixture, "-mcpu=gfx900 -O2", reduction_of(arena, "add", "3"));
    make_old(&fixture);
    label_by_hand(&fixture, "another-bug", NULL);
    Finding old = only_filed(&fixture);
    old.instructions = 100;
    assert_true(finding_update(arena, &old, NULL));
    take_in(&fixture, "-mcpu=gfx803 -O2", reduction_of(arena, "add", "5"));
    Finding smaller = only_filed(&fixture);
    assert_true(smaller.cause.sought);
    assert_null(smaller.known);
    close_fixture(&fixture);
}

TEST(a_finding_that_outlives_the_fix_of_a_known_bug_loses_its_label) {
    Fixture fixture;
    open_fixture(arena, &fixture, NULL);
    take_in(&fixture, "-mcpu=gfx900 -O2", reduction_of(arena, "add", "3"));
    const char *folder = path_join(arena, fixture.folder.path, "known");
    assert_true(folder_make(folder, NULL));
    const char *reproducers[][2] = {{"add", "fails"}, {"umax", "fixed"}};
    for (size_t i = 0; i < COUNT_OF(reproducers); i++)
        assert_true(file_write_string(arena_printf(arena, "%s/%s.ll", folder, reproducers[i][1]),
                                      arena_printf(arena, "; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900\n%s",
                                                   reduction_of(arena, reproducers[i][0], "7")),
                                      NULL));
    fixture.intake.known = known_load(arena, &(StringList){&folder, 1}, NULL);
    for (size_t i = 0; i < COUNT_OF(reproducers); i++) {
        label_by_hand(&fixture, reproducers[i][1], "an earlier build");
        assert_true(
            intake_recheck(arena, &fixture.intake, path_folder(arena, only_filed(&fixture).path), NULL));
        assert_true(string_equal(only_filed(&fixture).known, i ? NULL : "fails"));
    }

    register_refresh(&fixture.filed);
    unsigned edition = fixture.filed.entries.items[0].edition;
    fixture.filed.build_id = "an earlier build";
    register_refresh(&fixture.filed);
    assert_true(fixture.filed.entries.items[0].edition > edition);
    close_fixture(&fixture);
}

TEST(a_merge_keeps_two_bugs_that_have_one_id) {
    Fixture fixture;
    open_fixture(arena, &fixture, NULL);
    take_in(&fixture, "-mcpu=gfx900 -O2", reduction_of(arena, "add", "3"));
    CampaignFolder other;
    assert_true(campaign_folder_create(arena, folder_make_temporary(arena, NULL), 1, &other, NULL));
    assert_true(campaign_merge(arena, &fixture.folder, &other, NULL));
    assert_true(campaign_merge(arena, &other, &fixture.folder, NULL));
    Finding changed = only_filed(&fixture);
    VEC_EACH (change, &changed.cause.switches)
        change->address += 0x1000000;
    assert_true(finding_update(arena, &changed, NULL));
    for (int again = 0; again < 2; again++)
        assert_true(campaign_merge(arena, &other, &fixture.folder, NULL));
    folder_remove(other.path);
    FindingList findings = close_fixture(&fixture);
    assert_int_equal(findings.count, 2);
    assert_true(strings_contain(&findings.items[0].alike, findings.items[1].id));
}

RUN_TESTS(CASE(a_failure_that_waits_for_a_cause_goes_before_the_next_search),
          CASE(a_finding_is_listed_before_its_cause_is_sought_but_not_twice),
          CASE(a_wrong_result_that_a_switch_cures_is_counted_and_no_other_is),
          CASE(two_faults_in_one_routine_are_two_findings),
          CASE(a_finding_without_a_cause_is_not_listed_again),
          CASE(two_old_findings_of_one_bug_are_joined_and_both_kept),
          CASE(a_label_without_evidence_is_not_passed_on),
          CASE(a_finding_that_outlives_the_fix_of_a_known_bug_loses_its_label),
          CASE(a_merge_keeps_two_bugs_that_have_one_id),
          CASE(a_wrong_result_is_listed_only_once_stock_llc_has_shown_it),
          CASE(a_wrong_result_that_stock_llc_does_not_show_is_counted_and_dropped),
          CASE(one_bug_under_several_pipelines_is_one_finding), CASE(two_faults_in_one_pass_are_two_findings))

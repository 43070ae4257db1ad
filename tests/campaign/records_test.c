// Which stored findings are listed as one bug, by a campaign, a merge and a comparison. No compiler is run.
#include "core/support/file.h"
#include "fuzz/campaign/merge.h"
#include "fuzz/campaign/results.h"
#include "fuzz/compare/verdict.h"
#include "fuzz/triage/identity.h"
#include "tests/testing.h"

static CampaignFolder new_campaign(Arena *arena) {
    CampaignFolder folder;
    assert_true(campaign_folder_create(arena, folder_make_temporary(arena, NULL), 1, &folder, NULL));
    return folder;
}

// A wrong result with one narrow switch, or with none if the address is 0.
static Finding wrong_result(Arena *arena, const char *id, uint32_t address) {
    Finding finding = {id,
                       "error miscompile | SelectionDAG | gvn | udiv",
                       .operations = "udiv",
                       .defect = defect_new(DEFECT_MISCOMPILE, "return", "lane 0 returns a wrong value"),
                       .backend = "llvm-22",
                       .build_id = "build",
                       .instructions = 5,
                       .reduced = true,
                       .cause = {true, {"SelectionDAG | gvn", "udiv", "v_mul_hi"}}};
    finding.defect.signature = "return";
    assert_true(target_resolve(&(TargetFlags){0}, &finding.target, NULL));
    if (address)
        VEC_PUSH(arena, &finding.cause.switches, (Switch){address, .narrow = true});
    return finding;
}

static Finding segfault(Arena *arena, const char *id, uint32_t address, const char *pass,
                        const char *operations) {
    Finding finding = wrong_result(arena, id, address);
    finding.defect = defect_new(DEFECT_CRASH, "signal", "the compiler ended with signal 11");
    finding.defect.signature = "fault";
    finding.defect.pass = pass;
    finding.identity = identity_of(arena, &(Case){0}, &finding.defect, NULL);
    finding.operations = operations;
    finding.cause.onset = (Onset){0};
    return finding;
}

static Finding form_of(const char *id, Finding form) {
    form.same_as = id;
    return form;
}

static void store_in(Arena *arena, const CampaignFolder *folder, const char *part, Finding finding) {
    const char *path = campaign_path(arena, folder, part, finding.id);
    finding.path = path_join(arena, path, "case.ll");
    const char *names[] = {"case.ll", "code.s", "report.md"};
    assert_true(folder_make(path, NULL) && finding_update(arena, &finding, NULL));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_true(file_write_string(path_join(arena, path, names[i]), "", NULL));
}

static void store(Arena *arena, const CampaignFolder *folder, Finding finding) {
    store_in(arena, folder, "findings", finding);
}

static FindingList list_and_remove(Arena *arena, const CampaignFolder *folder) {
    Tally tally = tally_new();
    CampaignResults results;
    assert_true(campaign_results(arena, folder, &tally, &results, NULL));
    assert_int_equal(results.damage.count, 0);
    tally_free(&tally);
    folder_remove(folder->path);
    return results.findings;
}

static FindingList merge_twice(Arena *arena, const CampaignFolder *from, const CampaignFolder *into) {
    assert_true(campaign_merge(arena, from, into, NULL) && campaign_merge(arena, from, into, NULL));
    folder_remove(from->path);
    return list_and_remove(arena, into);
}

static size_t bugs_after_merge(Arena *arena, Finding theirs, Finding ours) {
    CampaignFolder from = new_campaign(arena), into = new_campaign(arena);
    store(arena, &from, theirs);
    store(arena, &into, ours);
    return merge_twice(arena, &from, &into).count;
}

TEST(a_shared_switch_alone_does_not_join_two_crashes) {
    Finding first = segfault(arena, "a", 0x10, "Branch relaxation", "udiv");
    assert_int_equal(bugs_after_merge(arena, first, segfault(arena, "b", 0x10, "Scheduler", "udiv")), 1);
    Finding other = segfault(arena, "b", 0x10, "Scheduler", "fsqrt");
    other.defect.signature = "abort";
    assert_int_equal(bugs_after_merge(arena, first, other), 2);
}

TEST(a_merge_keeps_two_bugs_of_one_id_that_have_no_switch) {
    Finding crash = segfault(arena, "a", 0, "Scheduler", "udiv");
    assert_int_equal(bugs_after_merge(arena, crash, crash), 1);
    assert_int_equal(bugs_after_merge(arena, crash, segfault(arena, "a", 0, "Scheduler", "fsqrt")), 2);
    Finding other = wrong_result(arena, "a", 0);
    other.cause.onset.instruction = "v_rcp";
    assert_int_equal(bugs_after_merge(arena, wrong_result(arena, "a", 0), other), 2);
}

TEST(findings_of_two_builds_are_told_apart_by_their_onsets) {
    Finding later = wrong_result(arena, "a", 0x20);
    later.build_id = "later";
    assert_int_equal(bugs_after_merge(arena, wrong_result(arena, "a", 0x10), later), 1);
    later.cause.onset.instruction = "v_rcp";
    assert_int_equal(bugs_after_merge(arena, wrong_result(arena, "a", 0x10), later), 2);
}

TEST(a_merge_joins_forms_that_have_no_switch) {
    Finding wider = wrong_result(arena, "b", 0);
    wider.identity = "error miscompile | SelectionDAG | gvn | ctpop udiv";
    wider.operations = wider.cause.onset.operations = "ctpop udiv";
    assert_int_equal(bugs_after_merge(arena, wrong_result(arena, "a", 0), wider), 1);
}

TEST(a_form_follows_its_bug_to_a_new_id) {
    CampaignFolder from = new_campaign(arena), into = new_campaign(arena);
    store(arena, &into, wrong_result(arena, "a", 0x10));
    store(arena, &from, wrong_result(arena, "a", 0x20));
    store(arena, &from, form_of("a", wrong_result(arena, "b", 0x20)));
    assert_int_equal(merge_twice(arena, &from, &into).count, 2);
}

TEST(a_merge_keeps_the_link_of_the_copy_that_it_drops) {
    for (unsigned instructions = 4; instructions <= 6; instructions++) {
        CampaignFolder linked = new_campaign(arena), plain = new_campaign(arena);
        Finding form = wrong_result(arena, "b", 0x20);
        store(arena, &linked, wrong_result(arena, "a", 0x10));
        store(arena, &linked, form_of("a", form));
        form.instructions = instructions;
        store(arena, &plain, form);
        FindingList bugs =
            instructions == 5 ? merge_twice(arena, &linked, &plain) : merge_twice(arena, &plain, &linked);
        assert_int_equal(bugs.count, 1);
    }
}

TEST(an_advisory_does_not_stand_for_an_error) {
    Finding error = wrong_result(arena, "a", 0);
    error.defect = defect_new(DEFECT_HAZARD, "m0-message", "too soon");
    error.defect.signature = "m0-message salu s_sendmsg";
    error.identity = identity_of(arena, &(Case){0}, &error.defect, NULL);
    Finding advisory = error;
    advisory.id = "b";
    advisory.defect.severity = SEVERITY_ADVISORY;
    assert_string_not_equal(identity_of(arena, &(Case){0}, &advisory.defect, NULL), error.identity);

    CampaignFolder folder = new_campaign(arena);
    store(arena, &folder, advisory); // under the identity that it once had
    store_in(arena, &folder, "pending", error);
    assert_int_equal(list_and_remove(arena, &folder).count, 2);
}

TEST(a_comparison_lists_the_forms_of_a_bug_once) {
    CampaignFolder folder = new_campaign(arena);
    Comparison comparison = {.tally = tally_new()};
    Finding smallest = form_of("b", wrong_result(arena, "c", 0x30));
    smallest.instructions = 2;
    store_in(arena, &folder, "after-only", wrong_result(arena, "a", 0x10));
    store_in(arena, &folder, "after-only", form_of("a", wrong_result(arena, "b", 0x20)));
    store_in(arena, &folder, "after-only", smallest);
    tally_add(&comparison.tally, "after-only", "a", 2);
    tally_add(&comparison.tally, "after-only", "c", 3);
    store_in(arena, &folder, "before-only", wrong_result(arena, "d", 0x40));
    store_in(arena, &folder, "before-only", form_of("d", wrong_result(arena, "e", 0x50)));
    tally_add(&comparison.tally, "both", "e", 1);
    assert_true(verdict_decide(arena, &(CompareConfig){.folder = folder.path}, &comparison, NULL));
    tally_free(&comparison.tally);
    folder_remove(folder.path);
    assert_int_equal(comparison.bugs.count, 2);
    const ComparedBug *bugs = comparison.bugs.items;
    assert_true(bugs[0].status == STATUS_NEW && bugs[0].finding.hits == 5);
    assert_string_equal(bugs[0].finding.id, "c");
    assert_int_equal(bugs[1].status, STATUS_UNCHANGED); // as one of its forms still fails
}

RUN_TESTS(CASE(a_shared_switch_alone_does_not_join_two_crashes),
          CASE(a_merge_keeps_two_bugs_of_one_id_that_have_no_switch),
          CASE(findings_of_two_builds_are_told_apart_by_their_onsets),
          CASE(a_merge_joins_forms_that_have_no_switch), CASE(a_form_follows_its_bug_to_a_new_id),
          CASE(a_merge_keeps_the_link_of_the_copy_that_it_drops),
          CASE(an_advisory_does_not_stand_for_an_error), CASE(a_comparison_lists_the_forms_of_a_bug_once))

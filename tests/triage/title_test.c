// The titles that a record gives by itself, as that of an older campaign must.
#include "fuzz/triage/title.h"
#include "tests/testing.h"

static Finding finding_of(DefectKind kind, const char *rule, const char *message) {
    return (Finding){.defect = defect_new(kind, rule, message), .operations = "", .reduced = true};
}

TEST(a_wrong_result_names_its_operations_and_its_pass) {
    Finding finding = finding_of(DEFECT_MISCOMPILE, "return", "lane 0 returns a wrong value");
    finding.operations = "amdgcn.ballot floor:64";
    finding.pass = "licm";
    assert_string_equal(title_of(arena, &finding), "Wrong result of ballot and 64-bit floor, after licm");
    finding.operations = "fmul:bf16";
    assert_string_equal(title_of(arena, &finding), "Wrong result of bf16 fmul, after licm");
    finding.pass = "instruction selection or a required pass";
    finding.reduced = false;
    finding.operations = "ceil floor rint fma";
    assert_string_equal(title_of(arena, &finding), "Wrong result");
}

TEST(a_crash_names_its_pass_once) {
    Finding finding = finding_of(DEFECT_CRASH, "signal", "segmentation fault in RegBankSelect");
    finding.defect.pass = "RegBankSelect";
    assert_string_equal(title_of(arena, &finding), "Crash in RegBankSelect: segmentation fault");
    finding.defect.message = "Bad machine code: Illegal instruction";
    assert_string_equal(title_of(arena, &finding),
                        "Bad machine code after RegBankSelect: Illegal instruction");
}

TEST(a_violation_names_its_kinds_of_instruction) {
    Finding finding = finding_of(DEFECT_WAITCNT, "wait-vm-raw", "a register is read too early");
    finding.defect.signature = "wait-vm-raw vmem valu";
    assert_string_equal(title_of(arena, &finding), "Missing wait: a register is read too early (vmem valu)");
    finding.title = "As it was stored";
    assert_string_equal(title_of(arena, &finding), "As it was stored");
}

TEST(a_guess_is_called_one) {
    Finding finding = finding_of(DEFECT_MISCOMPILE, "memory", "");
    finding.operations = "fadd";
    Whereabouts where = {{.mnemonic = "v_pk_add_f32", .guess = true}, .by_switch.pass = "SI Fold Operands"};
    assert_string_equal(title_from_trial(arena, &finding, &(Trial){0}, &where),
                        "Wrong result of fadd, probably at v_pk_add_f32, in SI Fold Operands");
}

RUN_TESTS(CASE(a_wrong_result_names_its_operations_and_its_pass), CASE(a_crash_names_its_pass_once),
          CASE(a_violation_names_its_kinds_of_instruction), CASE(a_guess_is_called_one))

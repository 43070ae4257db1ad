// A test in the style of update_llc_test_checks.py: the fixed compiler's instructions, one CHECK line each.
// With no fixed compiler, a crash needs only to compile, and other bugs are tested by the absence of the
// wrong code.
#include "backend/llvm/diagnosis.h"
#include "fuzz/report/check_lines.h"
#include "fuzz/report/export.h"
#include "fuzz/report/export_tidy.h"
#include "fuzz/triage/describe.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const Evidence *evidence;
    Backend *fixed;
    StringList *warnings;
    Error *error;
    Case *test; // with the text that the test will hold as its source
    int release;
    const char *flags; // beyond the target's
} LitTest;

static bool fails_by_itself(const Defect *defect) {
    return defect->kind == DEFECT_CRASH || defect->kind == DEFECT_HANG ||
           string_equal(defect->rule, RULE_DOES_NOT_ASSEMBLE);
}

static const char *assembly_of(const LitTest *lit, Backend *backend, Error *error) {
    StringList flags = split(lit->arena, lit->flags, " ");
    return backend_assembly(lit->arena, backend, lit->test, &flags, error);
}

static bool confirm_fixed(const LitTest *lit) {
    const char *name = backend_info(lit->fixed)->name;
    Case *test = case_with_flags(lit->arena, lit->test, export_backend_flags(lit->evidence->finding.backend));
    Standing standing;
    if (!bisect_standing(lit->arena, lit->fixed, test, &lit->evidence->finding.defect, &standing, lit->error))
        return false;
    if (standing == STANDING_UNCHECKED)
        VEC_PUSH(lit->arena, lit->warnings,
                 arena_printf(lit->arena, "the code of %s could not be checked", name));
    return standing == STANDING_GOOD || standing == STANDING_UNCHECKED ||
           fail(lit->error, "%s %s, so it cannot give the test's CHECK lines", name,
                standing == STANDING_BAD     ? "has the bug too"
                : standing == STANDING_OTHER ? "fails on this shader in another way"
                                             : "cannot compile this shader");
}

// An encoder's bug leaves the instructions as they were, and a wrong modifier only adds to a line's end. So
// then their bytes are checked too.
static const char *fixed_assembly(LitTest *lit) {
    Backend *bad = fails_by_itself(&lit->evidence->finding.defect) ? NULL : lit->evidence->backend;
    for (bool with_bytes = false;; with_bytes = true) {
        const char *right = assembly_of(lit, lit->fixed, lit->error);
        const char *wrong = right && bad ? assembly_of(lit, bad, NULL) : NULL;
        if (!wrong || check_lines_reject(lit->arena, right, wrong))
            return right;
        if (with_bytes) {
            fail(lit->error,
                 "the bad compiler prints the same instructions, so no CHECK line tells them apart");
            return NULL;
        }
        lit->flags = arena_printf(lit->arena, "%s -show-mc-encoding", lit->flags);
    }
}

static const char *shader_with_checks(LitTest *lit) {
    const Case *test = lit->test;
    if (test->source_kind == SOURCE_MIR)
        return test->source;
    if (!lit->fixed && fails_by_itself(&lit->evidence->finding.defect))
        return test->entry ? check_lines_insert_label(lit->arena, test->source, test->entry->name)
                           : test->source;
    const char *assembly =
        lit->fixed ? fixed_assembly(lit) : assembly_of(lit, lit->evidence->backend, lit->error);
    return assembly ? check_lines_insert(lit->arena, test->source, assembly, !lit->fixed) : NULL;
}

static void add_run_lines(Text *text, const LitTest *lit, const char *lead, const char *checker) {
    const Defect *defect = &lit->evidence->finding.defect;
    const Target *target = &lit->test->target;
    const char *input = lit->test->source_kind == SOURCE_MIR ? "%s -o -" : "< %s";
    const char *llc = export_llc_line(lit->arena, target, lit->release, lit->flags, input);
    text_printf(text, "%s RUN: %s%s\n", lead, llc, checker);
    // Some crashes are in the encoder, which text does not pass through.
    if (defect->kind == DEFECT_CRASH && !target->flags && !string_equal(defect->rule, RULE_MACHINE_VERIFIER))
        text_printf(text, "%s RUN: %s -filetype=obj > %%t.o\n", lead, llc);
    if (string_equal(defect->rule, RULE_DOES_NOT_ASSEMBLE))
        text_printf(text, "%s RUN: %s | llvm-mc %s -filetype=null\n", lead, llc,
                    export_target_flags(lit->arena, target, lit->release, "-triple"));
}

static const char *write_test(LitTest *lit) {
    const Finding *finding = &lit->evidence->finding;
    bool mir = lit->test->source_kind == SOURCE_MIR, alone = fails_by_itself(&finding->defect);
    if (mir && !alone) {
        fail(lit->error, "a test from MIR can check only that the compiler does not fail");
        return NULL;
    }
    if (lit->fixed && !confirm_fixed(lit))
        return NULL;
    const char *shader = shader_with_checks(lit);
    if (!shader)
        return NULL;
    bool negated = !lit->fixed && !alone, checked = !string_equal(shader, lit->test->source);
    const char *lead = mir ? "#" : ";";
    Text text = text_new(lit->arena);
    text_add(&text, lit->fixed && checked ? CHECK_LINES_NOTE : "");
    add_run_lines(&text, lit, lead, !checked ? "" : negated ? " > %t.s" : " | FileCheck %s");
    if (negated)
        text_add(&text, "; RUN: not FileCheck %s < %t.s\n");
    text_add_char(&text, '\n');
    export_add_comment(&text, lead,
                       arena_printf(lit->arena, "LLVM %s: %s", finding->version,
                                    describe_headline(lit->arena, &finding->defect)));
    if (defect_needs_run(&finding->defect))
        export_add_comment(&text, lead, finding->defect.detail);
    if (negated) {
        text_add(&text, "; The lines below are the wrong code. The test passes once it has changed.\n");
        VEC_PUSH(lit->arena, lit->warnings,
                 "this test only rules out today's wrong code; give a fixed compiler with --backend to check "
                 "for the right code");
    }
    text_add_char(&text, '\n');
    text_add(&text, shader);
    return text.data;
}

// Newer releases read older IR, so in the older dialect the bad compiler never fails merely because it cannot
// read the test. But the spellings from before the triple named the chip are deprecated or ignored since.
static int choose_release(Arena *arena, Backend *bad, Backend *fixed, StringList *warnings) {
    int of_bad = backend_dialect(bad ? bad : fixed), of_fixed = backend_dialect(fixed ? fixed : bad);
    if (of_bad >= RELEASE_CHIP_IN_TRIPLE || of_fixed < RELEASE_CHIP_IN_TRIPLE)
        return of_bad < of_fixed ? of_bad : of_fixed;
    VEC_PUSH(arena, warnings,
             arena_printf(arena, "the test is spelled for %s, and %s cannot read its triple",
                          backend_info(fixed)->name, backend_info(bad)->name));
    return of_fixed;
}

const char *export_lit(Arena *arena, const Evidence *evidence, Backend *fixed, StringList *warnings,
                       Error *error) {
    int release = choose_release(arena, evidence->backend, fixed, warnings);
    Case *test = export_tidy(arena, evidence, fixed, release, error);
    if (!test)
        return NULL;
    bool verifier = string_equal(evidence->finding.defect.rule, RULE_MACHINE_VERIFIER);
    const char *flags = arena_printf(arena, "%s%s", export_backend_flags(evidence->finding.backend),
                                     verifier ? " -verify-machineinstrs" : "");
    return write_test(&(LitTest){arena, evidence, fixed, warnings, error, test, release, flags});
}

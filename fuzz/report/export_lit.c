// A test in the style of update_llc_test_checks.py: the fixed compiler's instructions, one CHECK line each.
// With no fixed compiler, a crash needs only to compile, and other bugs are tested by the absence of the
// wrong code.
#include "backend/llvm/diagnosis.h"
#include "backend/llvm/llvm.h"
#include "fuzz/report/export.h"
#include "fuzz/triage/describe.h"
#include "fuzz/triage/same_bug.h"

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

// FileCheck reads {{ and [[ as patterns.
static void add_check(Text *text, const char *directive, const char *line) {
    text_printf(text, "; %-14s", directive);
    for (; *line; line++) {
        if (starts_with(line, "{{") || starts_with(line, "[["))
            text_printf(text, "{{\\%c}}", *line);
        else
            text_add_char(text, *line == '\t' ? ' ' : *line);
    }
    text_add_char(text, '\n');
}

// Each function's label, and with `bodies` its instructions and block labels.
static const char *checks_for(Arena *arena, const char *assembly, bool bodies) {
    Text text = text_new(arena);
    const char *label = NULL;
    bool inside = false, adjacent = false;
    for (const char *next = assembly; *next;) {
        const char *start = next + strspn(next, " \t");
        const char *line = arena_strndup(arena, start, strcspn(start, "\n"));
        next = start + strlen(line) + (start[strlen(line)] == '\n');
        const char *typed = after_prefix(line, ".type\t");
        if (typed && ends_with(typed, ",@function"))
            label = arena_printf(arena, "%.*s:", (int)(strlen(typed) - strlen(",@function")), typed);
        bool code =
            *line && *line != ';' && (*line != '.' || starts_with(line, ".LBB")) && !strstr(line, " = ");
        if (label && starts_with(line, label))
            add_check(&text, "CHECK-LABEL:", label);
        else if (inside && code && bodies)
            add_check(&text, adjacent ? "CHECK-NEXT:" : "CHECK:", line);
        adjacent = inside && code;
        inside = (inside || (label && starts_with(line, label))) && !starts_with(line, ".Lfunc_end");
    }
    return text.data;
}

static const char *checks_of(const LitTest *lit, Backend *backend, bool bodies) {
    StringList flags = split(lit->arena, lit->flags, " ");
    const char *assembly = backend_assembly(lit->arena, backend, lit->test, &flags, lit->error);
    return assembly ? checks_for(lit->arena, assembly, bodies) : NULL;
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

// An encoder's bug leaves the instructions as they were, so then their bytes are checked too.
static const char *checks_from_fix(LitTest *lit) {
    Backend *bad = lit->evidence->backend;
    for (bool with_bytes = false;; with_bytes = true) {
        const char *checks = checks_of(lit, lit->fixed, true);
        if (!checks || !bad || fails_by_itself(&lit->evidence->finding.defect) ||
            !string_equal(checks, checks_of(lit, bad, true)))
            return checks;
        if (with_bytes) {
            fail(lit->error, "both compilers print the same instructions, so no CHECK line tells them apart");
            return NULL;
        }
        lit->flags = arena_printf(lit->arena, "%s -show-mc-encoding", lit->flags);
    }
}

static const char *labels_of_module(const LitTest *lit) {
    Text text = text_new(lit->arena);
    if (lit->test->entry)
        add_check(&text, "CHECK-LABEL:", arena_printf(lit->arena, "%s:", lit->test->entry->name));
    return text.data;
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
        text_printf(text, "%s RUN: %s | llvm-mc -triple=%s -mcpu=%s -mattr=%s -filetype=null\n", lead, llc,
                    target_triple(lit->arena, target, lit->release), target->chip->name,
                    target_features(lit->arena, target));
}

// The checks go under the first `define`, where the update script keeps them.
static void add_shader(Text *text, const char *shader, const char *checks) {
    const char *define = starts_with(shader, "define ") ? shader : strstr(shader, "\ndefine ");
    const char *body = define ? strstr(define, "{\n") : NULL;
    size_t head = body ? (size_t)(body + 2 - shader) : 0;
    text_add_bytes(text, shader, head);
    text_printf(text, "%s%s", checks, shader + head);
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
    const char *checks = mir          ? ""
                         : lit->fixed ? checks_from_fix(lit)
                         : alone      ? labels_of_module(lit)
                                      : checks_of(lit, lit->evidence->backend, true);
    if (!checks)
        return NULL;
    bool negated = !lit->fixed && !alone;
    const char *lead = mir ? "#" : ";";
    Text text = text_new(lit->arena);
    add_run_lines(&text, lit, lead, !*checks ? "" : negated ? " > %t.s" : " | FileCheck %s");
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
    add_shader(&text, lit->test->source, checks);
    return text.data;
}

const char *export_lit(Arena *arena, const Evidence *evidence, Backend *fixed, StringList *warnings,
                       Error *error) {
    // Newer releases read older IR, so the bad compiler never fails merely because it cannot read the test.
    int release = backend_dialect(evidence->backend ? evidence->backend : fixed);
    if (fixed && backend_dialect(fixed) < release)
        release = backend_dialect(fixed);
    Case *test = case_with_flags(arena, evidence->test, NULL);
    test->source = export_shader(arena, evidence->test, release, error);
    if (!test->source)
        return NULL;
    test->source_size = strlen(test->source);
    bool verifier = string_equal(evidence->finding.defect.rule, RULE_MACHINE_VERIFIER);
    const char *flags = arena_printf(arena, "%s%s", export_backend_flags(evidence->finding.backend),
                                     verifier ? " -verify-machineinstrs" : "");
    return write_test(&(LitTest){arena, evidence, fixed, warnings, error, test, release, flags});
}

#include "fuzz/report/export.h"
#include "fuzz/triage/describe.h"
#include "fuzz/triage/symptom.h"
#include "fuzz/triage/title.h"
#include "fuzz/triage/triage.h"

#include <string.h>

enum { LISTING_SHOWN_WHOLE = 60 }; // lines

static void add_title(Text *text, const Evidence *evidence) {
    const Target *target = &evidence->test->target;
    text_printf(text, "# %s%s %s (%s)\n\n%s\n\n",
                backend_info(evidence->backend)->family == BACKEND_ACO ? "aco:" : "[AMDGPU]",
                target->global_isel ? "[GlobalISel]" : "", evidence->finding.title, target->chip->name,
                describe_headline(text->arena, &evidence->finding.defect));
}

static void add_facts(Text *text, const Evidence *evidence, const Culprit *culprit,
                      const StringList *switches, const Whereabouts *where) {
    Arena *arena = text->arena;
    const Finding *finding = &evidence->finding;
    text_printf(text, "- Version: %s %s\n", backend_family_name(backend_info(evidence->backend)->family),
                backend_info(evidence->backend)->version);
    text_printf(text, "- Target: %s\n", target_describe(arena, &evidence->test->target));
    if (culprit->pass)
        text_printf(text, "- Pass: %s (%s)\n", culprit->pass, culprit_evidence(arena, culprit));
    describe_add_cause(text, finding, where);
    if (switches->count)
        text_printf(text, "- Avoided by any of: `%s`\n", join(arena, switches, "`, `"));
    if (finding->upstream)
        text_printf(text, "- Looks like %s\n", finding->upstream);
}

// An issue reads better with assembly than with an object, but an encoder's bug shows only in the object.
static bool choose_options(Arena *arena, const Evidence *evidence, CompileOptions *chosen, Error *error) {
    TrialOptions options = symptom_options(&evidence->finding.defect);
    options.compile.text = true;
    Trial trial;
    if (!trial_run(arena, evidence->backend, &evidence->test, 1, &options, &trial, error))
        return false;
    *chosen = options.compile;
    chosen->text = same_symptom(&evidence->finding.defect, &trial) != NULL;
    return true;
}

static bool add_reproducer(Text *text, const Evidence *evidence, Error *error) {
    Arena *arena = text->arena;
    const Case *test = evidence->test;
    bool mir = test->source && test->source_kind == SOURCE_MIR;
    const char *name = mir ? "bug.mir" : "bug.ll";
    const char *shader = export_shader(arena, test, backend_dialect(evidence->backend), error);
    CompileOptions options;
    if (!shader || !choose_options(arena, evidence, &options, error))
        return false;
    InputFileList files;
    if (!backend_inputs(arena, evidence->backend, test, name, &files, error))
        return false;
    text_add(text, "\n## Reproducer\n\n");
    if (files.count)
        text_add(text, "In short, as LLVM IR:\n\n");
    else
        text_printf(text, "`%s`:\n\n", name);
    describe_add_block(text, mir ? "yaml" : "llvm", shader);
    VEC_EACH (file, &files) {
        text_printf(text, file->is_stock ? "\n<details><summary>%s</summary>\n\n" : "\n`%s`:\n\n",
                    file->name);
        describe_add_block(text, file->language, file->text);
        text_add(text, file->is_stock ? "\n</details>\n" : "");
    }
    text_add_char(text, '\n');
    describe_add_block(text, "sh", backend_command(arena, evidence->backend, &test->target, name, &options));
    return true;
}

static size_t line_count(const char *text) {
    size_t count = 0;
    while ((text = strchr(text, '\n')))
        count++, text++;
    return count;
}

static void add_code(Text *text, const Evidence *evidence, const Blame *blame) {
    unsigned marked_line;
    const char *code =
        describe_code(text->arena, &evidence->trial, &evidence->finding.defect, blame, &marked_line);
    if (!code)
        return;
    text_add(text, "\n## Machine code\n\n");
    if (line_count(code) <= LISTING_SHOWN_WHOLE) {
        describe_add_block(text, "asm", code);
        return;
    }
    if (marked_line)
        describe_add_block(text, "asm", describe_excerpt(text->arena, code));
    text_add(text, "\n<details><summary>The whole function</summary>\n\n");
    describe_add_block(text, "asm", code);
    text_add(text, "\n</details>\n");
}

static bool add_releases(Text *text, const Evidence *evidence, const BackendOptions *options, Error *error) {
    Arena *arena = text->arena;
    const BackendInfo *own = backend_info(evidence->backend);
    StringList specs = backend_releases(arena, own->family);
    if (!strings_contain(&specs, own->name))
        VEC_PUSH(arena, &specs, own->name);
    BisectTable table;
    if (!bisect_table(arena, &specs, options, evidence->test, &evidence->finding.defect, &table, error))
        return false;
    text_printf(text, "\n## Releases and chips\n\nOn %s, %s.\n\n%s", evidence->test->target.chip->name,
                bisect_table_summary(arena, &table), bisect_table_text(arena, &table));
    return true;
}

static bool find_cause(Arena *arena, Evidence *evidence, const Culprit *culprit, Error *error) {
    Specimen specimen = specimen_new(arena, evidence->backend, &evidence->trial, &evidence->finding.defect);
    evidence->finding.pass = specimen.finding.pass = culprit->pass;
    evidence->finding.reduced = true; // whoever exports it says so
    if (!triage_find_cause(arena, evidence->backend, &specimen, error))
        return false;
    evidence->finding.cause = specimen.finding.cause;
    return true;
}

const char *export_issue(Arena *arena, Evidence *evidence, const BackendOptions *options, Error *error) {
    const Defect *defect = &evidence->finding.defect;
    Culprit culprit;
    StringList switches = {0};
    if (!bisect_pass(arena, evidence->backend, evidence->test, defect, &culprit, error) ||
        !bisect_flags(arena, evidence->backend, evidence->test, defect, &switches, error) ||
        !find_cause(arena, evidence, &culprit, error))
        return NULL;
    Whereabouts where =
        whereabouts_of(arena, evidence->backend, &evidence->finding, &evidence->trial, &culprit);
    evidence->finding.title = title_from_trial(arena, &evidence->finding, &evidence->trial, &where);
    Text text = text_new(arena);
    add_title(&text, evidence);
    add_facts(&text, evidence, &culprit, &switches, &where);
    if (!add_reproducer(&text, evidence, error))
        return NULL;
    bool in_compiler = defect->kind == DEFECT_CRASH || defect->kind == DEFECT_HANG;
    if (defect->detail) {
        text_printf(&text, "\n## %s\n\n",
                    in_compiler                ? "Output"
                    : defect_needs_run(defect) ? "Inputs, expected and actual"
                                               : "What is wrong");
        describe_add_block(&text, "", defect->detail);
    }
    describe_add_blame(&text, &where.blame);
    add_code(&text, evidence, &where.blame);
    describe_add_changes(&text, &evidence->finding, &where);
    if (!add_releases(&text, evidence, options, error))
        return NULL;
    text_printf(&text, "\nFound by wavefuzz%s.\n",
                in_compiler ? "" : ", on a CPU: not confirmed on hardware");
    return text.data;
}

// causes_bench BACKEND FILE...: scores the cause finder on reproducers that are named BUG.ll or BUG.FORM.ll.
// docs/measurements.md has the method. Files that do not fail on the backend as their header says are left
// out.
#include "core/support/clock.h"
#include "core/support/file.h"
#include "fuzz/triage/kinship.h"
#include "fuzz/triage/operations.h"
#include "fuzz/triage/switches.h"
#include "fuzz/triage/triage.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *file, *bug;
    const char *fate; // its bug, and on which of the later releases it is bad
    Specimen specimen;
    Cause met;    // the switches of all files that it comes by
    size_t group; // the first form of its bug that it is joined with
} Form;

typedef VEC(Form) FormList;

static const Defect *shown_defect(Arena *arena, const Case *test, const Trial *trial) {
    const char *line = strstr(test->source, "; shows: ");
    const char *shows =
        line ? arena_strndup(arena, line + strlen("; shows: "), strcspn(line, "\n") - strlen("; shows: "))
             : "*";
    VEC_EACH (defect, &trial->defects)
        if (is_listed(defect->kind == DEFECT_MISCOMPILE ? "miscompile" : defect->rule, shows))
            return defect;
    return NULL;
}

static void add_form(Arena *arena, Backend *backend, const char *path, FormList *forms) {
    CaseList cases = {0};
    Trial trial;
    TrialOptions options = {.compile = {.verify_machine = true, .check_encoding = true}};
    if (!case_load(arena, path, &(TargetFlags){0}, &cases, NULL) ||
        !backend_supports(backend, &cases.items[0]->target, NULL) ||
        !trial_run(arena, backend, cases.items, 1, &options, &trial, NULL))
        return;
    const Defect *defect = shown_defect(arena, cases.items[0], &trial);
    if (!defect || !known_was_bad_on(cases.items[0], backend_dialect(backend)))
        return;
    const char *file = path_name(path);
    const char *bug = arena_strndup(arena, file, strcspn(file, "."));
    Form form = {file, bug,
                 arena_printf(arena, "%s %d %d", bug, known_was_bad_on(cases.items[0], 23),
                              known_was_bad_on(cases.items[0], 24)),
                 specimen_new(arena, backend, &trial, defect), .group = forms->count};
    specimen_identify(&form.specimen, backend);
    triage_find_cause(arena, backend, &form.specimen, NULL);
    const Finding *finding = &form.specimen.finding;
    printf("file %s: %s; %s; %s\n", file, finding->identity,
           finding->cause.place ? finding->cause.place : "no switch",
           finding->cause.step.name ? finding->cause.step.name : "no step");
    fflush(stdout);
    VEC_PUSH(arena, forms, form);
}

static void find_switches_met(Arena *arena, Backend *backend, FormList *forms) {
    SwitchList all = {0};
    VEC_EACH (form, forms)
        VEC_EACH (change, &form->specimen.finding.cause.switches)
            VEC_PUSH(arena, &all, *change);
    VEC_EACH (form, forms)
        if (defect_may_have_switch(&form->specimen.finding.defect))
            form->met.switches =
                switches_met(arena, backend, form->specimen.test, &form->specimen.finding.defect, all);
}

// A switch that a shader does not come by cannot cure it, which saves most of the compilations.
static Kinship kinship(Arena *arena, Backend *backend, const Form *own, Form *other) {
    const Finding *a = &own->specimen.finding, *b = &other->specimen.finding;
    bool hopeless =
        a->cause.switches.count && !causes_share_switch(&a->cause, &other->met, false) &&
        !string_equal(a->identity, b->identity) &&
        !string_equal(operations_core(arena, a->operations), operations_core(arena, b->operations));
    if (hopeless)
        return KINSHIP_DIFFERENT;
    return (string_equal(own->bug, other->bug) ? kinship_of : kinship_with_known)(backend, &own->specimen,
                                                                                  &other->specimen);
}

// Each form joins the first earlier one of its bug that it is found to be, as in a campaign. Gives the bugs
// that take another's name.
static StringList compare_all(Arena *arena, Backend *backend, FormList *forms) {
    StringList mistaken = {0};
    VEC_EACH (own, forms) {
        VEC_EACH (other, forms) {
            if (own == other || kinship(arena, backend, own, other) != KINSHIP_SAME)
                continue;
            printf("same %s %s\n", own->file, other->file);
            if (!string_equal(own->bug, other->bug))
                strings_add_once(arena, &mistaken, own->bug);
            else if (other < own && &forms->items[own->group] == own && string_equal(own->fate, other->fate))
                own->group = other->group;
        }
    }
    return mistaken;
}

static void print_score(Arena *arena, const FormList *forms, const StringList *mistaken) {
    StringList bugs = {0};
    size_t groups = 0, wrong = 0, with_switch = 0, with_either = 0;
    VEC_EACH (form, forms) {
        const Finding *finding = &form->specimen.finding;
        strings_add_once(arena, &bugs, form->fate);
        groups += &forms->items[form->group] == form;
        if (finding->defect.kind != DEFECT_MISCOMPILE)
            continue;
        wrong++;
        with_switch += finding->cause.switches.count > 0;
        with_either += finding->cause.switches.count || finding->cause.step.name;
    }
    printf("%zu files of %zu bugs fail; %zu bugs take another's name\n", forms->count, bugs.count,
           mistaken->count);
    puts(join(arena, mistaken, " "));
    printf("the forms of a bug fall into %.2f findings\n", (double)groups / (double)bugs.count);
    printf("of %zu miscompiles, %zu have a switch, and %zu a switch or a step\n", wrong, with_switch,
           with_either);
}

int main(int argc, char **argv) {
    Error error = {"usage: causes_bench BACKEND FILE..."};
    Backend *backend = argc > 2 ? backend_open(argv[1], &(BackendOptions){.cpu_limit = 1}, &error) : NULL;
    if (!backend) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    Arena *arena = arena_new();
    FormList forms = {0};
    for (int i = 2; i < argc; i++)
        add_form(arena, backend, argv[i], &forms);
    printf("%.1f CPU seconds a file\n", clock_cpu_tree() / (double)forms.count);
    find_switches_met(arena, backend, &forms);
    StringList mistaken = compare_all(arena, backend, &forms);
    print_score(arena, &forms, &mistaken);
    backend_close(backend);
    arena_free(arena);
    return 0;
}

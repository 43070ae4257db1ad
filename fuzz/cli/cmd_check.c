#include "backend/llvm/releases.h"
#include "core/isa/assembly.h"
#include "core/support/clock.h"
#include "core/support/file.h"
#include "core/support/hash.h"
#include "core/support/terminal.h"
#include "fuzz/cli/common.h"
#include "fuzz/cli/launch.h"
#include "fuzz/cli/same_as.h"
#include "fuzz/mir_twin.h"
#include "fuzz/report/scope.h"
#include "fuzz/triage/describe.h"
#include "fuzz/triage/symptom.h"
#include "fuzz/triage/title.h"
#include "fuzz/triage/triage.h"

enum { EXIT_GIT_SKIP = 125 };

typedef struct {
    const Args *args;
    Arena *arena;
    TrialOptions options;
    TargetFlags target;   // what overrides that of each file
    const Text *assembly; // what the file of --asm holds, or NULL
    const char *spec;
    Backend *backend; // opened for `spec`
    KnownBugs *known;
    FindingList findings;
    json_t *files;
    Tally tally;
    bool failed, incomplete;
} Check;

static bool use_backend(Check *check, const char *spec, Error *error) {
    if (check->backend && string_equal(spec, check->spec))
        return true;
    if (check->backend)
        backend_close(check->backend);
    check->spec = spec;
    check->backend = cli_open_backend(check->args, spec, error);
    if (!check->backend)
        return false;
    StringList folders = cli_known_folders(check->args);
    check->known = known_load(check->arena, &folders, error);
    return check->known != NULL;
}

static const Capabilities *compiler_of(const Check *check) {
    Capabilities unnamed = llvm_capabilities(LLVM_NEWEST);
    return check->backend ? backend_capabilities(check->backend)
                          : arena_copy(check->arena, &unnamed, sizeof unnamed);
}

static bool trial_of_assembly(Check *check, const char *path, const Case *test, Trial *trial, Error *error) {
    CodeHints hints = {test->target.chip, test->target.wave_size};
    Compiled compiled = {.program = cli_read_code(check->arena, path, *check->assembly, hints, error)};
    if (!compiled.program)
        return false;
    if (test->entry && !program_find(compiled.program, test->entry->name))
        return fail(error, "%s has no function named %s", path, test->entry->name);
    *trial = trial_check(check->arena, test, &compiled, compiler_of(check), &check->options);
    return true;
}

// A test that says `not llc` wants the compiler to decline it. A signal or a broken rule is no way to.
static bool fails_as_expected(const Case *test, const Compiled *compiled) {
    VEC_EACH (defect, &compiled->defects)
        if (string_equal(defect->rule, "compiler-error") || string_equal(defect->rule, "fatal-error"))
            return test->expects_failure;
    return false;
}

static bool run_trial(Check *check, Case *test, Trial *trial, Error *error) {
    const char *assembly = args_value(check->args, "--asm", NULL);
    if (assembly)
        return trial_of_assembly(check, assembly, test, trial, error);
    if (!cli_trial_with(check->arena, check->backend, test, &check->options, trial, error))
        return false;
    if (fails_as_expected(test, &trial->compiled))
        *trial = (Trial){.outcome = OUTCOME_NOT_COMPILED,
                         .reason = arena_printf(check->arena, "llc fails, as the RUN line expects: %s",
                                                trial->compiled.reason),
                         .judged = test};
    return true;
}

static Finding finding_for(Check *check, const Trial *trial, const Defect *defect) {
    const char *assembly = args_value(check->args, "--asm", NULL);
    if (!assembly)
        return finding_new(check->arena, backend_info(check->backend), trial, defect, NULL);
    Finding finding = finding_new(check->arena, &(BackendInfo){.name = assembly}, trial, defect, NULL);
    const MachineFunction *function =
        defect->function ? program_find(trial->compiled.program, defect->function) : NULL;
    finding.line = function && defect->inst != NO_INST ? function->insts.items[defect->inst].line : 0;
    return finding;
}

// Gives the finding its title, and the line of its first wrong instruction.
static Blame locate(Check *check, const Trial *trial, Finding *finding) {
    Arena *arena = check->arena;
    Whereabouts where = {check->assembly
                             ? blame_find(arena, trial, &finding->defect, NULL, compiler_of(check))
                             : blame_with_backend(arena, check->backend, trial, &finding->defect, NULL)};
    finding->title = title_from_trial(arena, finding, trial, &where);
    if (where.blame.inst != NO_INST && check->assembly)
        finding->line =
            program_find(trial->compiled.program, where.blame.function)->insts.items[where.blame.inst].line;
    else if (where.blame.inst != NO_INST)
        describe_code(arena, trial, &finding->defect, &where.blame, &finding->line);
    return where.blame;
}

// Two files may share an id and have different bugs, so one's label must not stand for the other.
static bool add_distinct(Check *check, const Finding *finding, bool labelled) {
    VEC_EACH (earlier, &check->findings)
        if (string_equal(earlier->id, finding->id) &&
            (!labelled || string_equal(earlier->known, finding->known))) {
            earlier->hits++;
            return earlier->path != finding->path;
        }
    VEC_PUSH(check->arena, &check->findings, *finding);
    return true;
}

static void print_indented(Arena *arena, const char *text) {
    StringList lines = split(arena, text ? text : "", "\n");
    VEC_EACH (line, &lines)
        printf("    %s\n", *line);
}

static void print_finding(Arena *arena, const Trial *trial, const Finding *finding, const Blame *blame) {
    printf("  %s\n    %s\n", terminal_paint(arena, stdout, COLOUR_BOLD, finding->title),
           describe_headline(arena, &finding->defect));
    if (finding->defect.function && trial->compiled.program && trial->compiled.program->functions.count > 1)
        printf("    in @%s\n", finding->defect.function);
    if (finding->known)
        printf("    known as %s%s%s\n", finding->known, finding->upstream ? " " : "",
               finding->upstream ? finding->upstream : "");
    if (finding->alike.count)
        printf("    may be the same as %s\n", join(arena, &finding->alike, ", "));
    print_indented(arena, finding->defect.detail);
    print_indented(arena, describe_blame(arena, blame));
    unsigned line;
    const char *code = describe_code(arena, trial, &finding->defect, blame, &line);
    if (line)
        print_indented(arena, describe_excerpt(arena, code));
}

static const char *verdict_of(const Trial *trial) {
    return trial->outcome == OUTCOME_PASS      ? "pass"
           : trial->outcome == OUTCOME_FINDING ? "fail"
                                               : "incomplete";
}

static void print_verdict(Arena *arena, const Case *test, const Trial *trial) {
    Colour colour = trial->outcome == OUTCOME_PASS      ? COLOUR_GREEN
                    : trial->outcome == OUTCOME_FINDING ? COLOUR_RED
                                                        : COLOUR_YELLOW;
    printf("%s (%s): %s", test->path, target_describe(arena, &test->target),
           terminal_paint(arena, stdout, colour, verdict_of(trial)));
    if (trial->outcome == OUTCOME_PASS)
        printf(": verified, and equal on %u of %u input sets%s", trial->inputs_compared, trial->inputs,
               trial->inputs_compared < trial->inputs ? "; the rest define nothing to compare" : "");
    else if (trial->outcome != OUTCOME_FINDING)
        printf(": %s: %s", outcome_name(trial->outcome), trial->reason);
    if (trial->entries.count > 1 && trial->entries.with_gap && trial->outcome != OUTCOME_FINDING)
        printf(", in @%s; %zu of %zu functions were compared", trial->entries.with_gap,
               trial->entries.compared, trial->entries.count);
    putchar('\n');
    scope_print(arena, trial);
}

static bool was_recorded(const json_t *findings, const Finding *finding) {
    for (size_t i = 0; i < json_array_size(findings); i++)
        if (string_equal(json_string_value(json_object_get(json_array_get(findings, i), "id")), finding->id))
            return true;
    return false;
}

// As the compiler's complaint follows from the illegal instruction that it is about.
static bool follows_from_first(Arena *arena, const Trial *trial, const Defect *defect) {
    DefectList distinct = trial_distinct_defects(arena, trial);
    VEC_EACH (other, &distinct)
        if (string_equal(other->signature, defect->signature))
            return false;
    return defect->kind != DEFECT_WAITCNT && !defect_needs_run(defect);
}

static void take_label(Finding *finding, const Finding *other) {
    finding->known = other->known;
    finding->upstream = other->upstream;
}

// The defects of one mistake share a label, whichever of them earns it. The verdict stands without any.
static void label(Check *check, const Trial *trial, const Finding *first, Finding *finding) {
    if (check->assembly)
        return;
    if (first && follows_from_first(check->arena, trial, &finding->defect)) {
        take_label(finding, first);
        return;
    }
    triage_label(check->arena, check->known, check->backend, trial, finding, NULL);
    VEC_EACH (defect, &trial->defects) {
        if (first || finding->known || !follows_from_first(check->arena, trial, defect))
            continue;
        Finding consequence = finding_for(check, trial, defect);
        triage_label(check->arena, check->known, check->backend, trial, &consequence, NULL);
        take_label(finding, &consequence);
    }
}

// `own` gets them as this case shows them, whichever file had them first.
static void record_findings(Check *check, const Trial *trial, json_t *own) {
    check->failed |= trial->outcome == OUTCOME_FINDING;
    const Finding *first = NULL;
    VEC_EACH (defect, &trial->defects) {
        Finding finding = finding_for(check, trial, defect);
        if (defect_needs_run(defect) && trial->entries.count > 1) // its identity is that of the whole file
            finding.id =
                hash_name(check->arena, hash_pair(hash_string(finding.id), hash_string(defect->function)));
        bool is_first = !was_recorded(own, &finding);
        if (is_first)
            label(check, trial, first, &finding);
        first = first ? first : arena_copy(check->arena, &finding, sizeof finding);
        Blame blame = locate(check, trial, &finding);
        if (is_first)
            json_array_append_new(own, finding_json(check->arena, &finding));
        if (add_distinct(check, &finding, is_first) && !check->args->json)
            print_finding(check->arena, trial, &finding, &blame);
    }
}

// A trial ends at the first function that goes wrong. The user wants to hear of the others too.
static void run_later_entries(Check *check, const Case *test, const Trial *first, json_t *own) {
    TrialOptions options = check->options;
    for (options.first_entry = first->entries.next; options.first_entry < first->entries.count;) {
        Trial later = trial_check(check->arena, test, &first->compiled, compiler_of(check), &options);
        DefectList of_run = {0};
        VEC_EACH (defect, &later.defects)
            if (defect_needs_run(defect))
                VEC_PUSH(check->arena, &of_run, *defect);
        later.defects = of_run;
        record_findings(check, &later, own);
        check->incomplete |= later.reason != NULL;
        options.first_entry = later.entries.next;
    }
}

static void record(Check *check, const Case *test, const Trial *trial) {
    tally_trial(check->arena, &check->tally, trial);
    check->incomplete |= trial->outcome != OUTCOME_FINDING && trial->outcome != OUTCOME_PASS;
    json_t *file = json_pack("{s:o, s:s, s:s, s:s, s:o}", "path", json_text(test->path), "target",
                             target_describe(check->arena, &test->target), "verdict", verdict_of(trial),
                             "outcome", outcome_name(trial->outcome), "reason", json_text(trial->reason));
    scope_add_json(check->arena, file, trial);
    json_array_append_new(check->files, file);
    if (!check->args->json)
        print_verdict(check->arena, test, trial);
    json_t *own = json_array();
    record_findings(check, trial, own);
    run_later_entries(check, test, trial, own);
    json_object_set_new(file, "findings", own);
}

static bool check_file(Check *check, const char *path, Error *error) {
    Subject subject;
    Args args = *check->args;
    args.target = check->target;
    if (!cli_load_subject(&args, path, &subject, error))
        return false;
    check->options.code_is_due = subject.finding && symptom_options(&subject.finding->defect).code_is_due;
    check->options.races_count = !subject.finding;
    bool needs_backend = !check->assembly || args_has(check->args, "--backend");
    if (needs_backend && !use_backend(check, cli_backend_spec(check->args, &subject, error), error))
        return false;
    VEC_EACH (test, &subject.cases) {
        Trial trial;
        Case *checked = *test;
        if (!cli_apply_launch(check->arena, checked, &check->options.launch, error) ||
            !run_trial(check, checked, &trial, error) ||
            (!check->assembly &&
             !mir_try_twin(check->arena, check->backend, &check->options, &checked, &trial, error)))
            return false;
        record(check, checked, &trial);
    }
    return true;
}

// Code that says what it was compiled for is judged as that, unless a flag says otherwise.
static bool read_assembly(Check *check, const char *path, Error *error) {
    if (check->args->files.count > 1)
        return fail(error, "--asm is the code of one shader, so give one file");
    Text *contents = ARENA_NEW(check->arena, Text);
    check->assembly = contents;
    if (!file_read(check->arena, path, contents, error))
        return false;
    TargetFlags named = {0};
    if (starts_with(contents->data, "\177ELF")) {
        const Program *program = cli_read_code(check->arena, path, *contents, (CodeHints){0}, error);
        if (!program)
            return false;
        VEC_PUSH(check->arena, &named.chips, program->chip);
        if (program->functions.count && !program->assumptions.count)
            named.wave_size = program->functions.items[0].wave_size;
    } else if (file_decode_text(path, contents, error)) {
        named = assembly_target(check->arena, contents->data);
    } else {
        return false;
    }
    check->target = target_flags_override(named, &check->args->target);
    return true;
}

static bool read_options(Check *check, Error *error) {
    FeatureChoice features = {0};
    const char *list = args_value(check->args, "--features", NULL);
    if (list && !features_parse(list, &features, error))
        return false;
    bool advisory = args_has(check->args, "--advisory");
    check->options = (TrialOptions){.compile = {.verify_machine = true, .check_encoding = true},
                                    .verify.advisory = advisory,
                                    .disputed = advisory || features_probe_disputed(&features)};
    const char *assembly = args_value(check->args, "--asm", NULL);
    return cli_launch(check->args, &check->options.launch, error) &&
           (!assembly || read_assembly(check, assembly, error));
}

static int finish(Check *check, double started) {
    int status = check->failed ? EXIT_FINDING : check->incomplete ? EXIT_INCOMPLETE : EXIT_CLEAN;
    if (!check->args->json)
        return status;
    cli_tally_time(&check->tally, started);
    json_t *result = cli_findings_json(check->arena, status, &check->findings, &check->tally);
    json_object_set(result, "files", check->files);
    json_print(result);
    return status;
}

static int check_files(const Args *args) {
    double started = clock_now();
    Check check = {.args = args,
                   .arena = args->arena,
                   .target = args->target,
                   .files = json_array(),
                   .tally = tally_new()};
    Error error;
    bool ok = read_options(&check, &error);
    VEC_EACH (path, &args->files)
        ok = ok && check_file(&check, *path, &error);
    if (check.backend)
        backend_close(check.backend);
    int status = ok ? finish(&check, started) : cli_fail(args, &error);
    json_decref(check.files);
    tally_free(&check.tally);
    return status;
}

static int run_check(const Args *args) {
    int status = args_has(args, "--same-as") ? cli_check_same_as(args) : check_files(args);
    bool cannot_tell = status == EXIT_USAGE || status == EXIT_INCOMPLETE;
    return cannot_tell && args_has(args, "--git-bisect") ? EXIT_GIT_SKIP : status;
}

const CliCommand check_command = {
    .name = "check",
    .operands = "FILE.ll|FILE.bc|FINDING...",
    .min_files = 1,
    .max_files = ANY_NUMBER,
    .summary = "Compile shaders, verify their code, and compare it with the IR",
    .example = "wavefuzz check shader.ll --backend llvm-19 -mcpu=gfx1030",
    .groups = TAKES_COMPILER,
    .options =
        (const Option[]){
            {"--asm", "FILE.s|FILE.o", "check this machine code instead of compiling"},
            LAUNCH_OPTIONS,
            {"--same-as", "FILE.ll|FINDING",
             "exit 0 only if it shows that bug: a test for llvm-reduce and C-Vise"},
            {"--git-bisect", NULL, "exit as `git bisect run` wants: 0 good, 1 bad, 125 cannot tell"},
            {"--advisory", NULL, "also show advisories and disputed behaviour"},
            {"--features", "disputed", "also show disputed behaviour"},
            {"--known", "DIR", "a further folder of known bugs"},
            {"--no-known", NULL, "leave out the known bugs that come with wavefuzz"},
            {0},
        },
    .run = run_check,
};

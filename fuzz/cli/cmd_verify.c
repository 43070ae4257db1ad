#include "backend/llvm/decoders.h"
#include "backend/llvm/locate.h"
#include "core/isa/code_file.h"
#include "core/support/clock.h"
#include "fuzz/cli/common.h"
#include "fuzz/report/digest.h"
#include "oracle/verify/rule.h"

enum { LISTED_AS_TEXT = 20 }; // of each rule; programs get every one

typedef struct {
    const Args *args;
    VerifyOptions options;
    CodeFileOptions reading;
    bool sarif;
    Digest *digest;
    json_t *results;     // for --json or --sarif
    json_t *gaps;        // what could not be checked
    json_t *assumptions; // what had to be guessed
    size_t functions, incomplete_functions, instructions, errors, advisories;
} Verify;

static bool prints_text(const Verify *verify) {
    return !verify->sarif && !verify->args->json;
}

static bool read_rule_names(const Args *args, const char *option, StringList *names, Error *error) {
    StringList values = args_values(args, option);
    *names = split(args->arena, join(args->arena, &values, ","), ",");
    VEC_EACH (name, names)
        if (!rule_find(*name, error))
            return false;
    return true;
}

static bool read_options(Verify *verify, Error *error) {
    const Args *args = verify->args;
    verify->options.advisory = args_has(args, "--advisory");
    verify->options.trust_conditions = true;
    verify->sarif = args_has(args, "--sarif");
    if (verify->sarif && args->json)
        return fail(error, "--json and --sarif both write to standard output, so give one of them");
    uint64_t limit = prints_text(verify) ? LISTED_AS_TEXT : 0;
    if (!args_number(args, "--limit", 0, UINT32_MAX, &limit, error))
        return false;
    verify->digest = digest_new(args->arena, limit);
    Target target = {0};
    if (args->target.chips.count && !target_resolve(&args->target, &target, error))
        return false;
    verify->reading.hints = (CodeHints){target.chip, args->target.wave_size};
    return read_rule_names(args, "--enable", &verify->options.enabled, error) &&
           read_rule_names(args, "--disable", &verify->options.disabled, error);
}

static int list_rules(const Verify *verify) {
    Arena *arena = verify->args->arena;
    const Chip *chip = verify->reading.hints.chip;
    json_t *rules = json_array();
    for (RuleId id = 0; id < RULE_COUNT; id++) {
        const Rule *rule = rule_at(id);
        if (chip && !chip_is_in(chip, rule->errors | rule->advisories))
            continue;
        bool is_error = chip ? chip_is_in(chip, rule->errors) : rule->errors != 0;
        const char *kind = defect_kind_name(rule->kind);
        const char *severity = severity_name(is_error ? SEVERITY_ERROR : SEVERITY_ADVISORY);
        const char *where = chip_set_describe(arena, is_error ? rule->errors : rule->advisories);
        json_array_append_new(rules, json_pack("{s:s, s:s, s:s, s:s, s:s, s:b}", "id", rule->id, "kind", kind,
                                               "severity", severity, "chips", where, "summary", rule->summary,
                                               "optional", rule_is_optional(rule)));
        if (!verify->args->json)
            printf("%-24s %-12s %-8s %-29s %s%s\n", rule->id, kind, severity, where, rule->summary,
                   rule_is_optional(rule) ? " (off unless enabled)" : "");
    }
    json_t *result = cli_result_json(EXIT_CLEAN, json_array(), &(Tally){0});
    json_object_set_new(result, "rules", rules);
    (verify->args->json ? json_print : json_decref)(result);
    return EXIT_CLEAN;
}

static void report_defect(Verify *verify, Arena *arena, const Program *program,
                          const MachineFunction *function, const Defect *defect) {
    const Inst *insts = function->insts.items;
    Diagnostic diagnostic = {defect, program, &insts[defect->inst],
                             defect->producer == NO_INST ? NULL : &insts[defect->producer]};
    ++*(defect->severity == SEVERITY_ERROR ? &verify->errors : &verify->advisories);
    if (!digest_add(verify->digest, &diagnostic))
        return;
    if (prints_text(verify))
        diagnostic_print(arena, &diagnostic);
    else
        json_array_append_new(verify->results, verify->sarif ? diagnostic_sarif(&diagnostic)
                                                             : diagnostic_json(arena, &diagnostic));
}

static void remark(const Verify *verify, json_t *list, const char *text) {
    json_array_append_new(list, json_text(text));
    if (prints_text(verify))
        puts(text);
}

static void verify_one_program(Verify *verify, Arena *arena, const Program *program) {
    VEC_EACH (assumption, &program->assumptions)
        remark(verify, verify->assumptions, arena_printf(arena, "%s: note: %s", program->path, *assumption));
    StringList gaps = {0};
    if (program->stray_bytes)
        VEC_PUSH(arena, &gaps,
                 arena_printf(arena, "%llu bytes of code that no function's size covers",
                              (unsigned long long)program->stray_bytes));
    Arena *scratch = arena_new();
    VEC_EACH (function, &program->functions) {
        Verification result = {0};
        verify_function(scratch, program, function, &verify->options, &result);
        VEC_EACH (defect, &result.defects)
            report_defect(verify, scratch, program, function, defect);
        VEC_EACH (gap, &result.incomplete)
            if (!strings_contain(&gaps, *gap))
                VEC_PUSH(arena, &gaps, arena_strdup(arena, *gap));
        verify->incomplete_functions += result.incomplete.count > 0;
        verify->instructions += function->insts.count;
        arena_reset(scratch);
    }
    arena_free(scratch);
    VEC_EACH (gap, &gaps)
        remark(verify, verify->gaps,
               arena_printf(arena, "%s: incomplete: not checked: %s", program->path, *gap));
    verify->functions += program->functions.count;
}

// In a library, a code object that cannot be read leaves the others worth checking.
static bool verify_part(Verify *verify, const CodeFile *file, size_t index, Error *error) {
    Arena *arena = arena_new();
    const Program *program = code_file_read(arena, file, index, error);
    bool ok = program || code_file_count(file) > 1;
    if (program)
        verify_one_program(verify, arena, program);
    else if (ok)
        remark(verify, verify->gaps, arena_printf(arena, "incomplete: %s", error->message));
    arena_free(arena);
    return ok;
}

static bool verify_file(Verify *verify, const char *path, Error *error) {
    Arena *arena = arena_new();
    size_t instructions_before = verify->instructions;
    const CodeFile *file = code_file_open(arena, path, &verify->reading, error);
    bool ok = file != NULL;
    for (size_t i = 0; ok && i < code_file_count(file); i++)
        ok = verify_part(verify, file, i, error);
    if (ok && verify->instructions == instructions_before)
        remark(verify, verify->gaps, arena_printf(arena, "%s: incomplete: it has no instructions", path));
    arena_free(arena);
    return ok;
}

static void print_json(const Verify *verify, int status, double started) {
    Tally tally = tally_new();
    tally_add(&tally, "stats", "shaders", verify->functions);
    tally_add(&tally, "stats", "checked", verify->functions - verify->incomplete_functions);
    tally_add(&tally, "stats", "unsupported", verify->incomplete_functions);
    tally_add(&tally, "stats", "instructions", verify->instructions);
    cli_tally_time(&tally, started);
    json_t *result = cli_result_json(status, json_incref(verify->results), &tally);
    json_object_set_new(result, "summary", digest_json(verify->digest));
    json_object_set(result, "incomplete", verify->gaps);
    json_object_set(result, "assumptions", verify->assumptions);
    json_print(result);
    tally_free(&tally);
}

static const char *counted(Arena *arena, size_t count, const char *one, const char *many) {
    return arena_printf(arena, "%zu %s", count, count == 1 ? one : many);
}

static int finish(const Verify *verify, double started) {
    Arena *arena = verify->args->arena;
    int status = verify->errors ? EXIT_FINDING : json_array_size(verify->gaps) ? EXIT_INCOMPLETE : EXIT_CLEAN;
    if (verify->args->json) {
        print_json(verify, status, started);
    } else if (verify->sarif) {
        json_print(sarif_log(json_incref(verify->results), json_incref(verify->gaps), WAVEFUZZ_VERSION));
    } else {
        digest_print(verify->digest);
        printf("%s", counted(arena, verify->errors, "error", "errors"));
        if (verify->advisories)
            printf(" and %s", counted(arena, verify->advisories, "advisory", "advisories"));
        printf(" in %s of %s%s\n", counted(arena, verify->instructions, "instruction", "instructions"),
               counted(arena, verify->functions, "function", "functions"),
               json_array_size(verify->gaps) ? "; not everything could be checked" : "");
    }
    return status;
}

static int run_verify(const Args *args) {
    double started = clock_now();
    Verify verify = {.args = args};
    Error error;
    if (!read_options(&verify, &error))
        return cli_fail(args, &error);
    if (args_has(args, "--list-rules"))
        return list_rules(&verify);
    verify.reading.decoder = llvm_open_decoder(NULL);
    verify.reading.llvm_mc = llvm_find_tool(args->arena, NULL, "llvm-mc");
    verify.results = json_array();
    verify.gaps = json_array();
    verify.assumptions = json_array();
    bool ok = args->files.count || fail(&error, "verify needs a file of machine code, or --list-rules");
    VEC_EACH (path, &args->files)
        ok = ok && verify_file(&verify, *path, &error);
    if (verify.reading.decoder)
        decoder_free(verify.reading.decoder);
    int status = ok ? finish(&verify, started) : cli_fail(args, &error);
    json_decref(verify.results);
    json_decref(verify.gaps);
    json_decref(verify.assumptions);
    return status;
}

const CliCommand verify_command = {
    .name = "verify",
    .operands = "FILE.s|FILE.o|FILE.hsaco|LIBRARY...",
    .min_files = 0,
    .max_files = ANY_NUMBER,
    .summary = "Check machine code for hazards, missing waits and illegal operands",
    .example = "wavefuzz verify shader.s -mcpu=gfx900",
    .groups = TAKES_TARGET,
    .options =
        (const Option[]){
            {"--advisory", NULL, "also report what our sources disagree on"},
            {"--enable", "RULE", "turn on a rule that is advisory or off"},
            {"--disable", "RULE", "turn off a rule"},
            {"--limit", "N",
             "list N defects of each rule and count the rest; 0 lists all (default: 20; with --json or "
             "--sarif, 0)"},
            {"--list-rules", NULL, "print the rules; with -mcpu, those of that chip"},
            {"--sarif", NULL, "print a SARIF 2.1.0 log"},
            {0},
        },
    .run = run_verify,
};

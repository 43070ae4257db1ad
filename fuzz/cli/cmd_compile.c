#include "core/support/file.h"
#include "fuzz/cli/common.h"

static const char *assembly_of(const Args *args, Backend *backend, const Case *test, Error *error) {
    StringList flags = {0}, passes = args_values(args, "--print-after");
    VEC_EACH (pass, &passes)
        VEC_PUSH(args->arena, &flags, arena_printf(args->arena, "-print-after=%s", *pass));
    return backend_assembly(args->arena, backend, test, &flags, error);
}

// A compiler that gives no code has crashed, lacks a feature or rejects the file: the trial tells which.
static int explain_failure(const Args *args, Backend *backend, Case *test, const Error *cause) {
    Error error;
    Trial trial;
    if (!cli_trial(args->arena, backend, test, &trial, &error))
        return cli_fail(args, &error);
    if (trial.compiled.status == COMPILED_OK)
        return cli_fail(args, cause);
    int status = trial.outcome == OUTCOME_FINDING ? EXIT_FINDING : EXIT_INCOMPLETE;
    fprintf(stderr, "wavefuzz: %s\n", cause->message);
    if (!args->json)
        return status;
    json_t *findings = json_array();
    if (status == EXIT_FINDING) {
        Finding finding = finding_new(args->arena, backend_info(backend), &trial, trial.defects.items, NULL);
        json_array_append_new(findings, finding_json(args->arena, &finding));
    }
    json_t *result = cli_result_json(status, findings, &(Tally){0});
    json_object_set_new(result, "reason", json_text(cause->message));
    json_print(result);
    return status;
}

static int save_object(const Args *args, Backend *backend, Case *test, const char *path) {
    Error error;
    Text object;
    if (!backend_object(args->arena, backend, test, &object, &error))
        return explain_failure(args, backend, test, &error);
    if (!file_write(path, object.data, object.size, &error))
        return cli_fail(args, &error);
    if (args->json)
        json_print(cli_result_json(EXIT_CLEAN, json_array(), &(Tally){0}));
    return EXIT_CLEAN;
}

static int compile(const Args *args, Backend *backend, Case *test) {
    Error error;
    if (!backend_supports(backend, &test->target, &error))
        return cli_fail(args, &error);
    const char *out = args_value(args, "-o", "-");
    if (ends_with(out, ".o"))
        return save_object(args, backend, test, out);
    const char *assembly = assembly_of(args, backend, test, &error);
    if (!assembly)
        return explain_failure(args, backend, test, &error);
    bool to_stdout = string_equal(out, "-");
    if (!to_stdout && !file_write_string(out, assembly, &error))
        return cli_fail(args, &error);
    if (args->json) {
        json_t *result = cli_result_json(EXIT_CLEAN, json_array(), &(Tally){0});
        json_object_set_new(result, "assembly", json_text(assembly));
        json_print(result);
    } else if (to_stdout) {
        fputs(assembly, stdout);
    }
    return EXIT_CLEAN;
}

static int run_compile(const Args *args) {
    Error error;
    Subject subject;
    if (!cli_load_subject(args, args->files.items[0], &subject, &error))
        return cli_fail(args, &error);
    Backend *backend = cli_open_backend(args, cli_backend_spec(args, &subject, &error), &error);
    if (!backend)
        return cli_fail(args, &error);
    int status = compile(args, backend, subject.cases.items[0]);
    backend_close(backend);
    return status;
}

const CliCommand compile_command = {
    .name = "compile",
    .operands = "FILE.ll|FINDING",
    .min_files = 1,
    .max_files = 1,
    .summary = "Print the assembly that a backend makes of a shader",
    .example = "wavefuzz compile shader.ll --backend native -mcpu=gfx900",
    .groups = TAKES_COMPILER,
    .options =
        (const Option[]){
            {"-o", "FILE.s|FILE.o", "write it there, as text or as an object", WRITES},
            {"--print-after", "PASS", "show the program after this pass"},
            {0},
        },
    .run = run_compile,
};

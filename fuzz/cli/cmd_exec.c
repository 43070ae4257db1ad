#include "backend/llvm/releases.h"
#include "core/isa/assembly.h"
#include "core/support/file.h"
#include "fuzz/cli/common.h"
#include "fuzz/cli/launch.h"
#include "fuzz/report/observation.h"
#include "fuzz/search.h"
#include "oracle/emu/emu.h"
#include "oracle/judge.h"

#include <string.h>

enum { MACHINE_FUEL = 10000000 };

typedef struct {
    const Args *args;
    uint64_t lanes; // 0 keeps the input's launch mask
    uint64_t input_index, seed;
    Text trace, registers;
    InputSet input;
    LaunchShape asked;
    Grid grid;
    VEC(WaveView) waves; // the first says how the launch ended
} Execution;

static Text *if_asked(Execution *execution, const char *option, Text *text) {
    return args_has(execution->args, option) ? text : NULL;
}

static bool set_lanes(Execution *execution, unsigned wave_size, Error *error) {
    if (execution->lanes > wave_size)
        return fail(error, "--lanes is %u, but the wave has %u", (unsigned)execution->lanes, wave_size);
    if (execution->lanes && execution->input.shape.block[0])
        return fail(error, "--lanes is for a lone wave, and does not go with a block");
    if (execution->lanes)
        execution->input.exec = wave_mask((unsigned)execution->lanes);
    return true;
}

static void add_wave(Execution *execution, const Observation *seen, const Expectation *expected) {
    VEC_PUSH(
        execution->args->arena, &execution->waves,
        (WaveView){&execution->input, &execution->grid, (unsigned)execution->waves.count, seen, expected});
}

static void emulate(Execution *execution, Emulator *emulator) {
    EmuOptions options = {.junk_seed = execution->seed,
                          .fuel = (uint64_t)MACHINE_FUEL * execution->grid.wave_count,
                          .trace = if_asked(execution, "--trace", &execution->trace),
                          .registers = if_asked(execution, "--registers", &execution->registers)};
    EmuRun *run = ARENA_NEW(execution->args->arena, EmuRun);
    for (emu_run(execution->args->arena, emulator, &execution->input, &options, run); run;
         run = run->next_wave)
        add_wave(execution, &run->seen, NULL);
}

static bool exec_assembly(Execution *execution, const char *path, Error *error) {
    const Args *args = execution->args;
    Text text;
    if (!file_read(args->arena, path, &text, error))
        return false;
    CodeHints hints = {args->target.chips.count ? args->target.chips.items[0] : NULL, args->target.wave_size};
    const Program *program = cli_read_code(args->arena, path, text, hints, error);
    if (!program)
        return false;
    if (!program->functions.count)
        return fail(error, "%s has no code", path);
    const MachineFunction *function = program_find(program, "main");
    function = function ? function : program->functions.items;
    Target target = target_default(program->chip);
    target.wave_size = function->wave_size;
    execution->input = (InputSet){.exec = wave_mask(target.wave_size), .shape = execution->asked};
    if (shape_problem(&execution->asked))
        return fail(error, "%s", shape_problem(&execution->asked));
    if (execution->asked.block[0])
        input_set_shape(&execution->input, execution->asked, target.wave_size);
    execution->grid = grid_of(NULL, &target, &execution->input);
    if (!set_lanes(execution, target.wave_size, error))
        return false;
    emulate(execution, emu_new(args->arena, program, function, NULL, &target, NULL));
    return true;
}

// A launch that is defined comes first, as it has most to show.
static InputList choose_launches(const Execution *execution, const Case *test) {
    Arena *arena = execution->args->arena;
    Capabilities compiler = llvm_capabilities(LLVM_NEWEST);
    InputList inputs =
        gen_launches(arena, test->entry, &test->target, &(InputGoals){.asked = execution->asked},
                     execution->seed, DEFAULT_INPUT_SETS);
    VEC_EACH (input, &inputs) {
        InputSet candidate = *input;
        if (judge_is_defined(test, &candidate, &(JudgeOptions){&compiler})) {
            *input = inputs.items[0];
            inputs.items[0] = candidate;
            break;
        }
    }
    return inputs;
}

static InputList inputs_for(const Execution *execution, const Case *test) {
    Arena *arena = execution->args->arena;
    if (test->inputs.count)
        return test->inputs;
    LaunchTraits traits = gen_launch_traits(arena, test->entry, &test->target);
    return shape_is_given(&execution->asked) ||
                   (traits.wants_groups && traits.communicates && !execution->lanes)
               ? choose_launches(execution, test)
               : gen_inputs(arena, test->entry, &test->target, execution->seed, DEFAULT_INPUT_SETS);
}

static bool choose_input(Execution *execution, Case *test, Error *error) {
    if (!cli_apply_launch(execution->args->arena, test, &execution->asked, error))
        return false;
    InputList inputs = inputs_for(execution, test);
    if (execution->input_index >= inputs.count)
        return fail(error, "--input counts from 0, and %s has %zu input sets", test->path, inputs.count);
    execution->input = inputs.items[execution->input_index];
    execution->grid = grid_of(test->entry, &test->target, &execution->input);
    return set_lanes(execution, test->target.wave_size, error);
}

static bool exec_compiled(Execution *execution, Backend *backend, Case *test, Error *error) {
    Arena *arena = execution->args->arena;
    Compiled compiled;
    if (!backend_supports(backend, &test->target, error) ||
        !backend_compile(arena, backend, &test, 1, &(CompileOptions){0}, &compiled, error))
        return false;
    const MachineFunction *function =
        compiled.program ? program_find(compiled.program, test->entry->name) : NULL;
    if (!function)
        return fail(error, "%s gave no code for %s; `wavefuzz check` says why", backend_info(backend)->name,
                    test->path);
    Case launched = *test;
    launched.inputs = (InputList){&execution->input, 1};
    if (!execution->lanes)
        execution->input =
            with_fitting_launches(arena, &launched, backend_capabilities(backend))->inputs.items[0];
    emulate(execution, emu_new(arena, compiled.program, function, test->entry, &test->target,
                               backend_capabilities(backend)));
    return true;
}

static const char *why_not_runnable(const Case *test) {
    if (!test->module)
        return test->unreadable;
    if (test->entry)
        return test->entry->unsupported;
    VEC_EACH (function, &test->module->functions)
        if ((*function)->unsupported)
            return (*function)->unsupported;
    return "the file defines no function";
}

static bool exec_shader(Execution *execution, const char *path, Error *error) {
    const Args *args = execution->args;
    Subject subject;
    if (!cli_load_subject(args, path, &subject, error))
        return false;
    Case *test = subject.cases.items[0];
    if (!test->module && test->source_kind == SOURCE_IR)
        return fail(error, "%s", test->unreadable);
    Observation unsupported = {.end = RUN_UNSUPPORTED, .reason = why_not_runnable(test)};
    if (unsupported.reason) {
        add_wave(execution, arena_copy(args->arena, &unsupported, sizeof unsupported), NULL);
        return true;
    }
    if (!choose_input(execution, test, error))
        return false;
    if (args_has(args, "--backend") || args_has(args, "--registers")) {
        Backend *backend = cli_open_backend(args, cli_backend_spec(args, &subject, error), error);
        bool ok = backend && exec_compiled(execution, backend, test, error);
        if (backend)
            backend_close(backend);
        return ok;
    }
    Expectation *expected = ARENA_NEW(args->arena, Expectation);
    Capabilities compiler = llvm_capabilities(LLVM_NEWEST);
    interp_run(args->arena, interp_new(args->arena, test->entry, &test->target, &compiler), &execution->input,
               &(InterpOptions){.disputed = args_has(args, "--disputed"),
                                .trace = if_asked(execution, "--trace", &execution->trace)},
               expected);
    for (; expected; expected = expected->next_wave)
        add_wave(execution, &expected->seen, expected);
    return true;
}

static int print_result(const Execution *execution) {
    RunEnd end = execution->waves.items->seen->end;
    int status = end == RUN_RETURNED || end == RUN_ENDED ? EXIT_CLEAN
                 : end == RUN_FAULT                      ? EXIT_FINDING
                                                         : EXIT_INCOMPLETE;
    if (!execution->args->json) {
        printf("%s%s%s", execution->trace.data,
               observation_text(execution->args->arena, execution->waves.items, execution->waves.count),
               execution->registers.data);
        return status;
    }
    json_t *result = cli_result_json(status, json_array(), &(Tally){0});
    json_object_set_new(
        result, "run",
        observation_json(execution->args->arena, execution->waves.items, execution->waves.count));
    if (execution->trace.size)
        json_object_set_new(result, "trace", json_text(execution->trace.data));
    if (execution->registers.size)
        json_object_set_new(result, "registers", json_text(execution->registers.data));
    json_print(result);
    return status;
}

static int run_exec(const Args *args) {
    Execution execution = {
        .args = args, .seed = 1, .trace = text_new(args->arena), .registers = text_new(args->arena)};
    const char *path = args->files.items[0];
    const char *extension = strrchr(path_name(path), '.');
    bool assembly = extension && is_listed(extension, ".s .S .asm .o .co .hsaco .elf");
    Error error;
    bool ok = args_number(args, "--lanes", 1, MAX_LANES, &execution.lanes, &error) &&
              args_number(args, "--input", 0, UINT32_MAX, &execution.input_index, &error) &&
              args_number(args, "--seed", 0, UINT64_MAX, &execution.seed, &error) &&
              cli_launch(args, &execution.asked, &error) &&
              (assembly ? exec_assembly : exec_shader)(&execution, path, &error);
    return ok ? print_result(&execution) : cli_fail(args, &error);
}

const CliCommand exec_command = {
    .name = "exec",
    .operands = "FILE.ll|FILE.s|FILE.o|FINDING",
    .min_files = 1,
    .max_files = 1,
    .summary = "Run one launch on the CPU: IR, or with --backend its machine code, or assembly",
    .example = "wavefuzz exec shader.ll --lanes 4 --trace",
    .groups = TAKES_COMPILER,
    .options =
        (const Option[]){
            {"--lanes", "N", "launch the first N lanes of a lone wave"},
            LAUNCH_OPTIONS,
            {"--trace", NULL, "show each instruction and its result"},
            {"--registers", NULL, "show the registers that machine code wrote"},
            {"--disputed", NULL, "let the interpreter give disputed behaviour its usual meaning"},
            {"--input", "N", "which of the input sets to use (default: 0)"},
            {"--seed", "N", "for junk, and for inputs that the file does not give"},
            {0},
        },
    .run = run_exec,
};

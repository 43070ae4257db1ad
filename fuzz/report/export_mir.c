// Stack dumps and -opt-bisect-limit give a pass's title, "SI Fold Operands", but -run-pass wants its
// argument, si-fold-operands, and no release prints the two together in the same way. So the argument is
// found by halving: -print-before on half of the pipeline's arguments either prints a banner with the title
// or does not.
#include "backend/llvm/diagnosis.h"
#include "backend/llvm/llvm.h"
#include "backend/llvm/locate.h"
#include "backend/llvm/printed_mir.h"
#include "fuzz/mir_twin.h"
#include "fuzz/report/export.h"
#include "fuzz/triage/describe.h"
#include "fuzz/triage/symptom.h"

#include <string.h>

#define BANNER "*** IR Dump Before "

enum { FIRST_FINALIZE_ISEL = 9, FIRST_PASSES_FLAG = 15, OPT_CPU_LIMIT = 10 };

typedef struct {
    Arena *arena;
    const Evidence *evidence;
    StringList *warnings;
    Error *error;
    Culprit culprit;
    const char *argument;
    bool broken; // llc could not be run
} Cut;

static ProcessResult run_with(Cut *cut, const Case *test, const char *flags) {
    StringList words = split(cut->arena, flags, " ");
    ProcessResult result = {.code = 1, .out = text_new(cut->arena), .err = text_new(cut->arena)};
    cut->broken = cut->broken ||
                  !llvm_backend_run(cut->arena, cut->evidence->backend, test, &words, &result, cut->error);
    return result;
}

static const char *verifier_flag(const Cut *cut) {
    return cut->culprit.by_verifier ? " -verify-machineinstrs" : "";
}

static StringList pipeline_arguments(Cut *cut) {
    ProcessResult run = run_with(cut, cut->evidence->test, "-debug-pass=Arguments");
    StringList words = split(cut->arena, run.err.data, " \n"), arguments = {0};
    for (size_t i = 2; i < words.count && words.items[i][0] == '-'; i++)
        if (!strings_contain(&arguments, words.items[i] + 1))
            VEC_PUSH(cut->arena, &arguments, words.items[i] + 1);
    return arguments;
}

// Where each dump of the program before the culprit starts.
static StringList dumps_before(Cut *cut, const StringList *arguments, const char *flags) {
    const char *list = join(cut->arena, arguments, " -print-before=");
    ProcessResult run =
        run_with(cut, cut->evidence->test,
                 arena_printf(cut->arena, "-print-before=%s %s%s", list, flags, verifier_flag(cut)));
    StringList dumps = {0};
    for (const char *at = run.err.data; (at = strstr(at, BANNER)); at++) {
        const char *rest = after_prefix(at + strlen(BANNER), cut->culprit.pass);
        bool by_argument = arguments->count == 1 && string_equal(list, cut->culprit.pass);
        if (by_argument || (rest && (starts_with(rest, " (") || starts_with(rest, " ***"))))
            VEC_PUSH(cut->arena, &dumps, at);
    }
    return dumps;
}

// Older releases refuse -print-before for a pass that llc has not registered.
static StringList printable(Cut *cut, const StringList *arguments) {
    const char *list = join(cut->arena, arguments, " -print-before=");
    ProcessResult run =
        run_with(cut, cut->evidence->test, arena_printf(cut->arena, "-print-before=%s", list));
    StringList kept = {0};
    VEC_EACH (argument, arguments)
        if (!strstr(run.err.data, arena_printf(cut->arena, "option named '%s'", *argument)))
            VEC_PUSH(cut->arena, &kept, *argument);
    return kept;
}

static const char *find_argument(Cut *cut) {
    StringList range = pipeline_arguments(cut);
    if (strings_contain(&range, cut->culprit.pass))
        return cut->culprit.pass;
    range = printable(cut, &range);
    if (!range.count || !dumps_before(cut, &range, "").count)
        return NULL;
    while (range.count > 1) {
        StringList front = {range.items, range.count / 2};
        range = dumps_before(cut, &front, "").count
                    ? front
                    : (StringList){range.items + front.count, range.count - front.count};
    }
    return range.items[0];
}

static Text start_file(const Cut *cut, const char *lead, const char *run_line, const char *what) {
    Text text = text_new(cut->arena);
    text_printf(&text, "%s RUN: %s\n\n", lead, run_line);
    export_add_comment(&text, lead, describe_headline(cut->arena, &cut->evidence->finding.defect));
    export_add_comment(&text, lead,
                       arena_printf(cut->arena, "%s, from LLVM %s.", what, cut->evidence->finding.version));
    text_add_char(&text, '\n');
    return text;
}

// Inputs that are chosen anew may miss a wrong result, so the IR keeps the set that shows it.
static void add_inputs(Text *text, const Cut *cut, const char *indent) {
    const Defect *defect = &cut->evidence->finding.defect;
    Case test = *cut->evidence->test;
    if (!defect_needs_run(defect) || defect->input < 0 || (size_t)defect->input >= test.inputs.count)
        return;
    test.inputs = (InputList){test.inputs.items + defect->input, 1};
    StringList lines = split(cut->arena, case_print_inputs(cut->arena, &test), "\n");
    VEC_EACH (line, &lines)
        text_printf(text, "%s%s\n", indent, *line);
}

// `check` on the exported file must find a broken rule again.
static bool shows_violation(Cut *cut, const Case *mir, const char *flags) {
    const Defect *defect = &cut->evidence->finding.defect;
    TrialOptions options = symptom_options(defect);
    Case *test = case_with_flags(cut->arena, mir, flags);
    Trial trial;
    cut->broken =
        cut->broken || !trial_run(cut->arena, cut->evidence->backend, &test, 1, &options, &trial, cut->error);
    return !cut->broken && same_symptom(defect, &trial);
}

static bool reproduces(Cut *cut, const Case *mir, const char *flags) {
    const Defect *defect = &cut->evidence->finding.defect;
    bool in_compiler =
        defect->kind == DEFECT_CRASH || defect->kind == DEFECT_HANG || cut->culprit.by_verifier;
    if (!in_compiler && !defect_needs_run(defect))
        return shows_violation(cut, mir, flags);
    ProcessResult run = run_with(cut, mir, flags);
    return diagnose(cut->arena, &run).status == (in_compiler ? COMPILED_FAILED : COMPILED_OK);
}

// MIR does not hold all of a function's state, so each way to resume is tried before it is written down.
static const char *mir_file(Cut *cut, const char *stop, const char *const resumes[2], const char *what) {
    ProcessResult stopped =
        run_with(cut, cut->evidence->test, arena_printf(cut->arena, "%s -simplify-mir", stop));
    if (!process_succeeded(&stopped)) {
        if (!cut->broken)
            fail(cut->error, "llc %s fails: %s", stop, diagnose(cut->arena, &stopped).reason);
        return NULL;
    }
    Case mir = {.target = cut->evidence->test->target,
                .source = stopped.out.data,
                .source_size = stopped.out.size,
                .source_kind = SOURCE_MIR,
                .unreadable = "MIR"};
    mir.target.optimise_ir = false;
    mir.source = mir_made_readable(cut->arena, mir.source, run_with(cut, &mir, "-run-pass=none").err.data);
    mir.source_size = strlen(mir.source);
    const char *chosen = NULL;
    for (size_t i = 0; i < 2 && !chosen; i++)
        if (reproduces(cut, &mir, arena_printf(cut->arena, "%s%s", resumes[i], verifier_flag(cut))))
            chosen = resumes[i];
    if (!chosen)
        VEC_PUSH(cut->arena, cut->warnings, "llc does not behave on this MIR as it does on the IR");
    const char *flags =
        arena_printf(cut->arena, "%s %s%s", export_backend_flags(cut->evidence->finding.backend),
                     chosen ? chosen : resumes[0], verifier_flag(cut));
    int release = backend_dialect(cut->evidence->backend);
    Text text =
        start_file(cut, "#", export_llc_line(cut->arena, &mir.target, release, flags, "%s -o -"), what);
    const char *rest = after_prefix(mir.source, MIR_IR_OPENING);
    if (rest) {
        text_add(&text, MIR_IR_OPENING);
        add_inputs(&text, cut, MIR_IR_INDENT);
    }
    text_add(&text, rest ? rest : mir.source);
    return text.data;
}

static const char *before_machine_pass(Cut *cut, size_t instance) {
    Arena *arena = cut->arena;
    const char *place = instance ? arena_printf(arena, "%s,%zu", cut->argument, instance) : cut->argument;
    const char *resumes[] = {arena_printf(arena, "-run-pass=%s", cut->argument),
                             arena_printf(arena, "-start-before=%s", place)};
    return mir_file(cut, arena_printf(arena, "-stop-before=%s", place), resumes,
                    arena_printf(arena, "The MIR before %s", cut->culprit.pass));
}

// Instruction selection reads IR, though it counts as a machine pass.
static const char *before_selection(Cut *cut, const char *place) {
    const char *resume = arena_printf(cut->arena, "-start-before=%s", place);
    return mir_file(cut, arena_printf(cut->arena, "-stop-before=%s", place), (const char *[]){resume, resume},
                    "The input of instruction selection");
}

static const char *selector_of(Cut *cut) {
    StringList passes = pipeline_arguments(cut);
    VEC_EACH (pass, &passes)
        if (is_listed(*pass, "amdgpu-isel irtranslator ir-translator"))
            return *pass;
    return NULL;
}

static const char *after_selection(Cut *cut) {
    Arena *arena = cut->arena;
    int release = backend_dialect(cut->evidence->backend);
    const char *last = release >= FIRST_FINALIZE_ISEL ? "finalize-isel" : "expand-isel-pseudos";
    // llc refuses to read MIR that the machine verifier does not accept.
    ProcessResult verified =
        run_with(cut, cut->evidence->test, arena_printf(arena, "-stop-after=%s -verify-machineinstrs", last));
    const char *selector = process_succeeded(&verified) ? NULL : selector_of(cut);
    if (selector)
        return before_selection(cut, selector);
    const char *resume = arena_printf(arena, "-start-after=%s", last);
    VEC_PUSH(arena, cut->warnings,
             "no single pass is to blame, so this is the MIR after instruction selection");
    return mir_file(cut, arena_printf(arena, "-stop-after=%s", last), (const char *[]){resume, resume},
                    "The MIR after instruction selection");
}

static const char *module_in(Arena *arena, const char *dump) {
    static const char *const ends[] = {"\n*** IR Dump", "\nLLVM ERROR", "\nPLEASE submit",
                                       "\nStack dump",  "\nerror:",     "\n#"};
    const char *start = dump + strcspn(dump, "\n");
    size_t length = strlen(start);
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const char *end = strstr(start, ends[i]);
        length = end && (size_t)(end - start) < length ? (size_t)(end - start) : length;
    }
    return arena_printf(arena, "%.*s\n", (int)length, start);
}

static bool opt_takes(const Cut *cut, const char *flags) {
    static const char shader[] = "define void @f() {\n  ret void\n}\n";
    const char *opt = llvm_find_tool(cut->arena, backend_info(cut->evidence->backend)->llc, "opt");
    Command command = {.input = shader, .input_size = strlen(shader), .cpu_limit = OPT_CPU_LIMIT};
    StringList words = split(cut->arena, flags, " '");
    VEC_PUSH(cut->arena, &command.argv, opt);
    VEC_EACH (word, &words)
        VEC_PUSH(cut->arena, &command.argv, *word);
    ProcessResult result;
    return !opt || (process_run(cut->arena, &command, &result, NULL) && process_succeeded(&result));
}

// The new pass manager has other names for some passes, and wants the analyses of others asked for.
static const char *ir_pass_line(const Cut *cut) {
    Arena *arena = cut->arena;
    Target target = cut->evidence->test->target;
    int release = backend_dialect(cut->evidence->backend);
    const char *machine = export_target_flags(arena, &target, release, "-mtriple"), *pass = cut->argument;
    const char *ways[] = {
        arena_printf(arena, "-passes=%s", pass),
        arena_printf(arena, "'-passes=require<profile-summary>,function(%s)'", pass),
        arena_printf(arena, "'-passes=require<libcall-lowering-info>,function(%s)'", pass),
        arena_printf(arena, "-%s", pass),
    };
    for (size_t i = release >= FIRST_PASSES_FLAG ? 0 : COUNT_OF(ways) - 1; i < COUNT_OF(ways); i++) {
        const char *flags = arena_printf(arena, "%s %s -S", machine, ways[i]);
        if (opt_takes(cut, flags))
            return arena_printf(arena, "opt %s %%s", flags);
    }
    target.optimise_ir = false;
    return export_llc_line(arena, &target, release,
                           arena_printf(arena, "-start-before=%s -stop-after=%s", pass, pass), "%s -o -");
}

static const char *before_ir_pass(Cut *cut, const char *dump) {
    const char *line = ir_pass_line(cut);
    Text text = start_file(cut, ";", line, arena_printf(cut->arena, "The IR before %s", cut->culprit.pass));
    add_inputs(&text, cut, "");
    text_add(&text, module_in(cut->arena, dump));
    return text.data;
}

static const char *before_culprit(Cut *cut) {
    StringList only = {&cut->argument, 1}, dumps = dumps_before(cut, &only, "-print-module-scope");
    if (!dumps.count)
        return after_selection(cut);
    // A crash or the verifier ends the compile in the last run of the pass.
    size_t instance = cut->culprit.method == CULPRIT_LIMIT && cut->culprit.instance < dumps.count
                          ? cut->culprit.instance
                          : dumps.count - 1;
    const char *dump = dumps.items[instance], *end_of_banner = dump + strcspn(dump, "\n");
    if (end_of_banner[-1] != ':')
        return before_ir_pass(cut, dump);
    if (ends_with(cut->argument, "-isel") && !string_equal(cut->argument, "finalize-isel"))
        return before_selection(cut, cut->argument);
    return before_machine_pass(cut, instance);
}

const char *export_mir(Arena *arena, const Evidence *evidence, StringList *warnings, Error *error) {
    if (!backend_info(evidence->backend)->llc || evidence->test->source_kind == SOURCE_MIR) {
        fail(error, "exporting MIR takes IR and an llc");
        return NULL;
    }
    Cut cut = {arena, evidence, warnings, error};
    if (!bisect_pass(arena, evidence->backend, evidence->test, &evidence->finding.defect, &cut.culprit,
                     error))
        return NULL;
    cut.argument = cut.culprit.method == CULPRIT_UNKNOWN ? NULL : find_argument(&cut);
    const char *text = cut.argument ? before_culprit(&cut) : after_selection(&cut);
    return cut.broken ? NULL : text;
}

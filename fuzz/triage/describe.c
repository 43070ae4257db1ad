#include "fuzz/triage/describe.h"

#include "core/ir/printer.h"
#include "fuzz/triage/symptom.h"
#include "fuzz/triage/title.h"

#include <string.h>

#define PRODUCER_MARK "<-- conflicts with this"
#define BLAME_MARK "<-- first wrong result"
#define ANY_MARK "<-- "

enum { EXCERPT_CONTEXT = 3 };

static const MachineFunction *function_at_fault(const Trial *trial, const Defect *defect) {
    const char *name = defect->function;
    if (!name && trial->judged->entry)
        name = trial->judged->entry->name;
    return name ? program_find(trial->compiled.program, name) : NULL;
}

static unsigned line_of(const char *text, const char *part) {
    const char *found = strstr(text, part);
    unsigned line = found != NULL;
    for (const char *at = text; found && at < found; at++)
        line += *at == '\n';
    return line;
}

const char *describe_code(Arena *arena, const Trial *trial, const Defect *defect, const Blame *blame,
                          unsigned *line) {
    *line = 0;
    if (!trial->compiled.program)
        return NULL;
    const char *fault_mark = defect_needs_run(defect) ? "<-- the difference shows here" : "<-- at fault";
    bool blames = blame && blame->inst != NO_INST;
    const MachineFunction *at_fault = function_at_fault(trial, defect);
    Text text = text_new(arena);
    VEC_EACH (function, &trial->compiled.program->functions) {
        ListingMark marks[3];
        size_t count = 0;
        bool blamed = blames && string_equal(function->name, blame->function);
        if (blamed)
            marks[count++] = (ListingMark){blame->inst, blame->guess ? BLAME_MARK " (a guess)" : BLAME_MARK};
        if (function == at_fault && !(blamed && blame->inst == defect->inst))
            marks[count++] = (ListingMark){defect->inst, fault_mark};
        if (function == at_fault && defect->producer != defect->inst)
            marks[count++] = (ListingMark){defect->producer, PRODUCER_MARK};
        text_add(&text, program_listing(arena, function, marks, count));
    }
    *line = line_of(text.data, blames ? BLAME_MARK : fault_mark);
    return text.data;
}

static const char *blame_sentence(const Blame *blame) {
    if (blame->inst == NO_INST)
        return blame->guess ? "No instruction that ran leads to the difference, so one may be missing."
                            : NULL;
    return blame->guess
               ? "The first wrong instruction is a guess: the evidence does not single one out."
               : "This is the first instruction that is known to go wrong on the way to that result.";
}

const char *describe_blame(Arena *arena, const Blame *blame) {
    return blame->account ? arena_printf(arena, "%s\n%s", blame_sentence(blame), blame->account)
                          : blame_sentence(blame);
}

static bool is_near_mark(const StringList *lines, size_t index) {
    for (size_t i = index > EXCERPT_CONTEXT ? index - EXCERPT_CONTEXT : 0; i <= index + EXCERPT_CONTEXT; i++)
        if (i < lines->count && strstr(lines->items[i], ANY_MARK))
            return true;
    return false;
}

const char *describe_excerpt(Arena *arena, const char *listing) {
    StringList lines = split(arena, listing, "\n");
    Text text = text_new(arena);
    for (size_t i = 0; i < lines.count; i++) {
        if (!is_near_mark(&lines, i))
            continue;
        if (text.size && !is_near_mark(&lines, i - 1))
            text_add(&text, "  ...\n");
        text_printf(&text, "%s\n", lines.items[i]);
    }
    return text.data;
}

const char *describe_headline(Arena *arena, const Defect *defect) {
    const char *headline =
        arena_printf(arena, "%s%s [%s]: %s", defect->severity == SEVERITY_ADVISORY ? "advisory " : "",
                     defect_kind_name(defect->kind), defect->rule, defect->message);
    // A violation's signature is its rule and its instructions, which tell findings of one rule apart.
    bool violation = defect->kind != DEFECT_CRASH && !defect_needs_run(defect);
    const char *instructions = violation ? after_prefix(defect->signature, defect->rule) : NULL;
    return instructions && *instructions == ' ' ? arena_printf(arena, "%s (%s)", headline, instructions + 1)
                                                : headline;
}

void describe_add_block(Text *text, const char *language, const char *code) {
    const char *fence = "```";
    while (strstr(code, fence))
        fence = arena_printf(text->arena, "%s`", fence);
    text_printf(text, "%s%s\n%s%s%s\n", fence, language, code, ends_with(code, "\n") ? "" : "\n", fence);
}

static void add_section(Text *text, const char *title, const char *language, const char *code) {
    if (!code || !*code)
        return;
    text_printf(text, "\n## %s\n\n", title);
    describe_add_block(text, language, code);
}

static const char *switch_text(Arena *arena, Switch change) {
    return arena_printf(arena, "%#x %s taken", change.address, change.taken ? "always" : "never");
}

const char *describe_place(const Finding *finding) {
    const char *place = finding->cause.place;
    return place && !strstr(place, "+0x") ? place : NULL;
}

void describe_add_cause(Text *text, const Finding *finding, const Whereabouts *where) {
    Arena *arena = text->arena;
    const Cause *cause = &finding->cause;
    if (cause->step.name)
        text_printf(text, "- Narrowed to %s (`%s` shows the bug, and `%s` does not)\n", cause->step.name,
                    cause->step.with, cause->step.without);
    StringList switches = {0};
    VEC_EACH (change, &cause->switches)
        VEC_PUSH(arena, &switches, switch_text(arena, *change));
    if (switches.count)
        text_printf(
            text, "- Switches (jumps in this build of the compiler; forcing any one gives right code): %s\n",
            join(arena, &switches, ", "));
    else if (cause->sought && finding->defect.kind == DEFECT_MISCOMPILE &&
             !defect_is_diagnosed(&finding->defect))
        text_add(text, "- Switches: none was found\n");
    if (cause->place)
        text_printf(text, "- The first is in: `%s`\n", cause->place);
    if (where->by_switch.pass)
        text_printf(text, "- It first changes the code in: %s\n", where->by_switch.pass);
}

void describe_add_blame(Text *text, const Blame *blame) {
    if (!blame_sentence(blame))
        return;
    text_printf(text, "\n## First wrong instruction\n\n%s\n%s", blame_sentence(blame),
                blame->account ? "\n" : "");
    if (blame->account)
        describe_add_block(text, "", blame->account);
}

static void add_change(Text *text, const Change *change, const char *heading, const char *legend) {
    text_printf(text, "\n## %s\n\nThe %s after %s%s, cut to what differs. %s\n\n", heading,
                change->is_mir ? "MIR" : "IR", change->pass,
                change->argument ? arena_printf(text->arena, " (`%s`)", change->argument) : "", legend);
    describe_add_block(text, "diff", change->diff);
}

void describe_add_changes(Text *text, const Finding *finding, const Whereabouts *where) {
    Arena *arena = text->arena;
    const char *step = finding->cause.step.name;
    if (where->by_pass.pass) {
        const char *legend = step ? "`-` is without the step, and `+` with it."
                             : string_equal(where->by_pass.pass, SELECTION)
                                 ? "`-` is without its optimisations, and `+` with them."
                                 : "`-` is before the pass, and `+` after it.";
        const char *caveat =
            where->doubtful ? "That this is the pass is a guess: the code without it could not be checked."
                            : "It may only expose a fault that comes later.";
        add_change(text, &where->by_pass,
                   arena_printf(arena, "Before and after %s", step ? step : where->by_pass.pass),
                   arena_printf(arena, "%s %s", legend, caveat));
    }
    if (where->by_switch.pass && string_equal(where->by_switch.diff, where->by_pass.diff))
        text_add(text, "\nForcing the switch undoes just this change.\n");
    else if (where->by_switch.pass)
        add_change(
            text, &where->by_switch, "Right and wrong",
            "`-` is with the switch forced, which ends in right code, and `+` is without. That the fault "
            "is in this pass is a guess: a switch may lie on the way to it.");
}

static const char *shader_text(Arena *arena, const Case *test, int release) {
    if (test->source)
        return test->source_kind == SOURCE_BITCODE ? NULL : test->source;
    return ir_print(arena, test->module, release);
}

const char *describe_finding(Arena *arena, const Finding *finding, const Backend *backend, const Trial *trial,
                             const Whereabouts *where, const char *reproducer) {
    const Defect *defect = &finding->defect;
    Text text = text_new(arena);
    text_printf(&text, "# %s\n\n%s\n\n", title_of(arena, finding), describe_headline(arena, defect));
    text_printf(&text, "- Compiler: %s (%s, build %s)\n", finding->backend, finding->version,
                finding->build_id);
    text_printf(&text, "- Target: %s\n", target_describe(arena, &finding->target));
    if (finding->pass)
        text_printf(&text, "- Pass: %s\n", finding->pass);
    describe_add_cause(&text, finding, where);
    if (finding->known)
        text_printf(&text, "- Known as %s%s%s\n", finding->known, finding->upstream ? ": " : "",
                    finding->upstream ? finding->upstream : "");
    if (finding->alike.count)
        text_printf(&text, "- May be the same as: %s\n", join(arena, &finding->alike, ", "));
    if (defect->kind != DEFECT_CRASH && defect->kind != DEFECT_HANG)
        text_add(&text, "- Found on a CPU; not confirmed on hardware.\n");

    CompileOptions options = symptom_options(defect).compile;
    unsigned line;
    add_section(&text, "Compile", "sh",
                backend_command(arena, backend, &finding->target, reproducer, &options));
    add_section(&text, "What is wrong", "", defect->detail);
    describe_add_blame(&text, &where->blame);
    describe_add_changes(&text, finding, where);
    add_section(&text, "Shader", "llvm", shader_text(arena, trial->judged, backend_dialect(backend)));
    add_section(&text, "Machine code", "asm", describe_code(arena, trial, defect, &where->blame, &line));
    return text.data;
}

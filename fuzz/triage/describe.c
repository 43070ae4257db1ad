#include "fuzz/triage/describe.h"

#include "core/ir/printer.h"
#include "fuzz/triage/same_bug.h"

#include <string.h>

#define PRODUCER_MARK "<-- conflicts with this"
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

const char *describe_code(Arena *arena, const Trial *trial, const Defect *defect, unsigned *line) {
    *line = 0;
    if (!trial->compiled.program)
        return NULL;
    const char *fault_mark = defect_needs_run(defect) ? "<-- the difference shows here" : "<-- at fault";
    ListingMark marks[2];
    size_t mark_count = 0;
    if (defect->inst != NO_INST)
        marks[mark_count++] = (ListingMark){defect->inst, fault_mark};
    if (defect->producer != NO_INST && defect->producer != defect->inst)
        marks[mark_count++] = (ListingMark){defect->producer, PRODUCER_MARK};

    Text text = text_new(arena);
    const MachineFunction *at_fault = function_at_fault(trial, defect);
    VEC_EACH (function, &trial->compiled.program->functions)
        text_add(&text, program_listing(arena, function, marks, function == at_fault ? mark_count : 0));
    *line = line_of(text.data, fault_mark);
    return text.data;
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

static const char *shader_text(Arena *arena, const Case *test, int release) {
    if (test->source)
        return test->source_kind == SOURCE_BITCODE ? NULL : test->source;
    return ir_print(arena, test->module, release);
}

const char *describe_finding(Arena *arena, const Finding *finding, const Backend *backend, const Trial *trial,
                             const char *reproducer) {
    const Defect *defect = &finding->defect;
    Text text = text_new(arena);
    text_printf(&text, "# %s\n\n", describe_headline(arena, defect));
    text_printf(&text, "- Compiler: %s (%s, build %s)\n", finding->backend, finding->version,
                finding->build_id);
    text_printf(&text, "- Target: %s\n", target_describe(arena, &finding->target));
    if (finding->pass)
        text_printf(&text, "- Pass: %s\n", finding->pass);
    if (finding->known)
        text_printf(&text, "- Known as %s%s%s\n", finding->known, finding->upstream ? ": " : "",
                    finding->upstream ? finding->upstream : "");
    if (defect->kind != DEFECT_CRASH && defect->kind != DEFECT_HANG)
        text_add(&text, "- Found on a CPU; not confirmed on hardware.\n");

    CompileOptions options = same_bug_options(defect).compile;
    unsigned line;
    add_section(&text, "Compile", "sh",
                backend_command(arena, backend, &finding->target, reproducer, &options));
    add_section(&text, "What is wrong", "", defect->detail);
    add_section(&text, "Shader", "llvm", shader_text(arena, trial->judged, backend_dialect(backend)));
    add_section(&text, "Machine code", "asm", describe_code(arena, trial, defect, &line));
    return text.data;
}

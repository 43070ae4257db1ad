#include "fuzz/triage/title.h"

#include "fuzz/triage/operations.h"

#include <ctype.h>
#include <string.h>

enum { MOST_OPERATIONS = 3, MESSAGE_LIMIT = 100 };

typedef struct {
    Text text;
    const Finding *finding;
    const Whereabouts *where;
    const char *consumer, *producer; // the mnemonics of a violation, or NULL
} Title;

// By rule. The first is for any other.
static const struct {
    const char *rule, *symptom, *before_operations;
} symptoms[] = {
    {NULL, "Wrong result", "of"},
    {"live-lanes", "Wrong EXEC at the end", "with"},
    {"messages", "Wrong message sent", "with"},
    {"termination", "The code never ends", "with"},
    {"fault", "The code faults", "with"},
    {"init-exec-first", "EXEC is used before init.exec sets it"},
    {"mode", "A function returns with a wrong float mode", "after"},
    {"nop-count", "An s.nop runs too often"},
    {"cache-policy", "A cache bit is dropped"},
    {"nop-order", "An s.nop is lost or out of order"},
};

static void add_operations(Title *title, const char *preposition) {
    Arena *arena = title->text.arena;
    const Finding *finding = title->finding;
    const char *operation = title->where->blame.guess ? NULL : title->where->blame.operation;
    StringList names = split(arena, operations_telling(arena, finding->operations), " ");
    if (names.count > MOST_OPERATIONS && (operation || !finding->reduced))
        names = split(arena, operation ? operation : "", " ");
    size_t count = names.count < MOST_OPERATIONS ? names.count : MOST_OPERATIONS;
    for (size_t i = 0; i < count; i++) {
        const char *name = after_prefix(names.items[i], "amdgcn.");
        name = name ? name : names.items[i];
        size_t length = strcspn(name, ":");
        const char *type = name + length + 1; // a width, or the name of a format
        text_printf(&title->text, "%s %s%.*s",
                    !i                     ? arena_printf(arena, " %s", preposition)
                    : i + 1 == names.count ? " and"
                                           : ",",
                    name[length]
                        ? arena_printf(arena, "%s%s ", type, isdigit((unsigned char)*type) ? "-bit" : "")
                        : "",
                    (int)length, name);
    }
    if (count < names.count)
        text_add(&title->text, " and more");
}

// The narrowest that is known.
static void add_place(Title *title) {
    const Whereabouts *where = title->where;
    const Finding *finding = title->finding;
    if (finding->cause.step.name)
        text_printf(&title->text, ", after %s", finding->cause.step.name);
    else if (where->by_pass.pass)
        text_printf(&title->text, ", after %s", where->by_pass.pass);
    else if (where->by_switch.pass)
        text_printf(&title->text, ", %sin %s", where->blame.guess ? "" : "probably ", where->by_switch.pass);
    else if (finding->pass && !strstr(finding->pass, "or a required pass"))
        text_printf(&title->text, ", after %s", finding->pass);
}

static void add_wrong_result(Title *title) {
    const Defect *defect = &title->finding->defect;
    const Blame *blame = &title->where->blame;
    if (defect_is_diagnosed(defect)) {
        text_printf(&title->text, "%s: %s",
                    string_equal(defect->rule, RULE_MEMORY_ORDER) ? "Accesses out of order"
                                                                  : "Helper lanes go wrong",
                    defect->signature);
        return;
    }
    size_t row = COUNT_OF(symptoms) - 1;
    while (row && !string_equal(symptoms[row].rule, defect->rule))
        row--;
    text_add(&title->text, symptoms[row].symptom);
    if (symptoms[row].before_operations)
        add_operations(title, symptoms[row].before_operations);
    if (blame->fault)
        text_printf(&title->text, ": %s %s%s", blame->mnemonic, blame->guess ? "probably " : "",
                    blame->fault);
    else if (blame->mnemonic)
        text_printf(&title->text, "%s at %s", blame->guess ? ", probably" : "", blame->mnemonic);
    else if (blame->guess)
        text_add(&title->text, ": an instruction may be missing");
    add_place(title);
}

// Without the mnemonics, the kinds of instruction in the signature tell the findings of one rule apart.
static void add_summary(Title *title) {
    const Defect *defect = &title->finding->defect;
    const char *kinds = title->consumer ? NULL : after_prefix(defect->signature, defect->rule);
    const char *specifics = defect->kind == DEFECT_ENCODING ? strstr(defect->message, ": ") : NULL;
    text_printf(&title->text, ": %.*s", MESSAGE_LIMIT, specifics ? specifics + 2 : defect->message);
    if (kinds && *kinds == ' ')
        text_printf(&title->text, " (%s)", kinds + 1);
}

static void add_missing_wait(Title *title) {
    const char *rule = title->finding->defect.rule;
    text_add(&title->text, "Missing wait");
    if (title->consumer && title->producer && ends_with(rule, "-raw")) {
        text_printf(&title->text, ": %s reads what %s has not yet written", title->consumer, title->producer);
    } else if (title->consumer && title->producer && ends_with(rule, "-waw")) {
        text_printf(&title->text, ": %s writes what %s will yet overwrite", title->consumer, title->producer);
    } else {
        if (title->consumer)
            text_printf(&title->text, " before %s", title->consumer);
        add_summary(title);
    }
    add_place(title);
}

static void add_hazard(Title *title) {
    text_add(&title->text, "Hazard");
    if (title->consumer && title->producer)
        text_printf(&title->text, " between %s and %s", title->producer, title->consumer);
    else if (title->consumer)
        text_printf(&title->text, " at %s", title->consumer);
    add_summary(title);
    add_place(title);
}

static void add_illegal_code(Title *title) {
    text_printf(&title->text, "Illegal %s", title->consumer ? title->consumer : "code");
    add_summary(title);
    add_place(title);
}

static void add_crash(Title *title) {
    const Finding *finding = title->finding;
    const char *pass = finding->defect.pass, *message = finding->defect.message;
    const char *complaint = after_prefix(message, "Bad machine code: ");
    if (finding_is_missing_feature(finding)) {
        text_printf(&title->text, "Not supported: %.*s", MESSAGE_LIMIT, message);
        return;
    }
    text_add(&title->text, complaint                             ? "Bad machine code"
                           : finding->defect.kind == DEFECT_HANG ? "Hang"
                                                                 : "Crash");
    message = complaint ? complaint : message;
    size_t length = strlen(message);
    if (pass) {
        text_printf(&title->text, " %s %s", complaint ? "after" : "in", pass_in_words(pass));
        if (ends_with(message, arena_printf(title->text.arena, " in %s", pass)))
            length -= strlen(" in ") + strlen(pass);
    }
    text_printf(&title->text, ": %.*s%s", length < MESSAGE_LIMIT ? (int)length : MESSAGE_LIMIT, message,
                length > MESSAGE_LIMIT ? "..." : "");
}

static const char *compose(Title *title) {
    static void (*const writers[DEFECT_KIND_COUNT])(Title * title) = {
        [DEFECT_MISCOMPILE] = add_wrong_result,
        [DEFECT_PROPERTY] = add_wrong_result,
        [DEFECT_CONSTANT_BUS] = add_illegal_code,
        [DEFECT_ENCODING] = add_illegal_code,
        [DEFECT_HAZARD] = add_hazard,
        [DEFECT_WAITCNT] = add_missing_wait,
        [DEFECT_CRASH] = add_crash,
        [DEFECT_HANG] = add_crash,
    };
    if (title->finding->defect.severity == SEVERITY_ADVISORY)
        text_add(&title->text, "(Advisory) ");
    writers[title->finding->defect.kind](title);
    return title->text.data;
}

const char *title_of(Arena *arena, const Finding *finding) {
    return finding->title ? finding->title : compose(&(Title){text_new(arena), finding, &NO_WHEREABOUTS});
}

static const char *mnemonic_at(const Trial *trial, const Defect *defect, int32_t index) {
    const MachineFunction *function = trial->compiled.program && defect->function
                                          ? program_find(trial->compiled.program, defect->function)
                                          : NULL;
    bool exists = function && index >= 0 && (size_t)index < function->insts.count;
    return exists && function->insts.items[index].is.family != FAMILY_INVALID
               ? function->insts.items[index].mnemonic
               : NULL;
}

const char *title_from_trial(Arena *arena, const Finding *finding, const Trial *trial,
                             const Whereabouts *where) {
    const Defect *defect = &finding->defect;
    return compose(&(Title){text_new(arena), finding, where, mnemonic_at(trial, defect, defect->inst),
                            mnemonic_at(trial, defect, defect->producer)});
}

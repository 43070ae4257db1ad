// LLVM fails in several voices: the machine verifier, an assertion, a fatal error, a diagnostic, a signal.
// Each has a reader below, and the first that recognises the output wins, so they are ordered from cause to
// consequence.
#include "backend/llvm/diagnosis.h"

#include "backend/job.h"

#include <ctype.h>
#include <signal.h>
#include <string.h>

#define BANK_RULES "AMDGPU RegBankLegalize"

enum { DETAIL_LINES = 24, LINE_LIMIT = 300 };

typedef struct {
    Arena *arena;
    const ProcessResult *process;
    StringList lines;
    Diagnosis result;
    const char *pass;
} Reading;

static const char *after(const char *line, const char *marker) {
    const char *found = line ? strstr(line, marker) : NULL;
    return found ? found + strlen(marker) : NULL;
}

static const char *up_to(Arena *arena, const char *text, const char *stops) {
    return text ? arena_strndup(arena, text, strcspn(text, stops)) : NULL;
}

static const char *before(Arena *arena, const char *text, const char *marker) {
    const char *found = strstr(text, marker);
    return found ? arena_strndup(arena, text, (size_t)(found - text)) : text;
}

static const char *const *line_with(const Reading *reading, const char *marker) {
    VEC_EACH (line, &reading->lines)
        if (strstr(*line, marker))
            return line;
    return NULL;
}

// The rest of the first line that has the marker.
static const char *field(const Reading *reading, const char *marker) {
    const char *const *line = line_with(reading, marker);
    return line ? after(*line, marker) : NULL;
}

static bool mentions_any(const char *text, const char *const *phrases, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strstr(text, phrases[i]))
            return true;
    return false;
}

#define MENTIONS_ANY(text, ...) \
    mentions_any(text, (const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__})))

static bool is_name_character(char character) {
    return isalnum((unsigned char)character) || (character && strchr("_.$", character));
}

// A node of the selection DAG or a register: t12, s4, v[0:1].
static bool is_numbered(const char *word, size_t length) {
    return length > 1 && strchr("tsva", word[0]) && strspn(word + 1, "0123456789") == length - 1;
}

const char *normalise_message(Arena *arena, const char *message) {
    Text text = text_new(arena);
    for (const char *at = message; *at;) {
        size_t sigil = *at == '%' || *at == '@', length = sigil;
        while (is_name_character(at[length]))
            length++;
        length += !length;
        if (starts_with(at + sigil, "llvm."))
            text_add_bytes(&text, at + sigil, length - sigil);
        else if (sigil || *at == '$' || is_numbered(at, length))
            text_add_char(&text, '_');
        else if (isdigit((unsigned char)*at))
            text_add_char(&text, 'N');
        else
            text_add_bytes(&text, at, length);
        at += length;
    }
    return text.data;
}

// The innermost "Running pass" line of the stack dump. The two pass managers quote differently.
static void read_stack(Reading *reading) {
    VEC_EACH (line, &reading->lines) {
        const char *pass = after(*line, "Running pass "), *function = after(pass, " on function ");
        if (!pass || !*pass)
            continue;
        reading->pass = up_to(reading->arena, pass + 1, *pass == '"' ? "\"<" : "'");
        if (function)
            reading->result.function = up_to(reading->arena, function + strspn(function, "'\"@"), "'\"");
    }
}

static bool conclude(Reading *reading, const char *rule, const char *message, const char *gist) {
    Arena *arena = reading->arena;
    bool missing = string_equal(rule, RULE_MISSING_FEATURE);
    Defect defect = defect_new(DEFECT_CRASH, rule, arena_printf(arena, "%.*s", LINE_LIMIT, message));
    defect.pass = reading->pass;
    defect.signature = reading->pass && !missing ? arena_printf(arena, "%s [%s]", gist, reading->pass) : gist;
    reading->result.status = missing ? COMPILED_UNSUPPORTED : COMPILED_FAILED;
    reading->result.reason = missing ? gist : defect.message;
    reading->result.defect = defect;
    return true;
}

static bool reject(Reading *reading, const char *reason) {
    reading->result.status = COMPILED_REJECTED;
    reading->result.reason = reason;
    return true;
}

static bool read_rejection(Reading *reading) {
    static const char *const bad_usage[] = {"is not a recognized processor",
                                            "Unknown command line argument",
                                            " option: ",
                                            "is not registered",
                                            "run-pass is for",
                                            "YAML:",
                                            "should be specified via module flags"};
    if (reading->pass)
        return false;
    VEC_EACH (line, &reading->lines) {
        const char *place = strstr(*line, "<stdin>");
        if (MENTIONS_ANY(*line, "input module is broken", "input module cannot be verified", "Broken module"))
            return reject(reading, arena_printf(reading->arena, "invalid IR: %s", reading->lines.items[0]));
        if (place && strstr(*line, "error: "))
            return reject(reading, place);
        if (mentions_any(*line, bad_usage, COUNT_OF(bad_usage)))
            return reject(reading, before(reading->arena, *line, "  Try: "));
    }
    return false;
}

static bool read_hang(Reading *reading) {
    bool memory = line_with(reading, "out of memory") || line_with(reading, "std::bad_alloc");
    static const char *const excesses[] = {[PROCESS_TIMED_OUT] = "ran out of time",
                                           [PROCESS_IDLED] = "slept past the limit on idle time",
                                           [PROCESS_FLOODED] = "printed past the limit on output"};
    const char *excess = memory ? "ran out of memory" : excesses[reading->process->end];
    if (!excess)
        return false;
    // A loop may meet any of the limits first, so they share a signature.
    const char *message = arena_printf(reading->arena, "the compiler %s%s%s", excess,
                                       reading->pass ? " in " : "", reading->pass ? reading->pass : "");
    conclude(reading, "does-not-finish", message, "does not finish");
    reading->result.defect.kind = DEFECT_HANG;
    return true;
}

// The opcode of a MIR instruction is its first word in capitals. Encodings of one operation count as one.
static const char *mir_opcode(Arena *arena, const char *instruction) {
    StringList words = split(arena, instruction ? instruction : "", " \t");
    VEC_EACH (word, &words)
        if (isupper((unsigned char)(*word)[0]) && (isupper((unsigned char)(*word)[1]) || (*word)[1] == '_'))
            return before(arena, before(arena, *word, "_e32"), "_e64");
    return NULL;
}

static bool read_machine_verifier(Reading *reading) {
    Arena *arena = reading->arena;
    const char *complaint = field(reading, "*** Bad machine code: ");
    if (!complaint)
        return false;
    complaint = before(arena, complaint, " ***");
    const char *banner = field(reading, "# After "), *function = field(reading, "- function:");
    if (!reading->pass && !banner)
        return reject(reading, arena_printf(arena, "invalid MIR: %s", complaint));
    reading->pass = banner ? banner : reading->pass;
    reading->result.function = function ? function + strspn(function, " ") : NULL;
    const char *gist = normalise_message(arena, complaint), *message = complaint;
    // Broken liveness shows at whichever instruction comes next, so there the opcode says nothing of the
    // cause.
    const char *opcode = mir_opcode(arena, field(reading, "- instruction:"));
    if (opcode && !MENTIONS_ANY(complaint, "live", "Live", "undefined physical", "dominate", "killed")) {
        gist = arena_printf(arena, "%s: %s", gist, opcode);
        message = arena_printf(arena, "%s: %s", complaint, opcode);
    }
    return conclude(reading, RULE_MACHINE_VERIFIER, arena_printf(arena, "Bad machine code: %s", message),
                    gist);
}

static bool read_assertion(Reading *reading) {
    const char *const *line = line_with(reading, ": Assertion `");
    if (!line)
        return false;
    const char *assertion = strstr(*line, "Assertion `");
    return conclude(reading, "assertion", assertion, assertion);
}

static bool read_unreachable(Reading *reading) {
    const char *const *line = line_with(reading, "UNREACHABLE executed");
    if (!line)
        return false;
    const char *slash = strrchr(*line, '/'), *file = up_to(reading->arena, slash ? slash + 1 : "", ":");
    const char *message = arena_printf(reading->arena, "UNREACHABLE in %s: %s", file,
                                       line > reading->lines.items ? line[-1] : "");
    return conclude(reading, "assertion", message, normalise_message(reading->arena, message));
}

// GlobalISel prints the whole instruction. What it lacks is the operation.
static const char *missing_operation(Arena *arena, const char *message) {
    const char *rest = after_prefix(message, BANK_RULES ": ");
    const char *opcode = mir_opcode(arena, after(rest ? rest : message, ": "));
    const char *intrinsic = up_to(arena, after(message, "@llvm."), "()");
    const char *operation = intrinsic ? arena_printf(arena, "llvm.%s", intrinsic) : opcode;
    const char *complaint = normalise_message(arena, up_to(arena, message, ":"));
    return operation ? arena_printf(arena, "%s: %s", complaint, operation) : complaint;
}

// "Cannot select: t5: i64 = bswap t3" becomes "Cannot select: i64 = bswap".
static const char *unselected_node(Arena *arena, const char *node) {
    const char *operation = after(node, " = "), *types = after(node, ": ");
    if (!operation || !types || types > operation)
        return normalise_message(arena, arena_printf(arena, "Cannot select: %s", node));
    return arena_printf(arena, "Cannot select: %s = %s", up_to(arena, types, " "),
                        up_to(arena, operation, " <"));
}

static bool is_from_global_isel(const char *message) {
    return starts_with(message, "cannot select") ||
           MENTIONS_ANY(message, "unable to legalize", "unable to translate", "unable to map",
                        "unable to lower", BANK_RULES);
}

// Without assertions, LLVM calls a node by its address, which differs from run to run.
static const char *without_addresses(Arena *arena, const char *message) {
    Text text = text_new(arena);
    while (*message) {
        size_t digits = starts_with(message, "0x") ? strspn(message + 2, "0123456789abcdef") : 0;
        bool address = digits > 8 && digits < 16;
        text_add_char(&text, address ? '_' : *message);
        message += address ? 2 + digits : 1;
    }
    return text.data;
}

// An intrinsic with no pattern is nearly always one of another chip. Of those in ops.def we know that the
// chip has them, unless chip_intrinsics.c says otherwise.
static bool is_foreign_intrinsic(const char *node) {
    const char *name = node ? after_prefix(node, "intrinsic %llvm.") : NULL;
    if (!name || !starts_with(name, "amdgcn."))
        return false;
    IrOp op = ir_intrinsic_named(name, strlen(name));
    return op == IR_UNKNOWN ||
           ir_op_has(op, OP_WAVE32_ONLY | OP_WAVE64_ONLY); // its types may be another chip's
}

static bool conclude_from_message(Reading *reading, const char *rule, const char *message) {
    Arena *arena = reading->arena;
    const char *named = after(message, " (in function: ");
    if (named)
        reading->result.function = up_to(arena, named, ")");
    message = before(arena, before(arena, message, " (in function: "), " in function '");
    message = without_addresses(arena, message);
    if (is_from_global_isel(message)) {
        const char *gist = missing_operation(arena, message);
        // No feature is missing when these cannot be selected: an earlier pass has left them malformed.
        bool malformed =
            starts_with(gist, "cannot select") && (ends_with(gist, "PHI") || ends_with(gist, " COPY"));
        return conclude(reading, malformed ? rule : RULE_MISSING_FEATURE, message, gist);
    }
    const char *node = after_prefix(message, "Cannot select: ");
    if (is_foreign_intrinsic(node) ||
        MENTIONS_ANY(message, "not supported on subtarget", "requires target feature",
                     "not supported on this", "arbitrary_fp: not implemented", "unsupported dynamic alloca",
                     "unsupported call to variadic", "unsupported required tail call",
                     "unsupported initializer for address space", "hsa intrinsic with",
                     "non-compute shaders with HSA", "local memory (", "local memory limit",
                     "with too many input SGPRs", "user SGPRs ("))
        rule = RULE_MISSING_FEATURE;
    return conclude(reading, rule, message,
                    node ? unselected_node(arena, node) : normalise_message(arena, message));
}

static bool read_fatal_error(Reading *reading) {
    const char *message = field(reading, "LLVM ERROR: ");
    return message && conclude_from_message(reading, "fatal-error", message);
}

static const char *function_named_in(Arena *arena, const char *line) {
    const char *name = after(line, " in function ");
    name = name ? name : after_prefix(line, FUNCTION_NOTE);
    return name ? up_to(arena, name + (*name == '\''), " '") : NULL;
}

static void blame_functions(Reading *reading) {
    StringList blamed = {0};
    size_t errors = 0;
    VEC_EACH (line, &reading->lines) {
        errors += strstr(*line, "error: ") != NULL;
        const char *name = blamed.count < errors ? function_named_in(reading->arena, *line) : NULL;
        if (name)
            VEC_PUSH(reading->arena, &blamed, name);
    }
    if (blamed.count && !reading->result.function)
        reading->result.function = blamed.items[0];
    if (blamed.count == errors && !reading->result.died)
        reading->result.blamed = blamed;
}

// "error: <unknown>:0:0: in function main float (i32): illegal VGPR to SGPR copy"
static bool read_diagnostic(Reading *reading) {
    const char *message = field(reading, "error: ");
    if (!message)
        return false;
    const char *function = after(message, ": in function "), *rest = after(function, "): ");
    if (rest)
        message = rest;
    else if (*message == '<' && after(message, ": "))
        message = after(message, ": ");
    blame_functions(reading);
    reading->pass = NULL; // if it crashed as well, that was later
    return conclude_from_message(reading, RULE_COMPILER_ERROR, message);
}

// Which signal a wild access ends in depends on the allocator and on what was compiled before.
static bool read_death(Reading *reading) {
    const ProcessResult *process = reading->process;
    if (process_succeeded(process))
        return false;
    const char *end = process_describe_end(reading->arena, process);
    bool wild = process->end == PROCESS_SIGNALLED && process->code != SIGFPE && process->code != SIGKILL;
    const char *message = arena_printf(reading->arena, "the compiler ended with %s%s%s", end,
                                       reading->pass ? " in " : "", reading->pass ? reading->pass : "");
    return conclude(reading, "signal", message, wild ? "fault" : end);
}

// What it printed, without the machine verifier's dump of the function and the stack of addresses.
static const char *detail_of(const Reading *reading) {
    const char *const *complaint = line_with(reading, "*** Bad machine code");
    Text text = text_new(reading->arena);
    unsigned kept = 0;
    VEC_EACH (line, &reading->lines) {
        if ((complaint && line < complaint) ||
            MENTIONS_ANY(*line, "PLEASE submit", "Program arguments:", "BISECT: "))
            continue;
        if (MENTIONS_ANY(*line, "Stack dump without", "PrintStackTrace", "#0 0x") || ++kept > DETAIL_LINES)
            break;
        text_printf(&text, "%.*s\n", LINE_LIMIT, *line);
    }
    return text.size ? text.data : NULL;
}

Diagnosis diagnose(Arena *arena, const ProcessResult *process) {
    static bool (*const readers[])(Reading *) = {
        read_rejection,   read_machine_verifier, read_hang,        read_assertion,
        read_unreachable, read_diagnostic,       read_fatal_error, read_death};
    Reading reading = {arena, process, split(arena, process->err.data, "\n")};
    read_stack(&reading);
    reading.result.died = process->end != PROCESS_EXITED || line_with(&reading, "LLVM ERROR: ");
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        if (readers[i](&reading)) {
            reading.result.defect.detail = detail_of(&reading);
            break;
        }
    }
    return reading.result;
}

bool diagnosis_lacks_registers(const char *said) {
    static const char *const messages[] = {
        "no registers from class", "ran out of registers", "cannot find enough VGPRs",
        "could not find temporary scratch offset", "requires more registers than available"};
    for (size_t i = 0; i < COUNT_OF(messages); i++)
        if (strstr(said, messages[i]))
            return true;
    return false;
}

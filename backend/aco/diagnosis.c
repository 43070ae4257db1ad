#include "backend/aco/diagnosis.h"

#include "backend/llvm/diagnosis.h"

#include <signal.h>
#include <string.h>

enum { LINE_LIMIT = 300, DETAIL_LIMIT = 2000 };

static const char *trimmed(const char *line) {
    return line + strspn(line, " \t");
}

// ACO and the SPIR-V reader print a heading, perhaps "In file PATH:LINE", and then the complaint.
// The validator of registers has a line more, then the instruction, and only then what is wrong.
static const char *complaint_after(Arena *arena, const StringList *lines, const char *heading) {
    for (size_t i = 0; i < lines->count; i++) {
        if (!strstr(lines->items[i], heading))
            continue;
        while (++i < lines->count) {
            const char *line = trimmed(lines->items[i]);
            if (starts_with(line, "RA error found at instruction") && i + 2 < lines->count)
                return arena_printf(arena, "%.*s: %s", (int)strcspn(lines->items[i + 2], ":"),
                                    lines->items[i + 2], trimmed(lines->items[i + 1]));
            if (!starts_with(line, "In file "))
                return line;
        }
    }
    return NULL;
}

static const char *line_with(const StringList *lines, const char *words) {
    VEC_EACH (line, lines)
        if (strstr(*line, words))
            return trimmed(*line);
    return NULL;
}

// A complaint ends in the instruction at fault, of which only the opcode is kept.
static const char *gist_of(Arena *arena, const char *complaint) {
    const char *colon = strstr(complaint, ": "), *equals = colon ? strstr(colon, " = ") : NULL;
    if (!colon)
        return normalise_message(arena, complaint);
    const char *opcode = trimmed(equals ? equals + strlen(" = ") : colon + 1);
    return normalise_message(arena, arena_printf(arena, "%.*s: %.*s", (int)(colon - complaint), complaint,
                                                 (int)strcspn(opcode, " "), opcode));
}

static Defect crash(Arena *arena, const char *rule, const char *message, const char *signature) {
    Defect defect = defect_new(DEFECT_CRASH, rule, arena_printf(arena, "%.*s", LINE_LIMIT, message));
    defect.signature = signature;
    return defect;
}

static Defect defect_of(Arena *arena, const ProcessResult *process, const StringList *lines) {
    const char *end = process_describe_end(arena, process), *said;
    if (process->end != PROCESS_EXITED && process->end != PROCESS_SIGNALLED)
        return defect_new(DEFECT_HANG, "does-not-finish",
                          arena_printf(arena, "the compiler does not finish: %s", end));
    if ((said = complaint_after(arena, lines, "ACO ERROR"))) {
        bool validator = process_succeeded(process) || strstr(process->err.data, "aco_validate");
        return crash(arena, validator ? RULE_MACHINE_VERIFIER : "fatal-error", said, gist_of(arena, said));
    }
    if ((said = line_with(lines, "NIR validation failed")))
        return crash(arena, "assertion", said, said);
    if ((said = line_with(lines, "Assertion ")))
        return crash(arena, "assertion", said, strstr(said, "Assertion "));
    if ((said = complaint_after(arena, lines, "SPIR-V parsing FAILED")))
        return crash(arena, RULE_COMPILER_ERROR, said, normalise_message(arena, said));
    if (process->end == PROCESS_SIGNALLED) {
        bool bad_access = process->code == SIGSEGV || process->code == SIGBUS;
        return crash(arena, "signal", end, bad_access ? "a bad access" : end);
    }
    said = lines->count ? lines->items[0] : end;
    return crash(arena, RULE_COMPILER_ERROR, said, normalise_message(arena, said));
}

// In a release build, ACO's validator complains and goes on.
void aco_diagnose(Arena *arena, const ProcessResult *process, Compiled *result) {
    if (process_succeeded(process) && !strstr(process->err.data, "ACO ERROR"))
        return;
    StringList lines = split(arena, process->err.data, "\n");
    Defect defect = defect_of(arena, process, &lines);
    if (lines.count)
        defect.detail = arena_printf(arena, "%.*s", DETAIL_LIMIT, process->err.data);
    result->status = COMPILED_FAILED;
    result->reason = defect.message;
    VEC_PUSH(arena, &result->defects, defect);
}

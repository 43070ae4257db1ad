#include "backend/llvm/encoding.h"

#include "backend/llvm/diagnosis.h"
#include "backend/llvm/single.h"
#include "core/isa/compare.h"

#include <string.h>

static void add_failure(Arena *arena, Compiled *result, Defect defect) {
    VEC_PUSH(arena, &result->defects, defect);
    result->status = COMPILED_FAILED;
    result->reason = defect.message;
}

typedef struct {
    StringList statements;
    const char *first_mnemonic, *first_complaint;
} Refusals;

// llvm-mc prints "<stdin>:LINE:COLUMN: error: WHAT", and then the line. Directives are not machine code, and
// some releases print metadata that they cannot read, so only instructions count.
static Refusals read_refusals(Arena *arena, const char *diagnostics) {
    static const char marker[] = ": error: ";
    StringList lines = split(arena, diagnostics, "\n");
    Refusals refusals = {0};
    for (size_t i = 0; i + 1 < lines.count; i++) {
        const char *error = strstr(lines.items[i], marker);
        const char *statement = lines.items[i + 1] + strspn(lines.items[i + 1], " \t");
        const char *mnemonic = arena_strndup(arena, statement, strcspn(statement, " \t"));
        if (!error || mnemonic[0] == '.' || !strchr(mnemonic, '_') || strchr(mnemonic, ':'))
            continue;
        if (!refusals.statements.count)
            refusals = (Refusals){.first_mnemonic = mnemonic, .first_complaint = error + strlen(marker)};
        VEC_PUSH(arena, &refusals.statements, statement);
    }
    return refusals;
}

static StringList assembler_words(Arena *arena, const LlvmBackend *llvm, LlvmTool assembler,
                                  const Target *target) {
    StringList words = {0};
    VEC_PUSH(arena, &words, assembler.path);
    VEC_PUSH(arena, &words,
             arena_printf(arena, "-triple=%s", target_triple(arena, target, assembler.dialect)));
    VEC_PUSH(arena, &words, arena_printf(arena, "-mcpu=%s", target->chip->name));
    VEC_PUSH(arena, &words, arena_printf(arena, "-mattr=%s", target_features(arena, target)));
    VEC_EACH (flag, &llvm->flags)
        if (starts_with(*flag, "-mattr="))
            VEC_PUSH(arena, &words, *flag);
    VEC_PUSH(arena, &words, "-filetype=null");
    return words;
}

// Old assemblers refuse some legal instructions, so what the release's own refuses goes on to the newest.
static bool reassemble(Arena *arena, LlvmBackend *llvm, const Target *target, Text text, Compiled *result,
                       Error *error) {
    const LlvmTool *assemblers = llvm->assemblers;
    Refusals refusals = {0};
    for (size_t i = 0; i < COUNT_OF(llvm->assemblers) && assemblers[i].path; i++) {
        JobResult job;
        if (!llvm_run_tool(arena, llvm, assembler_words(arena, llvm, assemblers[i], target), &text, &job,
                           error))
            return false;
        result->cpu_seconds += job.process.cpu_seconds;
        refusals = read_refusals(arena, job.process.err.data);
        if (!refusals.statements.count)
            return true;
        text = text_new(arena);
        text_printf(&text, "%s\n", join(arena, &refusals.statements, "\n"));
    }
    if (!refusals.statements.count)
        return true;
    Defect defect = defect_new(DEFECT_ENCODING, RULE_DOES_NOT_ASSEMBLE,
                               arena_printf(arena, "the assembler refuses `%s`: %s",
                                            refusals.statements.items[0], refusals.first_complaint));
    defect.signature = arena_printf(arena, "%s: %s", refusals.first_mnemonic,
                                    normalise_message(arena, refusals.first_complaint));
    add_failure(arena, result, defect);
    return true;
}

static void compare_with_object(Arena *arena, const Program *printed, Compiled *result) {
    VEC_EACH (decoded, &result->program->functions) {
        const MachineFunction *text = program_find(printed, decoded->name);
        Disagreement first;
        if (!text || functions_agree(arena, printed->chip, text, decoded, &first))
            continue;
        Defect defect = defect_new(DEFECT_ENCODING, "text-differs", first.message);
        defect.function = decoded->name;
        defect.inst = first.inst;
        defect.signature =
            first.inst == NO_INST ? "the object ends early" : decoded->insts.items[first.inst].mnemonic;
        add_failure(arena, result, defect);
        return;
    }
}

bool llvm_check_encoding(Arena *arena, LlvmBackend *llvm, const Invocation *invocation, Compiled *result,
                         Error *error) {
    Invocation as_text = *invocation;
    as_text.object = as_text.verify_machine = false;
    JobResult job;
    if (!llvm_invoke(arena, llvm, &as_text, &job, error))
        return false;
    result->cpu_seconds += job.process.cpu_seconds;
    Diagnosis diagnosis = diagnose(arena, &job.process);
    if (diagnosis.status == COMPILED_FAILED)
        add_failure(arena, result, diagnosis.defect);
    if (diagnosis.status != COMPILED_OK)
        return true;
    if (!reassemble(arena, llvm, invocation->target, job.process.out, result, error))
        return false;
    const Program *printed = invocation->object && result->status == COMPILED_OK
                                 ? llvm_read_code(arena, llvm, &as_text, &job.process.out, NULL)
                                 : NULL;
    if (printed)
        compare_with_object(arena, printed, result);
    return true;
}

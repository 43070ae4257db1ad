#include "backend/llvm/single.h"

#include "backend/coverage.h"
#include "backend/llvm/diagnosis.h"
#include "backend/llvm/encoding.h"
#include "backend/llvm/pass_test.h"
#include "backend/llvm/pipeline.h"
#include "core/case/chip_intrinsics.h"
#include "core/ir/printer.h"

#include <string.h>

enum { HALF_OPAQUE_RELEASE = 13 };

Program *llvm_read_code(Arena *arena, LlvmBackend *llvm, const Invocation *invocation, const Text *code,
                        Error *error) {
    CodeHints hints = {invocation->target->chip, invocation->target->wave_size};
    return invocation->object
               ? object_read(arena, llvm->decoder, "out.o", code->data, code->size, hints, error)
               : assembly_read(arena, "out.s", code->data, hints, error);
}

static void add_defect(Arena *arena, Compiled *result, const Defect *defect) {
    VEC_EACH (known, &result->defects)
        if (string_equal(known->signature, defect->signature))
            return;
    VEC_PUSH(arena, &result->defects, *defect);
}

static bool attempt(Arena *arena, LlvmBackend *llvm, const Invocation *invocation, Compiled *result,
                    Diagnosis *diagnosis, Error *error) {
    JobResult job;
    if (!llvm_invoke(arena, llvm, invocation, &job, error))
        return false;
    coverage_credit(arena, &job, result);
    *diagnosis = diagnose(arena, &job.process);
    if (result->status == COMPILED_OK) {
        result->status = diagnosis->status;
        result->reason = diagnosis->reason;
    }
    if (diagnosis->status == COMPILED_REJECTED)
        return true;
    if (diagnosis->status != COMPILED_OK && diagnosis->status == result->status)
        add_defect(arena, result, &diagnosis->defect);
    // An illegal instruction has no encoding, so after an error only the text shows what was meant.
    if (diagnosis->died || diagnosis->status == COMPILED_UNSUPPORTED ||
        (diagnosis->status == COMPILED_FAILED &&
         (invocation->object || diagnosis_lacks_registers(job.process.err.data))))
        return true;
    Error unreadable = {"its flags stop llc before there is machine code"};
    if (!llvm_stops_early(invocation->target) &&
        (job.process.out.size || fail(&unreadable, "llc's output is empty")))
        result->program = llvm_read_code(arena, llvm, invocation, &job.process.out, &unreadable);
    if (!result->program && !result->reason)
        result->reason = arena_strdup(arena, unreadable.message);
    return true;
}

// A broken rule in the code says more than a complaint about it, so after a failure the steps that complain
// are taken away, one by one, until there is code: first the machine verifier, and then the encoder.
static bool compile_for_code(Arena *arena, LlvmBackend *llvm, Invocation invocation, Compiled *result,
                             Error *error) {
    for (bool died_verifying = false;;) {
        Diagnosis diagnosis;
        if (!attempt(arena, llvm, &invocation, result, &diagnosis, error))
            return false;
        if (invocation.experiment) // it asks only whether all went well
            return true;
        if (died_verifying && diagnosis.status == COMPILED_OK) // so it was the verifier itself that crashed
            result->defects.items[0].rule = RULE_MACHINE_VERIFIER;
        if (result->program || diagnosis.status != COMPILED_FAILED || diagnosis.defect.kind == DEFECT_HANG)
            return true;
        const Defect *defect = &diagnosis.defect;
        died_verifying = invocation.verify_machine && string_equal(defect->rule, "signal");
        if (died_verifying ||
            (invocation.verify_machine && string_equal(defect->rule, RULE_MACHINE_VERIFIER)))
            invocation.verify_machine = false;
        else if (invocation.object &&
                 (!diagnosis.died || (defect->pass && strstr(defect->pass, "Assembly Printer"))))
            invocation.object = false;
        else
            return true;
    }
}

// LLVM takes an intrinsic that it does not know for an external function.
static const char *unknown_intrinsic(const Compiled *result) {
    VEC_EACH (defect, &result->defects)
        if (strstr(defect->message, "unsupported call") && strstr(defect->message, " llvm."))
            return strstr(defect->message, " llvm.") + 1;
    for (size_t i = 0; result->program && i < result->program->functions.count; i++)
        VEC_EACH (inst, &result->program->functions.items[i].insts)
            for (const Operand *operand = inst->operands; operand < inst->operands + inst->operand_count;
                 operand++)
                if (operand->symbol && starts_with(operand->symbol, "llvm.amdgcn.") &&
                    !strstr(operand->symbol, "lds"))
                    return operand->symbol;
    return NULL;
}

// In text, a mere declaration or a comment does not count. Bitcode has only the names.
static bool is_called_at(const Invocation *invocation, const char *name) {
    if (invocation->kind != SOURCE_IR)
        return true;
    const char *newline = memrchr(invocation->input, '\n', (size_t)(name - invocation->input));
    const char *line = newline ? newline + 1 : invocation->input;
    return memmem(line, (size_t)(name - line), "call ", strlen("call ")) &&
           !memchr(line, ';', (size_t)(name - line));
}

// In bitcode a name runs on into the next, so the longest that is known is taken.
static const char *intrinsic_at(Arena *arena, const Invocation *invocation, const char *name) {
    size_t whole = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789._"), known = whole;
    while (invocation->kind != SOURCE_IR && known && ir_intrinsic_called(name, known) == IR_UNKNOWN)
        known--;
    return arena_strndup(arena, name, known ? known : whole);
}

// The first intrinsic of the input that the chip does not have, or NULL.
static const char *intrinsic_of_other_chip(Arena *arena, const Invocation *invocation) {
    static const char prefix[] = "llvm.";
    const char *end = invocation->input + invocation->input_size;
    for (const char *at = invocation->input; (at = memmem(at, (size_t)(end - at), prefix, strlen(prefix)));
         at++) {
        const char *name = intrinsic_at(arena, invocation, at + strlen(prefix));
        if (chip_lacks_intrinsic(invocation->target->chip, name) && is_called_at(invocation, at))
            return arena_printf(arena, "%s%s", prefix, name);
    }
    return NULL;
}

static bool has_undecodable_bytes(const Program *program) {
    for (size_t i = 0; program && i < program->functions.count; i++)
        VEC_EACH (inst, &program->functions.items[i].insts)
            if (inst->is.family == FAMILY_INVALID)
                return true;
    return false;
}

// LLVM seldom checks for one. It fails wherever the call first trips it, or never ends, or emits the
// instruction of another chip.
static void blame_the_chip(Arena *arena, const Invocation *invocation, Compiled *result) {
    bool failed = result->status == COMPILED_FAILED || has_undecodable_bytes(result->program);
    const char *name = failed ? intrinsic_of_other_chip(arena, invocation) : NULL;
    if (!name)
        return;
    *result =
        (Compiled){.status = COMPILED_UNSUPPORTED,
                   .reason = arena_printf(arena, "%s does not have %s", invocation->target->chip->name, name),
                   .cpu_seconds = result->cpu_seconds};
    Defect defect = defect_new(DEFECT_CRASH, RULE_MISSING_FEATURE, result->reason);
    defect.signature = arena_printf(arena, "the chip lacks %s", name);
    VEC_PUSH(arena, &result->defects, defect);
}

static bool has_opaque_pointers(Arena *arena, const char *source) {
    StringList lines = split(arena, source, "\n");
    VEC_EACH (line, &lines) {
        StringList words = split(arena, arena_strndup(arena, *line, strcspn(*line, ";\"")), " \t,()<>[]{}");
        if (strings_contain(&words, "ptr"))
            return true;
    }
    return false;
}

static void reject(Compiled *result, const char *reason) {
    *result = (Compiled){.status = COMPILED_REJECTED, .reason = reason, .cpu_seconds = result->cpu_seconds};
}

static bool compile_as_given(Arena *arena, LlvmBackend *llvm, const Case *test, const CompileOptions *options,
                             Compiled *result, Error *error) {
    int release = llvm->install.release, needed = test->module ? ir_oldest_release(test->module) : 0;
    // Its neighbours either refuse `ptr` or support it. This release parses it, and then crashes.
    if (release == HALF_OPAQUE_RELEASE && test->source && test->source_kind == SOURCE_IR &&
        has_opaque_pointers(arena, test->source)) {
        reject(result, "LLVM 13 does not support opaque pointers");
        return true;
    }
    Invocation invocation = {0};
    if (test->source || needed <= release) {
        invocation = llvm_invocation_for(arena, llvm, test, options);
        if (!compile_for_code(arena, llvm, invocation, result, error))
            return false;
    }
    // The worker puts a data layout before the first line, so only llc counts that line's columns rightly.
    if (result->status == COMPILED_REJECTED && test->source && llvm->install.path && !invocation.stock &&
        !invocation.experiment) {
        invocation.stock = true;
        *result = (Compiled){.cpu_seconds = result->cpu_seconds};
        if (!compile_for_code(arena, llvm, invocation, result, error))
            return false;
    }
    blame_the_chip(arena, &invocation, result);
    const char *unknown = unknown_intrinsic(result);
    const char *place = result->status == COMPILED_REJECTED ? after_prefix(result->reason, "<stdin>") : NULL;
    if (unknown)
        reject(result, arena_printf(arena, "LLVM %d does not have %s", release, unknown));
    else if (needed > release && (!test->source || result->status != COMPILED_OK))
        reject(result, arena_printf(arena, "the shader needs LLVM %d or later", needed));
    else if (place && test->source && test->path)
        reject(result, arena_printf(arena, "%s%s", test->path, place));
    if (result->status == COMPILED_OK && invocation.kind == SOURCE_MIR && llvm_stops_early(&test->target))
        return llvm_finish_pass_test(arena, llvm, &invocation, options, result, error);
    if (result->status != COMPILED_OK || !result->program)
        return true;
    if (invocation.kind == SOURCE_MIR && test->target.flags &&
        !llvm_control_late_start(arena, llvm, &invocation, options, result, error))
        return false;
    return !options->check_encoding || llvm_check_encoding(arena, llvm, &invocation, result, error);
}

static bool names_unknown_pass(const Case *test, const Compiled *result) {
    return result->status == COMPILED_REJECTED && test->target.flags &&
           strstr(result->reason, "not registered");
}

bool llvm_compile_single(Arena *arena, LlvmBackend *llvm, const Case *test, const CompileOptions *options,
                         Compiled *result, Error *error) {
    if (!compile_as_given(arena, llvm, test, options, result, error))
        return false;
    // The file may be in the dialect of another release.
    if (names_unknown_pass(test, result)) {
        Case respelt = *test;
        *result = (Compiled){.cpu_seconds = result->cpu_seconds};
        return llvm_respell_passes(arena, llvm, &respelt.target, error) &&
               compile_as_given(arena, llvm, &respelt, options, result, error);
    }
    if (result->status != COMPILED_REJECTED || !test->source || !test->module || test->module->unsupported)
        return true;
    Case printed = *test;
    printed.source = NULL;
    Compiled second = {.cpu_seconds = result->cpu_seconds};
    if (!compile_as_given(arena, llvm, &printed, options, &second, error))
        return false;
    if (second.status != COMPILED_REJECTED) {
        *result = second;
        result->translated = true;
    }
    return true;
}

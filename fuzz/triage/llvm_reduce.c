#include "fuzz/triage/llvm_reduce.h"

#include "backend/llvm/locate.h"
#include "core/support/clock.h"
#include "core/support/file.h"
#include "core/support/interrupt.h"
#include "core/support/process.h"
#include "fuzz/triage/finding.h"

#include <string.h>

// The tool of the compiler's own release writes what that compiler can read; a newer one often does.
static const char *find_tool(Arena *arena, const Backend *backend, const char *name, Error *error) {
    const char *tool = llvm_find_tool(arena, backend_info(backend)->llc, name);
    tool = tool ? tool : llvm_find_tool(arena, NULL, name);
    if (!tool)
        fail(error,
             "this file needs %s, which is not beside llc or installed; it is in Debian's package llvm-%d",
             name, LLVM_NEWEST);
    return tool;
}

static bool tool_failed(Arena *arena, const char *tool, const ProcessResult *result, Error *error) {
    enum { SHOWN = 600 };
    const char *tail = result->err.data + (result->err.size > SHOWN ? result->err.size - SHOWN : 0);
    return fail(error, "%s ended with %s: %s", tool, process_describe_end(arena, result),
                tail + strspn(tail, "\n"));
}

// What a tool wrote has no header, so the target is the original's.
static Case *parse_like(Arena *arena, const Case *original, const char *path, const Text *text,
                        Error *error) {
    CaseList cases = {0};
    if (!case_parse(arena, path, text->data, text->size, NULL, &cases, error))
        return NULL;
    Case *with_header = cases.items[0];
    with_header->target = original->target;
    const char *printed = case_print(arena, with_header, LLVM_OLDEST); // which respells nothing
    return case_parse(arena, path, printed, strlen(printed), NULL, &cases, error)
               ? cases.items[cases.count - 1]
               : NULL;
}

Case *llvm_disassemble(Arena *arena, const Backend *backend, const Case *bitcode, Error *error) {
    const char *tool = find_tool(arena, backend, "llvm-dis", error);
    if (!tool)
        return NULL;
    Command command = {
        .input = bitcode->source, .input_size = bitcode->source_size, .memory_limit = LLVM_MEMORY_LIMIT};
    VEC_PUSH(arena, &command.argv, tool);
    ProcessResult result;
    if (!process_run(arena, &command, &result, error) ||
        (!process_succeeded(&result) && !tool_failed(arena, tool, &result, error)))
        return NULL;
    return parse_like(arena, bitcode, bitcode->path, &result.out, error);
}

static void add_arguments(Arena *arena, StringList *argv, const Backend *backend, const Case *test,
                          const char *finding) {
    const char *test_arguments[] = {"check", "--same-as", finding, "--backend", backend_info(backend)->name};
    VEC_PUSH(arena, argv, arena_printf(arena, "--test=%s", path_of_self(arena)));
    for (size_t i = 0; i < COUNT_OF(test_arguments); i++)
        VEC_PUSH(arena, argv, arena_printf(arena, "--test-arg=%s", test_arguments[i]));
    if (test->source_kind != SOURCE_MIR)
        return;
    VEC_PUSH(arena, argv, "-simplify-mir");
    StringList flags = target_llc_args(arena, &test->target, backend_dialect(backend));
    VEC_EACH (flag, &flags)
        if (starts_with(*flag, "-mtriple=") || starts_with(*flag, "-mcpu=") || starts_with(*flag, "-mattr="))
            VEC_PUSH(arena, argv, *flag);
}

// The bug is saved as a finding, so that the test need not compile the original each time.
static bool run_in_folder(Arena *arena, Backend *backend, const Trial *trial, const Defect *defect,
                          const char *folder, Command *command, Error *error) {
    const char *saved = path_join(arena, folder, "finding");
    Finding finding = finding_new(arena, backend_info(backend), trial, defect, NULL);
    if (!finding_save(arena, saved, &finding, backend, trial, error))
        return false;
    add_arguments(arena, &command->argv, backend, trial->judged, saved);
    VEC_PUSH(arena, &command->argv, finding.path);
    VEC_PUSH(arena, &command->environment, arena_printf(arena, "TMPDIR=%s", folder));
    ProcessResult result;
    if (!process_run(arena, command, &result, error))
        return false;
    return process_succeeded(&result) || result.end == PROCESS_TIMED_OUT ||
           tool_failed(arena, "llvm-reduce", &result, error);
}

// Releases differ in their options, and refuse those that they lack.
static bool has_option(Arena *arena, const char *tool, const char *option) {
    Command command = {0};
    VEC_PUSH(arena, &command.argv, tool);
    VEC_PUSH(arena, &command.argv, "--help");
    ProcessResult result;
    return process_run(arena, &command, &result, NULL) && strstr(result.out.data, option);
}

static bool is_time_to_stop(const void *context) {
    const double *deadline = context;
    return interrupt_requested() || (*deadline && clock_now() >= *deadline);
}

Case *llvm_reduce(Arena *arena, Backend *backend, const Trial *trial, const Defect *defect, const char *out,
                  double seconds, Error *error) {
    const char *tool = find_tool(arena, backend, "llvm-reduce", error);
    const char *folder = tool ? folder_make_temporary(arena, error) : NULL;
    if (!folder)
        return NULL;
    double deadline = seconds ? clock_now() + seconds : 0;
    Command command = {.must_stop = is_time_to_stop, .context = &deadline};
    VEC_PUSH(arena, &command.argv, tool);
    const char *fewer_tests = "--skip-verify-interesting-after-counting-chunks";
    if (has_option(arena, tool, fewer_tests))
        VEC_PUSH(arena, &command.argv, fewer_tests);
    VEC_PUSH(arena, &command.argv, arena_printf(arena, "--output=%s", out));
    Text reduced;
    bool done = file_write_string(out, case_print(arena, trial->judged, backend_dialect(backend)), error) &&
                run_in_folder(arena, backend, trial, defect, folder, &command, error) &&
                file_read(arena, out, &reduced, error);
    folder_remove(folder);
    return done ? parse_like(arena, trial->judged, out, &reduced, error) : NULL;
}

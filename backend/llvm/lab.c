#include "backend/llvm/lab.h"

#include "core/support/file.h"

#include <string.h>

enum { SYMBOLIZER_SECONDS = 60 }; // a debug build has gigabytes to read

bool llvm_lab_takes(const LlvmBackend *llvm, JobKind kind) {
#ifndef __x86_64__
    return false;
#endif
    // An opt that is linked statically has the same code at other addresses.
    return kind == JOB_LIBRARY || kind == JOB_LLC || (kind == JOB_OPT && llvm->install.library);
}

bool llvm_run_in_lab(Arena *arena, LlvmBackend *llvm, Job job, const Experiment *experiment,
                     JobResult *result, Error *error) {
    job.experiments = true;
    job.experiment = *experiment;
    if (!runner_run(arena, &llvm->lab, &job, result, error))
        return false;
    llvm->base.info.cpu_seconds += result->process.cpu_seconds;
    if (result->jumps.count && !llvm->code_file)
        llvm->code_file = starts_with(result->code_file, "/proc/self/")
                              ? llvm->install.path
                              : arena_strdup(llvm->arena, result->code_file);
    return true;
}

// The symbolizer prints "??" for what it does not know, and a name and a place for each inlined frame, the
// innermost first. That one is often a getter in a header, so the first in a source file is taken.
static const char *telling_frame(Arena *arena, const StringList *lines) {
    size_t frame = 0;
    while (frame + 3 < lines->count && !strstr(lines->items[frame + 1], ".cpp:"))
        frame += 2;
    if (frame + 1 >= lines->count || string_equal(lines->items[frame], "??"))
        return NULL;
    const char *name = lines->items[frame], *place = lines->items[frame + 1];
    const char *anonymous = after_prefix(name, "(anonymous namespace)::");
    name = anonymous ? anonymous : name;
    name = arena_strndup(arena, name, strcspn(name, "("));
    bool has_line = !starts_with(place, "??") && !ends_with(place, ":0");
    return has_line
               ? arena_printf(arena, "%s (%.*s)", name, (int)strcspn(path_name(place), " "), path_name(place))
               : name;
}

static bool symbolize(Arena *arena, const char *symbolizer, const char *file, uint32_t address,
                      ProcessResult *result) {
    const char *words[] = {symbolizer, "--output-style=GNU", "--inlining",
                           arena_printf(arena, "--obj=%s", file), arena_printf(arena, "%#x", address)};
    Command command = {.argv = {words, COUNT_OF(words)}, .cpu_limit = SYMBOLIZER_SECONDS};
    VEC_PUSH(arena, &command.environment, "DEBUGINFOD_URLS="); // it would ask a server
    return symbolizer && process_run(arena, &command, result, NULL) && process_succeeded(result);
}

// A build need not have a symbolizer of its own that works. Any release's will do.
static const char *look_up(Arena *arena, const char *llc, const char *file, uint32_t address) {
    static const char name[] = "llvm-symbolizer";
    ProcessResult result;
    if (!symbolize(arena, llvm_find_tool(arena, llc, name), file, address, &result) &&
        !symbolize(arena, path_find_program(arena, name), file, address, &result) &&
        !symbolize(arena, llvm_find_tool(arena, NULL, name), file, address, &result))
        return NULL;
    StringList lines = split(arena, result.out.data, "\n");
    return telling_frame(arena, &lines);
}

const char *llvm_symbolize(Arena *arena, const char *llc, const char *file, uint32_t address) {
    const char *place = look_up(arena, llc, file, address);
    return place ? place : arena_printf(arena, "%s+%#x", path_name(file), address);
}

const char *llvm_place_of(Arena *arena, Backend *backend, Switch change) {
    const LlvmBackend *llvm = (const LlvmBackend *)backend;
    if (!llvm->code_file) // it was rebuilt meanwhile
        return NULL;
    return llvm_symbolize(arena, llvm->install.path, llvm->code_file, change.address);
}

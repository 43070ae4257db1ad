#include "fuzz/cli/bitcode.h"

#include "backend/backend.h"
#include "backend/llvm/locate.h"
#include "core/support/process.h"

enum { CPU_LIMIT = 60 };

static const char *find_disassembler(Arena *arena, const char *backend) {
    LlvmInstall install;
    bool has_own = backend &&
                   llvm_locate(arena, backend_spec_parse(arena, backend).compiler, &install, NULL) &&
                   install.path;
    return has_own ? llvm_find_tool(arena, install.path, "llvm-dis") : NULL;
}

static bool disassemble(Arena *arena, const char *tool, const Case *bitcode, ProcessResult *result) {
    Command command = {.input = bitcode->source, .input_size = bitcode->source_size, .cpu_limit = CPU_LIMIT};
    VEC_PUSH(arena, &command.argv, tool);
    return tool && process_run(arena, &command, result, NULL) && process_succeeded(result);
}

bool bitcode_read_cases(Arena *arena, const char *backend, const TargetFlags *overrides, CaseList *cases,
                        Error *error) {
    const Case *bitcode = cases->items[0];
    ProcessResult text;
    if (!disassemble(arena, find_disassembler(arena, backend), bitcode, &text) &&
        !disassemble(arena, llvm_find_tool(arena, NULL, "llvm-dis"), bitcode, &text))
        return true;
    *cases = (CaseList){0};
    if (!case_parse(arena, bitcode->path, text.out.data, text.out.size, overrides, cases, error))
        return false;
    VEC_EACH (test, cases) {
        (*test)->source = bitcode->source;
        (*test)->source_size = bitcode->source_size;
        (*test)->source_kind = SOURCE_BITCODE;
    }
    return true;
}

// Any text is refused or read; and what is read, if we support all of it, is valid and reads back once
// printed.
#include "core/case/case.h"
#include "core/ir/printer.h"
#include "core/ir/reader.h"
#include "core/ir/validate.h"
#include "tests/fuzz/fuzzer.h"

#include <string.h>

enum { NEWEST_RELEASE = 22 };

// The same for the RUN lines and the inputs.
static void read_as_case(Arena *arena, const char *contents, size_t size) {
    CaseList cases = {0};
    Error error;
    if (!case_parse(arena, "input", contents, size, NULL, &cases, &error) || !cases.items[0]->inputs.count)
        return;
    const char *printed = case_print(arena, cases.items[0], NEWEST_RELEASE);
    if (!case_parse(arena, "printed", printed, strlen(printed), NULL, &cases, &error))
        PANIC("the case that was printed does not read back: %s", error.message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    Error error;
    const IrModule *module = ir_read(arena, "input", arena_strndup(arena, (const char *)data, size), &error);
    if (module && !module->unsupported) {
        if (!ir_validate(module, &error))
            PANIC("what was read is not valid: %s", error.message);
        if (!ir_read(arena, "printed", ir_print(arena, module, NEWEST_RELEASE), &error))
            PANIC("what was printed does not read back: %s", error.message);
    }
    read_as_case(arena, (const char *)data, size);
    arena_free(arena);
    return 0;
}

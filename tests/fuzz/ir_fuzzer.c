// Any text is refused or read; and what is read, if we support all of it, is valid and reads back once
// printed.
#include "core/ir/printer.h"
#include "core/ir/reader.h"
#include "core/ir/validate.h"
#include "tests/fuzz/fuzzer.h"

enum { NEWEST_RELEASE = 22 };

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
    arena_free(arena);
    return 0;
}

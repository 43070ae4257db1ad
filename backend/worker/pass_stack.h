// Which function LLVM is compiling, read from the stack of passes that it keeps for its crash dumps.
#pragma once

#include <stddef.h>

typedef struct StackEntry StackEntry;

typedef struct {
    const char *data;
    size_t size;
} StringRef; // llvm::StringRef

typedef struct {
    const StackEntry *(*innermost_entry)(void);
    StringRef (*name_of)(const void *value);
    const char *pass_entry_vtable;
} PassStack;

// `symbols` is a handle for dlsym that finds LLVM.
PassStack pass_stack_find(void *symbols);
// The llvm::Function, or NULL: outside a function pass, and always if LLVM was built without backtraces.
const void *pass_stack_function(const PassStack *stack);

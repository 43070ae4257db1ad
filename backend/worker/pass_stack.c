#include "backend/worker/pass_stack.h"

#include <dlfcn.h>
#include <string.h>

enum { VTABLE_HEADER = 2 * sizeof(void *) };

// llvm::PassManagerPrettyStackEntry, which has not changed since LLVM 5. Other entries share the first two
// fields.
struct StackEntry {
    const char *vtable;
    const StackEntry *outer;
    const void *pass, *value, *module;
};

static void look_up(void *symbols, const char *name, void *pointer) {
    void *address = dlsym(symbols, name);
    memcpy(pointer, &address, sizeof address);
}

PassStack pass_stack_find(void *symbols) {
    PassStack stack;
    look_up(symbols, "_ZN4llvm20SavePrettyStackStateEv", &stack.innermost_entry);
    look_up(symbols, "_ZNK4llvm5Value7getNameEv", &stack.name_of);
    look_up(symbols, "_ZTVN4llvm27PassManagerPrettyStackEntryE", &stack.pass_entry_vtable);
    return stack;
}

// The outermost value is the function; inner ones are the headers of loops.
const void *pass_stack_function(const PassStack *stack) {
    if (!stack->innermost_entry || !stack->name_of || !stack->pass_entry_vtable)
        return NULL;
    const void *function = NULL;
    for (const StackEntry *entry = stack->innermost_entry(); entry; entry = entry->outer)
        if (entry->vtable == stack->pass_entry_vtable + VTABLE_HEADER && entry->value)
            function = entry->value;
    return function;
}

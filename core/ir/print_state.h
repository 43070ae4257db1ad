// What the two halves of the printer share: printer.c writes modules and functions, print_inst.c the rest.
#pragma once

#include "core/ir/spelling.h"
#include "core/support/map.h"

typedef struct {
    Arena *arena;
    Text *out;
    int release;
    const char *prefix; // for the names of functions and globals

    Text declarations; // of the intrinsics called so far
    Map declared;

    // Of the present function. The lists are by id, and NULL when an instruction is printed alone.
    Map names_taken;
    const char **value_names, **block_names;
    const char **byte_views; // with typed pointers, the name of a GEP or an alloca cast to i8*, if needed
} Printer;

// A local name that starts with `base` and that the function does not use yet.
const char *print_fresh_name(Printer *printer, const char *base);
void print_symbol(Printer *printer, const char *name);
void print_typed_value(Printer *printer, const IrValue *value);
// Whether it is an address whose typed pointer is not i8*.
bool print_has_own_pointee(const IrValue *value);
// The index of the operand that an instruction takes as an address, or -1.
int print_address_index(const IrValue *inst);
// Without indentation or newline, but for the casts that typed pointers need around it.
void print_instruction(Printer *printer, const IrValue *inst);
// The attributes of an argument that its callers must repeat.
void print_passing(Printer *printer, const IrValue *arg);

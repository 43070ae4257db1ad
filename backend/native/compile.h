// The native compiler: IR in, assembly text out.
#pragma once

#include "backend/native/faults.h"
#include "core/ir/ir.h"
#include "core/isa/target.h"

typedef struct {
    FaultSet faults;
    const char *print_after; // a pass whose result to print in place of the assembly; "all"; or NULL
} NativeOptions;

bool native_supports(const Target *target, Error *error);
// Whether `name` will do for `print_after`. The error lists the passes.
bool native_check_pass_name(const char *name, Error *error);
// NULL if the module is beyond the compiler's subset; the error names the construct.
const char *native_compile(Arena *arena, const IrModule *module, const Target *target,
                           const NativeOptions *options, Error *error);

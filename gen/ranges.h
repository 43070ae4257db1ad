// What shows about a value from the few instructions that make it.
#pragma once

#include "core/ir/ir.h"

// How many low bits of each element can be set; and how many, the sign included, can differ from the sign.
unsigned unsigned_width(const IrValue *value);
unsigned signed_width(const IrValue *value);
// The scalar that a constant is, or that it repeats; otherwise NULL.
const IrValue *splat_of(const IrValue *value);
// Whether it lies between set.inactive and wwm, and so has a value in inactive lanes too.
bool is_whole_wave(const IrValue *value);

// Gives ACO's bare bytes the forms in which all else reads machine code. Both carry the entry ABI.
#pragma once

#include "backend/aco/record.h"

// A relocatable ELF object with one function.
Text record_as_object(Arena *arena, const ShaderRecord *record, const Chip *chip, const char *name);
// Assembly text of the program that was read from that object.
const char *record_as_text(Arena *arena, const ShaderRecord *record, const Program *program);

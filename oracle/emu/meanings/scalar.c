#include "oracle/emu/meaning.h"

#define OPCODE_FILE "core/isa/opcodes/scalar.def"

#define OP(id, spellings, ...) DEFINE_MEANING(1, id, __VA_ARGS__)
#include "core/isa/opcodes/all.def"
#undef OP

Meaning *const scalar_meanings[OPC_COUNT] = {
#define OP(id, ...) [OPC_##id] = mean_##id,
#include "core/isa/opcodes/all.def"
};

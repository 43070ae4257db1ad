#include "oracle/emu/meaning.h"

#define OPCODE_FILE "core/isa/opcodes/float.def"

#define OP(id, spellings, ...) DEFINE_MEANING(in.count, id, __VA_ARGS__)
#include "core/isa/opcodes/all.def"
#undef OP

Meaning *const float_meanings[OPC_COUNT] = {
#define OP(id, ...) [OPC_##id] = mean_##id,
#include "core/isa/opcodes/all.def"
};

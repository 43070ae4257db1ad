// Turns the text of one instruction into an Inst. Assembly files and LLVM's disassembler both come this way.
#pragma once

#include "core/isa/syntax/operand.h"

// Remembers what it has looked up about each mnemonic, so keep one for a whole file.
typedef struct InstParser InstParser;

// What it allocates, the instructions' parts included, lives in `arena`.
InstParser *inst_parser_new(Arena *arena, const Chip *chip);
// Reads from the scanner's position to the end of its string. Leaves the target, line and address open.
// `opaque` is set if an operand is an expression that needs the values of symbols that are not yet known.
bool inst_parse(InstParser *parser, Scanner *scanner, Inst *inst, bool *opaque);

// layout.c: marks the constants that are literals, and estimates the size.
// Bit n of `fields` says that operand n is a field of the encoding, whatever its value.
void inst_lay_out(Inst *inst, const Chip *chip, uint32_t fields);
// The width of an ALU instruction's operand, if it is a constant.
unsigned inst_constant_bits(const Inst *inst, unsigned operand);
// The bits of a constant in an operand that is `bits` wide.
uint64_t constant_bits(const Operand *operand, unsigned bits);
// Sets the size and encoding of both halves of a VOPD pair, each of which has been laid out by itself.
void pair_lay_out(Inst *first, Inst *second, const Chip *chip);

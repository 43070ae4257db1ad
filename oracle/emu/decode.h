// From instructions to steps. Whatever is not modelled becomes a step that says so when it runs, so code that
// is never reached does no harm.
#pragma once

#include "oracle/emu/layout.h"
#include "oracle/emu/step.h"

// One step for each instruction of the function.
EmuStep *decode_function(Arena *arena, Layout *layout, const MachineFunction *function);

// The rest is shared by the decode*.c files.

typedef struct {
    Arena *arena;
    Layout *layout;
    Generation generation;
    unsigned wave_size;
    const Inst *inst;
    uint64_t taken_modifiers; // a bit for each ModifierKind that was looked at
    const char *problem;      // the first thing that was not understood
} Decoding;

void refuse(Decoding *decoding, const char *problem);
int32_t take_modifier(Decoding *decoding, ModifierKind kind, int32_t if_absent);
// Refuses the instruction, and gives `off`, if it has too few operands.
const Operand *operand_at(Decoding *decoding, unsigned index);
// `words` of 0 accepts any width.
uint16_t decode_register(Decoding *decoding, const Operand *operand, unsigned words);
Source decode_source(Decoding *decoding, const Operand *operand, OperandType type);
unsigned type_words(OperandType type);
uint64_t inline_bfloat_bits(double number);

void decode_alu(Decoding *decoding, EmuStep *step, Meaning *meaning);
bool decode_sdwa(Decoding *decoding, Operation *operation); // false if the instruction has none
const Dpp *decode_dpp(Decoding *decoding);                  // NULL if the instruction has none
void decode_matrix(Decoding *decoding, EmuStep *step);
void decode_access(Decoding *decoding, EmuStep *step);
Meaning *alu_meaning(Opcode opcode);

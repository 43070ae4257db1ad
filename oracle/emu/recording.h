// One run of machine code, instruction by instruction: what each read and wrote, and who had written that.
#pragma once

#include "core/isa/program.h"

enum { SET_AT_LAUNCH = -1, NEVER_SET = -2 }; // in place of a moment's index

// One write of one register.
typedef struct Written {
    int32_t moment;
    uint16_t reg;
    uint8_t type;          // OperandType; AS_NO for a lane mask and for SCC
    uint8_t part, word;    // which operation of a pair made it, and which word of that operand it is
    bool was_read;         // by any later instruction
    uint32_t bits;         // those that it wrote
    uint64_t lanes;        // likewise; all, for a scalar register
    const uint32_t *words; // all of the register afterwards: a word for each lane, or one
    struct Written *previous;
} Written;

typedef enum {
    USE_DATA,
    USE_OTHER_LANE, // data, which may come from any lane
    USE_FLAG,       // SCC, or the lane's bit of a mask
    USE_ADDRESS,    // of memory, a register or a lane
    USE_KEPT,       // the destination, in lanes that get nothing else
} Use;

typedef struct {
    const Written *value; // the last write of the register, in whichever lanes
    uint8_t use;          // Use
    uint8_t type, part, word;
    uint32_t bits;
} Reading;

// A word, or less, of one lane's access, at an address of spaces.h.
typedef struct {
    uint64_t first, last;
    uint16_t reg; // that is loaded or stored
    uint8_t lane;
} Touch;

// One instruction, as it ran once.
typedef struct {
    const MachineFunction *function;
    const Inst *inst;
    bool uses_exec, stores, is_branch;
    size_t events_before;       // in Observation.events
    const Written *exec[2];     // its halves beforehand
    const int16_t *source_lane; // of each lane's USE_OTHER_LANE, or -1; NULL if that is not known
    VEC(Reading) inputs;
    VEC(Written *) outputs;
    VEC(Touch) touches;
} Moment;

typedef struct {
    VEC(Moment) moments;
    bool truncated;             // the run went on for longer
    const Written *const *last; // by register, at the end
    VEC(Reading) returned;      // by word
} Recording;

static inline uint32_t written_word(const Written *value, unsigned lane) {
    return value->words[value->reg >= REG_VGPR ? lane : 0];
}

const char *emu_register_name(Arena *arena, unsigned reg);

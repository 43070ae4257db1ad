// Compares one run of machine code with what the IR defines.
#pragma once

#include "core/case/defect.h"
#include "core/isa/program.h"
#include "oracle/emu/emu.h"
#include "oracle/interp/interp.h"

typedef struct {
    Arena *arena;
    const IrFunction *source;
    const MachineFunction *code;
    const Target *target;
    const Expectation *expected;
    const EmuRun *actual;
    const Memory *global; // the expected, which the waves share; compare_runs sets it
    bool spares_doubt;    // leaves out the results that depend on an instruction which the emulator lacks
} Comparison;

// The first difference, with what is needed to find the instruction that made it.
typedef struct {
    Defect defect;
    unsigned wave; // of the defect's lane
    bool in_memory, in_lds;
    uint64_t address;  // of the wrong byte
    int returned_word; // or -1
    int channel;       // of a wrong export, or -1
    int event;         // the index of a wrong message in the actual events, or -1
                       // Whether the IR allows only one value; and for a return or an export, its wrong word.
    bool has_expected;
    uint32_t expected;
} Difference;

// Each returns true if it found a difference. The expectation must be of a defined run.
bool compare_runs(const Comparison *comparison, Difference *difference);
bool compare_messages(const Comparison *comparison, Difference *difference);
bool compare_nops(const Comparison *comparison, Difference *difference);

// Fills in a difference that shows in `lane`, or in none if that is -1, and returns true.
bool differ(Difference *difference, DefectKind kind, const char *rule, int lane, int32_t inst,
            const char *message);
// How many messages the lane has seen before the event of that number.
unsigned messages_before(const Comparison *comparison, const Observation *seen, size_t event, unsigned lane);

// compare_stages.c
bool compare_export_protocol(const Comparison *comparison, Difference *difference);
bool compare_ring_stores(const Comparison *comparison, Difference *difference);

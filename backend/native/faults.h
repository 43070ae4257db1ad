// Realistic mistakes that can be switched on in the native compiler, to prove that the oracles see them.
#pragma once

#include "core/isa/chip.h"
#include "core/support/vec.h"

typedef enum {
#define FAULT(id, ...) FAULT_##id,
#include "backend/native/faults.def"
#undef FAULT
    FAULT_COUNT
} Fault;

typedef uint64_t FaultSet; // a bit for each

typedef struct {
    const char *name;
    const char *chip; // one on which it shows
    const char *description;
} FaultInfo;

// A fault as the user asks for it: NAME, or NAME@CHIP.
typedef struct {
    Fault fault;
    const Chip *chip; // NULL for all
} PlantedFault;

typedef VEC(PlantedFault) PlantedFaults;

const FaultInfo *fault_info(Fault fault);
// Adds those of a comma-separated list.
bool faults_parse(Arena *arena, const char *list, PlantedFaults *planted, Error *error);
FaultSet faults_on_chip(const PlantedFaults *planted, const Chip *chip);

static inline bool has_fault(FaultSet faults, Fault fault) {
    return faults >> fault & 1;
}

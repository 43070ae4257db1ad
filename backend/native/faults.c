#include "backend/native/faults.h"

#include "core/support/text.h"

#include <string.h>

_Static_assert(FAULT_COUNT <= 8 * sizeof(FaultSet), "every fault needs a bit");

static const FaultInfo infos[] = {
#define FAULT(id, name, pass, plant, chip, description) {name, chip, description},
#include "backend/native/faults.def"
#undef FAULT
};

const FaultInfo *fault_info(Fault fault) {
    INVARIANT(fault < FAULT_COUNT);
    return &infos[fault];
}

static bool find_fault(Arena *arena, const char *name, Fault *found, Error *error) {
    StringList names = {0};
    for (*found = 0; *found < FAULT_COUNT; ++*found) {
        if (string_equal(infos[*found].name, name))
            return true;
        VEC_PUSH(arena, &names, infos[*found].name);
    }
    return fail(error, "unknown fault '%s'; did you mean %s? 'wavefuzz selftest --list' shows them all", name,
                nearest_word(name, &names));
}

bool faults_parse(Arena *arena, const char *list, PlantedFaults *planted, Error *error) {
    StringList words = split(arena, list, ",");
    if (words.count == 0)
        return fail(error, "-fault= needs a name; 'wavefuzz selftest --list' shows them all");
    VEC_EACH (word, &words) {
        const char *at = strchr(*word, '@');
        PlantedFault fault = {0};
        if (!find_fault(arena, at ? arena_strndup(arena, *word, at - *word) : *word, &fault.fault, error))
            return false;
        if (at && !(fault.chip = chip_find(at + 1, error)))
            return false;
        VEC_PUSH(arena, planted, fault);
    }
    return true;
}

FaultSet faults_on_chip(const PlantedFaults *planted, const Chip *chip) {
    FaultSet faults = 0;
    VEC_EACH (fault, planted)
        if (!fault->chip || fault->chip == chip)
            faults |= (FaultSet)1 << fault->fault;
    return faults;
}

// What tells that a shader did something new: basic blocks of the compiler, and forms in the machine code.
// A form is an instruction's operation, encoding and kinds of operand, or a near miss of a verifier rule.
// Forms are all the feedback there is where coverage does not work.
#pragma once

#include "core/support/map.h"
#include "fuzz/campaign/folder.h"
#include "fuzz/trial.h"

// A block is its number, and a form a hash with this bit set.
#define SIGNAL_FORM (UINT32_C(1) << 31)

typedef VEC(uint32_t) SignalList;

typedef struct {
    Arena *arena;
    SignalList list; // in order of arrival, so that a worker can be sent those that it lacks
    Map present;     // by signal / 64, a word with a bit for each
    size_t blocks;
} SignalSet;

bool signals_add(SignalSet *set, uint32_t signal); // false if it was there
// The forms of a trial that has code, with repeats.
SignalList signals_of_forms(Arena *arena, const Trial *trial);
// Adds them. Returns how many were new.
unsigned signals_add_forms(Arena *scratch, SignalSet *set, const Trial *trial);

// A stream's signals are kept in signals/BUILD-STREAM. Loading takes those of all streams for that build.
void signals_load(SignalSet *set, const CampaignFolder *folder, const char *build_id);
bool signals_save(const SignalSet *set, const CampaignFolder *folder, const char *build_id,
                  const char *stream_id, Error *error);

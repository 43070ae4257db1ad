// A worker's fuzzing job: make a group of shaders, try them, and say what they brought.
#pragma once

#include "fuzz/campaign/intake.h"
#include "fuzz/campaign/signals.h"
#include "fuzz/campaign/worker.h"

// `forms` are the instruction forms seen so far. `feedback` gets
//   kept     for each shader written to the corpus, by its name, the new signals that it brought, for its
//   size parents  for each parent, the "signals" of its mutants, and the share of them that was "wasted"
bool group_run(Arena *arena, const CampaignConfig *config, const Job *job, Intake *intake, SignalSet *forms,
               json_t *feedback, Error *error);

// How `run` starts libFuzzer and AFL++, and where they keep their shaders.
#pragma once

#include "core/support/process.h"
#include "fuzz/campaign/campaign.h"

typedef enum { ENGINE_BUILTIN, ENGINE_LIBFUZZER, ENGINE_AFL } Engine;

// The error names what is missing, and how to get it.
bool engine_parse(Arena *arena, const char *name, Engine *engine, Error *error);
// The command for one of the jobs, whose number no other shard may use. `features` is what --features says,
// or "".
Command engine_command(Arena *arena, Engine engine, const CampaignConfig *config, const char *features,
                       unsigned job);
// The folder in which that job leaves the shaders that it keeps.
const char *engine_queue(Arena *arena, Engine engine, const CampaignFolder *folder, unsigned job);

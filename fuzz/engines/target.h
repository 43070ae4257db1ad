// The trial as a fuzz target for libFuzzer and AFL++. The environment sets it up: see docs/engines.md.
#pragma once

#include "fuzz/engines/mutator.h"

// What the engine's own instrumentation cannot see is hashed into so many extra counters: the forms in the
// machine code, and what an LLVM reached in its own process.
enum { ENGINE_COUNTERS = 1 << 18 };

typedef struct EngineTarget EngineTarget;

// Ends the process, with exit status 2, if the environment is wrong.
EngineTarget *engine_target_open(void);
const GenOptions *engine_target_options(const EngineTarget *target);
// Tries the shader in `bytes`, and calls `count` for each signal, with a number below ENGINE_COUNTERS.
void engine_target_try(EngineTarget *target, Bytes bytes, void (*count)(unsigned counter));
// Then this puts its result into the campaign $WAVEFUZZ_OUT; without one, a finding is printed and the
// process aborts. A finding is compiled again only when it is new, so this should be kept out of the
// coverage.
void engine_target_report(EngineTarget *target);
// Saves the counts, which are otherwise saved every few seconds.
void engine_target_flush(EngineTarget *target);

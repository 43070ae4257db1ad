// Makes the Recording that EmuOptions.record asks for.
#pragma once

#include "oracle/emu/machine.h"

// The machine holds only junk yet. NULL if the options ask for no recording.
Recorder *recorder_new(Machine *machine);
void recorder_note_launch(Recorder *recorder);
void recorder_run_step(Recorder *recorder, const EmuStep *step);
void recorder_finish(Recorder *recorder);

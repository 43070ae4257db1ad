// Transfers between global memory and LDS.
#include "oracle/interp/wave.h"

void step_transfer(Wave *wave, Step *step) {
    wave_unsupported(wave, step, "a transfer to or from LDS");
}

void step_async_mark(Wave *wave, Step *step) {
    step_transfer(wave, step);
}

void step_async_wait(Wave *wave, Step *step) {
    step_transfer(wave, step);
}

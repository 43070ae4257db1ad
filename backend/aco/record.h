// Finds a shader in RADV's pipeline cache. The records there are private to the driver, and change with its
// releases, so they are known by their shape.
#pragma once

#include "core/isa/program.h"
#include "core/support/text.h"

typedef struct {
    const uint8_t *bytes; // the code, and then the constants that it reaches from its own address
    uint32_t code_size, size;
    uint32_t scratch_bytes; // of a wave
    EntryAbi entry;
} ShaderRecord;

// That of the compute shader, or of the pixel shader. Of the entry ABI it fills in the registers.
bool record_find(const Text *cache, bool pixel, ShaderRecord *record);

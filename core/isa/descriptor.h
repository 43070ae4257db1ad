// The 64 bytes that tell the hardware how to launch an HSA kernel.
#pragma once

#include "core/isa/chip.h"

enum {
    DESCRIPTOR_SIZE = 64,
    KERNEL_HEADER_SIZE = 256, // amd_kernel_code_t, which precedes a kernel's code in version 2 objects
};

// What the hardware sets aside for a wave. A count that the text leaves to the assembler reads as the
// largest.
typedef struct {
    unsigned sgprs, vgprs, agprs;
    uint32_t lds, scratch; // in bytes; scratch is that of one lane
    bool stack_grows;      // beyond `scratch`, into what the runtime adds
} Allotment;

// With the defaults of an .amdhsa_kernel block.
uint8_t *descriptor_new(Arena *arena, const Chip *chip);
// `name` is that of an .amdhsa_ directive, without that prefix, or of a field of amd_kernel_code_t.
// Fields that do not affect what the code computes or may use are left 0.
void descriptor_set(uint8_t *descriptor, const Chip *chip, const char *name, uint64_t value);
// For a field whose value is an expression that we cannot work out.
void descriptor_set_unknown(uint8_t *descriptor, const Chip *chip, const char *name);
Allotment descriptor_allotment(const uint8_t *descriptor, const Chip *chip);
const uint8_t *descriptor_from_header(Arena *arena, const uint8_t *header);
// Whether the waves of a group may run on different compute units: in WGP mode, or with tgsplit.
bool descriptor_spreads_group(const uint8_t *descriptor, const Chip *chip);
// One for a shader that a driver starts by the registers PGM_RSRC1 and PGM_RSRC2. It gives no scratch.
const uint8_t *descriptor_from_registers(Arena *arena, const uint32_t rsrc[2], unsigned wave_size);
unsigned descriptor_wave_size(const uint8_t *descriptor);
unsigned descriptor_user_sgprs(const uint8_t *descriptor, const Chip *chip);

// The code segment of a loaded x86-64 program or library, made writable.
#pragma once

#include "core/support/error.h"

#include <Zydis/Zydis.h>
#include <stdint.h>

typedef struct {
    uint8_t *running; // where the compiler has it
    // Where we change it. If it is shared, this is another address: a stray write of the compiler's must
    // fault, as it does in llc, and not damage the code of every later job.
    uint8_t *bytes;
    const uint8_t *original; // a second mapping of the file
    size_t size;
    uint32_t address; // of the first byte, as the file gives it
    const char *path;
    const void *function_index; // its .eh_frame_hdr, or NULL
    bool shared;                // a change also reaches the children that were forked before it
    ZydisDecoder decoder;
} Code;

// That of the file which holds `address`.
bool code_open(const void *address, Code *code, Error *error);
// The original instruction at an offset.
bool code_decode(const Code *code, size_t offset, ZydisDecodedInstruction *inst);
// Takes back every change in a range.
void code_restore(const Code *code, size_t offset, size_t size);

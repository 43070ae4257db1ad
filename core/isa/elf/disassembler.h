// The child process that runs LLVM's disassembler, and what it exchanges with its parent.
//
// A request is a DisassemblyRequest, `span_count` sizes, `skip_count` offsets, and the spans' bytes; the
// numbers are uint32_t. The reply has an entry for each instruction: its size in one byte, then its text and
// a NUL. The text is left out if an earlier entry had the same bytes, which spares both sides most of their
// work. A size of 0 stands for a dword that does not decode, and DISASSEMBLY_FAILED for the reason that
// nothing could.
#pragma once

#include "core/isa/inst.h"

enum { DISASSEMBLY_FAILED = 0xff };

typedef struct {
    uint32_t chip; // its index
    uint32_t wave_size;
    uint32_t forget; // the parent has dropped the earlier entries
    uint32_t span_count;
    uint32_t skip_count; // offsets, in rising order, at which the disassembler is known to crash
} DisassemblyRequest;

#define DISASSEMBLY_IDLE UINT32_MAX

// Its first reply is empty, or says why the library cannot be used. `progress` is shared with the parent, and
// holds the offset being decoded, or DISASSEMBLY_IDLE.
void disassembler_serve(const char *library, int dialect, volatile uint32_t *progress);
// What both sides know an instruction by.
uint64_t disassembly_key(const DisassemblyRequest *request, const uint8_t *bytes, size_t size);
// Whether an instruction that starts with `word`, and does not decode, may be a v_cmpx in the long encoding.
// From gfx10 on the chip ignores its destination. Old releases put 0 there, and new ones decode only EXEC.
bool has_ignored_destination(const Chip *chip, uint32_t word);

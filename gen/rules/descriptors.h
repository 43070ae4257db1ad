// Buffers beyond the raw one of areas.h, and where a shader gets their descriptors from.
#pragma once

#include "gen/generator.h"

typedef enum {
    BUFFER_CONSTANTS, // nothing writes these three
    BUFFER_VERTICES,
    BUFFER_TEXELS,
    BUFFER_RECORDS, // each lane has the record of its number, in these and all that follow
    BUFFER_SWIZZLED,
    BUFFER_LOOSE, // whose contents may be open
    BUFFER_RING,
    BUFFER_COUNTERS,      // but in this one all lanes share each word
    BUFFER_STORED_TEXELS, // of one component; those of two to four follow
    BUFFER_KIND_COUNT = BUFFER_STORED_TEXELS + 4
} BufferKind;

// Four words, or a pointer. Unless it must be uniform, lanes may have different buffers of the kind.
IrValue *descriptor_for(Gen *g, BufferKind kind, bool uniform, bool as_pointer);

// One call of a buffer intrinsic. What is NULL is left out, or is 0.
typedef struct {
    IrOp op; // its form with no index, and with four words
    BufferKind kind;
    IrType type;
    IrValue *values[2];
    IrValue *descriptor, *index, *offset, *scalar_offset;
    unsigned format, cache;
} BufferAccess;

// It chooses the descriptor, unless one is given.
IrValue *emit_buffer_access(Gen *g, BufferAccess access);
unsigned swizzle_bit(const Gen *g);
// Now and then, some of the chip's cache bits for such an access; otherwise 0.
unsigned some_cache_bits(Gen *g, IrOp op);

// Memory as the IR sees it: which bits are open, and what races leave of them.
#pragma once

#include "oracle/interp/footprint.h"
#include "oracle/interp/value.h"

enum { MAX_ACCESS = 16 };

// A NaN with unknown bits and a bounded float are each known only as a whole. The kind of the first byte is
// that for 16 bits, plus 1 for 32 or 2 for 64.
typedef enum {
    BYTE_PLAIN,
    BYTE_POISON,
    BYTE_POINTER,
    BYTE_REST,
    BYTE_NAN,
    BYTE_BOUNDED = BYTE_NAN + 3
} ByteKind;

typedef struct {
    uint32_t object;
    uint8_t index, size; // its place in the pointer, and the pointer's bytes
} PointerByte;

// Hangs off MemoryLine.shadow.
typedef struct {
    uint8_t open_bits[MEMORY_LINE];
    uint8_t kind[MEMORY_LINE]; // ByteKind
    Footprints footprints[MEMORY_LINE / WORD];
    uint8_t *upper;                      // the upper bounds of bounded floats, or NULL if it never held one
    PointerByte *pointers;               // likewise, for each BYTE_POINTER
    bool raced;                          // two writes to it were in no order
    uint64_t constant, released_outside; // bytes that were read so, and for the latter only so
    const char *why;                     // for one of its open bytes
} Shadow;

// A pointer into a variable is open as a number, but may be loaded back. An access that `keeps_pointers`
// passes it as an open Scalar that has the pointer's bits, and this very string as its reason.
extern const char stored_pointer[];

// What the memory holds, without a note that the lane looked. Races are not considered.
Scalar shadow_peek(const Access *access);
// A write to any of the bytes that does not happen before the access; or NULL.
const Footprint *shadow_rival_write(const Access *access);
const Footprints *shadow_footprints(const Access *access); // of its first word
// The width of what is known only as a whole, and starts at the access; otherwise 8.
unsigned shadow_piece_at(const Access *access);
// These return why the access is undefined behaviour, or NULL.
const char *shadow_load(const Access *access, Scalar *value);
const char *shadow_store(const Access *access, const Scalar *value);
// The same, faster, for a leaf at `offset` from each lane's place. They take the lanes in order while that
// is simple, and return those that are left.
uint64_t shadow_load_plain(const Access *places, uint64_t lanes, uint64_t offset, Leaf *result);
uint64_t shadow_store_plain(const Access *places, uint64_t lanes, uint64_t offset, const Leaf *value);
// These only note that the lane took part.
void shadow_note_read(const Access *access);
void shadow_note_write(const Access *access);

// The width of the NaN with unknown bits, or the bounded float, that starts at this byte of the line; or 0.
unsigned shadow_float_at(const MemoryLine *line, unsigned offset, Scalar *value);
// The bytes of the line that were written with something that is worth comparing.
uint64_t shadow_telling_bytes(const MemoryLine *line);
// For reports. The one lane that wrote this byte last, and its wave; or -1.
int shadow_last_writer(const MemoryLine *line, unsigned offset, unsigned *wave);
bool shadow_may_have_read(const MemoryLine *line, unsigned offset, unsigned wave, unsigned lane);

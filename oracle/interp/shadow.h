// Memory as the IR sees it: which bits are open, and which lanes have touched each byte.
//
// One lane's accesses keep their order; different lanes' do not, unless a barrier with fences lies between
// them. Such a barrier starts a new epoch.
#pragma once

#include "core/case/memory.h"
#include "oracle/interp/value.h"

enum { MAX_ACCESS = 16 };

// Who has touched a byte: nobody, one lane, or several.
enum { BY_NOBODY = 0, BY_SEVERAL = MAX_LANES + 1, BY_CONSTANT_LOAD };

// An update that depends on what it read, and commutes with no other.
enum { UNIQUE_UPDATE = 0xff };

// A NaN with unknown bits and a bounded float are each known only as a whole. The kind of the first byte is
// that for 16 bits, plus 1 for 32 or 2 for 64.
typedef enum { BYTE_PLAIN, BYTE_POISON, BYTE_REST, BYTE_NAN, BYTE_BOUNDED = BYTE_NAN + 3 } ByteKind;

// Hangs off MemoryLine.shadow.
typedef struct {
    uint8_t open_bits[MEMORY_LINE];
    uint8_t kind[MEMORY_LINE];   // ByteKind
    uint8_t writer[MEMORY_LINE]; // in this epoch: a lane plus 1, or a BY_ constant
    uint8_t reader[MEMORY_LINE];
    uint8_t update[MEMORY_LINE]; // what all this epoch's writes have in common: see Access.update
    uint8_t *upper;              // the upper bounds of bounded floats, or NULL if it never held one
    unsigned epoch;
    const char *why; // for one of its open bytes
} Shadow;

// One lane's access to one scalar.
typedef struct {
    Memory *memory;
    uint64_t address;
    unsigned width; // in bits
    unsigned align; // that the instruction claims
    unsigned lane, epoch;
    bool starts_undefined; // as an alloca does
    bool constant;         // through the constant address space
    bool only_reads;       // though its instruction is no load
    // Not 0 for an atomic update, and equal for those that leave the same result in any order.
    uint8_t update;
} Access;

// What the memory holds, without a note that the lane looked. Races are not considered.
Scalar shadow_peek(const Access *access);
// Whether another lane has written any of the bytes in this epoch.
bool shadow_written_by_others(const Access *access);
// These return why the access is undefined behaviour, or NULL.
const char *shadow_load(const Access *access, Scalar *value);
const char *shadow_store(const Access *access, const Scalar *value);
// The same, faster, for a leaf at `offset` from each lane's place. They take the lanes in order while that
// is simple, and return those that are left.
uint64_t shadow_load_plain(const Access *places, uint64_t lanes, uint64_t offset, Leaf *result);
uint64_t shadow_store_plain(const Access *places, uint64_t lanes, uint64_t offset, const Leaf *value);
// Notes that this lane took part in the store that another has just made.
void shadow_share(const Access *access);

// The width of the NaN with unknown bits, or the bounded float, that starts at this byte of the line; or 0.
unsigned shadow_float_at(const MemoryLine *line, unsigned offset, Scalar *value);
// The bytes of the line that were written with something that is worth comparing.
uint64_t shadow_telling_bytes(const MemoryLine *line);
// For reports. The one lane that wrote this byte in its last epoch, or -1.
int shadow_last_writer(const MemoryLine *line, unsigned offset);
bool shadow_may_have_read(const MemoryLine *line, unsigned offset, unsigned lane);

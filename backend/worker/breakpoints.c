// Even a stripped library lists its functions, in .eh_frame_hdr, so that exceptions can unwind through them.
// Each gets an int3 on its first byte. Most are never called, so a function is decoded only when it is first
// reached; then each of its blocks gets one too.
#include "backend/worker/breakpoints.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { INT3 = 0xcc, LONGEST_FUNCTION = 1 << 20 };
enum { STARTS_INSTRUCTION = 1, STARTS_BLOCK = 2 };

// The one layout that linkers write: version 1, with 32-bit fields that are relative to the header.
static const uint8_t index_format[] = {1, 0x1b, 0x03, 0x3b};

typedef struct {
    int32_t start, description;
} IndexEntry;

typedef struct {
    uint8_t format[4];
    int32_t frames;
    uint32_t count;
    IndexEntry entries[];
} FunctionIndex;

typedef struct {
    uint32_t length, common;
    int32_t start; // relative to this field
    uint32_t size;
} FrameDescription;

struct Breakpoints {
    const Code *code;
    const FunctionIndex *index;
    struct {
        bool descends;     // a function's entry arms its blocks
        uint8_t reached[]; // a bit for each byte of code
    } * shared;
    uint8_t *marks; // for the function that is being decoded
};

// Past the end of the code if the function lies in another segment.
static size_t start_of(const Breakpoints *breakpoints, const IndexEntry *entry) {
    return (uintptr_t)breakpoints->index + (uintptr_t)(intptr_t)entry->start -
           (uintptr_t)breakpoints->code->running;
}

// 0 if it is described in a way that we do not read.
static size_t size_of(const Breakpoints *breakpoints, const IndexEntry *entry) {
    FrameDescription description;
    memcpy(&description, (const char *)breakpoints->index + entry->description, sizeof description);
    bool as_expected =
        entry->description + (int32_t)offsetof(FrameDescription, start) + description.start == entry->start;
    return as_expected && start_of(breakpoints, entry) + description.size <= breakpoints->code->size
               ? description.size
               : 0;
}

bool breakpoints_reached(const Breakpoints *breakpoints, size_t block) {
    return block < breakpoints->code->size && breakpoints->shared->reached[block / 8] >> (block % 8) & 1;
}

void breakpoints_arm(Breakpoints *breakpoints, size_t block) {
    if (block < breakpoints->code->size && !breakpoints_reached(breakpoints, block))
        breakpoints->code->bytes[block] = INT3;
}

Breakpoints *breakpoints_new(Arena *arena, const Code *code, Error *error) {
    if (!code->function_index || memcmp(code->function_index, index_format, sizeof index_format) != 0) {
        fail(error, "the compiler has no table of its functions (.eh_frame_hdr)");
        return NULL;
    }
    Breakpoints *breakpoints = ARENA_NEW(arena, Breakpoints);
    *breakpoints = (Breakpoints){code, code->function_index};
    breakpoints->shared = mmap(NULL, sizeof *breakpoints->shared + code->size / 8 + 1, PROT_READ | PROT_WRITE,
                               MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    INVARIANT(breakpoints->shared != MAP_FAILED);
    breakpoints->marks = ARENA_ARRAY(arena, uint8_t, LONGEST_FUNCTION);
    return breakpoints;
}

void breakpoints_arm_all(Breakpoints *breakpoints) {
    breakpoints->shared->descends = true;
    for (uint32_t i = 0; i < breakpoints->index->count; i++)
        breakpoints_arm(breakpoints, start_of(breakpoints, &breakpoints->index->entries[i]));
}

void breakpoints_clear_all(Breakpoints *breakpoints) {
    breakpoints->shared->descends = false;
    code_restore(breakpoints->code, 0, breakpoints->code->size);
    memset(breakpoints->shared->reached, 0, breakpoints->code->size / 8 + 1);
}

// A block starts at the target of a branch, and after any branch. That takes in the cases of a jump table.
static void mark_blocks(Breakpoints *breakpoints, size_t start, size_t size) {
    uint8_t *marks = memset(breakpoints->marks, 0, size);
    bool follows_branch = false;
    ZydisDecodedInstruction inst;
    for (size_t at = 0; at < size; at += inst.length) {
        if (!code_decode(breakpoints->code, start + at, &inst))
            return;
        marks[at] |= STARTS_INSTRUCTION;
        if (inst.mnemonic == ZYDIS_MNEMONIC_NOP)
            continue;
        marks[at] |= follows_branch ? STARTS_BLOCK : 0;
        ZydisInstructionCategory category = inst.meta.category;
        follows_branch = category == ZYDIS_CATEGORY_COND_BR || category == ZYDIS_CATEGORY_UNCOND_BR ||
                         category == ZYDIS_CATEGORY_RET;
        size_t target = at + inst.length + (size_t)inst.raw.imm[0].value.s;
        if (follows_branch && inst.raw.imm[0].is_relative && target < size)
            marks[target] |= STARTS_BLOCK;
    }
}

static int compare_starts(const void *first, const void *second) {
    int32_t a = ((const IndexEntry *)first)->start, b = ((const IndexEntry *)second)->start;
    return (a > b) - (a < b);
}

static void arm_blocks_if_function(Breakpoints *breakpoints, uint32_t start) {
    const FunctionIndex *index = breakpoints->index;
    IndexEntry key = {(int32_t)((uintptr_t)breakpoints->code->running + start - (uintptr_t)index)};
    const IndexEntry *entry = bsearch(&key, index->entries, index->count, sizeof key, compare_starts);
    size_t size = entry ? size_of(breakpoints, entry) : 0;
    size = size < LONGEST_FUNCTION ? size : LONGEST_FUNCTION;
    mark_blocks(breakpoints, start, size);
    for (size_t at = 1; at < size; at++)
        if (breakpoints->marks[at] == (STARTS_INSTRUCTION | STARTS_BLOCK))
            breakpoints_arm(breakpoints, start + at);
}

bool breakpoints_find(const Breakpoints *breakpoints, uintptr_t address, uint32_t *block) {
    size_t offset = address - (uintptr_t)breakpoints->code->running;
    *block = (uint32_t)offset;
    return offset < breakpoints->code->size && breakpoints->code->original[offset] != INT3;
}

bool breakpoints_disarm(Breakpoints *breakpoints, uint32_t block) {
    if (block >= breakpoints->code->size)
        return false;
    bool first = !breakpoints_reached(breakpoints, block);
    breakpoints->shared->reached[block / 8] |= (uint8_t)(1U << (block % 8));
    if (breakpoints->code->bytes[block] != breakpoints->code->original[block]) {
        breakpoints->code->bytes[block] = breakpoints->code->original[block];
        if (breakpoints->shared->descends)
            arm_blocks_if_function(breakpoints, block);
    }
    return first;
}

void breakpoints_forget(Breakpoints *breakpoints, uint32_t block) {
    breakpoints->shared->reached[block / 8] &= (uint8_t) ~(1U << (block % 8));
    code_restore(breakpoints->code, block, 1);
}

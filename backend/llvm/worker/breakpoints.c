// Even a stripped library lists its functions, in .eh_frame_hdr, so that exceptions can unwind through them.
// Each gets an int3 on its first byte. Most are never called, so a function is decoded only when it is first
// reached; then each of its blocks gets one too. The original bytes come from a second mapping of the file.
#include "backend/llvm/worker/breakpoints.h"

#include "backend/llvm/worker/huge_pages.h"

#include <Zydis/Zydis.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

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
    const void *wanted; // an address in the code
    const char *path;
    size_t file_offset;
    uint8_t *code;
    const uint8_t *original;
    size_t size;
    const FunctionIndex *index;
    uint8_t *reached; // a bit for each byte of code
    uint8_t *marks;   // for the function that is being decoded
    ZydisDecoder decoder;
};

static int find_segments(struct dl_phdr_info *file, size_t size, void *context) {
    (void)size;
    Breakpoints *breakpoints = context;
    breakpoints->index = NULL;
    for (const ElfW(Phdr) *segment = file->dlpi_phdr; segment < file->dlpi_phdr + file->dlpi_phnum;
         segment++) {
        uintptr_t start = file->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_GNU_EH_FRAME)
            breakpoints->index = (const FunctionIndex *)start;
        if (segment->p_type == PT_LOAD && (uintptr_t)breakpoints->wanted - start < segment->p_filesz) {
            size_t slack = start % (size_t)getpagesize();
            breakpoints->path = *file->dlpi_name ? file->dlpi_name : "/proc/self/exe";
            breakpoints->code = (uint8_t *)(start - slack);
            breakpoints->size = segment->p_filesz + slack;
            breakpoints->file_offset = segment->p_offset - slack;
        }
    }
    return breakpoints->code != NULL;
}

static bool map_memory(Breakpoints *breakpoints, Error *error) {
    int file = open(breakpoints->path, O_RDONLY | O_CLOEXEC);
    breakpoints->original =
        mmap(NULL, breakpoints->size, PROT_READ, MAP_PRIVATE, file, (off_t)breakpoints->file_offset);
    close(file);
    int both = PROT_READ | PROT_WRITE;
    breakpoints->reached = mmap(NULL, breakpoints->size / 8 + 1, both, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    breakpoints->marks = mmap(NULL, LONGEST_FUNCTION, both, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (breakpoints->original == MAP_FAILED || breakpoints->reached == MAP_FAILED ||
        breakpoints->marks == MAP_FAILED)
        return fail(error, "cannot map %s: %s", breakpoints->path, strerror(errno));
    return remap_shared(breakpoints->code, breakpoints->size, both | PROT_EXEC) ||
           mprotect(breakpoints->code, breakpoints->size, both | PROT_EXEC) == 0 ||
           fail(error, "this system does not let code be written to: %s", strerror(errno));
}

// Past the end of the code if the function lies in another segment.
static size_t start_of(const Breakpoints *breakpoints, const IndexEntry *entry) {
    return (uintptr_t)breakpoints->index + (uintptr_t)(intptr_t)entry->start - (uintptr_t)breakpoints->code;
}

// 0 if it is described in a way that we do not read.
static size_t size_of(const Breakpoints *breakpoints, const IndexEntry *entry) {
    FrameDescription description;
    memcpy(&description, (const char *)breakpoints->index + entry->description, sizeof description);
    bool as_expected =
        entry->description + (int32_t)offsetof(FrameDescription, start) + description.start == entry->start;
    return as_expected && start_of(breakpoints, entry) + description.size <= breakpoints->size
               ? description.size
               : 0;
}

static bool was_reached(const Breakpoints *breakpoints, size_t block) {
    return breakpoints->reached[block / 8] >> (block % 8) & 1;
}

static void arm(Breakpoints *breakpoints, size_t block) {
    if (block < breakpoints->size && !was_reached(breakpoints, block))
        breakpoints->code[block] = INT3;
}

Breakpoints *breakpoints_arm(Arena *arena, const void *address, Error *error) {
    Breakpoints *breakpoints = ARENA_NEW(arena, Breakpoints);
    breakpoints->wanted = address;
    if (!dl_iterate_phdr(find_segments, breakpoints) || !breakpoints->index ||
        memcmp(breakpoints->index->format, index_format, sizeof index_format) != 0) {
        fail(error, "the compiler has no table of its functions (.eh_frame_hdr)");
        return NULL;
    }
    if (!map_memory(breakpoints, error))
        return NULL;
    ZydisDecoderInit(&breakpoints->decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    for (uint32_t i = 0; i < breakpoints->index->count; i++)
        arm(breakpoints, start_of(breakpoints, &breakpoints->index->entries[i]));
    return breakpoints;
}

// A block starts at the target of a branch, and after any branch. That takes in the cases of a jump table.
static void mark_blocks(Breakpoints *breakpoints, const uint8_t *bytes, size_t size) {
    uint8_t *marks = memset(breakpoints->marks, 0, size);
    bool follows_branch = false;
    ZydisDecodedInstruction inst;
    for (size_t at = 0; at < size; at += inst.length) {
        if (ZYAN_FAILED(
                ZydisDecoderDecodeInstruction(&breakpoints->decoder, NULL, bytes + at, size - at, &inst)))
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
    IndexEntry key = {(int32_t)((uintptr_t)breakpoints->code + start - (uintptr_t)index)};
    const IndexEntry *entry = bsearch(&key, index->entries, index->count, sizeof key, compare_starts);
    size_t size = entry ? size_of(breakpoints, entry) : 0;
    size = size < LONGEST_FUNCTION ? size : LONGEST_FUNCTION;
    mark_blocks(breakpoints, breakpoints->original + start, size);
    for (size_t at = 1; at < size; at++)
        if (breakpoints->marks[at] == (STARTS_INSTRUCTION | STARTS_BLOCK))
            arm(breakpoints, start + at);
}

bool breakpoints_find(const Breakpoints *breakpoints, uintptr_t address, uint32_t *block) {
    size_t offset = address - (uintptr_t)breakpoints->code;
    *block = (uint32_t)offset;
    return offset < breakpoints->size && breakpoints->original[offset] != INT3;
}

bool breakpoints_disarm(Breakpoints *breakpoints, uint32_t block) {
    if (block >= breakpoints->size)
        return false;
    bool first = !was_reached(breakpoints, block);
    breakpoints->reached[block / 8] |= (uint8_t)(1U << (block % 8));
    if (breakpoints->code[block] != breakpoints->original[block]) {
        breakpoints->code[block] = breakpoints->original[block];
        arm_blocks_if_function(breakpoints, block);
    }
    return first;
}

void breakpoints_forget(Breakpoints *breakpoints, uint32_t block) {
    breakpoints->reached[block / 8] &= (uint8_t) ~(1U << (block % 8));
    arm(breakpoints, block);
}

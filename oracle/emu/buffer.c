#include "oracle/emu/buffer.h"

#include "oracle/emu/spaces.h"

// The base has 57 bits, and the size the next 45. A swizzled buffer interleaves 32 indices.
static Buffer read_wide_descriptor(const uint32_t *words) {
    static const uint8_t stride_scales[] = {1, 4, 8, 32};
    return (Buffer){
        join_words(words[0], words[1] & 0x1ffffff), words[1] >> 25 | join_words(words[2], words[3] & 63) << 7,
        (words[3] >> 12 & 0x3fff) * stride_scales[words[3] >> 26 & 3], words[3] >> 28 & 1 ? 32 : 0, 4};
}

Buffer read_descriptor(const Machine *machine, unsigned reg) {
    const uint32_t *words = &machine->scalars[reg];
    if (CHIP_HAS(machine->emulator->chip, NUM_RECORDS_45))
        return read_wide_descriptor(words);
    Generation generation = machine->emulator->chip->generation;
    bool swizzled = words[1] >> (generation >= GFX11 ? 30 : 31);
    uint32_t element = 2U << (generation >= GFX11 ? words[1] >> 30
                              : generation < GFX9 ? words[3] >> 19 & 3
                                                  : 1);
    return (Buffer){memory_widen_base(join_words(words[0], words[1] & 0xffff)),
                    words[2],
                    words[1] >> 16 & 0x3fff,
                    swizzled ? 8U << (words[3] >> 21 & 3) : 0,
                    element,
                    words[3] >> 23 & 1};
}

// The hardware works out one address for an access, so one that is longer than an element runs on into the
// elements of other indices. Scratch is spared that, as its descriptor here does not follow the code's
// options.
static uint64_t swizzled_offset(const Buffer *buffer, uint64_t index, uint32_t offset,
                                uint32_t within_access) {
    bool is_scratch = buffer->base - SCRATCH_BASE < SCRATCH_LIMIT - SCRATCH_BASE;
    uint64_t group = buffer->swizzle_lanes, element = is_scratch ? 4 : buffer->element;
    uint32_t beyond = is_scratch ? 0 : within_access;
    offset -= beyond;
    return (index / group * buffer->stride + (offset & -element)) * group + index % group * element +
           (offset & (element - 1)) + beyond;
}

uint64_t buffer_address(const Buffer *buffer, const MemoryAccess *access, uint64_t scalar_part,
                        uint64_t vector_part, uint32_t offset, unsigned lane) {
    uint64_t start = buffer->base + scalar_part;
    if (access->has_pointer) // the sum wraps like the base, which compilers use for negative offsets
        return memory_widen_base((start + vector_part + offset) & low_bits(48));
    uint64_t index = (access->has_index ? (uint32_t)vector_part : 0) + (buffer->adds_lane ? lane : 0);
    uint32_t within_access = offset - (uint32_t)access->offsets[0];
    offset += access->has_offset ? (uint32_t)(vector_part >> (access->has_index ? 32 : 0)) : 0;
    if (buffer->swizzle_lanes)
        return start + swizzled_offset(buffer, index, offset, within_access);
    bool in_range =
        access->has_index && buffer->stride ? index < buffer->size : offset + scalar_part < buffer->size;
    return in_range ? start + index * buffer->stride + offset : NOWHERE;
}

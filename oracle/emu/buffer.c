#include "oracle/emu/buffer.h"

#include "oracle/emu/spaces.h"

// The base has 57 bits, and the size the next 45. A swizzled buffer interleaves 32 indices.
static Buffer read_wide_descriptor(const uint32_t *words) {
    static const uint8_t stride_scales[] = {1, 4, 8, 32};
    return (Buffer){
        join_words(words[0], words[1] & 0x1ffffff), words[1] >> 25 | join_words(words[2], words[3] & 63) << 7,
        (words[3] >> 12 & 0x3fff) * stride_scales[words[3] >> 26 & 3], words[3] >> 28 & 1 ? 32 : 0};
}

Buffer read_descriptor(const Machine *machine, unsigned reg) {
    const uint32_t *words = &machine->scalars[reg];
    if (CHIP_HAS(machine->emulator->chip, NUM_RECORDS_45))
        return read_wide_descriptor(words);
    bool swizzled = words[1] >> (machine->emulator->chip->generation >= GFX11 ? 30 : 31);
    return (Buffer){join_words(words[0], words[1] & 0xffff), words[2], words[1] >> 16 & 0x3fff,
                    swizzled ? 8U << (words[3] >> 21 & 3) : 0, words[3] >> 23 & 1};
}

uint64_t buffer_address(const Buffer *buffer, const MemoryAccess *access, uint64_t scalar_part,
                        uint64_t vector_part, uint32_t offset, unsigned lane) {
    uint64_t start = buffer->base + scalar_part;
    if (access->has_pointer) // the sum wraps like the base, which compilers use for negative offsets
        return (start + vector_part + offset) & low_bits(48);
    uint64_t index = (access->has_index ? (uint32_t)vector_part : 0) + (buffer->adds_lane ? lane : 0);
    offset += access->has_offset ? (uint32_t)(vector_part >> (access->has_index ? 32 : 0)) : 0;
    uint64_t group = buffer->swizzle_lanes;
    if (group)
        return start + (index / group * buffer->stride + (offset & ~3U)) * group + index % group * 4 +
               offset % 4;
    bool in_range =
        access->has_index && buffer->stride ? index < buffer->size : offset + scalar_part < buffer->size;
    return in_range ? start + index * buffer->stride + offset : NOWHERE;
}

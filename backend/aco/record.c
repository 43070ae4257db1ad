// A record is radv_shader_binary_legacy: a few words, ac_shader_config, radv_shader_info, the sizes, and then
// the statistics and the code.
#include "backend/aco/record.h"

#include <string.h>

// The sizes, in words from the first. Later releases add one for debug information, which is 0.
enum {
    TOTAL,
    PADDING,
    CODE_AND_CONSTANTS,
    CODE,
    IR_TEXT,
    LISTING,
    STATISTICS,
    DEBUG_INFORMATION,
    SIZE_WORDS
};
// In ac_shader_config, in words from the float mode.
enum { PS_INPUTS = -2, SCRATCH = 1, NEAREST_RSRC = 2, FARTHEST_RSRC = 3 };
enum { FIRST_MODE_WORD = 9, LAST_MODE_WORD = 12, LEAST_HEAD = 256, MOST_HEAD = 4096 };

static uint32_t word_at(const uint8_t *bytes, ptrdiff_t index) {
    uint32_t word;
    memcpy(&word, bytes + 4 * index, sizeof word);
    return word;
}

// The float mode stands twice: by itself, and within RSRC1. Ours always keeps the denormals of doubles.
static bool read_config(const uint8_t *head, bool pixel, ShaderRecord *record) {
    for (int at = FIRST_MODE_WORD; at <= LAST_MODE_WORD; at++) {
        uint32_t mode = word_at(head, at);
        for (int rsrc = at + NEAREST_RSRC; mode >> 6 == 3 && rsrc <= at + FARTHEST_RSRC; rsrc++) {
            if ((word_at(head, rsrc) >> 12 & 0xff) != mode || (word_at(head, at + PS_INPUTS) != 0) != pixel)
                continue;
            record->scratch_bytes = word_at(head, at + SCRATCH);
            for (int i = 0; i < 3; i++)
                record->entry.rsrc[i] = word_at(head, rsrc + i);
            return true;
        }
    }
    return false;
}

bool record_find(const Text *cache, bool pixel, ShaderRecord *record) {
    for (size_t at = 0; at + 4 * SIZE_WORDS <= cache->size; at += 4) {
        const uint8_t *sizes = (const uint8_t *)cache->data + at;
        uint64_t size = word_at(sizes, CODE_AND_CONSTANTS), code = word_at(sizes, CODE);
        uint64_t statistics = word_at(sizes, STATISTICS), head = word_at(sizes, TOTAL) - size - statistics;
        if (!code || code > size || code % 4 || word_at(sizes, IR_TEXT) || word_at(sizes, LISTING) ||
            head < LEAST_HEAD || head > MOST_HEAD || head > at + 4 * SIZE_WORDS)
            continue;
        size_t start = 4 * (word_at(sizes, DEBUG_INFORMATION) ? DEBUG_INFORMATION : SIZE_WORDS) + statistics;
        *record = (ShaderRecord){sizes + start, (uint32_t)code, (uint32_t)size};
        if (at + start + size <= cache->size && read_config(sizes + 4 * SIZE_WORDS - head, pixel, record))
            return true;
    }
    return false;
}

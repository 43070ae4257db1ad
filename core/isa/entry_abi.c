#include "core/isa/entry_abi.h"

enum { COMPUTE_NUM_THREAD_X = 0xb81c, USER_SGPRS = 16, WAVE_SIZE_SHIFT = 12 };
// "ARGS", as the value of a register of user data, marks the SGPR that gets the block's address.
enum { ARGUMENT_MARK = 0x53475241 };

typedef struct {
    uint32_t rsrc[3], user_data, tmpring_size;
} StageRegisters;

static const StageRegisters stages[] = {
    {{0xb028, 0xb02c, 0xb01c}, 0xb030, 0x286e8}, // pixel
    {{0xb848, 0xb84c, 0xb8a0}, 0xb900, 0xb860},  // compute
};

void entry_from_config(uint32_t reg, uint32_t value, EntryAbi *entry) {
    for (unsigned i = 0; i < 3; i++) {
        if (reg == COMPUTE_NUM_THREAD_X + 4 * i)
            entry->group[i] = value;
        if (reg == stages[0].rsrc[i] || reg == stages[1].rsrc[i])
            entry->rsrc[i] = value;
    }
    for (const StageRegisters *stage = stages; stage < stages + COUNT_OF(stages); stage++) {
        if (value == ARGUMENT_MARK && (reg - stage->user_data) / 4 < USER_SGPRS) {
            entry->stated = true;
            entry->block_sgpr = (reg - stage->user_data) / 4;
        }
    }
}

ConfigList entry_to_config(Arena *arena, const Chip *chip, const EntryAbi *entry, uint32_t scratch_bytes) {
    const StageRegisters *stage = &stages[entry->group[0] != 0];
    uint32_t unit = chip->generation >= GFX11 ? 256 : 1024;
    ConfigList pairs = {0};
    for (unsigned i = 0; i < 3; i++)
        VEC_PUSH(arena, &pairs, (ConfigPair){stage->rsrc[i], entry->rsrc[i]});
    for (unsigned i = 0; i < 3 && entry->group[0]; i++)
        VEC_PUSH(arena, &pairs, (ConfigPair){COMPUTE_NUM_THREAD_X + 4 * i, entry->group[i]});
    VEC_PUSH(arena, &pairs, (ConfigPair){stage->user_data + 4 * entry->block_sgpr, ARGUMENT_MARK});
    VEC_PUSH(arena, &pairs,
             (ConfigPair){stage->tmpring_size, (scratch_bytes + unit - 1) / unit << WAVE_SIZE_SHIFT});
    return pairs;
}

bool entry_spreads_group(const EntryAbi *entry, const Chip *chip) {
    enum { WGP_MODE = 1 << 29 };
    return entry->stated && entry->group[0] && chip->generation >= GFX10_1 && entry->rsrc[0] & WGP_MODE;
}

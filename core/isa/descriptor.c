#include "core/isa/descriptor.h"

#include "core/isa/syntax/scanner.h"
#include "core/support/text.h"

// Offsets, in bits.
enum {
    RSRC1 = 8 * 48,
    RSRC2 = 8 * 52,
    PROPERTIES = 8 * 56,
    PRELOAD = 8 * 58,
    WAVE32 = PROPERTIES + 10,
    USER_SGPRS = RSRC2 + 1
};

enum { ACCUM_OFFSET = 8 * 44, VGPR_BLOCKS = RSRC1, SGPR_BLOCKS = RSRC1 + 6, DYNAMIC_STACK = PROPERTIES + 11 };
enum { TG_SPLIT = ACCUM_OFFSET + 16, WGP_MODE = RSRC1 + 29 };
enum { SGPR_BLOCK = 8, ACCUM_BLOCK = 4, MOST_SPECIAL_SGPRS = 6 };

typedef struct {
    const char *names; // the directive's, then that in amd_kernel_code_t if it differs
    uint16_t bit;
    uint8_t width, initial;
    uint8_t user_sgprs; // that it asks for, for each unit of its value
} Field;

// clang-format off
static const Field fields[] = {
    {"group_segment_fixed_size workgroup_group_segment_byte_size",          0,               32},
    {"private_segment_fixed_size workitem_private_segment_byte_size",       32,              32},
    {"kernarg_size kernarg_segment_byte_size",                              64,              32},
    {"granulated_workitem_vgpr_count",                                      VGPR_BLOCKS,     6, 63},
    {"granulated_wavefront_sgpr_count",                                     SGPR_BLOCKS,     4, 15},
    {"float_mode",                                                          RSRC1 + 12,      8, 0xc0},
    {"float_round_mode_32",                                                 RSRC1 + 12,      2},
    {"float_round_mode_16_64",                                              RSRC1 + 14,      2},
    {"float_denorm_mode_32",                                                RSRC1 + 16,      2},
    {"float_denorm_mode_16_64",                                             RSRC1 + 18,      2},
    {"dx10_clamp enable_dx10_clamp",                                        RSRC1 + 21,      1},
    {"ieee_mode enable_ieee_mode",                                          RSRC1 + 23,      1},
    {"fp16_overflow",                                                       RSRC1 + 26,      1},
    {"workgroup_processor_mode enable_wgp_mode",                            WGP_MODE,        1},
    {"tg_split",                                                            TG_SPLIT,        1},
    {"memory_ordered enable_mem_ordered",                                   RSRC1 + 30,      1},
    {"forward_progress enable_fwd_progress",                                RSRC1 + 31,      1},
    {"enable_private_segment system_sgpr_private_segment_wavefront_offset "
     "enable_sgpr_private_segment_wave_byte_offset",                        RSRC2,           1},
    {"user_sgpr_count",                                                     USER_SGPRS,      5},
    {"system_sgpr_workgroup_id_x enable_sgpr_workgroup_id_x",               RSRC2 + 7,       1, 1},
    {"system_sgpr_workgroup_id_y enable_sgpr_workgroup_id_y",               RSRC2 + 8,       1},
    {"system_sgpr_workgroup_id_z enable_sgpr_workgroup_id_z",               RSRC2 + 9,       1},
    {"system_sgpr_workgroup_info enable_sgpr_workgroup_info",               RSRC2 + 10,      1},
    {"system_vgpr_workitem_id enable_vgpr_workitem_id",                     RSRC2 + 11,      2},
    {"user_sgpr_private_segment_buffer enable_sgpr_private_segment_buffer", PROPERTIES,      1, 0, 4},
    {"user_sgpr_dispatch_ptr enable_sgpr_dispatch_ptr",                     PROPERTIES + 1,  1, 0, 2},
    {"user_sgpr_queue_ptr enable_sgpr_queue_ptr",                           PROPERTIES + 2,  1, 0, 2},
    {"user_sgpr_kernarg_segment_ptr enable_sgpr_kernarg_segment_ptr",       PROPERTIES + 3,  1, 0, 2},
    {"user_sgpr_dispatch_id enable_sgpr_dispatch_id",                       PROPERTIES + 4,  1, 0, 2},
    {"user_sgpr_flat_scratch_init enable_sgpr_flat_scratch_init",           PROPERTIES + 5,  1, 0, 2},
    {"user_sgpr_private_segment_size enable_sgpr_private_segment_size",     PROPERTIES + 6,  1, 0, 1},
    {"wavefront_size32 enable_wavefront_size32",                            WAVE32,          1},
    {"uses_dynamic_stack is_dynamic_callstack",                             PROPERTIES + 11, 1},
    {"user_sgpr_kernarg_preload_length",                                    PRELOAD,         7, 0, 1},
    {"user_sgpr_kernarg_preload_offset",                                    PRELOAD + 7,     9},
};
// clang-format on

static uint64_t get_bits(const uint8_t *bytes, unsigned first, unsigned width) {
    uint64_t value = 0;
    for (unsigned bit = first + width; bit-- > first;)
        value = value << 1 | (bytes[bit / 8] >> bit % 8 & 1);
    return value;
}

static void set_bits(uint8_t *bytes, unsigned first, unsigned width, uint64_t value) {
    for (unsigned bit = first; bit < first + width; bit++, value >>= 1)
        bytes[bit / 8] = (uint8_t)((bytes[bit / 8] & ~(1U << bit % 8)) | (value & 1) << bit % 8);
}

// gfx125x has 32 user SGPRs, which takes one more bit.
static unsigned field_width(const Field *field, const Chip *chip) {
    return field->width + (field->bit == USER_SGPRS && chip->generation == GFX12_5);
}

unsigned descriptor_user_sgprs(const uint8_t *descriptor, const Chip *chip) {
    return (unsigned)get_bits(descriptor, USER_SGPRS,
                              field_width(&(Field){.bit = USER_SGPRS, .width = 5}, chip));
}

bool descriptor_spreads_group(const uint8_t *descriptor, const Chip *chip) {
    if (CHIP_HAS(chip, 90A))
        return get_bits(descriptor, TG_SPLIT, 1);
    return chip->generation >= GFX10_1 && chip->generation <= GFX12 && get_bits(descriptor, WGP_MODE, 1);
}

// Releases before 14 leave the count for the assembler to work out.
static void count_user_sgprs(uint8_t *descriptor, const Chip *chip) {
    uint64_t count = 0;
    for (const Field *field = fields; field < fields + COUNT_OF(fields); field++)
        if (field->user_sgprs)
            count += field->user_sgprs * get_bits(descriptor, field->bit, field->width);
    if (count > descriptor_user_sgprs(descriptor, chip))
        descriptor_set(descriptor, chip, "user_sgpr_count", count);
}

static unsigned vgpr_block(const uint8_t *descriptor, const Chip *chip) {
    if (CHIP_HAS(chip, 90A))
        return 8;
    if (chip->generation < GFX10_1)
        return 4;
    return generation_row(chip->generation)->vgprs > 256 ? 16
           : descriptor_wave_size(descriptor) == 32      ? 8
                                                         : 4;
}

// Such a field holds one less than the number of blocks.
static void set_blocks(uint8_t *descriptor, unsigned first, unsigned width, uint64_t count, unsigned block) {
    uint64_t blocks = count ? (count - 1) / block : 0;
    set_bits(descriptor, first, width, blocks >> width ? UINT64_MAX : blocks);
}

static void set_register_count(uint8_t *descriptor, const Chip *chip, const char *name, uint32_t count) {
    if (string_equal(name, "next_free_vgpr"))
        set_blocks(descriptor, VGPR_BLOCKS, 6, count, vgpr_block(descriptor, chip));
    else if (string_equal(name, "next_free_sgpr"))
        set_blocks(descriptor, SGPR_BLOCKS, 4, (uint64_t)count + MOST_SPECIAL_SGPRS, SGPR_BLOCK);
    else if (string_equal(name, "accum_offset"))
        set_blocks(descriptor, ACCUM_OFFSET, 6, count, ACCUM_BLOCK);
}

void descriptor_set_unknown(uint8_t *descriptor, const Chip *chip, const char *name) {
    if (word_index("private_segment_fixed_size workitem_private_segment_byte_size uses_dynamic_stack "
                   "is_dynamic_callstack accum_offset",
                   name) >= 0)
        descriptor_set(descriptor, chip, name, UINT32_MAX);
}

Allotment descriptor_allotment(const uint8_t *descriptor, const Chip *chip) {
    unsigned vectors = (unsigned)(get_bits(descriptor, VGPR_BLOCKS, 6) + 1) * vgpr_block(descriptor, chip);
    unsigned sgprs = (unsigned)(get_bits(descriptor, SGPR_BLOCKS, 4) + 1) * SGPR_BLOCK;
    Allotment allotment = {chip->generation >= GFX10_1 ? 128
                           : chip->generation >= GFX8  ? (sgprs + 15) & ~15U
                                                       : sgprs,
                           vectors,
                           vectors,
                           (uint32_t)get_bits(descriptor, 0, 32),
                           (uint32_t)get_bits(descriptor, 32, 32),
                           get_bits(descriptor, DYNAMIC_STACK, 1)};
    if (CHIP_HAS(chip, 90A)) { // one file holds both
        unsigned first_agpr = (unsigned)(get_bits(descriptor, ACCUM_OFFSET, 6) + 1) * ACCUM_BLOCK;
        allotment.vgprs = first_agpr < vectors ? first_agpr : vectors;
        allotment.agprs = vectors - allotment.vgprs;
    }
    return allotment;
}

void descriptor_set(uint8_t *descriptor, const Chip *chip, const char *name, uint64_t value) {
    set_register_count(descriptor, chip, name, (uint32_t)value);
    for (const Field *field = fields; field < fields + COUNT_OF(fields); field++) {
        if (word_index(field->names, name) < 0 || (field->bit == WAVE32 && chip->generation < GFX10_1))
            continue;
        set_bits(descriptor, field->bit, field_width(field, chip), value);
        if (field->user_sgprs)
            count_user_sgprs(descriptor, chip);
    }
}

uint8_t *descriptor_new(Arena *arena, const Chip *chip) {
    uint8_t *descriptor = arena_alloc(arena, DESCRIPTOR_SIZE);
    for (const Field *field = fields; field < fields + COUNT_OF(fields); field++)
        if (field->initial)
            set_bits(descriptor, field->bit, field->width, field->initial);
    descriptor_set(descriptor, chip, "accum_offset", CHIP_HAS(chip, 90A) ? 256 : 0);
    descriptor_set(descriptor, chip, "dx10_clamp", chip_has_ieee_mode(chip));
    descriptor_set(descriptor, chip, "ieee_mode", chip_has_ieee_mode(chip));
    descriptor_set(descriptor, chip, "workgroup_processor_mode",
                   chip->generation >= GFX10_1 && chip->generation != GFX12_5);
    descriptor_set(descriptor, chip, "memory_ordered", chip->generation >= GFX10_1);
    descriptor_set(descriptor, chip, "wavefront_size32", 1);
    return descriptor;
}

// The header has the resource words and the first properties where a descriptor has them.
const uint8_t *descriptor_from_header(Arena *arena, const uint8_t *header) {
    enum { PRIVATE_SIZE = 60, GROUP_SIZE = 64, KERNARG_SIZE = 72, DYNAMIC_CALLSTACK = PROPERTIES + 20 };
    uint8_t *descriptor = arena_alloc(arena, DESCRIPTOR_SIZE);
    memcpy(descriptor, header + GROUP_SIZE, 4);
    memcpy(descriptor + 4, header + PRIVATE_SIZE, 4);
    memcpy(descriptor + 8, header + KERNARG_SIZE, 4);
    memcpy(descriptor + RSRC1 / 8, header + RSRC1 / 8, 8);
    set_bits(descriptor, PROPERTIES, 11, get_bits(header, PROPERTIES, 11));
    set_bits(descriptor, DYNAMIC_STACK, 1, get_bits(header, DYNAMIC_CALLSTACK, 1));
    return descriptor;
}

const uint8_t *descriptor_from_registers(Arena *arena, const uint32_t rsrc[2], unsigned wave_size) {
    enum { LDS_BLOCKS = RSRC2 + 15, LDS_BLOCK = 512 };
    uint8_t *descriptor = arena_alloc(arena, DESCRIPTOR_SIZE);
    memcpy(descriptor + RSRC1 / 8, rsrc, 2 * sizeof *rsrc);
    set_bits(descriptor, 0, 32, get_bits(descriptor, LDS_BLOCKS, 9) * LDS_BLOCK);
    set_bits(descriptor, WAVE32, 1, wave_size == 32);
    return descriptor;
}

unsigned descriptor_wave_size(const uint8_t *descriptor) {
    return get_bits(descriptor, WAVE32, 1) ? 32 : 64;
}

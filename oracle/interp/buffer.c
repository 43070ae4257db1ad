#include "oracle/interp/buffer.h"

// Where a descriptor for a raw buffer has its fields. The bits of `others` are 0 in it.
typedef struct {
    unsigned base_bits, size_shift, size_bits;
    Uint128 others;
} DescriptorLayout;

static DescriptorLayout descriptor_layout(const Wave *wave) {
    const Uint128 stride_and_swizzle = (Uint128)0xffff << 48, add_lane = (Uint128)1 << (96 + 23),
                  resource_type = (Uint128)3 << 126;
    if (CHIP_HAS(wave->interpreter->target.chip, NUM_RECORDS_45))
        return (DescriptorLayout){57, 57, 45, ~(Uint128)0 << 102};
    return (DescriptorLayout){48, 64, 32, stride_and_swizzle | add_lane | resource_type};
}

uint64_t buffer_size(const Wave *wave, Uint128 descriptor) {
    DescriptorLayout layout = descriptor_layout(wave);
    uint64_t size = (uint64_t)(descriptor >> layout.size_shift & ir_bit_mask(layout.size_bits));
    return size < UINT32_MAX ? size : UINT32_MAX;
}

const char *raw_buffer_address(const Wave *wave, Uint128 descriptor, uint64_t offset, uint64_t size,
                               uint64_t *address) {
    DescriptorLayout layout = descriptor_layout(wave);
    *address = (uint64_t)(descriptor & ir_bit_mask(layout.base_bits)) + offset;
    if (descriptor & layout.others)
        return "an access through a descriptor that is not for a raw buffer";
    return offset + size > buffer_size(wave, descriptor) ? "a buffer access out of range" : NULL;
}

bool resolve_buffer(Wave *wave, const Step *step, unsigned first, IrType type, Access *places) {
    const Leaf *words = step->operands[first].leaves, *offsets = step->operands[first + 1].leaves;
    uint64_t swizzle_bit = wave->interpreter->target.chip->generation >= GFX12 ? 64 : 8;
    Scalar scalar_offset = leaf_uniform(step->operands[first + 2].leaves, wave->active, NULL);
    if (!fits_in_memory(type) || type.bits % 8 || (immediate(step, first + 3) & swizzle_bit))
        wave_unsupported(wave, step, "a swizzled buffer access, or one of an odd type");
    else if (scalar_offset.certainty != VALUE_EXACT)
        wave_undefined(wave, step, "a buffer access whose scalar offset is divergent or open");
    for (unsigned i = 0; i < step->operands[first].count; i++)
        wave_require_exact(wave, step, &words[i], "a descriptor");
    if (wave->stopped || !wave_require_exact(wave, step, offsets, "an address"))
        return false;
    uint64_t size = ir_type_store_size(type);
    EACH_LANE (lane, wave->active) {
        Uint128 descriptor = 0;
        for (unsigned i = 0; i < step->operands[first].count; i++)
            descriptor |= leaf_bits(&words[i], lane) << (32 * i);
        Uint128 pointer = buffer_pointer(wave, descriptor, 0) + offsets->low[lane] + scalar_offset.bits;
        places[lane] = (Access){.lane = lane, .align = size >= 4 ? 4 : size >= 2 ? 2 : 1};
        if (!resolve_pointer(wave, step, pointer, SPACE_BUFFER_FAT, size, &places[lane]))
            return false;
    }
    return true;
}

void step_buffer_load(Wave *wave, Step *step) {
    Access places[MAX_LANES];
    if (resolve_buffer(wave, step, 0, step->inst->type, places))
        load_value(wave, step, places);
}

void step_buffer_store(Wave *wave, Step *step) {
    Access places[MAX_LANES];
    if (resolve_buffer(wave, step, 1, step->inst->operands.items[0]->type, places))
        store_value(wave, step, places);
}

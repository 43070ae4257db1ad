#include "oracle/interp/buffer.h"

#include "core/case/abi.h"
#include "core/case/cache_bits.h"

typedef enum { CHECKS_FIELD, CHECKS_INDEX, CHECKS_NOTHING, CHECKS_BYTES } RangeCheck; // OOB_SELECT

typedef struct {
    uint64_t base, records;
    unsigned stride;
    unsigned element, interleaved; // if it is swizzled: pieces of `element` bytes, of so many indices in turn
    bool adds_lane, is_buffer;
    bool counts_bytes; // `records` does, even where there is an index
    bool checks_field; // an access must lie within its record
} Descriptor;

static unsigned field(Uint128 bits, unsigned start, unsigned width) {
    return (unsigned)(bits >> start & ir_bit_mask(width));
}

static Descriptor decode_wide(Uint128 bits) {
    static const uint8_t stride_scales[] = {1, 4, 8, 32};
    return (Descriptor){(uint64_t)(bits & ir_bit_mask(57)),
                        (uint64_t)(bits >> 57 & ir_bit_mask(45)),
                        field(bits, 108, 14) * stride_scales[field(bits, 122, 2)],
                        4 * field(bits, 124, 1),
                        32,
                        .is_buffer = !field(bits, 126, 2) && !field(bits, 102, 6),
                        .counts_bytes = true,
                        .checks_field = true};
}

static Descriptor decode(const Wave *wave, Uint128 bits) {
    const Chip *chip = wave->interpreter->target.chip;
    if (CHIP_HAS(chip, NUM_RECORDS_45))
        return decode_wide(bits);
    Generation generation = chip->generation;
    unsigned swizzle = field(bits, 62, 2), check = field(bits, 124, 2);
    unsigned element = generation >= GFX11 ? (swizzle ? 2U << swizzle : 0)
                       : swizzle < 2       ? 0
                       : generation < GFX9 ? 2U << field(bits, 115, 2)
                                           : 4;
    bool adds_lane = field(bits, 119, 1);
    bool has_long_stride = adds_lane && (generation == GFX8 || generation == GFX9) && field(bits, 111, 4);
    return (Descriptor){memory_widen_base((uint64_t)(bits & ir_bit_mask(48))),
                        field(bits, 64, 32),
                        field(bits, 48, 14),
                        element,
                        8U << field(bits, 117, 2),
                        adds_lane,
                        !field(bits, 126, 2) && !has_long_stride,
                        !element && (generation == GFX8 || (generation >= GFX10_1 && check == CHECKS_BYTES)),
                        element || (generation >= GFX10_1 && check == CHECKS_FIELD)};
}

uint64_t buffer_size(const Wave *wave, Uint128 descriptor) {
    return LESSER(decode(wave, descriptor).records, UINT32_MAX);
}

static const char out_of_range[] = "a buffer access out of range";

const char *raw_buffer_address(const Wave *wave, Uint128 descriptor, uint64_t offset, uint64_t size,
                               uint64_t *address) {
    Descriptor buffer = decode(wave, descriptor);
    *address = buffer.base + offset;
    if (!buffer.is_buffer || buffer.stride || buffer.element || buffer.adds_lane)
        return "an access through a descriptor that is not for a raw buffer";
    return offset + size > LESSER(buffer.records, UINT32_MAX) ? out_of_range : NULL;
}

typedef struct {
    uint64_t index, offset, scalar_offset, size;
    bool is_indexed;
} Position;

static bool is_in_range(const Descriptor *buffer, Position at) {
    bool by_records = at.is_indexed && buffer->stride;
    if (at.is_indexed && at.index >= buffer->records)
        return false;
    if (by_records && buffer->checks_field && at.offset + at.size > buffer->stride)
        return false;
    uint64_t end = at.index * buffer->stride + at.offset + at.scalar_offset + at.size;
    return end <= UINT32_MAX && ((by_records && !buffer->counts_bytes) || end <= buffer->records);
}

static uint64_t address_of(const Descriptor *buffer, Position at) {
    uint64_t start = buffer->base + at.scalar_offset, element = buffer->element;
    if (!element)
        return start + at.index * buffer->stride + at.offset;
    uint64_t row = at.index / buffer->interleaved * buffer->stride + at.offset - at.offset % element;
    return start + row * buffer->interleaved + at.index % buffer->interleaved * element + at.offset % element;
}

// Without the swizzle bit the compiler may join neighbours, which are none in such a buffer.
static const char *fault_of(const Wave *wave, const Step *step, const BufferCall *call,
                            const Descriptor *buffer, Position at) {
    unsigned swizzle_bit = cache_swizzle_bit(wave->interpreter->target.chip->generation);
    bool is_scalar = step->inst->op == IR_S_BUFFER_LOAD;
    if (!buffer->is_buffer || (is_scalar && (buffer->element || buffer->adds_lane)))
        return "an access through a descriptor of another kind";
    if (buffer->element && !(ir_part_constant(&call->parts, PART_CACHE) & swizzle_bit))
        return "an access to a swizzled buffer that lacks the swizzle bit";
    if (buffer->element && at.offset % buffer->element + at.size > buffer->element)
        return "an access to more than one element of a swizzled buffer";
    return is_in_range(buffer, at) ? NULL : out_of_range;
}

static const Value *part_of(const Step *step, const BufferCall *call, IrPart part) {
    return ir_has_part(&call->parts, part) ? &step->operands[call->parts.operands[part]] : NULL;
}

static uint64_t part_in_lane(const Step *step, const BufferCall *call, IrPart part, unsigned lane) {
    const Value *value = part_of(step, call, part);
    return value ? value->leaves->low[lane] : 0;
}

bool buffer_call_start(Wave *wave, const Step *step, BufferCall *call) {
    *call = (BufferCall){ir_parts(step->inst), {.high = call->objects, .width = 64, .kind = TYPE_PTR}};
    const Value *descriptor = part_of(step, call, PART_DESCRIPTOR), *index = part_of(step, call, PART_INDEX),
                *scalar_offset = part_of(step, call, PART_SCALAR_OFFSET);
    if (scalar_offset && !wave_is_uniform(wave, step, scalar_offset))
        wave_undefined(wave, step, "a buffer access whose scalar offset is divergent or open");
    for (unsigned i = 0; i < descriptor->count; i++)
        wave_require_exact(wave, step, &descriptor->leaves[i], "a descriptor");
    if (!scalar_offset && !wave_is_uniform(wave, step, descriptor))
        wave_undefined(wave, step, "a scalar load through a divergent descriptor");
    return (!index || wave_require_exact(wave, step, index->leaves, "an index")) &&
           wave_require_exact(wave, step, part_of(step, call, PART_OFFSET)->leaves, "an address") &&
           !wave->stopped;
}

Uint128 buffer_call_descriptor(const Step *step, const BufferCall *call, unsigned lane) {
    const Value *words = part_of(step, call, PART_DESCRIPTOR);
    Uint128 descriptor = 0;
    for (unsigned i = 0; i < words->count; i++)
        descriptor |= leaf_bits(&words->leaves[i], lane) << (32 * i);
    return descriptor;
}

static void note_ring_store(Wave *wave, const Step *step, uint64_t address, unsigned lane) {
    Observation *seen = &wave->out->seen;
    RingStore store = {memory_alias(address), lane, seen->events.count, (int32_t)step->inst->id};
    VEC_PUSH(wave->arena, &seen->ring_stores, store);
}

bool buffer_call_locate(Wave *wave, const Step *step, BufferCall *call, uint64_t size) {
    bool to_ring =
        !step->result.count && abi_has_rings(&wave->interpreter->target, wave->interpreter->entry->function);
    bool has_policy = ir_part_constant(&call->parts, PART_CACHE);
    Uint128 last = 0;
    Descriptor buffer = decode(wave, last);
    EACH_LANE (lane, wave->active) {
        Uint128 bits = buffer_call_descriptor(step, call, lane);
        if (bits != last)
            buffer = decode(wave, last = bits);
        Position at = {part_in_lane(step, call, PART_INDEX, lane) + (buffer.adds_lane ? lane : 0),
                       part_in_lane(step, call, PART_OFFSET, lane),
                       part_in_lane(step, call, PART_SCALAR_OFFSET, lane), size,
                       ir_has_part(&call->parts, PART_INDEX) || buffer.adds_lane};
        const char *fault = fault_of(wave, step, call, &buffer, at);
        if (!fault && step->inst->op == IR_S_BUFFER_LOAD && (at.offset | buffer.base) % LESSER(size, 4))
            fault = "a misaligned access"; // the hardware would drop the low bits of each
        if (fault) {
            wave_undefined(wave, step, fault);
            return false;
        }
        call->addresses.low[lane] = address_of(&buffer, at);
        for (uint64_t byte = 0; has_policy && byte < size; byte += 4)
            VEC_PUSH(wave->arena, &wave->out->seen.contacts,
                     (Contact){memory_alias(call->addresses.low[lane] + byte) / 4 * 4, step->inst});
        if (to_ring)
            note_ring_store(wave, step, call->addresses.low[lane], lane);
    }
    return true;
}

static bool resolve_buffer(Wave *wave, const Step *step, IrType type, Access *places) {
    BufferCall call;
    uint64_t size = ir_type_store_size(type);
    if (!fits_in_memory(type) || type.bits % 8)
        wave_unsupported(wave, step, "a buffer access of an odd type");
    return buffer_call_start(wave, step, &call) && buffer_call_locate(wave, step, &call, size) &&
           resolve_pointers(wave, step, &call.addresses, SPACE_GLOBAL, size,
                            size >= 4   ? 4
                            : size >= 2 ? 2
                                        : 1,
                            places);
}

// LLVM takes a scalar load to read no memory at all, and so moves it across any store.
void step_buffer_load(Wave *wave, Step *step) {
    Access places[MAX_LANES];
    if (!resolve_buffer(wave, step, step->inst->type, places))
        return;
    EACH_LANE (lane, wave->active)
        places[lane].constant = step->inst->op == IR_S_BUFFER_LOAD;
    load_value(wave, step, places);
}

void step_buffer_store(Wave *wave, Step *step) {
    Access places[MAX_LANES];
    if (resolve_buffer(wave, step, step->inst->operands.items[0]->type, places))
        store_value(wave, step, places);
}

static IrAtomicOp atomic_op_of(IrOp op) {
    static const char *const endings[] = {
        [RMW_ADD] = ".add",       [RMW_SUB] = ".sub",      [RMW_AND] = ".and",   [RMW_OR] = ".or",
        [RMW_XOR] = ".xor",       [RMW_MAX] = ".smax",     [RMW_MIN] = ".smin",  [RMW_UMAX] = ".umax",
        [RMW_UMIN] = ".umin",     [RMW_FADD] = ".fadd",    [RMW_FMAX] = ".fmax", [RMW_FMIN] = ".fmin",
        [RMW_UINC_WRAP] = ".inc", [RMW_UDEC_WRAP] = ".dec"};
    for (IrAtomicOp atomic = 0; atomic < COUNT_OF(endings); atomic++)
        if (endings[atomic] && ends_with(ir_op_info(op)->name, endings[atomic]))
            return atomic;
    return RMW_XCHG;
}

// The atomicrmw or cmpxchg that does the same through a global pointer.
static Step *plain_twin(Arena *arena, const Step *step, Leaf *addresses, bool compares) {
    IrValue *inst = arena_copy(arena, step->inst, sizeof *inst), *pointer = ARENA_NEW(arena, IrValue);
    Step *twin = arena_copy(arena, step, sizeof *twin);
    pointer->type = ir_pointer_type(SPACE_GLOBAL);
    inst->op = compares ? IR_CMPXCHG : IR_ATOMICRMW;
    inst->atomic_op = atomic_op_of(step->inst->op);
    inst->ordering = inst->failure_ordering = ORDER_MONOTONIC;
    inst->operands = (IrValueList){0};
    VEC_PUSH(arena, &inst->operands, pointer);
    for (unsigned i = 1 + compares; i--;)
        VEC_PUSH(arena, &inst->operands, step->inst->operands.items[i]);
    Value operands[] = {{addresses, 1}, step->operands[compares], step->operands[0]};
    twin->operands = arena_copy(arena, operands, sizeof operands);
    twin->inst = inst;
    if (compares)
        twin->result = (Value){leaves_new(arena, ir_struct_type(arena, (IrType[]){inst->type, IR_I1}, 2)), 2};
    return twin;
}

void step_buffer_atomic(Wave *wave, Step *step) {
    BufferCall call;
    if (!buffer_call_start(wave, step, &call) ||
        !buffer_call_locate(wave, step, &call, ir_type_store_size(step->inst->type)))
        return;
    bool compares = call.parts.operands[PART_DESCRIPTOR] == 2;
    bool needs_floats = atomic_op_of(step->inst->op) >= RMW_FADD && atomic_op_of(step->inst->op) <= RMW_FMIN;
    bool is_swap = !compares && atomic_op_of(step->inst->op) == RMW_XCHG;
    if ((!is_swap && (step->inst->type.kind == TYPE_FLOAT) != needs_floats) ||
        (compares && step->result.count > 1)) {
        wave_unsupported(wave, step, "a buffer atomic of this type");
        return;
    }
    Step *twin = plain_twin(wave->arena, step, &call.addresses, compares);
    step_atomic(wave, twin);
    if (compares)
        leaf_copy(step->result.leaves, twin->result.leaves, wave->active);
}

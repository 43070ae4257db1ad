// Transfers between global memory and LDS that go through no register. An asynchronous one races with
// everything, also in its own lane, until a wait has covered it.
#include "oracle/interp/order.h"

enum { LDS_OPERAND = 1 };

typedef struct {
    uint8_t size; // in bytes; or 0, and then the next operand after LDS gives it, and lanes lie side by side
    uint8_t offset; // the operand that is added to both addresses
    bool from_buffer, is_async, stores;
} Form;

static const Form forms[IR_OP_COUNT] = {
    [IR_GLOBAL_LOAD_LDS] = {0, 3},
    [IR_LOAD_TO_LDS] = {0, 3},
    [IR_BUFFER_LOAD_LDS] = {0, 5, .from_buffer = true},
    [IR_PTR_BUFFER_LOAD_LDS] = {0, 5, .from_buffer = true},
    [IR_GLOBAL_LOAD_ASYNC_LDS] = {0, 3, .is_async = true},
    [IR_LOAD_ASYNC_TO_LDS] = {0, 3, .is_async = true},
    [IR_BUFFER_LOAD_ASYNC_LDS] = {0, 5, .from_buffer = true, .is_async = true},
    [IR_PTR_BUFFER_LOAD_ASYNC_LDS] = {0, 5, .from_buffer = true, .is_async = true},
    [IR_ASYNC_TO_LDS_B8] = {1, 2, .is_async = true},
    [IR_ASYNC_TO_LDS_B32] = {4, 2, .is_async = true},
    [IR_ASYNC_TO_LDS_B64] = {8, 2, .is_async = true},
    [IR_ASYNC_TO_LDS_B128] = {16, 2, .is_async = true},
    [IR_ASYNC_FROM_LDS_B8] = {1, 2, .is_async = true, .stores = true},
    [IR_ASYNC_FROM_LDS_B32] = {4, 2, .is_async = true, .stores = true},
    [IR_ASYNC_FROM_LDS_B64] = {8, 2, .is_async = true, .stores = true},
    [IR_ASYNC_FROM_LDS_B128] = {16, 2, .is_async = true, .stores = true},
};

static Uint128 moved_by(Uint128 pointer, uint64_t offset, unsigned width) {
    return pointer >> 64 << 64 | (((uint64_t)pointer + offset) & wave_mask(width));
}

static Uint128 far_pointer(Wave *wave, const Step *step, unsigned lane) {
    enum { LANE_OFFSET = 3, SCALAR_OFFSET = 4 };
    const Value *far = &step->operands[0];
    if (!forms[step->inst->op].from_buffer)
        return leaf_bits(far->leaves, lane);
    Uint128 descriptor = 0;
    for (unsigned i = 0; i < far->count; i++)
        descriptor |= leaf_bits(&far->leaves[i], lane) << (32 * i);
    return buffer_pointer(wave, descriptor, 0) + step->operands[LANE_OFFSET].leaves->low[lane] +
           step->operands[SCALAR_OFFSET].leaves->low[lane];
}

// M0 has fewer bits for it than a pointer, and no source says whether the sum wraps.
static bool has_negative_base(const Wave *wave, const Step *step) {
    EACH_LANE (lane, wave->active)
        if ((int32_t)step->operands[LDS_OPERAND].leaves->low[lane] < 0)
            return true;
    return false;
}

static bool check_operands(Wave *wave, const Step *step, Form form, unsigned size) {
    enum { CACHE_BITS = 0x17 };
    for (size_t i = 0; i < step->inst->operands.count; i++)
        for (unsigned leaf = 0; leaf < step->operands[i].count; leaf++)
            wave_require_exact(wave, step, &step->operands[i].leaves[leaf], "an address");
    bool is_wide = (size == 12 || size == 16) && CHIP_HAS(wave->interpreter->target.chip, 950);
    if (!form.size && size != 1 && size != 2 && size != 4 && !is_wide)
        wave_undefined(wave, step, "a transfer of a size that the chip lacks");
    else if ((!form.size && !wave_is_uniform(wave, step, &step->operands[LDS_OPERAND])) ||
             (form.from_buffer && !(wave_is_uniform(wave, step, &step->operands[0]) &&
                                    wave_is_uniform(wave, step, &step->operands[4]))))
        wave_undefined(wave, step, "a transfer whose base in LDS, descriptor or scalar offset is divergent");
    else if (has_negative_base(wave, step))
        wave_unsupported(wave, step, "a transfer whose base in LDS is brought into range only by its offset");
    else if (form.from_buffer && immediate(step, form.offset + 1U) & INT32_MAX & ~CACHE_BITS)
        wave_unsupported(wave, step, "a swizzled transfer");
    return !wave->stopped;
}

static bool has_unfenced_access(const Footprint *footprint, const Access *access) {
    for (; footprint; footprint = footprint->earlier) {
        const Visit *visit = footprint->visit;
        if (visit->wave == access->visit->wave && visit->tick == access->visit->tick &&
            has_lane(footprint->lanes, access->lane) && !ir_op_has(visit->inst->op, OP_WAVE))
            return true;
    }
    return false;
}

// The hardware lets a transfer overtake its wave's loads and stores in LDS. LLVM's maintainers agree that a
// release fence must prevent that, but not that program order must.
static bool may_overtake(Wave *wave, Access place, unsigned size) {
    for (uint64_t end = place.address + size; place.address < end; place.address += WORD) {
        const Footprints *footprints = shadow_footprints(&place);
        if (has_unfenced_access(footprints->writes, &place) ||
            (!place.only_reads && has_unfenced_access(footprints->reads, &place)))
            return !wave_dispute(wave,
                                 "a transfer keeps its order with its lane's accesses to LDS, with no fence");
    }
    return false;
}

// Each lane has two places: its destination, then its source. What is left of a lane's slot in LDS is open.
static const char *transfer_lane(Wave *wave, const Step *step, Form form, unsigned size, unsigned lane) {
    unsigned slot = form.size     ? size
                    : size > WORD ? 16
                                  : WORD,
             align = size == 12 ? WORD : LESSER(size, WORD);
    uint64_t offset = (uint64_t)as_signed(immediate(step, form.offset), 32);
    AddressSpace spaces[] = {form.from_buffer ? SPACE_BUFFER_FAT : step->inst->operands.items[0]->type.space,
                             SPACE_LDS};
    Uint128 pointers[] = {moved_by(far_pointer(wave, step, lane), offset, 64),
                          moved_by(leaf_bits(step->operands[LDS_OPERAND].leaves, lane),
                                   offset + (form.size ? 0 : slot * lane), 32)};
    Access to = {.lane = lane, .align = form.size ? align : WORD},
           from = {.lane = lane, .align = align, .only_reads = true};
    if (!resolve_pointer(wave, step, pointers[!form.stores], spaces[!form.stores], slot, &to) ||
        !resolve_pointer(wave, step, pointers[form.stores], spaces[form.stores], size, &from))
        return NULL;
    if ((form.stores ? &to : &from)->in_lds || from.is_private || to.is_private)
        return "a transfer whose far side is not in global memory";
    if (may_overtake(wave, form.stores ? from : to, slot))
        return "a transfer that follows its lane's access to the same LDS, with no fence between";
    const char *fault = copy_bytes(to, from, size);
    to.width = 8;
    to.address += size;
    for (unsigned i = size; i < slot && !fault; i++, to.address++)
        fault = shadow_store(&to, &(Scalar){0, VALUE_OPEN, undef_constant});
    return fault;
}

void step_transfer(Wave *wave, Step *step) {
    Form form = forms[step->inst->op];
    unsigned size = form.size ? form.size : (unsigned)immediate(step, LDS_OPERAND + 1);
    if (!check_operands(wave, step, form, size))
        return;
    wave->visit = NULL; // so that this turn has one of its own
    wave->has_stored |= form.stores;
    EACH_LANE (lane, wave->active) {
        const char *fault = wave->stopped ? NULL : transfer_lane(wave, step, form, size, (unsigned)lane);
        if (fault)
            wave_undefined(wave, step, fault);
    }
    if (form.is_async && wave->visit) {
        wave->visit->tick = IN_FLIGHT;
        VEC_PUSH(wave->arena, &wave->transfers, wave->visit);
    }
}

// Each lane has its own marks. We follow those that all lanes make, which covers no more than any lane's do.
void step_async_mark(Wave *wave, Step *step) {
    (void)step;
    if (all_lanes_are_here(wave))
        VEC_PUSH(wave->arena, &wave->routine->frame.marks, wave->transfers.count);
}

// s.wait.asynccnt counts transfers and not marks. Loads and stores do not end in order, so only 0 says which
// are done.
void step_async_wait(Wave *wave, Step *step) {
    const MarkList *marks = &wave->routine->frame.marks;
    uint64_t kept = immediate(step, 0);
    size_t done = step->inst->op == IR_WAIT_ASYNCCNT ? (kept ? 0 : wave->transfers.count)
                  : marks->count > kept              ? marks->items[marks->count - kept - 1]
                                                     : 0;
    for (; wave->transfers_done < done && all_lanes_are_here(wave); wave->transfers_done++)
        wave->transfers.items[wave->transfers_done]->tick = wave->tick;
}

void require_transfers_done(Wave *wave) {
    for (size_t i = wave->transfers_done; i < wave->transfers.count; i++)
        if (forms[wave->transfers.items[i]->inst->op].stores || !wave->interpreter->lds_is_private)
            wave_undefined(wave, NULL, "a wave that ends with a transfer still under way");
}

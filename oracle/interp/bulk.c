// memcpy, memmove and memset, a byte at a time.
#include "oracle/interp/wave.h"

enum { MOST_BYTES = 2048 };

static bool resolve_range(Wave *wave, const Step *step, unsigned operand, uint64_t size, Access *access) {
    unsigned align = operand ? step->inst->source_align : step->inst->align;
    access->width = 8;
    access->align = align ? align : 1;
    access->only_reads = operand;
    return resolve_pointer(wave, step, leaf_bits(step->operands[operand].leaves, access->lane),
                           step->inst->operands.items[operand]->type.space, size, access);
}

static bool overlap_in_part(const Access *a, const Access *b, uint64_t size) {
    return a->memory == b->memory && a->address != b->address && a->address < b->address + size &&
           b->address < a->address + size;
}

// Returns why it is undefined, or NULL.
static const char *transfer(const Step *step, Access to, Access from, Scalar *bytes, uint64_t size) {
    IrOp op = step->inst->op;
    const char *fault =
        op == IR_MEMCPY && overlap_in_part(&to, &from, size) ? "a memcpy between ranges that overlap" : NULL;
    for (uint64_t i = 0; i < size && !fault; i++, from.address++) {
        if (op == IR_MEMSET)
            bytes[i] = leaf_get(step->operands[1].leaves, to.lane);
        else
            fault = shadow_load(&from, &bytes[i]);
    }
    for (uint64_t i = 0; i < size && !fault; i++, to.address++)
        fault = shadow_store(&to, &bytes[i]);
    return fault;
}

void step_bulk_access(Wave *wave, Step *step) {
    bool copies = step->inst->op != IR_MEMSET;
    const Leaf *sizes = step->operands[2].leaves;
    wave->sync = SYNC_NONE;
    if (!wave_require_exact(wave, step, step->operands[0].leaves, "an address") ||
        (copies && !wave_require_exact(wave, step, step->operands[1].leaves, "an address")) ||
        !wave_require_exact(wave, step, sizes, "a length"))
        return;
    Scalar bytes[MOST_BYTES];
    EACH_LANE (lane, wave->active) {
        Access to = {.lane = lane}, from = to;
        uint64_t size = sizes->low[lane];
        if (leaf_bits(sizes, lane) > MOST_BYTES) {
            wave_undefined(wave, step, "a memcpy, memmove or memset that runs too long");
            return;
        }
        if (!size)
            continue;
        if (!resolve_range(wave, step, 0, size, &to) ||
            (copies && !resolve_range(wave, step, 1, size, &from)))
            return;
        const char *fault = transfer(step, to, from, bytes, size);
        if (fault) {
            wave_undefined(wave, step, fault);
            return;
        }
    }
}

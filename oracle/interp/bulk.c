// memcpy, memmove and memset, and the copy that a byval argument is.
#include "oracle/interp/journal.h"

enum { MOST_BYTES = 2048 };

static bool resolve_range(Wave *wave, const Step *step, unsigned operand, uint64_t size, Access *access) {
    unsigned align = operand ? step->inst->source_align : step->inst->align;
    access->align = align ? align : 1;
    access->only_reads = operand;
    return resolve_pointer(wave, step, leaf_bits(step->operands[operand].leaves, access->lane),
                           step->inst->operands.items[operand]->type.space, size, access);
}

static bool overlap_in_part(const Access *a, const Access *b, uint64_t size) {
    return a->memory == b->memory && a->address != b->address && a->address < b->address + size &&
           b->address < a->address + size;
}

// What is known only as a whole moves as a whole, and so do words that are known.
static const char *load_piece(Access *from, uint64_t left, Scalar *piece) {
    from->keeps_pointers = true;
    from->width = 8 * WORD;
    if (left >= WORD && from->address % WORD == 0 && shadow_peek(from).certainty == VALUE_EXACT &&
        !shadow_rival_write(from))
        return shadow_load(from, piece);
    unsigned width = shadow_piece_at(from);
    from->width = width / 8 <= left ? width : 8;
    return shadow_load(from, piece);
}

const char *copy_bytes(Access to, Access from, uint64_t size) {
    Scalar pieces[MOST_BYTES];
    uint8_t widths[MOST_BYTES];
    size_t count = 0;
    const char *fault = NULL;
    for (uint64_t end = from.address + size; from.address < end && !fault; from.address += from.width / 8) {
        pieces[count] = (Scalar){0};
        fault = load_piece(&from, end - from.address, &pieces[count]);
        if (pieces[count].why == stored_pointer && from.is_private && !to.is_private)
            pieces[count] = scalar_open("the address of a variable");
        widths[count++] = (uint8_t)from.width;
    }
    for (size_t i = 0; i < count && !fault; to.address += widths[i++] / 8) {
        to.width = widths[i];
        fault = shadow_store(&to, &pieces[i]);
    }
    return fault;
}

static const char *fill_bytes(Access to, Scalar byte, uint64_t size) {
    const char *fault = NULL;
    to.width = 8;
    for (uint64_t i = 0; i < size && !fault; i++, to.address++)
        fault = shadow_store(&to, &byte);
    return fault;
}

// Returns why it is undefined, or NULL.
static const char *transfer(const Step *step, Access to, Access from, uint64_t size) {
    IrOp op = step->inst->op;
    if (op == IR_MEMCPY && overlap_in_part(&to, &from, size))
        return "a memcpy between ranges that overlap";
    if (op != IR_MEMSET)
        return copy_bytes(to, from, size);
    return fill_bytes(to, leaf_get(step->operands[1].leaves, to.lane), size);
}

void step_bulk_access(Wave *wave, Step *step) {
    bool copies = step->inst->op != IR_MEMSET;
    const Leaf *sizes = step->operands[2].leaves;
    uint64_t optional = step->inst->operands.items[0]->type.space == SPACE_SCRATCH ? 0 : wave->helpers;
    if (!wave_require_exact(wave, step, step->operands[0].leaves, "an address") ||
        (copies && !wave_require_exact(wave, step, step->operands[1].leaves, "an address")) ||
        !wave_require_exact(wave, step, sizes, "a length"))
        return;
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
        const char *fault = has_lane(optional, lane)
                                ? fill_bytes(to, scalar_open("a copy that a helper lane may make"), size)
                                : transfer(step, to, from, size);
        if (fault) {
            wave_undefined(wave, step, fault);
            return;
        }
    }
}

static void copy_for_lanes(Wave *wave, const Step *call, const Leaf *source, Uint128 copy, uint64_t size) {
    if (size > MOST_BYTES)
        wave_unsupported(wave, call, "a byval argument of more than 2048 bytes");
    EACH_LANE (lane, wave_require_exact(wave, call, source, "an address") ? wave->active : 0) {
        Access to = {.lane = lane, .align = 1}, from = {.lane = lane, .align = 1, .only_reads = true};
        if (wave->stopped || !resolve_pointer(wave, call, copy, SPACE_SCRATCH, size, &to) ||
            !resolve_pointer(wave, call, leaf_bits(source, lane), SPACE_SCRATCH, size, &from))
            return;
        copy_bytes(to, from, size); // private memory has no races
    }
}

void copy_byval_parameters(Wave *wave, const Step *call) {
    VEC_EACH (parameter, &wave->routine->function->args) {
        if (!((*parameter)->flags & IR_BYREF))
            continue;
        Leaf *pointer = wave->routine->values[(*parameter)->id].leaves;
        Uint128 copy = add_local_copy(wave, *parameter);
        copy_for_lanes(wave, call, pointer, copy, ir_type_alloc_size((*parameter)->element_type));
        leaf_fill(pointer, scalar_exact(copy));
        journal_step(wave, call, wave->active);
    }
}

// What the fixed hardware around a shader relies on: the flags of exports, and the order of exports and ring
// stores among messages.
#include "core/support/hash.h"
#include "oracle/compare.h"

#include <inttypes.h>

enum { FIRST_POSITION = 12, PRIMITIVE = 20, FIRST_PARAMETER = 32 };

static const Export *counterpart(const Observation *seen, const Export *export, unsigned lane) {
    VEC_EACH (other, &seen->exports)
        if (other->target == export->target && (other->channels & export->channels) &&
            has_lane(other->exec, lane))
            return other;
    return NULL;
}

// From gfx11 on there is no valid mask.
static const char *wrong_flag(const Comparison *c, const Export *expected, const Export *actual) {
    if (expected->compressed != actual->compressed)
        return "compr";
    if (expected->done != actual->done)
        return "done";
    return expected->valid_mask != actual->valid_mask && c->target->chip->generation < GFX11 ? "vm" : NULL;
}

// Positions are closed by their last export, and so are a pixel's colours.
static bool is_closed_by(const Export *export, const Export *last) {
    bool is_position = export->target >= FIRST_POSITION && export->target < PRIMITIVE;
    bool closes_positions = last->target >= FIRST_POSITION && last->target < PRIMITIVE;
    return last->done && is_position == closes_positions && export->target != PRIMITIVE &&
           last->target != PRIMITIVE && export->target < FIRST_PARAMETER && last->target < FIRST_PARAMETER;
}

static const char *wrong_order(const Comparison *c, const Export *expected, const Export *actual,
                               unsigned lane) {
    const Observation *ir = &c->expected->seen, *code = &c->actual->seen;
    if (messages_before(c, code, actual->earlier_events, lane) <
        messages_before(c, ir, expected->earlier_events, lane))
        return "before a message that it should follow";
    for (const Export *earlier = code->exports.items; earlier < actual; earlier++)
        if (has_lane(earlier->exec, lane) && is_closed_by(actual, earlier) &&
            counterpart(ir, earlier, lane) > expected)
            return "after the export that is marked done";
    return NULL;
}

// A shader that only discards, as for shadows, has no other result than the lanes of an export of nothing.
static bool lacks_empty_export(const Comparison *c, const Export *expected, Difference *difference) {
    uint64_t lanes = expected->channels ? 0 : expected->exec & ~c->expected->discarded;
    VEC_EACH (actual, &c->actual->seen.exports)
        if (!actual->channels && actual->target == expected->target && !wrong_flag(c, expected, actual))
            lanes &= ~actual->exec;
    return lanes &&
           differ(difference, DEFECT_MISCOMPILE, "exports", (int)first_lane(lanes), NO_INST,
                  arena_printf(c->arena, "lane %u does not make the empty export to target %u with its flags",
                               first_lane(lanes), expected->target));
}

// The export that is marked done in the function's only way out, or NULL.
static const IrValue *closing_export(const IrFunction *function) {
    const IrBlock *exit = NULL;
    VEC_EACH (block, &function->blocks) {
        IrOp op = (*block)->last->op;
        if (op == IR_UNREACHABLE || (op == IR_RET && exit))
            return NULL;
        exit = op == IR_RET ? *block : exit;
    }
    for (const IrValue *inst = exit ? exit->last : NULL; inst; inst = inst->previous)
        if ((inst->op == IR_EXP || inst->op == IR_EXP_COMPR) &&
            inst->operands.items[inst->operands.count - 2]->bits)
            return inst;
    return NULL;
}

// From gfx10 on, a driver may tell the hardware to expect none.
static bool must_export(const Comparison *c) {
    const char *colour = ir_attribute(c->source, "amdgpu-color-export");
    const char *depth = ir_attribute(c->source, "amdgpu-depth-export");
    return c->target->chip->generation < GFX10_1 || !colour || !string_equal(colour, "0") ||
           (depth && !string_equal(depth, "0"));
}

// The hardware waits for a pixel shader's last export, even if no pixel is left to make it.
static bool ends_without_closing(const Comparison *c, Difference *difference) {
    const Observation *code = &c->actual->seen;
    if (c->source->stage != STAGE_PS || c->expected->seen.live || code->end != RUN_ENDED || !must_export(c))
        return false;
    const IrValue *last = closing_export(c->source);
    if (!last)
        return false;
    bool needs_mask =
        last->operands.items[last->operands.count - 1]->bits && c->target->chip->generation < GFX11;
    VEC_EACH (export, &code->exports)
        if (export->done && (export->valid_mask || !needs_mask))
            return false;
    return differ(difference, DEFECT_MISCOMPILE, "exports", -1, code->end_site,
                  arena_printf(c->arena,
                               "with all its pixels killed, the wave ends without an export marked %s",
                               needs_mask ? "`done` and `vm`" : "`done`"));
}

bool compare_export_protocol(const Comparison *comparison, Difference *difference) {
    const Comparison *c = comparison;
    VEC_EACH (actual, &c->actual->seen.exports) {
        EACH_LANE (lane, actual->exec) {
            const Export *expected = counterpart(&c->expected->seen, actual, lane);
            const char *flag = expected ? wrong_flag(c, expected, actual) : NULL;
            const char *order = expected ? wrong_order(c, expected, actual, lane) : NULL;
            if (flag || order)
                return differ(
                    difference, DEFECT_MISCOMPILE, "exports", (int)lane, actual->site,
                    arena_printf(c->arena, "lane %u exports to target %u %s", (unsigned)lane, actual->target,
                                 flag ? arena_printf(c->arena, "with a wrong `%s` flag", flag) : order));
        }
    }
    VEC_EACH (expected, &c->expected->seen.exports)
        if (lacks_empty_export(c, expected, difference))
            return true;
    return ends_without_closing(c, difference);
}

static uint64_t key_of(const RingStore *store, unsigned messages) {
    return hash_pair(store->address / 4, (uint64_t)messages * MAX_LANES + store->lane);
}

// The compiler may split and join stores, so each of the IR's is looked for among the words that the code
// stores.
bool compare_ring_stores(const Comparison *comparison, Difference *difference) {
    const Comparison *c = comparison;
    const Observation *ir = &c->expected->seen, *code = &c->actual->seen;
    if (!ir->events.count)
        return false;
    Map stored = {0}, in_time = {0};
    VEC_EACH (store, &code->ring_stores) {
        map_put(c->arena, &stored, key_of(store, 0), store);
        map_put(c->arena, &in_time,
                key_of(store, messages_before(c, code, store->earlier_events, store->lane)), store);
    }
    VEC_EACH (store, &ir->ring_stores) {
        unsigned messages = messages_before(c, ir, store->earlier_events, store->lane);
        const RingStore *moved = map_get(&stored, key_of(store, 0));
        if (moved && !map_get(&in_time, key_of(store, messages)))
            return differ(difference, DEFECT_MISCOMPILE, "messages", (int)store->lane, moved->site,
                          arena_printf(c->arena,
                                       "lane %u stores to %#" PRIx64
                                       " after %u of its messages, where the IR does after %u",
                                       store->lane, store->address,
                                       messages_before(c, code, moved->earlier_events, store->lane),
                                       messages));
    }
    return false;
}

#include "oracle/compare.h"

#include "core/ir/float_format.h"
#include "oracle/interp/shadow.h"

#include <inttypes.h>
#include <string.h>

bool differ(Difference *difference, DefectKind kind, const char *rule, int lane, int32_t inst,
            const char *message) {
    *difference = (Difference){
        .defect = defect_new(kind, rule, message), .returned_word = -1, .channel = -1, .event = -1};
    difference->defect.lane = lane;
    difference->defect.inst = inst;
    return true;
}

static const char *show_bits(Arena *arena, Uint128 bits, unsigned width, const FloatFormat *format) {
    if (width > 64)
        return arena_printf(arena, "0x%016" PRIx64 "%016" PRIx64, (uint64_t)(bits >> 64), (uint64_t)bits);
    const char *hex = arena_printf(arena, "0x%0*" PRIx64, (int)(width + 3) / 4, (uint64_t)bits);
    return format ? arena_printf(arena, "%s (%.9g)", hex, fp_to_double((uint64_t)bits, format)) : hex;
}

static const char *show_scalar(Arena *arena, Scalar value, unsigned width, const FloatFormat *format) {
    if (value.certainty == VALUE_EXACT)
        return show_bits(arena, value.bits, width, format);
    if (value.certainty == VALUE_BOUNDED)
        return arena_printf(arena, "%s to %s", show_bits(arena, (uint64_t)value.bits, width, format),
                            show_bits(arena, scalar_greatest(value), width, format));
    return value.certainty == VALUE_ANY_NAN ? "a NaN" : "a zero of either sign";
}

static Uint128 bits_in_words(const LaneWord *words, unsigned width, unsigned lane) {
    Uint128 bits = 0;
    for (unsigned word = 0; word < 4 && word * 32 < width; word++)
        bits |= (Uint128)words[word].lane[lane] << (32 * word);
    return bits & ir_bit_mask(width);
}

// The first of `lanes` in which the words do not hold the leaf, or -1.
static int first_wrong_lane(const Leaf *leaf, const LaneWord *words, uint64_t lanes) {
    EACH_LANE (lane, lanes & ~(leaf->open | leaf->poison)) {
        Uint128 bits = bits_in_words(words, leaf->width, lane);
        if (bits != leaf_bits(leaf, lane) && !scalar_admits(leaf_get(leaf, lane), leaf->width, bits))
            return (int)lane;
    }
    return -1;
}

static const char *show_mismatch(Arena *arena, const Leaf *leaf, const LaneWord *words, unsigned lane) {
    return arena_printf(arena, "expected %s, got %s",
                        show_scalar(arena, leaf_get(leaf, lane), leaf->width, leaf->format),
                        show_bits(arena, bits_in_words(words, leaf->width, lane), leaf->width, leaf->format));
}

static void note_expected(Difference *difference, const Leaf *leaf, unsigned word) {
    difference->has_expected = leaf_certainty(leaf, difference->defect.lane) == VALUE_EXACT;
    difference->expected = (uint32_t)(leaf_bits(leaf, difference->defect.lane) >> 32 * word);
}

static uint64_t doubtful_lanes(const Comparison *c, const LaneSets *sets, size_t first, size_t count) {
    uint64_t lanes = 0;
    for (size_t i = first; c->spares_doubt && i < first + count && i < sets->count; i++)
        lanes |= sets->items[i];
    return lanes;
}

static bool compare_termination(const Comparison *c, Difference *difference) {
    const Observation *actual = &c->actual->seen;
    if (actual->end == RUN_OUT_OF_FUEL)
        return differ(difference, DEFECT_MISCOMPILE, "termination", -1, actual->end_site,
                      arena_printf(c->arena,
                                   "the code is still running after %" PRIu64
                                   " instructions, where the IR ends after %" PRIu64,
                                   actual->steps, c->expected->seen.steps));
    if (actual->end != RUN_FAULT)
        return false;
    differ(difference, DEFECT_MISCOMPILE, "fault", -1, actual->end_site,
           arena_printf(c->arena, "the code faults, though the IR is well defined: %s", actual->reason));
    difference->defect.signature = actual->reason;
    return true;
}

static bool compare_init_exec(const Comparison *c, Difference *difference) {
    int32_t inst = c->actual->first_use_of_launch_exec;
    if (!c->expected->sets_exec || inst == NO_INST)
        return false;
    return differ(difference, DEFECT_PROPERTY, "init-exec-first", -1, inst,
                  arena_printf(c->arena, "`%s` depends on EXEC, but runs before init.exec has set it",
                               c->code->insts.items[inst].text));
}

// A void shader need not restore EXEC before it ends.
static bool compare_live_lanes(const Comparison *c, Difference *difference) {
    const Observation *actual = &c->actual->seen;
    uint64_t expected = c->expected->seen.live, live = actual->end == RUN_RETURNED ? actual->live : 0;
    if (live == expected || c->expected->chain_call ||
        (c->source->return_type.kind == TYPE_VOID && c->source->stage != STAGE_CALLABLE))
        return false;
    unsigned lane = first_lane(live ^ expected);
    return differ(difference, DEFECT_MISCOMPILE, "live-lanes", (int)lane, NO_INST,
                  arena_printf(c->arena,
                               "lane %u is %s at the end: expected EXEC %#" PRIx64 ", got %#" PRIx64, lane,
                               has_lane(live, lane) ? "wrongly on" : "wrongly off", expected, live));
}

static const char *handed_part(const Expectation *expected, unsigned leaf) {
    unsigned in_sgprs = ir_type_leaf_count(expected->chain_call->operands.items[2]->type);
    return leaf == 0             ? "callee"
           : leaf == 1           ? "EXEC"
           : leaf < 2 + in_sgprs ? "argument in SGPRs"
                                 : "argument in VGPRs";
}

static bool compare_chain(const Comparison *c, Difference *difference) {
    const Expectation *expected = c->expected;
    const Observation *actual = &c->actual->seen;
    if (!expected->chain_call != !actual->chain_exits.count)
        return differ(difference, DEFECT_MISCOMPILE, "chain", -1, actual->end_site,
                      expected->chain_call ? "the code ends, where the IR goes on in another function"
                                           : "the code goes on in another function, where the IR ends");
    VEC_EACH (exit, &actual->chain_exits) {
        const LaneWord *words = exit->handed.words;
        for (unsigned i = 0; exit->call == (int32_t)expected->chain_call->id && i < expected->returned_leaves;
             i++) {
            const Leaf *leaf = &expected->returned[i];
            int lane = c->spares_doubt ? -1 : first_wrong_lane(leaf, words, expected->seen.live);
            if (lane >= 0)
                return differ(difference, DEFECT_MISCOMPILE, "chain", lane, actual->end_site,
                              arena_printf(c->arena, "lane %d hands on a wrong %s: %s", lane,
                                           handed_part(expected, i),
                                           show_mismatch(c->arena, leaf, words, lane)));
            words += (leaf->width + 31) / 32;
        }
    }
    return false;
}

static bool compare_returned(const Comparison *c, Difference *difference) {
    if (c->expected->chain_call || c->actual->seen.chain_exits.count)
        return compare_chain(c, difference);
    const Expectation *expected = c->expected;
    const LaneValue *actual = &c->actual->seen.returned;
    if (!expected->seen.live)
        return false;
    INVARIANT(actual->count == expected->seen.returned.count);
    for (unsigned i = 0, word = 0; i < expected->returned_leaves; i++) {
        const Leaf *leaf = &expected->returned[i];
        uint64_t doubtful = doubtful_lanes(c, &c->actual->doubtful_results, word, (leaf->width + 31) / 32);
        int lane = first_wrong_lane(leaf, actual->words + word, expected->seen.live & ~doubtful);
        if (lane >= 0) {
            const char *field =
                expected->returned_leaves > 1 ? arena_printf(c->arena, " in element %u", i) : "";
            differ(difference, DEFECT_MISCOMPILE, "return", lane, NO_INST,
                   arena_printf(c->arena, "lane %d returns a wrong value%s: %s", lane, field,
                                show_mismatch(c->arena, leaf, actual->words + word, lane)));
            Uint128 wrong = leaf_bits(leaf, lane) ^ bits_in_words(actual->words + word, leaf->width, lane);
            for (difference->returned_word = (int)word; !(uint32_t)wrong; wrong >>= 32)
                difference->returned_word++;
            note_expected(difference, leaf, difference->returned_word - word);
            return true;
        }
        word += (leaf->width + 31) / 32;
    }
    return false;
}

// The lanes that export one channel of a target, and those that do so twice.
static uint64_t exporting_lanes(const Observation *seen, unsigned target, unsigned channel, uint64_t *twice) {
    uint64_t lanes = 0;
    VEC_EACH (export, &seen->exports) {
        if (export->target == target && has_lane(export->channels, channel)) {
            *twice |= lanes & export->exec;
            lanes |= export->exec;
        }
    }
    return lanes;
}

static bool compare_exporting_lanes(const Comparison *c, const Export *export, int32_t inst,
                                    Difference *difference) {
    EACH_LANE (channel, export->channels) {
        uint64_t twice = 0;
        uint64_t expected = exporting_lanes(&c->expected->seen, export->target, channel, &twice);
        uint64_t actual = exporting_lanes(&c->actual->seen, export->target, channel, &twice);
        expected &= actual | ~c->expected->discarded;
        if (expected == actual && !twice)
            continue;
        unsigned lane = first_lane((expected ^ actual) | twice);
        const char *fault = has_lane(twice, lane)    ? "exports twice"
                            : has_lane(actual, lane) ? "wrongly exports"
                                                     : "does not export";
        return differ(difference, DEFECT_MISCOMPILE, "exports", (int)lane, inst,
                      arena_printf(c->arena,
                                   "lane %u %s channel %u of target %u: expected lanes %#" PRIx64
                                   ", got %#" PRIx64,
                                   lane, fault, (unsigned)channel, export->target, expected, actual));
    }
    return false;
}

static bool compare_exported_values(const Comparison *c, const Export *actual, Difference *difference) {
    const Expectation *expected = c->expected;
    size_t first_channel = 4 * (size_t)(actual - c->actual->seen.exports.items);
    for (size_t i = 0; i < expected->seen.exports.count; i++) {
        const Export *export = &expected->seen.exports.items[i];
        EACH_LANE (channel, export->target == actual->target ? export->channels & actual->channels : 0) {
            const Leaf *leaf = &expected->exported.items[i][channel];
            uint64_t doubtful = doubtful_lanes(c, &c->actual->doubtful_exports, first_channel + channel, 1);
            int lane =
                first_wrong_lane(leaf, &actual->values[channel], export->exec & actual->exec & ~doubtful);
            if (lane < 0)
                continue;
            differ(difference, DEFECT_MISCOMPILE, "exports", lane, actual->site,
                   arena_printf(c->arena, "lane %d exports a wrong value in channel %u of target %u: %s",
                                lane, (unsigned)channel, export->target,
                                show_mismatch(c->arena, leaf, &actual->values[channel], lane)));
            difference->channel = (int)channel;
            note_expected(difference, leaf, 0);
            return true;
        }
    }
    return false;
}

// The compiler ends a pixel shader with an export of nothing. The lanes that make it count as surviving, but
// for those that cover no pixel.
static bool compare_empty_exports(const Comparison *c, Difference *difference) {
    uint64_t allowed = c->expected->seen.live | (c->expected->sets_exec ? 0 : ~c->actual->launched);
    VEC_EACH (export, &c->expected->seen.exports)
        allowed |= export->channels ? 0 : export->exec;
    VEC_EACH (export, &c->actual->seen.exports) {
        if (export->channels || !(export->exec & ~allowed))
            continue;
        unsigned lane = first_lane(export->exec & ~allowed);
        return differ(difference, DEFECT_MISCOMPILE, "exports", (int)lane, export->site,
                      arena_printf(c->arena, "lane %u was killed, but makes the final export", lane));
    }
    return false;
}

static bool compare_exports(const Comparison *c, Difference *difference) {
    VEC_EACH (export, &c->actual->seen.exports) {
        if (compare_exporting_lanes(c, export, export->site, difference) ||
            compare_exported_values(c, export, difference))
            return true;
    }
    VEC_EACH (export, &c->expected->seen.exports) {
        if (compare_exporting_lanes(c, export, NO_INST, difference))
            return true;
    }
    return compare_empty_exports(c, difference);
}

// The usual case, which needs no initial contents.
static bool are_written_alike(const MemoryLine *a, const MemoryLine *b) {
    return a && b && a->written == b->written && !memcmp(a->bytes, b->bytes, MEMORY_LINE);
}

static uint64_t bytes_at(const uint8_t *bytes, unsigned offset, unsigned size) {
    uint64_t value = 0;
    memcpy(&value, bytes + offset, size);
    return value;
}

static uint64_t doubtful_bytes(const Comparison *c, bool lds, uint64_t address) {
    uint64_t bytes = 0;
    for (unsigned i = 0; c->spares_doubt && i < MEMORY_LINE; i++)
        bytes |= (uint64_t)emu_doubts_byte(c->actual, lds, address + i) << i;
    return bytes;
}

// The offset of the first byte that the IR does not allow, or -1.
static int first_wrong_byte(const MemoryLine *expected, const MemoryLine *actual, uint64_t spared) {
    if (!memcmp(expected->bytes, actual->bytes, MEMORY_LINE))
        return -1;
    const Shadow *shadow = expected->shadow;
    EACH_LANE (i, ~spared) {
        Scalar whole;
        unsigned width = shadow_float_at(expected, i, &whole);
        if ((expected->bytes[i] ^ actual->bytes[i]) & ~(shadow ? shadow->open_bits[i] : 0))
            return (int)i;
        if (width && !has_lane(spared, i + width / 8 - 1) &&
            !scalar_admits(whole, width, bytes_at(actual->bytes, i, width / 8)))
            return (int)i;
    }
    return -1;
}

static const char *show_word_mismatch(Arena *arena, const MemoryLine *expected, const MemoryLine *actual,
                                      unsigned byte) {
    const Shadow *shadow = expected->shadow;
    Scalar value;
    unsigned float_width = shadow_float_at(expected, byte, &value), start = float_width ? byte : byte & ~3U;
    unsigned size = float_width ? float_width / 8 : 4;
    uint64_t open = shadow && !float_width ? bytes_at(shadow->open_bits, start, size) : 0;
    if (!float_width)
        value = scalar_exact(bytes_at(expected->bytes, start, size) & ~open);
    // Memory does not say whether 16 bits are a half or a bfloat.
    const FloatFormat *format =
        value.certainty == VALUE_BOUNDED && size > 2 ? fp_of_width(float_width) : NULL;
    return arena_printf(arena, "%#" PRIx64 ": expected %s%s, got %s%s", expected->address + start,
                        show_scalar(arena, value, size * 8, format),
                        open ? arena_printf(arena, " (bits %#" PRIx64 " are free)", open) : "",
                        show_bits(arena, bytes_at(actual->bytes, start, size), size * 8, format),
                        !has_lane(actual->written, byte)     ? " (the code never stores there)"
                        : !has_lane(expected->written, byte) ? " (the IR never stores there)"
                                                             : "");
}

static bool compare_line(const Comparison *c, bool lds, uint64_t address, Difference *difference) {
    const Observation *ir = &c->expected->seen, *code = &c->actual->seen;
    const MemoryLine copies[] = {memory_copy_line(lds ? &ir->lds : &ir->global, address),
                                 memory_copy_line(lds ? &code->lds : &code->global, address)};
    const MemoryLine *expected = &copies[0], *actual = &copies[1];
    int byte = first_wrong_byte(expected, actual, doubtful_bytes(c, lds, address));
    if (byte < 0)
        return false;
    unsigned wave = 0;
    int lane = shadow_last_writer(expected, byte, &wave);
    differ(difference, DEFECT_MISCOMPILE, "memory", lane, NO_INST,
           arena_printf(c->arena, "%s %s at %s",
                        lane < 0 ? "a wrong value is in"
                                 : arena_printf(c->arena, "lane %d%s leaves a wrong value in", lane,
                                                wave ? arena_printf(c->arena, " of wave %u", wave) : ""),
                        lds ? "LDS" : "global memory", show_word_mismatch(c->arena, expected, actual, byte)));
    difference->wave = wave;
    difference->in_memory = true;
    difference->in_lds = lds;
    difference->address = address + byte;
    difference->has_expected = !shadow_float_at(expected, byte, &(Scalar){0});
    return true;
}

static bool compare_memory(const Comparison *c, bool lds, Difference *difference) {
    const Memory *expected = lds ? &c->expected->seen.lds : &c->expected->seen.global;
    const Memory *actual = lds ? &c->actual->seen.lds : &c->actual->seen.global;
    VEC_EACH (line, &expected->lines) {
        uint64_t address = (*line)->address;
        if ((*line)->written && !are_written_alike(*line, memory_find_line(actual, address)) &&
            compare_line(c, lds, address, difference))
            return true;
    }
    VEC_EACH (line, &actual->lines) {
        if (!(*line)->written || (*line)->address >= GLOBAL_LIMIT)
            continue;
        const MemoryLine *twin = memory_find_line(expected, (*line)->address);
        if (!(twin && twin->written) && compare_line(c, lds, (*line)->address, difference))
            return true;
    }
    return false;
}

// A function that is called must hand back the mode that it found, but for what its IR sets.
static bool compare_mode(const Comparison *c, Difference *difference) {
    const Observation *actual = &c->actual->seen;
    ModeState mode = c->expected->mode;
    uint32_t expected = (mode.value & mode.written) | (actual->first_mode & ~mode.written);
    if (c->source->stage != STAGE_CALLABLE || actual->end != RUN_RETURNED ||
        !((expected ^ actual->last_mode) & ~mode.open))
        return false;
    return differ(difference, DEFECT_MISCOMPILE, "mode", -1, NO_INST,
                  arena_printf(c->arena,
                               "the function returns with a wrong MODE register: expected %#x, got %#x",
                               (expected & ~mode.open) | (actual->last_mode & mode.open), actual->last_mode));
}

static bool is_null_load_stray(const Comparison *c) {
    return c->actual->null_load.rule && !c->expected->emptied && !c->expected->lacked &&
           !memory_find_line(c->global, c->actual->null_load_address / MEMORY_LINE * MEMORY_LINE);
}

static bool has_race_in_lds(const Expectation *expected) {
    for (; expected; expected = expected->next_wave)
        VEC_EACH (line, &expected->seen.lds.lines)
            if ((*line)->shadow && ((const Shadow *)(*line)->shadow)->raced)
                return true;
    return false;
}

static bool compare_promises(const Comparison *c, Difference *difference) {
    const EmuRun *run = c->actual;
    const Breach *breach = run->breach.rule                                        ? &run->breach
                           : run->lds_overrun.rule && c->expected->lds_is_private  ? &run->lds_overrun
                           : run->overtaking.rule && !has_race_in_lds(c->expected) ? &run->overtaking
                           : run->helper_write.rule && !c->expected->sets_exec     ? &run->helper_write
                           : is_null_load_stray(c)                                 ? &run->null_load
                                                                                   : NULL;
    if (!breach)
        return false;
    differ(difference, DEFECT_MISCOMPILE, breach->rule, -1, breach->site, breach->message);
    difference->defect.signature = breach->signature ? breach->signature : breach->rule;
    return true;
}

static bool compare_results(const Comparison *c, Difference *difference) {
    return compare_init_exec(c, difference) || compare_live_lanes(c, difference) ||
           compare_messages(c, difference) || compare_returned(c, difference) ||
           compare_exports(c, difference) || compare_export_protocol(c, difference) ||
           compare_ring_stores(c, difference) || compare_memory(c, false, difference) ||
           (!c->expected->lds_is_private && compare_memory(c, true, difference)) ||
           compare_mode(c, difference) || compare_nops(c, difference) || compare_promises(c, difference);
}

static bool compare_wave(const Comparison *comparison, Difference *difference) {
    // With no lane left the machine computes with stale values. So it may fault, unless it does so too early
    // for the results.
    if (comparison->expected->seen.live || comparison->actual->seen.end != RUN_FAULT)
        return compare_termination(comparison, difference) || compare_results(comparison, difference);
    if (!compare_results(comparison, difference))
        return false;
    compare_termination(comparison, difference);
    return true;
}

bool compare_runs(const Comparison *comparison, Difference *difference) {
    Comparison c = *comparison;
    c.global = &c.expected->seen.global;
    for (unsigned wave = 0; c.expected && c.actual;
         wave++, c.expected = c.expected->next_wave, c.actual = c.actual->next_wave) {
        if (!compare_wave(&c, difference))
            continue;
        if (wave && !difference->in_memory) {
            difference->wave = wave;
            difference->defect.message =
                arena_printf(c.arena, "in wave %u, %s", wave, difference->defect.message);
        }
        return true;
    }
    return false;
}

#include "fuzz/triage/blame/slice.h"

#include "core/support/hash.h"
#include "oracle/interp/shadow.h"

enum { MOST_LEADS = 400, MOST_STEERS = 32, NOBODY = -1 };

typedef struct {
    const Observations *seen;
    const Recording *recording;
    unsigned lane; // that shows the difference
    LeadList leads;
    bool for_value;
    bool knows_bits; // that are wrong in the final value
    Map visited;     // a piece, to its lead's index or NOBODY
} Slicer;

// How a value is reached.
typedef struct {
    int reader; // a lead's index, or NOBODY
    bool steers, is_final;
    bool is_vouched; // it leads to a value that seems right
} Path;

static const Moment *moment_at(const Slicer *slicer, int32_t index) {
    return &slicer->recording->moments.items[index];
}

// Of the instruction, or of the half of a pair, that wrote the value.
static Properties properties_of(const Moment *moment, const Written *output) {
    return (output && output->part && moment->inst->dual ? moment->inst->dual : moment->inst)->is.properties;
}

// The bit of a mask's two words that belongs to a lane.
static Piece flag_piece(const Written *word, unsigned lane) {
    return (Piece){word, word->reg == REG_SCC ? 1 : 1U << lane % 32, lane, true};
}

static Piece exec_piece(const Moment *moment, unsigned lane) {
    return flag_piece(moment->exec[lane / 32], lane);
}

static bool is_on(const Moment *moment, unsigned lane) {
    return moment->exec[lane / 32]->words[0] >> lane % 32 & 1;
}

static int add_lead(Slicer *slicer, Lead lead) {
    lead.for_value = slicer->for_value;
    VEC_PUSH(slicer->seen->arena, &slicer->leads, lead);
    return (int)slicer->leads.count - 1;
}

static void follow(Slicer *slicer, Piece piece, Path path);

// The last store of `address` before a moment, or NULL.
static const Touch *last_store(const Slicer *slicer, uint64_t address, int32_t *moment) {
    while (--*moment >= 0) {
        const Moment *at = moment_at(slicer, *moment);
        for (size_t i = at->stores ? at->touches.count : 0; i--;)
            if (address - at->touches.items[i].first <=
                at->touches.items[i].last - at->touches.items[i].first)
                return &at->touches.items[i];
    }
    return NULL;
}

static void follow_addresses(Slicer *slicer, const Moment *moment, unsigned lane, Path path) {
    path.is_final = false;
    VEC_EACH (input, &moment->inputs)
        if (input->use == USE_ADDRESS)
            follow(slicer, (Piece){input->value, input->bits, lane}, path);
}

static void follow_stored(Slicer *slicer, int32_t index, const Touch *touch, Piece wanted, Path path) {
    const Moment *store = moment_at(slicer, index);
    bool atomic = store->inst->is.properties & IS_ATOMIC;
    path.is_final &= !atomic;
    VEC_EACH (input, &store->inputs) {
        if (input->use != USE_DATA || (!atomic && input->value->reg != touch->reg))
            continue;
        uint32_t bits = wanted.bits << __builtin_ctz(input->bits) & input->bits;
        follow(slicer,
               (Piece){input->value, bits && !atomic ? bits : input->bits, touch->lane, wanted.is_flag},
               path);
    }
}

// The IR has no word on such an address, so that nothing vouches for it means little.
static bool is_in_scratch(const Moment *moment) {
    return moment->touches.count &&
           moment->touches.items->first - GLOBAL_LIMIT < SHARED_APERTURE - GLOBAL_LIMIT;
}

// The last store before a load that names the same slot of scratch, or NOBODY.
static int32_t spill_of(const Slicer *slicer, int32_t load) {
    const Inst *reload = moment_at(slicer, load)->inst;
    for (int32_t i = load; i--;) {
        const Moment *moment = moment_at(slicer, i);
        if (moment->stores && moment->inst->is.family == reload->is.family &&
            inst_modifier(moment->inst, MOD_OFFSET, 0) == inst_modifier(reload, MOD_OFFSET, 0))
            return i;
    }
    return NOBODY;
}

// A reload that finds nothing: its spill ran without the lane, or the address has changed since.
static void follow_lost_spill(Slicer *slicer, Piece piece) {
    int32_t index = spill_of(slicer, piece.value->moment);
    if (index == NOBODY)
        return;
    const Moment *spill = moment_at(slicer, index), *reload = moment_at(slicer, piece.value->moment);
    if (!is_on(spill, piece.lane)) {
        int lead = add_lead(slicer, (Lead){.piece.lane = piece.lane,
                                           .moment = index,
                                           .steers = true,
                                           .lane_is_off = true,
                                           .leaves_unset = true});
        follow(slicer, exec_piece(spill, piece.lane), (Path){lead, true});
        return;
    }
    VEC_EACH (now, &reload->inputs)
        VEC_EACH (then, &spill->inputs)
            if (now->use == USE_ADDRESS && then->use == USE_ADDRESS && now->value->reg == then->value->reg &&
                now->value->reg < REG_VGPR && now->value->words[0] != then->value->words[0])
                add_lead(slicer, (Lead){{now->value, UINT32_MAX, piece.lane},
                                        now->value->moment,
                                        .steers = true,
                                        .moves_spill = true});
}

// Returns whether it loads what an earlier store left there.
static bool follow_load(Slicer *slicer, Piece piece, Path path) {
    const Moment *load = moment_at(slicer, piece.value->moment);
    VEC_EACH (touch, &load->touches) {
        if (touch->lane != piece.lane || touch->reg != piece.value->reg)
            continue;
        int32_t moment = piece.value->moment;
        uint64_t byte = (unsigned)__builtin_ctz(piece.bits) / 8, size = touch->last - touch->first + 1;
        const Touch *stored = last_store(slicer, size == 4 ? touch->first + byte : touch->first, &moment);
        if (!stored && is_in_scratch(load))
            follow_lost_spill(slicer, piece);
        if (!stored)
            return false;
        bool whole = size == 4 && stored->first == touch->first && stored->last == touch->last;
        path.is_final &= whole;
        follow_stored(slicer, moment, stored, whole ? piece : (Piece){.bits = UINT32_MAX}, path);
        return whole;
    }
    return false;
}

static unsigned source_lane(const Moment *moment, const Reading *input, Piece result) {
    if (input->use != USE_OTHER_LANE)
        return result.lane;
    if (moment->source_lane)
        return moment->source_lane[result.lane] >= 0 ? (unsigned)moment->source_lane[result.lane]
                                                     : result.lane;
    for (unsigned lane = 0; lane < moment->function->wave_size; lane++)
        if (written_word(input->value, lane) == written_word(result.value, result.lane))
            return lane;
    return result.lane;
}

static bool passes_on(const Reading *input, unsigned lane, Piece result) {
    return !((written_word(input->value, lane) ^ written_word(result.value, result.lane)) & result.bits) &&
           (input->bits & result.bits) == result.bits;
}

static bool is_indexed(const Moment *moment) {
    VEC_EACH (input, &moment->inputs)
        if (input->use == USE_ADDRESS && input->value->reg == REG_M0 && !moment->source_lane)
            return true;
    return false;
}

// Returns whether the result is a copy of one of them.
static bool follow_inputs(Slicer *slicer, Piece result, Path path) {
    const Moment *moment = moment_at(slicer, result.value->moment);
    Properties properties = properties_of(moment, result.value);
    bool moves = properties & IS_MOVE, selects = properties & IS_SELECT, copied = false;
    bool by_bit = (moves || selects || (properties & IS_BITWISE)) && result.value->reg != REG_SCC &&
                  moment->inst->encoding != ENCODING_SDWA;
    VEC_EACH (input, &moment->inputs) {
        unsigned lane = source_lane(moment, input, result);
        Piece piece = {input->value, input->bits, input->value->reg >= REG_VGPR ? lane : result.lane};
        if (input->part != result.value->part)
            continue;
        if (input->use == USE_FLAG) {
            if (input->value->reg == REG_SCC || input->word == result.lane / 32)
                follow(slicer, flag_piece(input->value, result.lane),
                       (Path){path.reader, path.steers, .is_vouched = path.is_vouched});
            continue;
        }
        bool is_data = input->use != USE_ADDRESS, same = is_data && passes_on(input, lane, result);
        if ((by_bit && is_data && input->word != result.value->word) ||
            (((selects && by_bit && is_data) || input->use == USE_KEPT) && !same))
            continue;
        if (by_bit && is_data && input->bits & result.bits)
            piece = (Piece){input->value, input->bits & result.bits, piece.lane, result.is_flag};
        bool copies = moves && same && moment->inst->encoding < ENCODING_DPP && !is_indexed(moment);
        copied |= copies;
        follow(slicer, piece,
               (Path){path.reader, path.steers || (!is_data && is_in_scratch(moment)),
                      path.is_final && copies, path.is_vouched});
    }
    return copied;
}

// A result that stood for something, and that was lost unread.
static const Written *clobbered_by(const Slicer *slicer, Piece piece) {
    for (const Written *lost = piece.value->previous; lost->moment >= 0 && !lost->was_read;
         lost = lost->previous) {
        const Moment *maker = moment_at(slicer, lost->moment);
        bool only_result = (lost->reg & ~1) != REG_EXEC && lost->reg < REG_VGPR && !maker->touches.count;
        VEC_EACH (output, &maker->outputs)
            only_result &= !(*output)->was_read && ((*output)->reg & ~1) != REG_EXEC;
        if (only_result && maker->inst->is.properties & HAS_CONDITION)
            return lost;
        if (piece.value->reg != REG_SCC)
            break;
    }
    return NULL;
}

// What a mask holds for a lane is a flag wherever it is kept; in a VGPR it is just some bit.
static Piece as_held(const Slicer *slicer, Piece piece) {
    if (piece.value->reg >= REG_VGPR)
        return piece;
    if (piece.value->reg == REG_SCC)
        return flag_piece(piece.value, slicer->lane);
    bool is_mask = piece.is_flag || (piece.value->type == AS_NO && piece.value->moment >= 0);
    if (!is_mask)
        return (Piece){piece.value, piece.bits, slicer->lane};
    unsigned first =
        slicer->recording->moments.items->function->wave_size == 64 && piece.value->reg & 1 ? 32 : 0;
    bool has_own = slicer->lane - first < 32 && piece.bits >> slicer->lane % 32 & 1;
    return flag_piece(piece.value, has_own ? slicer->lane : first + (unsigned)__builtin_ctz(piece.bits));
}

// A compiler that folds nothing computes with constants, and may do so wrongly.
static bool is_constant(const Slicer *slicer, const Moment *moment, const Written *output) {
    bool compares = moment->inst->is.properties & HAS_CONDITION;
    return !moment->inputs.count &&
           ((properties_of(moment, output) & IS_MOVE) || (slicer->seen->has_right_code && !compares));
}

static void examine(Slicer *slicer, int index, Path path) {
    Piece piece = slicer->leads.items[index].piece;
    const Moment *moment = moment_at(slicer, piece.value->moment);
    path.reader = index;
    const Lead *lead = &slicer->leads.items[index];
    path.steers |= lead->match.kind == MATCH_RIGHT && !(properties_of(moment, piece.value) & IS_MOVE) &&
                   !moment->touches.count;
    bool copies = follow_load(slicer, piece, path);
    copies |= follow_inputs(slicer, piece, path);
    slicer->leads.items[index].copies = copies;
    slicer->leads.items[index].selects = (properties_of(moment, piece.value) & IS_SELECT);
    // The IR may load the same bytes in other pieces, so without right code nothing need vouch for a load.
    bool loads_input = !slicer->seen->has_right_code && !path.is_final && !copies && !moment->stores &&
                       moment->inst->is.properties & IS_LOAD && !slicer->leads.items[index].fed_by_lead;
    slicer->leads.items[index].constant = is_constant(slicer, moment, piece.value) || loads_input;
}

// A select that always goes one way gives a value that exists in right code too. So behind moves and selects
// that seem right, a lost condition still counts.
static void look_behind(Slicer *slicer, Piece piece) {
    Properties properties = properties_of(moment_at(slicer, piece.value->moment), piece.value);
    if (properties & (IS_MOVE | IS_SELECT))
        follow_inputs(slicer, piece, (Path){NOBODY, .is_vouched = true});
}

// Returns the lead's index, or NOBODY if it is none.
static int visit_first(Slicer *slicer, uint64_t key, Piece piece, Path path) {
    bool knows_bits = path.is_final && slicer->knows_bits;
    // Among all the spills of lane masks, one bit finds its like by chance. Let the mask's maker speak for
    // it.
    bool moves_flag = piece.is_flag &&
                      (piece.value->reg >= REG_VGPR || moment_at(slicer, piece.value->moment)->source_lane);
    Match match = path.is_vouched ? (Match){MATCH_RIGHT}
                  : moves_flag    ? (Match){MATCH_NONE}
                                  : match_piece(slicer->seen, &piece, knows_bits);
    const Written *clobbered = clobbered_by(slicer, piece);
    int index = NOBODY;
    if (match.kind != MATCH_RIGHT || path.is_final || clobbered)
        index =
            add_lead(slicer, (Lead){piece, piece.value->moment, match, path.steers, .is_final = path.is_final,
                                    .knows_bits = knows_bits, .clobbered = clobbered});
    map_put(slicer->seen->arena, &slicer->visited, key,
            arena_copy(slicer->seen->arena, &index, sizeof index));
    if (index == NOBODY)
        look_behind(slicer, piece);
    else if (!path.is_vouched)
        examine(slicer, index, path);
    return index;
}

static void visit(Slicer *slicer, Piece piece, Path path) {
    uint64_t key =
        hash_pair((uintptr_t)piece.value, (uint64_t)piece.bits << 8 | path.is_vouched << 7 | piece.lane);
    const int *known = map_get(&slicer->visited, key);
    int index = known                                ? *known
                : slicer->visited.count < MOST_LEADS ? visit_first(slicer, key, piece, path)
                                                     : NOBODY;
    if (index == NOBODY || path.reader == NOBODY)
        return;
    Lead *source = &slicer->leads.items[index];
    source->is_copied |= path.is_final && slicer->leads.items[path.reader].piece.value;
    slicer->leads.items[path.reader].fed_by_lead |= source->copies ? source->fed_by_lead : !source->constant;
}

// A write that passed over the lane may have been meant for it.
static void visit_skipped(Slicer *slicer, const Written *skipped, const Written *unset, Piece wanted,
                          Path path) {
    const Moment *moment = moment_at(slicer, skipped->moment);
    if (!moment->uses_exec)
        return;
    wanted.value = skipped;
    int index = add_lead(slicer, (Lead){wanted, skipped->moment, .steers = true, .lane_is_off = true,
                                        .leaves_unset = unset, .is_final = path.is_final});
    follow(slicer, exec_piece(moment, wanted.lane), (Path){index, true});
}

static void follow(Slicer *slicer, Piece piece, Path path) {
    uint32_t wanted = piece.bits;
    const Written *skipped = NULL, *unset = NULL;
    for (const Written *value = piece.value; piece.bits; value = value->previous) {
        uint32_t bits = value->bits & piece.bits;
        if (bits && !has_lane(value->lanes, piece.lane) && !skipped)
            skipped = value;
        if (!bits || !has_lane(value->lanes, piece.lane))
            continue;
        piece.bits &= ~bits;
        if (value->moment >= 0)
            visit(slicer, as_held(slicer, (Piece){value, bits, piece.lane, piece.is_flag}), path);
        else if (value->moment == NEVER_SET && bits == wanted)
            unset = value;
    }
    if (unset && !skipped && path.reader != NOBODY)
        slicer->leads.items[path.reader].unset = unset;
    if (skipped && !path.is_vouched && slicer->leads.count < MOST_LEADS)
        visit_skipped(slicer, skipped, unset, (Piece){.bits = wanted, piece.lane}, path);
}

static void follow_branches(Slicer *slicer, int32_t before) {
    for (unsigned count = 0; --before >= 0 && count < MOST_STEERS;) {
        const Moment *moment = moment_at(slicer, before);
        count += moment->is_branch;
        VEC_EACH (input, &moment->inputs) {
            if (!moment->is_branch || (input->value->reg != REG_SCC && input->word != slicer->lane / 32))
                continue;
            Piece condition = flag_piece(input->value, slicer->lane);
            int index = add_lead(
                slicer, (Lead){.piece.lane = slicer->lane, .moment = before, .steers = true, .copies = true});
            follow(slicer, condition, (Path){index, true});
        }
    }
}

static bool ir_stores_at(const Slicer *slicer, uint64_t address) {
    const Observation *expected = &slicer->seen->expected.seen;
    bool lds = address - SHARED_APERTURE < MOST_LDS;
    address -= lds ? SHARED_APERTURE : 0;
    const MemoryLine *line =
        memory_find_line(lds ? &expected->lds : &expected->global, address - address % MEMORY_LINE);
    return line && has_lane(line->written, address % MEMORY_LINE);
}

// In place of a store that is missing: one that the lane makes elsewhere, or else one that runs without it.
static int32_t misplaced_store(const Slicer *slicer) {
    int32_t without_lane = NOBODY;
    for (int32_t i = 0; i < (int32_t)slicer->recording->moments.count; i++) {
        const Moment *moment = moment_at(slicer, i);
        if (moment->stores && !is_on(moment, slicer->lane) && without_lane == NOBODY)
            without_lane = i;
        VEC_EACH (touch, &moment->touches) {
            bool compared = touch->first < GLOBAL_LIMIT || touch->first - SHARED_APERTURE < MOST_LDS;
            if (moment->stores && touch->lane == slicer->lane && compared &&
                !ir_stores_at(slicer, touch->first))
                return i;
        }
    }
    return without_lane;
}

static int add_root(Slicer *slicer, int32_t moment) {
    return add_lead(slicer, (Lead){.piece.lane = slicer->lane, .moment = moment, .copies = true});
}

// The instruction should not have run in the lane, or not like this.
static int32_t start_at_effect(Slicer *slicer, int32_t index) {
    const Moment *moment = moment_at(slicer, index);
    Path path = {add_root(slicer, index)};
    VEC_EACH (input, &moment->inputs)
        if (!moment->stores && !moment->touches.count && input->use == USE_DATA &&
            is_on(moment, slicer->lane))
            follow(slicer, (Piece){input->value, input->bits, slicer->lane},
                   (Path){path.reader, .is_final = input->value->reg == REG_M0});
    if (is_on(moment, slicer->lane) || !moment->uses_exec)
        follow_addresses(slicer, moment, slicer->lane, path);
    follow(slicer, exec_piece(moment, slicer->lane), (Path){path.reader, true});
    return index;
}

static int32_t start_at_end(Slicer *slicer) {
    follow(slicer, flag_piece(slicer->recording->last[REG_EXEC + slicer->lane / 32], slicer->lane),
           (Path){NOBODY, true, string_equal(slicer->seen->failing.difference.defect.rule, "live-lanes")});
    return (int32_t)slicer->recording->moments.count;
}

// Of the stored word.
static uint32_t wrong_bits(Slicer *slicer, const Touch *touch, const Difference *difference) {
    const Observation *ir = &slicer->seen->expected.seen, *code = &slicer->seen->failing.run.seen;
    uint64_t start = difference->address - difference->address % MEMORY_LINE;
    MemoryLine expected = memory_copy_line(difference->in_lds ? &ir->lds : &ir->global, start);
    MemoryLine actual = memory_copy_line(difference->in_lds ? &code->lds : &code->global, start);
    const Shadow *shadow = expected.shadow;
    uint32_t wrong = 0;
    slicer->knows_bits = difference->has_expected;
    for (uint64_t byte = 0; byte <= touch->last - touch->first && byte < 4; byte++) {
        uint64_t at = touch->first - (difference->in_lds ? SHARED_APERTURE : 0) + byte - start;
        if (at < MEMORY_LINE)
            wrong |=
                (uint32_t)((expected.bytes[at] ^ actual.bytes[at]) & ~(shadow ? shadow->open_bits[at] : 0))
                << 8 * byte;
        slicer->knows_bits &= at < MEMORY_LINE && !(shadow && shadow->open_bits[at]);
    }
    return wrong && difference->has_expected ? wrong : UINT32_MAX;
}

static int32_t start_in_memory(Slicer *slicer, const Difference *difference) {
    uint64_t address = difference->address + (difference->in_lds ? SHARED_APERTURE : 0);
    int32_t moment = (int32_t)slicer->recording->moments.count;
    const Touch *touch = last_store(slicer, address, &moment);
    if (!touch) {
        moment = misplaced_store(slicer);
        return moment == NOBODY ? start_at_end(slicer) : start_at_effect(slicer, moment);
    }
    bool by_another_lane = difference->defect.lane >= 0 && touch->lane != slicer->lane;
    slicer->lane = touch->lane;
    if (!ir_stores_at(slicer, address))
        return start_at_effect(slicer, moment);
    slicer->for_value = !by_another_lane;
    Path path = {add_root(slicer, moment), .is_final = true};
    follow_stored(slicer, moment, touch, (Piece){.bits = wrong_bits(slicer, touch, difference)}, path);
    follow_addresses(slicer, moment_at(slicer, moment), slicer->lane, (Path){path.reader, true});
    if (by_another_lane)
        follow(slicer, exec_piece(moment_at(slicer, moment), slicer->lane), (Path){path.reader, true});
    return moment;
}

static void follow_wrong_word(Slicer *slicer, const Reading *word, const Difference *difference, int reader) {
    unsigned shift = (unsigned)__builtin_ctz(word->bits);
    uint32_t wrong = (written_word(word->value, slicer->lane) ^ difference->expected << shift) & word->bits;
    slicer->for_value = true;
    slicer->knows_bits = wrong && difference->has_expected;
    follow(slicer, (Piece){word->value, slicer->knows_bits ? wrong : word->bits, slicer->lane},
           (Path){reader, .is_final = true});
}

// The last time that the defect's instruction ran, with the lane on if it ever was.
static int32_t last_run_of(const Slicer *slicer, int32_t inst) {
    const Inst *wanted = &moment_at(slicer, 0)->function->insts.items[inst];
    int32_t found = NOBODY;
    for (int32_t i = 0; i < (int32_t)slicer->recording->moments.count; i++) {
        const Moment *moment = moment_at(slicer, i);
        if (moment->inst == wanted && (found == NOBODY || is_on(moment, slicer->lane)))
            found = i;
    }
    return found;
}

static int32_t moment_of_event(const Slicer *slicer, int event) {
    int32_t index = (int32_t)slicer->recording->moments.count - 1;
    while (index > 0 && moment_at(slicer, index)->events_before > (size_t)event)
        index--;
    return index;
}

static int32_t start_at_export(Slicer *slicer, int32_t index, const Difference *difference) {
    const Moment *moment = moment_at(slicer, index);
    VEC_EACH (input, &moment->inputs) {
        if (input->value->reg == moment->inst->operands[difference->channel].reg) {
            follow_wrong_word(slicer, input, difference, add_root(slicer, index));
            break;
        }
    }
    return index;
}

// Returns the moment at which the difference shows.
static int32_t start(Slicer *slicer, const Difference *difference) {
    int32_t end = (int32_t)slicer->recording->moments.count;
    if (difference->in_memory)
        return start_in_memory(slicer, difference);
    if (difference->returned_word >= 0) {
        follow_wrong_word(slicer, &slicer->recording->returned.items[difference->returned_word], difference,
                          NOBODY);
        return end;
    }
    if (slicer->seen->failing.run.seen.end == RUN_FAULT)
        return start_at_effect(slicer, end - 1);
    bool has_place =
        difference->defect.inst != NO_INST && !string_equal(difference->defect.rule, "termination");
    int32_t moment = difference->event >= 0 ? moment_of_event(slicer, difference->event)
                     : has_place            ? last_run_of(slicer, difference->defect.inst)
                                            : NOBODY;
    if (moment == NOBODY)
        return start_at_end(slicer);
    return difference->channel >= 0 ? start_at_export(slicer, moment, difference)
                                    : start_at_effect(slicer, moment);
}

// Where the difference names no lane, one that is on at the end stands for all.
static unsigned telling_lane(const Observations *seen) {
    const Observation *actual = &seen->failing.run.seen;
    int lane = seen->failing.difference.defect.lane;
    return lane >= 0 ? (unsigned)lane : first_lane(actual->live ? actual->live : seen->expected.seen.live);
}

LeadList slice_leads(const Observations *seen) {
    Slicer slicer = {seen, seen->failing.run.recording, telling_lane(seen)};
    if (slicer.recording->moments.count && !slicer.recording->truncated)
        follow_branches(&slicer, start(&slicer, &seen->failing.difference));
    return slicer.leads;
}

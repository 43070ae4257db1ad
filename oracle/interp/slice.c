// Which work reached which results: liveness over a run's journal, backwards, by leaf, lane and byte.
//
// Results put a demand on what they were made of. A step meets the demand on its result, and passes it to its
// operands. What steers control is always in demand: going another way would skip work, or add some.
#include "oracle/interp/journal.h"

// The lanes of a leaf, or the bytes of a line of memory, that later results need.
typedef struct {
    uint64_t compared; // for results that are compared
    uint64_t blocked;  // for results that are not
    Obstacle obstacle; // for one of those
} Demand;

typedef struct {
    Arena *arena;
    const Journal *journal;
    Map demands; // by the address of the Leaf or MemoryLine
    SliceVisitor *visit;
    void *context;
} Slicer;

static Demand within(Demand demand, uint64_t lanes) {
    return (Demand){demand.compared & lanes, demand.blocked & lanes, demand.obstacle};
}

// All of `lanes`, for any demand at all.
static Demand spread(Demand demand, uint64_t lanes) {
    return (Demand){demand.compared ? lanes : 0, demand.blocked ? lanes : 0, demand.obstacle};
}

static void merge(Demand *sum, Demand part) {
    sum->compared |= part.compared;
    sum->blocked |= part.blocked;
    if (part.blocked)
        sum->obstacle = part.obstacle;
}

static Demand *demand_on(Slicer *slicer, const void *holder) {
    Demand *demand = map_get(&slicer->demands, (uintptr_t)holder);
    if (!demand)
        map_put(slicer->arena, &slicer->demands, (uintptr_t)holder,
                demand = ARENA_NEW(slicer->arena, Demand));
    return demand;
}

static void ask(Slicer *slicer, const Leaf *leaf, Demand demand) {
    if (demand.compared | demand.blocked)
        merge(demand_on(slicer, leaf), demand);
}

static void ask_all(Slicer *slicer, Value value, Demand demand) {
    for (unsigned i = 0; i < value.count; i++)
        ask(slicer, &value.leaves[i], demand);
}

static void ask_operands(Slicer *slicer, const Step *step, unsigned first, Demand demand) {
    for (size_t i = first; i < step->inst->operands.count; i++)
        ask_all(slicer, step->operands[i], demand);
}

static Demand take(Demand *demand, uint64_t lanes) {
    Demand taken = within(*demand, lanes);
    *demand = within(*demand, ~lanes);
    return taken;
}

static void report(Slicer *slicer, const Step *step, unsigned leaf, Demand demand) {
    if (demand.compared)
        slicer->visit(slicer->context, step->inst, leaf, NULL);
    else if (demand.blocked)
        slicer->visit(slicer->context, step->inst, leaf, &demand.obstacle);
}

// Credits one leaf of a step with meeting a demand, and returns what that asks of its operands. Nobody wants
// an `undef` that the program itself wrote, but it may hide the work that is packed together with it.
static Demand meet(Slicer *slicer, const Entry *entry, unsigned leaf, Demand demand) {
    const Snapshot *value = &entry->snapshots[leaf];
    demand.compared &= ~(value->open | value->bland);
    if (demand.blocked & value->open)
        demand.obstacle = (Obstacle){value->why, entry->step->inst->line};
    report(slicer, entry->step, leaf,
           within(demand, value->why == undef_constant ? ~value->open : UINT64_MAX));
    return demand;
}

// For operands that only move padding about, or that fill the same spare element of a vector.
static Demand unless_padding(Demand demand) {
    return demand.obstacle.why == undef_constant ? (Demand){.compared = demand.compared} : demand;
}

static Demand meet_result(Slicer *slicer, const Entry *entry, unsigned leaf) {
    return meet(slicer, entry, leaf,
                take(demand_on(slicer, &entry->step->result.leaves[leaf]), entry->lanes));
}

// Memory.

static bool is_compared_memory(const Slicer *slicer, const Memory *memory) {
    const Journal *journal = slicer->journal;
    return journal->lds_is_private ? memory == journal->global : memory != journal->variables;
}

// The demand on a line starts as that of the comparison at the end of the run.
static Demand *demand_on_line(Slicer *slicer, const Memory *memory, uint64_t address) {
    const MemoryLine *line = memory_find_line(memory, address - address % MEMORY_LINE);
    bool known = map_get(&slicer->demands, (uintptr_t)line);
    Demand *demand = demand_on(slicer, line);
    if (known || !line)
        return demand;
    if (is_compared_memory(slicer, memory)) {
        const Shadow *shadow = line->shadow;
        demand->compared = shadow_telling_bytes(line);
        demand->blocked = line->written & ~demand->compared;
        demand->obstacle.why = shadow->why;
    } else if (variable_object_at(address) < slicer->journal->lasting.count &&
               slicer->journal->lasting.items[variable_object_at(address)]) {
        *demand = (Demand){.blocked = line->written, .obstacle = {"the address of a variable"}};
    }
    return demand;
}

// The bytes of a range that lie in its first line.
static uint64_t bytes_in_line(uint64_t address, uint64_t end) {
    uint64_t start = address % MEMORY_LINE, room = MEMORY_LINE - start;
    return wave_mask(end - address < room ? end - address : room) << start;
}

static uint64_t next_line(uint64_t address) {
    return address - address % MEMORY_LINE + MEMORY_LINE;
}

// Meets the demand on bytes that are written, and returns it as one on the lane that wrote them.
static Demand take_bytes(Slicer *slicer, const Place *place, uint64_t offset, uint64_t size) {
    Demand sum = {0};
    for (uint64_t at = place->address + offset, end = at + size; at < end; at = next_line(at))
        merge(&sum, take(demand_on_line(slicer, place->memory, at), bytes_in_line(at, end)));
    return spread(sum, lane_bit(place->lane));
}

static void ask_bytes(Slicer *slicer, const Place *place, uint64_t offset, uint64_t size, Demand demand) {
    demand = within(demand, lane_bit(place->lane));
    if (!(demand.compared | demand.blocked))
        return;
    for (uint64_t at = place->address + offset, end = at + size; at < end; at = next_line(at))
        merge(demand_on_line(slicer, place->memory, at), spread(demand, bytes_in_line(at, end)));
}

#define EACH_PLACE(place, slicer, entry)                                              \
    for (const Place *place = (slicer)->journal->places.items + (entry)->first_place; \
         place < (slicer)->journal->places.items + (entry)->end_place; place++)

static void slice_load(Slicer *slicer, const Entry *entry) {
    const Step *step = entry->step;
    for (unsigned i = 0; i < step->result.count; i++) {
        Demand demand = meet_result(slicer, entry, i);
        uint64_t offset = leaf_offset(step->inst->type, i), size = (step->result.leaves[i].width + 7) / 8;
        EACH_PLACE (place, slicer, entry)
            ask_bytes(slicer, place, offset, size, demand);
        ask_operands(slicer, step, 0, unless_padding(demand));
    }
}

static void slice_store(Slicer *slicer, const Entry *entry) {
    const Step *step = entry->step;
    for (unsigned i = 0; i < step->operands[0].count; i++) {
        const Leaf *leaf = &step->operands[0].leaves[i];
        uint64_t offset = leaf_offset(step->inst->operands.items[0]->type, i);
        Demand demand = {0};
        EACH_PLACE (place, slicer, entry)
            merge(&demand, take_bytes(slicer, place, offset, (leaf->width + 7) / 8));
        demand = meet(slicer, entry, i, demand);
        ask(slicer, leaf, demand);
        ask_operands(slicer, step, 1, unless_padding(demand));
    }
    // Whatever is stored, a store to the wrong place would show.
    EACH_PLACE (place, slicer, entry)
        if (is_compared_memory(slicer, place->memory))
            ask_operands(slicer, step, 1, (Demand){.compared = lane_bit(place->lane)});
}

// Any register may hold any part of the element.
static void slice_formatted(Slicer *slicer, const Entry *entry) {
    const Step *step = entry->step;
    Demand sum = {0};
    for (unsigned i = 0; i < step->result.count; i++)
        merge(&sum, meet_result(slicer, entry, i));
    EACH_PLACE (place, slicer, entry) {
        if (step->result.count)
            ask_bytes(slicer, place, 0, place->size, sum);
        else
            merge(&sum, take_bytes(slicer, place, 0, place->size));
    }
    for (unsigned i = 0; !step->result.count && i < step->operands[0].count; i++)
        ask(slicer, &step->operands[0].leaves[i], meet(slicer, entry, i, sum));
    ask_operands(slicer, step, !step->result.count, sum);
}

// Its result and its update count as one piece of work.
static void slice_atomic(Slicer *slicer, const Entry *entry) {
    const Step *step = entry->step;
    Demand result = {0}, update = {0};
    for (unsigned i = 0; i < step->result.count; i++)
        merge(&result, meet_result(slicer, entry, i));
    EACH_PLACE (place, slicer, entry)
        merge(&update, take_bytes(slicer, place, 0, place->size));
    update = spread(update, entry->lanes);
    report(slicer, step, 0, update);
    merge(&result, update);
    EACH_PLACE (place, slicer, entry)
        ask_bytes(slicer, place, 0, place->size, result);
    ask_operands(slicer, step, 0, result);
}

// Each lane of a copy has two places: its destination, then its source.
static Demand pass_bytes_on(Slicer *slicer, const Entry *entry) {
    bool copies = entry->step->inst->op != IR_MEMSET;
    Demand sum = {0};
    EACH_PLACE (to, slicer, entry) {
        for (uint64_t byte = 0; byte < to->size; byte++) {
            Demand demand = take_bytes(slicer, to, byte, 1);
            if (copies && byte < to[1].size)
                ask_bytes(slicer, to + 1, byte, 1, demand);
            merge(&sum, demand);
        }
        to += copies;
    }
    return sum;
}

static void slice_bulk_access(Slicer *slicer, const Entry *entry) {
    Demand sum = pass_bytes_on(slicer, entry);
    report(slicer, entry->step, 0, sum);
    ask_operands(slicer, entry->step, 0, sum);
}

// Values.

static void slice_hand_over(Slicer *slicer, const Entry *entry) {
    for (unsigned i = 0; i < entry->to.count; i++) {
        Demand demand = take(demand_on(slicer, &entry->to.leaves[i]), entry->lanes);
        ask(slicer, &entry->from.leaves[i], entry->step ? meet(slicer, entry, i, demand) : demand);
    }
}

static void ask_for_leaf(Slicer *slicer, const Entry *entry, unsigned leaf, Demand demand) {
    const Step *step = entry->step;
    const Leaf *moved = moved_leaf(step, leaf);
    if (moved) {
        ask(slicer, moved, demand);
    } else if (ir_op_has(step->inst->op, OP_PAIRS)) {
        ask_all(slicer, step->operands[leaf], unless_padding(demand));
    } else if (step->handler == step_select) {
        ask(slicer, operand_leaf(step, 0, leaf), unless_padding(demand));
        ask(slicer, operand_leaf(step, 1, leaf), within(demand, entry->snapshots[leaf].chosen));
        ask(slicer, operand_leaf(step, 2, leaf), within(demand, ~entry->snapshots[leaf].chosen));
    } else {
        demand = crosses_lanes(step) ? spread(demand, entry->lanes) : demand;
        if (step->handler == step_interpolate) // it may read its quad's other lanes
            demand = (Demand){whole_quads(demand.compared), whole_quads(demand.blocked), demand.obstacle};
        for (const Value *operand = step->operands; operand < step->operands + step->inst->operands.count;
             operand++) {
            if (operand->count == step->result.count && !ir_op_has(step->inst->op, OP_MIXES))
                ask(slicer, &operand->leaves[leaf], operand->count > 1 ? unless_padding(demand) : demand);
            else
                ask_all(slicer, *operand, demand);
        }
    }
}

// Results.

static Demand demand_of_result(const Leaf *leaf, uint64_t lanes, unsigned line) {
    uint64_t open = leaf_untelling(leaf);
    return (Demand){lanes & ~open, lanes & open, {leaf->why, line}};
}

static void slice_export(Slicer *slicer, const Entry *entry) {
    const Expectation *expected = entry->wave;
    size_t index = entry->exports - 1;
    const Export *export = &expected->seen.exports.items[index];
    uint64_t lanes = export->exec & ~expected->discarded;
    report(slicer, entry->step, 0, (Demand){.compared = lanes});
    EACH_LANE (channel, export->channels)
        ask(slicer, exported_leaf(entry->step, channel),
            demand_of_result(&expected->exported.items[index][channel], lanes, entry->step->inst->line));
}

static void slice_chain(Slicer *slicer, const Entry *entry) {
    const Expectation *expected = entry->wave;
    const Leaf *handed = expected->returned, *end = handed + expected->returned_leaves;
    report(slicer, entry->step, 0, (Demand){.compared = entry->lanes});
    for (const Value *operand = entry->step->operands; handed < end; operand++)
        for (unsigned i = 0; i < operand->count; i++)
            ask(slicer, &operand->leaves[i],
                demand_of_result(handed++, entry->lanes, entry->step->inst->line));
}

static void slice_message(Slicer *slicer, const Entry *entry) {
    const Snapshot *m0 = entry->snapshots;
    report(slicer, entry->step, 0, (Demand){.compared = entry->lanes});
    ask(slicer, entry->step->operands[1].leaves,
        (Demand){entry->lanes & ~m0->open, entry->lanes & m0->open, {m0->why, entry->step->inst->line}});
}

// A write to the wrong texel would show. We do not follow values through texels.
static void slice_image_write(Slicer *slicer, const Entry *entry) {
    const Step *step = entry->step;
    for (unsigned i = 0; i < step->operands[0].count; i++) {
        uint64_t open = step->result.count ? 0 : entry->lanes & entry->snapshots[i].open;
        Demand demand = {entry->lanes & ~open, open, {entry->snapshots[i].why, step->inst->line}};
        report(slicer, step, i, unless_padding(demand));
        ask(slicer, &step->operands[0].leaves[i], demand);
    }
    ask_operands(slicer, step, 1, (Demand){.compared = entry->lanes});
}

static void slice_step(Slicer *slicer, const Entry *entry) {
    const Step *step = entry->step;
    if (step->handler == step_load || step->handler == step_wait || step->handler == step_buffer_load) {
        slice_load(slicer, entry);
    } else if (ir_op_in(step->inst->op, IR_FAMILY_FORMATTED)) {
        slice_formatted(slicer, entry);
    } else if (step->handler == step_chain) {
        slice_chain(slicer, entry);
    } else if (is_store(step->handler)) {
        slice_store(slicer, entry);
    } else if (step->handler == step_atomic || step->handler == step_buffer_atomic) {
        slice_atomic(slicer, entry);
    } else if (step->handler == step_bulk_access || step->handler == step_transfer) {
        slice_bulk_access(slicer, entry);
    } else if (step->handler == step_image_store || step->handler == step_image_atomic) {
        slice_image_write(slicer, entry);
    } else if (step->handler == step_message) {
        slice_message(slicer, entry);
    } else if (step->result.count) {
        for (unsigned i = 0; i < step->result.count; i++)
            ask_for_leaf(slicer, entry, i, meet_result(slicer, entry, i));
    } else if (step->inst->op != IR_RET && step->handler != step_assume) { // a branch or a kill
        report(slicer, step, 0, (Demand){.compared = entry->lanes});
        ask_operands(slicer, step, 0, (Demand){.compared = entry->lanes});
    }
}

void slice_run(Arena *arena, const Expectation *expected, SliceVisitor *visit, void *context) {
    const Journal *journal = expected->journal;
    Slicer slicer = {arena, journal, .visit = visit, .context = context};
    for (const Expectation *wave = expected; wave; wave = wave->next_wave)
        for (unsigned i = 0; !wave->chain_call && i < wave->returned_leaves; i++)
            ask(&slicer, &wave->returned_from[i], demand_of_result(&wave->returned[i], wave->seen.live, 0));
    for (size_t i = journal->entries.count; i--;) {
        const Entry *entry = &journal->entries.items[i];
        if (entry->to.count || !entry->step)
            slice_hand_over(&slicer, entry);
        else if (entry->step->handler == step_export)
            slice_export(&slicer, entry);
        else if (entry->step->inst->op == IR_CALL)
            pass_bytes_on(&slicer, entry); // to its byval arguments
        else
            slice_step(&slicer, entry);
    }
}

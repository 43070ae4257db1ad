#include "oracle/interp/ledger.h"

#include "oracle/interp/journal.h"

// One run is a witness, but a mistake easily hides in one: a term may be 0 there, or a factor 1.
enum { ENOUGH_RUNS = 12 };

typedef struct {
    unsigned compared, last_run; // in how many runs, up to ENOUGH_RUNS; and the number of the latest
    Obstacle obstacle;           // if it has led to an open result
} LeafRecord;

// What has become of one instruction's work so far.
typedef struct {
    const IrValue *inst;
    bool marks_block; // it is no work itself, and only tells whether a block without any was reached
    bool ran, ran_compared;
    Obstacle stop; // of the run through it that got furthest, while none was compared
    LeafRecord *leaves;
    unsigned leaf_count;
} Record;

struct Ledger {
    Arena *arena;
    VEC(Record *) records; // in the order of the file
    Map by_inst;
    Map crossed;  // edges, by edge_key
    unsigned run; // the number of the present one, from 1
    bool gained;
    // Only a launch of partial quads shows the switches of mode. Until one is compared: what stopped the
    // first.
    bool compared_partial_quads;
    const IrValue *partial_quads_stop;
    const char *partial_quads_why;
};

// Finding the work.

typedef VEC(const IrValue *) Worklist;

static void add_once(Arena *arena, Map *seen, Worklist *list, const IrValue *inst) {
    if (inst->parent && !map_get(seen, (uintptr_t)inst)) {
        map_put(arena, seen, (uintptr_t)inst, seen);
        VEC_PUSH(arena, list, inst);
    }
}

// The terminators of the blocks from which a lane may return. The others end in a trap or in undefined
// behaviour, so no input set could show what they do.
static Worklist ways_to_return(Arena *arena, const IrFunction *function) {
    const IrCfg *cfg = ir_cfg(arena, function);
    Worklist ends = {0};
    Map seen = {0};
    VEC_EACH (block, &cfg->order)
        if (ir_block_returns(*block))
            add_once(arena, &seen, &ends, (*block)->last);
    for (size_t i = 0; i < ends.count; i++)
        VEC_EACH (from, &cfg->info[ends.items[i]->parent->id].predecessors)
            if (cfg->info[(*from)->id].reachable)
                add_once(arena, &seen, &ends, (*from)->last);
    return ends;
}

static bool has_compared_effect(const IrValue *inst) {
    Handler *handler = handler_for(inst);
    return ir_op_has(inst->op, OP_EFFECT) && handler != step_assume && handler != step_nothing &&
           (inst->operands.count || inst->op == IR_CALL);
}

typedef struct {
    Arena *arena;
    Map work, entered;
    Worklist list;
} WorkFinder;

static void add_effects(WorkFinder *finder, const IrFunction *function) {
    if (!function || !function->blocks.count || map_get(&finder->entered, (uintptr_t)function))
        return;
    map_put(finder->arena, &finder->entered, (uintptr_t)function, finder);
    Worklist ends = ways_to_return(finder->arena, function);
    VEC_EACH (end, &ends)
        IR_EACH_INST (inst, (*end)->parent)
            if (inst == *end || has_compared_effect(inst))
                add_once(finder->arena, &finder->work, &finder->list, inst);
}

// The terminators and the instructions with effects, and all that they use.
static Map find_work(Arena *arena, const IrFunction *entry) {
    WorkFinder finder = {arena};
    add_effects(&finder, entry);
    for (size_t i = 0; i < finder.list.count; i++) {
        const IrValue *inst = finder.list.items[i];
        VEC_EACH (operand, &inst->operands)
            add_once(arena, &finder.work, &finder.list, *operand);
        add_effects(&finder, inst->callee);
    }
    return finder.work;
}

static bool only_passes_control(const IrValue *inst) {
    return inst->op == IR_RET || inst->op == IR_UNREACHABLE || inst->op == IR_CALL ||
           (inst->op == IR_BR && !inst->operands.count);
}

static void add_record(Ledger *ledger, const IrValue *inst) {
    bool stores = is_store(handler_for(inst)) || inst->op == IR_IMAGE_STORE;
    unsigned leaves = ir_type_leaf_count(stores ? inst->operands.items[0]->type : inst->type);
    Record *record = ARENA_NEW(ledger->arena, Record);
    record->inst = inst;
    record->marks_block = only_passes_control(inst);
    record->leaf_count = leaves ? leaves : 1;
    record->leaves = ARENA_ARRAY(ledger->arena, LeafRecord, record->leaf_count);
    VEC_PUSH(ledger->arena, &ledger->records, record);
    map_put(ledger->arena, &ledger->by_inst, (uintptr_t)inst, record);
}

// A block without work still matters: it may choose the constant that a phi takes, or that is returned.
static void add_records(Ledger *ledger, const Map *work, const IrBlock *block) {
    size_t before = ledger->records.count;
    IR_EACH_INST (inst, block)
        if (map_get(work, (uintptr_t)inst) &&
            (!only_passes_control(inst) || (inst == block->last && ledger->records.count == before)))
            add_record(ledger, inst);
}

Ledger *ledger_new(Arena *arena, const IrFunction *function) {
    Ledger *ledger = ARENA_NEW(arena, Ledger);
    ledger->arena = arena;
    Map work = find_work(arena, function);
    VEC_EACH (each, &function->parent->functions)
        VEC_EACH (block, &(*each)->blocks)
            add_records(ledger, &work, *block);
    return ledger;
}

// Taking evidence.

static void raise_flag(Ledger *ledger, bool *flag) {
    ledger->gained |= !*flag;
    *flag = true;
}

static Obstacle keep(Ledger *ledger, Obstacle obstacle) {
    return (Obstacle){arena_strdup(ledger->arena, obstacle.why), obstacle.line};
}

static void note_leaf(void *context, const IrValue *inst, unsigned leaf, const Obstacle *obstacle) {
    Ledger *ledger = context;
    Record *record = map_get(&ledger->by_inst, (uintptr_t)inst);
    if (!record)
        return;
    INVARIANT(leaf < record->leaf_count);
    LeafRecord *known = &record->leaves[leaf];
    if (obstacle && !known->obstacle.why)
        known->obstacle = keep(ledger, *obstacle);
    if (!obstacle && known->last_run != ledger->run && known->compared < ENOUGH_RUNS) {
        known->compared++;
        known->last_run = ledger->run;
        ledger->gained = true;
    }
}

static void note_partial_quads(Ledger *ledger, const Step *last, const char *not_compared) {
    if (!not_compared) {
        raise_flag(ledger, &ledger->compared_partial_quads);
    } else if (last && !ledger->partial_quads_stop) {
        ledger->partial_quads_stop = last->inst;
        ledger->partial_quads_why =
            arena_printf(ledger->arena, "%s, unless its quads were whole", not_compared);
    }
}

static bool lacks_partial_quads(const Ledger *ledger) {
    return ledger->partial_quads_stop && !ledger->compared_partial_quads;
}

static uintptr_t edge_key(const IrBlock *from, const IrBlock *to) {
    size_t index = 0;
    while (from->last->blocks.items[index] != to)
        index++;
    return (uintptr_t)&from->last->blocks.items[index];
}

bool ledger_add(Ledger *ledger, Arena *scratch, const Expectation *run, const char *not_compared) {
    const Step *last = run->journal->stopped_at;
    Obstacle stop = {not_compared, last ? last->inst->line : 0};
    ledger->run++;
    ledger->gained = false;
    VEC_EACH (entry, &run->journal->entries) {
        Record *record = entry->step ? map_get(&ledger->by_inst, (uintptr_t)entry->step->inst) : NULL;
        if (!record)
            continue;
        raise_flag(ledger, &record->ran);
        if (!not_compared)
            raise_flag(ledger, &record->ran_compared);
        else if (!record->ran_compared && (!record->stop.why || record->stop.line < stop.line))
            record->stop = keep(ledger, stop);
    }
    VEC_EACH (edge, &run->journal->crossings)
        map_put(ledger->arena, &ledger->crossed, edge_key(edge->from, edge->to), ledger);
    if (run->journal->has_partial_quads)
        note_partial_quads(ledger, last, not_compared);
    if (!not_compared)
        slice_run(scratch, run, note_leaf, ledger);
    return ledger->gained;
}

// Summing up.

// What has kept work that ran from being compared, or NULL.
static const Obstacle *obstacle_of(const Record *record) {
    if (record->ran && !record->ran_compared)
        return &record->stop;
    for (const LeafRecord *leaf = record->leaves; leaf < record->leaves + record->leaf_count; leaf++)
        if (!leaf->compared && leaf->obstacle.why)
            return &leaf->obstacle;
    return NULL;
}

static unsigned leaves_compared(const Record *record, unsigned runs) {
    unsigned count = 0;
    for (unsigned i = 0; i < record->leaf_count; i++)
        count += record->leaves[i].compared >= runs;
    return count;
}

bool ledger_is_complete(const Ledger *ledger) {
    VEC_EACH (record, &ledger->records)
        if ((*record)->marks_block ? !(*record)->ran_compared
                                   : leaves_compared(*record, ENOUGH_RUNS) < (*record)->leaf_count)
            return false;
    return !lacks_partial_quads(ledger);
}

Testimony ledger_testimony(Arena *arena, const Ledger *ledger) {
    Testimony testimony = {0};
    const IrBlock *block = NULL;
    VEC_EACH (each, &ledger->records) {
        const Record *record = *each;
        const Obstacle *obstacle = obstacle_of(record);
        testimony.instructions += !record->marks_block;
        testimony.exercised += !record->marks_block && !obstacle && leaves_compared(record, 1);
        if (record->inst->parent != block && !record->ran)
            VEC_PUSH(arena, &testimony.unreached, record->inst->parent);
        block = record->inst->parent;
        if (obstacle && !testimony.unwitnessed) {
            testimony.unwitnessed = record->inst;
            testimony.in_compared_run = record->ran_compared;
            testimony.why = obstacle->why;
            testimony.why_line = obstacle->line;
        }
    }
    if (!testimony.unwitnessed && lacks_partial_quads(ledger)) {
        testimony.unwitnessed = ledger->partial_quads_stop;
        testimony.why = ledger->partial_quads_why;
    }
    return testimony;
}

bool ledger_took_every_edge(const Ledger *ledger, const IrFunction *function) {
    VEC_EACH (from, &function->blocks)
        VEC_EACH (to, &(*from)->last->blocks)
            if ((*to)->last->op != IR_UNREACHABLE && !map_get(&ledger->crossed, edge_key(*from, *to)))
                return false;
    return true;
}

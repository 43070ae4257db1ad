#include "oracle/interp/journal.h"

#include "core/ir/float_format.h"

bool is_store(Handler *handler) {
    return handler == step_store || handler == step_buffer_store || handler == step_formatted_store;
}

static Value work_of(const Step *step) {
    if (step->handler == step_message)
        return step->operands[1];
    return is_store(step->handler) || step->handler == step_image_store ? step->operands[0] : step->result;
}

static uint64_t bland_lanes(const Leaf *leaf, uint64_t lanes) {
    uint64_t bland = leaf->any_zero | leaf->any_nan;
    EACH_LANE (lane, lanes & ~leaf->bounded) {
        uint64_t magnitude = fp_magnitude(leaf->low[lane], leaf->format);
        bland |= (uint64_t)(!magnitude || magnitude >= leaf->format->infinity) << lane;
    }
    return bland & ~(leaf->open | leaf->poison);
}

static Snapshot snapshot_of(const Step *step, unsigned index, uint64_t lanes) {
    const Leaf *leaf = &work_of(step).leaves[index];
    Snapshot snapshot = {.open = leaf->open | leaf->poison, .why = leaf->why};
    if ((step->handler == step_float || ir_op_has(step->inst->op, OP_INEXACT)) && leaf->kind == TYPE_FLOAT)
        snapshot.bland = bland_lanes(leaf, lanes);
    if (step->handler == step_message) // M0 is compared only if it is exact
        snapshot.open = leaf_inexact(leaf);
    // Later conversions may fill the rest of its word.
    EACH_LANE (lane, step->open_bits && step->result.count == 1 ? snapshot.open & lanes : 0)
        if (step->open_bits[lane] != UINT32_MAX)
            snapshot.open &= ~lane_bit(lane);
    if (step->handler == step_select)
        snapshot.chosen = leaf_true_lanes(operand_leaf(step, 0, index));
    return snapshot;
}

void journal_add(Wave *wave, Entry entry) {
    Journal *journal = wave->out->journal;
    size_t count = journal->entries.count;
    entry.first_place = count ? journal->entries.items[count - 1].end_place : 0;
    entry.end_place = journal->places.count;
    unsigned leaves = entry.step ? work_of(entry.step).count : 0;
    Snapshot *snapshots = ARENA_ARRAY(wave->arena, Snapshot, leaves);
    for (unsigned i = 0; i < leaves; i++)
        snapshots[i] = snapshot_of(entry.step, i, entry.lanes);
    entry.snapshots = snapshots;
    entry.wave = wave->out;
    entry.wave_number = wave->number;
    entry.phase = wave->group_phase;
    entry.exports = wave->out->seen.exports.count;
    VEC_PUSH(wave->arena, &journal->entries, entry);
}

void journal_close(Wave *wave) {
    Journal *journal = wave->out->journal;
    if (!journal || journal->variables)
        return;
    journal->variables = wave->variables;
    journal->global = wave->global;
    journal->lds_is_private = wave->interpreter->lds_is_private;
    bool owns_lds = wave->interpreter->entry->function->stage == STAGE_KERNEL;
    for (size_t i = 0; i < FIRST_GLOBAL + wave->interpreter->globals.count; i++)
        VEC_PUSH(wave->arena, &journal->lasting, wave->objects.items[i].space != SPACE_LDS || !owns_lds);
}

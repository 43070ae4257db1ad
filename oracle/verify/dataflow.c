// Each block keeps the facts that may hold at its entry, sorted, so that a join is a merge. Blocks whose
// entry changed are visited in sweeps in reverse postorder: code without loops is visited once, and since
// the facts are bounded in number and only get younger, any block is visited a bounded number of times.
#include "oracle/verify/dataflow.h"

#include "core/support/error.h"
#include "oracle/verify/conditions.h"

#include <string.h>

struct Flow {
    Block *blocks;
    int32_t *order; // blocks by rank
    int32_t count;
    bool has_hidden_entries;
};

typedef struct {
    Fact *items;
    uint32_t count, capacity;
} Entry;

// ---- Facts

static uint64_t fact_key(const Fact *fact) {
    _Static_assert(offsetof(Fact, age) == sizeof(uint64_t), "the identifying fields fill one word");
    uint64_t key;
    memcpy(&key, fact, sizeof key);
    return key;
}

// Returns whether `into` changed.
static bool take_younger(Fact *into, const Fact *other) {
    bool younger = other->age < into->age, changed = younger || other->other_age < into->other_age;
    uint8_t other_age = other->other_age < into->other_age ? other->other_age : into->other_age;
    if (younger)
        *into = *other;
    into->other_age = other_age;
    return changed;
}

void facts_add(Facts *facts, Fact fact) {
    uint64_t key = fact_key(&fact);
    VEC_EACH (old, facts) {
        if (fact_key(old) == key) {
            take_younger(&fact, old);
            *old = fact;
            return;
        }
    }
    VEC_PUSH(facts->arena, facts, fact);
}

void facts_forget(Facts *facts, int32_t producer) {
    size_t kept = 0;
    VEC_EACH (fact, facts)
        if (fact->producer != producer)
            facts->items[kept++] = *fact;
    facts->count = kept;
}

// An insertion sort, as all but the newest facts are in order. A transfer may have made two the same.
static void facts_normalise(Facts *facts) {
    Fact *items = facts->items;
    size_t sorted = 0;
    for (size_t i = 0; i < facts->count; i++) {
        Fact fact = items[i];
        size_t place = sorted;
        while (place > 0 && fact_key(&items[place - 1]) > fact_key(&fact))
            place--;
        if (place > 0 && fact_key(&items[place - 1]) == fact_key(&fact)) {
            take_younger(&items[place - 1], &fact);
            continue;
        }
        if (place < sorted)
            memmove(&items[place + 1], &items[place], (sorted - place) * sizeof *items);
        items[place] = fact;
        sorted++;
    }
    facts->count = sorted;
}

// ---- The graph

static int32_t jump_target(const Step *step) {
    return step->inst && step->form != INST_CALL ? step->inst->target : NO_INST;
}

static void find_blocks(Arena *arena, Flow *flow, const Step *steps, int32_t count) {
    int32_t *block_at = ARENA_ARRAY(arena, int32_t, count + 1); // first marks the starts, then numbers them
    block_at[0] = block_at[count] = true;
    for (int32_t i = 0; i < count; i++) {
        int32_t target = jump_target(&steps[i]);
        INVARIANT(target <= count);
        if (target != NO_INST)
            block_at[target] = true;
        if (target != NO_INST || !step_falls_through(&steps[i]))
            block_at[i + 1] = true;
    }
    for (int32_t i = 0; i <= count; i++) {
        flow->count += block_at[i];
        block_at[i] = flow->count - 1;
    }
    flow->blocks = ARENA_ARRAY(arena, Block, flow->count);
    for (int32_t i = 0; i <= count; i++) {
        if (i < count && block_at[i + 1] == block_at[i])
            continue;
        Block *block = &flow->blocks[block_at[i]];
        int32_t target = jump_target(&steps[i]);
        *block = (Block){.first = block_at[i] ? block[-1].end : 0,
                         .end = i + 1,
                         .next = step_falls_through(&steps[i]) ? block_at[i] + 1 : NO_BLOCK,
                         .taken = target == NO_INST ? NO_BLOCK : block_at[target]};
    }
}

// Ranks what `root` reaches and nothing earlier did, counting `rank` down. `stack` has room for all blocks.
static int32_t rank_from(Flow *flow, int32_t root, int32_t rank, bool *seen, int32_t *stack) {
    int32_t depth = 0;
    stack[depth++] = root;
    seen[root] = true;
    while (depth) {
        Block *block = &flow->blocks[stack[depth - 1]];
        int32_t successor = block->taken != NO_BLOCK && !seen[block->taken] ? block->taken : block->next;
        if (successor != NO_BLOCK && !seen[successor]) {
            seen[successor] = true;
            stack[depth++] = successor;
        } else {
            block->rank = --rank;
            flow->order[rank] = stack[--depth];
        }
    }
    return rank;
}

static void rank_blocks(Arena *arena, Flow *flow, const Step *steps) {
    flow->order = ARENA_ARRAY(arena, int32_t, flow->count);
    bool *seen = ARENA_ARRAY(arena, bool, flow->count);
    int32_t *stack = ARENA_ARRAY(arena, int32_t, flow->count), rank = flow->count;
    bool jumps_blindly = false, has_unreached = false;
    for (int32_t i = 0; i < flow->count; i++) {
        const Block *block = &flow->blocks[i];
        jumps_blindly |= steps[block->end - 1].form == INST_SETPC;
        if (seen[i])
            continue;
        // LLVM switches expert mode on again after any call, even a tail call.
        bool restores_mode = steps[block->first].form == INST_SETREG && block->end == block->first + 1;
        has_unreached |= i > 0 && !restores_mode &&
                         !step_has_form(&steps[block->first], FORM(NOP) | FORM(END) | FORM(EPILOG));
        rank = rank_from(flow, i, rank, seen, stack);
    }
    flow->has_hidden_entries = jumps_blindly && has_unreached;
}

Flow *flow_new(Arena *arena, const Step *steps, int32_t count) {
    Flow *flow = ARENA_NEW(arena, Flow);
    find_blocks(arena, flow, steps, count);
    rank_blocks(arena, flow, steps);
    return flow;
}

void flow_drop_contradictions(Arena *arena, Flow *flow, const Step *steps) {
    flow->blocks = split_by_conditions(arena, steps, flow->blocks, &flow->count);
    rank_blocks(arena, flow, steps);
}

void flow_cut(Flow *flow, int32_t from, int32_t to) {
    for (Block *block = flow->blocks; block < flow->blocks + flow->count; block++) {
        if (block->end - 1 == from && block->next != NO_BLOCK && flow->blocks[block->next].first == to)
            block->next = NO_BLOCK;
        if (block->end - 1 == from && block->taken != NO_BLOCK && flow->blocks[block->taken].first == to)
            block->taken = NO_BLOCK;
    }
}

bool flow_has_hidden_entries(const Flow *flow) {
    return flow->has_hidden_entries;
}

// ---- Solving

static size_t count_missing(const Entry *entry, const Facts *facts) {
    size_t missing = 0, i = 0;
    VEC_EACH (fact, facts) {
        while (i < entry->count && fact_key(&entry->items[i]) < fact_key(fact))
            i++;
        missing += i == entry->count || fact_key(&entry->items[i]) != fact_key(fact);
    }
    return missing;
}

// Merges sorted facts into an entry, from the back. `jump` is the branch that they came by, or NULL.
static bool join(Entry *entry, const Facts *facts, const Jump *jump) {
    size_t missing = count_missing(entry, facts), old = entry->count, place = old + missing;
    if (place > entry->capacity) {
        entry->capacity = place + old / 2;
        Fact *items = ARENA_ARRAY(facts->arena, Fact, entry->capacity);
        entry->items = old ? memcpy(items, entry->items, old * sizeof *items) : items;
    }
    entry->count = place;
    bool changed = missing > 0;
    for (size_t i = facts->count; i-- > 0;) {
        const Fact *fact = &facts->items[i];
        while (old > 0 && fact_key(&entry->items[old - 1]) > fact_key(fact))
            entry->items[--place] = entry->items[--old];
        bool known = old > 0 && fact_key(&entry->items[old - 1]) == fact_key(fact);
        Fact merged = known ? entry->items[--old] : *fact;
        bool new_path = !known || fact->age < merged.age;
        changed |= take_younger(&merged, fact);
        if (new_path && jump)
            merged.path = arena_copy(facts->arena, &(Jump){jump->from, jump->to, fact->path}, sizeof(Jump));
        entry->items[--place] = merged;
    }
    return changed;
}

typedef struct {
    const Flow *flow;
    Entry *entries;
    uint64_t *stale; // a bit for each rank
    size_t stale_count;
} Solver;

static void mark_stale(Solver *solver, int32_t rank) {
    uint64_t bit = (uint64_t)1 << rank % 64;
    solver->stale_count += !(solver->stale[rank / 64] & bit);
    solver->stale[rank / 64] |= bit;
}

static void pass_on(Solver *solver, const Block *block, Facts *facts) {
    const Block *blocks = solver->flow->blocks;
    facts_normalise(facts);
    if (block->next != NO_BLOCK && join(&solver->entries[block->next], facts, NULL))
        mark_stale(solver, blocks[block->next].rank);
    if (block->taken != NO_BLOCK &&
        join(&solver->entries[block->taken], facts, &(Jump){block->end - 1, blocks[block->taken].first}))
        mark_stale(solver, blocks[block->taken].rank);
}

void flow_solve(const Flow *flow, Facts *facts, Transfer *transfer, void *context) {
    size_t words = ((size_t)flow->count + 63) / 64;
    Solver solver = {flow, ARENA_ARRAY(facts->arena, Entry, flow->count),
                     ARENA_ARRAY(facts->arena, uint64_t, words)};
    facts_normalise(facts);
    join(&solver.entries[0], facts, NULL);
    for (int32_t rank = 0; rank < flow->count; rank++)
        mark_stale(&solver, rank);
    for (size_t word = 0; solver.stale_count; word = (word + 1) % words) {
        for (uint64_t ahead = UINT64_MAX; solver.stale[word] & ahead;) {
            unsigned bit = __builtin_ctzll(solver.stale[word] & ahead);
            ahead = UINT64_MAX << bit << 1;
            solver.stale[word] &= ~((uint64_t)1 << bit);
            solver.stale_count--;

            int32_t id = flow->order[word * 64 + bit];
            facts->count = 0;
            VEC_EACH (fact, &solver.entries[id])
                VEC_PUSH(facts->arena, facts, *fact);
            for (int32_t i = flow->blocks[id].first; i < flow->blocks[id].end; i++)
                transfer(context, facts, i);
            if (facts->count)
                pass_on(&solver, &flow->blocks[id], facts);
        }
    }
}

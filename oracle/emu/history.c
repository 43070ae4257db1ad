// Which writes to a line each access sees, and in which order they land.
#include "oracle/emu/traffic.h"

enum {
    MOST_WRITES = 16, // beyond these the oldest lands, and leaves all caches
    MOST_DISORDERS = 64
};

// The first wave to read a line since its group's last barrier.
typedef struct {
    const Port *port;
    Issue issue;
    unsigned phase;
    uint64_t mask;
    bool repeated;
} Reader;

// The writes that are not yet part of the line's own bytes: those that got furthest first, and among equals
// those that got there first. It hangs on MemoryLine.shadow.
typedef struct {
    Write *items[MOST_WRITES];
    size_t count;
    Reader *reader; // only for explanations
} History;

static History *history_of(Traffic *traffic, MemoryLine *line) {
    return line->shadow = line->shadow ? line->shadow : ARENA_NEW(traffic->arena, History);
}

static uint64_t byte_mask(unsigned offset, unsigned size) {
    return low_bits(size) << offset;
}

// A copy, which stays as it is while writes move on.
static History overlapping(const MemoryLine *line, uint64_t mask) {
    History found;
    found.count = 0;
    found.reader = NULL;
    const History *history = line->shadow;
    for (size_t i = 0; history && i < history->count; i++)
        if (history->items[i]->mask & mask)
            found.items[found.count++] = history->items[i];
    return found;
}

static uint32_t overlay(uint32_t word, const Write *write, unsigned offset, unsigned size) {
    for (unsigned i = 0; i < size; i++)
        if (write->mask >> (offset + i) & 1)
            word = (word & ~(0xffU << 8 * i)) | (uint32_t)write->bytes[offset + i] << 8 * i;
    return word;
}

// ---- Moving on

// Whether an access of `port` queues behind a write that has not landed.
static bool is_ahead(const Write *write, const Port *port, bool transfer) {
    if (write->progress == IN_GROUP)
        return write->port->home == port->home;
    if (write->port == port)
        return write->transfer == transfer;
    return !write->lds && !write->transfer && write->port->home == port->home &&
           port->traffic->model.keeps_order;
}

static void take_place(Write *write) {
    History *history = write->line->shadow;
    size_t at = 0;
    while (history->items[at] != write)
        at++;
    for (; at && history->items[at - 1]->progress < write->progress; at--)
        history->items[at] = history->items[at - 1];
    history->items[at] = write;
}

// An atomic has read its old value already, so nothing may land ahead of it.
void write_advance(Traffic *traffic, Write *write, Progress progress) {
    if (write->lds || write->atomic || !traffic->model.far_is_dirty)
        progress = LANDED;
    if (write->progress >= progress)
        return;
    if (write->progress == IN_FLIGHT && !write->transfer)
        complete_predecessors(write->port, write->lds, write->issue.time);
    History others = overlapping(write->line, write->mask);
    bool earlier = true;
    for (size_t i = 0; i < others.count; i++) {
        Write *other = others.items[i];
        earlier &= other != write;
        if (other != write && other->progress < progress &&
            ((earlier && is_ahead(other, write->port, write->transfer)) || (other->atomic && !write->atomic)))
            write_advance(traffic, other, progress);
    }
    if (write->progress >= progress)
        return;
    if (write->progress == IN_FLIGHT)
        write->in_group = ++traffic->clock;
    write->progress = progress;
    if (progress == LANDED) {
        write->landed = ++traffic->clock;
    } else {
        write->holders++;
        VEC_PUSH(traffic->arena, &write->port->home->dirty, write);
    }
    take_place(write);
}

void write_release(Traffic *traffic, Write *write) {
    if (--write->holders)
        return;
    write->next = traffic->spare_writes;
    traffic->spare_writes = write;
}

static void retire_oldest(Traffic *traffic, MemoryLine *line) {
    History *history = line->shadow;
    write_advance(traffic, history->items[0], LANDED);
    Write *write = history->items[0];
    EACH_LANE (i, write->mask)
        line->bytes[i] = write->bytes[i];
    line->written |= write->port ? write->mask : 0;
    history->count--;
    for (size_t i = 0; i < history->count; i++)
        history->items[i] = history->items[i + 1];
    write_release(traffic, write);
}

void history_close(Traffic *traffic, MemoryLine *line) {
    History all = overlapping(line, UINT64_MAX);
    for (size_t i = all.count; i--;)
        write_advance(traffic, all.items[i], LANDED);
    for (size_t i = 0; i < all.count; i++)
        retire_oldest(traffic, line);
    line->shadow = NULL;
}

static Write *append(Traffic *traffic, MemoryLine *line, const Write *fields) {
    History *history = history_of(traffic, line);
    if (history->count == MOST_WRITES)
        retire_oldest(traffic, line);
    Write *write = traffic->spare_writes ? traffic->spare_writes : ARENA_NEW(traffic->arena, Write);
    traffic->spare_writes = write->next;
    *write = *fields;
    return history->items[history->count++] = write;
}

// What the line held before is not known, so it differs in every bit.
void history_add_outside(Traffic *traffic, MemoryLine *line, uint64_t mask) {
    Write *write =
        append(traffic, line,
               &(Write){.line = line, .issue.site = NO_INST, .progress = LANDED, .holders = 1, .mask = mask});
    EACH_LANE (i, mask) {
        write->bytes[i] = line->bytes[i];
        line->bytes[i] ^= 0xff;
    }
}

// ---- Explanations

static void note(Traffic *traffic, Disorder disorder) {
    DisorderList *list = &traffic->run->disorders;
    VEC_EACH (known, list) {
        if (known->lack == disorder.lack && known->first.inst == disorder.first.inst &&
            known->second.inst == disorder.second.inst) {
            known->repeated |= known->second.wave == disorder.second.wave &&
                               known->address == disorder.address &&
                               known->second.time != disorder.second.time;
            return;
        }
    }
    if (disorder.lack <= LACKS_LOAD_WAIT) {
        Generation generation = traffic->model.chip->generation;
        bool is_flat_in_lds = disorder.lds && disorder.first.inst->is.family == FAMILY_FLAT;
        Counter counter = is_flat_in_lds ? COUNTER_LGKM : inst_counter(disorder.first.inst, generation);
        disorder.remedy = counter_wait_text(traffic->arena, counter, 0, generation);
    }
    if (list->count < MOST_DISORDERS)
        VEC_PUSH(traffic->arena, list, disorder);
}

// `phase` is that of the port's access.
static Distance distance_to(const Write *write, const Port *port, unsigned phase) {
    if (!write->port || write->port->home != port->home)
        return BETWEEN_GROUPS;
    return write->port == port ? IN_ONE_WAVE : write->phase == phase ? IN_ONE_GROUP : ACROSS_BARRIER;
}

static void note_current(Traffic *traffic, Lack lack, const Write *write, unsigned offset) {
    const Current *current = &traffic->current;
    Distance distance = distance_to(write, current->port, current->port->home->phase);
    const char *remedy =
        lack == LACKS_FLAG_WAIT
            ? counter_wait_text(traffic->arena, current->port->unawaited, 0, traffic->model.chip->generation)
            : cache_remedy(&traffic->model, lack, distance != BETWEEN_GROUPS);
    note(traffic, (Disorder){lack, write->issue, current->issue, distance, write->lds,
                             write->line->address + offset, .remedy = remedy});
}

static Time landing_time(const Traffic *traffic, const Write *write) {
    return write->port ? write->landed : traffic->outside_release;
}

// What keeps a write from the current access.
static Lack lack_of(const Traffic *traffic, const Write *write) {
    bool within_group = write->port && write->port->home == traffic->current.port->home;
    bool is_cached = traffic->current.passing == PASSES_NONE;
    if (traffic->current.scalar && is_cached)
        return LACKS_SCALAR_INVALIDATE;
    if (write->progress == IN_FLIGHT)
        return write->transfer ? LACKS_TRANSFER_WAIT : LACKS_STORE_WAIT;
    if (write->progress == IN_GROUP && !within_group)
        return LACKS_WRITE_BACK;
    if (write->port &&
        (within_group ? write->in_group : write->landed) <= traffic->current.port->hasty_invalidate)
        return LACKS_FLAG_WAIT;
    return !within_group && traffic->model.has_far &&
                   landing_time(traffic, write) > traffic->current.port->home->far
               ? LACKS_FAR_INVALIDATE
               : LACKS_NEAR_INVALIDATE;
}

static void note_if_unparted(Traffic *traffic, const Write *write, unsigned offset) {
    const Port *port = traffic->current.port;
    if (distance_to(write, port, port->home->phase) == IN_ONE_GROUP &&
        !(write->atomic && traffic->current.atomic))
        note_current(traffic, LACKS_BARRIER, write, offset);
}

static void remember_reader(Traffic *traffic, MemoryLine *line, uint64_t mask) {
    const Current *current = &traffic->current;
    History *history = history_of(traffic, line);
    Reader *reader = history->reader = history->reader ? history->reader : ARENA_NEW(traffic->arena, Reader);
    if (!reader->port || reader->port->home != current->port->home ||
        reader->phase != current->port->home->phase)
        *reader = (Reader){current->port, current->issue, current->port->home->phase};
    if (reader->port != current->port || reader->issue.inst != current->issue.inst)
        return;
    reader->repeated |= reader->issue.time != current->issue.time && reader->mask & mask;
    reader->mask |= mask;
}

static void note_if_read_unparted(Traffic *traffic, const MemoryLine *line, bool lds, uint64_t mask) {
    const Port *port = traffic->current.port;
    const Reader *reader = line->shadow ? ((const History *)line->shadow)->reader : NULL;
    if (reader && reader->mask & mask && reader->port != port && reader->port->home == port->home &&
        reader->phase == port->home->phase)
        note(traffic, (Disorder){LACKS_BARRIER, reader->issue, traffic->current.issue, IN_ONE_GROUP, lds,
                                 line->address + lowest_one(mask), reader->repeated});
}

// ---- Reading

static View current_view(const Traffic *traffic, Passing passing) {
    const Current *current = &traffic->current;
    if (passing == PASSES_NONE)
        return current->scalar ? current->port->home->scalar : *current->port->near;
    bool stops = passing == PASSES_NEAR && traffic->model.has_far;
    return (View){UINT64_MAX, stops ? current->port->home->far : UINT64_MAX};
}

static bool is_visible(const Traffic *traffic, const Write *write) {
    const Current *current = &traffic->current;
    const Port *port = current->port;
    bool in_scalar_cache = current->scalar && current->passing == PASSES_NONE;
    if (write->progress == IN_FLIGHT)
        return !in_scalar_cache && !write->transfer && is_ahead(write, port, write->lds && current->transfer);
    if (write->lds || (write->fetched & port->home->bit && !in_scalar_cache))
        return true;
    bool within_group = write->port && write->port->home == port->home;
    View view = current_view(traffic, within_group ? current->passing : current->passing_to_others);
    if (within_group)
        return write->in_group <= view.in_group || (write->port->near == port->near && !in_scalar_cache);
    return write->progress == LANDED && landing_time(traffic, write) <= view.landed;
}

// How far a write must get for `port` to be able to see it.
static Progress meeting_point(const Write *write, const Port *port) {
    return write->port && write->port->home == port->home ? IN_GROUP : LANDED;
}

// Moves a write on as far as the current read forces it to. What a wave has seen of another's stores, it may
// pass on.
static void press(Traffic *traffic, Write *write) {
    const Current *current = &traffic->current;
    if (write->issue.time == current->issue.time)
        return;
    if (!is_visible(traffic, write)) {
        write->misses += write->last_missed != current->issue.time && write->misses < PATIENCE;
        write->last_missed = current->issue.time;
        if (current->prompt || write->misses == PATIENCE || (write->atomic && current->atomic))
            write_advance(traffic, write, meeting_point(write, current->port));
        if (!is_visible(traffic, write))
            return;
    }
    if (write->lds && !current->atomic)
        return;
    if (current->passing != PASSES_NONE) {
        write_advance(traffic, write, current->passing == PASSES_ALL ? LANDED : IN_GROUP);
        write->fetched |= current->port->home->bit;
    } else if (write->port != current->port && !traffic->model.cumulative) {
        write_advance(traffic, write, IN_GROUP);
    }
}

uint32_t history_read(Traffic *traffic, MemoryLine *line, unsigned offset, unsigned size) {
    uint32_t word = 0;
    uint64_t mask = byte_mask(offset, size);
    memcpy(&word, line->bytes + offset, size);
    line->read |= mask;
    traffic->current.informs |= (line->written & mask) != 0;
    History writes = overlapping(line, mask);
    for (size_t i = 0; i < writes.count; i++)
        press(traffic, writes.items[i]);
    writes = overlapping(line, mask);
    const Write *newest = NULL;
    for (size_t i = 0; i < writes.count; i++) {
        const Write *write = writes.items[i];
        if (traffic->current.prompt || is_visible(traffic, write)) {
            word = overlay(word, write, offset, size);
            traffic->current.informs |= write->port != traffic->current.port;
        }
        if (!newest || write->issue.time > newest->issue.time)
            newest = write;
    }
    if (traffic->options->explains && !traffic->current.atomic)
        remember_reader(traffic, line, mask);
    if (newest && traffic->options->explains) {
        if (overlay(word, newest, offset, size) != word && !is_visible(traffic, newest))
            note_current(traffic, lack_of(traffic, newest), newest, offset);
        note_if_unparted(traffic, newest, offset);
    }
    return word;
}

// Where the near cache keeps order, a load is done by the time that another wave's store leaves it.
static bool is_pinned(const Port *port, const Request *load) {
    VEC_EACH (other, &port->home->ports)
        if (*other != port && (*other)->last_store > load->issue.time)
            return true;
    return false;
}

static bool may_overtake(const Write *write, const Port *port, const Request *load) {
    const CacheModel *model = &port->traffic->model;
    if (write->port == port || write->lds)
        return write->port != port || write->transfer;
    return !(model->keeps_order && write->port->home == port->home) &&
           !(model->cumulative && is_pinned(port, load));
}

uint32_t history_reread(Port *port, const Request *load, MemoryLine *line, unsigned offset, unsigned size,
                        uint32_t word) {
    History writes = overlapping(line, byte_mask(offset, size));
    Write *first = NULL;
    for (size_t i = 0; i < writes.count; i++) {
        Write *write = writes.items[i];
        if (write->issue.time <= load->issue.time)
            continue;
        if (!may_overtake(write, port, load))
            return word;
        if (!first && overlay(word, write, offset, size) != word)
            first = write;
    }
    if (!first)
        return word;
    write_advance(port->traffic, first, meeting_point(first, port));
    first->fetched |= port->home->bit;
    if (port->traffic->options->explains)
        note(port->traffic,
             (Disorder){LACKS_LOAD_WAIT, load->issue, first->issue, distance_to(first, port, load->phase),
                        first->lds, line->address + offset});
    return overlay(word, first, offset, size);
}

// ---- Writing

// A load into LDS may land ahead of its wave's earlier store, even where both happen to write the same.
static void note_overtaking(Traffic *traffic, const Write *store) {
    const Current *current = &traffic->current;
    if (traffic->run->overtaking.rule || current->prompt)
        return;
    const char *wait = counter_wait_text(traffic->arena, COUNTER_LGKM, 0, traffic->model.chip->generation);
    traffic->run->overtaking = (Breach){
        RULE_MEMORY_ORDER, "no wait for a store to LDS, within a wave",
        arena_printf(traffic->arena, "`%s` may write LDS ahead of the earlier `%s`: no `%s` parts them",
                     current->step->inst->text, store->issue.inst->text, wait),
        current->issue.site};
}

// Returns the write that the current instruction has already made to the line, if any.
static Write *meet_earlier_writes(Traffic *traffic, MemoryLine *line, uint64_t mask) {
    const Current *current = &traffic->current;
    History writes = overlapping(line, UINT64_MAX);
    Write *own = NULL;
    for (size_t i = 0; i < writes.count; i++) {
        Write *write = writes.items[i];
        if (write->issue.time == current->issue.time)
            own = write;
        if (write->issue.time == current->issue.time || !(write->mask & mask))
            continue;
        if (traffic->options->explains)
            note_if_unparted(traffic, write, lowest_one(mask));
        if (write->progress == LANDED || is_ahead(write, current->port, current->transfer))
            continue;
        if (write->lds && write->port == current->port && current->transfer)
            note_overtaking(traffic, write);
        if (current->prompt)
            write_advance(traffic, write, LANDED);
        else if (traffic->options->explains)
            note_current(traffic, lack_of(traffic, write), write, lowest_one(mask));
    }
    return own;
}

void history_write(Traffic *traffic, Request *request, MemoryLine *line, bool lds, unsigned offset,
                   unsigned size, uint32_t word) {
    const Current *current = &traffic->current;
    uint64_t mask = byte_mask(offset, size);
    if (traffic->options->explains)
        note_if_read_unparted(traffic, line, lds, mask);
    Write *write = meet_earlier_writes(traffic, line, mask);
    if (!write)
        request->writes = write =
            append(traffic, line,
                   &(Write){request->writes, line, current->port, current->issue,
                            .phase = current->port->home->phase, .holders = 2, .lds = lds,
                            .atomic = current->atomic, .transfer = current->transfer});
    write->mask |= mask;
    memcpy(write->bytes + offset, &word, size);
    traffic->last_write = current->issue.time;
}

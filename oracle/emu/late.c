// Counts each wave's accesses as the hardware does, and completes those that a wait covers.
#include "core/support/rng.h"
#include "oracle/emu/scheduler.h"
#include "oracle/emu/spaces.h"
#include "oracle/emu/traffic.h"

enum { SPIN_REPEATS = PATIENCE }; // a load that gives the same so many more times is taken to wait for a flag

Traffic *traffic_new(const Dispatch *dispatch) {
    const Emulator *emulator = dispatch->emulator;
    const Map *outside = dispatch->options->released_outside;
    if (dispatch->grid.wave_count == 1 && !emulator->has_transfers && !(outside && outside->count))
        return NULL;
    Traffic *traffic = ARENA_NEW(dispatch->arena, Traffic);
    *traffic = (Traffic){dispatch->arena,
                         cache_model(emulator->entry, emulator->launch.source, &emulator->launch.target),
                         dispatch->options,
                         dispatch->runs[0],
                         .outside_release = UINT64_MAX,
                         .has_outside = outside && outside->count};
    for (size_t i = 0; outside && i < outside->capacity; i++)
        if (outside->slots[i].value && outside->slots[i].key < GLOBAL_LIMIT)
            history_add_outside(traffic, memory_line(&traffic->run->seen.global, outside->slots[i].key, 0),
                                *(const uint64_t *)outside->slots[i].value);
    return traffic;
}

Home *home_new(Traffic *traffic, unsigned group_number) {
    Home *home = ARENA_NEW(traffic->arena, Home);
    home->bit = UINT64_C(1) << group_number % 64;
    return home;
}

Port *port_new(Traffic *traffic, Home *home) {
    Port *port = ARENA_NEW(traffic->arena, Port);
    port->traffic = traffic;
    port->home = home;
    port->near = traffic->model.shares_near ? &home->near : &port->own_near;
    VEC_PUSH(traffic->arena, &home->ports, port);
    return port;
}

// ---- Completing

// It takes along the stores that are ahead of it in its queue. Landing one may complete another write-back.
static void write_back(Port *port, Time issued) {
    Traffic *traffic = port->traffic;
    Home *home = port->home;
    complete_predecessors(port, false, issued);
    home->write_backs++;
    for (size_t i = 0; i < home->dirty.count; i++)
        if (home->dirty.items[i]->issue.time < issued)
            write_advance(traffic, home->dirty.items[i], LANDED);
    if (--home->write_backs)
        return;
    size_t kept = 0;
    VEC_EACH (write, &home->dirty) {
        if ((*write)->progress == LANDED)
            write_release(traffic, *write);
        else
            home->dirty.items[kept++] = *write;
    }
    home->dirty.count = kept;
}

static void note_if_hasty(Port *port) {
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++) {
        for (const Request *request = port->queues[counter].first; request; request = request->next) {
            if (request->informs) {
                port->hasty_invalidate = port->traffic->clock;
                port->unawaited = counter;
            }
        }
    }
}

static void renew(View *cache, View view) {
    *cache = (View){GREATER(cache->in_group, view.in_group), GREATER(cache->landed, view.landed)};
}

// A cache fills again at once from the next one, which may itself be stale.
static void act_on_caches(Port *port, const Issue *issue, Time informed) {
    Traffic *traffic = port->traffic;
    Home *home = port->home;
    unsigned actions = cache_actions(&traffic->model, issue->inst);
    if (actions & WRITES_BACK)
        write_back(port, issue->time);
    if (actions & INVALIDATES_FAR)
        home->far = GREATER(home->far, informed);
    View view = {informed, traffic->model.has_far ? home->far : informed};
    if (actions & INVALIDATES_NEAR)
        renew(port->near, view);
    if (actions & INVALIDATES_SCALAR)
        renew(&home->scalar, view);
    if (actions & (INVALIDATES_NEAR | INVALIDATES_FAR) && traffic->options->explains)
        note_if_hasty(port);
}

static void perform_writes(Traffic *traffic, const Request *request) {
    for (Write *write = request->writes; write; write = write->next)
        write_advance(traffic, write, request->passing == PASSES_ALL ? LANDED : IN_GROUP);
}

static void complete_first(Port *port, Counter counter) {
    Traffic *traffic = port->traffic;
    Queue *queue = &port->queues[counter];
    Request *request = queue->first;
    queue->first = request->next;
    if (request->reads_global && traffic->outside_release == UINT64_MAX)
        traffic->outside_release = ++traffic->clock;
    perform_writes(traffic, request);
    for (Write *write = request->writes, *next; write; write = next) {
        next = write->next;
        write_release(traffic, write);
    }
    if (request->informs || request->reads_global)
        port->informed = traffic->clock;
    act_on_caches(port, &request->issue, request->informed);
    request->next = traffic->spare_requests;
    traffic->spare_requests = request;
}

static void complete_before(Port *port, Counter counter, Time time) {
    while (port->queues[counter].first && port->queues[counter].first->issue.time < time)
        complete_first(port, counter);
}

// A store that waits for another wave's does not wait for that wave's loads into LDS.
static void push_stores(Port *port, Time time) {
    if (port->pushed >= time)
        return;
    for (Request *request = port->queues[COUNTER_VM].first; request && request->issue.time < time;
         request = request->next)
        if (request->writes && !request->writes->lds)
            perform_writes(port->traffic, request);
    port->pushed = time;
}

void complete_predecessors(Port *port, bool lds, Time issued) {
    if (lds) {
        complete_before(port, COUNTER_LGKM, issued);
    } else if (port->traffic->model.cumulative) {
        VEC_EACH (other, &port->home->ports)
            if (*other != port)
                push_stores(*other, issued);
    }
}

// The compiler lets such code through, and leaves out the waits for LDS.
static void refuse_if_split(Machine *machine) {
    if (machine->port->traffic->model.is_split && machine->dispatch->grid.group_waves > 1)
        machine_stop(machine, RUN_UNSUPPORTED,
                     "LDS or a barrier with tgsplit, where the hardware has neither");
}

static MemoryLine *line_at(Machine *machine, uint64_t address) {
    bool lds = address >= SHARED_APERTURE;
    if (lds)
        refuse_if_split(machine);
    return memory_line(lds ? machine->lds : machine->global, lds ? address - SHARED_APERTURE : address, 0);
}

// Only a load that was pending when its wave let others go on can meet a store that the program puts after
// it.
static void reread(Machine *machine, Request *load) {
    Port *port = machine->port;
    const EmuOptions *options = machine->options;
    if (port->last_signal <= load->issue.time || port->traffic->last_write <= load->issue.time ||
        options->all_prompt || options->prompt_access == load->step->inst)
        return;
    VEC_EACH (early, &load->words) {
        const MemoryAccess *access = load->step->access;
        uint32_t word = history_reread(port, load, line_at(machine, early->address),
                                       early->address % MEMORY_LINE, LESSER(access->size, 4), early->word);
        load->informs |= word != early->word;
        if (word != early->word && *early->reg == early->held)
            *early->reg = extend_loaded(access, word, early->held);
    }
}

static bool is_covered(const Queue *queue, unsigned left) {
    return queue->first && queue->first->serial + left <= queue->counted;
}

// Rereading may force this queue's own stores, and so the load too.
static void wait_for(Machine *machine, Counter counter, unsigned left) {
    Queue *queue = &machine->port->queues[counter];
    while (is_covered(queue, left)) {
        Request *first = queue->first;
        reread(machine, first);
        if (queue->first == first)
            complete_first(machine->port, counter);
    }
}

// ---- Issuing

static Generation generation_of(const Machine *machine) {
    return machine->emulator->chip->generation;
}

// A full counter holds the wave up.
static void count(Machine *machine, Counter counter) {
    machine->port->queues[counter].counted++;
    wait_for(machine, counter, counter_limit(counter, generation_of(machine)));
}

// A flat access counts twice. Each counter then answers for one kind of memory.
static Request *current_request(Machine *machine, bool lds) {
    Traffic *traffic = machine->port->traffic;
    Current *current = &traffic->current;
    if (current->requests[lds])
        return current->requests[lds];
    Request *request = traffic->spare_requests ? traffic->spare_requests : ARENA_NEW(traffic->arena, Request);
    traffic->spare_requests = request->next;
    Counter counter =
        lds && !current->transfer ? COUNTER_LGKM : inst_counter(current->step->inst, generation_of(machine));
    Queue *queue = &machine->port->queues[counter];
    *request = (Request){NULL,
                         current->step,
                         current->issue,
                         queue->counted,
                         machine->port->home->phase,
                         .informed = machine->port->informed,
                         .passing = current->passing,
                         .words = request->words};
    request->words.count = 0;
    *(queue->first ? &queue->last->next : &queue->first) = request;
    return current->requests[lds] = queue->last = request;
}

static void begin_wait(Machine *machine, const Inst *inst) {
    uint8_t waits[COUNTER_COUNT];
    inst_waits(inst, generation_of(machine), waits);
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        if (waits[counter] != NO_WAIT)
            wait_for(machine, counter, waits[counter]);
    enum { VM_VSRC = 0x1c };
    if (machine->options->lds_keeps_order && machine->port->traffic->model.keeps_order &&
        inst->is.opcode == OPC_S_WAIT_ALU && !(inst_immediate(inst) & VM_VSRC))
        wait_for(machine, COUNTER_LGKM, 0);
}

bool late_is_too_late(const Machine *machine, const Inst *wait) {
    uint8_t waits[COUNTER_COUNT];
    inst_waits(wait, generation_of(machine), waits);
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++) {
        const Queue *queue = &machine->port->queues[counter];
        if (waits[counter] != NO_WAIT && is_covered(queue, waits[counter]) &&
            queue->first->issue.time < machine->port->last_signal)
            return true;
    }
    return false;
}

// Scalar loads come back in any order, so they prove nothing of what shares their counter.
static bool is_counted(const Inst *inst) {
    return inst->is.family != FAMILY_SMEM && inst->is.form != INST_INVALIDATE &&
           inst->is.form != INST_PREFETCH;
}

void late_begin_step(Machine *machine, const EmuStep *step) {
    const Inst *inst = step->inst;
    Family family = inst->is.family;
    Port *port = machine->port;
    Traffic *traffic = port->traffic;
    if (inst->is.form == INST_WAIT)
        begin_wait(machine, inst);
    if (family != FAMILY_SMEM && family != FAMILY_DS && (family < FAMILY_BUFFER || family > FAMILY_SCRATCH))
        return;
    if (is_counted(inst))
        count(machine, inst_counter(inst, generation_of(machine)));
    if (family == FAMILY_FLAT && is_counted(inst))
        count(machine, COUNTER_LGKM);
    Issue issue = {inst, machine->site, machine->number, (unsigned)traffic->run->schedule.count,
                   ++traffic->clock};
    traffic->current =
        (Current){step,
                  port,
                  issue,
                  cache_passing(&traffic->model, inst),
                  cache_passing_to_others(&traffic->model, inst),
                  .scalar = family == FAMILY_SMEM,
                  .atomic = inst_has(inst, IS_ATOMIC),
                  .transfer = step->run == run_transfer,
                  .prompt = machine->options->all_prompt || machine->options->prompt_access == inst};
    if (cache_acts_late(&traffic->model, inst))
        current_request(machine, false);
    else
        act_on_caches(port, &issue, port->informed);
}

static bool is_spinning(Machine *machine, uint64_t digest) {
    __typeof__(&machine->port->polls[0]) poll = &machine->port->polls[machine->next % POLL_SLOTS];
    poll->repeats = poll->digest == digest ? poll->repeats + 1 : 0;
    poll->digest = digest;
    return poll->repeats && poll->repeats % SPIN_REPEATS == 0;
}

bool late_end_step(Machine *machine) {
    Current *current = &machine->port->traffic->current;
    if (!current->step)
        return false;
    current->step = NULL;
    return current->digest && is_spinning(machine, current->digest);
}

// Nothing says when a scalar load is done, so it counts as done at once.
static void note_read(Machine *machine, uint64_t address, uint32_t word, bool informs) {
    Traffic *traffic = machine->port->traffic;
    Current *current = &traffic->current;
    if (current->scalar && current->passing == PASSES_NONE)
        return;
    current->digest = scramble(current->digest + address) + word;
    if (informs && current->scalar)
        machine->port->informed = traffic->clock;
    else if (informs)
        current_request(machine, is_lds(address))->informs = true;
}

void late_note_own_read(Machine *machine, uint64_t address, uint32_t word) {
    note_read(machine, address, word, true);
}

uint32_t late_read(Machine *machine, uint64_t address, unsigned size) {
    Traffic *traffic = machine->port->traffic;
    uint32_t word = history_read(traffic, line_at(machine, address), address % MEMORY_LINE, size);
    if (!is_lds(address) && !traffic->current.scalar && traffic->has_outside)
        current_request(machine, false)->reads_global = true;
    note_read(machine, address, word, traffic->current.informs);
    return word;
}

void late_note_load(Machine *machine, uint64_t address, uint32_t word, uint32_t *reg) {
    unsigned size = LESSER(machine->port->traffic->current.step->access->size, 4);
    if ((address >= GLOBAL_LIMIT && !is_lds(address)) || address % MEMORY_LINE + size > MEMORY_LINE)
        return;
    Request *request = current_request(machine, is_lds(address));
    EarlyWord early = {address, .word = word, .held = *reg};
    early.reg = reg;
    VEC_PUSH(machine->arena, &request->words, early);
}

static void note_store(Port *port, bool lds) {
    const Current *current = &port->traffic->current;
    port->last_signal = current->issue.time;
    if (!lds)
        port->last_store = current->issue.time;
    port->stores += !current->atomic;
}

void late_write(Machine *machine, uint64_t address, uint32_t word, unsigned size) {
    bool lds = address >= SHARED_APERTURE;
    note_store(machine->port, lds);
    history_write(machine->port->traffic, current_request(machine, lds), line_at(machine, address), lds,
                  address % MEMORY_LINE, size, word);
}

void late_note_own_write(Machine *machine) {
    note_store(machine->port, false);
    complete_predecessors(machine->port, false, machine->port->last_store);
}

// ---- The life of a wave

void late_note_arrival(Machine *machine) {
    refuse_if_split(machine);
    machine->port->last_signal = ++machine->port->traffic->clock;
}

void late_note_barrier(Home *home) {
    home->phase++;
    VEC_EACH (port, &home->ports)
        (*port)->informed = (*port)->traffic->clock;
}

uint64_t late_stores(const Machine *machine) {
    return machine->port->stores;
}

// Its stores to global memory stay in flight, since one may overtake another.
void late_end_wave(Machine *machine) {
    complete_before(machine->port, COUNTER_LGKM, UINT64_MAX);
}

void late_close(Traffic *traffic, Memory *memory) {
    VEC_EACH (line, &memory->lines)
        history_close(traffic, *line);
}

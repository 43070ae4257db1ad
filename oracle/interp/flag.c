// Waiting for a flag: a loop that does nothing but read one atomic location, until it likes the value.
//
// Any other atomic read that races is open. A wait is defined if it ends at the same write in every schedule.
// So it is shown each value that it could see, in turn, and must not leave before the last; and a write that
// comes after it has left is a race, like any write to what another has read.
#include "core/support/hash.h"
#include "oracle/interp/order.h"

enum { MOST_WRITES = 1024 }; // that a flag may have had

typedef struct {
    Footprint footprint;
    Scalar operand, value;
    bool follows_all; // the writes before it
} Write;

// An atomic location, since it was last written in any other way.
typedef struct {
    unsigned width;
    Scalar initial;
    VEC(Write) writes;
    const Visit *last_visit;
    // What its release sequence carries, and to which group if only so far.
    News to_agent, to_group;
    unsigned group;
    bool overflowed;
} Flag;

struct Wait {
    const Step *load;
    uint64_t begun, early;  // the lanes that have read it, and those whose last read was of no last write
    size_t next[MAX_LANES]; // how many writes a lane's next read sees
    Access places[MAX_LANES];
};

// Finding waits.

static bool is_idle(const IrValue *inst) {
    return inst->op == IR_FENCE || inst->op == IR_S_SLEEP ||
           (inst->op != IR_PHI && inst->op != IR_CALL && inst->op != IR_ALLOCA &&
            !ir_op_has(inst->op, OP_EFFECT | OP_READS | OP_WAVE));
}

static Step *awaited_load(const Routine *routine, Block *header, size_t *block_count) {
    const IrCfg *cfg = routine->cfg;
    const IrLoop *loop = cfg->info[header->block->id].loop;
    Step *load = NULL;
    Block *block = header;
    for (; block < routine->blocks + cfg->order.count && ir_loop_contains(cfg, loop, block->block); block++) {
        for (Step *step = block->steps; step < block->steps + block->step_count - 1; step++) {
            if (step->inst->op == IR_LOAD && scope_of(step->inst) >= WITHIN_GROUP &&
                step->result.count == 1 && block == header && !load)
                load = step;
            else if (!is_idle(step->inst) || cfg->info[block->block->id].loop != loop)
                return NULL;
        }
    }
    *block_count = (size_t)(block - header);
    return load;
}

void find_waits(Interpreter *interpreter, Routine *routine) {
    for (Block *block = routine->blocks; block < routine->blocks + routine->cfg->order.count; block++) {
        const IrLoop *loop = routine->cfg->info[block->block->id].loop;
        size_t count = 0;
        Step *load = loop && routine->cfg->reducible && loop->header == block->block
                         ? awaited_load(routine, block, &count)
                         : NULL;
        if (!load)
            continue;
        Wait *wait = ARENA_NEW(interpreter->arena, Wait);
        wait->load = load;
        load->handler = step_wait;
        interpreter->has_waits = true;
        while (count--)
            block[count].wait = wait;
    }
}

// Writing.

static Flag *flag_at(Wave *wave, const Access *place) {
    uint64_t key = hash_pair((uintptr_t)place->memory, place->address);
    Flag *flag = map_get(&wave->dispatch->flags, key);
    if (!flag)
        map_put(wave->arena, &wave->dispatch->flags, key, flag = ARENA_NEW(wave->arena, Flag));
    const Footprint *last = shadow_footprints(place)->writes;
    if (flag->width != place->width || !last || last->visit != flag->last_visit)
        *flag = (Flag){place->width, shadow_peek(place), .last_visit = last ? last->visit : NULL};
    return flag;
}

void flag_write(Wave *wave, const Step *step, const Access *place, Scalar operand, Scalar value) {
    if (!wave->interpreter->has_waits || !place->visit)
        return;
    Flag *flag = flag_at(wave, place);
    Write write = {{NULL, place->visit, lane_bit(place->lane), ALL_OF_WORD, place->update},
                   operand,
                   value,
                   !shadow_rival_write(place)};
    flag->overflowed |= flag->writes.count == MOST_WRITES;
    if (!flag->overflowed)
        VEC_PUSH(wave->arena, &flag->writes, write);
    flag->last_visit = place->visit;
    if (step->inst->op == IR_STORE)
        flag->to_agent = (News){0};
    if (step->inst->op == IR_STORE || flag->group != wave->place.group_number)
        flag->to_group = (News){0};
    flag->group = wave->place.group_number;
    flag->to_agent = news_join(wave->arena, flag->to_agent, order_published(wave, step, place, WITHIN_AGENT));
    flag->to_group = news_join(wave->arena, flag->to_group, order_published(wave, step, place, WITHIN_GROUP));
    wave->signallers &= wave->active;
    wave->dispatch->moves++;
}

// Reading.

void flag_read(Wave *wave, const Step *step, const Access *places) {
    uint64_t unwritten = 0;
    EACH_LANE (lane, scope_of(step->inst) == WITHIN_AGENT ? wave->active : 0)
        if (places[lane].memory == wave->global && !shadow_footprints(&places[lane])->writes)
            unwritten |= lane_bit(lane);
    order_hear_outsider(wave, step, unwritten);
}

static size_t first_unordered(const Flag *flag, const Access *place) {
    size_t first = 0;
    while (first < flag->writes.count && footprint_is_ordered(&flag->writes.items[first].footprint, place))
        first++;
    return first;
}

// Whether the location goes through the same values in every schedule, and ends at the same write.
static bool has_one_history(const Flag *flag, size_t first) {
    bool in_order = true, alike = true;
    for (const Write *write = flag->writes.items + first; write < flag->writes.items + flag->writes.count;
         write++) {
        const Write *model = &flag->writes.items[first];
        in_order &= write->follows_all;
        alike &= write->footprint.update && write->footprint.update != UNIQUE_UPDATE &&
                 write->footprint.update == model->footprint.update &&
                 write->footprint.visit->inst->atomic_op == model->footprint.visit->inst->atomic_op &&
                 write->operand.certainty == VALUE_EXACT && write->operand.bits == model->operand.bits;
    }
    return !flag->overflowed && (in_order || alike);
}

// A write that the wait cannot tell apart from the others, or NULL.
static const Visit *stray_write(const Flag *flag, const Access *place) {
    size_t first = first_unordered(flag, place);
    for (unsigned done = 0; done < place->width; done += 8 * WORD) {
        Access word = *place;
        word.address += done / 8;
        EACH_RIVAL(rival, shadow_footprints(&word)->writes, place, ALL_OF_WORD)
        if (first == flag->writes.count || rival->visit->wave == place->visit->wave ||
            !visits_are_atomic(rival->visit, place->visit) || !has_one_history(flag, first))
            return rival->visit;
    }
    return NULL;
}

void step_wait(Wave *wave, Step *step) {
    Wait *wait = block_of(wave->routine, step->inst->parent)->wait;
    if (!resolve_operand(wave, step, 0, step->inst->type, wait->places))
        return;
    uint64_t moving = 0;
    EACH_LANE (lane, wave->active) {
        Access *place = &wait->places[lane];
        place->width = step->result.leaves->width;
        const Flag *flag = flag_at(wave, place);
        if (!has_lane(wait->begun, lane))
            wait->next[lane] = place->visit ? first_unordered(flag, place) : 0;
        moving |= (uint64_t)(wait->next[lane] <= flag->writes.count) << lane;
    }
    if (!moving) {
        wave_block(wave, "a wait for a flag that nobody sets");
        return;
    }
    wait->begun |= wave->active;
    wait->early &= ~wave->active;
    EACH_LANE (lane, wave->active) {
        const Flag *flag = flag_at(wave, &wait->places[lane]);
        size_t seen = LESSER(wait->next[lane], flag->writes.count);
        Scalar value = seen ? flag->writes.items[seen - 1].value : flag->initial;
        leaf_set(step->result.leaves, lane, scalar_as(value, step->result.leaves->format));
        wait->early |= (uint64_t)(seen < flag->writes.count) << lane;
        wait->next[lane] = seen + 1;
    }
}

void wait_reset(Wait *wait) {
    wait->begun = 0;
}

// Returns why the wait is undefined, or NULL.
static const char *finish_wait(Wave *wave, const Wait *wait, unsigned lane) {
    const Access *place = &wait->places[lane];
    const Flag *flag = flag_at(wave, place);
    const Visit *stray = stray_write(flag, place);
    if (stray)
        return describe_race(wave->arena, stray, place->visit);
    if (has_lane(wait->early, lane))
        return "a wait that may end at one of several writes";
    if (shadow_rival_write(place) && !has_lane(wave->signallers, lane))
        return "a wait that may keep other lanes of its wave from signalling";
    shadow_load(place, &(Scalar){0});
    order_receive(wave, wait->load, place, WITHIN_AGENT, flag->to_agent);
    if (flag->group == wave->place.group_number)
        order_receive(wave, wait->load, place, WITHIN_GROUP, flag->to_group);
    if (place->memory == wave->global && !shadow_footprints(place)->writes &&
        scope_of(wait->load->inst) == WITHIN_AGENT)
        order_hear_outsider(wave, wait->load, lane_bit(lane));
    return NULL;
}

void wait_leave(Wave *wave, Wait *wait, uint64_t lanes) {
    wait->begun &= ~lanes;
    EACH_LANE (lane, lanes) {
        const char *fault = finish_wait(wave, wait, (unsigned)lane);
        if (fault)
            wave_undefined(wave, wait->load, fault);
    }
}

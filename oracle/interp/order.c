#include "oracle/interp/order.h"

// A release, as one lane remembers it: what it knew of others, and how far its own work had come.
typedef struct {
    const Clock *known;
    unsigned tick; // 0 if there has been none
} Release;

struct LaneOrder {
    const Clock *known[ORDERED_KINDS][MAX_LANES];
    // By the distance of the other side.
    Release released[ORDERED_KINDS][SYNC_SCOPES][MAX_LANES];
    const Clock *heard[ORDERED_KINDS][SYNC_SCOPES][MAX_LANES];
};

static LaneOrder *order_of(Wave *wave) {
    if (!wave->order)
        wave->order = ARENA_NEW(wave->arena, LaneOrder);
    return wave->order;
}

SyncScope scope_of(const IrValue *inst) {
    static const struct {
        const char *name;
        SyncScope scope;
    } narrow[] = {{"singlethread", WITHIN_ITEM},
                  {"wavefront", WITHIN_WAVE},
                  {"workgroup", WITHIN_GROUP},
                  {"cluster", WITHIN_GROUP}};
    if (inst->ordering < ORDER_MONOTONIC)
        return WITHIN_ITEM;
    for (size_t i = 0; inst->scope && i < COUNT_OF(narrow); i++)
        if (starts_with(inst->scope, narrow[i].name))
            return narrow[i].scope;
    return WITHIN_AGENT;
}

static bool releases(const IrValue *inst) {
    return inst->ordering >= ORDER_RELEASE && inst->op != IR_LOAD;
}

static bool acquires(const IrValue *inst) {
    return inst->ordering == ORDER_ACQUIRE || inst->ordering >= ORDER_ACQ_REL;
}

static bool is_for_one_space(const IrValue *inst) {
    return inst->scope && ends_with(inst->scope, "one-as");
}

// `access` is NULL for a fence.
static bool orders(const IrValue *inst, const Access *access, OrderedKind kind) {
    if (access && is_for_one_space(inst) && access->in_lds != (kind == ORDERS_LDS))
        return false;
    return !(inst->spared & (kind == ORDERS_LDS ? IR_SPARES_LDS : IR_SPARES_GLOBAL));
}

// Nothing that others may write is reached through a noalias argument.
static bool may_be_written_outside(const Wave *wave, const IrValue *load) {
    if (load->op != IR_LOAD || load->ordering || (load->flags & IR_INVARIANT) ||
        wave->routine != wave->interpreter->entry)
        return false;
    const IrValue *pointer = load->operands.items[0];
    while (pointer->op == IR_GEP || pointer->op == IR_ADDRSPACECAST)
        pointer = pointer->operands.items[0];
    return pointer->op == IR_ARG && !(pointer->flags & (IR_NOALIAS | IR_BYREF));
}

void order_stamp(Wave *wave, const Step *step, Access *access) {
    if (!wave->visit || wave->visit->inst != step->inst || wave->visit->tick != wave->tick) {
        wave->visit = ARENA_NEW(wave->arena, Visit);
        *wave->visit = (Visit){step->inst, wave->number,         wave->place.group_number,
                               wave->tick, scope_of(step->inst), &wave->dispatch->first->races};
    }
    access->visit = wave->visit;
    access->known = wave->order ? wave->order->known[access->in_lds][access->lane] : NULL;
    access->follows_outsider = has_lane(wave->after_outsider, access->lane) && !access->constant &&
                               may_be_written_outside(wave, step->inst);
}

News news_join(Arena *arena, News a, News b) {
    for (OrderedKind kind = 0; kind < ORDERED_KINDS; kind++)
        a.clocks[kind] = clock_join(arena, a.clocks[kind], b.clocks[kind]);
    return a;
}

// Neighbouring lanes mostly hold the same clock, and so get the same sum.
static void join_each(Arena *arena, const Clock **clocks, uint64_t lanes, const Clock *const *others,
                      const Clock *common) {
    const Clock *a = NULL, *b = NULL, *sum = NULL;
    EACH_LANE (lane, lanes) {
        const Clock *other = others ? others[lane] : common;
        if (clocks[lane] != a || other != b)
            sum = clock_join(arena, a = clocks[lane], b = other);
        clocks[lane] = sum;
    }
}

static const Clock *clock_of_release(const Wave *wave, Release release, uint64_t lanes) {
    return release.tick ? clock_join(wave->arena, release.known,
                                     clock_of(wave->arena, (Past){wave->number, release.tick, lanes}))
                        : NULL;
}

News order_released(Wave *wave, uint64_t lanes, SyncScope distance) {
    News news = {0};
    for (OrderedKind kind = 0; wave->order && kind < ORDERED_KINDS; kind++) {
        const Release *each = wave->order->released[kind][distance];
        for (uint64_t rest = lanes, alike = 0; rest; rest &= ~alike, alike = 0) {
            Release release = each[first_lane(rest)];
            EACH_LANE (lane, rest)
                alike |= (uint64_t)(each[lane].known == release.known && each[lane].tick == release.tick)
                         << lane;
            news.clocks[kind] =
                clock_join(wave->arena, news.clocks[kind], clock_of_release(wave, release, alike));
        }
    }
    return news;
}

News order_published(Wave *wave, const Step *step, const Access *access, SyncScope distance) {
    if (scope_of(step->inst) < distance)
        return (News){0};
    uint64_t lane = lane_bit(access->lane);
    News news = order_released(wave, lane, distance);
    for (OrderedKind kind = 0; releases(step->inst) && kind < ORDERED_KINDS; kind++)
        if (orders(step->inst, access, kind))
            news.clocks[kind] = clock_of_release(
                wave, (Release){order_of(wave)->known[kind][access->lane], wave->tick}, lane);
    return news;
}

void order_end_tick(Wave *wave, const Step *step) {
    wave->tick += releases(step->inst);
}

void order_hear(Wave *wave, uint64_t lanes, SyncScope distance, News news) {
    for (OrderedKind kind = 0; kind < ORDERED_KINDS; kind++)
        if (news.clocks[kind])
            join_each(wave->arena, order_of(wave)->heard[kind][distance], lanes, NULL, news.clocks[kind]);
}

void order_receive(Wave *wave, const Step *step, const Access *access, SyncScope distance, News news) {
    if (scope_of(step->inst) < distance)
        return;
    order_hear(wave, lane_bit(access->lane), distance, news);
    for (OrderedKind kind = 0; acquires(step->inst) && kind < ORDERED_KINDS; kind++)
        if (orders(step->inst, access, kind))
            join_each(wave->arena, order_of(wave)->known[kind], lane_bit(access->lane), NULL,
                      news.clocks[kind]);
}

static bool acquires_from_outside(const IrValue *inst) {
    return acquires(inst) && scope_of(inst) == WITHIN_AGENT && orders(inst, NULL, ORDERS_GLOBAL);
}

void order_hear_outsider(Wave *wave, const Step *step, uint64_t lanes) {
    wave->heard_outsider |= lanes;
    wave->after_outsider |= acquires_from_outside(step->inst) ? lanes : 0;
}

// A fence for one address space pairs with no barrier. We let it order only the lanes of one wave.
void step_fence(Wave *wave, Step *step) {
    const IrValue *fence = step->inst;
    LaneOrder *order = order_of(wave);
    SyncScope reach = is_for_one_space(fence) ? LESSER(scope_of(fence), WITHIN_WAVE) : scope_of(fence);
    for (OrderedKind kind = 0; kind < ORDERED_KINDS; kind++) {
        uint64_t lanes = orders(fence, NULL, kind) ? wave->active : 0;
        for (SyncScope distance = WITHIN_WAVE; acquires(fence) && distance <= reach; distance++)
            join_each(wave->arena, order->known[kind], lanes, order->heard[kind][distance], NULL);
        for (SyncScope distance = WITHIN_WAVE; releases(fence) && distance <= reach; distance++)
            EACH_LANE (lane, lanes)
                order->released[kind][distance][lane] = (Release){order->known[kind][lane], wave->tick};
    }
    wave->after_outsider |= acquires_from_outside(fence) ? wave->heard_outsider & wave->active : 0;
    order_end_tick(wave, step);
}

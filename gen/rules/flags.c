// Values that are passed by a release and an acquire of a flag.
#include "gen/rules/boards.h"

typedef struct {
    Board data, flags;
    bool across_groups;
    IrValue *token;           // what a flag holds once it is set. Memory is most unlikely to start so
    IrValue *group, *partner; // whose flag is awaited
    IrValue *own;             // the index of the flag that is set
    bool acquires;            // the load does, and not a fence after it
} Handshake;

static IrValue *atomically(Gen *g, IrValue *access, IrOrdering ordering, const char *scope) {
    access->ordering = ordering != ORDER_MONOTONIC && chance(g, 15) ? ORDER_SEQ_CST : ordering;
    access->scope = scope;
    return access;
}

// An operation for one address space orders the data only if it lies with the flag.
static const char *flag_scope(Gen *g, const Handshake *shake, const IrValue *flag) {
    const char *scope = wide_scope(g, shake->across_groups);
    if (flag->type.space != shake->data.base->type.space || chance(g, 85))
        return scope;
    return scope ? arena_printf(g->arena, "%s-one-as", scope) : "one-as";
}

static void set_flag(Gen *g, void *context) {
    const Handshake *shake = context;
    IrValue *flag = board_cell(g, &shake->flags, group_id(g), shake->own), *write;
    bool fenced = chance(g, 40);
    if (fenced)
        fence_board(g, &shake->data, ORDER_RELEASE, wide_scope(g, shake->across_groups));
    if (chance(g, 70)) {
        write = emit_store(g, shake->token, flag, 4);
    } else {
        write = EMIT(g, IR_ATOMICRMW, IR_I32, flag, shake->token);
        write->atomic_op = RMW_XCHG;
        mark_used(g, mark_open(g, write));
    }
    atomically(g, write, fenced ? ORDER_MONOTONIC : ORDER_RELEASE,
               fenced ? wide_scope(g, shake->across_groups) : flag_scope(g, shake, flag));
}

static IrValue *poll_flag(Gen *g, void *context) {
    const Handshake *shake = context;
    IrValue *flag = board_cell(g, &shake->flags, shake->group, shake->partner);
    const char *scope = shake->acquires ? flag_scope(g, shake, flag) : wide_scope(g, shake->across_groups);
    IrValue *value = atomically(g, emit_load(g, IR_I32, flag, 4),
                                shake->acquires ? ORDER_ACQUIRE : ORDER_MONOTONIC, scope);
    if (chance(g, 20) && available(g, IR_S_SLEEP, IR_VOID))
        EMIT(g, IR_S_SLEEP, IR_VOID, word(g, 1));
    return compare(g, ICMP_EQ, value, shake->token);
}

static void await_flag(Gen *g, void *context) {
    const Handshake *shake = context;
    repeat_until(g, poll_flag, context);
    if (!shake->acquires)
        fence_board(g, &shake->data, ORDER_ACQUIRE, wide_scope(g, shake->across_groups));
}

// A lane that waits for its own wave may never let that wave set the flag.
static IrValue *same_lane_of_other_wave(Gen *g) {
    IrValue *moved = binary_const(g, IR_ADD, item_id(g), wave_size(g));
    return binary_const(g, IR_UREM, moved, group_items(g));
}

// Each group's first work-item speaks and listens for the others.
static IrValue *shake_by_leaders(Gen *g, Handshake *shake) {
    IrValue *leads = compare(g, ICMP_EQ, item_id(g), word(g, 0));
    shake->own = shake->partner = word(g, 0);
    share_board(g, &shake->data);
    branch_between(g, leads, set_flag, NULL, shake);
    if (chance(g, 50)) {
        branch_between(g, leads, await_flag, NULL, shake);
        share_board(g, &shake->data);
    } else {
        emit(g, IR_S_BARRIER, IR_VOID, NULL, 0);
        await_flag(g, shake);
    }
    return some_partner(g, true);
}

static IrValue *shake_one_by_one(Gen *g, Handshake *shake) {
    shake->own = item_id(g);
    shake->partner = shake->across_groups ? some_partner(g, true) : same_lane_of_other_wave(g);
    set_flag(g, shake);
    maybe_add_filler(g);
    await_flag(g, shake);
    return shake->partner;
}

bool add_handshake(Gen *g) {
    unsigned items = group_items(g), groups = (unsigned)shape_group_count(&g->launch);
    bool has_whole_waves = items > wave_size(g) && items % wave_size(g) == 0;
    if (!has_group(g) || !may_use_barrier(g) || (groups == 1 && !has_whole_waves))
        return false;
    Handshake shake = {.across_groups = groups > 1 && (!has_whole_waves || chance(g, 80))};
    IrType type = traded_type(g);
    shake.data = board_new(g, type, items, !shake.across_groups && chance(g, 50));
    shake.flags = board_new(g, IR_I32, items, !shake.across_groups && chance(g, 50));
    shake.token = word(g, (uint32_t)rng_next(&g->rng) | 0x10100);
    shake.acquires = chance(g, 55);
    shake.group = group_id(g);
    if (shake.across_groups)
        shake.group = binary_const(g, IR_UREM, binary_const(g, IR_ADD, shake.group, 1), groups);
    if (is_in_lds(&shake.flags)) {
        board_store(g, &shake.flags, item_id(g), word(g, 0));
        share_board(g, &shake.flags);
    }
    // Reading its own cell brings the line into the caches, with its neighbours' old values.
    IrValue *old =
        !is_in_lds(&shake.data) && chance(g, 60) ? board_load(g, &shake.data, group_id(g), item_id(g)) : NULL;
    board_store(g, &shake.data, item_id(g), traded_value(g, type, old));
    maybe_add_filler(g);
    IrValue *source =
        shake.across_groups && chance(g, 40) ? shake_by_leaders(g, &shake) : shake_one_by_one(g, &shake);
    maybe_add_filler(g);
    observe(g, board_load(g, &shake.data, shake.group, source));
    return true;
}

// A flag that only someone outside the launch sets, with the data that it guards.

typedef struct {
    IrValue *base;
    bool acquired;
} Inbox;

static void read_inbox(Gen *g, void *context) {
    const Inbox *inbox = context;
    if (!inbox->acquired)
        emit_fence(g, chance(g, 80) ? ORDER_ACQUIRE : ORDER_SEQ_CST, wide_scope(g, true));
    IrType type = traded_type(g);
    IrValue *data = offset_by(g, inbox->base, 256 + 16 * below(g, 16));
    // LLVM reads a uniform address through the scalar cache, which would swamp a campaign.
    observe(g, emit_load(g, type, chance(g, 12) ? data : element_at(g, type, data, item_id(g)),
                         natural_alignment(type)));
}

bool add_inbox(Gen *g) {
    enum { INBOX_BYTES = 1 << 15 };
    if (g->function->stage == STAGE_CALLABLE)
        return false;
    IrValue *base = argument_named(g, ir_pointer_type(SPACE_GLOBAL), true, "inbox");
    Inbox inbox = {offset_by(g, base, INBOX_BYTES * below(g, 16)), chance(g, 50)};
    IrValue *flag = emit_load(g, IR_I32, inbox.base, 4);
    atomically(g, flag, inbox.acquired ? ORDER_ACQUIRE : ORDER_MONOTONIC, wide_scope(g, true));
    branch_between(g, compare(g, ICMP_NE, flag, word(g, 0)), read_inbox, NULL, &inbox);
    return true;
}

// Branches and loops. All of them end after a few iterations.
#include "gen/generator.h"

#include <string.h>

enum { MAX_PHIS = 3, MAX_LOOP_DEPTH = 3, MAX_TANGLE = 5, MAX_KNOT = 4 };

// A block where paths meet. Its phis are settled first, and each path that leads there feeds them.
typedef struct {
    IrBlock *block;
    IrValue *phis[MAX_PHIS];
    Want wants[MAX_PHIS];
    unsigned count;
    bool reached;
    SampleSet arrivals;
} Join;

typedef enum { COUNT_UP, COUNT_DOWN, SHIFT_OUT, WATERFALL } LoopKind;

// What ends a loop: a counter and its bound; or, in a waterfall, the value by which lanes take turns.
typedef struct {
    LoopKind kind;
    IrValue *bound, *counter;
} Trips;

typedef struct Loop {
    struct Loop *outer;
    Join latch, exit;
    Join *header; // if a `continue` may lead straight there
    const Trips *trips;
    unsigned divergence; // that of its body
    bool uniform;        // all its lanes leave together
    bool jumped;         // a jump has left it, or skipped part of it
} Loop;

static IrValue *new_phi(Gen *g, IrBlock *block, Want want) {
    IrBuilder at = {block, NULL};
    return track(g, ir_emit_phi(&at, want.type), (Facts){.uniform = want.uniform, .certainty = want.allowed});
}

static Join join_new(Gen *g, const char *name, unsigned phis, bool may_be_uniform) {
    Join join = {.block = ir_block_new(g->function, name), .count = g->place.terse ? 0 : phis};
    unsigned boolean_chance = g->swarm.cautious ? 4 : 20; // GlobalISel often fails on a phi of i1
    for (unsigned i = 0; i < join.count; i++) {
        IrType type = chance(g, boolean_chance) ? IR_I1 : some_type(g);
        bool uniform = may_be_uniform && chance(g, 40);
        join.wants[i] = (Want){type, uniform, type.kind == TYPE_FLOAT ? ANY_NAN : EXACT, 2};
        if (has(g, FEATURE_POISON) && can(g, CAN_OPEN_PHIS) && chance(g, 35))
            join.wants[i].allowed = OPEN;
        join.phis[i] = new_phi(g, join.block, join.wants[i]);
    }
    return join;
}

static void add_incoming(Gen *g, IrValue *phi, IrValue *value) {
    mark_used(g, value);
    if (value->parent)
        edit_facts(g, value)->shown = true;
    ir_phi_add(phi, value, g->at.block);
}

// Expressions have no branches, so the current block stays the one that the edge will leave.
static void feed(Gen *g, Join *join) {
    for (unsigned i = 0; i < join->count; i++) {
        // The compiler may make of it what it likes, but not for the lanes that come another way.
        bool undefined = join->wants[i].allowed == OPEN && chance(g, 30);
        add_incoming(g, join->phis[i],
                     undefined ? ir_undef(g->module, join->wants[i].type) : edge_operand(g, join->wants[i]));
    }
    join->reached = true;
}

// Blocks are listed in the order in which they are filled.
static void enter_block(Gen *g, IrBlock *block) {
    IrBlockList *blocks = &g->function->blocks;
    size_t at = blocks->count - 1;
    while (blocks->items[at] != block)
        at--;
    memmove(&blocks->items[at], &blocks->items[at + 1], (blocks->count - at - 1) * sizeof(IrBlock *));
    blocks->items[blocks->count - 1] = block;
    g->at = (IrBuilder){block, NULL};
}

static void enter(Gen *g, const Join *join) {
    enter_block(g, join->block);
    for (unsigned i = 0; i < join->count; i++)
        VEC_PUSH(g->arena, &g->scope, join->phis[i]);
}

static void jump(Gen *g, IrBlock *target) {
    track(g, ir_emit_jump(&g->at, target), (Facts){0});
}

static void branch(Gen *g, IrValue *test, IrBlock *if_true, IrBlock *if_false) {
    mark_used(g, test);
    track(g, ir_emit_branch(&g->at, test, if_true, if_false), (Facts){0});
}

static Place nest(Gen *g, bool uniform) {
    Place outer = g->place;
    g->place.nesting++;
    g->place.divergence += !uniform;
    return outer;
}

// Fills the current block and leads on to `join`.
static void fill_arm(Gen *g, size_t size, Join *join) {
    size_t mark = g->scope.count;
    add_statements(g, size);
    feed(g, join);
    close_scope(g, mark);
    jump(g, join->block);
}

static size_t some_share(Gen *g) {
    return 1 + below(g, (unsigned)size_left(g) * 2 / 3 + 1);
}

void add_if_on(Gen *g, IrValue *test, size_t size, bool with_else) {
    bool uniform = facts_of(g, test).uniform;
    bool was_settled = facts_of(g, test).settled;
    edit_facts(g, test)->settled = true;
    // Its mask has bits for lanes that take the other side, which its users inside must ignore.
    IrValue *spare = !g->place.terse && chance(g, weights.spare_condition)
                         ? value_for(g, (Want){IR_I1, false, EXACT, 1})
                         : NULL;
    Join merge = join_new(g, "merge", below(g, MAX_PHIS), uniform);
    IrBlock *then = ir_block_new(g->function, "then");
    IrBlock *otherwise = with_else ? ir_block_new(g->function, "else") : merge.block;
    if (!with_else)
        feed(g, &merge);
    branch(g, test, then, otherwise);
    Place outer = nest(g, uniform);
    g->place.absent |= ~samples_where(g, test);
    enter_block(g, then);
    // Unlike a branch, this tells the code generator about the operands of the test; but only here.
    if (chance(g, weights.assumed_test) && available(g, IR_ASSUME, IR_VOID))
        EMIT(g, IR_ASSUME, IR_VOID, test);
    fill_arm(g, with_else ? (size + 1) / 2 : size, &merge);
    if (with_else) {
        g->place.absent = outer.absent | samples_where(g, test);
        enter_block(g, otherwise);
        fill_arm(g, size / 2, &merge);
    }
    edit_facts(g, test)->settled = was_settled;
    if (spare) // with a user on either side, it is not sunk into the branch
        edit_facts(g, spare)->used = false;
    g->place = outer;
    enter(g, &merge);
}

bool add_if(Gen *g) {
    IrValue *test = condition(g, chance(g, weights.uniform_control));
    size_t size = some_share(g);
    add_if_on(g, test, size, chance(g, weights.else_branch));
    return true;
}

static void add_label(Gen *g, IrValue *inst, unsigned label, IrBlock *target) {
    VEC_PUSH(g->arena, &inst->operands, constant(g, inst->operands.items[0]->type, label));
    VEC_PUSH(g->arena, &inst->blocks, target);
}

bool add_switch(Gen *g) {
    IrType type = !can(g, CAN_ANY_TYPE) || chance(g, 70) ? IR_I32 : some_scalar(g, TYPE_INT);
    type = type.bits < 8 ? IR_I32 : type;
    IrValue *key = operand(g, (Want){type, chance(g, weights.uniform_control), EXACT, 2});
    bool uniform = facts_of(g, key).uniform, skips = chance(g, 30);
    unsigned arms = 2 + below(g, 3), label = below(g, 2);
    key = binary_const(g, IR_AND, key, arms + skips == 2 ? 3 : 7);
    mark_used(g, key);
    size_t size = some_share(g) / arms;
    Join merge = join_new(g, "merge", 1 + below(g, MAX_PHIS - 1), uniform);
    if (skips)
        feed(g, &merge);
    IrBlock *blocks[4] = {ir_block_new(g->function, "default")};
    IrValue *inst = EMIT(g, IR_SWITCH, IR_VOID, key);
    VEC_PUSH(g->arena, &inst->blocks, blocks[0]);
    if (skips)
        add_label(g, inst, label++, merge.block);
    for (unsigned arm = 1; arm < arms; arm++) {
        blocks[arm] = ir_block_new(g->function, "case");
        for (unsigned labels = 1 + chance(g, 25); labels; labels--, label += 1 + chance(g, 25))
            add_label(g, inst, label, blocks[arm]);
    }
    Place outer = nest(g, uniform);
    // A switch becomes a tree of branches, which may bring the lanes of one arm there in several groups.
    g->place.lane_local |= !uniform;
    for (unsigned arm = 0; arm < arms; arm++) {
        enter_block(g, blocks[arm]);
        bool falls_through = arm + 1 < arms && chance(g, 20);
        fill_arm(g, size, falls_through ? &(Join){blocks[arm + 1]} : &merge);
    }
    g->place = outer;
    enter(g, &merge);
    return true;
}

// A row of blocks, each of which leads to the next and perhaps to a later one.
bool add_tangle(Gen *g) {
    bool uniform = chance(g, g->place.terse ? 80 : 55);
    unsigned count = 3 + below(g, MAX_TANGLE - 2);
    size_t size = some_share(g) / count;
    Join joins[MAX_TANGLE];
    for (unsigned i = 0; i < count; i++)
        joins[i] = join_new(g, i + 1 < count ? "step" : "merge", i ? below(g, 2) : 0, uniform);
    Place outer = g->place;
    size_t mark = 0;
    for (unsigned next = 0; next < count; next++) {
        unsigned later =
            next + 1 < count && (!next || chance(g, 75)) ? next + 1 + below(g, count - next - 1) : 0;
        // Skipping the next block needs another way to it.
        unsigned first = next && next + 2 < count && joins[next].reached && chance(g, 40) ? next + 1 : next;
        IrValue *test = later > first ? condition(g, uniform) : NULL;
        feed(g, &joins[first]);
        if (test)
            feed(g, &joins[later]);
        if (next) {
            close_scope(g, mark);
        } else {
            mark = g->scope.count;
            nest(g, uniform);
            g->place.lane_local |= !uniform;
        }
        SampleSet taken = test ? samples_where(g, test) : ~0U;
        joins[first].arrivals |= taken & ~g->place.absent;
        joins[later].arrivals |= ~taken & ~g->place.absent;
        g->place.absent = ~joins[next].arrivals;
        if (test)
            branch(g, test, joins[first].block, joins[later].block);
        else
            jump(g, joins[first].block);
        enter(g, &joins[next]);
        if (next + 1 < count)
            add_statements(g, below(g, (unsigned)size + 1));
    }
    g->place = outer;
    return true;
}

// A ring of blocks with two entries. Each may also lead to any other, or out.
typedef struct {
    Join steps[MAX_KNOT + 1];   // the last is the way out
    IrValue *budgets[MAX_KNOT]; // how many more blocks may lead back
    unsigned count;
    bool uniform;
} Knot;

static void feed_knot(Gen *g, Knot *knot, const unsigned targets[2], IrValue *budget) {
    for (unsigned side = 0; side < 2; side++) {
        feed(g, &knot->steps[targets[side]]);
        if (targets[side] < knot->count)
            add_incoming(g, knot->budgets[targets[side]], budget);
    }
}

static void fill_knot_step(Gen *g, Knot *knot, unsigned step, size_t size) {
    size_t mark = g->scope.count;
    enter(g, &knot->steps[step]);
    add_statements(g, below(g, (unsigned)size + 1));
    unsigned other = step + 1 == knot->count ? 0 : below(g, knot->count);
    const unsigned targets[] = {other + (other > step), step + 1};
    IrValue *budget = binary_const(g, IR_SUB, knot->budgets[step], 1), *test = condition(g, knot->uniform);
    if (other <= step)
        test = binary(g, IR_AND, test, compare(g, ICMP_SGT, budget, word(g, 0)));
    feed_knot(g, knot, targets, budget);
    mark_used(g, test);
    close_scope(g, mark);
    branch(g, test, knot->steps[targets[0]].block, knot->steps[targets[1]].block);
}

// Which lanes run together is unclear on any cycle of such a function.
static IrValue *fill_knot(Gen *g, size_t size) {
    g->place.lane_local = true;
    Knot knot = {.count = 2 + below(g, MAX_KNOT - 1)};
    knot.uniform = chance(g, weights.uniform_control);
    for (unsigned i = 0; i <= knot.count; i++)
        knot.steps[i] = join_new(g, i < knot.count ? "knot" : "done", 1 + below(g, MAX_PHIS), knot.uniform);
    for (unsigned i = 0; i < knot.count; i++)
        expect_below(g, knot.budgets[i] = new_phi(g, knot.steps[i].block, (Want){IR_I32, knot.uniform}), 8);
    IrValue *budget = binary_const(g, IR_AND, operand(g, (Want){IR_I32, knot.uniform, EXACT, 1}), 7);
    IrValue *test = condition(g, knot.uniform);
    const unsigned entries[] = {0, 1 + below(g, knot.count - 1)};
    feed_knot(g, &knot, entries, budget);
    branch(g, test, knot.steps[0].block, knot.steps[entries[1]].block);
    Place outer = nest(g, knot.uniform);
    for (unsigned step = 0; step < knot.count; step++)
        fill_knot_step(g, &knot, step, size / knot.count);
    g->place = outer;
    enter(g, &knot.steps[knot.count]);
    return value_for(g, want_observed(g, some_type(g)));
}

bool add_knot(Gen *g) {
    return add_call_to(g, fill_knot);
}

void add_interlude(Gen *g) {
    g->place.terse = true;
    if (has(g, FEATURE_TANGLES))
        add_tangle(g);
    else if (has(g, FEATURE_BRANCHES))
        add_if(g);
    else
        add_pause(g);
    g->place.terse = false;
}

void maybe_add_interlude(Gen *g) {
    if (!g->place.lane_local && !g->place.terse && has(g, FEATURE_TIMING) && chance(g, weights.interlude))
        add_interlude(g);
}

// False in every lane, as a cube is odd just if its root is; but the compiler does not know.
static IrValue *never(Gen *g, bool uniform) {
    IrValue *root = leaf(g, (Want){IR_I32, uniform});
    bool hidden = g->hidden;
    g->hidden = true;
    IrValue *cube = binary(g, IR_MUL, binary(g, IR_MUL, root, root), root);
    IrValue *test =
        compare(g, ICMP_NE, binary_const(g, IR_AND, binary(g, IR_XOR, cube, root), 1), word(g, 0));
    g->hidden = hidden;
    return test;
}

// A function may also end in `unreachable` or in an endless loop, as where an assertion fails.
static void end_path(Gen *g, bool returns) {
    if (returns)
        ir_emit_return(&g->at, NULL);
    else if (chance(g, 60))
        emit(g, IR_UNREACHABLE, IR_VOID, NULL, 0);
    else
        jump(g, g->at.block);
}

// Some lanes are done. Each exit of a function may be a block of its own, or they may be merged.
bool add_early_return(Gen *g) {
    if (g->function->stage == STAGE_CALLABLE || g->function->return_type.kind != TYPE_VOID || g->exported ||
        has(g, FEATURE_MERGED) || g->chains || g->has_ring)
        return false;
    bool returns = !can(g, CAN_UNREACHABLE) || chance(g, 70);
    bool uniform = chance(g, weights.uniform_control);
    IrValue *test = returns ? condition(g, uniform) : never(g, uniform);
    IrBlock *leave = ir_block_new(g->function, "leave"), *stay = ir_block_new(g->function, "stay");
    branch(g, test, leave, stay);
    Place outer = nest(g, false);
    g->place.lane_local = true;
    size_t mark = g->scope.count;
    enter_block(g, leave);
    if (returns)
        add_output(g);
    else if (g->output_bytes) // a store that never runs must not pass for the shader's only result
        observe(g, word(g, 1));
    close_scope(g, mark);
    end_path(g, returns);
    g->place = outer;
    g->returned_early = g->lanes_changed = true;
    g->place.absent |= samples_where(g, test);
    enter_block(g, stay);
    return true;
}

static Trips plan_trips(Gen *g, bool uniform) {
    Trips trips = {chance(g, 60) ? COUNT_UP : chance(g, 50) ? COUNT_DOWN : SHIFT_OUT};
    if (!uniform && !g->place.lane_local && has(g, FEATURE_LANES) && chance(g, 25))
        trips.kind = WATERFALL;
    unsigned mask = trips.kind == SHIFT_OUT ? 15 : g->place.loop || chance(g, 70) ? 3 : 7;
    if (trips.kind != WATERFALL && chance(g, uniform ? 20 : 8))
        trips.bound = word(g, 2 + below(g, mask - 1));
    else
        trips.bound =
            binary_const(g, IR_AND, operand(g, (Want){IR_I32, uniform, EXACT, 1 + chance(g, 30)}), mask);
    mark_used(g, trips.bound);
    return trips;
}

// Whether to go round again.
static IrValue *another_trip(Gen *g, const Trips *trips) {
    if (trips->kind == WATERFALL) {
        IrValue *turn = EMIT(g, IR_READFIRSTLANE, IR_I32, trips->bound);
        IrValue *again = compare(g, ICMP_NE, turn, trips->bound);
        edit_facts(g, turn)->used = false;
        return again;
    }
    static const IrOp steps[] = {[COUNT_UP] = IR_ADD, [COUNT_DOWN] = IR_SUB, [SHIFT_OUT] = IR_LSHR};
    IrValue *next = binary_const(g, steps[trips->kind], trips->counter, 1);
    add_incoming(g, trips->counter, next);
    if (trips->kind == COUNT_UP)
        return compare(g, chance(g, 50) ? ICMP_ULT : ICMP_SLE, next, trips->bound);
    return compare(g, trips->kind == COUNT_DOWN ? ICMP_SGT : ICMP_NE, next, word(g, 0));
}

// A further back edge, as an optimiser makes of a `continue`.
static void restart_loop(Gen *g, const Loop *loop, IrValue *test, IrBlock *stay) {
    feed(g, loop->header);
    IrValue *again = another_trip(g, loop->trips);
    branch(g, binary(g, IR_AND, test, again), loop->header->block, stay);
}

// A break or a continue, of the innermost loop or of one around it.
bool add_jump(Gen *g) {
    Loop *target = g->place.loop;
    if (!target)
        return false;
    if (target->outer && chance(g, 25))
        target = target->outer;
    bool uniform = target->uniform || g->place.loop->uniform;
    if (uniform && g->place.divergence != (target->uniform ? target : g->place.loop)->divergence)
        return false;
    bool leaves = target != g->place.loop || chance(g, 65);
    Join *join = leaves ? &target->exit : &target->latch;
    IrValue *test = condition(g, uniform || chance(g, 15));
    IrBlock *stay = ir_block_new(g->function, "stay");
    g->place.loop->jumped = target->jumped = true;
    if (target == g->place.loop && target->header && chance(g, 60)) {
        restart_loop(g, target, test, stay);
    } else if (chance(g, 60)) {
        feed(g, join);
        branch(g, test, join->block, stay);
    } else {
        IrBlock *leave = ir_block_new(g->function, "leave");
        branch(g, test, leave, stay);
        Place outer = nest(g, uniform);
        // A block that only leads out of a loop may run once, for the lanes of all iterations.
        g->place.lane_local = true;
        g->place.loop = NULL;
        enter_block(g, leave);
        fill_arm(g, below(g, 5), join);
        g->place = outer;
    }
    g->place.absent |= samples_where(g, test);
    enter_block(g, stay);
    return true;
}

// Mostly a carried value depends on its last one, so that every iteration shows in the end.
static IrValue *next_value(Gen *g, IrValue *phi, Want want) {
    edit_facts(g, phi)->used &= chance(g, 60);
    IrValue *value = edge_operand(g, want);
    if (value == phi || chance(g, value->op == IR_LOAD ? 70 : 30))
        return value;
    if (want.type.kind == TYPE_FLOAT)
        return binary(g, IR_FADD, phi, value);
    return binary(g,
                  want.type.bits == 1 ? CHOOSE_OP(g, want.type, IR_XOR, IR_XOR, IR_OR, IR_AND)
                                      : CHOOSE_OP(g, want.type, IR_ADD, IR_XOR, IR_SUB),
                  phi, value);
}

// Returns how much of the scope is defined on every way out of the loop.
static size_t fill_body(Gen *g, Loop *loop, size_t size) {
    size_t dominating = g->scope.count, end = g->facts.count + size;
    while (g->facts.count < end) {
        add_statements(g, 1 + below(g, (unsigned)(end - g->facts.count)));
        dominating = loop->jumped ? dominating : g->scope.count;
    }
    if (loop->latch.reached) {
        feed(g, &loop->latch);
        close_scope(g, dominating);
        jump(g, loop->latch.block);
        enter(g, &loop->latch);
    } else {
        jump(g, loop->latch.block);
        enter_block(g, loop->latch.block);
    }
    return dominating;
}

// Lanes leave at different times, so what was uniform inside a divergent loop is not after it.
static void leave_loop(Gen *g, const Loop *loop, size_t mark) {
    for (size_t i = mark; i < g->scope.count; i++) {
        Facts *facts = edit_facts(g, g->scope.items[i]);
        bool tempting = facts->uniform || g->scope.items[i]->type.bits == 1;
        facts->used &= !chance(g, weights.leaves_loop * (tempting ? 2 : 1) / 2);
        facts->uniform &= loop->uniform;
    }
    enter(g, &loop->exit);
}

static unsigned loop_depth(const Loop *loop) {
    return loop ? 1 + loop_depth(loop->outer) : 0;
}

bool add_loop(Gen *g) {
    if (loop_depth(g->place.loop) >= MAX_LOOP_DEPTH)
        return false;
    Loop loop = {.outer = g->place.loop, .uniform = chance(g, weights.uniform_control)};
    Trips trips = plan_trips(g, loop.uniform);
    bool restarts = has(g, FEATURE_JUMPS) && trips.kind != WATERFALL && chance(g, weights.several_back_edges);
    bool in_step =
        loop.uniform || !restarts; // lanes that take different back edges need not meet again inside
    Join header = join_new(g, "loop", 1 + below(g, MAX_PHIS), in_step);
    feed(g, &header);
    if (trips.kind != WATERFALL) {
        bool uniform = in_step && (trips.kind == COUNT_UP || facts_of(g, trips.bound).uniform);
        trips.counter = new_phi(g, header.block, (Want){IR_I32, uniform});
        add_incoming(g, trips.counter, trips.kind == COUNT_UP ? word(g, 0) : trips.bound);
        expect_below(g, trips.counter, 4);
    }
    jump(g, header.block);

    size_t mark = g->scope.count, size = some_share(g);
    loop.latch = join_new(g, "latch", 0, false);
    loop.exit = join_new(g, "done", below(g, has(g, FEATURE_JUMPS) ? 3 : 2), loop.uniform);
    Place outer = nest(g, loop.uniform);
    g->place.loop = &loop;
    loop.trips = &trips;
    loop.header = restarts ? &header : NULL;
    g->place.lane_local |= !in_step;
    loop.divergence = g->place.divergence;
    g->lanes_changed |= has(g, FEATURE_KILL); // a kill further down comes before the next iteration
    enter(g, &header);
    if (trips.counter)
        VEC_PUSH(g->arena, &g->scope, trips.counter);
    size_t dominating = fill_body(g, &loop, size);

    for (unsigned i = 0; i < header.count; i++) {
        IrValue *next = next_value(g, header.phis[i], header.wants[i]);
        add_incoming(g, header.phis[i], next);
        edit_facts(g, loop.jumped || next->parent != g->at.block || chance(g, 25) ? header.phis[i] : next)
            ->used = false;
    }
    IrValue *again = another_trip(g, &trips);
    mark_used(g, again);
    if (chance(g, 20))
        again = binary(g, IR_AND, again, condition(g, loop.uniform));
    mark_used(g, again);
    feed(g, &loop.exit);
    if (loop.jumped)
        close_scope(g, dominating);
    branch(g, again, header.block, loop.exit.block);
    g->place = outer;
    leave_loop(g, &loop, mark);
    return true;
}

IrValue *repeat_few_times(Gen *g, IrValue *start, Round *round, void *context) {
    IrValue *last = binary_const(g, IR_AND, scalar_argument(g), 3);
    mark_used(g, last);
    IrBlock *body = ir_block_new(g->function, "repeat"), *exit = ir_block_new(g->function, "repeated");
    IrValue *index = new_phi(g, body, (Want){IR_I32, true}),
            *so_far = new_phi(g, body,
                              (Want){start->type, false,
                                     start->type.kind == TYPE_INT ? facts_of(g, start).certainty : OPEN});
    add_incoming(g, index, word(g, 0));
    add_incoming(g, so_far, start);
    jump(g, body);
    enter_block(g, body);
    Place outer = nest(g, true);
    size_t mark = g->scope.count;
    IrValue *next = round(g, so_far, index, context);
    add_incoming(g, so_far, next);
    add_incoming(g, index, binary_const(g, IR_ADD, index, 1));
    IrValue *again = compare(g, ICMP_ULT, index, last);
    mark_used(g, again);
    close_scope(g, mark);
    branch(g, again, body, exit);
    g->place = outer;
    enter_block(g, exit);
    return next;
}

void repeat_until(Gen *g, IrValue *(*attempt)(Gen *g, void *context), void *context) {
    IrBlock *body = ir_block_new(g->function, "spin"), *exit = ir_block_new(g->function, "ready");
    jump(g, body);
    enter_block(g, body);
    size_t mark = g->scope.count;
    branch(g, attempt(g, context), exit, body);
    g->scope.count = mark;
    enter_block(g, exit);
}

void branch_between(Gen *g, IrValue *test, Arm *if_true, Arm *if_false, void *context) {
    Arm *const arms[] = {if_true, if_false};
    IrBlock *merge = ir_block_new(g->function, "merge");
    IrBlock *blocks[] = {ir_block_new(g->function, "then"),
                         if_false ? ir_block_new(g->function, "else") : merge};
    branch(g, test, blocks[0], blocks[1]);
    Place outer = nest(g, facts_of(g, test).uniform);
    for (size_t side = 0; side < COUNT_OF(arms) && arms[side]; side++) {
        enter_block(g, blocks[side]);
        size_t mark = g->scope.count;
        arms[side](g, context);
        close_scope(g, mark);
        jump(g, merge);
    }
    g->place = outer;
    enter_block(g, merge);
}

static void observe_arm(Gen *g, void *value) {
    observe(g, value);
}

void observe_in_branch(Gen *g, IrValue *value) {
    branch_between(g, condition(g, chance(g, 25)), observe_arm, NULL, value);
}

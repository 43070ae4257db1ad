// Work-items fill a board, meet, and read each other's cells: once, or round after round.
#include "gen/rules/boards.h"

#include <string.h>

// Each letter is a step:
//   W  fill this round's buffer      N  fill the next round's      R  read this round's
//   B  all that was filled is seen   b  the same, but the last fill may still be under way
// A plan with one buffer takes it for every round. The loop's last round is followed by the steps of `after`.
typedef struct {
    const char *before, *loop, *after;
    unsigned buffers;
} Plan;

static const Plan plans[] = {
    {"WBR", "", "", 1},    {"WBRBWBR", "", "", 1}, {"WBWBR", "", "", 1},   {"WNbR", "", "BR", 2},
    {"", "WBRB", "", 1},   {"", "BWBR", "", 1},    {"W", "BRBN", "BR", 1}, {"WB", "RBNB", "R", 1},
    {"", "WBR", "", 2},    {"W", "BRN", "BR", 2},  {"WB", "BRN", "BR", 2}, {"WB", "RNB", "R", 2},
    {"WB", "NRB", "R", 2}, {"W", "NbRB", "BR", 2},
};

enum { LARGEST_OFFSET = 128 }; // of a transfer; so much of its board stays free

typedef enum { BETWEEN_WAVES, WITHIN_WAVE, WITHIN_LANE } Span;

typedef struct {
    Plan plan;
    Board board;
    Span span;
    IrOp transfer;  // IR_CONST if it is filled by stores alone
    unsigned marks; // that follow each asynchronous transfer; 0 if they are not
    IrValue *partner, *round, *sum;
    IrValue *cell; // that is being filled
} Trade;

static IrValue *cell_index(Gen *g, const Trade *trade, IrValue *item, bool ahead) {
    if (trade->plan.buffers == 1)
        return item;
    IrValue *round = trade->round, *start;
    if (ir_is_constant(round))
        start = word(g, ((unsigned)round->bits + ahead) % 2 * group_items(g));
    else
        start = binary_const(g, IR_MUL,
                             binary_const(g, IR_AND, ahead ? binary_const(g, IR_ADD, round, 1) : round, 1),
                             group_items(g));
    return binary(g, IR_ADD, item, start);
}

// Transfers.

static bool takes_lane_pointers(IrOp op) {
    return op != IR_CONST && strstr(ir_op_info(op)->name, ".to.lds.b");
}

static bool is_async(IrOp op) {
    return op != IR_CONST && strstr(ir_op_info(op)->name, ".async.");
}

static IrOp draw_transfer(Gen *g) {
    if (!has(g, FEATURE_LDS_DMA) || chance(g, 15))
        return IR_CONST;
    return CHOOSE_OP(g, IR_VOID, IR_GLOBAL_LOAD_LDS, IR_LOAD_TO_LDS, IR_BUFFER_LOAD_LDS,
                     IR_GLOBAL_LOAD_ASYNC_LDS, IR_LOAD_ASYNC_TO_LDS, IR_BUFFER_LOAD_ASYNC_LDS,
                     IR_ASYNC_TO_LDS_B8, IR_ASYNC_TO_LDS_B32, IR_ASYNC_TO_LDS_B64, IR_ASYNC_TO_LDS_B128);
}

static IrType transferred_type(Gen *g, IrOp op) {
    if (op == IR_ASYNC_TO_LDS_B8 || op == IR_ASYNC_TO_LDS_B64)
        return op == IR_ASYNC_TO_LDS_B8 ? IR_I8 : IR_I64;
    bool wide = op == IR_ASYNC_TO_LDS_B128 || (CHIP_HAS(g->options->target.chip, 950) && chance(g, 30));
    return ir_vector_type(IR_I32, wide ? 4 : 0);
}

// From rows of memory that nothing writes, another for each round.
static void transfer_cell(Gen *g, const Trade *trade) {
    IrOp op = trade->transfer;
    IrType type = trade->board.type;
    unsigned size = total_bits(type) / 8, offset = chance(g, 70) ? 0 : 16 * below(g, LARGEST_OFFSET / 16 + 1);
    IrValue *row = binary(g, IR_ADD, item_id(g), word(g, group_items(g) * below(g, 8)));
    if (!ir_is_constant(trade->round))
        row = binary(g, IR_ADD, row, binary_const(g, IR_MUL, trade->round, group_items(g)));
    IrValue *first = takes_lane_pointers(op) ? trade->cell : EMIT(g, IR_READFIRSTLANE, IR_I32, trade->cell);
    IrValue *lds = element_at(g, type, trade->board.base, first), *zero = word(g, 0);
    lds = offset ? element_at(g, IR_I8, lds, word(g, -offset)) : lds; // the offset counts on both sides
    if (op == IR_BUFFER_LOAD_LDS || op == IR_BUFFER_LOAD_ASYNC_LDS) {
        IrValue *descriptor = argument_named(g, ir_vector_type(IR_I32, 4), true, "source");
        EMIT(g, op, IR_VOID, descriptor, lds, word(g, size), binary_const(g, IR_MUL, row, size), zero,
             word(g, offset), zero);
    } else {
        IrValue *source =
            element_at(g, type, argument_named(g, ir_pointer_type(SPACE_GLOBAL), true, "rows"), row);
        if (takes_lane_pointers(op))
            EMIT(g, op, IR_VOID, source, lds, word(g, offset), zero);
        else
            EMIT(g, op, IR_VOID, source, lds, word(g, size), word(g, offset), zero);
    }
}

static void await_transfers(Gen *g, const Trade *trade, unsigned kept) {
    if (trade->marks)
        EMIT(g, IR_WAIT_ASYNCMARK, IR_VOID, constant(g, IR_I16, kept));
    else if (is_async(trade->transfer))
        EMIT(g, IR_WAIT_ASYNCCNT, IR_VOID, constant(g, IR_I16, 0));
}

// Steps.

static void store_cell(Gen *g, void *context) {
    Trade *trade = context;
    board_store(g, &trade->board, trade->cell, traded_value(g, trade->board.type, trade->sum));
}

static void fill(Gen *g, Trade *trade, bool ahead) {
    trade->cell = cell_index(g, trade, item_id(g), ahead);
    bool transfers = trade->transfer != IR_CONST && chance(g, 85);
    if (!transfers && chance(g, 15))
        branch_between(g, condition(g, chance(g, 50)), store_cell, store_cell, trade);
    else if (!transfers)
        store_cell(g, trade);
    if (transfers &&
        chance(g, 1)) { // LLVM lets the transfer overtake the store, which would swamp a campaign
        store_cell(g, trade);
        emit_fence(g, ORDER_RELEASE, "wavefront");
    }
    if (transfers)
        transfer_cell(g, trade);
    for (unsigned mark = 0; mark < trade->marks; mark++)
        emit(g, IR_ASYNCMARK, IR_VOID, NULL, 0);
}

static void read_cell(Gen *g, Trade *trade) {
    IrValue *value = board_load(g, &trade->board, group_id(g), cell_index(g, trade, trade->partner, false));
    trade->sum = trade->sum ? binary(g, IR_ADD, binary_const(g, IR_SHL, trade->sum, 1), value) : value;
}

static void meet(Gen *g, void *context) {
    const Trade *trade = context;
    if (trade->span == BETWEEN_WAVES) {
        share_board(g, &trade->board);
    } else if (trade->span == WITHIN_WAVE || trade->transfer != IR_CONST || chance(g, 30)) {
        emit_fence(g, ORDER_RELEASE, "wavefront");
        emit(g, IR_WAVE_BARRIER, IR_VOID, NULL, 0);
        emit_fence(g, ORDER_ACQUIRE, "wavefront");
    }
}

static void run_steps(Gen *g, Trade *trade, const char *steps) {
    for (; *steps; steps++) {
        if (*steps == 'W' || *steps == 'N') {
            fill(g, trade, *steps == 'N');
        } else if (*steps == 'R') {
            read_cell(g, trade);
        } else {
            await_transfers(g, trade, *steps == 'b' ? trade->marks : 0);
            if (chance(g, 10))
                branch_between(g, launch_condition(g), meet, meet, trade);
            else
                meet(g, trade);
        }
        maybe_add_filler(g);
    }
}

static IrValue *run_round(Gen *g, IrValue *so_far, IrValue *index, void *context) {
    Trade *trade = context;
    trade->sum = so_far;
    trade->round = index;
    run_steps(g, trade, trade->plan.loop);
    return trade->sum;
}

static IrValue *partner_within(Gen *g, Span span) {
    if (span == BETWEEN_WAVES)
        return some_partner(g, true);
    return span == WITHIN_LANE ? item_id(g) : binary_const(g, IR_XOR, item_id(g), 1 + below(g, 3));
}

bool add_trade(Gen *g) {
    if (!has_group(g) || !may_use_barrier(g))
        return false;
    Trade trade = {RNG_PICK(&g->rng, plans), .round = word(g, 0)};
    trade.transfer = draw_transfer(g);
    trade.span = chance(g, 90) ? BETWEEN_WAVES : WITHIN_WAVE + below(g, 2);
    IrType type = trade.transfer == IR_CONST ? traded_type(g) : transferred_type(g, trade.transfer);
    unsigned spare = trade.transfer == IR_CONST ? 0 : LARGEST_OFFSET;
    trade.board = board_new(g, type, trade.plan.buffers * group_items(g) + 8 * spare / total_bits(type),
                            trade.transfer != IR_CONST || chance(g, 60));
    trade.transfer = is_in_lds(&trade.board) ? trade.transfer : IR_CONST;
    if (trade.transfer != IR_CONST)
        trade.board.base = offset_by(g, trade.board.base, spare);
    bool counts =
        takes_lane_pointers(trade.transfer) && (!available(g, IR_ASYNCMARK, IR_VOID) || chance(g, 25));
    trade.marks = is_async(trade.transfer) && !counts ? 1 + chance(g, 30) : 0;
    trade.partner = partner_within(g, trade.span);
    run_steps(g, &trade, trade.plan.before);
    if (*trade.plan.loop) {
        IrValue *start = trade.sum ? trade.sum : operand_or_constant(g, (Want){type, false, EXACT, 1});
        trade.sum = repeat_few_times(g, start, run_round, &trade);
    }
    if (*trade.plan.after)
        trade.round = binary_const(g, IR_ADD, trade.round, 1);
    run_steps(g, &trade, trade.plan.after);
    observe(g, trade.sum);
    return true;
}

// The work-items of a group add up their values in a few cells.

typedef struct {
    Board board;
    IrValue *index;
} Tally;

static void clear_cell(Gen *g, void *context) {
    const Tally *tally = context;
    board_store(g, &tally->board, item_id(g), some_constant(g, tally->board.type));
}

static void count_in(Gen *g, void *context) {
    static const IrAtomicOp commuting[] = {RMW_ADD, RMW_ADD, RMW_ADD, RMW_SUB, RMW_XOR,
                                           RMW_OR,  RMW_AND, RMW_MAX, RMW_UMIN};
    const Tally *tally = context;
    IrType type = tally->board.type;
    IrValue *value = chance(g, 30) ? some_constant(g, type) : traded_value(g, type, NULL);
    IrValue *update =
        EMIT(g, IR_ATOMICRMW, type, board_cell(g, &tally->board, group_id(g), tally->index), value);
    update->atomic_op = RNG_PICK(&g->rng, commuting);
    update->ordering = chance(g, 60) ? ORDER_MONOTONIC : ORDER_ACQUIRE + below(g, 4);
    update->scope = wide_scope(g, false);
    mark_used(g, mark_open(g, update));
}

bool add_tally(Gen *g) {
    if (!has_group(g) || !may_use_barrier(g))
        return false;
    unsigned cells = chance(g, 50) ? 1 : 2 << below(g, 2);
    IrType type = has(g, FEATURE_WIDE) && chance(g, 40) ? IR_I64 : IR_I32;
    Tally tally = {board_new(g, type, cells, chance(g, 60))};
    tally.index = cells > 1 ? binary_const(g, IR_AND, item_id(g), cells - 1) : word(g, 0);
    branch_between(g, compare(g, ICMP_ULT, item_id(g), word(g, cells)), clear_cell, NULL, &tally);
    share_board(g, &tally.board);
    if (chance(g, 30))
        branch_between(g, condition(g, false), count_in, NULL, &tally);
    else
        count_in(g, &tally);
    maybe_add_filler(g);
    share_board(g, &tally.board);
    observe(g, board_load(g, &tally.board, group_id(g), tally.index));
    return true;
}

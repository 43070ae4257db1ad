// What the parts of the interpreter share: a function prepared for running, and the state of one run.
#pragma once

#include "core/case/grid.h"
#include "core/ir/cfg.h"
#include "oracle/interp/interp.h"
#include "oracle/interp/shadow.h"

typedef struct Wave Wave;
typedef struct Step Step;
typedef struct Routine Routine;
typedef struct Barrier Barrier;
typedef struct LaneOrder LaneOrder;
typedef struct Wait Wait;

// Computes a step's result in the lanes of Wave.computing. It may spoil the other lanes.
typedef void Handler(Wave *wave, Step *step);

typedef struct {
    Leaf *leaves;
    unsigned count;
} Value;

// An instruction, ready to run.
struct Step {
    const IrValue *inst;
    Handler *handler;
    Value result;
    Value *operands;
    Value spare;        // a second buffer, for a phi or for a result that outlives its loop
    unsigned fast_math; // IrFlag: its own flags, and those that the function or the target imply
    unsigned fuel;      // the machine instructions that it may take
    bool used;
    bool outlives_loop;  // lanes that have left its loop still need their results
    bool may_stay_exact; // its result may go unrounded into an operation that does not use it directly
    bool reassociates;
    bool near_kill;        // a cross-lane operation with no branch between it and a kill
    bool whole_wave;       // it feeds llvm.amdgcn.wwm, and so runs in all lanes
    bool in_quads;         // likewise for strict.wqm, and the quads that have an active lane
    bool for_quads;        // it is sure to run with helper lanes on: see quad_needs.c
    const char *wwm_fault; // why it is undefined to do so with lanes off, or NULL
    const char *lacked;    // names it, if we cannot compute it
    ModeState mode_seen;   // by one that reads the mode
    uint32_t *open_bits;   // of a conversion that fills part of a word, by lane; or NULL
    uint64_t ran_with;     // for a cross-lane operation, the lanes that were active last time
};

typedef struct {
    const IrBlock *block;
    Step *steps;
    unsigned phi_count, step_count;
    // If lanes that reach this block by different ways are sure to reconverge here: the block where they
    // were last together. See flow.c.
    const IrBlock *anchor;
    bool top_level; // every live lane runs it exactly once
    Wait *wait;     // if its loop waits for a flag

    uint64_t waiting, looping; // lanes that have arrived by forward edges, and by back edges
    unsigned arrivals;
    bool arrived_clear, ran_clear, entered_clear;
} Block;

// A value that had to be uniform, as it first was.
typedef struct {
    const Step *step;
    const Leaf *leaf;
    Uint128 bits;
    uint64_t lanes;
    bool other_bits, other_lanes; // have been seen since
} Promise;

typedef VEC(size_t) MarkList;

// Where a running function stands. There is no recursion, so a routine has at most one.
typedef struct {
    Block *block;
    Step *next; // NULL before the block is entered
    Routine *caller;
    uint64_t callers_lanes;
    bool callers_clear, callers_clear_calls;
    size_t first_object;
    MarkList marks; // for each asyncmark, how many transfers the wave had begun
} Frame;

struct Routine {
    const IrFunction *function;
    const IrCfg *cfg;
    Block *blocks; // in the order of IrCfg.order
    Value *values; // by id
    Step **steps;  // by id; NULL for arguments
    Value returned;
    VEC(Step *) cross_lane;
    bool flushes_f32, flushes_f16_f64; // it may, but need not
    bool flushes_to_positive;
    bool writes_mode; // but only for itself, unless the interpreter's flag says otherwise
    bool adds_helpers, surely_adds_helpers, has_strict_quads, demotes;
    bool uses_quads; // see run_in_quads
    const char *unsupported;
    bool running;
    Frame frame;
};

struct Interpreter {
    Arena *arena;
    Target target;
    const Capabilities *compiler;
    uint64_t all_lanes;
    Routine *entry;
    VEC(Routine *) routines;
    VEC(const IrValue *) globals; // those in use; globals[i] is object FIRST_GLOBAL + i
    bool lds_is_private, counts_messages, may_have_loop;
    bool needs_bounds, reassociates, writes_mode; // some step does
    bool has_waits;
    uint32_t free_lds;        // see grid_free_lds
    VEC(Interpreter *) twins; // for further waves
    uint16_t uncounted_nops;
    const char *lacked; // that of the first intrinsic without a row, whether or not it runs
};

// A pointer's high half names an object, and its low half is an offset in it. The addresses of variables are
// the compiler's choice, so they are never known as numbers.
enum { NO_OBJECT, ALL_OF_LDS, FIRST_GLOBAL };

typedef struct {
    AddressSpace space;
    uint64_t size;
    unsigned align;
    bool read_only, starts_undefined;
    unsigned owner;        // the wave or the group that has this copy of a variable
    Uint128 descriptor;    // of a buffer
    bool is_stack_mark;    // from stacksave
    uint64_t stack_growth; // by the allocas that follow, one for each count that some lanes gave
} Object;

// One launch.
typedef struct {
    Arena *arena;
    Interpreter *interpreter;
    const InputSet *input;
    const InterpOptions *options;
    Grid grid;
    Expectation *first, *last;
    bool stopped;
    uint64_t steps;
    size_t most_bytes; // in the arena
    uint64_t moves;    // counts what may end a wait
    Map flags;         // see flag.c
    size_t taken;      // of the interpreter and its twins
    VEC(Interpreter *) idle;
} Dispatch;

typedef struct {
    Memory *lds;
    Barrier *barrier;
    Map named_barriers;
} Group;

// A wave's arrival at a barrier, until its wait.
typedef struct {
    Barrier *barrier;
    unsigned phase;
    News own; // what its lanes tell each other
} Ticket;

struct Wave {
    Arena *arena;
    Interpreter *interpreter;
    const InputSet *input;
    const InterpOptions *options;
    Expectation *out;
    Dispatch *dispatch;
    Group *group;
    unsigned number;
    GridWave place;
    Memory *global, *variables; // the launch's
    Routine *routine;           // NULL once it has ended
    bool stopped;
    const char *waits_for; // if set, it cannot go on yet; this is the fault if it never can
    bool resumes;          // the step that had to wait runs again

    uint64_t live; // not killed
    uint64_t killed;
    uint64_t helpers;   // those that are or were; they count as live and active
    uint64_t finished;  // have made an export that is marked done
    uint64_t active;    // running this block
    uint64_t computing; // `active`, or all lanes in whole-wave mode
    bool clear;         // the IR fixes which lanes are active
    bool clear_calls;   // all the calls that led here are convergent

    VEC(Object) objects;
    Map tables;            // of the launch: their addresses by IrOp, once asked for
    Map pedigrees;         // see reassociation.c
    VEC(Promise) promises; // see uniformity.c
    bool has_stored;       // through a pointer that may be to global memory

    // For happens-before: see order.h.
    unsigned tick;
    Visit *visit;     // the latest
    LaneOrder *order; // NULL until it is needed
    uint64_t heard_outsider, after_outsider;
    uint64_t absent;     // lanes that have missed a barrier
    uint64_t signallers; // lanes that took part in each atomic write since the last barrier
    Ticket group_ticket, named_ticket;
    unsigned group_phase; // how often it has passed the work-group's barrier
    Barrier *joined;
    VEC(Visit *) transfers; // the asynchronous ones
    size_t transfers_done;
};

static inline const Leaf *operand_leaf(const Step *step, unsigned operand, unsigned leaf) {
    const Value *value = &step->operands[operand];
    return &value->leaves[value->count == 1 ? 0 : leaf];
}

// The lane of a leaf as memory or the caller sees it: without the object that a pointer is in.
static inline Scalar leaf_get_stored(const Leaf *leaf, uint64_t lane) {
    bool in_object = leaf->kind == TYPE_PTR && leaf->width != 128 && leaf->high[lane] != NO_OBJECT;
    return in_object && !has_lane(leaf->poison, lane) ? scalar_open("the address of a variable")
                                                      : leaf_get(leaf, lane);
}

static inline uint64_t immediate(const Step *step, unsigned operand) {
    return step->operands[operand].leaves->low[0];
}

// Whether every live lane is sure to run the present instruction together.
static inline bool all_lanes_are_here(const Wave *wave) {
    return wave->clear && wave->clear_calls && wave->active == wave->live;
}

static inline Block *block_of(const Routine *routine, const IrBlock *block) {
    return &routine->blocks[routine->cfg->info[block->id].order];
}

// interp.c and schedule.c
void dispatch_run(Dispatch *dispatch);
void wave_start(Wave *wave);
void wave_finish(Wave *wave);
// The step has done nothing yet, and will run again. `fault` says what is wrong if it can never go on.
void wave_block(Wave *wave, const char *fault);
void wave_undefined(Wave *wave, const Step *step, const char *reason);
void wave_unsupported(Wave *wave, const Step *step, const char *reason);
// Stops the run unless the leaf is exact in the active lanes. `use` is such as "an address".
bool wave_require_exact(Wave *wave, const Step *step, const Leaf *leaf, const char *use);
// Notes disputed behaviour, and returns whether to give it a meaning.
bool wave_dispute(Wave *wave, const char *behaviour);
void wave_report(Wave *wave, const Step *step);

// uniformity.c
// As leaf_uniform, for an operand that the compiler takes for uniform among whichever lanes it runs together.
Scalar wave_uniform(Wave *wave, const Step *step, const Leaf *leaf, uint64_t lanes, const char *why);
bool wave_is_uniform(Wave *wave, const Step *step, const Value *value); // in the active lanes

// prepare.c and handlers.c
Routine *routine_for(Interpreter *interpreter, const IrFunction *function);
// Makes room for bounds in every value. Most shaders have no use for them, and do not pay for it.
void allow_bounds(Interpreter *interpreter);
Handler *handler_for(const IrValue *inst);
// Whether the backend may expand it to a loop: over the lanes, or over the bits of a quotient.
bool may_loop(const IrValue *inst);
unsigned fuel_for(const IrValue *inst);
// The leaves of a constant, or of the address of a global.
Value constant_value(Interpreter *interpreter, const IrValue *constant);

// flow.c and convergence.c
void routine_enter(Wave *wave, Routine *routine);
void wave_run(Wave *wave); // until it ends, stops or must wait
void find_reconvergence(Arena *arena, Routine *routine);
bool is_near_kill(const Routine *routine, const IrValue *inst);
// Whether lanes that a kill has just left behind may still meet `op` with none active.
bool follows_in_empty_branch(Arena *arena, const Routine *routine, const Step *kill, IrOp op);
Handler step_call;

// whole_wave.c
void find_whole_wave_steps(Arena *arena, Routine *routine);
// Whether they are in one block, with no kill or call between them.
bool in_same_stretch(const IrValue *earlier, const IrValue *later);
// The lanes in which an operand holds anything.
uint64_t lanes_with_value(const Wave *wave, const Step *step, unsigned operand);
// Leaves the result open in the inactive lanes, unless the operands had a value there.
void settle_inactive_lanes(Wave *wave, Step *step);

// integer.c
Handler step_integer, step_integer_compare, step_integer_cast, step_three_way_compare, step_overflow,
    step_lane_count;
bool integer_compare(IrPredicate predicate, Uint128 a, Uint128 b, unsigned width);
// An operation, comparison or cast of up to two exact operands, from one width to another.
Scalar integer_compute(const IrValue *inst, Uint128 a, Uint128 b, unsigned from, unsigned to);

// integer_bounds.c
// The same, where operand `side` is bounded or any zero. It is open if that says too little, or may be
// poison.
Scalar integer_over_bounds(const IrValue *inst, unsigned side, Scalar bounded, uint64_t other, unsigned from,
                           unsigned to);
// These improve a result that has been left open for its bounded operand.
void follow_integer_bounds(const Step *step, unsigned leaf, uint64_t lanes);
void follow_split_bounds(Leaf *part, const Leaf *whole, unsigned shift, uint64_t lanes);

// float.c, float_sign.c and liberties.c
Handler step_float, step_float_pair, step_float_sign, step_integer_to_float;
Scalar float_atomic(IrAtomicOp op, Scalar old, Scalar operand, const FloatFormat *format);
void find_liberties(Interpreter *interpreter, Routine *routine);
// Applies nnan, ninf and nsz to a result.
void apply_fast_math(Leaf *result, unsigned flags, uint64_t lanes);

// mode.c
Handler step_get_mode, step_set_mode;
bool writes_mode(const Chip *chip, const Routine *routine, const IrValue *inst);
bool call_spoils_mode(const Wave *wave, const IrFunction *callee);
bool keeps_mode_to_itself(const IrFunction *function);
bool mode_may_change(const Wave *wave); // around the running function's arithmetic
void inherit_mode(Wave *wave);          // the rounding mode of the entry's caller

// shape.c
Handler step_copy, step_freeze, step_select, step_bitcast, step_extract_element, step_insert_element,
    step_shuffle, step_extract_value, step_insert_value;
// The operand's leaf that a leaf of the result is a copy of, if constants say which; otherwise NULL.
const Leaf *moved_leaf(const Step *step, unsigned leaf);

// pointer.c
void release_allocas(Wave *wave, size_t first_object); // any later access is undefined
Handler step_stack_save, step_stack_restore;
Handler step_alloca, step_gep, step_pointer_to_int, step_int_to_pointer, step_space_cast, step_space_test,
    step_pointer_compare;
void create_globals(Wave *wave);
bool is_named_barrier(const Wave *wave, Uint128 pointer);
// A value as it is stored at a place, and as it is when loaded into a leaf of `type`: see stored_pointer.
Scalar pointer_to_store(const Wave *wave, const Leaf *leaf, const Access *place);
Scalar pointer_as_loaded(const Wave *wave, Scalar value, IrType type);
uint64_t variable_object_at(uint64_t address); // in Expectation.variables
Uint128 add_constant_data(Wave *wave, size_t size,
                          unsigned align); // returns its address; it starts undefined
void set_constant_data(Wave *wave, Uint128 pointer, const void *bytes, size_t size);
Uint128 add_local_copy(Wave *wave,
                       const IrValue *parameter); // room for a byval one, until its function returns
Uint128 buffer_pointer(Wave *wave, Uint128 descriptor, uint32_t offset);
// Fills in where `size` bytes at a pointer lie, given the lane and alignment in `access`.
// If they may not be accessed, it stops the run.
bool resolve_pointer(Wave *wave, const Step *step, Uint128 pointer, AddressSpace space, uint64_t size,
                     Access *access);
// The same for each active lane.
bool resolve_pointers(Wave *wave, const Step *step, const Leaf *pointers, AddressSpace space, uint64_t size,
                      unsigned align, Access *places);

// access.c and atomic.c
Handler step_load, step_store, step_buffer_load, step_buffer_store, step_atomic;
// Fills in the place of each active lane for a load, store or atomic operation on `type`.
bool resolve_operand(Wave *wave, const Step *step, unsigned operand, IrType type, Access *places);
bool fits_in_memory(IrType type);
// These move the result, or the first operand, at the places of the active lanes.
void load_value(Wave *wave, Step *step, const Access *places);
void store_value(Wave *wave, const Step *step, const Access *places);
// The byte offset of a leaf in memory.
uint64_t leaf_offset(IrType type, unsigned leaf);

// order.c, barrier.c, flag.c and transfer.c
Handler step_fence, step_barrier, step_wait, step_transfer, step_async_mark, step_async_wait;
Barrier *barrier_new(Arena *arena, unsigned waves);
void barrier_drop(Wave *wave); // as it ends
void find_waits(Interpreter *interpreter, Routine *routine);
void wait_reset(Wait *wait);
void wait_leave(Wave *wave, Wait *wait, uint64_t lanes);
void require_transfers_done(Wave *wave);

// bulk.c and dispatch.c
// Returns why it is undefined, or NULL.
const char *copy_bytes(Access to, Access from, uint64_t size);
Handler step_bulk_access, step_launch_value, step_static_lds_size, step_wave_size;
// Makes each byval parameter of the routine that has just been entered point to a copy of its own.
void copy_byval_parameters(Wave *wave, const Step *call);
// Makes `pointer`, the input of a byref argument, point to a copy of what global memory holds there.
void copy_referenced_argument(Wave *wave, const IrValue *argument, Leaf *pointer);

// cross_lane.c
Handler step_cross_lane;
bool crosses_lanes(const Step *step);
// Leaves the result open where the IR does not fix which lanes took part.
void settle_cross_lane(Wave *wave, Step *step);

// matrix.c, sums.c, conversion.c and plain.c
Handler step_matrix, step_dot, step_conversion, step_block_conversion, step_plain;

// buffer.c, formatted.c and stage.c
Handler step_buffer_atomic, step_formatted_load, step_formatted_store;
Handler step_program_counter, step_driver_table, step_chain;
// Whether the bytes overlap the entry of the driver's table by which the code finds its scratch.
bool is_scratch_descriptor(const Wave *wave, uint64_t address, uint64_t size);

// unknown.c
Handler step_unknown;
void note_unknown(Interpreter *interpreter, Step *step);

// image.c, interpolation.c and quads.c
Handler step_image_query, step_image_load, step_image_store, step_image_atomic, step_interpolate,
    step_parameter, step_is_live;

// effects.c and inline_asm.c
Handler step_nothing, step_assume, step_message, step_nop, step_kill, step_init_exec, step_export, step_asm;
const Leaf *exported_leaf(const Step *step, unsigned channel);
// Applies the entry function's init.exec, which takes effect before its first instruction.
void apply_init_exec(Wave *wave);

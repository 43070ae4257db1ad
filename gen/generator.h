// The state of the generator, and what its rules share.
//
// Expressions are made on demand: a statement asks for a value with a Want, a rule (rules.def) makes it
// and asks for its operands in turn. So every value has a user, and trees stay whole for instruction
// selection to match. Leaves are arguments or earlier values, which gives shared subexpressions.
#pragma once

#include "core/ir/build.h"
#include "gen/weights.h"

// How much of a value the IR defines. Only EXACT values steer branches, addresses and other lanes.
typedef enum {
    EXACT,
    ANY_NAN, // all but the bits of a NaN
    OPEN,    // it may be undefined in some lanes, which the comparison then leaves out
} Certainty;

typedef struct {
    bool uniform; // equal in all active lanes
    bool used;
    Certainty certainty;
    bool settled;           // its value is all but known here, so that using it again makes dead code
    bool has_job;           // an argument that is not for use as an operand
    bool shown;             // it has a user whose result shows most of its bits
    const Uint128 *samples; // see samples_of
} Facts;

typedef struct {
    IrType type;
    bool uniform;      // it must be; otherwise it may be either
    Certainty allowed; // the least certain that it may be
    unsigned depth;    // levels of new instructions that it may take
} Want;

// Memory in which each lane has SLOT_BYTES of its own.
typedef enum {
    AREA_OUTPUT,
    AREA_GLOBAL,
    AREA_LDS,
    AREA_SCRATCH,
    AREA_FLAT,
    AREA_BUFFER,
    AREA_FAT,
    AREA_COUNT
} Area;

enum { SLOT_BYTES = 64, FAR_PAGES = 6, PALETTE_SIZE = 6 };

enum { SAMPLE_COUNT = 32 };
typedef uint32_t SampleSet; // a bit for each

// What holds at the place where instructions are being added.
typedef struct {
    unsigned nesting;    // enclosing branches and loops
    unsigned divergence; // those of them that are divergent
    bool lane_local;     // it is unclear which lanes run together, so nothing may depend on that
    bool terse;          // branches hold next to nothing: see add_interlude
    SampleSet absent;    // the samples that took another way
    struct Loop *loop;   // the innermost, if jumps may leave it
} Place;

// What is drawn once for each shader.
typedef struct {
    FeatureSet features;
    uint64_t leaning_seed;
    unsigned rule_weights[RULE_COUNT];
    unsigned uniform_chance, sharing_chance, second_look, depth;
    unsigned auditions; // candidates for each statement; 0 without a forecast
    IrType palette[PALETTE_SIZE];
    bool constant_table; // the table is in the constant address space
    bool lds_variables;  // LDS is reached through variables, and not by fixed addresses
    unsigned far_page;   // where slots have a second copy, at an offset that few instructions can hold
    bool whole_quads;    // beside helper lanes, cross-lane results go through wqm
    bool cautious;       // keep to what GlobalISel selects
} Swarm;

typedef struct {
    Arena *arena;
    const GenOptions *options;
    Rng rng;

    Swarm swarm;

    IrModule *module;
    IrFunction *function;
    IrBuilder at;
    Place place;
    VEC(Facts) facts;           // by value id
    IrValueList scope;          // the values that operands may be, oldest first
    bool scalar_parameters;     // a callee takes uniform words in SGPRs
    bool hidden;                // new values stay out of `scope`
    size_t limit;               // the current run of statements ends when `facts` has grown to this
    unsigned argument_words[2]; // in VGPRs, and in SGPRs

    bool lanes_changed;     // the lanes at top level may not be those of the launch
    bool killed;            // there has been a kill
    bool broke_quads;       // there has been one that is no demote
    bool returned_early;    // there is another return, of nothing
    IrValueList wave_reads; // the cross-lane operations so far
    IrValue *last_m0;
    uint64_t exported;                               // a bit for each export target
    unsigned passed_descriptors, loaded_descriptors; // a bit for each BufferKind
    bool has_ring;                                   // it is a geometry shader that emits vertices
    bool chains;                                     // it ends in llvm.amdgcn.cs.chain
    IrValueList chain_operands;

    // Made on first use, at the top of the entry block.
    IrValue *prologue_end, *lane_id, *table, *counters, *descriptor, *lds_variable, *bases[AREA_COUNT];
    IrValue *item_id, *group_id;
    IrValue *result_offset, *descriptor_table;
    unsigned output_bytes, shared_atomics, exact_results, ring_bytes;

    LaunchShape launch;              // without a block, the inputs choose the lanes of one wave
    unsigned lds_bytes, board_bytes; // taken by trades
} Gen;

#define VALUE(name, ...) IrValue *make_##name(Gen *g, Want want);
#define STATEMENT(name, ...) bool add_##name(Gen *g);
#include "gen/rules.def"
#undef VALUE
#undef STATEMENT

static inline bool chance(Gen *g, unsigned percent) {
    return rng_percent(&g->rng, percent);
}

static inline unsigned below(Gen *g, unsigned bound) {
    return rng_below(&g->rng, bound);
}

static inline bool has(const Gen *g, Feature feature) {
    return g->swarm.features & feature_bit(feature);
}

static inline bool can(const Gen *g, Ability ability) {
    return compiler_can(&g->options->compiler, ability);
}

static inline Generation generation(const Gen *g) {
    return g->options->target.chip->generation;
}

static inline unsigned wave_size(const Gen *g) {
    return g->options->target.wave_size;
}

static inline bool flushes(const Gen *g) {
    return g->function->f32_denormals == DENORMALS_FLUSHED;
}

static inline bool may_have_helpers(const Gen *g) {
    return g->function->stage == STAGE_PS && (has(g, FEATURE_QUADS) || has(g, FEATURE_IMAGES));
}

static inline bool is_word(IrType type) {
    return ir_type_equal(type, IR_I32);
}

// `element` in the shape of `type`.
static inline IrType shaped(IrType element, IrType type) {
    return ir_vector_type(element, type.length);
}

static inline unsigned total_bits(IrType type) {
    return type.bits * (type.length ? type.length : 1);
}

// choose.c: the swarm, and drawing from the grammar.

// Draws all that is fixed for one shader. The caller then sets the module and the function.
Gen generator_new(Arena *arena, const GenOptions *options, uint64_t seed);
// Never a constant.
IrValue *value_for(Gen *g, Want want);
// The same, but the rules of the shader's features are as likely as each other, whatever their weights.
IrValue *rare_value(Gen *g, Want want);
// Adds statements until about `size` instructions are spent.
void add_statements(Gen *g, size_t size);
// audition.c: with a forecast, adds the best of several statements that the rule makes, or none.
void audition_statement(Gen *g, bool (*add)(Gen *g));
size_t size_left(const Gen *g);
// One of the available operations, by this shader's leanings; IR_CONST if there is none.
IrOp choose_op(Gen *g, const IrOp *ops, size_t count, IrType type);
#define CHOOSE_OP(g, type, ...) \
    choose_op(g, (const IrOp[]){__VA_ARGS__}, sizeof((const IrOp[]){__VA_ARGS__}) / sizeof(IrOp), type)

// available.c: what the compiler and the chip have.

// `type` is the overloaded type, or else that of the result.
bool available(const Gen *g, IrOp op, IrType type);
// An operation that takes the same operands as `op`, or `op` if there is none.
IrOp sibling_op(Gen *g, IrOp op, IrType type);

// types.c

bool is_element(IrType type); // whether vectors of it are made
void draw_palette(Gen *g);
// From the palette, or that of a value which still needs a user.
IrType some_type(Gen *g);
// A scalar type of this kind that the shader's features allow; void if there is none.
IrType some_scalar(Gen *g, IrTypeKind kind);

// emit.c: instructions, and what is known about them.

Facts facts_of(const Gen *g, const IrValue *value);
Facts *edit_facts(Gen *g, const IrValue *value); // of an argument or instruction
Facts infer_facts(const Gen *g, const IrValue *inst);
IrValue *track(Gen *g, IrValue *value, Facts facts); // gives it its id
void mark_used(Gen *g, const IrValue *value);
IrValue *mark_open(Gen *g, IrValue *inst);
bool meets(const Gen *g, const IrValue *value, Want want);

IrValue *emit(Gen *g, IrOp op, IrType type, IrValue *const *operands, size_t count);
#define EMIT(g, op, type, ...) \
    emit(g, op, type, (IrValue *[]){__VA_ARGS__}, sizeof((IrValue *[]){__VA_ARGS__}) / sizeof(void *))
IrValue *binary(Gen *g, IrOp op, IrValue *left, IrValue *right);
IrValue *binary_const(Gen *g, IrOp op, IrValue *left, Uint128 right);
IrValue *compare(Gen *g, IrPredicate predicate, IrValue *left, IrValue *right);
IrValue *select_of(Gen *g, IrValue *condition, IrValue *if_true, IrValue *if_false);
IrValue *reinterpret(Gen *g, IrValue *value, IrType type);            // bitcast, if the types differ
IrValue *resize(Gen *g, IrValue *value, IrType type, bool is_signed); // between integers, if they differ
IrValue *element_at(Gen *g, IrType element, IrValue *base, IrValue *index);
IrValue *constant(Gen *g, IrType type, Uint128 bits);
IrValue *word(Gen *g, uint32_t bits);
IrValue *float_constant(Gen *g, IrType type, double value);

// Between these, instructions go to the top of the entry block, and stay out of scope.
typedef struct {
    IrBuilder at;
    bool hidden;
} Detour;
Detour prologue_begin(Gen *g);
void prologue_end(Gen *g, Detour detour);

// samples.c: what values are likely to be.

const Uint128 *samples_of(Gen *g, const IrValue *value); // of a number that is not a constant
void expect_below(Gen *g, const IrValue *value, unsigned bound);
SampleSet samples_where(Gen *g, const IrValue *test);
// Whether it is nearly always the same.
bool is_dull(Gen *g, const IrValue *value);
// Keeps a dull value from further use, and has the operands that it hides find other users.
void set_aside(Gen *g, const IrValue *value);
// A compare that mostly comes out both ways. To that end the predicate and `right` may be replaced.
IrValue *telling_compare(Gen *g, IrPredicate predicate, IrValue *left, IrValue *right);

// operands.c

Want want_exact(const Gen *g, IrType type, bool uniform);
Want want_observed(Gen *g, IrType type); // for a value that steers nothing
Want retyped(Want want, IrType type);
Want exactly(Want want);
// One level down from `want`.
IrValue *operand(Gen *g, Want want);
IrValue *operand_or_constant(Gen *g, Want want);
IrValue *second_operand(Gen *g, Want want, IrValue *first); // now and then made from the first
IrValue *some_constant(Gen *g, IrType type);
IrPredicate some_predicate(Gen *g, IrType type);
IrValue *earlier_value(Gen *g, Want want, bool unused_only); // NULL if there is none
bool in_scope(const Gen *g, const IrValue *value);
IrValue *leaf(Gen *g, Want want);
IrValue *new_argument(Gen *g, IrType type, bool uniform, const char *name);
// The argument that has this job, which is made if there is none.
IrValue *argument_named(Gen *g, IrType type, bool uniform, const char *name);
IrValue *scalar_argument(Gen *g); // an i32
IrValue *condition(Gen *g, bool uniform);
// A uniform i32 that is, by turns, a constant, in an SGPR, or in a VGPR.
IrValue *scalar_operand(Gen *g, unsigned depth);

// What one file of rules lends to the others.

// Like operand, but often straight from memory, so that a load is pending across the edge that follows.
IrValue *edge_operand(Gen *g, Want want);
IrValue *any_constant(Gen *g, Want want); // which may be disguised, and so no constant of the IR
IrValue *narrow(Gen *g, IrValue *value, unsigned width, bool is_signed);
IrValue *below_width(Gen *g, IrValue *amount); // made fit to be a shift amount
IrValue *min_or_max(Gen *g, IrOp op, IrValue *left, IrValue *right);
IrValue *negate_float(Gen *g, IrValue *value);
IrValue *lane_id(Gen *g);
IrValue *lane_input(Gen *g, IrType type); // from memory, different in each lane
IrValue *table(Gen *g);                   // the pointer to memory that nothing writes
IrValue *area_base(Gen *g, Area area);
void observe(Gen *g, IrValue *value);
// Through a buffer, in a shader that may have helper lanes. False, having done nothing, if it chooses not to.
bool observe_in_exact_mode(Gen *g, IrValue *value);
Certainty derivative_certainty(const Gen *g); // of one that is taken here
// Drops the values that came into scope after `mark`, and observes those that nothing else shows.
void close_scope(Gen *g, size_t mark);
void add_if_on(Gen *g, IrValue *test, size_t size, bool with_else);
// Only the lanes that take a branch show the value, which tempts a compiler to compute it there.
void observe_in_branch(Gen *g, IrValue *value);
// A uniform loop of one to four rounds, each of which makes a new value from the last.
typedef IrValue *Round(Gen *g, IrValue *so_far, IrValue *index, void *context);
IrValue *repeat_few_times(Gen *g, IrValue *start, Round *round, void *context);
// The second may be NULL. What they make goes out of scope.
typedef void Arm(Gen *g, void *context);
void branch_between(Gen *g, IrValue *test, Arm *if_true, Arm *if_false, void *context);
// Runs `attempt` until the condition that it gives holds.
void repeat_until(Gen *g, IrValue *(*attempt)(Gen *g, void *context), void *context);
// Calls a new function. `fill` makes its body, and gives its result or NULL.
bool add_call_to(Gen *g, IrValue *(*fill)(Gen *callee, size_t size));
// Puts a few short branches between a value and the statement that uses it. A compiler must get the distance
// right on every path.
void add_interlude(Gen *g);
void maybe_add_interlude(Gen *g);
// Shows all of the arrays whose place the compiler chooses, as nothing else compares them.
void observe_arrays(Gen *g);
bool may_use_barrier(const Gen *g);
void emit_barrier(Gen *g);
// Loads more than the registers hold, if the shader's features ask for that. The values are to be used at its
// end.
IrValueList hoard_values(Gen *g);
// Its result counts as uniform. `input` may be NULL.
IrValue *emit_assembly(Gen *g, IrType type, const char *text, const char *constraints, IrValue *input);
// A load that stays where it is, and so keeps its result live from there on. `index` counts words.
IrValue *pinned_load(Gen *g, IrType type, bool uniform, unsigned index);

// launch.c

static inline bool has_group(const Gen *g) {
    return g->launch.block[0];
}

static inline unsigned group_items(const Gen *g) {
    return has_group(g) ? (unsigned)shape_group_items(&g->launch) : MAX_LANES;
}

void draw_group(Gen *g);
IrValue *item_id(Gen *g);    // within its group; for a lone wave, the lane
IrValue *group_id(Gen *g);   // from 0; it may be a constant
IrValue *slot_index(Gen *g); // for global memory: the slots of a wave lie past all pages of the one before
InputList inputs_for(Arena *arena, const Case *test, LaunchShape launch, uint64_t seed);

// rules/stages.c

bool may_chain(const Gen *g);
// These add the statements of a whole function.
void add_geometry(Gen *g, size_t size);
void add_chain_body(Gen *g, size_t size);
// What must come after all else.
void add_stage_ending(Gen *g);

// shader.c

void start_function(Gen *g, const char *name, IrStage stage);
void finish_function(Gen *g, IrValue *result); // NULL for void
void order_arguments(Gen *g);

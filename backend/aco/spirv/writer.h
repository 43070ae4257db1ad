// The state of the SPIR-V writer, which the files of this folder share.
#pragma once

#include "backend/aco/spirv/module.h"
#include "core/case/argument_block.h"
#include "core/ir/cfg.h"

#include <spirv/unified1/GLSL.std.450.h>

// A scalar in the module. A pointer is an integer: an address, or an offset in LDS or in its variable.
typedef struct {
    Id id;
    IrType type;
} Term;

// Where an argument or an instruction has its leaves.
typedef struct {
    Term *terms;
    Id *kept;     // variables, for the blocks that SPIR-V's structure does not let it reach; or NULL
    Id *incoming; // of a phi: the variables that its edges store to
} Home;

typedef struct {
    Arena *arena;
    Module module;
    const IrFunction *function;
    const Target *target;
    const IrCfg *cfg;
    const char *refusal; // the first construct beyond the subset, or NULL

    Home *homes;          // by value id
    const IrBlock *block; // the one being written
    bool *continues;      // by block id: it is written as the continue construct of its loop

    ArgumentBlock layout;
    Term record, lane; // the address of this wave's record in the argument block, and the lane's number
    uint32_t group[3];

    Map places; // the variables that stand for memory, and the built-in inputs
    uint32_t lds_size;
} Writer;

// Gives one leaf of the result from that leaf of each operand. `type` is the leaf's.
typedef Term LeafRule(Writer *w, const IrValue *inst, IrType type, const Term *x);
#define RULE(name)                                                                                        \
    Term lower_##name(MAYBE_UNUSED Writer *w, MAYBE_UNUSED const IrValue *inst, MAYBE_UNUSED IrType type, \
                      MAYBE_UNUSED const Term *x)
// Gives all the leaves.
typedef void WholeRule(Writer *w, const IrValue *inst, Term *result);

// terms.c: scalar instructions. A result has the type of the first operand, unless one is given.
void spv_refuse(Writer *w, const char *what);
IrType term_type(Writer *w, IrType leaf); // that stands for it
// Vulkan lets a compiler regroup any arithmetic that does not say otherwise.
Term term_exact(Writer *w, Term result);
Term term_emit(Writer *w, SpvOp op, IrType type, Words operands);
void spv_statement(Writer *w, SpvOp op, Words operands);
Term spv_number(Writer *w, IrType type, uint64_t bits);
Id word_id(Writer *w, uint32_t bits);
Term spv_apply(Writer *w, SpvOp op, Term a, Term b);
Term spv_apply_to(Writer *w, SpvOp op, Term a, uint64_t b);
Term spv_holds(Writer *w, SpvOp comparison, Term a, Term b);
Term spv_holds_for(Writer *w, SpvOp comparison, Term a, uint64_t b);
Term spv_negated(Writer *w, Term condition);
Term spv_either(Writer *w, Term condition, Term if_true, Term if_false);
Term spv_glsl(Writer *w, enum GLSLstd450 function, IrType type, Words operands);
Term spv_resized(Writer *w, Term integer, unsigned bits, bool is_signed);
Term retyped_term(Writer *w, Term value, IrType type); // of the same width
Term bits_of_term(Writer *w, Term value);
Term spv_bits_from(Writer *w, Term integer, unsigned first, unsigned count);
Term spv_with_bits(Writer *w, Term integer, unsigned first, Term part); // where it has zeros
Term spv_load_variable(Writer *w, Id variable, IrType type);
Term spv_built_in(Writer *w, SpvBuiltIn which, IrType type);
Id *spv_place_of(Writer *w, const void *owner, uint64_t detail); // it holds 0 until it is set

// values.c: the IR's values, and the instructions that make them.
void values_plan(Writer *w);
Term spv_leaf_of(Writer *w, const IrValue *value, unsigned leaf);
Term spv_operand_of(Writer *w, const IrValue *inst, unsigned index); // a scalar one
uint32_t spv_immediate_of(const IrValue *inst, unsigned index);
void spv_write_instruction(Writer *w, const IrValue *inst);
void write_phi_edge(Writer *w, const IrBlock *to);

// control.c
void control_plan(Writer *w);
void spv_write_body(Writer *w);

// entry.c
void spv_write_results(Writer *w, const IrValue *ret);

// memory.c
Term address_of_global(Writer *w, const IrValue *global);
Term load_argument_word(Writer *w, Term address);
void store_result_word(Writer *w, Term address, Term word);
void memory_plan(Writer *w);

// The rules that lowerings.def names.
LeafRule lower_logic, lower_remainder, lower_compare, lower_resize, lower_select, lower_population,
    lower_reverse, lower_byte_swap, lower_count_zeros, lower_funnel, lower_saturating, lower_three_way,
    lower_bit_field, lower_multiply_24, lower_align_bytes, lower_copy; // integer.c
WholeRule lower_overflow;
LeafRule lower_float_compare, lower_copy_sign, lower_median, lower_to_float, lower_to_integer; // float.c
WholeRule lower_bitcast, lower_extract_element, lower_insert_element, lower_shuffle, lower_extract_value,
    lower_insert_value; // shape.c
WholeRule lower_alloca, lower_gep, lower_load, lower_store, lower_atomic, lower_fence,
    lower_barrier; // memory.c
LeafRule lower_first_lane, lower_read_lane, lower_write_lane, lower_ballot, lower_quad_vote, lower_lane_count,
    lower_reduction, lower_dpp, lower_swizzle, lower_permute, lower_permlane, lower_launch_value; // wave.c
WholeRule lower_kill;                                                                             // control.c

Term spv_compare_integers(Writer *w, IrPredicate predicate, Term a, Term b);

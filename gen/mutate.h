// Mutates shaders at the level of the IR, be they generated or a user's own.
//
// A mutant is valid and numbered, has the target of its parent, and has DEFAULT_INPUT_SETS inputs, a few
// of them the parent's. It need not be defined: that is for the interpreter to judge. The parent is left as
// it was. Of `options`, the compiler and the features count; they limit what is added. Same seed,
// same mutant.
#pragma once

#include "gen/gen.h"

typedef enum {
    MUTATE_INSERT,   // new statements
    MUTATE_REPLACE,  // an operand by a new expression, which may use the old one
    MUTATE_REWIRE,   // an operand to another value
    MUTATE_CONSTANT, // a constant or a predicate
    MUTATE_SIBLING,  // an operation to one that takes the same operands
    MUTATE_RETYPE,   // an operation to another width
    MUTATE_FLIP,     // a value between uniform and divergent
    MUTATE_BRANCH,   // some instructions go into an if
    MUTATE_LOOP,     // or into a loop
    MUTATE_DELETE,   // an effect, an instruction or one side of a branch
    MUTATE_SPLICE,   // instructions come from another shader
    MUTATION_COUNT,
} Mutation;

const char *mutation_name(Mutation mutation);

// A few mutations at once. `donor` may be NULL; if not, some of them are splices.
// Returns NULL if the case has no entry function whose body can be changed.
Case *mutate_case(Arena *arena, const Case *parent, const Case *donor, const GenOptions *options,
                  uint64_t seed);
// Exactly one, as for a crossover. Also returns NULL if it finds no place for that one.
Case *mutate_case_by(Arena *arena, Mutation mutation, const Case *parent, const Case *donor,
                     const GenOptions *options, uint64_t seed);

// One function of a file that may have many, such as one of LLVM's tests, with those that it calls. `pick` is
// any number. NULL if none could be read.
Case *parent_in(Arena *arena, const Case *file, uint64_t pick);
// Drops the inputs of a case that is stored as a parent: they are most of its text, and mutants get their
// own. A launch of whole work-groups cannot be told from the function, so one set of those stays.
void strip_parent(Case *test);

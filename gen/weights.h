// How often the generator does what. Chances are percentages. From a list, each shader draws one entry.
#pragma once

#include "gen/features.h"
#include "gen/mutate.h"

typedef enum {
#define VALUE(name, ...) RULE_##name,
#define STATEMENT(name, ...) RULE_##name,
#include "gen/rules.def"
#undef VALUE
#undef STATEMENT
    RULE_COUNT
} RuleId;

typedef struct {
    unsigned feature[FEATURE_COUNT]; // the chance that a shader has it: a column of features.def
    unsigned rule[RULE_COUNT];       // its weight among the rules that apply: a column of rules.def

    // The swarm.
    unsigned theme_interest[6]; // percentage that scales the chances of all features of one theme
    unsigned companion;         // the chance that a feature brings along one that goes with it
    unsigned plain_pixels;      // the chance that helper lanes are kept apart from calls, init.exec and -O0
    unsigned leaning[8];        // factor on the weight of one rule or one operation
    unsigned picked_leaning;    // that factor for the rules of a feature that --features picks
    unsigned focus;             // the chance that one rule stands out from the rest
    unsigned focused_rule;      // its weight
    unsigned rare_rule;         // for rare_value: a feature's rule against one that every shader has
    unsigned size[8];           // instructions, if --size does not say
    unsigned uniform[6];        // the chance that an operand which may diverge is uniform all the same
    unsigned sharing[4];        // the chance that an inner operand is an earlier value
    unsigned second_look[4];    // the chance that a value of which only a few bits show is also stored
    unsigned depth[4];          // the most levels in one expression
    unsigned auditions[4];      // the candidates for each statement, if a forecast picks among them

    // Operands.
    unsigned take_unused;    // a leaf is a value that nothing uses yet, if there is one
    unsigned take_earlier;   // failing that, it is an earlier value rather than an argument
    unsigned new_argument;   // failing that, it is a new argument rather than an old one
    unsigned constant;       // a second operand is a constant
    unsigned disguise;       // with that feature, it is disguised
    unsigned kindred;        // a second operand is made from the first
    unsigned open;           // a value that is only observed may be undefined in some lanes
    unsigned lopsided;       // a compare or other value is used though it is nearly always the same
    unsigned proven_flag;    // nsw, nuw, exact or disjoint is written where it holds
    unsigned in_whole_quads; // beside helper lanes, a shader's cross-lane results go through wqm
    unsigned perturb;        // one node of an idiom is changed

    // Statements.
    unsigned old_condition;      // a branch or kill tests an earlier condition
    unsigned spare_condition;    // before an if, a condition is made for use inside it and after it
    unsigned uniform_control;    // a branch or loop is uniform
    unsigned else_branch;        // an if has an else
    unsigned assumed_test;       // the test of an if is also given to llvm.assume, inside it
    unsigned several_back_edges; // a loop with jumps may go round from more than one place
    unsigned leaves_loop;        // a value from inside a loop is used after it
    unsigned interlude;          // short branches stand between an operand and its statement
    unsigned pending_load;       // a phi takes a value straight from memory
    unsigned volatile_access;    // a load or store is volatile
    unsigned exact_result;    // where there may be helper lanes, a value is shown by a store that they skip
    unsigned lds_variables;   // a shader leaves the layout of LDS to the compiler
    unsigned shuffled_blocks; // the blocks are listed in a random order
    unsigned returns;         // a shader returns values to an epilog
    unsigned risky_selection; // under GlobalISel, a shader may use what that often cannot select

    // Mutation.
    unsigned mutation[MUTATION_COUNT]; // the weight of each kind
    unsigned largest_mutant;           // values in a function beyond which mutations stop adding to it
} Weights;

extern const Weights weights;

#include "gen/weights.h"

const Weights weights = {
    .feature =
        {
#define FEATURE(id, name, theme, chance, ...) chance,
#include "gen/features.def"
#undef FEATURE
        },
    .rule =
        {
#define VALUE(name, feature, weight, ...) weight,
#define STATEMENT(name, feature, weight, ...) weight,
#include "gen/rules.def"
#undef VALUE
#undef STATEMENT
        },

    .theme_interest = {0, 30, 60, 100, 150, 220},
    .companion = 30,
    .plain_pixels = 92,
    .leaning = {1, 1, 2, 2, 2, 3, 5, 12},
    .picked_leaning = 8,
    .focus = 30,
    .focused_rule = 300,
    .rare_rule = 5,
    .size = {12, 20, 30, 45, 60, 80, 110, 170},
    .uniform = {1, 4, 7, 12, 22, 60},
    .sharing = {4, 10, 18, 30},
    .second_look = {0, 50, 100, 100},
    .depth = {2, 3, 3, 4},
    .auditions = {1, 4, 8, 16},

    .take_unused = 75,
    .take_earlier = 35,
    .new_argument = 45,
    .constant = 30,
    .disguise = 50,
    .kindred = 5,
    .open = 60,
    .lopsided = 10,
    .proven_flag = 40,
    .in_whole_quads = 90,
    .perturb = 7,

    .old_condition = 35,
    .spare_condition = 30,
    .uniform_control = 35,
    .else_branch = 45,
    .assumed_test = 8,
    .leaves_loop = 12,
    .several_back_edges = 25,
    .interlude = 30,
    .pending_load = 30,
    .volatile_access = 12,
    .exact_result = 85,
    .lds_variables = 35,
    .shuffled_blocks = 25,
    .returns = 45,
    .risky_selection = 3,

    .mutation =
        {
            [MUTATE_INSERT] = 14,
            [MUTATE_REPLACE] = 18,
            [MUTATE_REWIRE] = 9,
            [MUTATE_CONSTANT] = 10,
            [MUTATE_SIBLING] = 12,
            [MUTATE_RETYPE] = 6,
            [MUTATE_FLIP] = 9,
            [MUTATE_BRANCH] = 4,
            [MUTATE_LOOP] = 3,
            [MUTATE_DELETE] = 10,
            [MUTATE_SPLICE] = 8,
        },
    .largest_mutant = 250,
};

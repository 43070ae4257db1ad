#include "fuzz/cli/launch.h"

#include "core/case/grid.h"
#include "gen/gen.h"

#include <string.h>

static bool read_sizes(const Args *args, const char *name, uint32_t sizes[3], Error *error) {
    const char *text = args_value(args, name, NULL), *end = text ? shape_parse_sizes(text, sizes) : "";
    return (end && !*end) || fail(error, "%s takes one to three sizes from 1 to %d, such as 16,16; not '%s'",
                                  name, MOST_LAUNCH_ITEMS, text);
}

bool cli_launch(const Args *args, LaunchShape *asked, Error *error) {
    enum { MOST_LDS = 1 << 20 };
    uint64_t lds = 0;
    *asked = (LaunchShape){0};
    if (!read_sizes(args, "--block", asked->block, error) ||
        !read_sizes(args, "--grid", asked->groups, error) ||
        !args_number(args, "--lds", 1, MOST_LDS, &lds, error))
        return false;
    asked->lds = (uint32_t)lds;
    LaunchShape least = *asked;
    for (unsigned axis = 0; axis < 3; axis++)
        least.block[axis] = GREATER(least.block[axis], 1);
    return !shape_problem(&least) || fail(error, "%s", shape_problem(&least));
}

static const char *problem_of(const Case *test, const IrFunction *function, const InputSet *input) {
    const char *problem = shape_problem(&input->shape);
    return problem ? problem : grid_of(function, &test->target, input).problem;
}

static bool refuse(const Case *test, const IrFunction *function, const char *problem, Error *error) {
    return fail(error, "%s: @%s cannot be launched so: %s", test->path, function->name, problem);
}

static bool apply_to_inputs(Case *test, const LaunchShape *asked, Error *error) {
    VEC_EACH (input, &test->inputs) {
        LaunchShape shape = input->shape;
        if (asked->block[0])
            memcpy(shape.block, asked->block, sizeof shape.block);
        if (asked->groups[0])
            memcpy(shape.groups, asked->groups, sizeof shape.groups);
        input->shape.lds = shape.lds = asked->lds ? asked->lds : shape.lds;
        if (shape.block[0] || shape.groups[0])
            input_set_shape(input, shape, test->target.wave_size);
        const char *problem = problem_of(test, test->entry, input);
        if (problem)
            return refuse(test, test->entry, problem, error);
    }
    return true;
}

bool cli_apply_launch(Arena *arena, Case *test, const LaunchShape *asked, Error *error) {
    if (!shape_is_given(asked) || !test->entry)
        return true;
    if (test->inputs.count)
        return apply_to_inputs(test, asked, error);
    const char *problem = NULL;
    VEC_EACH (function, &test->module->functions) {
        if (!(*function)->blocks.count)
            continue;
        InputList chosen =
            gen_launches(arena, *function, &test->target, &(InputGoals){.asked = *asked}, 1, 1);
        const char *own = problem_of(test, *function, chosen.items);
        if (!own)
            return true;
        problem = *function == test->entry ? own : problem;
    }
    return !problem || refuse(test, test->entry, problem, error);
}

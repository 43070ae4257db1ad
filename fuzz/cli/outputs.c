#include "fuzz/cli/outputs.h"

#include "core/support/file.h"
#include "fuzz/cli/common.h"

static bool would_overwrite(Arena *arena, const char *output, const char *input) {
    if (!folder_exists(input))
        return file_same(output, string_equal(input, "-") ? "/dev/stdin" : input);
    if (finding_is_folder(arena, input))
        return finding_has_file(arena, input, output);
    if (campaign_is_folder(arena, input))
        return campaign_has_file(arena, input, output);
    StringList subjects;
    cli_subjects_in(arena, input, &subjects, NULL);
    VEC_EACH (subject, &subjects)
        if (finding_is_folder(arena, *subject) ? finding_has_file(arena, *subject, output)
                                               : file_same(output, *subject))
            return true;
    return false;
}

static StringList inputs_of(const Args *args) {
    StringList inputs = {0};
    VEC_EACH (file, &args->files)
        VEC_PUSH(args->arena, &inputs, *file);
    VEC_EACH (option, &args->options)
        if (option->role == READS) { // a backend's path may have flags after it
            VEC_PUSH(args->arena, &inputs, option->value);
            VEC_PUSH(args->arena, &inputs, backend_spec_parse(args->arena, option->value).compiler);
        }
    return inputs;
}

static bool replaces_file(const GivenOption *option) {
    return option->role == WRITES && !string_equal(option->value, "-") && !file_is_special(option->value);
}

bool outputs_spare_inputs(const Args *args, Error *error) {
    StringList inputs = inputs_of(args);
    VEC_EACH (output, &args->options) {
        if (!replaces_file(output))
            continue;
        VEC_EACH (input, &inputs)
            if (would_overwrite(args->arena, output->value, *input))
                return fail(error, "%s %s would overwrite %sthe input %s", output->name, output->value,
                            folder_exists(*input) ? "a part of " : "", *input);
        for (const GivenOption *other = args->options.items; other < output; other++)
            if (replaces_file(other) && !string_equal(other->name, output->name) &&
                path_same(args->arena, other->value, output->value))
                return fail(error, "%s and %s both name %s", other->name, output->name, output->value);
    }
    return true;
}

#include "fuzz/cli/cli.h"

#include "fuzz/json.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    unsigned group; // 0 for all commands
    Option option;
} shared_options[] = {
    {TAKES_BACKEND,
     {"--backend", "B", "native, llvm, llvm-19, aco or a path, then its flags (default: llvm)", READS}},
    {TAKES_ROUTE, {"--route", "auto|library|llc", "how LLVM is driven"}},
    {TAKES_ROUTE, {"--batch", "N", "shaders in one module"}},
    {TAKES_ROUTE, {"--timeout", "TIME", "CPU time for one shader, past which the compiler hangs"}},
    {0, {"--json", NULL, "print one JSON object"}},
    {0, {"--help", NULL, "print this"}},
};

OptionList command_options(Arena *arena, const CliCommand *command) {
    OptionList options = {0};
    for (const Option *option = command->options; option && option->name; option++)
        VEC_PUSH(arena, &options, *option);
    for (size_t i = 0; i < COUNT_OF(shared_options); i++)
        if (!shared_options[i].group || (shared_options[i].group & command->groups))
            VEC_PUSH(arena, &options, shared_options[i].option);
    return options;
}

static const Option *find_option(const OptionList *options, const char *name) {
    VEC_EACH (option, options)
        if (string_equal(option->name, name))
            return option;
    return NULL;
}

typedef struct {
    const CliCommand *command;
    OptionList options;
    char *const *next, *const *end;
    Args *args;
} Parser;

static bool fail_unknown(const Parser *parser, const char *name, Error *error) {
    StringList names = {0};
    VEC_EACH (option, &parser->options)
        VEC_PUSH(parser->args->arena, &names, option->name);
    if (parser->command->groups & TAKES_TARGET)
        VEC_PUSH(parser->args->arena, &names, "-mcpu");
    return fail(error, "%s has no option %s; did you mean %s?", parser->command->name, name,
                nearest_word(name, &names));
}

// As llc does, takes "-mcpu gfx900" for "-mcpu=gfx900".
static FlagResult take_target_flag(Parser *parser, const char *word, Error *error) {
    static const char *const with_value[] = {"mcpu", "mtriple", "march", "mattr"};
    for (size_t i = 0; i < COUNT_OF(with_value); i++)
        if (string_equal(word + strspn(word, "-"), with_value[i]) && parser->next < parser->end)
            word = arena_printf(parser->args->arena, "%s=%s", word, *parser->next++);
    return target_flags_parse(parser->args->arena, &parser->args->target, word, error);
}

static bool take_option(Parser *parser, const char *word, Error *error) {
    const char *equals = strchr(word, '=');
    const char *name = equals ? arena_strndup(parser->args->arena, word, (size_t)(equals - word)) : word;
    const Option *option = find_option(&parser->options, string_equal(name, "-h") ? "--help" : name);
    if (!option) {
        FlagResult result = FLAG_UNKNOWN;
        if (parser->command->groups & TAKES_TARGET)
            result = take_target_flag(parser, word, error);
        return result == FLAG_UNKNOWN ? fail_unknown(parser, name, error) : result == FLAG_TAKEN;
    }
    if (!option->value && equals)
        return fail(error, "%s takes no value", name);
    if (option->value && !equals && parser->next == parser->end)
        return fail(error, "%s needs a value: %s", name, option->value);
    const char *value = !option->value ? "" : equals ? equals + 1 : *parser->next++;
    VEC_PUSH(parser->args->arena, &parser->args->options, (GivenOption){option->name, value, option->role});
    return true;
}

static bool check_file_count(const CliCommand *command, const Args *args, Error *error) {
    if ((int)args->files.count < command->min_files)
        return fail(error, "%s needs %s", command->name, command->operands);
    if (command->max_files != ANY_NUMBER && (int)args->files.count > command->max_files)
        return fail(error, "%s does not expect '%s'", command->name, args->files.items[command->max_files]);
    return true;
}

// A wave size that is spelled right has been taken out of `mattr`. For other features the compiler is asked,
// but not every command has one.
static bool check_wave_size(const Args *args, Error *error) {
    const char *typo = args->target.mattr ? strstr(args->target.mattr, "wavef") : NULL;
    return !typo || fail(error, "-mattr has '%.*s'; did you mean wavefrontsize32 or wavefrontsize64?",
                         (int)strcspn(typo, ","), typo);
}

bool args_parse(const CliCommand *command, int count, char *const *words, Args *args, Error *error) {
    Parser parser = {command, command_options(args->arena, command), words, words + count, args};
    for (int i = 0; i < count; i++) // known first, so that any error can be told in JSON
        args->json |= string_equal(words[i], "--json");
    for (bool only_files = false; parser.next < parser.end;) {
        const char *word = *parser.next++;
        if (only_files || word[0] != '-' || !word[1])
            VEC_PUSH(args->arena, &args->files, word);
        else if (string_equal(word, "--"))
            only_files = true;
        else if (!take_option(&parser, word, error))
            return false;
    }
    return args_has(args, "--help") ||
           (check_file_count(command, args, error) && check_wave_size(args, error));
}

StringList args_values(const Args *args, const char *name) {
    StringList values = {0};
    VEC_EACH (option, &args->options)
        if (string_equal(option->name, name))
            VEC_PUSH(args->arena, &values, option->value);
    return values;
}

const char *args_value(const Args *args, const char *name, const char *if_absent) {
    StringList values = args_values(args, name);
    return values.count ? values.items[values.count - 1] : if_absent;
}

bool args_has(const Args *args, const char *name) {
    return args_value(args, name, NULL) != NULL;
}

bool args_number(const Args *args, const char *name, uint64_t min, uint64_t max, uint64_t *number,
                 Error *error) {
    const char *value = args_value(args, name, NULL);
    if (!value)
        return true;
    char *end;
    errno = 0;
    *number = strtoull(value, &end, starts_with(value, "0x") ? 16 : 10);
    if (!isdigit((unsigned char)*value) || *end || errno || *number < min || *number > max)
        return fail(error, "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", name, min,
                    max, value);
    return true;
}

bool args_duration(const Args *args, const char *name, double *seconds, Error *error) {
    static const char units[] = "smhd";
    static const double unit_seconds[] = {1, 60, 3600, 86400};
    const char *value = args_value(args, name, NULL), *at = value;
    if (!value)
        return true;
    for (*seconds = 0; isdigit((unsigned char)*at);) {
        char *end;
        double amount = strtod(at, &end);
        const char *unit = *end ? strchr(units, *end) : NULL;
        *seconds += amount * (unit ? unit_seconds[unit - units] : 1);
        at = end + (unit != NULL);
    }
    return (!*at && *seconds > 0) ||
           fail(error, "%s takes a time such as 30s, 10m or 8h, not '%s'", name, value);
}

int cli_fail(const Args *args, const Error *error) {
    fprintf(stderr, "wavefuzz: %s: %s\n", error->unchecked ? "incomplete" : "error", error->message);
    if (args->json)
        json_print(json_pack("{s:s, s:[], s:o}", "verdict", "incomplete", "findings", "error",
                             json_text(error->message)));
    return error->unchecked ? EXIT_INCOMPLETE : EXIT_USAGE;
}

#include "fuzz/cli/cli.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const CliCommand *const commands[] = {
#define COMMAND(name) &name##_command,
#include "fuzz/cli/commands.def"
#undef COMMAND
};

static const Option target_options[] = {
    {"-mcpu=CHIP", NULL, "gfx900, tonga, ..."},
    {"-O0 ... -O3", NULL, "the optimisation level"},
    {"-global-isel", NULL, "GlobalISel instead of SelectionDAG"},
    {"-mattr=FEATURES", NULL, "such as +wavefrontsize64"},
    {"-mtriple=TRIPLE", NULL, "amdgcn--, amdgcn-amd-amdpal or amdgcn-amd-amdhsa"},
    {"--opt", NULL, "run LLVM's default<O2> pipeline first"},
};

static void print_overview(FILE *out) {
    fputs("wavefuzz finds bugs in AMDGPU compilers without a GPU.\n\nusage: wavefuzz COMMAND [OPTION...]\n\n",
          out);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n`wavefuzz COMMAND --help` gives its options and an example; `wavefuzz --version` the version.\n"
          "Exit status: 0 nothing found, 1 a finding, 2 bad usage or input, 3 something was not checked.\n",
          out);
}

static void print_option(Arena *arena, const Option *option) {
    printf("  %-26s %s\n", arena_printf(arena, "%s %s", option->name, option->value ? option->value : ""),
           option->help);
}

static void print_help(Arena *arena, const CliCommand *command) {
    printf("usage: wavefuzz %s [OPTION...]%s%s\n%s\n\nOptions:\n", command->name,
           command->operands ? " " : "", command->operands ? command->operands : "", command->summary);
    OptionList options = command_options(arena, command);
    VEC_EACH (option, &options)
        print_option(arena, option);
    if (command->groups & TAKES_TARGET) {
        puts("\nTarget, spelled as for llc; these override a file's RUN line:");
        for (size_t i = 0; i < COUNT_OF(target_options); i++)
            print_option(arena, &target_options[i]);
    }
    printf("\nExample:\n  %s\n", command->example);
}

static const CliCommand *find_command(Arena *arena, const char *name, Error *error) {
    StringList names = {0};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (string_equal(commands[i]->name, name))
            return commands[i];
        VEC_PUSH(arena, &names, commands[i]->name);
    }
    fail(error, "unknown command '%s'; did you mean %s?", name, nearest_word(name, &names));
    return NULL;
}

static int dispatch(Args *args, int count, char *const *words) {
    bool help = count && (string_equal(words[0], "--help") || string_equal(words[0], "-h") ||
                          string_equal(words[0], "help"));
    if (count == help) {
        print_overview(help ? stdout : stderr);
        return help ? EXIT_CLEAN : EXIT_USAGE;
    }
    if (string_equal(words[0], "--version")) {
        puts("wavefuzz " WAVEFUZZ_VERSION);
        return EXIT_CLEAN;
    }
    Error error;
    const CliCommand *command = find_command(args->arena, words[help], &error);
    if (!command || (!help && !args_parse(command, count - 1, words + 1, args, &error)))
        return cli_fail(args, &error);
    if (!help && !args_has(args, "--help"))
        return command->run(args);
    print_help(args->arena, command);
    return EXIT_CLEAN;
}

int main(int argc, char **argv) {
    Args args = {.arena = arena_new()};
    int status = dispatch(&args, argc - 1, argv + 1);
    arena_free(args.arena);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    fprintf(stderr, "wavefuzz: error: cannot write the results: %s\n", strerror(errno));
    return EXIT_USAGE;
}

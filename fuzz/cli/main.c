#include "fuzz/cli/help.h"
#include "fuzz/cli/outputs.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static void print_version(Arena *arena) {
    (void)arena;
    puts("wavefuzz " WAVEFUZZ_VERSION);
}

static const struct {
    const char *flag;
    void (*print)(Arena *arena);
} printers[] = {{"--version", print_version},
                {"--man-page", help_print_man_page},
                {"--bash-completion", help_print_completion}};

static int dispatch(Args *args, int count, char *const *words) {
    bool help = count && (string_equal(words[0], "--help") || string_equal(words[0], "-h") ||
                          string_equal(words[0], "help"));
    if (count == help) {
        help_print_overview(help ? stdout : stderr);
        return help ? EXIT_CLEAN : EXIT_USAGE;
    }
    for (size_t i = 0; i < COUNT_OF(printers); i++)
        if (string_equal(words[0], printers[i].flag)) {
            printers[i].print(args->arena);
            return EXIT_CLEAN;
        }
    Error error;
    const CliCommand *command = command_find(args->arena, words[help], &error);
    if (!command || (!help && !args_parse(command, count - 1, words + 1, args, &error)))
        return cli_fail(args, &error);
    if (!help && !args_has(args, "--help"))
        return outputs_spare_inputs(args, &error) ? command->run(args) : cli_fail(args, &error);
    help_print_command(args->arena, command);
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

// The command table, written out as --help, as the man page and as bash completion, so that they agree.
#pragma once

#include "fuzz/cli/cli.h"

#include <stdio.h>

// The error suggests the nearest name.
const CliCommand *command_find(Arena *arena, const char *name, Error *error);

void help_print_overview(FILE *out);
void help_print_command(Arena *arena, const CliCommand *command);
void help_print_man_page(Arena *arena);
void help_print_completion(Arena *arena);

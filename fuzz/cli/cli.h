// The frame of the command line: what a command declares, and what it is given.
#pragma once

#include "core/isa/target.h"

enum { EXIT_CLEAN = 0, EXIT_FINDING = 1, EXIT_USAGE = 2, EXIT_INCOMPLETE = 3 };

// What a command does with the path that an option names: see outputs.h.
typedef enum { NO_PATH, READS, WRITES } OptionRole;

typedef struct {
    const char *name;  // "--time", "-o"
    const char *value; // what follows it, as in "DIR"; NULL for a switch
    const char *help;
    OptionRole role;
} Option;

typedef struct {
    const char *name, *value;
    OptionRole role;
} GivenOption;

typedef struct {
    Arena *arena; // lives as long as the command
    StringList files;
    VEC(GivenOption) options;
    TargetFlags target;
    bool json;
} Args;

// Options that many commands share. All of them take --json and --help.
typedef enum {
    TAKES_TARGET = 1 << 0,  // -mcpu and the like
    TAKES_BACKEND = 1 << 1, // --backend
    TAKES_ROUTE = 1 << 2,   // --route, --batch, --timeout
    TAKES_COMPILER = TAKES_TARGET | TAKES_BACKEND | TAKES_ROUTE,
} OptionGroup;

enum { ANY_NUMBER = -1 };

typedef struct {
    const char *name;
    const char *operands; // "FILE.ll|FINDING..."; NULL if it takes none
    int min_files, max_files;
    const char *summary;
    const char *example;   // a whole command line
    unsigned groups;       // OptionGroup
    const Option *options; // its own, up to a zeroed one; or NULL
    int (*run)(const Args *args);
} CliCommand;

#define COMMAND(name) extern const CliCommand name##_command;
#include "fuzz/cli/commands.def"
#undef COMMAND

typedef VEC(Option) OptionList;

// Every option that the command takes, but for the target flags.
OptionList command_options(Arena *arena, const CliCommand *command);
bool args_parse(const CliCommand *command, int count, char *const *words, Args *args, Error *error);

bool args_has(const Args *args, const char *name);
const char *args_value(const Args *args, const char *name, const char *if_absent); // the last one given
StringList args_values(const Args *args, const char *name);
// These leave the result alone if the option is absent.
bool args_number(const Args *args, const char *name, uint64_t min, uint64_t max, uint64_t *number,
                 Error *error);
bool args_duration(const Args *args, const char *name, double *seconds, Error *error); // "90", "30s", "1h30m"

// Reports the error, on stdout too with --json. Returns EXIT_USAGE, or EXIT_INCOMPLETE if it is `unchecked`.
int cli_fail(const Args *args, const Error *error);

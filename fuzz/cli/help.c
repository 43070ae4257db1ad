#include "fuzz/cli/help.h"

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
    {"-mtriple=TRIPLE", NULL, "amdgcn--, -amd-amdpal or -amd-amdhsa; amdgpu9.42-... names the chip too"},
    {"--opt", NULL, "run LLVM's default<O2> pipeline first"},
};

void help_print_overview(FILE *out) {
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

void help_print_command(Arena *arena, const CliCommand *command) {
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

const CliCommand *command_find(Arena *arena, const char *name, Error *error) {
    StringList names = {0};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (string_equal(commands[i]->name, name))
            return commands[i];
        VEC_PUSH(arena, &names, commands[i]->name);
    }
    fail(error, "unknown command '%s'; did you mean %s?", name, nearest_word(name, &names));
    return NULL;
}

static const char *roff(Arena *arena, const char *text) {
    Text escaped = text_new(arena);
    text_add(&escaped, "\\&"); // so that no line starts with a request
    for (const char *at = text; *at; at++) {
        if (*at == '-')
            text_add_char(&escaped, '\\');
        text_add_char(&escaped, *at);
    }
    return escaped.data;
}

static void print_man_option(Arena *arena, const Option *option) {
    printf(".TP\n\\fB%s\\fR \\fI%s\\fR\n%s\n", roff(arena, option->name),
           roff(arena, option->value ? option->value : ""), roff(arena, option->help));
}

void help_print_man_page(Arena *arena) {
    puts(".TH WAVEFUZZ 1\n.SH NAME\nwavefuzz \\- find bugs in AMDGPU compilers without a GPU\n"
         ".SH SYNOPSIS\n.B wavefuzz\n.I COMMAND\n.RI [ OPTION ...]\n.SH DESCRIPTION\n"
         "wavefuzz generates shaders and compiles them with LLVM, ACO or its own backend.\n"
         "It runs the IR and the machine code on the CPU and compares them,\n"
         "and it verifies the machine code against the hardware's rules.\n.SH COMMANDS");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const CliCommand *command = commands[i];
        printf(".SS %s %s\n%s.\n", command->name, roff(arena, command->operands ? command->operands : ""),
               roff(arena, command->summary));
        OptionList options = command_options(arena, command);
        VEC_EACH (option, &options)
            print_man_option(arena, option);
        printf(".PP\nExample:\n.EX\n%s\n.EE\n", roff(arena, command->example));
    }
    puts(".SH TARGETS\nTargets are spelled as for llc, and override a file's RUN line.");
    for (size_t i = 0; i < COUNT_OF(target_options); i++)
        print_man_option(arena, &target_options[i]);
    puts(".SH EXIT STATUS\n0 nothing found, 1 a finding, 2 bad usage or input, 3 something was not checked.\n"
         ".SH SEE ALSO\n.BR llc (1),\nand the manual in\n.IR share/doc/wavefuzz .");
}

void help_print_completion(Arena *arena) {
    puts("# bash completion for wavefuzz\n_wavefuzz() {\n  local word=${COMP_WORDS[COMP_CWORD]} choices\n"
         "  case ${COMP_WORDS[1]} in");
    Text names = text_new(arena), chips = text_new(arena);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        text_printf(&names, "%s ", commands[i]->name);
        printf("    %s) choices='", commands[i]->name);
        OptionList options = command_options(arena, commands[i]);
        VEC_EACH (option, &options)
            printf("%s ", option->name);
        printf("%s' ;;\n", commands[i]->groups & TAKES_TARGET
                               ? "-mcpu -mtriple -mattr -O0 -O1 -O2 -O3 -global-isel --opt"
                               : "");
    }
    for (size_t i = 0; i < chip_count(); i++)
        text_printf(&chips, "%s ", chip_at(i)->name);
    printf("  esac\n"
           "  case $COMP_CWORD:${COMP_LINE:0:COMP_POINT} in\n"
           "    1:*) choices='%s--help --version' ;;\n"
           "    *' -mcpu=') choices='%s' word= ;;\n"
           "    *' -mcpu'[=\\ ]\"$word\") choices='%s' ;;\n"
           "    *) [[ $word = -* ]] || choices= ;;\n"
           "  esac\n"
           "  mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$word\")\n"
           "}\ncomplete -o default -F _wavefuzz wavefuzz\n",
           names.data, chips.data, chips.data);
}

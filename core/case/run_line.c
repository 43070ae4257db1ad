#include "core/case/run_line.h"

#include "core/case/harmless.h"
#include "core/ir/spelling.h"

#include <ctype.h>
#include <string.h>

// They name passes: to run in place of the pipeline, to start it at, and to stop it at.
static const char replacing_flags[] = "run-pass passes", starting_flags[] = "start-after start-before",
                  stopping_flags[] = "stop-after stop-before";
// They choose only the form of the output, or are checks that we make anyway.
static const char output_flags[] =
    "o x filetype verify-machineinstrs verify-each show-mc-encoding asm-verbose simplify-mir "
    "debug debug-pass debug-only print-* pass-remarks* stats";
static const char flags_with_value[] =
    "o x mcpu march mtriple mattr O filetype run-pass passes start-after start-before stop-after "
    "stop-before load load-pass-plugin global-isel-abort";

typedef VEC(StringList) Pipeline;

// The '<' of "-O0<%s" is a redirection, but not that of "default<O2>".
static bool ends_word(const char *at, size_t length) {
    return strchr(" \t|;&", *at) || (length && *at == '<' && (at[1] == ' ' || at[1] == '%'));
}

// The words of each command, as a shell would cut them, but with nothing expanded.
static Pipeline split_commands(Arena *arena, const char *line) {
    Pipeline commands = {0};
    StringList words = {0};
    for (const char *at = line;;) {
        at += strspn(at, " \t");
        if (!*at || strchr("|;&", *at)) {
            VEC_PUSH(arena, &commands, words);
            words = (StringList){0};
            if (!*at++)
                return commands;
            continue;
        }
        Text word = text_new(arena);
        for (char quote = 0; *at && (quote || !ends_word(at, word.size)); at++) {
            if (quote ? *at == quote : *at == '\'' || *at == '"')
                quote = quote ? 0 : *at;
            else
                text_add_char(&word, *at);
        }
        VEC_PUSH(arena, &words, word.data);
    }
}

// Also "llc-19", "%llc" and "bin/llc".
static bool names_tool(const char *word, const char *tool) {
    const char *slash = strrchr(word, '/');
    const char *rest = after_prefix(slash ? slash + 1 : word + (*word == '%'), tool);
    return rest && (!*rest || (*rest == '-' && isdigit((unsigned char)rest[1])));
}

// The flags of a command that runs `tool`, each as one word with one dash. False if it runs another.
static bool tool_flags(Arena *arena, const StringList *words, const char *tool, StringList *flags) {
    size_t i = 0;
    while (i < words->count &&
           (is_listed(words->items[i], "not --crash env") || strchr(words->items[i], '=')))
        i++;
    if (i == words->count || !names_tool(words->items[i], tool))
        return false;
    while (++i < words->count) {
        const char *word = words->items[i];
        if (word[0] != '-' || !word[1])
            continue;
        word += word[1] == '-';
        if (is_listed(word + 1, flags_with_value) && i + 1 < words->count)
            word = arena_printf(arena, "%s=%s", word, words->items[++i]);
        VEC_PUSH(arena, flags, word);
    }
    return true;
}

typedef struct {
    Arena *arena;
    RunLine run;
    StringList *ignored;
    bool is_mir;
} LineReader;

static bool take_target_flag(LineReader *reader, const char *flag) {
    Error error;
    FlagResult result = target_flags_parse(reader->arena, &reader->run.flags, flag, &error);
    if (result == FLAG_TAKEN && strpbrk(flag, " \t")) { // a stored command line would read back as two flags
        fail(&error, "'%s' has a space in it", flag);
        result = FLAG_BAD;
    }
    if (result == FLAG_BAD && !reader->run.fault)
        reader->run.fault = arena_strdup(reader->arena, error.message);
    return result != FLAG_UNKNOWN;
}

static void note_ignored(LineReader *reader, const char *tool, const char *flag) {
    VEC_PUSH(reader->arena, reader->ignored,
             arena_printf(reader->arena, "line %u: %s's flag %s is ignored", reader->run.line, tool, flag));
}

static void take_opt_flags(LineReader *reader, const StringList *flags) {
    VEC_EACH (flag, flags) {
        if (is_listed(*flag,
                      "-O1 -O2 -O3 -Os -Oz -passes=default<O1> -passes=default<O2> -passes=default<O3>")) {
            reader->run.flags.optimise_ir = CHOICE_YES;
            if (!strstr(*flag, "O2"))
                note_ignored(reader, "opt", arena_printf(reader->arena, "%s, taken as -O2,", *flag));
        } else if (is_listed(*flag, "-mtriple=* -mcpu=*")) {
            take_target_flag(reader, *flag);
        } else if (!is_listed(*flag, "-S -o=* -mattr=*")) {
            note_ignored(reader, "opt", *flag);
        }
    }
}

// IR is compiled by the whole pipeline if its own passes are left out. MIR is in no state for that.
static bool may_choose_passes(LineReader *reader, const char *name, const char *passes) {
    const char *unknown = first_unknown_pass(reader->arena, passes);
    if (unknown && reader->is_mir && !reader->run.fault)
        reader->run.fault = arena_printf(
            reader->arena, "the pass %s is not known to be harmless; to run it, give -%s in --backend",
            unknown, name);
    return !unknown && (reader->is_mir || is_listed(name, starting_flags));
}

// IR is fit for the whole pipeline. MIR that starts in the middle may be fit only for the part that it names.
static bool must_stop(const LineReader *reader, const StringList *flags) {
    VEC_EACH (flag, flags)
        if (starts_with(*flag, "-start-"))
            return reader->is_mir;
    return false;
}

static void take_llc_flags(LineReader *reader, const StringList *flags) {
    StringList kept = {0};
    VEC_EACH (flag, flags) {
        const char *name = arena_strndup(reader->arena, *flag + 1, strcspn(*flag + 1, "="));
        if (take_target_flag(reader, *flag) || is_listed(name, output_flags))
            continue;
        bool stops = is_listed(name, stopping_flags);
        if (stops && !must_stop(reader, flags))
            continue;
        const char *value = strchr(*flag, '=') ? strchr(*flag, '=') + 1 : "";
        bool names_passes = stops || is_listed(name, replacing_flags) || is_listed(name, starting_flags);
        if (names_passes ? may_choose_passes(reader, name, value) : is_harmless_flag(reader->arena, *flag))
            VEC_PUSH(reader->arena, &kept, *flag);
        else if (!reader->run.fault)
            note_ignored(reader, "llc", *flag);
    }
    reader->run.flags.flags = kept.count ? join(reader->arena, &kept, " ") : NULL;
}

static bool read_line(LineReader *reader, const char *line) {
    Pipeline commands = split_commands(reader->arena, line);
    StringList opt_flags = {0}, llc_flags = {0};
    VEC_EACH (command, &commands) {
        VEC_EACH (word, command)
            VEC_PUSH(reader->arena, &reader->run.feeders, *word);
        if (tool_flags(reader->arena, command, "llc", &llc_flags)) {
            take_opt_flags(reader, &opt_flags);
            take_llc_flags(reader, &llc_flags);
            reader->run.expects_failure = strings_contain(command, "not");
            return true;
        }
        tool_flags(reader->arena, command, "opt", &opt_flags);
    }
    return false;
}

const char *run_line_command(const char *line) {
    line += strspn(line, " \t");
    return *line == ';' || *line == '#' ? after_prefix(line + strspn(line, ";# \t"), "RUN:") : NULL;
}

RunLineList run_lines_parse(Arena *arena, const char *text, bool is_mir, StringList *ignored) {
    RunLineList runs = {0};
    Text joined = text_new(arena);
    unsigned number = 0, first = 0;
    for (const char *line = text; *line; line += *line == '\n') {
        const char *command = run_line_command(line);
        line += strcspn(line, "\n");
        number++;
        if (!command)
            continue;
        first = joined.size ? first : number;
        const char *end = line;
        while (end > command && isspace((unsigned char)end[-1]))
            end--;
        bool continues = end > command && end[-1] == '\\';
        text_add_bytes(&joined, command, (size_t)(end - command) - continues);
        if (continues)
            continue;
        LineReader reader = {arena, {.line = first}, ignored, is_mir};
        if (read_line(&reader, joined.data))
            VEC_PUSH(arena, &runs, reader.run);
        joined = text_new(arena);
    }
    return runs;
}

const char *run_line_print(Arena *arena, const Target *target, int release) {
    StringList args = target_llc_args(arena, target, release);
    Text line = text_new(arena);
    if (target->optimise_ir)
        text_add(&line, release >= RELEASE_NEW_PASS_MANAGER ? "opt '-passes=default<O2>'" : "opt -O2");
    for (size_t i = 0; target->optimise_ir && i < args.count && starts_with(args.items[i], "-m"); i++) {
        text_add_char(&line, ' ');
        text_add_shell_word(&line, args.items[i]);
    }
    text_add(&line, target->optimise_ir ? " %s | llc" : "llc");
    VEC_EACH (arg, &args) {
        text_add_char(&line, ' ');
        text_add_shell_word(&line, *arg);
    }
    text_add(&line, target->optimise_ir ? " -o -" : " %s -o -");
    return line.data;
}

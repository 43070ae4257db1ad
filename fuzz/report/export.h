// A bug in the forms that LLVM's maintainers use: an issue, a regression test, and the input of one pass.
#pragma once

#include "fuzz/triage/bisect_table.h"
#include "fuzz/triage/finding.h"

typedef struct {
    Finding finding;
    Case *test;       // with the inputs that show it
    Backend *backend; // one that has the bug; only export_lit can do without
    Trial trial;      // on that backend
} Evidence;

// Each returns the text, or NULL. What the user should know of it goes to `warnings`.
// An issue also gives the finding its cause and its title.
const char *export_issue(Arena *arena, Evidence *evidence, const BackendOptions *options, Error *error);
// `fixed` is a compiler without the bug, or NULL.
const char *export_lit(Arena *arena, const Evidence *evidence, Backend *fixed, StringList *warnings,
                       Error *error);
const char *export_mir(Arena *arena, const Evidence *evidence, StringList *warnings, Error *error);

// For the three of them.
// The shader without wavefuzz's header or any old RUN and CHECK lines, in words that `release` reads.
const char *export_shader(Arena *arena, const Case *test, int release, Error *error);
// The flags in a backend's name, or "".
const char *export_backend_flags(const char *backend);
// The flags that name the target, as LLVM's tests of that release spell them. `triple_flag` is the tool's.
const char *export_target_flags(Arena *arena, const Target *target, int release, const char *triple_flag);
// "llc FLAGS" on the file that `input` names, after opt if the target asks for it, in lit's words.
const char *export_llc_line(Arena *arena, const Target *target, int release, const char *flags,
                            const char *input);
// Comment lines that say what is wrong. `lead` starts a comment.
void export_add_comment(Text *text, const char *lead, const char *comment);

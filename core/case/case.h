// A test case: a shader, its target and its inputs. On disk it is a plain .ll file that stock llc
// compiles, with the format version, the RUN line and the inputs in comments at its top.
#pragma once

#include "core/case/input.h"
#include "core/ir/ir.h"
#include "core/isa/target.h"

enum { CASE_FORMAT_VERSION = 1, CASE_INPUT_LIMIT = 1 << 16, CASE_RUN_LINE_LIMIT = 256 };

typedef enum { SOURCE_IR, SOURCE_BITCODE, SOURCE_MIR } SourceKind;

typedef struct {
    Target target;
    IrModule *module;  // NULL if we could not read it: see `unreadable`
    IrFunction *entry; // the function that `inputs` are for; NULL if there is none that we can run
    InputList inputs;  // may be empty

    // Only in a case that came from a file. It is compiled alone, from `source`.
    // Whoever edits the module clears `source`.
    const char *path;
    const char *source;
    size_t source_size;
    SourceKind source_kind;
    const char *unreadable; // why there is no module. Whether the file is bad is for LLVM to say.
    bool expects_failure;   // its RUN line says `not llc`
    StringList ignored;     // notes for the user on RUN lines and flags that are not honoured
} Case;

typedef VEC(Case *) CaseList;

// One case for each distinct llc RUN line of the file, or one if it has none; `overrides` beats them.
// A RUN line chooses target and code-generation flags only.
bool case_load(Arena *arena, const char *path, const TargetFlags *overrides, CaseList *cases, Error *error);
// The same, from contents in memory.
bool case_parse(Arena *arena, const char *path, const char *contents, size_t size,
                const TargetFlags *overrides, CaseList *cases, Error *error);

// Its `source`; or a copy, where `release` would silently take the words to mean something else.
const char *case_source(Arena *arena, const Case *test, int release);
// A header without the RUN line, for other IR with the same entry.
const char *case_print_inputs(Arena *arena, const Case *test);
// The whole file, header included, in the dialect of `release`. A `source` is kept below a new header.
// Bitcode cannot hold comments: it gets the header alone, and `source` must be stored beside that.
const char *case_print(Arena *arena, const Case *test, int release);
// Whether it can be moved to that chip and wave size: the attributes of its functions beat llc's flags.
bool case_can_move_to(const Case *test, const Chip *chip, unsigned wave_size);
Case *case_clone(Arena *arena, const Case *test);

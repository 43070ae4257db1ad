// A compiler under test: shaders in, machine code out.
#pragma once

#include "backend/experiment.h"
#include "core/case/capabilities.h"
#include "core/case/case.h"
#include "core/case/defect.h"
#include "core/isa/program.h"

typedef struct Backend Backend;

typedef enum { ROUTE_AUTO, ROUTE_LIBRARY, ROUTE_LLC } Route;

typedef struct {
    Route route;
    unsigned batch;   // shaders in one module; 0 for the default
    double cpu_limit; // seconds that one shader may take before it is a hang; 0 for the default
    bool coverage;    // note which basic blocks of the compiler each shader is the first to reach
    bool trace;       // instead, list what each reaches, so that the same shader gives the same list again
} BackendOptions;

typedef enum { BACKEND_LLVM, BACKEND_NATIVE, BACKEND_ACO } BackendFamily;

typedef struct {
    const char *name;     // as reports show it, flags included: "llvm-22", "native -fault=nop-dropped"
    const char *version;  // "22.1.0"
    const char *build_id; // changes, during backend_compile, when the compiler has been rebuilt
    const char *llc;      // its path; NULL for any but LLVM
    const char *notice;   // what the user should be told of it, or NULL
    Capabilities capabilities;
    BackendFamily family;
    int release;             // in its family, as records of known bugs number them
    Route route;             // the one in use
    bool coverage;           // it was asked for, and works
    const char *no_coverage; // why it does not, or NULL
    bool takes_experiments;  // see experiment.h
    bool instrumented;       // traces come from edge counters that the compiler was built with
    double cpu_seconds;      // in the compiler's processes so far, for whatever purpose
} BackendInfo;

typedef struct {
    bool verify_machine;          // run LLVM's machine verifier too
    bool check_encoding;          // also assemble the text, and compare it with the object
    bool stock;                   // compile each alone, with the very command that backend_command prints
    bool text;                    // judge the assembly text, which people can read, and not the object
    const Experiment *experiment; // or NULL. A crash in one is not diagnosed.
} CompileOptions;

typedef enum {
    COMPILED_OK,
    COMPILED_FAILED,      // a crash, an error or a hang: see `defects`. There may be code all the same.
    COMPILED_UNSUPPORTED, // the compiler lacks a feature and says so, as GlobalISel's "cannot select" does
    COMPILED_REJECTED,    // the IR is not valid for this compiler
} CompileStatus;

// For MIR that tests some passes: the code of two other ways through the pipeline. Either may be NULL.
typedef struct {
    const Program *untouched; // without the tested passes
    const Program *mended;    // with all the passes that add waits and wait states
} PassControls;

typedef struct {
    CompileStatus status;
    const char *reason;           // why it is unsupported or rejected, or why a success has no code
    const Program *program;       // this case's functions only, under their own names; or NULL
    const PassControls *controls; // or NULL
    DefectList defects;           // an unsupported feature has one too, so that it can be grouped
    double cpu_seconds;           // its share of the compiler's time
    bool translated;     // this release cannot read the case's `source`, so it got the module, printed for it
    unsigned new_blocks; // with coverage: the blocks that it reached before any other shader
    // With a trace: its counters; or, without those, its blocks that are not in backend_blocks. In an
    // experiment: those of the watched blocks that it reached.
    BlockList trace;
    SwitchList jumps; // if an experiment lists them: a switch for each way that the compiler went at a jump
} Compiled;

// A spec is "native", "llvm", "llvm-19", "aco", "aco-26" or a path, followed by the compiler's flags.
typedef struct {
    const char *compiler;
    StringList flags;
} BackendSpec;

BackendSpec backend_spec_parse(Arena *arena, const char *spec);
Backend *backend_open(const char *spec, const BackendOptions *options, Error *error);
void backend_close(Backend *backend);
const BackendInfo *backend_info(const Backend *backend);
const Capabilities *backend_capabilities(const Backend *backend);
int backend_dialect(const Backend *backend);
// Whether it has the chip and the pipeline; the error says what it lacks.
bool backend_supports(Backend *backend, const Target *target, Error *error);

// Fills results[i] for cases[i]. Neighbours with equal targets are compiled together. Whatever the
// compiler does to a shader is a result; this fails only if the compiler cannot be run at all.
bool backend_compile(Arena *arena, Backend *backend, Case *const *cases, size_t count,
                     const CompileOptions *options, Compiled *results, Error *error);
// The compiler's own assembly text, or NULL. `extra_flags` may be NULL.
const char *backend_assembly(Arena *arena, Backend *backend, const Case *test, const StringList *extra_flags,
                             Error *error);
// The shell command that compiles the case, saved at `path`, with no help from wavefuzz.
const char *backend_command(Arena *arena, const Backend *backend, const Target *target, const char *path,
                            const CompileOptions *options);

typedef struct {
    const char *name, *language, *text;
    bool is_stock; // the same for every case
} InputFile;

typedef VEC(InputFile) InputFileList;

// The files that this command reads instead of the case, if the compiler takes no LLVM IR. They go beside
// `path`.
bool backend_inputs(Arena *arena, Backend *backend, const Case *test, const char *path, InputFileList *files,
                    Error *error);
bool backend_object(Arena *arena, Backend *backend, const Case *test, Text *object, Error *error);
// The specs of the installed releases that a compiler of this family is held against, oldest first.
StringList backend_releases(Arena *arena, BackendFamily family);
// Whether it names what is installed, and so never a file.
bool backend_is_name(const char *compiler);
const char *backend_family_name(BackendFamily family); // as it stands before a version

// The blocks reached so far, or added, each once and in that order. The list starts again when the build id
// changes.
const BlockList *backend_blocks(const Backend *backend);
// Blocks that another process has reached, so that they do not count as new here.
void backend_add_blocks(Backend *backend, const uint32_t *blocks, size_t count);
// Where a switch that this backend has listed lies: "function (file:line)", or as much of that as the
// compiler's symbols give. Without any, "libLLVM.so+0x123".
const char *backend_place_of(Arena *arena, Backend *backend, Switch change);

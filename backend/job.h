// One run of a compiler, as wavefuzz and its worker process exchange it.
#pragma once

#include "backend/experiment.h"
#include "core/support/process.h"

#include <stdint.h>

typedef enum {
    JOB_PROGRAM, // start the program `words`, as a shell would
    JOB_LLC,     // call main of the llc that the worker is preloaded into, with `words` as its argv
    JOB_OPT,     // likewise for opt
    JOB_LIBRARY, // compile with libLLVM, whose process-wide options are `words`
} JobKind;

typedef struct {
    JobKind kind;
    StringList words;
    const char *input;
    size_t input_size;
    unsigned cpu_limit;  // seconds
    size_t memory_limit; // bytes; 0 for none

    // For the library: what llc would take from its command line.
    const char *triple, *cpu, *features;
    unsigned opt_level;
    bool object;

    bool coverage;
    bool trace;                   // leave what is reached to be reached again
    bool batched;                 // the names in the input have the prefixes of a batch
    const uint32_t *known_blocks; // reached elsewhere, since the worker was last told
    size_t known_count;

    bool experiments; // a worker takes only such jobs, or none
    Experiment experiment;
} Job;

enum { EXIT_NOT_STARTED = 127 }; // as a shell's; `err` says why

// Some errors do not say which function they are about. In a batch, the library adds a line that does.
#define FUNCTION_NOTE "note: while compiling "

#define NO_SHADER UINT32_MAX

typedef struct {
    uint32_t block;
    uint32_t shader; // its index in the batch, or NO_SHADER
} BlockHit;

// The library behaves as llc does: code on `out`, diagnostics on `err`, and exit status 1 after an error.
typedef struct {
    ProcessResult process;
    const BlockHit *hits; // the blocks that nothing had reached before
    size_t hit_count;
    bool rearmed;      // the hits will come again: they are a trace, or could not be told apart by shader
    bool counted;      // they are the compiler's own edge counters, and not blocks
    Error no_coverage; // why there can be none, or ""

    // Of an experiment.
    BlockList reached;
    SwitchList jumps;
    const char *code_file; // that the jumps lie in
} JobResult;

// The names of each shader in a batch start with its prefix.
const char *batch_prefix(Arena *arena, size_t shader);
// The shader that a name belongs to, and the name without its prefix; or NO_SHADER. `*name` may be NULL.
uint32_t batch_take_prefix(const char **name);

// What is decoded points into the message.
Text job_encode(Arena *arena, const Job *job);
Job job_decode(const Text *message);
Text job_result_encode(Arena *arena, const JobResult *result);
JobResult job_result_decode(const Text *message);

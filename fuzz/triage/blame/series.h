// What each IR value and each machine instruction gave, in every lane of several runs. One failing run is too
// plain to say which value a register stands for: most of a reduced input is 0. Over many runs it shows.
#pragma once

#include "oracle/judge.h"

enum { MOST_RUNS = 25 }; // the first is the failing one

typedef enum {
    SERIES_WORD,
    SERIES_FLAG, // a bit for each lane
    SERIES_EXEC, // likewise, and it says which lanes are on
} SeriesKind;

typedef enum { A_WORD_A_LANE, ONE_WORD, A_BIT_A_LANE } SampleLayout;

// One execution.
typedef struct {
    uint64_t lanes; // in which it means something
    SampleLayout layout;
    const uint32_t *words;
    uint64_t mask;
} Sample;

typedef VEC(Sample) SampleList;

typedef struct {
    SeriesKind kind;
    unsigned width;
    const IrValue *value; // what it is a word of; NULL for machine code
    const Inst *inst;     // what wrote it; NULL for the IR
    SampleList runs[MOST_RUNS];
} Series;

typedef struct {
    VEC(Series *) all;
    Map by_source;
} SeriesSet;

typedef VEC(const Program *) ProgramList;

typedef struct {
    Arena *arena;
    Expectation expected; // of the failing run
    Replay failing;
    unsigned runs;
    SeriesSet wrong;     // the code under suspicion
    SeriesSet reference; // the IR, and right code
    bool has_right_code;
    bool depends_on_junk; // the failure does
} Observations;

// False if `input` does not fail. Each of `right` is left out unless it passes on `input`.
bool observations_gather(Observations *seen, const Case *test, const InputSet *input, const Program *wrong,
                         const ProgramList *right, const Capabilities *compiler, bool disputed);
// The series that a write of the failing run belongs to, and its place there.
const Series *series_of_write(const Observations *seen, const Written *value, bool as_flag, size_t *index);

static inline uint32_t sample_value(const Sample *sample, unsigned lane) {
    return sample->layout == A_BIT_A_LANE ? sample->mask >> lane & 1
                                          : sample->words[sample->layout == ONE_WORD ? 0 : lane];
}

// The making of one input set, for inputs.c and further.c.
#pragma once

#include "core/isa/target.h"
#include "gen/inputs/hints.h"
#include "gen/inputs/survey.h"

typedef struct {
    const Survey *survey;
    const Target *target;
    Rng rng;
    InputSet input;
    unsigned index_step; // between the indices of neighbouring lanes; with 1, they are the lanes' numbers
    bool alike;          // nearly all lanes are equal, so that branches go one way
    bool noisy;          // integers are random bits, in which no mistake hides behind a zero
    bool tame;           // floats are ordinary numbers
    bool modest;         // integers are small, and floats have few significant bits
    bool whole;          // floats are small whole numbers, on which every order of summing and fusing agrees
    bool lone_lanes;     // no quad has more than one lane that is no helper
    const LaunchHints *hints; // for a launch of whole groups
} Chooser;

// The address below which no pointer of the region lies. An argument's first leaf has its id as its region.
static inline uint64_t region_start(unsigned region) {
    return (uint64_t)(region % 1024 + 1) << 36;
}

enum { FIRST_LOADED_REGION = 640 }; // for what pointers and descriptors in memory point to

// The low word of a table's address. With the high word of the program counter it lies in BESIDE_CODE.
static inline uint32_t table_low_word(unsigned region) {
    return 0x80000000 | (region % 1024 + 1) << 20;
}

// Set 0 has all lanes, and set 1 only one.
uint64_t draw_launch(Chooser *chooser, unsigned index);
void fill_argument(Chooser *chooser, const IrValue *argument);
void fill_arguments(Arena *arena, Chooser *chooser);
Steering steering_for(Chooser *chooser, unsigned lane, Reach reach);
// packed.c: makes most sets such that matrix products and their kin are exact.
void suit_packed_operands(Arena *arena, Chooser *chooser);
// quads.c: for a function that has helper lanes.
void suit_quads(Chooser *chooser);
// Takes lanes out of the launch, but no whole quad.
void make_helpers(Chooser *chooser);
// Changes what would make the run undefined, as far as the survey can tell.
void mend_input(Chooser *chooser);
// descriptors.c: word 2 or 3 of a descriptor for about 2 GB of raw data.
uint32_t raw_descriptor_word(const Chip *chip, Role role);
// Follows any change of the arguments.
void suit_descriptors(Arena *arena, Chooser *chooser);

// launch.c. The first two give integer arguments values that suit the input's shape.
void fit_sizes(Chooser *chooser, unsigned percent_kept);
void refit_size(Chooser *chooser, const IrValue *argument);
// Call it last, after any change to the set.
void settle_launch(Arena *arena, Chooser *chooser);

// The table of matrix_spacing.h. A row starts with the rule, the chips, the two ends and the distance.
#include "oracle/verify/matrix_spacing.h"

// clang-format off
#define PART(name)       (1 << PART_##name)
#define FACTORS          (PART(FACTOR) | PART(INDEX))
#define WRITES(kinds)    {kinds, PART(RESULT)}
#define FACTOR_OF(kinds) {kinds, FACTORS}
#define SCALE_OF(kinds)  {kinds, PART(SCALE)}
#define INPUT_OF(kinds)  {kinds, FACTORS | PART(SCALE)}
#define ADDEND_OF(kinds) {kinds, PART(ADDEND)}
#define READS(kinds)     {kinds, FACTORS | PART(SCALE) | PART(ADDEND)}
#define USES(kinds)      {kinds, FACTORS | PART(ADDEND) | PART(RESULT)}
#define ANY(kinds)       {kinds, PART(ITSELF)}

#define JUST(count)      0, count
#define PASSES_AND(more) 4, more
#define HALF_AND(more)   2, more
#define FOURTH_AND(more) 1, more

#define ON_908  CHIP(908)
#define ON_90A  CHIP(90A) // and later, where no earlier row fits
#define ON_94X  CHIP(94X)
#define ON_950  CHIP(SLOW_MFMA)
#define ON_12_5 ON(GFX12_5)

// How long the result of an MFMA takes to reach the registers.
#define UNTIL_WRITTEN(rule, second)                                        \
    {rule, ON_950, WRITES(BY_XDL),   second, JUST(5), .passes = 2},        \
    {rule, ON_950, WRITES(BY_XDL),   second, PASSES_AND(4)},               \
    {rule, ON_90A, WRITES(BY_XDL),   second, PASSES_AND(3)},               \
    {rule, ON_94X, WRITES(BY_SGEMM), second, PASSES_AND(2)},               \
    {rule, ON_90A, WRITES(BY_DGEMM), second, JUST(6), .passes = 4},        \
    {rule, ON_90A, WRITES(BY_DGEMM), second, PASSES_AND(3)}

// How long until another MFMA can add to it, where it is not forwarded.
#define UNTIL_ADDEND(rule, when)                                                                          \
    {rule, ON_950, WRITES(BY_XDL),   ADDEND_OF(BY_XDL),              PASSES_AND(2), 0, when},             \
    {rule, ON_950, WRITES(BY_XDL),   ADDEND_OF(BY_MATRIX),           JUST(3),       2, when},             \
    {rule, ON_950, WRITES(BY_XDL),   ADDEND_OF(BY_MATRIX),           PASSES_AND(2), 0, when},             \
    {rule, ON_94X, WRITES(BY_XDL),   ADDEND_OF(BY_MATRIX),           PASSES_AND(1), 0, when},             \
    {rule, ON_90A, WRITES(BY_XDL),   ADDEND_OF(BY_DGEMM),            PASSES_AND(1), 0, when},             \
    {rule, ON_90A, WRITES(BY_XDL),   ADDEND_OF(BY_XDL),              PASSES_AND(0), 0, when},             \
    {rule, ON_94X, WRITES(BY_SGEMM), ADDEND_OF(BY_SGEMM | BY_DGEMM), PASSES_AND(0), 0, when},             \
    {rule, ON_90A, WRITES(BY_DGEMM), ADDEND_OF(BY_SGEMM | BY_DGEMM), JUST(4),       4, when},             \
    {rule, ON_90A, WRITES(BY_DGEMM), ADDEND_OF(BY_SGEMM | BY_DGEMM), PASSES_AND(1), 0, when}

// While a WMMA of gfx12.5 runs, later VALUs do too, and nothing interlocks them with it.
#define WHILE_RUNNING(rule, parts, second, more, only_advises)                                           \
    {rule, CHIP(SLOW_WMMA), {BY_XDL, parts},    second, HALF_AND(more),      .advisory = only_advises},  \
    {rule, ON_12_5,         {BY_SPARSE, parts}, second, FOURTH_AND(more),    .advisory = only_advises},  \
    {rule, ON_12_5,         {BY_XDL, parts},    second, FOURTH_AND(more), 4, .advisory = only_advises},  \
    {rule, ON_12_5,         {BY_XDL, parts},    second, HALF_AND(more),      .advisory = only_advises}

const Spacing matrix_spacings[] = {
    {RULE_VALU_EXEC_MFMA,       ON_908, ANY(BY_EXEC_WRITER),   ANY(BY_MATRIX | BY_AGPR_WRITE),   JUST(4)},
    {RULE_AGPR_MOVE,            ON_908, WRITES(BY_AGPR_WRITE), ADDEND_OF(BY_MATRIX),             JUST(1)},
    {RULE_AGPR_MOVE,            ON_908, WRITES(BY_AGPR_WRITE), READS(BY_MATRIX | BY_AGPR_READ),  JUST(3)},
    {RULE_AGPR_MOVE,            ON_908, WRITES(BY_AGPR_WRITE), WRITES(BY_AGPR_WRITE),            JUST(3), .advisory = true},
    {RULE_AGPR_MOVE,            ON_908, WRITES(BY_VALU),       READS(BY_AGPR_WRITE),             JUST(2)},
    {RULE_AGPR_MOVE,            ON_908, WRITES(BY_AGPR_READ | BY_VALU_BEFORE_MOVE), READS(BY_MEMORY), JUST(2)},
    {RULE_VALU_VGPR_MFMA,       ON_908, WRITES(BY_VALU),       READS(BY_MATRIX),                 JUST(2)},
    {RULE_MFMA_ADDEND,          ON_908, WRITES(BY_MATRIX),     ADDEND_OF(BY_MATRIX),             JUST(0), 0, IF_SAME_TUPLE},
    {RULE_MFMA_ADDEND,          ON_908, WRITES(BY_MATRIX),     ADDEND_OF(BY_MATRIX),             JUST(2)},
    {RULE_MFMA_FACTOR,          ON_908, WRITES(BY_MATRIX),     FACTOR_OF(BY_MATRIX),             JUST(4)},
    {RULE_MFMA_READ,            ON_908, WRITES(BY_MATRIX),     READS(BY_AGPR_READ),              PASSES_AND(2)},
    {RULE_MFMA_OVERWRITE,       ON_908, WRITES(BY_MATRIX),     WRITES(BY_AGPR_WRITE),            PASSES_AND(-1)},
    {RULE_MFMA_ADDEND_OVERWRITE, ON_908, ADDEND_OF(BY_MATRIX), WRITES(BY_AGPR_WRITE),            PASSES_AND(-3)},

    {RULE_VALU_EXEC_MFMA,       ON_90A, ANY(BY_EXEC_WRITER),       ANY(BY_MATRIX),               JUST(4)},
    // rocBLAS relies on an MFMA in between taking longer than the one wait state that LLVM counts.
    {RULE_VALU_VGPR_MFMA,       ON_90A, WRITES(BY_VALU_BEFORE_MATRIX), READS(BY_MATRIX),         JUST(2), 0, IF_PARTED, true},
    {RULE_VALU_VGPR_MFMA,       ON_90A, WRITES(BY_VALU & ~BY_DOT), READS(BY_MATRIX),             JUST(2)},
    {RULE_DOT_USE,              ON_90A, WRITES(BY_DOT), {BY_DOT, PART(ADDEND) | PART(RESULT)},   JUST(0), 0, IF_SAME_OPERATION},
    {RULE_DOT_USE,              ON_90A, WRITES(BY_DOT),            USES(BY_VALU | BY_MEMORY),    JUST(3)},
    {RULE_DOT_USE,              ON_90A, WRITES(BY_DOT),            READS(BY_MATRIX),             JUST(3), .advisory = true},
    {RULE_DGEMM_FMA64,          ON_90A, ANY(BY_DGEMM),             ANY(BY_FMA64),                JUST(2)},
    {RULE_DGEMM_VALU_MEMORY,    ON_90A, WRITES(BY_VALU_BEFORE_DGEMM), READS(BY_MEMORY),          JUST(2)},

    {RULE_MFMA_ADDEND,          ON_90A, WRITES(BY_DGEMM),  ADDEND_OF(BY_DGEMM),  JUST(4), 4, IF_CHAINED},
    {RULE_MFMA_ADDEND,          ON_94X, WRITES(BY_MATRIX), ADDEND_OF(BY_MATRIX), JUST(2), 2, IF_CHAINED},
    {RULE_MFMA_ADDEND,          ON_90A, WRITES(BY_MATRIX), ADDEND_OF(BY_MATRIX), JUST(0), 0, IF_CHAINED},
    UNTIL_ADDEND(RULE_MFMA_SHARED_ACCUMULATOR, IF_SAME_TUPLE),
    {RULE_MFMA_ADDEND,          ON_94X, WRITES(BY_MATRIX), ADDEND_OF(BY_MATRIX), JUST(2), 2, IF_SAME_TUPLE},
    {RULE_MFMA_ADDEND,          ON_90A, WRITES(BY_MATRIX), ADDEND_OF(BY_MATRIX), JUST(0), 0, IF_SAME_TUPLE},
    UNTIL_ADDEND(RULE_MFMA_ADDEND, IF_OVERLAPPING),
    UNTIL_WRITTEN(RULE_MFMA_FACTOR, INPUT_OF(BY_MATRIX)),
    {RULE_MFMA_READ,            ON_90A, WRITES(BY_DGEMM),  READS(BY_MEMORY),            JUST(9), .passes = 4},
    {RULE_MFMA_READ,            ON_90A, WRITES(BY_DGEMM),  READS(BY_MEMORY),            JUST(18)},
    UNTIL_WRITTEN(RULE_MFMA_READ, READS(BY_VALU | BY_MEMORY)),
    {RULE_MFMA_OVERWRITE,       ON_950, WRITES(BY_DGEMM),  WRITES(BY_VALU | BY_MEMORY), JUST(11), .passes = 16},
    UNTIL_WRITTEN(RULE_MFMA_OVERWRITE, WRITES(BY_VALU | BY_MEMORY)),
    {RULE_MFMA_ADDEND_OVERWRITE, ON_90A, ADDEND_OF(BY_XDL), WRITES(BY_VALU | BY_MEMORY), PASSES_AND(-1)},

    WHILE_RUNNING(RULE_WMMA_FACTOR,           PART(RESULT),           FACTOR_OF(BY_XDL), 1, false),
    WHILE_RUNNING(RULE_WMMA_FACTOR,           PART(RESULT),           SCALE_OF(BY_XDL),  1, true),
    WHILE_RUNNING(RULE_WMMA_VALU,             PART(RESULT),           USES(BY_VALU),     0, false),
    WHILE_RUNNING(RULE_WMMA_SOURCE_OVERWRITE, FACTORS | PART(ADDEND), WRITES(BY_VALU),   0, false),
    {RULE_WMMA_FACTOR,          ON_12_UP, WRITES(BY_MATRIX), FACTOR_OF(BY_MATRIX),       JUST(1)},
    {RULE_WMMA_FACTOR,          ON_11,    WRITES(BY_MATRIX), {BY_MATRIX, PART(FACTOR)},  JUST(1)},
    {RULE_WMMA_FACTOR,          ON_11,    WRITES(BY_MATRIX), {BY_MATRIX, PART(INDEX)},   JUST(1), .advisory = true},
    {RULE_COUNT},
};
// clang-format on

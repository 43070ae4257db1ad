// What the tables of windows share. A row starts with the rule, the producer, the consumer and the distance
// that it needs. A rule has several rows where its variants differ in severity or distance.
#pragma once

#include "oracle/verify/window.h"

// clang-format off
#define WRITES(traits, regs) {traits, 0, ROLE_WRITE, regs}
#define READS(traits, regs)  {traits, 0, ROLE_READ, regs}
#define NAMES(traits, regs)  {traits, 0, ROLE_SOURCE, regs}
#define ONE_OF(forms)        {0, forms}

#define WAIT(field)     "put `s_waitcnt_depctr depctr_" field "(0)` between them"
#define WAIT_ALU(field) "put `s_wait_alu depctr_" field "(0)` between them"
// clang-format on

// The table ends with a row of RULE_COUNT.
static inline void check_windows(Checker *checker, const Window *table) {
    for (const Window *window = table; window->rule != RULE_COUNT; window++)
        check_window(checker, window);
}

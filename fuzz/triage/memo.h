// The switches of known bugs' reproducers take seconds each to find, and hold until the compiler is rebuilt.
// So they are kept in the user's cache. A memo that cannot be read or written costs only time.
#pragma once

#include "fuzz/triage/specimen.h"

// Gives the specimen the switches that an earlier run found on this build, if there are any on record, and
// has `memo_keep` record them otherwise.
void memo_recall(Specimen *specimen, const Backend *backend);
void memo_keep(const Specimen *specimen);

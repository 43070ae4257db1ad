// Cuts a case down to each of its values in turn. A reduction keeps whatever use of a wrong value is
// shortest, be it a kill or a branch. These all end in the same way, so the first to go wrong shows what the
// bug needs.
#pragma once

#include "core/case/capabilities.h"
#include "core/case/case.h"

// Each stores one value and does nothing else. They are in the order of the values, and valid.
CaseList prefixes_of(Arena *arena, const Case *test, const Capabilities *compiler);

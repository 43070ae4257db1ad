// A file with several functions fails as a whole, so an old bug in one would hide a new bug in another.
#pragma once

#include "core/case/case.h"

// A case for each function that nothing calls, with the functions that it needs. Those beyond our subset are
// left out. Empty if the file has only one such function.
CaseList functions_apart(Arena *arena, const Case *test);

// Reads what RADV printed, and how it ended, into a verdict.
#pragma once

#include "backend/backend.h"
#include "core/support/process.h"

// If something went wrong, this makes the result a failure and adds the defect. It may have code all the
// same.
void aco_diagnose(Arena *arena, const ProcessResult *process, Compiled *result);

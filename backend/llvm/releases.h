// What depends on LLVM's release.
#pragma once

#include "core/case/capabilities.h"

// A release newer than any that we know is taken to be like the newest. Only a running compiler can tell its
// conventions, so these are the ones that all recent releases share.
Capabilities llvm_capabilities(int release);

// Chooses the libLLVM that decodes objects.
#pragma once

#include "backend/llvm/locate.h"
#include "core/isa/object.h"

// With the newest that loads, of `own` (which may be NULL) and those installed. NULL if none is recent
// enough.
Decoder *llvm_open_decoder(const LlvmInstall *own);

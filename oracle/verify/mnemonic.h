// What a mnemonic alone says of an instruction.
#pragma once

#include "oracle/verify/step.h"

typedef struct {
    Traits traits;
    Form form;
} Meaning;

Meaning mnemonic_meaning(const Inst *inst);

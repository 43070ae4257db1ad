// What the native compiler takes, for the generator to keep to.
#pragma once

#include "core/case/capabilities.h"

Capabilities native_capabilities(void);

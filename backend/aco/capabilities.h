// What ACO is given, and what Vulkan promises of it.
#pragma once

#include "core/case/capabilities.h"

Capabilities aco_capabilities(void);

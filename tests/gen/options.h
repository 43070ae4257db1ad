// Options that range over all that the generator is asked for.
#pragma once

#include "gen/gen.h"

GenOptions some_gen_options(uint64_t seed);

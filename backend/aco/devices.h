// The chips that RADV can pretend to drive, and the settings that make it.
#pragma once

#include "backend/aco/locate.h"
#include "core/isa/target.h"

enum { DEVICE_COUNT = 18 };

// Below DEVICE_COUNT; or -1 if there is none for the chip.
int device_number(const Chip *chip);
// "NAME=value" for the environment. The shim reads it when the process starts.
const char *device_setting(Arena *arena, const MesaInstall *install, int device);
// Those that RADV reads when it opens the device.
StringList driver_settings(Arena *arena, const Target *target);

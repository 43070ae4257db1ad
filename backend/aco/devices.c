#include "backend/aco/devices.h"

static const struct {
    const char *chip, *name;
    const char *null_name; // for RADV_FORCE_FAMILY, where it is another
} devices[] = {
    {"gfx803", "polaris10"},
    {"gfx810", "stoney"},
    {"gfx900", "vega10"},
    {"gfx902", "raven"},
    {"gfx906", "vega20"},
    {"gfx909", "raven2"},
    {"gfx90c", "renoir"},
    {"gfx1010", "navi10"},
    {"gfx1030", "navi21"},
    {"gfx1033", "vangogh"},
    {"gfx1035", "rembrandt"},
    {"gfx1036", "raphael_mendocino", "gfx1036"},
    {"gfx1100", "navi31", "gfx1100"},
    {"gfx1102", "navi33", "gfx1102"},
    {"gfx1103", "phoenix", "gfx1103"},
    {"gfx1150", "strix1", "gfx1150"},
    {"gfx1200", "gfx1201", "gfx1200"}, // the shim lacks it, and the two have one instruction set
    {"gfx1201", "gfx1201"},
};
_Static_assert(COUNT_OF(devices) == DEVICE_COUNT, "DEVICE_COUNT counts the rows");

int device_number(const Chip *chip) {
    for (int i = 0; i < DEVICE_COUNT; i++)
        if (string_equal(devices[i].chip, chip->name))
            return i;
    return -1;
}

const char *device_setting(Arena *arena, const MesaInstall *install, int device) {
    const char *name = devices[device].name, *null_name = devices[device].null_name;
    return install->shim ? arena_printf(arena, "AMDGPU_GPU_ID=%s", name)
                         : arena_printf(arena, "RADV_FORCE_FAMILY=%s", null_name ? null_name : name);
}

// Older releases let no pixel shader ask for its wave size. With sparse memory, RADV keeps a bit of every
// address for itself and clears it in scalar loads, and a case's pointers may have any bit set.
StringList driver_settings(Arena *arena, const Target *target) {
    StringList settings = {0};
    VEC_PUSH(arena, &settings, "MESA_SHADER_CACHE_DISABLE=true");
    VEC_PUSH(arena, &settings, "RADV_QUEUE_DISABLE=sparse");
    VEC_PUSH(arena, &settings, "ACO_DEBUG=validateir,validatera");
    VEC_PUSH(arena, &settings, target->wave_size == 32 ? "RADV_PERFTEST=pswave32" : "RADV_PERFTEST=");
    return settings;
}

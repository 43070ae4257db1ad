// The ACO backend's state, which the files of this folder share.
#pragma once

#include "backend/aco/devices.h"
#include "backend/aco/record.h"
#include "backend/driver.h"
#include "backend/runner.h"
#include "core/isa/object.h"

// What a tiny shader showed of one stage on a device.
typedef struct {
    bool done;
    const char *problem; // why it does not work, or NULL
    unsigned block_sgpr;
} StageProbe;

// The shim is one chip for the life of a process, so each device has its own workers.
typedef struct {
    Runner runner;
    Runner lab;              // its workers run the experiments, as those change the code
    StageProbe probes[2][2]; // by wave size, and for compute and pixel shaders
} Device;

typedef struct {
    Backend base;
    const char *compiler; // as the user named it
    BackendOptions options;
    MesaInstall install;
    Decoder *decoder;
    Device devices[DEVICE_COUNT];
} AcoBackend;

// compile.c. These fail only if the compiler cannot be run at all. `record` is set if the result has a
// program.
bool aco_compile_case(Arena *arena, AcoBackend *aco, const Case *test, const CompileOptions *options,
                      Compiled *result, ShaderRecord *record, Error *error);
const StageProbe *aco_probe(AcoBackend *aco, const Target *target, bool pixel);

// reproducer.c: the driver's functions of these names.
const char *aco_command(Arena *arena, const Backend *backend, const Target *target, const char *path,
                        const CompileOptions *options);
bool aco_inputs(Arena *arena, Backend *backend, const Case *test, const char *path, InputFileList *files,
                Error *error);

// The native compiler as a backend.
#include "backend/driver.h"

Backend *native_backend_open(const StringList *flags, Error *error) {
    (void)flags;
    fail(error, "the native backend is not built yet");
    return NULL;
}

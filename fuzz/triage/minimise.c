#include "fuzz/triage/minimise.h"

Case *minimise(Arena *arena, Backend *backend, Case *test, const Defect *defect, double seconds,
               Error *error) {
    (void)arena, (void)backend, (void)test, (void)defect, (void)seconds;
    fail(error, "there is no reducer yet");
    return NULL;
}

#include "core/support/interrupt.h"

#include <signal.h>
#include <stddef.h>

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): the signal handler's flag
static volatile sig_atomic_t requested;

static void note_request(int signal_number) {
    (void)signal_number;
    requested = 1;
}

void interrupt_catch(void) {
    struct sigaction action = {.sa_handler = note_request, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool interrupt_requested(void) {
    return requested;
}

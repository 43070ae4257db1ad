// Stands in for an llc that was built with instrumentation: it hands its work to llc-22, but first takes a
// branch of its own if the IR has a certain name. Nothing in the machine code shows that name.
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { INPUT_LIMIT = 1 << 16 };

int main(int argc, char **argv) {
    char text[INPUT_LIMIT] = "";
    int input = memfd_create("input", 0), status;
    ssize_t size = argc > 2 ? read(STDIN_FILENO, text, sizeof text - 1) : 0;
    if (size < 0 || pwrite(input, text, (size_t)size, 0) != size || dup2(input, STDIN_FILENO) < 0)
        return 1;
    if (strstr(text, "%telling"))
        fsync(input); // any call that the optimiser must keep
    pid_t pid;
    if (posix_spawnp(&pid, "llc-22", NULL, NULL, argv, environ) != 0 || waitpid(pid, &status, 0) != pid)
        return 1;
    return status != 0;
}

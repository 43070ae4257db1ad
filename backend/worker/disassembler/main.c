// wavefuzz-disassembler LIBRARY DIALECT PROGRESS: decodes machine code for wavefuzz. It is a program of its
// own so that it can be started with the loader that the library needs.
#include "core/isa/elf/disassembler.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int main(int argc, char **argv) {
    int file = argc == 4 ? open(argv[3], O_RDWR | O_CLOEXEC) : -1;
    void *progress = mmap(NULL, sizeof(uint32_t), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (progress == MAP_FAILED) {
        fputs("wavefuzz-disassembler is started by wavefuzz, and shares a file with it\n", stderr);
        return EXIT_FAILURE;
    }
    disassembler_serve(argv[1], (int)strtol(argv[2], NULL, 10), progress);
    _exit(EXIT_SUCCESS); // LLVM's destructors have nothing to save
}

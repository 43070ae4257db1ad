#include "backend/worker/huge_pages.h"
#include "tests/testing.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

TEST(a_stray_write_of_the_compiler_faults_and_leaves_the_shared_code_whole) {
    size_t size = (size_t)getpagesize();
    volatile char *code = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    code[0] = 1;
    char *view = remap_shared((void *)code, size);
    assert_non_null(view);
    view[1] = 2;
    pid_t child = fork();
    if (!child) {
        signal(SIGSEGV, SIG_DFL);
        code[0] = 3;
        _exit(0);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV);
    assert_true(code[0] == 1 && code[1] == 2);
}

RUN_TESTS(CASE(a_stray_write_of_the_compiler_faults_and_leaves_the_shared_code_whole))

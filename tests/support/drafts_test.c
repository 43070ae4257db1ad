#include "core/support/file.h"
#include "tests/testing.h"

#include <sys/wait.h>
#include <unistd.h>

TEST(only_the_drafts_of_dead_processes_are_removed) {
    const char *folder = folder_make_temporary(arena, NULL), *file = path_join(arena, folder, "file");
    pid_t child = fork();
    if (!child) {
        const char *draft = path_draft(arena, file);
        _exit(!file_write_string(file, draft, NULL) || !folder_make(draft, NULL) ||
              !file_write_string(path_join(arena, draft, "half"), "", NULL));
    }
    int status;
    assert_true(waitpid(child, &status, 0) == child && status == 0);
    Text dead;
    assert_true(file_read(arena, file, &dead, NULL) && folder_exists(dead.data));
    const char *elsewhere = arena_printf(arena, "%s/.draft-another-machine-1-%d", folder, child);
    assert_true(folder_make(elsewhere, NULL) && folder_make(path_draft(arena, file), NULL));

    folder_remove_dead_drafts(folder);
    assert_false(file_exists(dead.data));
    assert_true(file_exists(file) && file_exists(elsewhere) && file_exists(path_draft(arena, file)));
    folder_remove(folder);
}

TEST(a_name_that_only_starts_like_a_draft_is_the_users) {
    const char *folder = folder_make_temporary(arena, NULL);
    const char *draft = path_draft(arena, path_join(arena, folder, "file"));
    assert_true(file_write_string(path_join(arena, folder, ".draft-notes"), "", NULL) &&
                folder_make(draft, NULL));
    StringList names;
    assert_true(folder_list_all(arena, folder, &names, NULL));
    assert_string_equal(join(arena, &names, " "), ".draft-notes");
    folder_remove(folder);
}

RUN_TESTS(CASE(only_the_drafts_of_dead_processes_are_removed),
          CASE(a_name_that_only_starts_like_a_draft_is_the_users))

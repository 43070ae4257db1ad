#include "tests/testing.h"

#include "core/support/file.h"
#include "core/support/map.h"
#include "core/support/process.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

static Command shell(Arena *arena, const char *script) {
    Command command = {.argv = split(arena, "sh -c", " ")};
    VEC_PUSH(arena, &command.argv, script);
    return command;
}

TEST(map_keeps_every_key) {
    Map map = {0};
    char *values = arena_alloc(arena, 1000);
    for (uint64_t key = 0; key < 1000; key++)
        map_put(arena, &map, key << 32, values + key);
    for (uint64_t key = 0; key < 1000; key++)
        assert_ptr_equal(map_get(&map, key << 32), values + key);
    assert_null(map_get(&map, 1));
}

TEST(shell_words_stay_text) {
    const char *word = "it's $(a) `b` \"c\";\n*";
    Text script = text_new(arena);
    text_add(&script, "printf %s ");
    text_add_shell_word(&script, word);
    Command command = shell(arena, script.data);
    ProcessResult result;
    assert_true(process_run(arena, &command, &result, NULL));
    assert_string_equal(result.out.data, word);
}

TEST(text_files_are_normalised) {
    Text windows = text_new(arena), wide = text_new(arena), binary = text_new(arena);
    text_add(&windows, "\xef\xbb\xbfone\r\ntwo\rthree");
    assert_true(file_decode_text("f", &windows, NULL));
    assert_string_equal(windows.data, "one\ntwo\nthree");
    text_add_bytes(&wide, "\xff\xfeh\0i\0\r\0\n\0", 10);
    assert_true(file_decode_text("f", &wide, NULL));
    assert_string_equal(wide.data, "hi\n");
    Error error;
    text_add_bytes(&binary, "a\nbc\0", 5);
    assert_false(file_decode_text("f", &binary, &error));
    assert_string_equal(error.message, "f:2:3: binary data in a text file");
}

TEST(a_failed_write_names_its_cause) {
    Error error;
    assert_false(file_write_string("/no/such/folder/file", "text", &error));
    assert_contains(error.message, "cannot write /no/such/folder/file: No such file");
}

TEST(processes_report_how_they_ended) {
    ProcessResult result;
    Command command = shell(arena, "cat; echo oops >&2; exit 3");
    command.input = "in";
    command.input_size = 2;
    assert_true(process_run(arena, &command, &result, NULL));
    assert_string_equal(result.out.data, "in");
    assert_string_equal(result.err.data, "oops\n");
    assert_string_equal(process_describe_end(arena, &result), "exit status 3");

    command = shell(arena, "while :; do :; done");
    command.cpu_limit = 0.05;
    assert_true(process_run(arena, &command, &result, NULL));
    assert_int_equal(result.end, PROCESS_TIMED_OUT);

    Error error;
    command.argv.items[0] = "no-such-program";
    assert_false(process_run(arena, &command, &result, &error));
    assert_contains(error.message, "cannot run no-such-program: No such file");
}

static void echo_until_told_to_die(const void *context) {
    (void)context;
    Arena *arena = arena_new();
    for (Text request; message_receive(arena, SERVER_SOCKET, &request);) {
        fprintf(stderr, "got %s", request.data);
        if (string_equal(request.data, "die"))
            raise(SIGKILL);
        message_send(SERVER_SOCKET, request.data, request.size);
    }
}

TEST(a_dead_server_leaves_its_last_words) {
    Server server;
    ProcessResult result;
    assert_true(server_start(&server, echo_until_told_to_die, NULL, NULL));
    assert_true(server_call(arena, &server, "hello", 5, 10, &result));
    assert_string_equal(result.out.data, "hello");
    assert_false(server_call(arena, &server, "die", 3, 10, &result));
    assert_int_equal(result.end, PROCESS_SIGNALLED);
    assert_string_equal(result.err.data, "got die");
    assert_int_equal(server.pid, 0);
}

TEST(rewinding_an_arena_undoes_writes_and_frees_what_came_later) {
    char *early = arena_strdup(arena, "before");
    arena_checkpoint(arena);
    for (int round = 0; round < 2; round++) {
        early[0] = 'B';
        for (size_t size = 100; size < 1000000; size *= 10)
            ((char *)arena_alloc(arena, size))[size - 1] = 1;
        arena_rewind(arena);
        assert_string_equal(early, "before");
    }
    char *late = arena_alloc(arena, 1);
    arena_rewind(arena);
    assert_ptr_equal(arena_alloc(arena, 1), late);
}

RUN_TESTS(CASE(rewinding_an_arena_undoes_writes_and_frees_what_came_later), CASE(map_keeps_every_key),
          CASE(shell_words_stay_text), CASE(text_files_are_normalised), CASE(a_failed_write_names_its_cause),
          CASE(processes_report_how_they_ended), CASE(a_dead_server_leaves_its_last_words))

# libFuzzer targets for our own readers. tests/fuzz/run.sh builds and runs them.
foreach(reader ir assembly object)
  add_executable(${reader}_fuzzer ${reader}_fuzzer.c)
  target_link_libraries(${reader}_fuzzer PRIVATE oracle)
  target_link_options(${reader}_fuzzer PRIVATE -fsanitize=fuzzer)
endforeach()

pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# Every source that is neither a test nor a benchmark is shared by all of them.
file(GLOB_RECURSE shared_sources CONFIGURE_DEPENDS *.c)
list(FILTER shared_sources EXCLUDE REGEX "_(test|bench)\\.c$")
add_library(test_helpers STATIC ${shared_sources})
target_link_libraries(test_helpers PUBLIC fuzz PkgConfig::cmocka)
target_compile_definitions(test_helpers PRIVATE SOURCE_ROOT="${PROJECT_SOURCE_DIR}")

# tests/ir/reader_test.c becomes the program and the test ir_reader_test. Benchmarks are built, not run.
file(GLOB_RECURSE programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.c *_bench.c)
foreach(source ${programs})
  string(REGEX REPLACE "\\.c$" "" name ${source})
  string(REPLACE "/" "_" name ${name})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_helpers)
  if(name MATCHES "_test$")
    add_test(NAME ${name} COMMAND ${name})
  endif()
endforeach()

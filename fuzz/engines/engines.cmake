# The targets of libFuzzer and AFL++. Only the native backend is instrumented, so that the engines see the
# compiler under test and not the oracles. Each engine has its own compiler, so they are built by hand.
file(GLOB_RECURSE native_sources CONFIGURE_DEPENDS backend/native/*.c)
set(engine_flags -std=c17 -O1 -g1 -D_GNU_SOURCE -I${PROJECT_SOURCE_DIR} -w
                 "-DWAVEFUZZ_VERSION=\"${PROJECT_VERSION}\"")
set(engine_archives fuzz gen backend oracle core_case core_ir core_isa core_support)
list(TRANSFORM engine_archives REPLACE ".+" "$<TARGET_FILE:\\0>")
add_custom_target(engines)

# What follows the engine's name is the compiler and its flags.
function(wavefuzz_engine name)
  set(program ${PROJECT_BINARY_DIR}/wavefuzz-${name})
  set(main ${PROJECT_SOURCE_DIR}/fuzz/engines/${name}/main.c)
  add_custom_command(OUTPUT ${program} VERBATIM DEPENDS ${main} ${native_sources} ${engine_archives}
    COMMAND ${ARGN} ${engine_flags} ${main} ${native_sources} ${engine_archives} ${engine_runtime}
            ${xxhash_LDFLAGS} ${jansson_LDFLAGS} ${elf_LDFLAGS} ${mpfr_LDFLAGS} -lm -ldl -o ${program})
  add_custom_target(engine-${name} DEPENDS ${program})
  add_dependencies(engines engine-${name})
  install(PROGRAMS ${program} DESTINATION libexec/wavefuzz OPTIONAL)
endfunction()

find_program(AFL_CC afl-clang-fast)
if(AFL_CC)
  wavefuzz_engine(afl ${CMAKE_COMMAND} -E env AFL_QUIET=1 ${AFL_CC})
  file(GLOB_RECURSE mutator_sources CONFIGURE_DEPENDS gen/*.c core/support/*.c core/ir/*.c core/case/*.c)
  add_library(wavefuzz-afl-mutator MODULE EXCLUDE_FROM_ALL fuzz/engines/afl_mutator/main.c
              fuzz/engines/mutator.c core/isa/buffer_format.c core/isa/chip.c core/isa/target.c core/isa/triple.c
              backend/llvm/releases.c backend/native/subset.c ${mutator_sources})
  set_target_properties(wavefuzz-afl-mutator PROPERTIES PREFIX "")
  target_link_libraries(wavefuzz-afl-mutator PRIVATE PkgConfig::xxhash m)
  # The library's functions must not bind to those of afl-fuzz that have the same names.
  target_link_options(wavefuzz-afl-mutator PRIVATE -Wl,-Bsymbolic -Wl,--no-undefined)
  add_dependencies(engines wavefuzz-afl-mutator)
  install(TARGETS wavefuzz-afl-mutator DESTINATION libexec/wavefuzz OPTIONAL)
endif()

find_program(CLANG NAMES clang clang-14)
set(LIB_FUZZING_ENGINE "$ENV{LIB_FUZZING_ENGINE}" CACHE STRING "What wavefuzz-libfuzzer is linked with")
if(LIB_FUZZING_ENGINE) # as in OSS-Fuzz, where CC and CFLAGS carry the instrumentation
  separate_arguments(given_flags UNIX_COMMAND "${CMAKE_C_FLAGS}")
  separate_arguments(engine_runtime UNIX_COMMAND "${LIB_FUZZING_ENGINE} -lstdc++")
  wavefuzz_engine(libfuzzer ${CMAKE_C_COMPILER} ${given_flags})
elseif(CLANG)
  wavefuzz_engine(libfuzzer ${CLANG} -fsanitize=fuzzer -fno-sanitize-coverage=trace-cmp)
endif()

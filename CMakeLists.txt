cmake_minimum_required(VERSION 3.20)
project(wavefuzz VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Differential fuzzer and property checker for AMDGPU compilers")

option(WAVEFUZZ_SANITIZE "Build with ASan and UBSan" OFF)
option(WAVEFUZZ_WERROR "Treat warnings as errors" OFF)
option(WAVEFUZZ_TESTS "Build the tests and benchmarks" OFF)
option(WAVEFUZZ_FUZZ_READERS "Build libFuzzer targets for our own readers; needs clang" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE)
# The oracles compare floats bit for bit, so the host must never fuse a multiply and an add.
add_compile_options(-ffp-contract=off -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=
                    -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wundef
                    -Wwrite-strings -Wformat-security -Wno-missing-field-initializers)
if(WAVEFUZZ_WERROR)
  add_compile_options(-Werror)
endif()
if(WAVEFUZZ_SANITIZE)
  add_compile_definitions(WAVEFUZZ_SANITIZED)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

if(WAVEFUZZ_FUZZ_READERS)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(mpfr REQUIRED IMPORTED_TARGET mpfr)
pkg_check_modules(elf REQUIRED IMPORTED_TARGET libelf zlib libzstd)

# A library of every source under `folder`, but for main.c files, which start programs.
# What follows the folder is all that it may use.
function(wavefuzz_library folder)
  string(REPLACE "/" "_" name ${folder})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$|/worker/")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

wavefuzz_library(core/support PkgConfig::xxhash m ${CMAKE_DL_LIBS})
wavefuzz_library(core/ir      core_support)
wavefuzz_library(core/isa     core_support PkgConfig::elf)
wavefuzz_library(core/case    core_ir core_isa)
wavefuzz_library(gen          core_case)
wavefuzz_library(backend      core_case)
wavefuzz_library(oracle       core_case PkgConfig::mpfr)
wavefuzz_library(fuzz         gen backend oracle PkgConfig::jansson)
# The emulator sets the host's rounding mode. Unless told, gcc inlines a floor that goes wrong under it.
target_compile_options(oracle PRIVATE -frounding-math)
# These spend their time in loops over lanes, which gcc does not vectorise at -O2 unless it is asked.
foreach(library gen oracle)
  target_compile_options(${library} PRIVATE -ftree-vectorize)
endforeach()

add_executable(wavefuzz fuzz/cli/main.c)
target_link_libraries(wavefuzz PRIVATE fuzz)
target_compile_definitions(wavefuzz PRIVATE WAVEFUZZ_VERSION="${PROJECT_VERSION}")
set_property(SOURCE backend/native/native.c fuzz/cli/cmd_verify.c
             PROPERTY COMPILE_DEFINITIONS WAVEFUZZ_VERSION="${PROJECT_VERSION}")
# The program looks for its corpus beside itself.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/corpus ${PROJECT_BINARY_DIR}/corpus SYMBOLIC)

add_custom_target(programs DEPENDS wavefuzz)
include(backend/aco/aco.cmake)
add_subdirectory(backend/worker)
include(fuzz/engines/engines.cmake)
include(tools/install.cmake)

if(WAVEFUZZ_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(WAVEFUZZ_FUZZ_READERS)
  add_subdirectory(tests/fuzz)
endif()

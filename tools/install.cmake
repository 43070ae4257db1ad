# `cmake --install`, and `cpack` for a .deb. The program finds its helpers and its corpus from its own place,
# so the folders are fixed relative to the prefix.
set(generated ${PROJECT_BINARY_DIR}/generated)
add_custom_command(TARGET wavefuzz POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}
  COMMAND wavefuzz --man-page > ${generated}/wavefuzz.1
  COMMAND wavefuzz --bash-completion > ${generated}/wavefuzz)

install(TARGETS wavefuzz DESTINATION bin)
install(DIRECTORY corpus DESTINATION share/wavefuzz)
install(PROGRAMS tools/campaign.sbatch tools/install-llvm-releases tools/install-mesa-releases DESTINATION share/wavefuzz)
install(FILES tools/debian-unstable.sh DESTINATION share/wavefuzz)
install(FILES ${generated}/wavefuzz.1 DESTINATION share/man/man1)
install(FILES ${generated}/wavefuzz DESTINATION share/bash-completion/completions)
install(FILES README.md LICENSE DESTINATION share/doc/wavefuzz)
install(DIRECTORY docs DESTINATION share/doc/wavefuzz)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The wavefuzz project")
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "llvm-22 | llvm-19, libmimalloc2.0")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Generates shaders, compiles them with LLVM, runs the IR and the machine code\non the CPU and verifies the code against the hardware's rules. It needs no GPU.")
include(CPack)

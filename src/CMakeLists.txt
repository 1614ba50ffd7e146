if(WIN32)
  set(otherPlatform platform_posix)
else()
  set(otherPlatform platform_windows)
endif()

flapscope_library(base LINKS fmt::fmt glm::glm FastFloat::fast_float ICU::uc ICU::data OpenMP::OpenMP_CXX)
# Without the unions that give x the names r and s too, the compiler keeps a vector in registers.
target_compile_definitions(flapscope_base PUBLIC GLM_FORCE_XYZW_ONLY)
flapscope_library(system USES base EXCEPT ${otherPlatform})
flapscope_library(physics USES base)
flapscope_library(camera USES physics)
flapscope_library(world USES physics system LINKS nlohmann_json::nlohmann_json)
flapscope_library(capture USES system LINKS PkgConfig::zstd)
flapscope_library(replay USES capture camera)
flapscope_library(analysis USES replay)
flapscope_library(report USES analysis LINKS nlohmann_json::nlohmann_json)
flapscope_library(app USES analysis world)

# The demo and the fonts are found relative to the program, so that a build or an installation can be moved.
file(RELATIVE_PATH installedData ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/flapscope)
file(RELATIVE_PATH checkout ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR})
target_compile_definitions(flapscope_app PUBLIC FLAPSCOPE_INSTALLED_DATA="${installedData}"
                                                FLAPSCOPE_CHECKOUT="${checkout}")

if(FLAPSCOPE_WINDOW)
  include(${PROJECT_SOURCE_DIR}/cmake/Window.cmake)
endif()

flapscope_library(cli USES app report OPTIONAL ui LINKS CLI11::CLI11 EXCEPT main.cpp)
target_compile_definitions(flapscope_cli PRIVATE FLAPSCOPE_VERSION="${PROJECT_VERSION}"
                                                 $<$<TARGET_EXISTS:flapscope_ui>:FLAPSCOPE_WINDOW>)
# CLI11 is slow to compile and rarely needs it.
set_source_files_properties(cli/arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_executable(flapscope cli/main.cpp)
target_link_libraries(flapscope PRIVATE flapscope_cli)

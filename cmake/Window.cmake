# The window's library, and the libraries that only it may know.
pkg_check_modules(glfw REQUIRED IMPORTED_TARGET glfw3)
find_path(STB_HEADERS stb_image_write.h PATH_SUFFIXES stb REQUIRED) # vcpkg has only the headers.

# Debian describes Dear ImGui to pkg-config; vcpkg and conda-forge to CMake. Each has its back ends built in.
find_package(imgui CONFIG QUIET)
if(NOT imgui_FOUND)
  pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui>=1.86)
  add_library(imgui::imgui ALIAS PkgConfig::imgui)
endif()
get_target_property(imguiFolders imgui::imgui INTERFACE_INCLUDE_DIRECTORIES)
find_path(IMGUI_BACKENDS imgui_impl_glfw.h HINTS ${imguiFolders} PATH_SUFFIXES backends NO_DEFAULT_PATH REQUIRED)

find_program(GLAD glad REQUIRED)
set(gladFolder ${PROJECT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${gladFolder}/src/gl.c ${gladFolder}/include/glad/gl.h
  COMMAND ${GLAD} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${gladFolder} c
  COMMENT "Generating the OpenGL loader"
  VERBATIM)
add_library(glad STATIC ${gladFolder}/src/gl.c)
set_target_properties(glad PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(glad SYSTEM PUBLIC ${gladFolder}/include)

flapscope_library(ui USES app report LINKS imgui::imgui PkgConfig::glfw glad Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(flapscope_ui SYSTEM PRIVATE ${IMGUI_BACKENDS} ${STB_HEADERS})
target_compile_definitions(flapscope_ui PRIVATE GLFW_INCLUDE_NONE)
# As one unit, this folder would keep the rest of a parallel build waiting.
set_target_properties(flapscope_ui PROPERTIES UNITY_BUILD_BATCH_SIZE 12)

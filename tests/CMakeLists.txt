find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB supportFiles CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${supportFiles})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC flapscope_camera flapscope_system GTest::gmock GTest::gtest rapidcheck)
target_compile_definitions(test_support PRIVATE FLAPSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program for each folder here, linked to the library of the same name and any others given.
function(flapscope_tests folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT files)
    return()
  endif()
  add_executable(${folder}_tests ${files})
  target_link_libraries(${folder}_tests PRIVATE flapscope_${folder} ${ARGN} test_support GTest::gtest_main)
  set_target_properties(${folder}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

if(NOT MSVC)
  add_compile_options(-O0) # Tests spend their time in the libraries, and in being compiled.
endif()
flapscope_tests(system)
flapscope_tests(physics)
flapscope_tests(camera flapscope_world)
flapscope_tests(world)
flapscope_tests(capture)
flapscope_tests(replay flapscope_analysis)
flapscope_tests(analysis)
flapscope_tests(report)
if(FLAPSCOPE_WINDOW)
  flapscope_tests(ui)
endif()

# The command line and the scripts are tested from outside, on POSIX.
if(UNIX AND NOT CMAKE_CROSSCOMPILING)
  find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
  file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cli/test_*.py tools/test_*.py)
  foreach(script IN LISTS scripts)
    cmake_path(GET script PARENT_PATH folder)
    cmake_path(GET script STEM module)
    add_test(NAME ${folder}.${module} COMMAND Python3::Interpreter -B -m unittest -v ${module}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    set_tests_properties(${folder}.${module} PROPERTIES
                         ENVIRONMENT "FLAPSCOPE=$<TARGET_FILE:flapscope>;FLAPSCOPE_SANITIZED=$<BOOL:${FLAPSCOPE_SANITIZE}>")
  endforeach()
  if(FLAPSCOPE_WINDOW AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # The server must not reset between one window and the next. Mesa keeps memory that LeakSanitizer would report.
    add_test(NAME ui.test_window COMMAND xvfb-run -a -s "-screen 0 1280x720x24 -noreset" ${Python3_EXECUTABLE} -B -m
                                         unittest -v test_window
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/ui)
    set_tests_properties(ui.test_window PROPERTIES ENVIRONMENT "FLAPSCOPE=$<TARGET_FILE:flapscope>;ASAN_OPTIONS=detect_leaks=0")
  endif()
endif()

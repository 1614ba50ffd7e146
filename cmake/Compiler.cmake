if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A folder compiles as one unit: the build and the linter are several times faster, and the sweep inlines across files.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile each folder as one unit")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# No fused multiply-add: a sweep must give the same bits everywhere.
if(MSVC)
  add_compile_options(/W4 /utf-8 /fp:precise /bigobj $<$<BOOL:${FLAPSCOPE_WERROR}>:/WX>)
else()
  add_compile_options(-ffp-contract=off -fno-math-errno "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow>"
                      $<$<BOOL:${FLAPSCOPE_WERROR}>:-Werror>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # In GCC 12 these misfire on unity builds, inside std::string and on std::optional.
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage;-Wno-restrict;-Wno-maybe-uninitialized>")
endif()
if(WIN32)
  add_compile_definitions(NOMINMAX)
endif()

if(FLAPSCOPE_SANITIZE OR FLAPSCOPE_FUZZ)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -g1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(FLAPSCOPE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

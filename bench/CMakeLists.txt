if(NOT FLAPSCOPE_TESTS)
  message(FATAL_ERROR "The benchmarks use the tests' helpers, so FLAPSCOPE_BENCH needs FLAPSCOPE_TESTS")
endif()
find_package(benchmark REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)

add_executable(sweep_bench sweep_bench.cpp)
target_link_libraries(sweep_bench PRIVATE flapscope_world test_support benchmark::benchmark_main PkgConfig::bullet)

if(FLAPSCOPE_WINDOW)
  add_executable(window_bench window_bench.cpp)
  target_link_libraries(window_bench PRIVATE flapscope_ui test_support benchmark::benchmark_main)
endif()

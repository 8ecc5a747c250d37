cmake_minimum_required(VERSION 3.16)
project(lampgrid_examples C CXX)

find_package(lampgrid 0.1 REQUIRED)
find_package(Vulkan REQUIRED)

add_executable(render render.c)
target_link_libraries(render PRIVATE lampgrid::lampgrid)

add_executable(engine engine/main.cpp engine/context.cpp)
target_compile_features(engine PRIVATE cxx_std_17)
target_link_libraries(engine PRIVATE lampgrid::static Vulkan::Vulkan)

# Defines lampgrid::lampgrid, which is the shared library, and lampgrid::static.

if(NOT TARGET lampgrid::lampgrid)
    get_filename_component(lampgrid_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

    add_library(lampgrid::lampgrid SHARED IMPORTED)
    set_target_properties(lampgrid::lampgrid PROPERTIES
        IMPORTED_LOCATION "${lampgrid_PREFIX}/lib/liblampgrid_c.so.0"
        IMPORTED_SONAME liblampgrid_c.so.0
        INTERFACE_INCLUDE_DIRECTORIES "${lampgrid_PREFIX}/include")

    add_library(lampgrid::static STATIC IMPORTED)
    set_target_properties(lampgrid::static PROPERTIES
        IMPORTED_LOCATION "${lampgrid_PREFIX}/lib/liblampgrid_c.a"
        INTERFACE_INCLUDE_DIRECTORIES "${lampgrid_PREFIX}/include"
        INTERFACE_LINK_LIBRARIES "util;rt;pthread;m;dl")
endif()

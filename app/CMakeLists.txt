file(GLOB app_sources CONFIGURE_DEPENDS cli/*.cpp protocol/*.cpp serve/*.cpp)
list(FILTER app_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(pegstar_app STATIC ${app_sources})
pegstar_target(pegstar_app)
pegstar_optimise_lightly(pegstar_app)
target_include_directories(pegstar_app PUBLIC .)
target_link_libraries(pegstar_app PUBLIC pegstar
                      PRIVATE CLI11::CLI11 Threads::Threads)
add_subdirectory(manual)

add_executable(pegstar_cli cli/main.cpp)
pegstar_target(pegstar_cli)
target_link_libraries(pegstar_cli PRIVATE pegstar_app)
include(${PROJECT_SOURCE_DIR}/cmake/archives.cmake)
pegstar_link_archives(pegstar_cli)
set_target_properties(pegstar_cli PROPERTIES OUTPUT_NAME pegstar ENABLE_EXPORTS ${PEGSTAR_SERVE}
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Modules, which cli/modules.cpp loads only when they are needed.
include(GNUInstallDirs)
file(RELATIVE_PATH module_directory ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/pegstar)
target_compile_definitions(pegstar_app PRIVATE PEGSTAR_MODULE_DIRECTORY="${module_directory}"
                                               PEGSTAR_SERVE=$<BOOL:${PEGSTAR_SERVE}>)
target_link_libraries(pegstar_app PRIVATE ${pegstar_boost} ${CMAKE_DL_LIBS})

# pegstar_module(NAME SOURCE...) makes the target pegstar_NAME, and pegstar-NAME.so beside the program.
function(pegstar_module name)
  add_library(pegstar_${name} MODULE ${ARGN})
  pegstar_target(pegstar_${name})
  set_target_properties(pegstar_${name} PROPERTIES PREFIX "" OUTPUT_NAME pegstar-${name}
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_dependencies(pegstar_cli pegstar_${name})
endfunction()

if(PEGSTAR_SERVE)
  file(GLOB_RECURSE page_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/*)
  add_custom_command(
    OUTPUT page_files.cpp
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/web -DOUTPUT=page_files.cpp
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${page_files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake VERBATIM)
  file(GLOB http_sources CONFIGURE_DEPENDS serve/http/*.cpp)
  pegstar_module(http ${http_sources} page_files.cpp)
  pegstar_optimise_lightly(pegstar_http)
  target_include_directories(pegstar_http PRIVATE .)
  target_link_libraries(pegstar_http PRIVATE ${pegstar_httplib} nlohmann_json::nlohmann_json
                                             Threads::Threads)
  # It calls back into the program, which exports its functions for that. Apple's linker must be told.
  target_link_options(pegstar_http PRIVATE "$<$<PLATFORM_ID:Darwin>:LINKER:-undefined,dynamic_lookup>")
endif()

# MPI is loaded only under a launcher, so nothing else depends on it.
if(PEGSTAR_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
endif()
if(PEGSTAR_MPI AND MPI_CXX_FOUND)
  pegstar_module(mpi ${PROJECT_SOURCE_DIR}/src/store/mpi/mpi_cluster.cpp)
  target_link_libraries(pegstar_mpi PRIVATE MPI::MPI_CXX)
endif()

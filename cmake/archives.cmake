# Loading shared libraries is most of the time of an easy run, and of a short one it is the part that
# no second thread can share. The program uses a corner of each of these, so it takes that corner
# from the library's archive, where there is one.
include(CheckCXXSourceCompiles)

# Sets `result` to the archives that stand beside the shared libraries that follow.
function(pegstar_archives_of result)
  list(TRANSFORM ARGN REPLACE "\\.(so|dylib)$" ".a")
  list(FILTER ARGN INCLUDE REGEX "\\.a$")
  set(archives "")
  foreach(archive IN LISTS ARGN)
    if(EXISTS ${archive})
      list(APPEND archives ${archive})
    endif()
  endforeach()
  set(${result} ${archives} PARENT_SCOPE)
endfunction()

function(pegstar_link_archives target)
  pegstar_archives_of(archives ${ICU_I18N_LIBRARY} ${ICU_UC_LIBRARY} ${Zstd_LINK_LIBRARIES}
                      ${XxHash_LINK_LIBRARIES})
  cmake_path(REPLACE_FILENAME ICU_UC_LIBRARY libicudata.so OUTPUT_VARIABLE icu_data)
  pegstar_archives_of(icu_data ${icu_data})
  list(APPEND archives ${icu_data})

  # Clp needs two routines of LAPACK, and some builds of that need the whole Fortran library.
  pegstar_archives_of(clp ${Clp_LINK_LIBRARIES})
  list(FILTER clp EXCLUDE REGEX "/libm\\.a$")
  set(CMAKE_REQUIRED_LIBRARIES ${clp})
  set(CMAKE_REQUIRED_INCLUDES ${Clp_INCLUDE_DIRS})
  check_cxx_source_compiles("#include <ClpSimplex.hpp>
                             extern \"C\" void xerbla_() {}
                             int main() { return ClpSimplex().primal(); }" pegstar_clp_links_alone)
  if(pegstar_clp_links_alone)
    list(APPEND archives ${clp})
  endif()

  # Each follows the library that uses it, and so comes before its shared twin.
  target_link_libraries(${target} PRIVATE pegstar ${archives})
  # The program exports its functions to the modules, whose own libraries must not bind to these.
  list(TRANSFORM archives REPLACE "^.*/" "LINKER:--exclude-libs,")
  target_link_options(${target} PRIVATE "$<$<PLATFORM_ID:Linux>:${archives}>")
endfunction()

# The folders in the order of the flow. Each may include its own headers, the public ones, and those
# of the folders that it USES, directly or not. Those must stand above it, so there is no cycle.
include(${PROJECT_SOURCE_DIR}/cmake/folders.cmake)

# All that a sceptic must read: the form of a result, and the checker with its own rules.
pegstar_folder(checker schema)
pegstar_folder(checker schema/table USES schema)
pegstar_folder(checker check/rules USES schema)
pegstar_folder(checker check/proofs USES check/rules)
pegstar_folder(checker check/recompute USES check/proofs)
pegstar_folder(checker check/sat USES check/rules)
pegstar_folder(checker check/star USES check/sat)
pegstar_folder(checker check/star/games USES check/star)
pegstar_folder(checker check/strong USES check/rules schema/table)
pegstar_folder(checker check/audit USES check/rules)
pegstar_folder(checker check/claims USES check/audit check/strong check/recompute check/star/games)

# What the searches stand on. None of it knows a game's moves.
pegstar_folder(front system)
pegstar_folder(front lattice USES schema)
pegstar_folder(search budget USES system)
pegstar_folder(search numeric USES budget)
pegstar_folder(search search USES numeric)
pegstar_folder(search sat USES budget check/sat)
pegstar_folder(search store USES numeric)
pegstar_folder(search store/sorted USES store)
pegstar_folder(search store/costed USES store search)
pegstar_folder(mpi store/mpi)

# The searches.
pegstar_folder(search peg/rules USES lattice numeric)
pegstar_folder(search peg/estimates USES peg/rules)
pegstar_folder(search peg/layers/ranking USES peg/rules search)
pegstar_folder(search peg/layers/blocks USES peg/layers/ranking)
pegstar_folder(search peg/layers/dense USES peg/layers/blocks)
pegstar_folder(search peg/layers/rim USES peg/rules)
pegstar_folder(search peg/layers/packing)
pegstar_folder(search peg/layers/places USES peg/layers/rim)
pegstar_folder(search peg/layers/rows USES peg/layers/places peg/layers/packing peg/estimates)
pegstar_folder(search peg/layers/row_sums USES peg/layers/rows)
pegstar_folder(search peg/layers USES peg/layers/dense peg/layers/row_sums)
pegstar_folder(search peg/layers/stored USES peg/layers store/sorted)
pegstar_folder(search peg/census USES peg/layers/stored)
pegstar_folder(search peg/shortest/meeting USES peg/layers store/costed)
pegstar_folder(search peg/shortest USES peg/shortest/meeting)
pegstar_folder(search peg/solve USES peg/shortest)
pegstar_folder(search peg/questions USES peg/solve)
pegstar_folder(search peg/army USES peg/rules)
pegstar_folder(search peg/hints USES peg/solve)
pegstar_folder(search peg/puzzles USES peg/hints)
pegstar_folder(search star/rules USES lattice numeric)
pegstar_folder(search star/beam USES star/rules search)
pegstar_folder(search star/formulas USES star/rules sat check/star)
pegstar_folder(search star/shortest USES star/beam star/formulas check/star/games)
pegstar_folder(search star/finish/bounds USES star/rules budget)
pegstar_folder(search star/finish/exact USES star/finish/bounds budget)
pegstar_folder(search star/finish/learning USES star/finish/exact)
pegstar_folder(search star/finish USES star/finish/learning check/star search)
pegstar_folder(search star/play/evaluation/weights)
pegstar_folder(search star/play/evaluation USES star/play/evaluation/weights star/rules)
pegstar_folder(search star/play USES star/play/evaluation)
pegstar_folder(search star/solve/sweep USES star/rules schema/table)
pegstar_folder(search star/solve USES star/solve/sweep store)
pegstar_folder(search digits USES numeric)

# The public functions, which have the checker replay what a search found.
pegstar_folder(front engine USES check/proofs peg/census peg/questions peg/army peg/puzzles star/shortest star/finish star/play star/solve digits)

# Text to problems, and results to text. Neither sees a search.
pegstar_folder(front notation USES schema)
pegstar_folder(front input/text USES schema)
pegstar_folder(front input/results USES input/text)
pegstar_folder(front input/files USES input/text)
pegstar_folder(front input/board USES input/files lattice)
pegstar_folder(front input/problems USES input/board input/results)
pegstar_folder(front input/lists USES input/text)
pegstar_folder(front input/positions USES input/text lattice)
pegstar_folder(front input/moves USES input/positions input/lists input/board input/results notation)
pegstar_folder(front output USES schema/table lattice notation)
pegstar_folder(front output/json USES output system)
pegstar_folder(front output/text USES output)
pegstar_folder(front output/svg USES output/text)
pegstar_folder(front output/booklet USES output/svg)

# The facade that every front end calls: from options to problems, and from those to answers.
pegstar_folder(front commands/options USES check/rules input/problems input/moves output/text system)
pegstar_folder(front commands USES commands/options check/audit engine output/json output/booklet)

pegstar_check_includes(pegstar_includes)

add_library(pegstar_checker STATIC ${checker_sources})
add_library(pegstar::pegstar_checker ALIAS pegstar_checker)
pegstar_target(pegstar_checker)
# The checker's inner loops on the star run for minutes.
set_source_files_properties(check/strong/plain_game.cpp schema/table/strong_table.cpp
                            check/sat/propagator.cpp check/star/games/game_search.cpp
                            check/star/games/transfer.cpp check/star/games/profile_table.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
pegstar_optimise_lightly(pegstar_checker)
target_link_libraries(pegstar_checker PRIVATE ${pegstar_boost} nlohmann_json::nlohmann_json)
add_dependencies(pegstar_checker pegstar_includes)

if(EMSCRIPTEN)
  list(FILTER front_sources EXCLUDE REGEX "/input/text/encoding\\.cpp$")
endif()
add_library(pegstar_front OBJECT ${front_sources})
pegstar_target(pegstar_front)
pegstar_optimise_lightly(pegstar_front)
target_compile_definitions(pegstar_front PRIVATE PEGSTAR_VERSION="${PROJECT_VERSION}")
target_link_libraries(pegstar_front PRIVATE ${pegstar_boost} ICU::uc nlohmann_json::nlohmann_json)

add_library(pegstar STATIC ${search_sources} $<TARGET_OBJECTS:pegstar_front>)
add_library(pegstar::pegstar ALIAS pegstar)
pegstar_target(pegstar)
target_link_libraries(pegstar PUBLIC pegstar_checker
                      PRIVATE Threads::Threads hwy::hwy PkgConfig::Clp CaDiCaL::CaDiCaL
                              PkgConfig::Zstd PkgConfig::XxHash ${pegstar_boost} ICU::i18n ICU::uc
                              nlohmann_json::nlohmann_json)

# The searches once more, for tests/CMakeLists.txt. Sanitizing all the code, or optimising it more,
# takes too long for CI; the preset `sanitize` does that.
if(PEGSTAR_TESTS AND PEGSTAR_SANITIZED_TESTS)
  add_library(pegstar_sanitized OBJECT ${search_sources})
  pegstar_target(pegstar_sanitized)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize=null,object-size -fno-sanitize-recover=all)
  target_compile_options(pegstar_sanitized PRIVATE -Og -w -D_GLIBCXX_ASSERTIONS ${sanitizers})
  target_link_options(pegstar_sanitized INTERFACE ${sanitizers})
  get_target_property(libraries pegstar LINK_LIBRARIES)
  target_link_libraries(pegstar_sanitized PRIVATE ${libraries})
  # Large units read the headers less often.
  set_target_properties(pegstar_sanitized PROPERTIES EXPORT_COMPILE_COMMANDS OFF
                        UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 48)
endif()

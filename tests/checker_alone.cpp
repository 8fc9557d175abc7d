// Verifies the saved results named on the command line, with no search linked in.
#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <span>

#include "pegstar/verify.hpp"

namespace {

/// What is wrong with the result, or nothing.
std::string flaw_in(const std::filesystem::path& path) {
  // The lengths that the manual gives.
  const std::map<std::string, int> lengths{
      {"peg-diamond41", 26},  {"peg-square9", 30},   {"peg-triangle10", 18}, {"peg-triangle11", 22},
      {"peg-triangle12", 24}, {"peg-wiegleb", 22},   {"star-1", 27},         {"star-2", 30},
      {"star-2-15-men", 36},  {"star-3-closed", 42}, {"star-3-open", 39},    {"star-4-closed", 47},
      {"star-4-open", 46},    {"star-5-open", 53},   {"star-6-closed", 64},  {"star-6-open", 64},
      {"star-6-through", 64}, {"star-1-closed", 27}, {"star-2-closed", 30},  {"star-3-through", 41},
      {"star-4-through", 46}, {"star-5-closed", 54}, {"star-5-through", 54},
  };
  const auto length = lengths.find(path.stem().string());
  if (length == lengths.end()) return "its length is not listed in checker_alone.cpp";
  auto result = nlohmann::json::parse(std::ifstream(path));
  if (result["length"] != length->second) return "its length is " + result["length"].dump();

  const pegstar::VerifyOptions options{.may_use_files = false};
  const pegstar::Verification whole = pegstar::verify(result.dump(), options);
  if (whole.fault) return whole.fault->message;
  if (std::ranges::count(whole.checked, "moves") != 1) return "its moves were not checked";

  // A checker that accepted everything would have come this far.
  nlohmann::json& moves = result["moves"];
  moves.back() = moves[moves.size() - 2];
  const pegstar::Verification spoiled = pegstar::verify(result.dump(), options);
  if (!spoiled.fault || std::cmp_not_equal(spoiled.fault->number, length->second))
    return "a wrong last move was not blamed";
  return "";
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): that fails the test too.
  bool all_hold = argc > 1;
  for (const char* path : std::span(argv, argc).subspan(1)) {
    const std::string flaw = flaw_in(path);
    std::cout << path << ": " << (flaw.empty() ? "holds" : flaw) << '\n';
    all_hold = all_hold && flaw.empty();
  }
  return all_hold ? 0 : 1;
}

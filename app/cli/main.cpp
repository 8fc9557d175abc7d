#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <iostream>

#include "catalogue.hpp"
#include "launch.hpp"
#include "parser.hpp"
#include "protocol/engine.hpp"
#include "serve/server.hpp"
#include "terminal.hpp"

namespace pegstar::cli {
namespace {

void print_address(const std::string& address) {
  if (!(std::cout << address << std::flush))
    throw SystemError("serve has stopped, since it cannot print its address");
}

Answer run(std::span<const char* const> words, Launch& launch) {
  const bool wants_json =
      std::ranges::any_of(words, [](std::string_view it) { return it == "--json"; });
  const Style text = wants_colour() && !launch.has_launcher() ? Style::coloured_text : Style::text;
  const Style style = wants_json ? Style::json : text;
  try {
    Invocation invocation = parse(program_commands(), words);
    if (!invocation.help.empty()) return notice(Exit::answered, invocation.help, style);
    invocation.request.style = style;
    Budget budget{.cluster = launch.join(invocation.request)};
    if (invocation.request.command == serve::command().name) {
      serve::run(invocation.request, *catch_interrupts(), print_address);
      return {};
    }
    if (invocation.request.command == full_name(protocol::command())) {
      protocol::run(invocation.request, std::cin, std::cout);
      return {};
    }
    invocation.request.may_use_files = true;
    budget.cancel = catch_interrupts();
    if (launch.is_first()) budget.on_progress = progress_printer(invocation.progress);
    return answer(invocation.request, budget);
  } catch (const InputError& error) {
    return notice(Exit::bad_input, error.what(), style);
  } catch (const SystemError& error) {
    return notice(Exit::system_failure, error.what(), style);
  }
}

Exit print(const Answer& answer) {
  clear_progress();
  const bool printed =
      answer.output.empty() || static_cast<bool>(std::cout << answer.output << std::flush);
  if (!answer.error.empty()) std::cerr << "pegstar: " << answer.error << '\n';
  if (printed) return answer.exit;
  std::cerr << "pegstar: cannot write to standard output\n";
  return Exit::system_failure;
}

}  // namespace
}  // namespace pegstar::cli

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only reporting can throw.
  namespace cli = pegstar::cli;
  cli::reserve_standard_descriptors();
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));  // So that a limit on file size is an error.
  static_cast<void>(std::signal(SIGPIPE, SIG_DFL));  // A closed pipe ends the program quietly.
  cli::Launch launch;
  const pegstar::Answer answer = cli::run(std::span<const char* const>(argv, argc), launch);
  launch.leave(answer.error);
  // A launcher ends the job when a rank fails, so the others leave the exit code to the first.
  return launch.is_first() ? static_cast<int>(cli::print(answer)) : 0;
}

// As it loads, Highway's shared library spends 5 ms calibrating a timer that only its own
// benchmarks use. That is a third of an easy solve, so the program's definition takes the place of
// that one.
namespace hwy::platform {
[[gnu::weak]] std::uint64_t TimerResolution() { return 1; }
}  // namespace hwy::platform

// LAPACK calls this for an illegal argument, and lets a program supply its own. Its version prints
// a line and stops, for which the Fortran library would be loaded in every run.
extern "C" [[gnu::weak]] void xerbla_() { std::abort(); }

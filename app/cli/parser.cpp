// The only file that knows CLI11, which is slow to compile.
#include "parser.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <sstream>

#include "catalogue.hpp"
#include "dashes.hpp"

namespace pegstar::cli {
namespace {

/// Put before a word, it hides the word's form from CLI11. No argument of a program can hold it.
constexpr char shield = '\0';

std::string unshielded(const std::string& word) {
  return word.substr(word.starts_with(shield) ? 1 : 0);
}

std::vector<Option> options_of(const Command& command) {
  std::vector<Option> options = command.options;
  for (const Option& flag : output_flags()) options.push_back(flag);
  return options;
}

// Newer releases of CLI11 reflow a footer, which would break an example across lines.
void keep_footers_as_written(auto& formatter) {
  if constexpr (requires { formatter.enable_footer_formatting(false); })
    formatter.enable_footer_formatting(false);
}

void declare(CLI::App& app, const Command& command) {
  std::string footer = "Examples:";
  for (const std::string& example : command.examples)
    footer += fmt::format("\n  pegstar {} {}", full_name(command), example);
  app.footer(footer);
  for (const Option& option : options_of(command)) {
    if (option.value.empty()) {
      app.add_flag(option.name, option.help)->disable_flag_override();
    } else {
      app.add_option(option.name)->description(option.help)->type_name(option.value)->expected(1);
    }
  }
}

/// Leaves a word that the parser does not know in the request.
void keep_unknown(const CLI::App& app, const std::string& word, Request& request) {
  const bool is_option = word.starts_with('-') && word.size() > 1;
  if (is_option && app.get_subcommands({}).empty()) {
    request.options[word.substr(0, word.find('='))] = "";
  } else if (is_option) {
    throw InputError("options go after the command; --help shows the usage");
  } else if (app.get_subcommands({}).empty()) {
    throw InputError(
        fmt::format("'{0}' was given too many arguments; put quotes round a value with spaces, and "
                    "see 'pegstar {0} --help'",
                    request.command));
  } else if (word.find(' ') != std::string::npos) {
    // The library would know "peg solve", and run it without the words that follow.
    throw InputError("a command's words are separate arguments; remove the quotes round them");
  } else {
    request.command += (request.command.empty() ? "" : " ") + word;
  }
}

std::string_view legend_among(std::span<const char* const> words) {
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string_view word = words[i];
    if (word.starts_with("--legend=")) return word.substr(word.find('=') + 1);
    if (word == "--legend" && i + 1 < words.size()) return words[i + 1];
  }
  return "";
}

/// The words after the program's name, last first as CLI11 takes them. It would take a dashed
/// drawing for an option, and `++` for the end of a command.
std::vector<std::string> arguments_of(std::span<const char* const> words) {
  std::vector<std::string> arguments(words.rbegin(), words.rend());
  if (!arguments.empty()) arguments.pop_back();
  const std::string_view legend = legend_among(words);
  for (std::string& word : arguments) {
    if (word == "++" || is_dashed_drawing(word, legend)) word.insert(0, 1, shield);
  }
  return arguments;
}

/// CLI11 takes any word for a value, so that `--svg --animate` would write a file of that name.
void require_values(const Command& command, std::span<const char* const> words) {
  const std::vector<Option> options = options_of(command);
  const auto named = [&](std::string_view word) {
    return word.starts_with("--") ? std::ranges::find(options, word, &Option::name) : options.end();
  };
  const auto takes_value = [&](std::string_view word) {
    return named(word) != options.end() && !named(word)->value.empty();
  };
  for (std::size_t i = 2; i < words.size(); ++i) {
    // It would also take the word after `--svg=`, as an unset variable leaves it.
    if (const std::string_view word = words[i - 1];
        word.ends_with('=') && takes_value(word.substr(0, word.size() - 1))) {
      throw InputError(fmt::format("{} has nothing after it; add its value", word));
    }
    if (!takes_value(words[i - 1]) || named(words[i]) == options.end()) continue;
    const auto option = named(words[i - 1]);
    throw InputError(
        fmt::format("{0} needs its {1} before {2}; if that is the value, write {0}={2}",
                    option->name, option->value, words[i]));
  }
}

Invocation collect(const CLI::App& root, std::span<const char* const> words,
                   const std::map<const CLI::App*, const Command*>& commands) {
  Invocation invocation;
  Request& request = invocation.request;
  const CLI::App* app = &root;
  for (;; request.command += (request.command.empty() ? "" : " ") + app->get_name()) {
    if (const auto extras = app->remaining();
        !extras.empty() && extras != std::vector<std::string>{"--"}) {
      keep_unknown(*app, unshielded(extras[0]), request);
      return invocation;
    }
    if (app->get_subcommands().empty()) break;
    app = app->get_subcommands()[0];
  }
  if (!commands.contains(app)) {
    std::vector<std::string> names;
    for (const CLI::App* command : app->get_subcommands({})) names.push_back(command->get_name());
    throw InputError(fmt::format("'pegstar{0}' needs a command: {1}; see 'pegstar{0} --help'",
                                 app == &root ? "" : " " + request.command,
                                 fmt::join(names, ", ")));
  }
  require_values(*commands.at(app), words);
  for (const Option& option : commands.at(app)->options) {
    const std::vector<std::string>& given = app->get_option(option.name)->results();
    if (!given.empty()) request.options[option.name] = unshielded(given.back());
  }
  invocation.progress = app->count("--progress") > 0;
  return invocation;
}

}  // namespace

Invocation parse(const std::vector<Command>& commands, std::span<const char* const> words) {
  CLI::App root(fmt::format("{}.", program_summary), "pegstar");
  root.allow_extras()->require_subcommand(0, 1);
  root.get_formatter()->column_width(32);
  keep_footers_as_written(*root.get_formatter());
  root.set_version_flag("--version", "pegstar " + version());
  root.add_flag("--json")->group("");
  std::map<std::string, CLI::App*> groups{{"", &root}};
  for (const Group& group : command_groups()) {
    groups[group.name] = root.add_subcommand(group.name, group.summary);
  }
  std::map<const CLI::App*, const Command*> by_app;
  std::map<std::string, std::string> footers;
  for (const Command& command : commands) {
    const std::string example =
        fmt::format("\n  pegstar {} {}", full_name(command), command.examples[0]);
    if (!command.group.empty() && footers[command.group].empty()) footers[""] += example;
    footers[command.group] += example;
    // Declaring what the words cannot reach would slow an easy run.
    if (!command.group.empty() && std::ranges::find(words, command.group) == words.end()) continue;
    CLI::App* app = groups.at(command.group)->add_subcommand(command.name, command.summary);
    if (std::ranges::find(words, command.name) != words.end()) declare(*app, command);
    by_app[app] = &command;
  }
  for (const auto& [name, app] : groups) app->footer("Examples:" + footers[name]);
  try {
    root.parse(arguments_of(words));
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    root.exit(request, text, text);
    return {.help = text.str()};
  } catch (const CLI::Error& error) {
    throw InputError(fmt::format("{}; --help shows the usage", error.what()));
  }
  return collect(root, words, by_app);
}

}  // namespace pegstar::cli

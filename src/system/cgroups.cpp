#include "system/cgroups.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <utility>
#include <vector>

namespace pegstar::system {
namespace {

bool lists(const std::string& commas, const std::string& item) {
  return ("," + commas + ",").find("," + item + ",") != std::string::npos;
}

/// The process's group in the hierarchy of version 1 that has this controller or, for "", in that
/// of version 2. A line is `4:cpu,cpuacct:/jobs/7` or `0::/jobs/7`.
std::string own_group(const std::string& root, const std::string& controller) {
  std::ifstream file(root + "/proc/self/cgroup");
  std::string number;
  std::string controllers;
  std::string group;
  while (std::getline(file, number, ':') && std::getline(file, controllers, ':') &&
         std::getline(file, group)) {
    if (lists(controllers, controller)) return group;
  }
  return "/";
}

/// mountinfo writes a space or a backslash as three octal digits, such as `\040`.
std::string unescaped(std::string path) {
  for (std::size_t at = 0; (at = path.find('\\', at)) < path.size() && at + 3 < path.size(); ++at)
    path.replace(at, 4, 1, static_cast<char>(std::stoi(path.substr(at + 1, 3), nullptr, 8)));
  return path;
}

/// The directories of the process's groups, and of those ancestors that are mounted. A line is
/// `40 36 0:36 /top /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory`, where `/top` is the group
/// that is seen at the mount point: in a container, the container's own.
std::vector<std::string> group_directories(const std::string& root, const std::string& controller) {
  std::vector<std::string> directories;
  std::ifstream file(root + "/proc/self/mountinfo");
  for (std::string line; std::getline(file, line);) {
    const std::size_t dash = line.find(" - cgroup");
    if (dash == std::string::npos) continue;
    const bool is_version_2 = line.compare(dash, 11, " - cgroup2 ") == 0;
    if (!is_version_2 && !lists(line.substr(line.rfind(' ') + 1), controller)) continue;
    std::string skipped;
    std::string top;
    std::string mount_point;
    std::istringstream(line) >> skipped >> skipped >> skipped >> top >> mount_point;
    top = top == "/" ? "" : unescaped(top);
    mount_point = root + unescaped(mount_point);
    directories.push_back(mount_point);
    const std::string group = own_group(root, is_version_2 ? "" : controller);
    if (!group.starts_with(top + "/")) continue;
    for (std::string below = group.substr(top.size()); below.size() > 1;
         below.erase(below.rfind('/'))) {
      directories.push_back(mount_point + below);
    }
  }
  return directories;
}

/// "No limit" is `max` or -1, and a file that is missing reads as 0.
void lower_to(std::optional<std::uint64_t>& least, std::int64_t limit) {
  if (limit > 0) least = std::min<std::uint64_t>(least.value_or(limit), limit);
}

std::int64_t number_in(const std::string& path) {
  std::int64_t number = 0;
  std::ifstream(path) >> number;
  return number;
}

}  // namespace

std::optional<std::uint64_t> cgroup_cores(const std::string& root) {
  std::optional<std::uint64_t> least;
  for (const std::string& directory : group_directories(root, "cpu")) {
    std::int64_t quota = number_in(directory + "/cpu.cfs_quota_us");
    std::int64_t period = number_in(directory + "/cpu.cfs_period_us");
    std::ifstream(directory + "/cpu.max") >> quota >> period;
    if (quota > 0 && period > 0) lower_to(least, (quota + period - 1) / period);
  }
  return least;
}

std::optional<std::uint64_t> cgroup_memory(const std::string& root) {
  std::optional<std::uint64_t> least;
  bool has_seen_above = false;
  for (const std::string& directory : group_directories(root, "memory")) {
    lower_to(least, number_in(directory + "/memory.max"));
    const std::int64_t limit_of_version_1 = number_in(directory + "/memory.limit_in_bytes");
    if (limit_of_version_1 == 0) continue;
    lower_to(least, limit_of_version_1);
    // This covers the ancestors that a container cannot see. It is slow to read, and the topmost
    // directory comes first.
    if (std::exchange(has_seen_above, true)) continue;
    std::ifstream figures(directory + "/memory.stat");
    std::string name;
    for (std::int64_t figure = 0; figures >> name >> figure;) {
      if (name == "hierarchical_memory_limit") lower_to(least, figure);
    }
  }
  return least;
}

}  // namespace pegstar::system

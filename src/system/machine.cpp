#include "system/machine.hpp"

#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <algorithm>
#include <fstream>
#include <thread>

#include "system/cgroups.hpp"

namespace pegstar::system {

unsigned available_cores() {
  std::uint64_t cores = std::thread::hardware_concurrency();
#ifdef __linux__
  cpu_set_t mask;
  if (sched_getaffinity(0, sizeof mask, &mask) == 0) cores = CPU_COUNT(&mask);
#endif
  static const std::optional<std::uint64_t> quota = cgroup_cores();  // It takes ten files to find.
  cores = std::min(cores, quota.value_or(cores));
  return std::max(1U, static_cast<unsigned>(cores));
}

void send_to_another_core([[maybe_unused]] std::thread& thread) {
#ifdef __linux__
  cpu_set_t all;
  if (sched_getaffinity(0, sizeof all, &all) != 0) return;
  cpu_set_t others = all;
  CPU_CLR(sched_getcpu(), &others);
  for (const cpu_set_t& mask : {others, all})
    pthread_setaffinity_np(thread.native_handle(), sizeof mask, &mask);
#endif
}

std::uint64_t available_memory() {
  std::uint64_t bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  bytes = std::min(bytes, cgroup_memory().value_or(bytes));
  if (rlimit space{}; getrlimit(RLIMIT_AS, &space) == 0) {
    bytes = std::min<std::uint64_t>(bytes, space.rlim_cur);
  }
  return bytes;
}

std::string processor_name() {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "unknown";
}

void release_freed_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

void keep_little_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 1 << 20);  // Setting it also stops both thresholds from growing.
#endif
}

}  // namespace pegstar::system

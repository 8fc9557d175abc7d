// Integers of any size. Boost's header is slow to compile, so this one stays out of widely used
// ones.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>

namespace pegstar::numeric {

using BigInteger = boost::multiprecision::cpp_int;

/// From one or more bytes or words, lowest first.
template <class Limbs>
BigInteger from_limbs(const Limbs& limbs) {
  BigInteger number;
  import_bits(number, limbs.data(), limbs.data() + limbs.size(), 0, /*msv_first=*/false);
  return number;
}

}  // namespace pegstar::numeric

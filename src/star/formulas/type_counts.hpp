// Counts the winner's men of each location type, turn by turn. The checker's formula implies these
// clauses, so they change no answer, but a solver then sees sooner which steps an endgame lacks.
#pragma once

#include "check/star/encoder.hpp"

namespace pegstar::star {

/// The formula must ask about a win by `winner`, with no move in outline.
void add_type_counts(const check::StarSetup& setup, int winner, check::StarEncoder& encoder);

}  // namespace pegstar::star

#include "peg/layers/row_sums/self_reverse.hpp"

namespace pegstar::peg::rows {

void visit_self_reverse(const RowSet& set, const RowSet::Visit& visit) {
  const Atlas& atlas = set.atlas();
  const std::uint32_t whole_core = (1U << atlas.rim.core.size()) - 1;
  std::vector<Network> ways_back;  // To the complement: [symmetry][phase]
  for (unsigned symmetry = 0; symmetry < atlas.rim.group.size(); ++symmetry) {
    for (unsigned phase = 0; phase < atlas.lanes.phases(); ++phase) {
      LaneMap origins = atlas.lanes.origins(symmetry, phase);
      origins.flip ^= atlas.lanes.count() - 1;
      ways_back.push_back(atlas.lanes.network_for(origins));
    }
  }
  struct Workspace {
    ChunkRoom own;
    ChunkRoom shared;
    std::array<std::uint32_t, chunk_places> numbers{};
    std::array<const Network*, chunk_places> networks{};  ///< Null where there is no complement.
  };
  budget::PerWorker<Workspace> workspaces(set.control());
  budget::parallel_for(
      set.control(), set.places().chunk_count(), [&](unsigned worker, std::size_t index) {
        auto& [own_room, shared_room, numbers, networks] = workspaces[worker];
        const Chunk chunk = set.store().open(index, own_room);
        if (chunk.size == 0) return;
        for (std::size_t i = 0; i < chunk.size; ++i) {
          const std::uint32_t swapped = chunk.cores[i] ^ whole_core;
          const Atlas::Address image = atlas.canonical(swapped);
          const std::optional<std::uint32_t> number = set.store().number_of(image.core);
          networks[i] = nullptr;
          if (!number) continue;
          numbers[i] = *number;
          networks[i] =
              &ways_back[image.symmetry * atlas.lanes.phases() + atlas.cores.phase_of(swapped)];
          if (set.store().are_all_whole())
            __builtin_prefetch(words_of(set.store().chunks(), *number));
        }
        Chunk shared = shared_room.empty(row_words);
        for (std::size_t i = 0; i < chunk.size; ++i) {
          if (networks[i] == nullptr) continue;
          Row row = reordered(set.store().row(numbers[i]), *networks[i]);
          shared.add(chunk.cores[i], row &= chunk.row(i));
        }
        visit(worker, shared);
      });
}

}  // namespace pegstar::peg::rows

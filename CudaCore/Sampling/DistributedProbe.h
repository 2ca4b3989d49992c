#pragma once

#include "Partition/Bricks.h"
#include "Sampling/Positions.h"

namespace cudaflow {

/// Sends positions to the bricks that have them, on any rank, and brings back a tuple of each of
/// some columns. Every position is sampled once. If the data is whole, nothing travels.
///
/// Each rank asks as often as it likes, and then calls Finish, in which it goes on answering.
class DistributedProbe {
public:
  /// Fills the columns for some positions in a brick. All of it is where the device's kernels run.
  using Answer =
      std::function<void(const ResidentData&, const Positions&, Index, const std::vector<void*>&)>;

  /// `answer` runs on `device`.
  DistributedProbe(Context& device, Bricks& bricks, const std::vector<ArrayType>& columns,
                   Answer answer);

  /// The positions, of which there are fewer than 2^31, and the columns are at the bricks' Home.
  void Ask(const Positions& positions, Index count, const std::vector<void*>& columns);
  void Finish();

private:
  /// Where a position went: to which rank, and where in that message.
  struct Ticket {
    int Rank;
    int Place;
  };

  void Round(const Positions& positions, Index first, Index count,
             const std::vector<void*>& columns);
  std::vector<Message> Post(const Positions& positions, Index first, Index count, Ticket* tickets,
                            std::vector<Index>& countsByBrick);
  std::vector<Message> Serve(const std::vector<Message>& counts,
                             const std::vector<Message>& questions);
  void AnswerRun(int brick, const Message& question, Index first, Index count,
                 const Message& reply);

  Context& Device;
  Context Host;
  Bricks& Field;
  std::vector<std::size_t> TupleBytes;
  /// The bytes of the columns before each one, and then of all.
  std::vector<std::size_t> BytesBefore;
  Answer Answerer;
};

} // namespace cudaflow

#include "Runtime/Placement.h"
#include "Support.h"
#include "ThreadRanks.h"

namespace cudaflow {
namespace {

TEST(Communicator, EveryRankGetsWhatEachSentToIt) {
  for (int ranks = 1; ranks <= 6; ++ranks) {
    for (const auto& failure : ThreadRanks::Run(ranks, [&](Communicator& comm) {
           std::vector<Message> outgoing;
           outgoing.reserve(ranks);
           for (int to = 0; to < ranks; ++to) {
             outgoing.emplace_back(std::vector<int>((comm.Rank() + to) % 3, 10 * comm.Rank() + to));
           }
           const std::vector<Message> incoming = comm.AllToAll(std::move(outgoing));
           for (int from = 0; from < ranks; ++from) {
             const int* values = incoming[from].As<int>();
             EXPECT_EQ(std::vector(values, values + incoming[from].Count<int>()),
                       std::vector<int>((comm.Rank() + from) % 3, 10 * from + comm.Rank()));
           }
           EXPECT_EQ(comm.Sum(comm.Rank()), ranks * (ranks - 1) / 2);
           EXPECT_EQ(comm.Maximum(comm.Rank()), ranks - 1);
         })) {
      EXPECT_FALSE(failure);
    }
  }
}

TEST(Communicator, AFailureAtAnyPointEndsAllRanksWithItsMessage) {
  for (int point = 0; point < 5; ++point) {
    for (const auto& failure : ThreadRanks::Run(3, [&](Communicator& comm) {
           const auto pass = [&](int here) {
             if (here == point && comm.Rank() == 1) {
               throw Error("It broke.");
             }
           };
           pass(0);
           comm.RunCollectively([&] {
             pass(1);
             comm.AllGatherLists(std::vector<int>(100));
             pass(2);
           });
           pass(3);
           comm.AllToAll(std::vector<Message>(3));
           pass(4);
         })) {
      ASSERT_TRUE(failure);
      EXPECT_THAT([&] { std::rethrow_exception(failure); },
                  ThrowsErrorSaying("On rank 1: It broke."));
    }
  }
}

TEST(Communicator, AllGoOnAfterOneGpuFailsAndAllStopAtOneAbort) {
  std::array<Index, 3> sums{};
  for (const auto& failure : ThreadRanks::Run(3, [&](Communicator& comm) {
         EXPECT_THROW(comm.RunCollectively([&] {
           if (comm.Rank() == 2) {
             throw GpuOutOfMemory("It is full.");
           }
           comm.Sum(1);
         }),
                      GpuError);
         comm.ClearError();
         sums[comm.Rank()] = comm.Sum(1);
         if (comm.Rank() == 0) {
           throw Aborted();
         }
       })) {
    ASSERT_TRUE(failure);
    EXPECT_THROW(std::rethrow_exception(failure), Aborted);
  }
  EXPECT_THAT(sums, testing::Each(3));
}

TEST(Communicator, AFailureReachesRanksThatHearOnlyFromTheirNeighbours) {
  for (int fails = 0; fails <= 4; ++fails) {
    for (const auto& failure : ThreadRanks::Run(6, [&](Communicator& comm) {
           const std::vector ring{(comm.Rank() + 1) % 6, (comm.Rank() + 5) % 6};
           for (int sweep = 0; sweep < 5; ++sweep) {
             if (sweep == fails && comm.Rank() == 4) {
               throw Error("It broke.");
             }
             comm.Exchange(std::vector(6, Message(8)), ring);
             EXPECT_EQ(comm.Sent().Messages, 2 * (sweep + 1)); // and nothing collective
           }
         })) {
      ASSERT_TRUE(failure);
      EXPECT_THAT([&] { std::rethrow_exception(failure); },
                  ThrowsErrorSaying("On rank 4: It broke."));
    }
  }
}

TEST(Placement, RanksShareTheCoresThatTheyHaveInCommon) {
  const std::vector<RankLocation> locations{{7, 0xFF}, {9, 0x0F}, {7, 0xFF}, {9, 0xF0}, {7, 0xFF}};
  const auto placed = [&](int rank) {
    const Placement placement = Placement::Among(locations, rank);
    return std::array{placement.RankOnNode, placement.RanksOnNode, placement.Threads};
  };
  EXPECT_THAT(placed(0), testing::ElementsAre(0, 3, 2));
  EXPECT_THAT(placed(3), testing::ElementsAre(1, 2, 4));
  EXPECT_THAT(placed(4), testing::ElementsAre(2, 3, 2));
  EXPECT_EQ(Placement::Among({{7, 0xFF, 4}, {7, 0xFF, 4}}, 0).Threads, 2); // and their quota
}

} // namespace
} // namespace cudaflow

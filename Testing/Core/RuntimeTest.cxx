#include "Field/AnalyticFlow.h"
#include "Field/Resident.h"
#include "Runtime/DeviceChoice.h"
#include "Runtime/Sort.h"
#include "Support.h"

#include <cstring>
#include <numeric>

namespace cudaflow {
namespace {

using Runtime = OnEachDevice;
TEST_ON_EACH_DEVICE(Runtime);

TEST_P(Runtime, BuffersSurviveTheRoundTripAtEverySize) {
  // The last size goes through the staging ring, and ends in a part-filled slot.
  for (const Index count : {0, 1, 1000, 5'000'003}) {
    const std::vector<double> values = Uniform(count, 0, 1);
    EXPECT_EQ(Buffer<double>(Device(), values).ToHost(Device()), values);
  }
}

TEST_P(Runtime, SortingIsStable) {
  Buffer<std::uint32_t> keys(Device(), std::vector<std::uint32_t>{7, 2, 7, 0, 2});
  Buffer<int> values(Device(), std::vector<int>{0, 1, 2, 3, 4});
  SortByKey(Device(), keys, values, 5, 3);
  EXPECT_THAT(values.ToHost(Device()), testing::ElementsAre(3, 1, 4, 0, 2));
}

TEST_P(Runtime, ResultsKnowTheirRanges) {
  Device().ChunkTuples = 1000;
  const HostArray flow =
      Discretize(Device(), {}, {}, GridFor(FlowKind::Abc, {17, 17, 17}), ScalarType::Float64);
  // The grid holds the extremes of each sine and cosine.
  const Vec3d peaks{std::sqrt(3) + 1, std::sqrt(2) + std::sqrt(3), 1 + std::sqrt(2)};
  for (int c = 0; c < 3; ++c) {
    EXPECT_NEAR(flow.Ranges.Components[c].Low, -peaks[c], 1e-14);
    EXPECT_NEAR(flow.Ranges.Components[c].High, peaks[c], 1e-14);
  }
}

TEST(CpuExecutor, VisitsEveryNodeOnce) {
  Context host;
  const Vec3i size{37, 41, 13}; // tasks end in the middle of rows
  std::vector<int> visits(Volume(size));
  const auto visit = [&](const Vec3i& node) { return Sum<Index>{++visits[Offset(size, node)]}; };
  EXPECT_EQ(CpuExecutor(host)(size, visit).Value, Volume(size));
  EXPECT_THAT(visits, testing::Each(1));
}

TEST(HostPool, ReusesBlocksUpToItsLimit) {
  host_pool::Trim(0);
  void* first = host_pool::Allocate(8 * MiB);
  host_pool::Free(first);
  HostMemory again(host_pool::Allocate(8 * MiB + 100));
  EXPECT_EQ(again.get(), first);

  Settings small;
  small.HostPoolBytes = 4 * MiB;
  SetSettings(small);
  again.reset();
  SetSettings({});
  EXPECT_EQ(host_pool::GetUsage().IdleBytes, 0);
}

TEST(HostPool, FreesNullAndForeignMemoryWithoutPoolingIt) {
  host_pool::Trim(0);
  host_pool::Free(nullptr);
  host_pool::Free(std::malloc(8 * MiB));
  EXPECT_EQ(host_pool::GetUsage().IdleBytes, 0);
}

TEST(HostPool, GrowingKeepsTheContents) {
  const std::vector<double> values = Uniform(1000, 0, 1);
  const std::size_t bytes = values.size() * sizeof(double);
  HostMemory memory(host_pool::Allocate(bytes));
  std::memcpy(memory.get(), values.data(), bytes);
  for (const std::size_t size : {2 * MiB, 64 * MiB}) { // by copying, then by remapping
    host_pool::Grow(memory, bytes, size);
    static_cast<char*>(memory.get())[size - 1] = 1;
    EXPECT_EQ(std::memcmp(memory.get(), values.data(), bytes), 0);
  }
}

TEST(HostPool, RefusesWhatCannotFit) {
  EXPECT_THAT([] { host_pool::RequireRoom(0x1p50, "This", "Ask for less."); },
              ThrowsErrorSaying("This needs 1.0 PiB"));
}

TEST(DeviceChoice, SmallRunsNeverStartCuda) {
  StartupAccount account;
  for (int run = 0; run < 1000; ++run) {
    ASSERT_FALSE(account.WorthStarting(0.02, 0.002));
  }
}

TEST(DeviceChoice, MediumRunsStartCudaOnceTheyHaveLostItsCost) {
  StartupAccount account;
  EXPECT_FALSE(account.WorthStarting(0.16, 0.01));
  EXPECT_FALSE(account.WorthStarting(0.16, 0.01));
  EXPECT_TRUE(account.WorthStarting(0.16, 0.01));
}

class Cache : public OnGpu {
protected:
  void SetUp() override {
    OnGpu::SetUp();
    device_cache::Trim(0);
  }

  /// The bytes that using this array uploads.
  std::size_t Use(const std::vector<double>& values, std::uint64_t version = 1) {
    Context run(Card);
    ArrayView view = ArrayView::Of(values);
    view.Identity = {&values, version};
    const ResidentArray resident(run, view);
    return run.UploadedBytes;
  }

  const std::vector<double> A = Uniform(1000, 0, 1);
  const std::vector<double> B = A;
  const std::vector<double> C = A;
  static constexpr std::size_t Bytes = 8000;
};

TEST_F(Cache, AnArrayIsUploadedAgainOnlyWhenItChanges) {
  EXPECT_EQ(Use(A), Bytes);
  EXPECT_EQ(Use(A), 0);
  EXPECT_EQ(Use(A, 2), Bytes);
  EXPECT_EQ(device_cache::CachedBytes(), Bytes);
  device_cache::Forget(&A);
  EXPECT_EQ(Card->UsedBytes(), 0);
}

TEST_F(Cache, TheLeastRecentlyUsedArrayGoesFirst) {
  Settings settings;
  settings.CacheBytes = 2 * Bytes;
  SetSettings(settings);
  for (const auto* array : {&A, &B, &A, &C}) {
    Use(*array);
  }
  EXPECT_EQ(Use(A), 0);
  EXPECT_EQ(Use(B), Bytes);
}

TEST_F(Cache, AFullCardEvictsBeforeItGivesUp) {
  Use(A);
  EXPECT_THROW(Allocate(Device(), 2 * Card->TotalBytes()), GpuOutOfMemory);
  EXPECT_EQ(device_cache::CachedBytes(), 0);
  EXPECT_EQ(Use(A), Bytes);
}

TEST(OldCards, AreRefusedWithAnErrorThatAutoRecoversFrom) {
  EXPECT_THAT([] { RequireCapability("Tesla V100", 7, 0); },
              testing::ThrowsMessage<GpuError>(testing::HasSubstr("7.0")));
  EXPECT_NO_THROW(RequireCapability("Tesla T4", 7, 5));
}

} // namespace
} // namespace cudaflow

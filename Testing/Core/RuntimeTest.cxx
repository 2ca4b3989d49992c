#include "FakeGpu.h"
#include "Field/AnalyticFlow.h"
#include "Field/ArrayWriter.h"
#include "Field/Fingerprint.h"
#include "Field/Ranges.h"
#include "Field/ResidentField.h"
#include "Runtime/Algorithms.h"
#include "Runtime/DeviceChoice.h"
#include "Runtime/OperatingSystem.h"
#include "Support.h"
#include "ThreadRanks.h"

#include <cstring>
#include <filesystem>
#include <fstream>
#include <future>
#include <numeric>
#include <sched.h>

namespace cudaflow {
namespace {

using Runtime = OnEachDevice;
TEST_ON_EACH_DEVICE(Runtime);

TEST_P(Runtime, BuffersSurviveTheRoundTripAtEverySize) {
  // The last size goes through the staging ring, and ends in a part-filled slot.
  for (const Index count : {0, 1, 1000, 5'000'003}) {
    const std::vector<double> values = UniformRandom(count, 0, 1);
    EXPECT_EQ(Buffer<double>(Device(), values).ToHost(Device()), values);
  }
}

TEST_P(Runtime, SortingIsStable) {
  Buffer<std::uint32_t> keys(Device(), std::vector<std::uint32_t>{7, 2, 7, 0, 2});
  Buffer<int> values(Device(), std::vector<int>{0, 1, 2, 3, 4});
  SortByKey(Device(), keys, values, 5, 3);
  EXPECT_THAT(values.ToHost(Device()), testing::ElementsAre(3, 1, 4, 0, 2));
}

TEST_P(Runtime, SortsAndScansAgreeWithTheStandardLibraryAtEverySize) {
  for (const int count : {1, 1000, 300'001}) { // the last takes several threads
    const std::vector<double> random = UniformRandom(count, 0, 1 << 21);
    const std::vector<std::uint32_t> keys(random.begin(), random.end());
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    Buffer<std::uint32_t> residentKeys(Device(), keys);
    Buffer<int> values(Device(), order);
    SortByKey(Device(), residentKeys, values, count, 21);
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return keys[a] < keys[b]; });
    EXPECT_EQ(values.ToHost(Device()), order);

    std::vector<Index> counts(keys.begin(), keys.end());
    const Buffer<Index> offsets(Device(), counts);
    const Index total = ExclusiveScan(Device(), offsets);
    std::exclusive_scan(counts.begin(), counts.end(), counts.begin(), Index{0});
    EXPECT_EQ(offsets.ToHost(Device()), counts);
    EXPECT_EQ(total, counts.back());
  }
}

TEST_P(Runtime, ResultsKnowTheirRanges) {
  Device().Budget.ChunkTuples = 1000;
  const HostArray flow =
      Discretize(Device(), {}, {}, GridFor(FlowKind::Abc, {17, 17, 17}), ScalarType::Float64);
  // The grid holds the extremes of each sine and cosine.
  const Vec3d peaks{std::sqrt(3) + 1, std::sqrt(2) + std::sqrt(3), 1 + std::sqrt(2)};
  for (int c = 0; c < 3; ++c) {
    EXPECT_NEAR(flow.Ranges.Components[c].Low, -peaks[c], 1e-14);
    EXPECT_NEAR(flow.Ranges.Components[c].High, peaks[c], 1e-14);
  }
}

TEST(Ranges, OfBytesSeeAnExtremeAtAnyPlace) {
  Context host;
  for (const int count : {2, 31, 32, 8193, 40'000}) {
    for (const int place : {0, count / 2, count - 1}) {
      for (const int extreme : {-128, 127}) {
        std::vector<std::int8_t> values(count, 1);
        values[place] = static_cast<std::int8_t>(extreme);
        ArrayRanges ranges;
        MeasureRanges(host, {{values.data(), ScalarType::Int8}, 1, count}, ranges);
        EXPECT_EQ(ranges.Components[0].Low, Min(1, extreme));
        EXPECT_EQ(ranges.Components[0].High, Max(1, extreme));
      }
    }
  }
}

TEST_P(Runtime, AFingerprintSeesEveryByteAndIsTheSameEverywhere) {
  std::vector<float> values(100'001, 1); // the last one fills half a word
  const auto fingerprint = [&] {
    const ArrayView host = ArrayView::Of(values);
    const Buffer<float> resident(Device(), values);
    const Fingerprint found =
        FingerprintOf(Device(), {{resident.Data(), ScalarType::Float32}, 1, host.Tuples});
    EXPECT_EQ(found.Checksum, BackgroundFingerprint(host).Wait().Checksum);
    return found;
  };
  const Fingerprint plain = fingerprint();
  for (const std::size_t place : {0, 1, 77'777, 100'000}) {
    for (const double value : {-1.0, 9e18, 1e20, -3e38, Infinity, NaN}) {
      values[place] = static_cast<float>(value);
      EXPECT_NE(fingerprint().Checksum, plain.Checksum);
      EXPECT_EQ(fingerprint().HasHugeValues(), std::isfinite(value) && std::abs(value) > Huge);
    }
    values[place] = 1;
  }
}

TEST(Log1p, IsTheLibrarysToAFewUlp) {
  for (const double power : UniformRandom(10'000, -40, 40)) {
    for (const double x : {std::exp(power), std::expm1(-std::exp(power / 12))}) {
      ASSERT_NEAR(Log1p(x), std::log1p(x), 1e-15 * std::abs(std::log1p(x))) << x;
    }
  }
}

TEST(TaskGroup, DoesNotWaitForThreadsThatAreHeldUp) {
  std::promise<void> release;
  std::atomic<int> held{0};
  TaskGroup others(CpuThreads() - 1, [&, released = release.get_future().share()](Index) {
    ++held;
    released.wait();
  });
  while (held < CpuThreads() - 1) {
    std::this_thread::yield();
  }
  std::atomic<Index> sum{0};
  TaskGroup(100, [&](Index i) { sum += i; }).Wait();
  release.set_value();
  EXPECT_EQ(sum, 4950);
}

TEST(TaskGroup, PassesOnWhatATaskThrows) {
  const auto fail = [](Index i) { static_cast<void>(i == 57 ? throw Error("At 57.") : 0); };
  EXPECT_THAT([&] { TaskGroup(100, fail).Wait(); }, ThrowsErrorSaying("At 57."));
}

TEST(CpuThreads, AreAllTheCoresEvenIfOpenMpBindsTheFirstThread) {
  GTEST_FLAG_SET(death_test_style, "threadsafe"); // starts the program anew
  setenv("OMP_PROC_BIND", "true", 1);
  EXPECT_EXIT(_exit(CpuThreads()), testing::ExitedWithCode(CpuThreads()), "");
  unsetenv("OMP_PROC_BIND");
}

TEST(CpuQuota, IsTheTightestOfTheControlGroupsRoundedUp) {
  const std::filesystem::path root = Concat(testing::TempDir(), "quota", getpid());
  const auto write = [&](const char* file, const char* text) {
    std::filesystem::create_directories((root / file).parent_path());
    std::ofstream(root / file) << text;
  };
  write("proc/self/cgroup", "3:cpu,cpuacct:/job\n2:cpuset:/\n0::/pod/box\n");
  write("sys/fs/cgroup/pod/box/cpu.max", "max 100000\n");
  EXPECT_GT(CpuQuota(root), 1000);
  write("sys/fs/cgroup/pod/cpu.max", "450000 100000\n");
  EXPECT_EQ(CpuQuota(root), 5);
  write("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "100000\n");
  write("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "50000\n");
  EXPECT_EQ(CpuQuota(root), 2);
  std::filesystem::remove_all(root);
}

TEST(HostPool, ServesOthersWhileABlockIsPinned) {
  struct SlowToPin final : FakeGpu {
    bool Pin(void* /*host*/, std::size_t /*bytes*/) noexcept override {
      Other = std::async(std::launch::async, [] { host_pool::Free(host_pool::Allocate(8 * MiB)); });
      WasServed = Other.wait_for(std::chrono::seconds(10)) == std::future_status::ready;
      return true;
    }
    std::future<void> Other;
    bool WasServed = false;
  } gpu;
  Settings roomy;
  roomy.HostPoolBytes = 2 * GiB;
  SetSettings(roomy);
  host_pool::Free(host_pool::Allocate(GiB + 1)); // never touched, and so never real
  HostMemory reused(host_pool::Allocate(GiB + 1, &gpu));
  host_pool::PinLargeBlocksInBackground();
  while (!host_pool::IsPinned(reused.get())) {
    std::this_thread::yield();
  }
  EXPECT_TRUE(gpu.WasServed);
  reused.reset();
  host_pool::Trim(0);
  SetSettings({});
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
  const std::vector<double> values = UniformRandom(1000, 0, 1);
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

TEST(DeviceChoice, ADesktopCardCountsAsSlowOnlyInDouble) {
  const FakeGpu desktop;
  CostEstimate work{0, 1, 10, 0, 0.5};
  EXPECT_NEAR(GpuSeconds(work), 10, 0.01);
  EXPECT_NEAR(GpuSeconds(work, &desktop), 160, 0.01); // half of the time, 32 times as long
  work.DoubleShare = 0.01;
  EXPECT_NEAR(GpuSeconds(work, &desktop), 10, 0.01);
}

using DeviceCopy = OnGpu;

TEST_F(DeviceCopy, GrowsWithItsArrayUntilTheCacheHasNoRoom) {
  SetSettings({0, {}, 4 * MiB, {}, {}});
  for (const Index last : {Index{1000}, Index{1000000}}) {
    std::vector<float> values(10 + last);
    std::iota(values.begin(), values.end(), 0.0F);
    ArrayWriter writer(Device(), ScalarType::Float32, 1);
    for (const auto& [first, count] : {std::pair<Index, Index>{0, 10}, {10, last}}) {
      writer.Reserve(first + count, true);
      CopyFromHost(Device(), writer.BeginChunk(count).Data, &values[first], count * sizeof(float));
      writer.EndChunk();
    }
    const HostArray result = writer.Finish();
    EXPECT_TRUE(std::equal(values.begin(), values.end(), result.As<float>()));
    ASSERT_EQ(result.DeviceCopy != nullptr, last == 1000);
    std::vector<float> kept(result.DeviceCopy ? values.size() : 0);
    CopyToHost(Device(), kept.data(), result.DeviceCopy.get(), kept.size() * sizeof(float));
    EXPECT_TRUE(std::equal(kept.begin(), kept.end(), values.begin()));
  }
}

/// On a GPU, and on a fake one.
class Cache : public OnEachDevice {
protected:
  void SetUp() override {
    Card = &Fake;
    OnEachDevice::SetUp();
    device_cache::Trim(0);
    Card->TrimPool(0); // as the end of an update does
  }

  void TearDown() override {
    device_cache::Trim(0);
    OnEachDevice::TearDown();
  }

  /// The bytes that using this array uploads.
  std::size_t Use(const std::vector<double>& values, std::uint64_t version = 1) {
    Context run(Card);
    ArrayView view = ArrayView::Of(values);
    view.Identity = {&values, version};
    const ResidentArray resident(run, view);
    return run.GetProfile().UploadedBytes;
  }

  const std::vector<double> A = UniformRandom(1000, 0, 1);
  const std::vector<double> B = A;
  const std::vector<double> C = A;
  static constexpr std::size_t Bytes = 8000;
  FakeGpu Fake;
};
TEST_ON_EACH_DEVICE(Cache);

TEST_P(Cache, AnArrayIsUploadedAgainOnlyWhenItChanges) {
  EXPECT_EQ(Use(A), Bytes);
  EXPECT_EQ(Use(A), 0);
  EXPECT_EQ(Use(A, 2), Bytes);
  EXPECT_EQ(device_cache::CachedBytes(), Bytes);
  device_cache::Forget(&A);
  EXPECT_EQ(Card->UsedBytes(), 0);
}

TEST_P(Cache, TheLeastRecentlyUsedArrayGoesFirst) {
  Settings settings;
  settings.CacheBytes = 2 * Bytes;
  SetSettings(settings);
  for (const auto* array : {&A, &B, &A, &C}) {
    Use(*array);
  }
  EXPECT_EQ(Use(A), 0);
  EXPECT_EQ(Use(B), Bytes);
}

TEST_P(Cache, AFullCardEvictsBeforeItGivesUp) {
  Use(A);
  EXPECT_THROW(Allocate(Device(), 2 * Card->TotalBytes()), GpuOutOfMemory);
  EXPECT_EQ(device_cache::CachedBytes(), 0);
  EXPECT_EQ(Use(A), Bytes);
}

TEST(DeviceChoice, AllRanksFallBackToTheCpuIfOneGpuFails) {
  for (const bool mayFallBack : {true, false}) {
    std::atomic<int> warnings{0};
    std::atomic<int> runsOnCpu{0};
    for (const auto& failure : ThreadRanks::Run(3, [&](Communicator& comm) {
           FakeGpu gpu;
           const auto work = [&](Context& context) {
             const Buffer<char> room(context,
                                     context.OnGpu() && comm.Rank() == 1 ? Index{2} << 30 : 1);
             comm.Barrier();
             runsOnCpu += context.OnGpu() ? 0 : 1;
           };
           const std::function<void(const GpuError&)> warn = [&](const GpuError& /*error*/) {
             ++warnings;
           };
           RunOnDevice(
               comm, {}, [&] { return &gpu; }, work, mayFallBack ? warn : nullptr);
         })) {
      EXPECT_EQ(failure == nullptr, mayFallBack);
    }
    EXPECT_EQ(warnings, mayFallBack ? 3 : 0);
    EXPECT_EQ(runsOnCpu, warnings);
  }
}

TEST(OldCards, AreRefusedWithAnErrorThatAutoRecoversFrom) {
  EXPECT_THAT([] { RequireCapability("Tesla V100", 7, 0, 13); },
              testing::ThrowsMessage<GpuError>(testing::HasSubstr("7.0")));
  EXPECT_NO_THROW(RequireCapability("Tesla T4", 7, 5, 13));
  EXPECT_NO_THROW(RequireCapability("Tesla P100", 6, 0, 12));
  EXPECT_THROW(RequireCapability("Tesla M60", 5, 2, 12), GpuError);
}

} // namespace
} // namespace cudaflow

// Python holds its lock during an update, so this test is in C++.

#include <vtkCudaAnalyticFlow.h>
#include <vtkCudaDivergenceFreeProjection.h>
#include <vtkCudaFlowSettings.h>
#include <vtkCudaRandomSeeds.h>
#include <vtkCudaResampleToImage.h>
#include <vtkCudaStreamTracer.h>
#include <vtkDataArray.h>
#include <vtkImageData.h>
#include <vtkNew.h>
#include <vtkPolyData.h>

#include <gtest/gtest.h>

#include <array>
#include <future>

namespace {

using Threads = testing::TestWithParam<bool>;
INSTANTIATE_TEST_SUITE_P(On, Threads, testing::Bool(),
                         [](const auto& device) { return device.param ? "Gpu" : "Cpu"; });

std::vector<double> RunChain(vtkImageData* input, int device, int size) {
  const vtkNew<vtkCudaDivergenceFreeProjection> clean;
  const vtkNew<vtkCudaResampleToImage> fine;
  const vtkNew<vtkCudaRandomSeeds> seeds;
  const vtkNew<vtkCudaStreamTracer> tracer;
  clean->SetInputData(input);
  fine->SetInputConnection(clean->GetOutputPort());
  fine->SetSamplingDimensions(size, size, size);
  seeds->SetInputConnection(fine->GetOutputPort());
  tracer->SetInputConnection(fine->GetOutputPort());
  tracer->SetSourceConnection(seeds->GetOutputPort());
  for (vtkCudaAlgorithm* filter : std::array<vtkCudaAlgorithm*, 3>{clean, fine, tracer}) {
    filter->SetDevice(device);
  }
  tracer->Update();
  vtkDataArray* points = tracer->GetOutput()->GetPoints()->GetData();
  const auto* first = static_cast<const float*>(points->GetVoidPointer(0));
  return {first, first + points->GetNumberOfValues()};
}

TEST_P(Threads, TwoPipelinesOverOneArrayGiveWhatTheyGiveAlone) {
  if (const std::string whyNot = vtkCudaFlowSettings::CheckGpu(); GetParam() && !whyNot.empty()) {
    ASSERT_STRNE(std::getenv("CUDAFLOW_REQUIRE_GPU"), "1") << whyNot;
    GTEST_SKIP() << whyNot;
  }
  const int device = GetParam() ? vtkCudaAlgorithm::DEVICE_GPU : vtkCudaAlgorithm::DEVICE_CPU;
  const vtkNew<vtkCudaAnalyticFlow> flow;
  flow->SetDimensions(24, 24, 24);
  flow->SetNoise(0.05);
  flow->Update();
  const std::array<vtkNew<vtkImageData>, 2> inputs;
  const std::array sizes{50, 75};
  std::array<std::vector<double>, 2> alone;
  for (int i = 0; i < 2; ++i) {
    inputs[i]->ShallowCopy(flow->GetOutput());
    alone[i] = RunChain(inputs[i], device, sizes[i]);
    ASSERT_GT(alone[i].size(), 10000);
  }
  const auto repeat = [&](int i) {
    bool same = true;
    for (int run = 0; run < 4; ++run) {
      same = same && RunChain(inputs[i], device, sizes[i]) == alone[i];
    }
    return same;
  };
  std::future<bool> other = std::async(std::launch::async, repeat, 1);
  EXPECT_TRUE(repeat(0));
  EXPECT_TRUE(other.get());
}

} // namespace

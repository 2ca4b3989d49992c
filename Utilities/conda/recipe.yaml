# The compiled plugin, for conda-forge's ParaView: rattler-build build --recipe Utilities/conda
package:
  name: cudaflow-paraview
  version: "0.1.0"

source:
  path: ../..

build:
  skip: not linux
  script:
    env:
      CUDAARCHS: ${{ env.get("CUDAARCHS", default="") }}
    content:
      - >-
        cmake $CMAKE_ARGS -G Ninja -S . -B build-conda -DCMAKE_BUILD_TYPE=Release
        -DCUDAFLOW_CUDA=ON -DCUDAFLOW_UNITY=ON -DCUDAFLOW_QT=OFF -DPython3_EXECUTABLE="$PYTHON"
      - cmake --build build-conda --parallel "$CPU_COUNT"
      - cmake --install build-conda
      - mkdir -p "$PREFIX/etc/conda/env_vars.d"
      - >-
        echo "{\"PV_PLUGIN_PATH\": \"$PREFIX/lib/plugins/CudaFlow\"}"
        > "$PREFIX/etc/conda/env_vars.d/cudaflow.json"
      - echo ../../plugins/CudaFlow > "$SP_DIR/cudaflow.pth"

requirements:
  build:
    - ${{ compiler("c") }}
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - cuda-nvcc-impl 12.9.*
    - cuda-nvtx-dev
    - cmake >=3.24,<4
    - ninja
    - mesa-libgl-devel-conda-x86_64
    - libglvnd-glx-conda-x86_64
    - libglvnd-conda-x86_64
  host:
    - paraview ${{ paraview }}.*
    - python
    - libgomp
    # ParaView's CMake package looks for these.
    - boost-cpp 1.78.*
    - cli11
    - eigen 3.*
    - nlohmann_json
    - tbb-devel
    - utfcpp 3.*
  run:
    - ${{ pin_compatible("paraview", upper_bound="x.x.x") }}
    - python

tests:
  - files:
      source: [Examples/clean_and_trace.py, Examples/plain_vtk.py]
    script:
      - pvpython Examples/clean_and_trace.py | grep "points, on"
      - python Examples/plain_vtk.py | grep "takes 5.000"

about:
  summary: ParaView filters for streamlines, pathlines, FTLE, resampling and projection on the GPU
  license: BSD-3-Clause
  license_file: LICENSE

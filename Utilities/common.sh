# shellcheck shell=bash
# Shared by the scripts in this folder.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=$root/.tools
fetched_cuda=$tools/cuda-12
# shellcheck disable=SC2034  # used by the scripts that source this
plugin=$root/build/lib/plugins/CudaFlow/CudaFlow.so

# With apt, the set-up installs ccache before the build. To add it later would rebuild everything.
if command -v ccache >/dev/null || command -v apt-get >/dev/null; then
  export CMAKE_CXX_COMPILER_LAUNCHER=ccache CMAKE_CUDA_COMPILER_LAUNCHER=ccache
fi

fail() {
  echo "$*" >&2
  exit 1
}

debian_release() {
  sed -n 's/^VERSION_CODENAME=//p' /etc/os-release 2>/dev/null || true
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  else
    command -v sudo >/dev/null || fail "There is no sudo. As root, run: $*"
    sudo "$@"
  fi
}

install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian, so nothing is installed. The build needs the likes of: $*"
    return
  fi
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "These packages are missing, and will be installed with apt, as root:"
  echo "${missing[*]}" | fold -s -w 96 | sed 's/^/  /'
  as_root apt-get update -q || echo "Going on with the package lists that are there."
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -q -y --no-install-recommends "${missing[@]}"
}

# Prints CUDACXX, or else an nvcc of the first of these major versions that there is.
find_nvcc() {
  local major nvcc
  if [[ -n ${CUDACXX:-} ]]; then
    echo "$CUDACXX"
    return
  fi
  for major; do
    for nvcc in "$fetched_cuda/bin/nvcc" "$(command -v nvcc)" /usr/local/cuda/bin/nvcc; do
      if [[ -x $nvcc && $("$nvcc" --version) == *"release $major."* ]]; then
        echo "$nvcc"
        return
      fi
    done
  done
}

# Installs conda-forge's packages into a folder, with no need for conda: conda_create FOLDER SPEC...
conda_create() {
  /usr/bin/python3 -m pip install --quiet --root-user-action=ignore --upgrade --target "$tools/rattler" \
    'py-rattler==0.30.*' &&
    PYTHONPATH=$tools/rattler /usr/bin/python3 "$root/Utilities/conda_create.py" "$@"
}

# Makes a virtual environment in .tools, unless it has these already: python_tools NAME SPEC...
python_tools() {
  local folder=$tools/$1
  shift
  [[ $(cat "$folder/specs.txt" 2>/dev/null) != "$*" ]] || return 0
  echo "Fetching $* into $folder."
  /usr/bin/python3 -m venv "$folder"
  "$folder/bin/pip" install --quiet "$@"
  echo "$*" >"$folder/specs.txt"
}

# Configures the release preset, with any further CMake options given, and builds it.
build_release() {
  local nvcc options=(-DCUDAFLOW_CUDA=OFF)
  nvcc=$(find_nvcc 12 13)
  [[ -z $nvcc ]] || options=(-DCUDAFLOW_CUDA=ON "-DCMAKE_CUDA_COMPILER=$nvcc")
  # Given another compiler, CMake would empty its cache and forget these options.
  [[ -z $nvcc ]] || grep -qsF "=$nvcc" "$root/build/CMakeCache.txt" || options+=(--fresh)
  [[ ! $(debian_release) =~ forky|sid ]] || export CUDAHOSTCXX=${CUDAHOSTCXX:-g++-14}
  [[ -z ${ParaView_DIR:-} ]] || options+=("-DParaView_DIR=$ParaView_DIR")
  cmake -S "$root" --preset release --log-level=NOTICE -Wno-dev "${options[@]}" "$@"
  cmake --build "$root/build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
}

# Builds the plugin for this machine alone, which is several times quicker than for every card.
build_for_this_machine() {
  local nvcc known cards options=(-DCUDAFLOW_BUILD_PLUGIN=ON -DCUDAFLOW_UNITY=ON)
  nvcc=$(find_nvcc 12 13)
  if [[ -n $nvcc ]]; then
    known=$("$nvcc" --list-gpu-code | sed -n 's/^sm_\([6-9][0-9]\|1[0-9][0-9]\)$/\1/p' | sort -n)
    cards=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | tr -d . |
      grep -Fx "$known" | sort -u | paste -s -d ';') || true
    # With no card that nvcc knows, take the oldest architecture: its PTX serves all later ones.
    options+=("-DCMAKE_CUDA_ARCHITECTURES=${CUDAARCHS:-${cards:-${known%%$'\n'*}}}")
  fi
  build_release "${options[@]}"
}

# Prints the pvpython of the ParaView that the plugin was built against.
find_pvpython() {
  cat "$root/build/pvpython-path.txt" 2>/dev/null ||
    fail "This ParaView was built without Python, so it has no pvpython."
}

# Prints the GUI of the same ParaView, or of the one on PATH if there is no build.
find_paraview() {
  cat "$root/build/paraview-path.txt" 2>/dev/null || echo paraview
}

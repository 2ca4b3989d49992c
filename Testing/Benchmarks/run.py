"""Runs every workload through CudaFlow and its peers, and prints and saves the results."""

from __future__ import annotations

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
Results = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Row:
    name: str
    title: str
    peer: tuple[str, str] | None = None  # who, and which of its measurements
    target_ms: float | None = None
    target_ratio: float | None = None
    floor_ms: float | None = None  # the bytes over the bus plus a bare kernel, on an H200
    own_process: bool = False


def mesh_row(
    kind: str,
    work: str,
    title: str,
    target_ms: float | None = None,
    target_ratio: float | None = None,
) -> Row:
    peer = None if work == "structure" else ("VTK", f"{kind}: {work.removesuffix(' on the CPU')}")
    return Row(f"{kind}: {work}", f"{kind.capitalize()}: {title}", peer, target_ms, target_ratio)


def mesh_rows(kind: str, lines_ms: float, many_lines_ms: float) -> list[Row]:
    return [
        mesh_row(kind, "lines", "10 k streamlines", lines_ms),
        mesh_row(kind, "many lines", "100 k streamlines", many_lines_ms),
        mesh_row(kind, "probe", "probe 1 M points", 8),
        mesh_row(kind, "resample", "resample to 256³", 25),
        mesh_row(kind, "structure", "upload and search structure", 60),
        mesh_row(kind, "lines on the CPU", "10 k streamlines on the CPU", target_ratio=5),
        mesh_row(kind, "probe on the CPU", "probe 1 M points on the CPU", target_ratio=4),
    ]


ROWS = [
    Row("few lines", "10 streamlines in 32³, Auto", ("VTK", "few lines"), target_ratio=1),
    Row("small resample", "Resample to 20³, Auto", ("VTK", "small resample"), target_ratio=1),
    Row("small probe", "Probe 1,000 points, Auto", ("VTK", "small probe"), target_ratio=1),
    Row("first update", "First update, Auto", ("VTK", "lines"), 600, own_process=True),
    Row("first update on the GPU", "First update, GPU", ("VTK", "lines"), 600, None, 370, True),
    Row("lines", "10 k streamlines", ("VTK", "lines"), 15, None, 6),
    Row("many lines", "100 k streamlines", ("VTK", "many lines"), 89, None, 45),
    Row("lines in blocks", "10 k streamlines in a composite of 64 blocks"),
    Row("end points", "End points, 10⁹ steps", None, 90, None, 72),
    Row("end points in single", "The same, Precision Single", None, None, None, 72),
    Row("resample", "Resample to 512³", ("VTK", "reslice"), 65, None, 35),
    Row("probe", "Probe 10 M points", ("PyTorch", "probe"), 14, None, 5),
    Row("projection", "Projection, upload included", ("PyTorch", "projection"), 40, None, 18),
    Row("vessels", "Projection in solid vessels, upload included", None, 150),
    Row("decomposition", "Decomposition, upload included", None, 100),
    Row("denoise", "Denoising, upload included", None, 500),
    Row("pressure", "Pressure, upload included", None, 60),
    Row("smoke", "One smoke step in 256³, on the device", None, 25),
    Row("pathlines", "100 k pathlines, 20 steps of 128³", ("VTK", "pathlines"), target_ratio=50),
    Row("pathlines with upload", "The same, upload included", ("VTK", "pathlines"), 40),
    Row("ftle", "FTLE on 256³, 200 steps", None, 400),
    Row("gyre ftle", "FTLE of the double gyre, 300 steps", None, 100),
    Row("paged lines", "Paged: 100 k streamlines", ("VTK", "many lines"), 250),
    Row("paged resample", "Paged: resample to 512³", ("VTK", "resample")),
    Row("paged probe", "Paged: probe 10 M points", ("VTK", "probe")),
    Row("ball", "In pvpython, 10 k streamlines", ("VTK", "ball"), 50),
    Row(
        "ball with defaults",
        "In pvpython, default settings",
        ("VTK", "ball with defaults"),
        None,
        40,
    ),
    Row("lines on the CPU", "CPU: 10 k streamlines", ("VTK", "lines"), target_ratio=20),
    Row("resample on the CPU", "CPU: resample to 512³", ("VTK", "reslice"), target_ratio=1),
    Row("probe on the CPU", "CPU: probe 10 M points", ("VTK", "probe"), target_ratio=6),
    Row("ten times the lines", "1 M streamlines"),
    Row("lines in a large field", "100 k streamlines in 640³"),
    Row("large projection", "Projection at 640³"),
    Row("poincare map", "Poincaré map: 10 k lines, 1,000 crossings", None, 1000),
    Row("squashing factor", "Squashing factor on 1024² seeds", None, 250),
    Row("stream surface", "A stream surface, Auto"),
    Row("evenly spaced", "Evenly spaced lines in a plane, Auto"),
    Row("paths on the globe", "100 k particles on the globe, 1,000 steps"),
    *mesh_rows("hexahedra", 15, 60),
    *mesh_rows("curvilinear", 15, 60)[:2],
    *mesh_rows("tetrahedra", 8, 40),
    mesh_row("polyhedra", "lines", "1,000 streamlines", 20),
    mesh_row("polyhedra", "lines on the CPU", "1,000 streamlines on the CPU", target_ratio=5),
]


def measure(python: str, script: str, scale: float, names: list[str]) -> Results:
    command = [*shlex.split(python), str(HERE / script), str(scale), *names]
    results = {}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout or []:
            if line.startswith("RESULT "):
                result = json.loads(line.removeprefix("RESULT "))
                results[result["name"]] = result
                if "ms" in result:
                    print(f"{script}: {result['name']}, {number(result['ms'])} ms", file=sys.stderr)
    if process.returncode != 0:
        sys.exit(f"{script} failed, run as: {shlex.join(command)}")
    return results


def measure_on_ranks(mpiexec: str, pvbatch: str, scale: float) -> list[dict[str, Any]]:
    """A result for each workload, number of ranks and rank."""
    results = []
    for ranks in 1, 2, 4:
        with tempfile.TemporaryDirectory() as folder:
            command = [*shlex.split(f"{mpiexec} -n {ranks} {pvbatch} --symmetric")]
            command += [str(HERE / "measure_ranks.py"), str(scale)]
            subprocess.run(command, env=os.environ | {"CUDAFLOW_RESULTS": folder}, check=True)
            for rank in range(ranks):
                for title, result in json.loads(Path(folder, f"{rank}.json").read_text()).items():
                    results.append({"title": title, "ranks": ranks, "rank": rank, **result})
    return sorted(results, key=lambda result: result["title"])


def report_auto(pvpython: str, rows: list[Row], scale: float) -> None:
    """For each row that times one update on the GPU, at three sizes."""
    others = ("Auto", "CPU", "First", "pvpython", "smoke", "640", "1 M streamlines")
    names = [row.name for row in rows if not any(word in row.title for word in others)]
    table = []
    for share in 1e-4, 3e-3, 0.1:
        results = measure(
            f"env CUDAFLOW_BENCHMARK_AUTO=1 {pvpython}", "measure_ours.py", share * scale, names
        )
        for name in names:
            auto, gpu, cpu = (results[name][key] for key in ("ms", "gpu_ms", "cpu_ms"))
            table.append(
                [name, f"{share:g}", number(gpu), number(cpu), f"{auto / min(gpu, cpu):.2f}"]
            )
    print_table(["Workload", "Scale", "GPU, ms", "CPU, ms", "Auto / the better"], table)


def compare(row: Row, ours: Results, peers: dict[str, Results]) -> dict[str, Any]:
    result = {"title": row.title, **ours[row.name]}
    if row.peer and row.peer[0] in peers and "ms" in peers[row.peer[0]][row.peer[1]]:
        peer = peers[row.peer[0]][row.peer[1]]
        result |= {
            "peer": row.peer[0],
            "peer_ms": peer["ms"],
            "peer_points": peer.get("points"),
            "ratio": peer["ms"] / result["ms"],
        }
    if row.floor_ms:
        result["share_of_floor"] = row.floor_ms / result["ms"]
    if row.target_ms:
        result |= {"target": f"{row.target_ms:g} ms", "met": result["ms"] <= row.target_ms}
    elif row.target_ratio and "ratio" in result:
        result |= {"target": f"{row.target_ratio:g}x", "met": result["ratio"] >= row.target_ratio}
    return result


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 1 else f"{value:.2f}"


def print_table(header: list[str], rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(header, *rows)]
    for row in header, ["-" * width for width in widths], *rows:
        print("|", " | ".join(cell.ljust(width) for cell, width in zip(row, widths)), "|")
    print()


def report(results: list[dict[str, Any]]) -> None:
    print_table(
        ["Workload", "Ours, ms", "Peer, ms", "Ratio", "Floor / ours", "Target"],
        [
            [
                r["title"],
                number(r["ms"]),
                f"{r['peer']} {number(r['peer_ms'])}" if "peer" in r else "",
                f"{number(r['ratio'])}x" if "ratio" in r else "",
                f"{r['share_of_floor']:.0%}" if "share_of_floor" in r else "",
                f"{r['target']}: {'met' if r['met'] else 'MISSED'}" if "target" in r else "",
            ]
            for r in results
        ],
    )
    sizes = ["output_bytes", "host_peak_bytes", "device_peak_bytes"]
    print_table(
        [
            "Workload",
            "Upload",
            "Kernels",
            "Download",
            "Assembly",
            "Runs 1, 2",
            "Output, MiB",
            "Host peak",
            "GPU peak",
            "Abort",
        ],
        [
            [
                r["title"],
                *(f"{ms:.1f}" for ms in r["phase_ms"]),
                ", ".join(map(number, r["all_ms"][:2])),
                *(f"{r[size] / 2**20:,.0f}" if size in r else "" for size in sizes),
                number(r["abort_ms"]) if "abort_ms" in r else "",
            ]
            for r in results
        ],
    )


def report_ranks(results: list[dict[str, Any]]) -> None:
    sizes = ["host_peak_bytes", "device_peak_bytes", "sent_bytes"]
    print_table(
        ["Workload", "Rank", "ms", "Host peak, MiB", "GPU peak", "Sent", "Messages"],
        [
            [
                r["title"],
                f"{r['rank']} of {r['ranks']}",
                number(r["ms"]),
                *(f"{r[size] / 2**20:,.1f}" for size in sizes),
                f"{r['messages']:,.0f}",
            ]
            for r in results
        ],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin", type=Path, required=True, help="CudaFlow.so")
    parser.add_argument("--pvpython", default="pvpython")
    parser.add_argument("--pvbatch", help="with this, the runs on MPI ranks are made too")
    parser.add_argument("--mpiexec", default="mpiexec --bind-to none", help="with its options")
    parser.add_argument("--vtk-python", help="a Python with an optimised VTK; never Debian 12's")
    parser.add_argument("--torch-python", help="a Python with PyTorch and CUDA")
    parser.add_argument("--json", type=Path, default=Path("benchmark.json"))
    parser.add_argument("--only", nargs="+", choices=[row.name for row in ROWS], metavar="NAME")
    parser.add_argument("--scale", type=float, default=1, help="shrinks the work, to try it out")
    parser.add_argument("--auto", action="store_true", help="only checks the choices of Auto")
    options = parser.parse_args()

    plugin = options.plugin.resolve()
    os.environ["CUDAFLOW_PLUGIN"] = str(plugin)
    # After a check's norm, its threads would spin into the next update and slow the upload.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with_plugin = f"env PYTHONPATH={shlex.quote(str(plugin.parent))}"
    pvpython = f"{with_plugin} {options.pvpython}"
    rows = [row for row in ROWS if not options.only or row.name in options.only]
    if options.auto:
        return report_auto(pvpython, rows, options.scale)
    groups = [[row.name] for row in rows if row.own_process]
    ours: Results = {}
    for names in [*groups, [row.name for row in rows if not row.own_process]]:
        ours |= measure(pvpython, "measure_ours.py", options.scale, names)

    peers = {}
    for peer, python, script in (
        ("VTK", options.vtk_python, "measure_vtk.py"),
        ("PyTorch", options.torch_python, "measure_torch.py"),
    ):
        names = sorted({row.peer[1] for row in rows if row.peer and row.peer[0] == peer})
        if python and names:
            peers[peer] = measure(python, script, options.scale, names)
        elif names:
            print(f"{peer} was not given, so its rows have no peer.")

    about = [side["about"]["text"] for side in (ours, *peers.values())]
    results = [compare(row, ours, peers) for row in rows]
    on_ranks = []
    if options.pvbatch:
        pvbatch = f"{with_plugin} {options.pvbatch}"
        on_ranks = measure_on_ranks(options.mpiexec, pvbatch, options.scale)
    saved = {"about": about, "results": results, "on_ranks": on_ranks}
    options.json.write_text(json.dumps(saved, indent=1) + "\n")
    print("; ".join(about), end="\n\n")
    report(results)
    if on_ranks:
        report_ranks(on_ranks)


if __name__ == "__main__":
    main()

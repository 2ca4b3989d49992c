"""The pvpython part of Utilities/demo: demo.py PLUGIN OUTPUT_FOLDER [FILE]."""

from __future__ import annotations

import importlib
import os
import sys
import time
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy

SEEDS = 250


def fail(message: str) -> NoReturn:
    print(message, file=sys.__stderr__)
    sys.exit(1)


def output_of(proxy: Any) -> Any:
    return proxy.GetClientSideObject().GetOutputDataObject(0)


def figure(proxy: Any, name: str, index: int = 0) -> Any:
    return output_of(proxy).GetFieldData().GetAbstractArray("CudaFlow" + name).GetValue(index)


def is_grid(proxy: Any) -> bool:
    is_a = proxy.GetDataInformation().DataSetTypeIsA
    return (is_a("vtkImageData") or is_a("vtkRectilinearGrid")) and not is_a("vtkOverlappingAMR")


def sides_of(proxy: Any) -> Any:
    return np.diff(proxy.GetDataInformation().GetBounds())[::2]


def why_unreadable(path: Path) -> str:
    if not os.access(path, os.R_OK) or not path.is_file():
        return "It is not a file that you may read."
    with path.open("rb") as file:
        start = file.read(1 << 20)
    if not start:
        return "It is empty."
    if b"<VTKFile" in start and (b'format="appended"' in start or b"<AppendedData" in start):
        return (
            "It is VTK XML in appended mode, which Debian 12's ParaView cannot read with a current "
            "expat library. Save it again with Data Mode set to Binary, or as a legacy .vtk file."
        )
    return "Its format is unknown to ParaView, or it is damaged; any messages above say more."


def open_file(path: Path) -> Any:
    try:
        reader = simple.OpenDataFile(str(path))
    except RuntimeError:
        reader = None
    if reader is not None:
        for name in "PointArrayStatus", "CellArrayStatus":  # some readers start with none
            if name in reader.ListProperties():
                setattr(reader, name, getattr(reader, name).Available)
        reader.UpdatePipeline()
        if reader.GetDataInformation().GetNumberOfPoints() > 0:
            return reader
    fail(f"ParaView cannot read {path}. {why_unreadable(path)}")


def run(name: str, proxy: Any) -> Any:
    start = time.perf_counter()
    proxy.UpdatePipeline()
    elapsed = 1e3 * (time.perf_counter() - start)
    points = proxy.GetDataInformation().GetNumberOfPoints()
    if points == 0:
        fail(f"{name} gave nothing; the message above says why.")
    print(f"{name:12} {elapsed:7.1f} ms {points:12,} points  on {figure(proxy, 'Device')}")
    return proxy


def seeds_in_fast_flow(image: Any) -> Any:
    """Measured fields are mostly noise, so seeds are drawn with odds that rise with the speed."""
    data = output_of(image)
    squares = np.square(vtk_to_numpy(data.GetPointData().GetArray("DivergenceFree")), dtype=float)
    odds = np.nan_to_num(squares.sum(1))
    if not odds.any():
        fail("The field is zero or missing everywhere, so there is nothing to trace.")
    chosen = np.random.default_rng(0).choice(len(odds), SEEDS, p=odds / odds.sum())
    return simple.PolyPointSource(Points=[x for i in chosen for x in data.GetPoint(i)])


def draw(data: Any, lines: Any, path: Path) -> None:
    view = simple.CreateRenderView(ViewSize=[1000, 720], OrientationAxesVisibility=0)
    simple.AssignViewToLayout(view, simple.CreateLayout("Layout #1"))
    view.UseColorPaletteForBackground, view.Background = 0, [1, 1, 1]
    walls = simple.Show(simple.Outline(Input=data) if is_grid(data) else data, view)
    if not is_grid(data):
        walls.Representation, walls.Opacity, walls.ColorArrayName = "Surface", 0.2, ["POINTS", ""]
    walls.AmbientColor = walls.DiffuseColor = [0.6, 0.6, 0.6]
    radius = np.linalg.norm(sides_of(data)) / 900
    tubes = simple.Show(simple.Tube(Input=lines, Radius=radius, NumberofSides=5), view)
    simple.ColorBy(tubes, ("POINTS", lines.Vectors[1], "Magnitude"))
    colours = simple.GetColorTransferFunction(lines.Vectors[1])
    version = simple.GetParaViewVersion()
    colours.ApplyPreset("Viridis" if version.major >= 6 else "Viridis (matplotlib)", True)
    tubes.RescaleTransferFunctionToDataRange(False, True)
    tubes.SetScalarBarVisibility(view, True)
    legend = simple.GetScalarBar(colours, view)
    legend.Title, legend.ComponentTitle = "Speed", ""
    legend.AddRangeLabels = 0
    legend.TitleColor = legend.LabelColor = [0, 0, 0]

    flat = [float(side == 0) for side in sides_of(data)]
    view.CameraFocalPoint = [0, 0, 0]
    view.CameraPosition = flat if sum(flat) == 1 else [0.45, -1, 0.4]
    view.CameraViewUp = [0, 1, 0] if flat == [0, 0, 1] else [0, 0, 1]
    simple.Render(view)
    view.ResetCamera(True)
    view.GetActiveCamera().Zoom(1.05)
    simple.SaveScreenshot(str(path), view)


def clean_and_trace(source: Any, device: str, is_measured: bool) -> tuple[Any, Any, Any]:
    clean = simple.GPUDivergenceFreeProjection(Input=source, Device=device)
    if masks := [array.Name for array in source.PointData if array.Name.lower() == "mask"]:
        clean.Mask = ["POINTS", masks[0]]
        print(f'The array "{masks[0]}" marks the fluid.')
    run("Projection", clean)

    low, high = np.reshape(output_of(clean).GetBounds(), (3, 2)).T
    size = np.where(high > low, np.minimum(2 * np.array(output_of(clean).GetDimensions()), 256), 1)
    fine = simple.GPUResampleToImage(Input=clean, SamplingDimensions=size.tolist(), Device=device)
    run("Resampling", fine)

    if is_measured:
        lines = simple.GPUStreamTracerWithCustomSource(
            Input=fine, SeedSource=seeds_in_fast_flow(fine), Device=device
        )
    else:
        lines = simple.GPUStreamTracer(Input=fine, SeedType="Plane Grid", Device=device)
        lines.SeedType.Origin, lines.SeedType.Resolution = [0, 0, 0.3], [12, 12]
        lines.MaximumStreamlineLength = 12
    lines.Vectors = ["POINTS", "DivergenceFree"]
    run("Streamlines", lines)
    return clean, fine, lines


def trace_mesh(mesh: Any, device: str) -> tuple[Any, Any, Any]:
    """The lines are those of the mesh itself. Only the projection needs an image."""
    lines = simple.GPUStreamTracer(Input=mesh, SeedType="Random Points", Device=device)
    lines.SeedType.NumberOfPoints = SEEDS
    lines.MaximumStreamlineLength = 4 * sides_of(mesh).max()
    run("Streamlines", lines)
    size = np.ceil(128 * sides_of(mesh) / sides_of(mesh).max()).astype(int) + 1
    image = simple.GPUResampleToImage(Input=mesh, SamplingDimensions=size.tolist(), Device=device)
    run("Resampling", image)
    clean = simple.GPUDivergenceFreeProjection(Input=image, Device=device)
    clean.Vectors = ["POINTS", lines.Vectors[1]]
    return run("Projection", clean), clean, lines


def main(plugin: Path, folder: Path, file: Path | None = None) -> None:
    simple.LoadPlugin(str(plugin), ns=vars(simple))
    sys.path.insert(0, str(plugin.parent))
    no_gpu = importlib.import_module("cudaflow").vtkCudaFlowSettings.CheckGpu()
    device = "CPU" if no_gpu else "GPU"
    if no_gpu:
        print(no_gpu, "The filters run on the CPU.")

    if file:
        source = open_file(file)
    else:
        source = simple.AnalyticFlow(Flow="Tornado", Dimensions=[64] * 3, Noise=0.03, Device=device)
        source.UpdatePipeline()
    print("Input:", file or "a tornado with 3% noise")

    if is_grid(source):
        clean, image, lines = clean_and_trace(source, device, is_measured=file is not None)
    else:
        clean, image, lines = trace_mesh(source, device)
    print(
        f"RMS divergence: {figure(clean, 'DivergenceBefore'):.3g} before, "
        f"{figure(clean, 'DivergenceAfter'):.3g} after {figure(clean, 'Iterations'):.0f} iterations"
    )

    folder.mkdir(parents=True, exist_ok=True)
    simple.SaveData(str(folder / "field.vti"), image, DataMode="Binary")
    simple.SaveData(str(folder / "streamlines.vtp"), lines, DataMode="Binary")
    if os.environ.get("DISPLAY"):  # ParaView 5.11 crashes if it renders without one
        draw(lines.Input, lines, folder / "streamlines.png")
        simple.SetActiveSource(lines)
        simple.SaveState(str(folder / "scene.pvsm"))
    print(f"Wrote {', '.join(sorted(path.name for path in folder.iterdir()))} in {folder}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

"""Times PyTorch on the GPU, from host tensors to host tensors."""

from __future__ import annotations

import json
import statistics
import time
from collections.abc import Callable

import torch
from torch.nn import functional


def report(name: str, action: Callable[[], object]) -> None:
    times = []
    for _ in range(4):
        start = time.perf_counter()
        action()  # each one ends by copying its result to the host, which waits for it
        times.append(1e3 * (time.perf_counter() - start))
    print("RESULT", json.dumps({"name": name, "ms": statistics.median(times[1:])}), flush=True)


host = torch.randn(3, 256, 256, 256)
resident = host.cuda()[None]
probes = torch.rand(1, 1, 1, 10_000_000, 3) * 2 - 1
frequencies = [torch.fft.fftfreq, torch.fft.fftfreq, torch.fft.rfftfreq]
waves = torch.stack(
    torch.meshgrid(
        *[torch.sin(2 * torch.pi * f(256, device="cuda")) for f in frequencies], indexing="ij"
    )
)
squares = (waves * waves).sum(0).clamp_min(1e-10)


def project_periodic() -> torch.Tensor:
    spectrum = torch.fft.rfftn(host.cuda(), dim=(1, 2, 3))
    return torch.fft.irfftn(
        spectrum - waves * ((waves * spectrum).sum(0) / squares), dim=(1, 2, 3)
    ).cpu()


report("probe", lambda: functional.grid_sample(resident, probes.cuda(), align_corners=True).cpu())
report("projection", project_periodic)
print("RESULT", json.dumps({"name": "about", "text": f"PyTorch {torch.__version__}"}))

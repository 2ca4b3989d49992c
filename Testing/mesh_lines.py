"""What the tests of lines in meshes and on surfaces share."""

import numpy as np

from support import (
    LENGTH,
    RK4,
    cell_array,
    ends_of,
    point_array,
    points_of,
    trace,
)

LEFT, FULL_LENGTH, STAGNANT, MISSING_DATA = 1, 4, 6, 7


def along_x(x, y, z):
    return 1, 0, 0


def rotation(x, y, z):
    return 2 - y, x - 2, 0


def reasons_of(lines):
    return list(cell_array(lines, "ReasonForTermination"))


def assert_circles_close(data, device, heights=(2, 1.3, 0)):
    for radius in 1, 1.7:
        seeds = [(2 + radius, 2, z) for z in heights]  # on faces, edges and walls too
        lines = trace(
            data,
            seeds,
            device,
            MaximumPropagation=2 * np.pi * radius,
            IntegratorType=RK4,
            IntegrationStepUnit=LENGTH,
            InitialIntegrationStep=0.02,
        )
        assert reasons_of(lines) == [FULL_LENGTH] * len(seeds)
        assert np.abs(ends_of(lines) - seeds).max() < 1e-6
        assert np.abs(point_array(lines, "Vorticity") - (0, 0, 2)).max() < 1e-6
        x, y, _ = points_of(lines).T
        assert np.abs(point_array(lines, "v")[:, :2] - np.stack([2 - y, x - 2], 1)).max() < 1e-6

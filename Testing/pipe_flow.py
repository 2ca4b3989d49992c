"""Exact flows in a tilted pipe that is 12 voxels across, for the pressure and the flow rate."""

import numpy as np
from scipy.special import jv

from support import add, image, points_of

RADIUS, DENSITY, VISCOSITY, FREQUENCY = 3.0, 2.0, 0.8, 0.4  # a Womersley number of 3
AXIS = np.array([0.9, 0.35, 0.25]) / np.linalg.norm([0.9, 0.35, 0.25])
CENTRE = np.array([7.6, 6.4, 5.3])


def amplitude(r):
    """Womersley's solution, for a pressure that falls by cos(FREQUENCY t) in a unit of length."""
    k = (-1j * FREQUENCY * DENSITY / VISCOSITY) ** 0.5
    return (1 - jv(0, k * r) / jv(0, k * RADIUS)) / (1j * DENSITY * FREQUENCY)


def speed(r, time=None):
    """With no time it is Poiseuille's, for a pressure that falls by 1."""
    if time is None:
        return (RADIUS**2 - r**2) / (4 * VISCOSITY)
    return (amplitude(r) * np.exp(1j * FREQUENCY * time)).real


def flow_rate(time=None):
    r = (np.arange(2000) + 0.5) * RADIUS / 2000
    return (2 * np.pi * r * speed(r, time)).mean() * RADIUS


def pipe(time=None, outside=np.nan):
    """It has the masks "inside", and "share" with fractions, and the distance "along" it."""
    data = image((31, 27, 23), (0.5, 0.5, 0.5))
    along = (points_of(data) - CENTRE) @ AXIS
    r = np.linalg.norm(points_of(data) - CENTRE - np.outer(along, AXIS), axis=1)
    vectors = np.outer(np.where(r < RADIUS, speed(r, time), outside), AXIS)
    share = np.clip(0.5 + (RADIUS - r) / 0.5, 0, 1)
    add(data.GetPointData(), v=vectors, inside=1.0 * (r < RADIUS), share=share, along=along)
    return data

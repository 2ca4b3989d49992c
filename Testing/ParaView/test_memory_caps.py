"""Requests that cannot fit, in a process that may have 1 GiB more than it starts with."""

import pytest

from processes import PVPYTHON, launch
from support import ROOT

SCRIPT = """
import re, resource, sys
sys.path.insert(0, {testing!r})
from support import *

data = analytic(Dimensions=(16, 16, 16))
status = open("/proc/self/status").read()
cap = 1024 * int(re.search(r"{usage}:\\s*(\\d+)", status)[1]) + 2**30
resource.setrlimit(resource.{limit}, (cap, cap))

around = dict(BoundaryX=REPEATED, BoundaryY=REPEATED, BoundaryZ=REPEATED, MaximumPropagation=1e99)
for output in (
    resample(data, CPU, SamplingDimensions=[100_000] * 3),
    resample(data, CPU, SamplingDimensions=[500] * 3),
    trace(data, image([1000] * 3, [0.006] * 3), CPU),
    trace(data, scatter(data, 100_000), CPU, **around),
    trace(data, [(1, 2, 3)], CPU, MaximumNumberOfSteps=10**12, IntegratorType=RK2, **around),
):
    assert output.GetNumberOfPoints() == 0
print("still working:", trace(data, [(1, 2, 3)], CPU).GetNumberOfLines())
"""


@pytest.mark.parametrize("limit, usage", [("RLIMIT_AS", "VmSize"), ("RLIMIT_DATA", "VmData")])
def test_each_is_refused_with_the_memory_that_it_needs(tmp_path, limit, usage):
    script = tmp_path / "capped.py"
    script.write_text(SCRIPT.format(testing=str(ROOT / "Testing"), limit=limit, usage=usage))
    text = launch(*PVPYTHON, script).stdout
    for message in (
        "1e+15 points needs 13.3 PiB",
        "1.25e+08 points needs 1.7 GiB",
        "Even starting 1,000,000,000 lines needs 208.6 GiB",
        "The whole output would take about",
        "Going on with these lines needs",
        "still working: 1",
    ):
        assert message in text

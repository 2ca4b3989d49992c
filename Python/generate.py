"""Writes what the wheel needs of each filter, from its one declaration: generate.py FOLDER

Classes.cxx lists the methods of the VTK classes, _declared.py has the functions, and proxies.xml is
for ParaView.
"""

from __future__ import annotations

import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from Filters.generate import Declaration, lines, write_changed  # noqa: E402

NOTICE = "Written by Python/generate.py. Edit the XML in Filters instead."
SETTINGS = ElementTree.parse(ROOT / "Plugin/Settings.xml").findall("*/SettingsProxy")[0]
PORTS = {"SetInputConnection": 0, "SetSourceConnection": 1}
INPUTS = {
    "data": "A VTK or PyVista data set or reader, xarray's data, a `Field`, a `Series` or arrays.",
    "seeds": "An array of points, or a data set.",
    "surface": "A data set of polygons, or of lines in flat data, in place of the plane.",
    "points": "An array of points, a data set or a `Field`. The result is of its kind.",
}
TYPES = {"Int": "int", "Double": "float", "String": "str"}


def public_part(header: str) -> str:
    return header.split("public:")[1].split("protected:")[0]


def methods_in(code: str) -> dict[str, int]:
    """Those that take and give plain values, each with the size of its vector, or 0."""
    code = re.sub("//.*", "", code)
    methods = {}
    for verb, size, name in re.findall(r"vtk([SG]et)(?:Vector(\d)|Clamp)?Macro\((\w+)", code):
        methods[verb + name] = int(size or 0)
    for name in re.findall(r"vtkBooleanMacro\((\w+)", code):
        methods |= {f"{name}On": 0, f"{name}Off": 0}
    plain = r"(?:void|int|vtkTypeInt64|std::string|const char\*) (\w+)\((?!vtk|ostream)"
    return methods | dict.fromkeys(re.findall(plain, code), 0)


def constants_in(code: str) -> dict[str, int]:
    enums = "".join(re.findall(r"enum \w+ {.*}", code))
    return {name: int(value) for name, value in re.findall(r"(\w+) = (\d+)", enums)}


def class_table(classes: dict[str, str]) -> str:
    def entry(name: str) -> str:
        bound = [
            f'    {{"{method}", BindVector(&{name}::{method}, {size})}},'
            if size
            else f'    {{"{method}", Bind(&{name}::{method})}},'
            for method, size in methods_in(classes[name]).items()
        ]
        return f'  {{"{name}", {{{name}::New, {{\n{lines(bound)}  }}}}}},'

    return f"""// {NOTICE}
#include "Methods.h"
{lines([f'#include "{name}.h"' for name in classes])}
const std::map<std::string, cudaflow::python::ClassTable>& cudaflow::python::Classes() {{
  static const auto* classes = new std::map<std::string, ClassTable>{{
{lines([entry(name) for name in classes])}  }};
  return *classes;
}}
"""


def words_of(text: str) -> str:
    return "_".join(
        re.findall(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*|\d+", text.replace("'", ""))
    ).lower()


def keyword_of(element: Element) -> str:
    return words_of(element.get("label", element.attrib["name"]))


def settable(proxy: Element) -> Iterator[Element]:
    for element in proxy:
        if element.tag.endswith("VectorProperty") and element.get("command"):
            yield from [] if element.get("information_only") else [element]


def describe_property(element: Element, proxy: Element) -> tuple[dict[str, Any], str]:
    """The arguments of its cudaflow._properties.Property, and its annotation with its default."""
    kind = TYPES[element.tag.removesuffix("VectorProperty")]
    texts = element.get("default_values", "").split(element.get("default_values_delimiter"))
    about: dict[str, Any] = {"method": element.attrib["command"]}
    # A setting that the panel shows in only one mode chooses that mode.
    for owner in [element, *proxy.findall(f"PropertyGroup/*[@name='{element.get('name')}']/..")]:
        for rule in owner.findall("Hints/PropertyWidgetDecorator[@value]"):
            mode = proxy.find(f"IntVectorProperty[@name='{rule.get('property')}']")
            if mode is not None and not rule.get("inverse"):
                about["mode"] = keyword_of(mode), int(rule.attrib["value"])
    if element.get("command") == "SetInputArrayToProcess":
        return about | {"array": int(texts[0] or 0)}, "str | None = None"
    if "repeat_command" in element.attrib:
        annotation = f"{kind} | Sequence[{kind}] | None = None"
        return about | {"kind": kind, "clear": element.attrib["clean_command"]}, annotation
    values = [
        text if kind == "str" else int(text) if kind == "int" else float(text) for text in texts
    ]
    default: Any = values[0] if len(values) == 1 else tuple(values)
    about |= {"kind": kind, "size": len(values)}
    annotation = kind if len(values) == 1 else f"Sequence[{kind}]"
    if entries := element.findall("EnumerationDomain/Entry"):
        choices = {words_of(entry.attrib["text"]): int(entry.attrib["value"]) for entry in entries}
        about["choices"] = choices
        annotation = f"Literal{list(choices)}"
        default = next(name for name, value in choices.items() if value == default)
    elif element.find("BooleanDomain") is not None:
        about["kind"], annotation, default = "bool", "bool", bool(default)
    elif "cxx_default" in element.attrib:  # it comes from the data
        return about | {"unset": values}, f"{annotation} | None = None"
    return about, f"{annotation} = {default!r}"


def paragraph(text: str, first: str, rest: str) -> str:
    return textwrap.fill(" ".join(text.split()), 100, initial_indent=first, subsequent_indent=rest)


def function(name: str, summary: str, proxy: Element, declared: dict[str, Any]) -> str:
    is_filter = proxy.tag == "SourceProxy"
    inputs = {}
    for element in proxy.findall("InputProperty"):
        role = {"Source": "seeds", "DestinationMesh": "points", "Surface": "surface"}.get(
            element.attrib["name"], "data"
        )
        inputs[role] = PORTS[element.attrib["command"]]
    parameters = [f"{role}: Any" + " = None" * (role == "surface") for role in inputs] + ["*"]
    helps = {role: INPUTS[role] for role in inputs}
    if inputs:
        parameters.append("axes: Mapping[str, Any] | None = None")
        helps["axes"] = "For arrays, the coordinates along each of their dimensions. See `Field`."
    if is_filter:
        parameters.append("time: float | None = None")
        helps["time"] = "The time of the result, where it has several."
    properties = []
    for element in settable(proxy):
        about, annotation = describe_property(element, proxy)
        arguments = ", ".join(f"{key}={value!r}" for key, value in about.items())
        properties.append(f"        {keyword_of(element)!r}: Property({arguments}),")
        parameters.append(f"{keyword_of(element)}: {annotation}")
        helps[keyword_of(element)] = element.findtext("Documentation", "")
    arguments = ", ".join(
        f"{key}={value!r}" for key, value in (declared | {"inputs": inputs}).items()
    )
    listed = [paragraph(f"{key}: {text}", " " * 8, " " * 12) for key, text in helps.items()]
    return f'''
@Declaration(
    {arguments},
    properties={{
{lines(properties)}    }},
)
def {name}(
{lines([f"    {parameter}," for parameter in parameters])}) -> {"Any" if is_filter else "None"}:
    """{paragraph(summary, "", "    ")}

    Args:
{lines(listed)}    """

'''


def filter_function(one: Declaration, code: str) -> str:
    proxies = one.root.findall("SourceProxy")
    declared = {
        "name": f"vtkCuda{one.name}",
        "methods": list(methods_in(code)),
        "constants": constants_in(code),
        "ports": one.inputs,
        "required_ports": int(one.root.get("required_inputs", one.inputs)),
        "output": one.root.get("output"),
        "like": int(one.root.get("like_input", 0)),
        "has_frames": one.inputs > 0 and proxies[0].find("*[@name='TimestepValues']") is not None,
    }
    summary = proxies[0].findtext("Documentation", "")
    return function(one.root.attrib["function"], summary, proxies[-1], declared)


def python_proxies(filters: list[Declaration]) -> str:
    """The compiled plugin's, less what needs its code in Plugin/."""
    configuration = Element("ServerManagerConfiguration")
    for one in filters:
        configuration.extend(ElementTree.fromstring(one.xml()))
    SubElement(configuration, "ProxyGroup", name="settings").append(SETTINGS)
    for proxy in configuration.findall("*/*"):
        proxy.set("class", f"cudaflow.{proxy.get('class')}")
        proxy.set("si_class", "vtkSIPythonSourceProxy")
    for element in configuration.iter():
        if element.get("panel_widget", "").startswith("CudaFlow"):
            del element.attrib["panel_widget"]
        if element.get("command") == "GetLastRun":
            SubElement(SubElement(element, "Hints"), "Widget", type="multi_line")
        element[:] = [
            child
            for child in element
            if child.tag not in ("InitializationHelper", "RepresentationType")
            and child.get("type") != "CudaFlowComponents"
        ]
    # Lines look as Surface does, also in a state file that the compiled plugin has saved.
    group = SubElement(configuration, "ProxyGroup", name="representations")
    SubElement(
        SubElement(group, "Extension", name="GeometryRepresentation"),
        "RepresentationType",
        subproxy="SurfaceRepresentation",
        subtype="Surface",
        text="GPU Lines",
    )
    return ElementTree.tostring(configuration, encoding="unicode")


def main(folder: Path) -> None:
    filters = [Declaration(file.stem, {}) for file in sorted(ROOT.glob("Filters/*.xml"))]
    base, settings = (
        public_part((ROOT / f"Filters/{name}.h").read_text())
        for name in ("vtkCudaAlgorithm", "vtkCudaFlowSettings")
    )
    classes = {f"vtkCuda{one.name}": base + public_part(one.header()) for one in filters}
    functions = [filter_function(one, classes[f"vtkCuda{one.name}"]) for one in filters]
    summary = "Changes the settings that are given, for the whole process."
    declared = {"name": "vtkCudaFlowSettings", "methods": list(methods_in(settings))}
    functions.append(function("configure", summary, SETTINGS, declared))
    names = sorted(["configure", *(one.root.attrib["function"] for one in filters)])
    source = f"""# {NOTICE}
# mypy: disable-error-code="empty-body"
from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from ._functions import Declaration
from ._properties import Property

__all__ = {names}

{"".join(functions)}"""
    files = {
        "Classes.cxx": class_table(classes | {"vtkCudaFlowSettings": settings}),
        "_declared.py": source,
        "proxies.xml": python_proxies(filters),
    }
    write_changed(folder, files)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Writes each filter's proxy XML and VTK class from its one declaration, Filters/<Name>.xml.

    generate.py FOLDER NAME...

docs/extending.md describes the declarations. The build runs this whenever one of them changes.
"""

from __future__ import annotations

import copy
import re
import sys
import textwrap
from dataclasses import dataclass, field
from pathlib import Path
from string import Template
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

HERE = Path(__file__).resolve().parent
NOTICE = "// Written by Filters/generate.py. Edit the XML beside that script instead.\n"
CXX_TYPES = {"Int": "int", "Double": "double", "String": "std::string"}
INPUT_METHODS = {
    "SetSourceConnection": """\
void SetSourceConnection(vtkAlgorithmOutput* source) { SetInputConnection(1, source); }
void SetSourceData(vtkDataObject* source) { SetInputData(1, source); }""",
    "SetSeedSource": """\
void SetSeedSource(vtkAlgorithm* seeds) {
  SetInputConnection(LAST_PORT, seeds != nullptr ? seeds->GetOutputPort() : nullptr);
}""",
}


@dataclass
class Struct:
    """The values of the properties of a filter, or of a part that several filters share."""

    bases: dict[str, None] = field(default_factory=dict)
    members: dict[str, str] = field(default_factory=dict)


class Declaration:
    """A filter's XML, with its shared parts filled in."""

    def __init__(self, name: str, structs: dict[str, Struct]) -> None:
        self.name = name
        self.structs = structs
        self.root = ElementTree.parse(HERE / f"{name}.xml").getroot()
        self.inputs = int(self.root.get("inputs", 1))
        self.group = self.root.get("group", "filters")
        self.methods: dict[str, None] = {}  # in order, and once for all of a class's proxies
        self.printed: dict[str, None] = {}
        self.defaults: dict[str, str] = {}  # a shared part's struct has only one filter's
        structs[name] = Struct()
        self.root[:] = self.expand(self.root, {}, name)

    def expand(self, parent: Element, values: dict[str, str], owner: str | None) -> list[Element]:
        """The children as ParaView is to see them. Their properties go into the struct `owner`."""
        children: list[Element] = []
        for child in map(copy.deepcopy, parent):
            child.attrib = {k: Template(v).substitute(values) for k, v in child.attrib.items()}
            child.text = Template(child.text or "").substitute(values)
            if child.attrib.pop("only_with", values.get("with")) != values.get("with"):
                continue
            if child.tag == "Include":
                children += self.include(child, values, owner)
            elif child.tag == "ForEachAxis":
                group = Element("PropertyGroup", label=child.attrib["group"])
                for number, axis in enumerate("XYZ", 1):
                    children += self.expand(
                        child, {**values, "Axis": axis, "Number": str(number)}, owner
                    )
                    SubElement(group, "Property", name=children[-1].attrib["name"])
                children.append(group)
            elif child.tag == "Cxx":
                self.methods[textwrap.dedent(child.text).strip()] = None
            else:
                child[:] = self.expand(child, values, owner)
                self.complete(child, owner)
                children.append(child)
        return children

    def include(self, tag: Element, values: dict[str, str], owner: str | None) -> list[Element]:
        name = tag.attrib["part"]
        part = ElementTree.parse(HERE / "Shared" / f"{name}.xml").getroot()
        values = {**part.attrib, **values, **tag.attrib}
        if owner is None or "declared_by" in part.attrib:
            return self.expand(part, values, None)
        struct = self.structs.setdefault(name, Struct())
        children = self.expand(part, values, name)
        if struct.members or struct.bases:
            self.structs[owner].bases[name] = None
        return children

    def complete(self, element: Element, owner: str | None) -> None:
        """Adds what follows from the rest, and declares a property in C++."""
        if element.tag in ("ArrayListDomain", "BoundsDomain"):
            required = SubElement(element, "RequiredProperties")
            SubElement(
                required, "Property", name=self.root.get("grid_input", "Input"), function="Input"
            )
        elif element.tag == "Documentation" and "short_help" in element.attrib:
            element.set("long_help", element.attrib["short_help"])
        elif element.tag == "SourceProxy":
            self.complete_proxy(element)
        elif element.get("command") in INPUT_METHODS:
            methods = INPUT_METHODS[element.attrib["command"]]
            self.methods[methods.replace("LAST_PORT", str(self.inputs - 1))] = None
        elif element.tag.endswith("VectorProperty"):
            if "information_only" not in element.attrib:
                element.attrib.setdefault("command", f"Set{element.get('name')}")
            defaults = element.get("default_values", "").split(
                element.get("default_values_delimiter")
            )
            if defaults:
                element.attrib.setdefault("number_of_elements", str(len(defaults)))
            if not element.get("command"):
                element.attrib.pop("command", None)
            elif owner and element.get("command") != "SetInputArrayToProcess":
                self.declare(element, element.get("cxx_default", " ".join(defaults)).split(), owner)

    def complete_proxy(self, proxy: Element) -> None:
        proxy.set("class", f"vtkCuda{self.name}")
        if proxy.find("Hints") is None:
            SubElement(proxy, "Hints")
        hints = proxy.findall("Hints")[0]
        if self.group == "filters":
            SubElement(
                hints, "InitializationHelper", {"class": "vtkSMCudaFlowInitializationHelper"}
            )
        if self.group in ("filters", "sources"):
            icon = f":/CudaFlow/Icons/{proxy.get('name')}.svg"
            SubElement(hints, "ShowInMenu", category="CudaFlow", icon=icon)

    def declare(self, element: Element, defaults: list[str], owner: str) -> None:
        name = element.attrib["name"]
        kind = element.get("cxx_type", CXX_TYPES[element.tag.removesuffix("VectorProperty")])
        kind = "bool" if element.find("BooleanDomain") is not None else kind
        values = ", ".join(f'"{text}"' if kind == "std::string" else text for text in defaults)
        size = len(defaults)
        vector = f"Vector{size}" if size > 1 else ""
        member = f"{kind} {name}{f'[{size}]' if vector else ''}{{{values}}};"
        methods = [f"vtkSet{vector}Macro({name}, {kind});", f"vtkGet{vector}Macro({name}, {kind});"]
        choices = element.find("EnumerationDomain[@cxx_enum]")
        if "repeat_command" in element.attrib:
            member = f"std::vector<{kind}> {name}{{{values}}};"
            methods = list_methods(element, kind)
        elif "information_only" in element.attrib:
            del methods[0]
        elif kind == "bool":
            methods.append(f"vtkBooleanMacro({name}, bool);")
        elif choices is not None:
            constants = {constant_for(entry): entry.get("value") for entry in choices}
            first, *_, last = constants
            listed = ", ".join(f"{constant} = {value}" for constant, value in constants.items())
            self.methods[f"enum {choices.get('cxx_enum')} {{ {listed} }};"] = None
            methods[0] = f"vtkSetClampMacro({name}, int, {first}, {last});"
        self.structs[owner].members[name] = member
        text = f"{element.findtext('Documentation')} The default is {values or 'none'}."
        self.methods["\n".join(["///@{", comment(text), *methods, "///@}"])] = None
        self.printed[name] = None
        if size == 1 and "repeat_command" not in element.attrib:
            self.defaults[name] = values

    def xml(self) -> str:
        configuration = Element("ServerManagerConfiguration")
        SubElement(configuration, "ProxyGroup", name=self.group).extend(self.root)
        for element in configuration.iter():
            element.attrib = {k: v for k, v in element.attrib.items() if not k.startswith("cxx_")}
        return ElementTree.tostring(configuration, encoding="unicode")

    def header(self) -> str:
        name, output = f"vtkCuda{self.name}", self.root.get("output")
        getter = f"class {output};" if output else ""
        methods = [*self.methods, f"{output}* GetOutput();" if output else ""]
        return f"""{NOTICE}#pragma once
#include "vtkCudaAlgorithm.h"
#include "vtkCudaProperties.h"
{getter}

{comment(self.root.findall("SourceProxy/Documentation")[0].text or "")}
class VTKCUDAFLOWFILTERS_EXPORT {name} : public vtkCudaAlgorithm
#ifndef __VTK_WRAP__
  , private cudaflow::{self.name}Properties
#endif
{{
public:
  static {name}* New();
  vtkTypeMacro({name}, vtkCudaAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

{textwrap.indent(lines(methods), "  ")}
protected:
  {name}();
  ~{name}() override = default;
}};
"""

    def source(self) -> str:
        name, output = f"vtkCuda{self.name}", self.root.get("output")
        required = self.root.get("required_inputs", self.inputs)
        like = self.root.get("like_input", 0)
        cast = f"{output}::SafeDownCast(this->GetOutputDataObject(0))"
        getter = f"{output}* {name}::GetOutput() {{ return {cast}; }}"
        prints = [f'  cudaflow::PrintProperty(os, indent, "{p}", this->{p});' for p in self.printed]
        return f"""#include "{name}.h"
#include <{output or "vtkDataObject"}.h>
vtkStandardNewMacro({name});
{name}::{name}() {{
{lines([f"  this->{key} = {value};" for key, value in self.defaults.items()])}
  this->Implement(cudaflow::MakeFilter(*this), {self.inputs}, {required}, "{output or ""}", {like});
}}
{getter if output else ""}
void {name}::PrintSelf(ostream& os, vtkIndent indent) {{
  this->Superclass::PrintSelf(os, indent);
{lines(prints)}}}
"""


def lines(texts: list[str]) -> str:
    return "".join(f"{text}\n" for text in texts)


def comment(text: str) -> str:
    return textwrap.fill(
        " ".join(text.split()), 96, initial_indent="/// ", subsequent_indent="/// "
    )


def constant_for(entry: Element) -> str:
    return entry.get("cxx_name", "_".join(re.findall(r"\w+", entry.attrib["text"].upper())))


def list_methods(element: Element, kind: str) -> list[str]:
    """A list can be added to and cleared, and one of numbers also be set to a single one."""
    name, add, clear = (element.attrib[key] for key in ("name", "command", "clean_command"))
    is_text = kind == "std::string"
    argument, value = ("const char*", 'value ? value : ""') if is_text else (kind, "value")
    methods = [
        f"void {add}({argument} value) {{ {name}.emplace_back({value}); Modified(); }}",
        f"void {clear}() {{ if (!{name}.empty()) {{ {name}.clear(); Modified(); }} }}",
        f"void Set{name}({kind} value) {{\n"
        f"  if ({name} != std::vector<{kind}>{{value}}) {{ {clear}(); {add}(value); }}\n}}",
    ]
    return methods[:2] if is_text else methods


def properties_header(structs: dict[str, Struct], names: list[str]) -> str:
    written: dict[str, str] = {}

    def write(name: str) -> None:
        for base in structs[name].bases:
            write(base)
        bases = ", ".join(f"{base}Properties" for base in structs[name].bases)
        members = textwrap.indent(lines(list(structs[name].members.values())), "  ")
        written[name] = f"struct {name}Properties{' : ' if bases else ''}{bases} {{\n{members}}};"

    for name in names:
        write(name)
    makers = [
        f"std::unique_ptr<Filter> MakeFilter({name}Properties& properties);" for name in names
    ]
    includes = [
        f"#include <{file}>" for file in ("vtkType.h", "cmath", "memory", "string", "vector")
    ]
    body = ["namespace cudaflow {", *written.values(), "class Filter;", *makers, "}"]
    return NOTICE + lines(["#pragma once", *includes, *body])


def write_changed(folder: Path, files: dict[str, str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        path = folder / name
        if not path.exists() or path.read_text() != text:  # or all would be compiled again
            path.write_text(text)


def main(folder: Path, names: list[str]) -> None:
    structs: dict[str, Struct] = {}
    filters = [Declaration(name, structs) for name in names]
    buttons = [
        f'{{"{one.group}", "{proxy.get("name")}"}},'
        for one in filters
        for proxy in one.root.findall("SourceProxy/Hints/ShowInMenu/../..")
    ]
    files = {
        "vtkCudaProperties.h": properties_header(structs, names),
        "vtkCudaFilters.cxx": NOTICE
        + lines(['#include "Filter.h"', "#include <vtkObjectFactory.h>"])
        + lines([one.source() for one in filters]),
        "ProxyList.inc": NOTICE + lines(buttons),
        **{f"vtkCuda{one.name}.h": one.header() for one in filters},
        **{f"{one.name}.xml": one.xml() for one in filters},
    }
    write_changed(folder, files)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])

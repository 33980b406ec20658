"""Reading YAML 1.2, in which `off` and `7:30` are text, with errors that name the line."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, SequenceNode

from farmdesk.errors import BadInput, explain

Model = TypeVar("Model", bound=BaseModel)


class _Constructor(SafeConstructor):
    """Reads a date as text, and so too a number that would not print as it is written, such as the PIN 0042."""

    def construct_number(self, node: Any) -> Any:
        number = (self.construct_yaml_int if node.tag.endswith(":int") else self.construct_yaml_float)(node)
        return number if str(number) == node.value else node.value


_Constructor.add_constructor("tag:yaml.org,2002:timestamp", SafeConstructor.construct_yaml_str)
_Constructor.add_constructor("tag:yaml.org,2002:int", _Constructor.construct_number)
_Constructor.add_constructor("tag:yaml.org,2002:float", _Constructor.construct_number)


class Entry(NamedTuple):
    source: str
    node: Any
    data: Any

    def place(self, location: Iterable[int | str] = ()) -> str:
        """The file and the line of the entry, or of a part of it."""
        node, line = self.node, self.node.start_mark.line
        for part in location:
            if isinstance(node, MappingNode) and (pair := next((p for p in node.value if p[0].value == part), None)):
                line, node = pair[0].start_mark.line, pair[1]
            elif isinstance(node, SequenceNode) and isinstance(part, int) and part < len(node.value):
                node = node.value[part]
                line = node.start_mark.line
        return f"{self.source}, line {line + 1}"

    def validated(self, model: type[Model]) -> Model:
        if not isinstance(self.data, dict):
            raise BadInput(
                f"{self.place()}: expected lines like `key: value`, with keys such as {next(iter(model.model_fields))}"
            )
        try:
            return model.model_validate(self.data)
        except ValidationError as error:
            raise BadInput(f"{self.place(error.errors()[0]['loc'])}: {explain(error)}") from None


def read_entries(path: Path) -> list[Entry]:
    try:
        return parse_entries(path.read_bytes(), str(path))
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}; check the path") from None


def parse_entries(text: str | bytes, source: str) -> list[Entry]:
    """Each document, or each item of a document that is a list."""
    yaml = YAML(typ="safe", pure=True)
    yaml.Constructor = _Constructor
    entries = []
    try:
        for node in list(yaml.compose_all(text)):
            data = yaml.constructor.construct_document(node)
            if isinstance(data, list):
                entries += [Entry(source, *pair) for pair in zip(node.value, data, strict=True)]
            elif data is not None:
                entries.append(Entry(source, node, data))
    except MarkedYAMLError as error:
        line = (error.problem_mark or error.context_mark).line + 1
        remedy = (
            "the file must be YAML alone, indented with plain spaces, with quotes around text that holds : # { or ["
        )
        raise BadInput(f"{source}, line {line}: {error.problem}; {remedy}") from None
    except YAMLError as error:
        raise BadInput(f"{source} is not readable text ({str(error).splitlines()[0]}); save it as UTF-8") from None
    except (ValueError, TypeError, RecursionError) as error:
        raise BadInput(f"{source} is not plain YAML ({error}); put text that starts with {{ in quotes") from None
    return entries

"""Bytes as text."""

from farmdesk.errors import BadInput


def decoded(content: bytes, source: str, first_line: int = 1) -> str:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + first_line
    else:
        if "\0" not in text:
            return text
        line = text.count("\n", 0, text.index("\0")) + first_line
    raise BadInput(f"{source}, line {line}: this is not UTF-8 text; save it as UTF-8 (in a spreadsheet, CSV UTF-8)")

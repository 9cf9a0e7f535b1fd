"""Files to and from the browser, in pieces that no server's message limit can lose."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
from traitlets import Int, Unicode

from ccc_widgets.stats.errors import DataError, NotEstimable

_PIECE = 2**20
_FOLDER = Path(__file__).parent


class Download(anywidget.AnyWidget):
    """A button that saves `make()`, a file's name and content, on the user's own computer."""

    _esm = (_FOLDER / "download.js").read_text(encoding="utf-8")
    description = Unicode().tag(sync=True)

    def __init__(self, description: str, make: Callable[[], tuple[str, bytes]]) -> None:
        super().__init__(description=description)
        self.make = make
        self.on_msg(self._answer)

    def _answer(self, _: object, request: dict[str, Any], __: object) -> None:
        ending = {"error": "The file could not be made; the kernel's log has the cause."}
        try:
            name, content = self.make()
            for start in range(0, len(content), _PIECE):
                self.send(request, [content[start : start + _PIECE]])
            ending = {"name": name}
        except (DataError, NotEstimable) as refusal:
            ending = {"error": str(refusal)}
        finally:
            self.send(request | ending)


class Upload(anywidget.AnyWidget):
    """A place to choose, drop or paste a file. `receive` gets its name and its whole content."""

    _esm = (_FOLDER / "upload.js").read_text(encoding="utf-8")
    limit = Int(help="The most bytes. The browser refuses more before sending any.").tag(sync=True)

    def __init__(self, limit: int, receive: Callable[[str, bytes], object]) -> None:
        super().__init__(limit=limit)
        self._receive, self._content, self._upload = receive, bytearray(), None
        self.on_msg(self._take)

    def _take(self, _: object, piece: dict[str, Any], buffers: list[memoryview]) -> None:
        if piece["start"] == 0:
            self._content, self._upload = bytearray(), piece["id"]
        in_order = (piece["id"], piece["start"]) == (self._upload, len(self._content))
        self._content += b"".join(buffers)
        reply = {"id": piece["id"]}
        if not in_order or len(self._content) > min(piece["size"], self.limit):
            self._content, self._upload = bytearray(), None
            self.send(reply | {"error": "A part of the file did not arrive. Choose it again."})
            return
        try:
            if len(self._content) == piece["size"]:
                content, self._content = bytes(self._content), bytearray()
                self._receive(piece["name"], content)
        finally:
            self.send(reply)

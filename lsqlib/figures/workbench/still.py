"""A still picture that keeps up with the form, so that a saved notebook holds what the reader last saw."""

import threading
from collections.abc import Callable

import ipywidgets as widgets

from ..live import Picture
from ..live.jupyter import ASLEEP, Outputs, close_tree

PAUSE = 0.2  # seconds. A still takes as long as many live frames, so it waits for the hand to rest.


class Still:
    """`subject()` gives the picture to keep, and its caption. Hold `lock` while changing what it gives."""

    def __init__(self, subject: Callable[[], tuple[Picture, str]]) -> None:
        self.subject = subject
        self.lock = threading.RLock()
        # Updating an output draws its widget anew, which would take the form from under the reader's hand.
        # So the still shares its output with an empty widget instead, and shows wherever that cannot.
        self.stand_in = widgets.Box()
        self.outputs: list[Outputs] = []
        self.timer: threading.Timer | None = None

    def show(self) -> None:
        with self.lock:
            picture, caption = self.subject()
            self.outputs.append(Outputs(self.stand_in))
            self.outputs[-1].show(picture, picture.still(caption, ASLEEP))

    def refresh(self) -> None:
        with self.lock:
            self.cancel()
            if not self.outputs:
                return
            picture, caption = self.subject()
            png = picture.still(caption, ASLEEP)
            for outputs in self.outputs:
                outputs.show(picture, png, update=True)

    def refresh_soon(self) -> None:
        self.cancel()
        if self.outputs:
            self.timer = threading.Timer(PAUSE, self.refresh)
            self.timer.start()

    def cancel(self) -> None:
        if self.timer:
            self.timer.cancel()

    def close(self) -> None:
        with self.lock:
            self.cancel()
            self.outputs.clear()
            close_tree(self.stand_in)

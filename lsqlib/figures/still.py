"""A still picture that keeps up with a form, so that a saved notebook holds what the reader last saw."""

import threading
from collections.abc import Callable

from IPython.display import DisplayHandle, display
from ipywidgets import Widget

from .live import show_widget
from .picture import STILL_METADATA, Picture
from .settings import DRAWING

PAUSE = 0.2  # seconds. A still takes as long as many live frames, so it waits for the hand to rest.


class Still:
    """`subject()` gives the picture to keep, and its caption."""

    def __init__(self, subject: Callable[[], tuple[Picture, str]]) -> None:
        self.subject = subject
        self.outputs: list[tuple[DisplayHandle, DisplayHandle]] = []
        self.timer: threading.Timer | None = None

    def show(self, widget: Widget) -> None:
        """Display the picture, then the widget that hides it, then the description."""
        picture, caption = self.subject()
        image = display(picture.still_output(caption), metadata=STILL_METADATA, raw=True, display_id=True)
        show_widget(widget)
        words = display(picture.description_output(), raw=True, display_id=True)
        if image and words:  # outside IPython there is nothing to update
            self.outputs.append((image, words))

    def refresh(self) -> None:
        with DRAWING:
            self.cancel()
            if self.outputs:
                picture, caption = self.subject()
                output = picture.still_output(caption)
                for image, words in self.outputs:
                    image.update(output, metadata=STILL_METADATA, raw=True)
                    words.update(picture.description_output(), raw=True)

    def refresh_soon(self) -> None:
        self.cancel()
        if self.outputs:
            self.timer = threading.Timer(PAUSE, self.refresh)
            self.timer.start()

    def cancel(self) -> None:
        if self.timer:
            self.timer.cancel()

    def close(self) -> None:
        with DRAWING:
            self.cancel()
            self.outputs.clear()

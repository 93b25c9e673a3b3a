"""The figure engine. Start reading at `picture`, then `engine`.

Building and moving a figure needs NumPy alone. `scenery`, `renderer` and `settings` draw with matplotlib,
and `jupyter` shows the result; each is imported only when it is needed.
"""

from .engine import Live
from .marks import Label, Line, Patch
from .panel import Box, Limits, Panel
from .picture import WIDTH, Picture

__all__ = ["WIDTH", "Box", "Label", "Limits", "Line", "Live", "Panel", "Patch", "Picture"]

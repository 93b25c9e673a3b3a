"""Lesson 10's form, made of stock ipywidgets round one live figure."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .form import Workbench


def workbench() -> "Workbench":
    """A form that fits two columns of the reader's own file. Notice the residuals before trusting the fit."""
    from .form import Workbench  # the other figures need neither ipywidgets nor pandas

    return Workbench()

"""The few pieces of SVG that the course draws. Positions are in pixels from the top left."""

import base64
from collections.abc import Sequence
from html import escape

import numpy as np

FAR = 1e7  # pixels. A browser drops a whole path if one of its numbers is too large.


def document(width: int, height: int, parts: Sequence[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'font-family="DejaVu Sans,Verdana,sans-serif" stroke-linejoin="round">{"".join(parts)}</svg>'
    )


def clipped(content: str, left: float, top: float, width: float, height: float) -> str:
    """An inner <svg> hides whatever leaves it."""
    place = f'x="{left:g}" y="{top:g}" width="{width:g}" height="{height:g}"'
    return f'<svg {place} viewBox="{left:g} {top:g} {width:g} {height:g}">{content}</svg>'


def numbers(points: np.ndarray) -> tuple[float, ...]:
    return tuple(points.clip(-FAR, FAR).ravel().tolist())


def polyline(points: np.ndarray) -> str:
    """The outline that joins the points in turn. A NaN breaks it."""
    finite = np.isfinite(points).all(axis=1)
    joined = np.append(False, finite[:-1])[finite]
    template = "".join(["L%.1f %.1f" if join else "M%.1f %.1f" for join in joined.tolist()])
    return template % numbers(points[finite])


def polygons(corners: np.ndarray) -> str:
    """The outline of shapes that each have the same number of corners."""
    corners = corners[np.isfinite(corners).all(axis=(1, 2))]
    template = "M%.1f %.1f" + "L%.1f %.1f" * (corners.shape[1] - 1) + "Z"
    return template * len(corners) % numbers(corners)


def circles(centres: np.ndarray, radius: float) -> str:
    """The outline of round dots, each made of two arcs."""
    centres = centres[np.isfinite(centres).all(axis=1)]
    width = 2 * radius
    template = f"M%.1f %.1fm{-radius:.1f} 0a1 1 0 0 0 {width:.1f} 0a1 1 0 0 0 {-width:.1f} 0"
    return template * len(centres) % numbers(centres)


def path(outline: str, fill: str, stroke: str, width: float, dashes: Sequence[float] = ()) -> str:
    style = f'fill="{fill}"'
    if width:
        style += f' stroke="{stroke}" stroke-width="{width:g}"'
    if len(dashes):
        pattern = " ".join(f"{dash:g}" for dash in dashes)
        style += f' stroke-dasharray="{pattern}"'
    return f'<path d="{outline}" {style}/>'


def text(
    words: str, x: float, y: float, size: float, colour: str, anchor: str, baseline: str, angle: float = 0
) -> str:
    turn = f' transform="rotate({-angle:g} {x:.1f} {y:.1f})"' if angle else ""
    return (
        f'<text x="{x:.1f}" y="{y:.1f}"{turn} text-anchor="{anchor}" dominant-baseline="{baseline}" '
        f'font-size="{size:g}" fill="{colour}">{escape(words)}</text>'
    )


def image(png: bytes, left: float, top: float, width: int, height: int) -> str:
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    return f'<image x="{left:g}" y="{top:g}" width="{width}" height="{height}" href="{source}"/>'

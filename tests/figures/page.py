"""A figure as the reader sees it: its SVG read back into lines, dots, polygons and words.

Positions are judged by matplotlib's own axes, whose ticks the reader reads, and not by the engine's.
"""

import re
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

SLACK = 0.2  # pixels. The SVG rounds to a tenth.
POINT = re.compile(r"[ML](\S+) ([-\d.]+)")


class Shape(NamedTuple):
    kind: str  # "line", "dot" or "polygon"
    ink: str  # its colour; a hollow dot's has "hollow " in front
    pixels: np.ndarray  # y runs upwards
    clip: tuple | None
    radius: float = 0
    dashes: str = ""


class Words(NamedTuple):
    text: str
    ink: str
    pixel: np.ndarray
    after: Shape | None  # what was drawn just before it: in a key, its sample


def hollow(colour):
    return f"hollow {colour}"


def shapes_of(path, height, clip):
    fill, stroke = path.get("fill")[:7], path.get("stroke", "")[:7]
    for part in re.findall("M[^M]+", path.get("d")):
        pixels = np.array(POINT.findall(part), float) * (1, -1) + (0, height)
        if radius := re.search(r"m(\S+)", part):
            ink = hollow(stroke) if fill == "#ffffff" else fill
            yield Shape("dot", ink, pixels, clip, -float(radius[1]))
        elif fill == "none":
            yield Shape("line", stroke, pixels, clip, dashes=path.get("stroke-dasharray", ""))
        else:
            yield Shape("polygon", fill, pixels, clip)


def read(svg, height):
    shapes, words = [], []
    for child in ElementTree.fromstring(svg):
        clip = None
        if child.tag.endswith("svg"):
            left, top, width, tall = map(float, child.get("viewBox").split())
            clip = left, height - top - tall, width, tall
        for element in child if clip else [child]:
            if element.tag.endswith("path"):
                shapes += shapes_of(element, height, clip)
            else:
                pixel = np.array([float(element.get("x")), height - float(element.get("y"))])
                words.append(
                    Words(element.text, element.get("fill")[:7], pixel, shapes[-1] if shapes else None)
                )
    return shapes, words


class Page:
    def __init__(self, picture):
        self.picture = picture
        with picture.recording.drawn() as scenery:
            self.scenery = read(scenery.svg(), picture.height)
            self.panels = [Axes(self, ax) for ax in scenery.axes]
        self.look()

    def look(self):
        """Read the latest frame."""
        self.shapes, self.words = self.scenery
        if hasattr(self.picture, "frame"):
            shapes, words = read(self.picture.frame["svg"], self.picture.height)
            self.shapes, self.words = self.shapes + shapes, self.words + words

    def named(self, text):
        (words,) = [words for words in self.words if words.text == text]
        return words

    def key(self, text):
        """The ink that the key shows beside these words."""
        return [words for words in self.words if words.text == text][-1].after.ink


class Axes:
    def __init__(self, page, ax):
        self.page = page
        self.bounds = ax.bbox.bounds
        self.transform = ax.transData.frozen()
        self.title, self.xlabel, self.ylabel = ax.get_title(), ax.get_xlabel(), ax.get_ylabel()
        self.xticks = {label.get_text(): at for label, at in zip(ax.get_xticklabels(), ax.get_xticks())}
        self.yticks = {label.get_text(): at for label, at in zip(ax.get_yticklabels(), ax.get_yticks())}

    def to_pixels(self, x, y):
        return self.transform.transform(np.column_stack(np.broadcast_arrays(np.ravel(x), np.ravel(y))))

    def to_data(self, pixels):
        return self.transform.inverted().transform(pixels)

    def holds(self, pixel):
        left, bottom, width, height = self.bounds
        return left - 1 <= pixel[0] <= left + width + 1 and bottom - 1 <= pixel[1] <= bottom + height + 1

    def find(self, kind, ink):
        def is_mine(shape):
            if shape.clip:
                return np.allclose(shape.clip, self.bounds, atol=0.01)
            return kind == "dot" and self.holds(shape.pixels[0])

        return [s for s in self.page.shapes if s.kind == kind and s.ink == ink and is_mine(s)]

    def lines(self, ink):
        return [shape.pixels for shape in self.find("line", ink)]

    def polygons(self, ink):
        return [shape.pixels for shape in self.find("polygon", ink)]

    def dots(self, ink):
        return np.reshape([shape.pixels for shape in self.find("dot", ink)], (-1, 2))

    def words(self, ink=None):
        return [w for w in self.page.words if self.holds(w.pixel) and ink in (None, w.ink)]

    def bars(self, ink):
        """(left, bottom, right, top) of each rectangle, in the data's units."""
        corners = [self.to_data(pixels) for pixels in self.polygons(ink)]
        return np.array([[*c.min(axis=0), *c.max(axis=0)] for c in corners])

    def arrowheads(self, ink):
        """The corners of each, tip first."""
        loose = [s for s in self.page.shapes if s.kind == "polygon" and not s.clip and len(s.pixels) == 3]
        return [s.pixels for s in loose if s.ink == ink.removeprefix("hollow ") and self.holds(s.pixels[0])]

    def has_dots(self, ink, x, y):
        """Whether each point has a dot, or if it is out of the panel, an arrowhead that points its way."""
        drawn, heads = self.dots(ink), self.arrowheads(ink)
        left, bottom, width, height = self.bounds

        def is_shown(at):
            if len(drawn) and abs(drawn - at).max(axis=1).min() <= SLACK:
                return True
            edge = at.clip((left, bottom), (left + width, bottom + height))
            return any(
                abs(tip - edge).max() <= SLACK and (2 * tip - a - b) @ (at - edge) > 0 for tip, a, b in heads
            )

        return all(map(is_shown, self.to_pixels(x, y)))

    def has_only_dots(self, ink, x, y):
        count = len(self.dots(ink)) + len(self.arrowheads(ink))
        return count == len(self.to_pixels(x, y)) and self.has_dots(ink, x, y)

    def has_segments(self, ink, x0, y0, x1, y1):
        drawn = np.reshape([line for line in self.lines(ink) if len(line) == 2], (-1, 2, 2))
        x0, y0, x1, y1 = np.broadcast_arrays(x0, y0, x1, y1)
        wanted = np.stack([self.to_pixels(x0, y0), self.to_pixels(x1, y1)], axis=1)
        return all(len(drawn) and abs(drawn - ends).max(axis=(1, 2)).min() <= SLACK for ends in wanted)

    def has_curve(self, ink, height_at):
        """Whether some line in this ink follows y = height_at(x)."""

        def follows(line):
            xs = [self.to_data(line + (nudge, 0))[:, 0] for nudge in (-SLACK, 0, SLACK)]
            heights = np.array([self.to_pixels(x, height_at(x))[:, 1] for x in xs])
            slack = SLACK + 1e-6 * abs(line[:, 1])
            between = (heights.min(axis=0) - slack <= line[:, 1]) & (
                line[:, 1] <= heights.max(axis=0) + slack
            )
            return np.ptp(line[:, 0]) > 10 and between.all()

        return any(map(follows, self.lines(ink)))

    def has_line(self, ink, beta):
        return self.has_curve(ink, lambda x: beta[0] + beta[1] * x)


def length(segment):
    return np.linalg.norm(segment[1] - segment[0])


def degrees_between(one, other):
    a, b = one[1] - one[0], other[1] - other[0]
    return np.degrees(np.arccos(a @ b / np.linalg.norm(a) / np.linalg.norm(b)))

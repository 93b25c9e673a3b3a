"""Time every control and drag of every lesson in real JupyterLab, and print Markdown tables.

Run from the project's root: python -m benchmarks.live_speed [LESSON NUMBER ...]
"""

import inspect
import shutil
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import nbformat
import psutil
from playwright.sync_api import ElementHandle

import lsqlib.figures
from lsqlib.figures.live import Live
from tools.lab import LESSONS, Lab, Notebook, running_lab

HERE = Path(__file__).parent
STOPWATCH = (HERE / "stopwatch.js").read_text(encoding="utf-8")
STEPS, BINDER_MS = 32, 80


class Control(NamedTuple):
    name: str
    ms: float
    cpu: float


class Drag(NamedTuple):
    rate: float
    settle: float
    slider: bool


class Figure(NamedTuple):
    name: str
    controls: list[Control]
    near: list[Drag]
    far: list[Drag]

    @property
    def slowest(self) -> Control:
        return max(self.controls, key=lambda control: control.ms)


def kernel_of(notebook: Notebook) -> psutil.Process:
    return psutil.Process(int(notebook.python("__import__('os').getpid()")))


def time_control(kernel: psutil.Process, box: ElementHandle, control: ElementHandle, steps: int) -> Control:
    script = "(box, [control, steps]) => timeControl(box, control, steps)"
    box.evaluate(script, [control, 1])
    before = sum(kernel.cpu_times()[:2])
    waits = box.evaluate(script, [control, steps])
    cpu = 1000 * (sum(kernel.cpu_times()[:2]) - before) / steps
    return Control(control.inner_text().split("\n")[0], median(waits), cpu)


def time_drags(notebook: Notebook, box: ElementHandle, round_trip: int) -> list[Drag]:
    page, drags = notebook.page, []
    page.evaluate("ms => { roundTrip = ms; }", round_trip)
    for grip in box.query_selector_all(".lsq-grip, .lsq-slider"):
        if "lsq-grip" in (grip.get_attribute("class") or ""):
            grip.hover(position={"x": 22, "y": 22}, force=True)
            page.mouse.down()
        drags.append(Drag(**box.evaluate("(box, grip) => timeDrag(box, grip, 1.5)", grip)))
        page.mouse.up()
        box.query_selector_all(".lsq-controls > *")[-1].click()  # Reset
        page.wait_for_timeout(150 + round_trip)
    page.evaluate("roundTrip = 0")
    return drags


def time_baselines(lab: Lab, page: list[str]) -> dict[str, Control]:
    """Each baseline in the first cell of a notebook, above the cells of the lessons named in `page`."""
    shutil.copy(HERE / "baselines.py", lab.folder)
    found = {}
    for name, picture in {"bare_slider": ".shown", "interact": "img", "ipympl": "canvas"}.items():
        cells = [cell for lesson in page for cell in nbformat.read(lab.folder / lesson, 4).cells]
        file = lab.write(f"{name}{len(page)}.ipynb", f"import baselines\nbaselines.{name}()", below=cells)
        with lab.open(file, script=STOPWATCH) as nb:
            box = nb.run_all().find(0, f".widget-vbox:has({picture})")
            nb.page.wait_for_timeout(1000)
            found[name] = time_control(kernel_of(nb), box, nb.find(0, ".widget-slider"), 2 * STEPS)
    return found


def time_lesson(lab: Lab, name: str) -> tuple[list[Figure], float]:
    """The lesson's figures, and its kernel's memory in MB once they have all been used."""
    with lab.open(name, script=STOPWATCH) as notebook:
        kernel, figures = kernel_of(notebook.run_all()), []
        for index, source in notebook.live_cells().items():
            box = notebook.find(index)
            controls = [
                time_control(kernel, box, c, STEPS) for c in box.query_selector_all(".lsq-controls > *")
            ]
            far = time_drags(notebook, box, BINDER_MS)
            figure = Figure(source.removeprefix("figures.")[:-2], controls, time_drags(notebook, box, 0), far)
            figures.append(figure)
            print(figure_row(figure), flush=True)
        return figures, kernel.memory_info().rss / 1e6


def memory_growth(lab: Lab) -> str:
    source = "from lsqlib import figures\nlive = figures.three_views()\nlive"
    moves = "[live.receive(dict(grip=3, keys=[1, 0], stamp=0)) for _ in range({})][0]"
    with lab.open(lab.write("memory.ipynb", source)) as notebook:
        kernel, sizes = kernel_of(notebook.run_all()), []
        for reruns, updates in (5, 200), (0, 2000), (50, 0):
            for _ in range(reruns):
                notebook.run_cell(0)
            notebook.python(moves.format(updates or 1))
            sizes.append(kernel.memory_info().rss / 1e6)
    return "{:.0f} MB warmed up, {:.0f} after 2,000 more updates, {:.0f} after 50 more runs".format(*sizes)


def slowest_build() -> str:
    """Of the live figures, the longest call; and the longest with its scenery and still drawn too."""
    builders = inspect.getmembers(lsqlib.figures, inspect.isfunction)
    lsqlib.figures.first_look().still()  # so that no figure is charged for importing matplotlib
    built, shown = [], []
    for name, build in builders:
        if build.__annotations__["return"] is Live:
            began = time.perf_counter()
            live = build()
            built.append((time.perf_counter() - began, name))
            with live.recording.drawn():
                live.scenery()
                live.still()
            shown.append((time.perf_counter() - began, name))
    return "{:.2f} s (`{}`); drawn too, {:.2f} s (`{}`)".format(*max(built), *max(shown))


def worst_drag(drags: list[Drag], sliders: bool) -> str:
    chosen = [drag for drag in drags if drag.slider == sliders]
    return f"{min(d.rate for d in chosen):.0f}/s, {max(d.settle for d in chosen):.0f} ms" if chosen else "–"


def figure_row(figure: Figure) -> str:
    slowest, cpu = figure.slowest, max(control.cpu for control in figure.controls)
    drags = " | ".join(worst_drag(d, sliders) for sliders in (False, True) for d in (figure.near, figure.far))
    return f"| `{figure.name}` | {slowest.name} | {slowest.ms:.0f} | {cpu:.1f} | {drags} |"


def main(numbers: list[str]) -> None:
    with running_lab() as lab:
        # A long page takes longer to paint, whatever is on it.
        alone, base = time_baselines(lab, []), time_baselines(lab, [LESSONS[5].name])
        print("| Baseline | Alone, ms | In a lesson, ms | CPU ms |\n|---|--:|--:|--:|")
        for name, control in base.items():
            print(
                f"| {name.replace('_', ' ')} | {alone[name].ms:.0f} | {control.ms:.0f} | {control.cpu:.1f} |"
            )
        print("\n| Figure | Slowest control | ms | CPU ms | Drag | Drag, delayed | Slide | Slide, delayed |")
        print("|---|---|--:|--:|--:|--:|--:|--:|")
        lessons = [time_lesson(lab, path.name) for path in LESSONS if not numbers or path.name[:2] in numbers]
        growth = memory_growth(lab)
    figures = [figure for found, _ in lessons for figure in found]
    typical, worst = median(f.slowest.ms for f in figures), max(f.slowest.ms for f in figures)
    cpu = median(max(control.cpu for control in f.controls) for f in figures)

    def sooner(name: str) -> str:
        return f"{base[name].ms / typical:.2f}× (worst {base[name].ms / worst:.2f}×)"

    def rates(sliders: bool, delayed: bool) -> str:
        each = [[d.rate for d in (f.far if delayed else f.near) if d.slider == sliders] for f in figures]
        slowest = [min(found) for found in each if found]
        return f"{median(slowest):.0f} (worst {min(slowest):.0f})"

    rows = {
        "Slider, pictures a second | 50": rates(sliders=True, delayed=False),
        "Slider, delayed | 40": rates(sliders=True, delayed=True),
        "Drag, pictures a second | 50": rates(sliders=False, delayed=False),
        "Drag, delayed | 40": rates(sliders=False, delayed=True),
        "Sooner than `interact` | 4×": sooner("interact"),
        "Sooner than ipympl | 2×": sooner("ipympl"),
        "Sooner than a bare slider | 1×": sooner("bare_slider"),
        "Kernel CPU for an update | 3 ms": f"{cpu:.1f} ms (a bare slider: {base['bare_slider'].cpu:.1f})",
        "Slowest figure to build | 0.3 s": slowest_build(),
        "Largest kernel after a whole lesson | 200 MB": f"{max(size for _, size in lessons):.0f} MB",
        "Kernel running `three_views` | no growth": growth,
    }
    print("\n| Measure | Goal | Result |\n|---|--:|--:|")
    print(*(f"| {measure} | {result} |" for measure, result in rows.items()), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])

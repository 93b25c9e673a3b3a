"""Time `read_table` on large simulated files, as a ratio to pandas: python benchmarks/table_speed.py"""

import io
import time
from collections.abc import Callable

import numpy as np
import pandas as pd

from lsqlib import read_table

ROWS = 1_000_000


def seconds(read: Callable[..., object], *arguments: object, **options: object) -> float:
    began = time.perf_counter()
    read(*arguments, **options)
    return time.perf_counter() - began


def main() -> None:
    x, y = np.random.default_rng(0).normal(size=(2, ROWS)).round(4)
    numbers = pd.DataFrame({"x": x, "y": y})
    files = {
        "Two numbers, a tenth as many rows": (numbers[: ROWS // 10], {}),
        "Two numbers": (numbers, {}),
        "Semicolons and decimal commas": (numbers, {"sep": ";", "decimal": ","}),
        "Spaces": (numbers, {"sep": " "}),
        "Labels and gaps": (numbers.where(numbers < 2).assign(label=[f"S{i}" for i in range(ROWS)]), {}),
        "Dates": (numbers.assign(x=pd.date_range("2020-01-01", periods=ROWS, freq="min")), {}),
    }
    print("| File | Seconds | Times `pandas.read_csv` |\n|---|--:|--:|")
    for name, (table, options) in files.items():
        data = table.to_csv(index=False, **options).encode()
        ours = min(seconds(read_table, data) for _ in range(3))
        peer = min(seconds(pd.read_csv, io.BytesIO(data), **options) for _ in range(3))
        print(f"| {name} | {ours:.2f} | {ours / peer:.0f}× |")


if __name__ == "__main__":
    main()

"""NIST's certified linear regression problems, which are kept outside the project."""

import numpy as np
import pytest

from benchmarks.fit_accuracy import FOLDER, NAMES, Problem, digits, read, without_long_floats
from lsqlib import datasets, fit, solvers

pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="NIST's files are not in ../shared/nist")
platforms = pytest.mark.parametrize("run", [Problem.fit, without_long_floats])


@platforms
@pytest.mark.parametrize("name", NAMES)
def test_fit_matches_the_certified_values(name, run):
    problem = read(name)
    f = run(problem)
    assert digits(f.coef, problem.coef) >= 8
    assert digits(f.stderr, problem.stderr) >= 8
    assert digits(f.r2, problem.r2) >= 11


@platforms
def test_twelve_digits_on_average(run):
    assert np.mean([digits(run(p).coef, p.coef) for p in map(read, NAMES)]) >= 12


@pytest.mark.parametrize("name", NAMES)
def test_exact_solver(name):
    problem = read(name)
    assert digits(solvers.exact(problem.matrix(), problem.y), problem.coef) >= 14


def test_bundled_longley():
    data = datasets.load("longley")
    f = fit(data[list(data.dtype.names[1:])], data["employed"])
    assert digits(f.coef, read("Longley").coef) >= 12

"""The course's pictures. `lessons` has a file for each lesson, and `live` is the engine behind them."""

# ruff: noqa: F401
from .lessons.lesson01 import (
    all_men,
    beat_the_fit,
    cancelling,
    first_look,
    likelihood,
    misses,
    residual_histogram,
    three_lines,
)
from .lessons.lesson02 import bowl_surface, four_squares, line_and_bowl, through_the_means, trough
from .lessons.lesson03 import matrices, plane_in_cloud, same_waist, stacked_equations, two_clues
from .lessons.lesson04 import (
    data_as_arrow,
    four_dimensions,
    mixing_columns,
    nearest_point,
    pythagoras,
    straightening,
    three_views,
)
from .lessons.lesson05 import building_blocks, census, curves, degree_slider, errors_by_degree, overfitting
from .lessons.lesson06 import anscombe, heavy_men, leverage, loss_shapes, point_weights, stars, three_losses
from .lessons.lesson07 import look_alike_columns, solver_contest, valleys, wrong_digits
from .lessons.lesson08 import bands, intervals, race, sampling
from .lessons.lesson09 import circle_and_diamond, paths, penalty_shapes, taming
from .workbench import workbench

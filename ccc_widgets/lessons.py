"""The teaching widgets of the course in `examples/course`. All their data are simulated."""

from ccc_widgets.widgets.lessons.correlation import CorrelationLesson
from ccc_widgets.widgets.lessons.decision import DecisionLesson, RegressionLesson
from ccc_widgets.widgets.lessons.differences import BlandAltmanLesson
from ccc_widgets.widgets.lessons.game import GuessingGame
from ccc_widgets.widgets.lessons.intervals import IntervalLesson
from ccc_widgets.widgets.lessons.outliers import OutlierLesson
from ccc_widgets.widgets.lessons.spread import RangeLesson
from ccc_widgets.widgets.lessons.tails import TailsLesson

__all__ = [
    "BlandAltmanLesson",
    "CorrelationLesson",
    "DecisionLesson",
    "GuessingGame",
    "IntervalLesson",
    "OutlierLesson",
    "RangeLesson",
    "RegressionLesson",
    "TailsLesson",
]

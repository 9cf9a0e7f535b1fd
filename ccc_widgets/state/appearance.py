"""How the points and the two lines look."""

from traitlets import HasTraits

from ccc_widgets.scene import BLUE, GREY, LINE_STYLES, SHAPES, VERMILION
from ccc_widgets.state.traits import Checked, Choice, Number, check_color, check_switch


class Appearance(HasTraits):
    """Traits that change no number."""

    point_color = Checked(BLUE, check_color, "Colour of the points: a CSS name or a hex code.")
    point_size = Number(30.0, 1, 400, "Area of a point in square pixels.")
    point_shape = Choice("circle", SHAPES, "Shape of the points.")
    point_filled = Checked(True, check_switch, "Filled points, or hollow ones.")
    point_opacity = Number(0.65, 0, 1, "Opacity of the points.")

    identity_color = Checked(GREY, check_color, "Colour of the identity line.")
    identity_width = Number(1.5, 0, 10, "Width of the identity line in pixels.")
    identity_style = Choice("dashed", LINE_STYLES, "Line type of the identity line.")

    fit_color = Checked(VERMILION, check_color, "Colour of the fitted line and its band.")
    fit_width = Number(2.0, 0, 10, "Width of the fitted line in pixels.")
    fit_style = Choice("solid", LINE_STYLES, "Line type of the fitted line.")

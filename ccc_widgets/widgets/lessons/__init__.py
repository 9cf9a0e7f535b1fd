"""Teaching widgets, each around one question. `ccc_widgets.lessons` exports them."""

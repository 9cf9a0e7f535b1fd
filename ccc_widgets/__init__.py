"""Do two sets of measurements agree?

Names are resolved on first use, so that a statistic loads no widget library.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

from .stats.bland_altman import bland_altman as bland_altman
from .stats.concordance import concordance as concordance
from .stats.errors import DataError as DataError
from .stats.errors import NotEstimable as NotEstimable
from .stats.estimate import Estimate as Estimate
from .stats.king import king_ccc as king_ccc
from .stats.lin import lin_ccc as lin_ccc
from .stats.line import fit_line as fit_line

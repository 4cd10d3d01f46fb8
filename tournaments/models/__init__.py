from tournaments.models.series import Series
from tournaments.models.sheets import Sheet
from tournaments.models.tournaments import Change, Entrant, RoundTable, Tournament

__all__ = ["Change", "Entrant", "RoundTable", "Series", "Sheet", "Tournament"]

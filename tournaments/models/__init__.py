from tournaments.models.series import Series
from tournaments.models.sheets import Sheet
from tournaments.models.tournaments import Change, DeskAct, Entrant, RoundTable, Tournament

__all__ = ["Change", "DeskAct", "Entrant", "RoundTable", "Series", "Sheet", "Tournament"]

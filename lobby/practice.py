"""The cards of the practice deal."""

from games.engine import Rules, deal_from

# The learner bids first, holds six trumps and an ace, and gets a second lone ten to bury.
_HANDS = "QC QS JH KD 9D 8D AC TS  QH JS TD 7D TC AS KS 9H  QD JD JC KC 9C 9S AH KH"
_TALON = "AD TH"

PRACTICE_DEAL = deal_from(f"{_HANDS} {_TALON}".split(), Rules.PM, forehand=0)

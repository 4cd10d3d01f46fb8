"""The words for the game's named things."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.bots import Level
from games.chat import ChatRefusal
from games.engine.cards import Card
from games.engine.moves import Violation
from games.engine.pules import PuleChange
from games.engine.rules import Bid, Contract, Margin, Stake
from games.engine.scoring import Outcome
from games.engine.seats import BySeat, table_seats
from games.flow.commands import Refusal
from games.flow.events import News
from games.flow.options import Pace
from games.flow.state import Unrated

RANKS = {
    "A": pgettext_lazy("rank", "ace"),
    "T": pgettext_lazy("rank", "ten"),
    "K": pgettext_lazy("rank", "king"),
    "Q": pgettext_lazy("rank", "queen"),
    "J": pgettext_lazy("rank", "jack"),
    "9": pgettext_lazy("rank", "nine"),
    "8": pgettext_lazy("rank", "eight"),
    "7": pgettext_lazy("rank", "seven"),
}
_OF_SUIT = {
    "C": _("%(rank)s of clubs"),
    "S": _("%(rank)s of spades"),
    "H": _("%(rank)s of hearts"),
    "D": _("%(rank)s of diamonds"),
}


def card_name(card: Card) -> str:
    return str(_OF_SUIT[card[1]]) % {"rank": RANKS[card[0]]}


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def whole_rating(thousandths: int) -> int:
    return (thousandths + 500) // 1000


def stake(amounts: Stake) -> str:
    return f"{signed(amounts.win)}/{signed(-amounts.loss)}"


def stakes(wins: Sequence[int], losses: Sequence[int]) -> str:
    """What a bid can bring and cost, each from the least to the most."""
    return str(_("Win: %(win)s. Loss: %(loss)s.")) % {"win": _span(wins), "loss": _span(losses)}


def _span(scores: Sequence[int]) -> str:
    least, most = signed(min(scores, key=abs)), signed(max(scores, key=abs))
    if least == most:
        return least
    return str(_("%(least)s to %(most)s")) % {"least": least, "most": most}


def headline(outcome: Outcome, names: BySeat[str]) -> str:
    """Who won or lost a deal: its declarer, or in galds whoever fared unlike the other two."""
    if outcome.contract is Contract.PASSED:
        return str(CONTRACTS[outcome.contract])
    scores, seat = outcome.scores, outcome.declarer
    if outcome.contract is Contract.RONDO:
        return _rondo_headline(outcome, names)
    if seat is None:
        played = {s: scores[s] for s in table_seats(len(scores)) if s not in outcome.sitting_out}
        seat = next(s for s in played if list(played.values()).count(played[s]) == 1)
    return str(_("%(name)s wins") if scores[seat] > 0 else _("%(name)s loses")) % {
        "name": names[seat]
    }


def _rondo_headline(outcome: Outcome, names: BySeat[str]) -> str:
    points = outcome.trick_points
    losers = [name for name, own in zip(names, points, strict=True) if own == max(points)]
    if len(losers) == len(names):
        return str(_("All are level, so nobody pays"))
    if len(losers) > 1:
        return str(_("%(names)s share the loss")) % {"names": ", ".join(losers)}
    return str(_("%(name)s loses")) % {"name": losers[0]}


def match_headline(names: Sequence[str], places: Sequence[int], viewer: int | None = None) -> str:
    winners = [seat for seat, place in enumerate(places) if place == 1]
    if len(winners) == len(places):
        return str(_("The match is drawn"))
    if winners == [viewer]:
        return str(_("You win the match!"))
    if len(winners) > 1:
        return str(_("First place is shared"))
    return str(_("%(name)s wins the match")) % {"name": names[winners[0]]}


def news_text(news: News, name: str, points: int | None) -> str:
    return str(_NEWS[news]) % {"name": name, "points": signed(points or 0)}


BIDS = {
    Bid.PICK: _("Pick up"),
    Bid.PASS: _("Pass"),
    Bid.ZOLE: _("Zole"),
    Bid.MAZA_ZOLE: _("Mazā zole"),
}

CONTRACTS = {
    Contract.LIELAIS: _("Lielais"),
    Contract.ZOLE: _("Zole"),
    Contract.MAZA_ZOLE: _("Mazā zole"),
    Contract.GALDS: _("Galds"),
    Contract.PASSED: _("All passed"),
    Contract.RONDO: _("Rondo"),
}

MARGINS = {Margin.PLAIN: "", Margin.JANI: _("Jaņi"), Margin.BEZSTIKIS: _("Bezstiķis")}

PULE_CHANGES = {
    PuleChange.NONE: "",
    PuleChange.COMMON_WRITTEN: _("A common pule is written."),
    PuleChange.TWO_WRITTEN: _("Two common pules are written."),
    PuleChange.PERSONAL_WRITTEN: _("The declarer gets a personal pule."),
    PuleChange.OWN_REMOVED: _("The declarer clears their own pule."),
    PuleChange.COMMON_TAKEN: _("The declarer takes a common pule."),
    PuleChange.OTHERS_TAKEN: _("The declarer takes another player's pule."),
}

LEVELS = {
    Level.EASY: pgettext_lazy("computer level", "easy"),
    Level.BASIC: pgettext_lazy("computer level", "basic"),
    Level.STRONG: pgettext_lazy("computer level", "strong"),
}

PACES = {
    Pace.FAST: pgettext_lazy("pace", "Fast"),
    Pace.NORMAL: pgettext_lazy("pace", "Normal"),
    Pace.RELAXED: pgettext_lazy("pace", "Relaxed"),
}

UNRATED = {
    Unrated.COMPUTER: _("a computer is playing"),
    Unrated.GUEST: _("a guest is playing"),
    Unrated.PRIVATE: _("the table is private"),
    Unrated.FRIENDLY: _("the tournament is a friendly one"),
    Unrated.GAP: _("the ratings differ by more than 500"),
}

# By the suit led.
MUST_FOLLOW = {
    "C": _("Clubs were led, and you have one. Queens and jacks are trumps, not clubs."),
    "S": _("Spades were led, and you have one. Queens and jacks are trumps, not spades."),
    "H": _("Hearts were led, and you have one. Queens and jacks are trumps, not hearts."),
    "D": _("A trump was led, so play a trump: a queen, a jack or a diamond."),
}

VIOLATIONS = {
    Violation.DEAL_OVER: _("This deal is already over."),
    Violation.OUT_OF_TURN: _("It is not your turn."),
    Violation.WRONG_PHASE: _("That cannot be done at this point of the deal."),
    Violation.BID_NOT_ALLOWED: _("This table does not allow that bid."),
    Violation.ONLY_ZOLE_OVERCALLS: _("Only zole may be bid over a mazā zole."),
    Violation.NOT_IN_HAND: _("You do not hold that card."),
    Violation.MUST_FOLLOW: _("You must follow the suit that was led."),
    Violation.ONLY_DECLARER_CONCEDES: _("Only the declarer may concede."),
}

REFUSALS = {
    Refusal.STALE: _("The game has moved on, so that click changed nothing."),
    Refusal.NOT_NOW: _("That cannot be done right now."),
    Refusal.NOT_SEATED: _("You are not seated at this table."),
    Refusal.ALREADY_SEATED: _("You already have a seat. Leave that table first."),
    Refusal.SITTING_OUT: _("You are the dealer, and sit this deal out."),
    Refusal.RESERVED: _("The free seats at that table are kept for other players."),
    Refusal.TABLE_FULL: _("All the seats at that table are already taken."),
    Refusal.TABLE_CLOSED: _("That table has closed."),
    Refusal.DEAL_IN_PROGRESS: _("The bidding is over, so this deal must be played out."),
    Refusal.TOO_OFTEN: _("You have done that too often. Try again in a few minutes."),
    Refusal.BANNED: _("You are banned from play for now."),
    Refusal.IGNORED: _("You cannot sit there: you and a player at that table are kept apart."),
    Refusal.GUEST: _("Guests play with the computer. Sign up to play with people."),
}

CHAT_REFUSALS = {
    ChatRefusal.TOO_LONG: _("A chat line can have 300 characters at most."),
    ChatRefusal.TOO_FAST: _("Not so fast: five lines in ten seconds at most."),
    ChatRefusal.MUTED: _("You cannot write in the chat for now."),
    ChatRefusal.GUEST: _("Sign up to write in the chat."),
    ChatRefusal.SPECTATOR: _("Spectators can write between deals."),
    ChatRefusal.SITTING_OUT: _("As the dealer, you can write when this deal is over."),
    ChatRefusal.NOT_SEATED: _("Only the players can write here."),
}

# Sent and stored in English, and read in the reader's language. None says anything about the play.
PHRASES = {
    "Hello!": _("Hello!"),
    "Good luck!": _("Good luck!"),
    "Thanks for the game!": _("Thanks for the game!"),
}

OPPONENT_IS_SLOW = _("The server is busy, so your opponent needs a little longer.")
TOO_MANY_GUESSES = _("Too many wrong table codes. Try again in ten minutes.")

_NEWS = {
    News.SAT: _("%(name)s sits down."),
    News.LEFT: _("%(name)s leaves the table."),
    News.QUIT: _("%(name)s leaves in mid-deal. A stand-in finishes it."),
    News.LAST_DEAL: _("%(name)s calls the last deal."),
    News.STAYS: _("%(name)s will play on after all."),
    News.MISSED: _("%(name)s is out of time, so a stand-in moves."),
    News.AWAY: _("%(name)s is away. A stand-in plays meanwhile."),
    News.BACK: _("%(name)s is back."),
    News.PICKED: _("%(name)s picks up the talon."),
    News.ZOLE: _("%(name)s plays zole."),
    News.MAZA_ZOLE: _("%(name)s plays mazā zole."),
    News.GALDS: _("All pass, so galds is played."),
    News.RONDO: _("All pass, so a rondo is played."),
    News.BID_MAZA_ZOLE: _("%(name)s bids mazā zole."),
    News.OVERCALLED: _("%(name)s overcalls the mazā zole, and plays zole."),
    News.PASSED: _("All pass."),
    News.PULE: _("All pass, and a pule is written."),
    News.TWO_PULES: _("All pass, and two pules are written."),
    News.CONCEDED: _("%(name)s throws in the cards."),
    News.CLAIMED: _("%(name)s shows the cards and takes the remaining tricks."),
    News.WON: _("%(name)s wins (%(points)s)."),
    News.LOST: _("%(name)s loses (%(points)s)."),
    News.VOIDED: _("The deal is void."),
    News.MATCH_WON: _("%(name)s takes first place in the match (%(points)s)."),
    News.SESSION_ENDED: _("The session is over."),
}

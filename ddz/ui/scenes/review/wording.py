"""The coach's findings in the player's language."""

from collections.abc import Sequence

from ddz.ai.coach.findings import Reason, Why
from ddz.rules.cards import BLACK_JOKER, RED_JOKER, symbol_of
from ddz.ui.i18n import _, ngettext
from ddz.ui.table.seats import Player
from ddz.words import N_

_JOKERS = {BLACK_JOKER: N_("black joker"), RED_JOKER: N_("red joker")}


def percent(chance: float) -> str:
    """An estimate is never shown as a certainty."""
    return f"{min(max(round(100 * chance), 1), 99)}%"


def sentence(reason: Reason, players: Sequence[Player]) -> str:
    card = _(_JOKERS[reason.card]) if reason.card in _JOKERS else symbol_of(reason.card)
    return _template(reason).format(name=players[reason.seat].name, card=card, n=reason.number, more=reason.instead_of)


def _template(reason: Reason) -> str:
    return {
        Why.GOES_OUT: _("This plays all your cards at once."),
        Why.LAST_CARD: _("{name} had one card left, and might have gone out on the single you played."),
        Why.PROVED: _("With best play this wins, however the unseen cards lie. Your move could lose."),
        Why.FEEDS_PARTNER: _("Your partner {name} was next, with one card left: this may let them go out."),
        Why.PARTNERS_PLAY: _("The play on the table was from your partner, {name}."),
        Why.NEARLY_OUT: ngettext(
            "{name} had only {n} card left, and you let that play go.",
            "{name} had only {n} cards left, and you let that play go.",
            reason.number,
        ),
        Why.BREAKS_BOMB: _("Your move gave up a bomb. This keeps it whole."),
        Why.SAVES_BOMB: _("This saves your bomb for later."),
        Why.FEWER_PLAYS: ngettext(
            "This leaves you {n} play to go out, not {more}.",
            "This leaves you {n} plays to go out, not {more}.",
            reason.number,
        ),
        Why.UNBEATABLE: _("Nobody could have beaten this."),
        Why.SAVES_HIGH_CARD: _("This saves your {card} for later."),
        Why.MEASURED: _("The coach tried both moves {n} times, and this did better."),
    }[reason.why]

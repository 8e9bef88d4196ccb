"""Dou Dizhu in the rule book."""

from ddz.referee.description import AIM, SCORING, TAKING_TURNS, THE_DEAL, TURN_RULES, Section
from ddz.referee.options import Options
from ddz.words import N_


def sections(options: Options) -> list[Section]:
    bidding, doubling = options["bidding"], options["doubling"]
    return [
        Section(
            AIM,
            N_("One player is the landlord, and the other two are peasants who play together."),
            N_("The first to run out of cards wins: the landlord alone, or both peasants."),
        ),
        Section(
            THE_DEAL,
            N_("Each player gets 17 cards. The landlord takes the other three, shows them, and leads."),
            bool(options["no_shuffle"])
            and N_("The last deal's cards are gathered and cut but not shuffled, so bombs are common."),
            bool(options["show_hand"])
            and N_("You may play face up: ×5 before the deal, or ×2 as the landlord. Only the largest counts."),
        ),
        Section(
            N_("Choosing the landlord"),
            bidding == "rob"
            and N_("Each player calls or declines. A call after the first is a rob, and doubles the stake."),
            bidding == "rob"
            and N_("After a rob the first caller may rob back. The last to call or rob is the landlord."),
            bidding == "points"
            and N_("Each player declines or bids 1, 2 or 3, above the last bid. A 3 ends the bidding."),
            bidding == "points" and N_("The highest bidder is the landlord, and the bid is the base."),
            bidding == "random" and N_("The landlord is drawn at random, and the base is 1."),
            bidding != "random"
            and N_("If all decline, the cards are dealt again. The fourth time, the first speaker is the landlord."),
            doubling != "off"
            and N_("Then each peasant may double their own stake, without knowing the other's choice."),
            doubling == "open" and N_("The landlord may then double both stakes."),
            doubling == "competition" and N_("If a peasant doubled, the landlord may redouble against those who did."),
        ),
        Section(
            TAKING_TURNS,
            *TURN_RULES,
            N_("An answer has the same kind and length, and is higher. What a play carries never counts."),
            not options["loose_kickers"] and N_("A play may not carry a card of its own ranks, nor both jokers."),
            bool(options["loose_kickers"])
            and N_("Any cards may be carried. If your lead can be read as several kinds, you choose."),
        ),
        Section(
            SCORING,
            N_("Each peasant settles with the landlord: the base, doubled for each bomb and rocket."),
            N_("A spring doubles it again: no peasant played a card, or the landlord played only once."),
            bool(options["cap"]) and N_("One peasant never wins or loses more than the cap in a deal."),
        ),
    ]

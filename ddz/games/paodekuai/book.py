"""Pao De Kuai in the rule book."""

from ddz.referee.description import AIM, SCORING, TAKING_TURNS, THE_DEAL, TURN_RULES, Section
from ddz.referee.options import Options
from ddz.words import N_


def sections(options: Options) -> list[Section]:
    first_lead, full_deck = options["first_lead"], options["hand_size"] == 16
    return [
        Section(AIM, N_("Everyone plays for themselves, and the first to run out of cards wins.")),
        Section(
            THE_DEAL,
            full_deck and N_("Each player gets 16 cards. The deck has no jokers, three aces and one 2."),
            not full_deck and N_("Each player gets 15 cards. The deck has no jokers, three kings, one ace and one 2."),
            options["seats"] == 2 and N_("The third hand stays face down."),
            first_lead == "spade_3" and N_("The holder of ♠3 leads."),
            first_lead == "winner" and N_("The last winner leads. In the first deal, the holder of ♠3 does."),
            first_lead == "random" and N_("The first leader is drawn at random."),
            first_lead != "random"
            and options["seats"] == 2
            and N_("If nobody holds ♠3, the lowest card dealt stands in for it."),
            first_lead != "random"
            and bool(options["must_play_spade_3"])
            and N_("A lead earned by ♠3 must contain it."),
        ),
        Section(
            TAKING_TURNS,
            *TURN_RULES,
            N_("An answer has the same kind and length, and is higher. What a play carries never counts."),
            bool(options["must_beat"])
            and N_("If you can beat the table you must, even with a bomb. If you cannot, you pass automatically."),
            N_("Only your last play may carry too few cards, or none."),
            options["last_card"] == "highest"
            and N_("While the next player holds one card, a single must be the highest card in your hand."),
            bool(options["ace_bomb"]) and N_("Three aces alone are the highest bomb."),
        ),
        Section(
            SCORING,
            N_("Each loser pays the winner 1 for each card left. One card left is free."),
            N_("A loser who played no card is shut out, and pays double."),
            N_("A bomb that nobody beats takes 10 from each other player."),
            options["last_card"] == "pays"
            and N_("If the next player goes out on your single while you held a higher card, you pay for both losers."),
        ),
    ]

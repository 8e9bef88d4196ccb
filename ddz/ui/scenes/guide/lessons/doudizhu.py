"""The learner robs to be the landlord, and wins with a bomb and the rocket."""

from ddz.ui.scenes.guide.lesson import PASS, Ask, Lesson, Part, Tell
from ddz.words import N_

LESSON = Lesson(
    "doudizhu",
    hands=("345556789JJJQQQ2B", "3356677788TTKKA22", "34446899TTJKKAAA2"),
    steps=(
        Tell(
            N_(
                "Welcome! In Dou Dizhu one landlord plays against two peasants. "
                "Whoever runs out of cards first wins for their side."
            )
        ),
        Tell(
            N_(
                "Your highest cards are on the left: jokers, then 2, A, K and down to 3. "
                "Yes, a 2 beats an ace! Suits do not matter."
            ),
            points_at=(Part.HAND,),
        ),
        Ask(
            N_(
                "The landlord plays alone, but takes these three extra cards, the kitty. "
                "Your hand is strong, so click Call."
            ),
            "call",
            replies=("call", PASS),
            points_at=(Part.KITTY,),
        ),
        Ask(
            N_(
                "Someone else wants it, and robbed you. Each rob doubles the stakes. "
                "You called first, so you have the last word: Rob!"
            ),
            "call",
            points_at=(Part.STAKES,),
        ),
        Ask(
            N_("You are the landlord, and you lead. Get rid of a low card: click the 3, then click Play."),
            "3",
            replies=("5", "K"),
            points_at=(0,),
        ),
        Ask(
            N_(
                "In turn, each player beats the last play with a higher one of the same kind, or passes. "
                "Beat the king with your 2."
            ),
            "2",
            replies=(PASS, PASS),
            points_at=(Part.PLAY_TO_BEAT,),
        ),
        Ask(
            N_(
                "Both passed, so you lead anything you like. "
                "Five or more in a row, up to the ace, are a straight. Drag from the 8 to the 4 and play it."
            ),
            "45678",
            replies=(PASS, PASS),
        ),
        Ask(
            N_("Two of a rank are a pair. Pick both nines, and this time right-click anywhere to play them."),
            "99",
            replies=("TT", PASS),
        ),
        Tell(
            N_("The peasants are partners: if either runs out, both win. So one seldom beats the other's play."),
            points_at=(1, 2),
        ),
        Ask(
            N_("You never have to beat a play. Keep your jacks and queens together: click Pass, or press Space."),
            PASS,
            replies=("667788", PASS),
        ),
        Ask(
            N_(
                "Three or more pairs in a row are a pair run. "
                "You have none, but four of a rank are a bomb, which beats any ordinary play. Play your queens!"
            ),
            "QQQQ",
            replies=(PASS, PASS),
            points_at=(Part.PLAY_TO_BEAT,),
        ),
        Tell(
            N_(
                "Every bomb doubles the multiplier. "
                "Beside it, the counter shows how many of each rank the others still hold."
            ),
            points_at=(Part.STAKES, Part.COUNTER),
        ),
        Ask(
            N_(
                "A triple may carry one card or a pair. "
                "Whenever you are unsure, click Hint or press H, and it picks the cards. Try it, then play."
            ),
            "JJJ55",
            replies=(PASS, "AAA99"),
            points_at=(Part.HINT,),
        ),
        Ask(
            N_(
                "Both jokers are the rocket, which beats everything. "
                "Keys pick cards too: type B and R, then press Enter."
            ),
            "BR",
        ),
        Tell(
            N_(
                "You won, and both peasants pay you! "
                "The rule book has the few plays you have not met, such as the plane."
            )
        ),
    ),
)

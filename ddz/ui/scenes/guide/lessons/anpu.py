"""The learner is the little boss, and finds out late that the rival on the left is a partner."""

from ddz.ui.scenes.guide.lesson import PASS, Ask, Lesson, Part, Tell
from ddz.words import N_

LESSON = Lesson(
    "anpu",
    hands=(
        "4d 5c 6h 7s 8d Jc Js Qd Qh Qs Kd Ks As",
        "4s 5s 6d 7d 8h 9s Ts Jd Ah 2d 2h 3c 3h",
        "4h 5d 5h 6s 7h 8c 9d Td Th Ad 2c 2s 3d",
        "4c 6c 7c 8s 9c 9h Tc Jh Qc Kc Kh Ac 3s",
    ),
    steps=(
        Tell(
            N_(
                "Welcome! In Anpu two bosses play against two peasants, and the sides are secret. "
                "Get your whole side out of cards first."
            )
        ),
        Tell(
            N_(
                "Here 3 is the highest rank, then 2, A, K and down to 4. "
                "Between equal ranks the suit decides: ♠ beats ♥ beats ♣ beats ♦."
            ),
            points_at=(Part.HAND,),
        ),
        Tell(
            N_(
                "You hold ♠A, so you are the little boss. "
                "Your partner, the big boss, holds ♠3. Who is it? Nobody knows yet."
            ),
            points_at=("As",),
        ),
        Ask(
            N_(
                "♦4 leads, and must be in the first play. Five in a row are a straight. "
                "Drag from the 8 to the 4, then click Play."
            ),
            "4d 5c 6h 7s 8d",
            replies=("6d 7d 8h 9s Ts", PASS, "8s 9h Tc Jh Qc"),
        ),
        Ask(
            N_(
                "Only a higher play of the same kind beats a play, and there are no bombs. "
                "You have no straight left, so click Can't beat."
            ),
            PASS,
            replies=(PASS, PASS, "Kc Kh"),
            points_at=(Part.PLAY_TO_BEAT,),
        ),
        Ask(
            N_(
                "A pair counts as its higher card, so your kings with the ♠ beat those with the ♥. "
                "Click a king, then right-click to play."
            ),
            "Kd Ks",
            replies=(PASS, PASS, PASS),
            points_at=(Part.PLAY_TO_BEAT,),
        ),
        Ask(
            N_(
                "All passed, so you lead. Playing ♠A shows everyone who you are. "
                "Keys pick cards too: type A, then press Enter."
            ),
            "As",
            replies=("2d", PASS, "3s"),
        ),
        Ask(
            N_(
                "There is ♠3: this is your partner! Now everyone's side is shown. "
                "Leave the lead to your partner, and press Space to pass."
            ),
            PASS,
            replies=(PASS, PASS, "4c 6c 7c 9c Ac"),
            points_at=(3,),
        ),
        Ask(
            N_(
                "Your partner is out first, with a flush: five of a suit. "
                "Play goes on until a whole side is out. Pass once more."
            ),
            PASS,
            replies=(PASS, PASS),
            points_at=(Part.PLAY_TO_BEAT,),
        ),
        Tell(
            N_(
                "Nobody beat that last play, so the lead comes to the next seat: "
                "you. The counter shows which cards the others still hold."
            ),
            points_at=(Part.COUNTER,),
        ),
        Ask(
            N_(
                "A triple and a pair are a full house. "
                "Four with one and the straight flush are plays too. Click Hint, or press H, and play it!"
            ),
            "Qd Qh Qs Jc Js",
            points_at=(Part.HINT,),
        ),
        Tell(
            N_(
                "Your side is out first and second, and wins! Before the next deal the losers pay tribute: "
                "they swap their best cards for your spare ones."
            )
        ),
    ),
)

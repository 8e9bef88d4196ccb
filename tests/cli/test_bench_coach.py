import pytest

from ddz.cli.bench.coach import Forecast, calibration, measure


def test_calibration_compares_each_tenth_with_what_happened():
    said = [(0.25, won) for won in (True, False, False, False)] + [(1.0, won) for won in (True, True, True, False)]
    figures = calibration([Forecast(object(), chance, won) for chance, won in said])
    assert figures["20-30 %"] == "+0.000 ± 0.217 of 4"
    assert figures["90-100 %"].startswith("-0.250")
    assert figures["worst_tenth"] == 0.25
    assert figures["brier_below_base"] == pytest.approx(1 - (0.75 + 1) / 8 / 0.25)


def test_the_smallest_run_gives_every_kind_of_figure():
    figures = measure(master_deals=1, expert_deals=2, turn_share=0.3, games=["paodekuai"])
    assert "master_flagged" in figures["all"]
    assert figures["chances_in_expert_deals"]["brier_below_base"] == figures["paodekuai"]["brier_below_base"]

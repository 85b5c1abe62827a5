from xml.etree import ElementTree

from bench.driver.chart import svg
from bench.driver.table import Row, markdown


def cells(rows):
    return [cell.strip() for cell in markdown(rows).splitlines()[2].split("|")[1:-1]]


def test_group_gives_the_ratio_of_totals_and_names_its_worst_input():
    rows = [
        Row("decode", "real", "fast", "peer", ours=1, theirs=28, at_least=10),
        Row("decode", "real", "slow", "peer", ours=2, theirs=8, at_least=10),
    ]
    assert cells(rows)[6:] == ["12.00", "10 times better", "1 of 2", "worst 4.00: slow"]


def test_target_for_a_total_also_has_one_for_each_input():
    def met(*peer_times):
        targets = {"at_least": 5, "each_at_least": 2}
        return cells([Row("diff", "real", "a", "peer", 1, time, **targets) for time in peer_times])[
            8
        ]

    assert [met(9, 2), met(20, 1), met(4, 4)] == ["yes", "no", "no"]


def test_ceiling_divides_ours_by_theirs():
    row = Row("merge", "real", "a", "diff", ours=5, theirs=1, at_most=4)
    assert cells([row])[6:9] == ["5.00", "at most 4 times", "no"]


def test_chart_draws_bars_to_scale():
    row = Row("diff binary, 100 edits", "a & b", "a", "peer", ours=1, theirs=4)
    bars = ElementTree.fromstring(svg([row])).findall("{*}rect")
    ours, theirs = (float(bar.get("width")) for bar in bars)
    assert theirs == 4 * ours

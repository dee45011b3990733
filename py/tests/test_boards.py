"""Several boards and the saw."""

import tilewright as tw


def test_a_table_of_parts_becomes_a_proved_plan_to_print(tmp_path):
    parts = tmp_path / "parts.csv"
    parts.write_text("name;length;width;qty\nside;900;950;5\n")
    plan = tw.fit(board="2000x1000mm", kerf=3, parts=parts, certificate=True)
    assert (plan.status, plan.value, plan.boards) == ("optimal", 3, ("board",) * 3)
    assert (
        {placement.board for placement in plan.placements}
        == {cut.board for cut in plan.cuts}
        == {0, 1, 2}
    )
    assert tw.verify(plan).proved
    plan.save(tmp_path / "plan.pdf")
    plan.save(tmp_path / "plan.cuts.csv")
    assert (tmp_path / "plan.pdf").read_bytes().startswith(b"%PDF")
    assert len((tmp_path / "plan.cuts.csv").read_text().splitlines()) == 1 + len(plan.cuts)


def test_the_cheapest_of_several_kinds_is_taken():
    boards = [
        {"name": "whole", "size": "10x10", "cost": 5},
        {"name": "offcut", "size": "5x10", "count": 1, "cost": 0},
    ]
    plan = tw.fit(boards=boards, pieces=["5x5:6"])
    assert (plan.value, sorted(plan.boards)) == (5, ["offcut", "whole"])

import tilewright as tw

CARGO = [
    {"name": "books", "size": "40x40x30", "count": 6, "weight": 22},
    {"name": "lamps", "size": "40x40x30", "count": 6, "weight": 1.5, "max_load": 0, "up": [3]},
]


def test_a_load_tells_its_weight_and_what_it_left_out():
    answer = tw.pack(board="120x80x160cm", pieces=CARGO, max_weight=100)
    assert (answer.status, answer.weight, answer.left_out) == ("optimal", 97, {"books": 2})
    assert answer.center_of_gravity[2] < 20
    assert "It stands" in str(tw.verify(answer.puzzle, answer))


def test_each_of_several_pallets_has_its_own_weight():
    answer = tw.fit(board="120x80x160cm", pieces=CARGO, max_weight=75, support=100)
    assert len(answer.loads) == 2
    assert sum(load.weight for load in answer.loads) == answer.weight == 141

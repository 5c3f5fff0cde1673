from grader.outcomes import explored, in_memory
from simulator import Budget, Program


def ticks(count):
    return Program({"main.js": f"for (let i = 0; i < {count}; i++) process.nextTick(() => {{}});"})


def test_the_cache_is_bounded_by_the_size_of_its_runs(monkeypatch):
    in_memory.clear()
    monkeypatch.setattr(in_memory, "_capacity", 1 << 20)
    small = explored(ticks(1), Budget())
    assert explored(ticks(5000), Budget()) is not explored(ticks(5000), Budget())
    assert explored(ticks(1), Budget()) is small
    for count in range(300, 310):
        explored(ticks(count), Budget())
        assert in_memory._size <= 1 << 20
    assert explored(ticks(1), Budget()) is not small

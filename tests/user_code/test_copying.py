from functools import cache, partial

from touche_widget.user_code.copying import copy_function, functions_used_by

STEP = 1


def step():
    return STEP


@cache
def ways(number):
    return step() if number < 2 else ways(number - 1) + ways(number - 2)


def twice(number):
    return 2 * ways(number)


def test_a_name_means_something_else_in_every_helper_and_the_original_stays():
    assert twice(5) == 16
    assert copy_function(twice, {"STEP": 10})(5) == 160
    assert copy_function(partial(ways, 5), {"step": lambda: 3})() == 24
    assert twice(5) == 16


def test_a_cached_function_stays_cached():
    twin = copy_function(ways, {})
    twin(20)
    assert twin.cache_info().misses == 21


def test_closures_go_on_sharing_their_variables():
    total = 0

    def add():
        nonlocal total
        total += 1

    def added():
        add()
        return total

    assert (copy_function(added, {})(), total) == (1, 0)


def test_helpers_are_found_through_a_cache():
    assert [function.__name__ for function in functions_used_by(twice)] == ["twice", "ways", "step"]

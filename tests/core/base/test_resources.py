from m3.base.resources import Resources


def test_only_what_is_new_is_analysed_and_in_one_batch(tmp_path):
    batches = []

    def doubling(_, numbers):
        batches.append(numbers)
        return [2 * number for number in numbers]

    resources = Resources(tmp_path)
    resources.analyse(doubling, [number for number in range(200) if number % 10])
    assert resources.analyse(doubling, range(200), step="Doubling") == [*range(0, 400, 2)]
    assert batches[1:] == [[*range(0, 200, 10)]]

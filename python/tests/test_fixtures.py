"""The package gives the answers that the library, the command and JavaScript are held to."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

import mnk

LINES = (Path(__file__).parents[2] / "fixtures/answers.jsonl").read_text().splitlines()


def answer(call, input, options, to=None):
    if call == "judge":
        return mnk.judge(input, **options)
    (record,) = mnk.read(input, **options)
    if call == "solve":
        return mnk.solve(record.replay(), shortest=True)
    if call == "best":
        return mnk.Engine().best(record.replay(), nodes=50_000)
    return SimpleNamespace(text=mnk.write(record, to))


def part(found, expected):
    if isinstance(expected, dict):
        return {key: part(getattr(found, key), value) for key, value in expected.items()}
    return json.loads(json.dumps(found))


@pytest.mark.parametrize("line", LINES, ids=range(1, len(LINES) + 1))
def test_the_shared_answers(line):
    case = json.loads(line)
    expected = case.pop("expect")
    assert part(answer(**case), expected) == expected

"""A few of the fuzzer's cases. `tools/fuzz.py` runs thousands."""

from tools.fuzz import readers, try_case


def test_every_reader_refuses_or_uses_its_damaged_files(tmp_path):
    outcomes = {
        try_case(reader, number, tmp_path / f"{name} é {number}")
        for name, reader in readers(tmp_path).items()
        for number in range(2)
    }
    assert outcomes == {"refused", "used"}

from wekatwin.locks import locked


def test_a_lock_has_one_holder_at_a_time(tmp_path):
    with locked(tmp_path / "lock") as first, locked(tmp_path / "lock", patience=0.05) as second:
        assert (first, second) == (True, False)
    with locked(tmp_path / "lock") as later:
        assert later

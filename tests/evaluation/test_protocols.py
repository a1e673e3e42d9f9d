import pytest

import wekatwin as wt


@pytest.mark.parametrize(("share", "percent"), [(0.8, "80"), (0.66, "66"), (0.07, "7")])
def test_a_split_given_as_a_share_is_refused_naming_the_percentage(share, percent):
    with pytest.raises(wt.DataError, match=rf"give {percent}\.$"):
        wt.evaluate("J48", "diabetes", split=share)


@pytest.mark.parametrize("command", ["evaluate", "compare"])
def test_a_split_that_leaves_nothing_to_test_is_refused(wekatwin, command):
    code, out, err = wekatwin(command, "labor", "--scheme", "J48", "--split", 99.9)
    assert code == 2 and "leaves none to test on" in err and "identical" not in out

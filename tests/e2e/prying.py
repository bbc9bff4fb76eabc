"""What a site that runs pages/prying.js must not learn, in either browser."""

RENAMED = "развод"
TYPED = "miscarriage"
PRY = f"pry(['{RENAMED}', '{TYPED}'])"


def assert_nothing_learnt(learnt):
    assert "<m3-stub" in learnt["text"]
    assert "<iframe" in learnt["text"]
    for secret in (RENAMED, TYPED, "-extension://"):
        assert secret not in learnt["text"]
    assert learnt["fonts"] == []
    assert len(learnt["widths"]) == 1

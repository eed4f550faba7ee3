import json

from tools import frame_rate


def test_frames_are_timed_from_each_viewpoint_while_the_city_runs(opengl, capsys, monkeypatch):
    monkeypatch.setattr(frame_rate, "SETTLING_S", 0)
    frame_rate.main(["two-blocks", "--pedestrians", "0", "--size", "160x90", "--seconds", "0.4"])
    _, *views = map(json.loads, capsys.readouterr().out.splitlines())
    assert [view["view"] for view in views] == ["opening", "street", "whole city"]
    assert all(0 < view["median_frame_ms"] <= view["longest_frame_ms"] for view in views)
    assert all(0 < view["on_street"] <= 8 for view in views)
    assert all(view["triangles"] > 5000 for view in views)
    assert any(view["simulated_seconds_a_second"] > 0 for view in views)

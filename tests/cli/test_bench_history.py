from ddz.cli.bench import history


def test_the_benchmark_drives_the_real_scene_in_a_folder_of_its_own(data_folder, monkeypatch):
    monkeypatch.setattr(history, "_DIFFERENT_DEALS", 4)
    figures = history.measure(deals=50)
    assert figures["deals"] == 50
    assert {"first_open_ms", "statistics_ms", "filter_slowest_ms"} < figures.keys()
    assert list(data_folder.iterdir()) == []

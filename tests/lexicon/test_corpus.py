from lexicon.build.corpus import count_package


def test_a_package_is_counted_without_its_repeats_escapes_and_vendored_code(tmp_path):
    source = (
        "# Closes the open file at once\n// \\returns the size of the file\nmaxSize = max_size + maxSize\n"
    )
    (tmp_path / "vendor").mkdir()
    for name in ("a.py", "b.py", "vendor/c.py", "image.png"):
        (tmp_path / name).write_text(source)
    counts = count_package(tmp_path)
    assert (counts.prose["Closes"], counts.prose["file"], counts.prose["eturns"]) == (1, 2, 0)
    assert counts.code == {"max": 4, "size": 4}
    assert (counts.pairs["open file"], counts.pairs["max size"], counts.pairs["once the"]) == (1, 2, 0)

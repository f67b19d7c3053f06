import gzip

from sictransit.static_files import compressed_copy


def test_the_compressed_copy_follows_an_edit_and_is_not_used_once_damaged(tmp_path):
    (source := tmp_path / "static").mkdir()
    for text in ("old " * 100, "new " * 100):
        (source / "a.js").write_text(text)
        copy = compressed_copy(source, tmp_path / "cache")
        assert gzip.decompress((copy / "a.js.gz").read_bytes()).decode() == text
    assert compressed_copy(source, tmp_path / "cache") == copy and len(list(source.iterdir())) == 1
    (copy / "a.js").unlink()
    assert compressed_copy(source, tmp_path / "cache") == source

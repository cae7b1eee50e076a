"""What differs between machines: the cache's folder, Python's version, and Windows."""

from sapsim.compiler import jit, kernel_cache


def doubled(number):
    return 2 * number


def test_a_kernel_runs_with_one_message_if_it_cannot_be_kept(tmp_path, monkeypatch, capsys):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SAPSIM_CACHE", str(tmp_path / "file" / "cache"))
    assert jit.compile_kernel(doubled, "int64(int64)", [])(21) == 42
    (message,) = capsys.readouterr().err.splitlines()
    assert str(kernel_cache.cache_folder()) in message and "Set SAPSIM_CACHE" in message

import pytest


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Puts a file in the folder `words` of a drive that is the working directory."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words").mkdir()

    def save(content, name="pets.txt"):
        path = tmp_path / "words" / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(path)

    return save

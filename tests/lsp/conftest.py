import pytest

from tests.lsp.client import Client


@pytest.fixture
def home(tmp_path):
    (folder := tmp_path / "home").mkdir()
    return folder


@pytest.fixture
def root(tmp_path):
    (folder := tmp_path / "project").mkdir()
    return folder


@pytest.fixture
def launch(home):
    """Starts a server, which the test then initializes."""
    clients = []

    def launch(**options):
        clients.append(Client(home, **options))
        return clients[-1]

    yield launch
    for client in clients:
        client.stop()


@pytest.fixture
def client(launch, root):
    """A plain editor with one folder. Its server must have logged no fault."""
    yield (client := launch().initialize(root))
    assert "Traceback" not in client.log.read_text()


@pytest.fixture
def glossary(root):
    """A workspace with two terms of its own, and a typo."""
    places = ["north", "south", "east", "west", "middle", "upper"]
    verbs = ["starts", "stops", "moves", "holds", "feeds", "checks"]
    for place, verb in zip(places, verbs, strict=True):
        text = f"The {place} zorbix {verb} a quuxel.\n\nEach quuxel {verb} its {place} zorbix today.\n"
        (root / f"{place}.md").write_text(text)
    (root / "typo.md").write_text("We recieve it.\n")
    return root

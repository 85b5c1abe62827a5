import gzip
import json
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote

import pytest
from apps.server.serving import Server, add_test, car, golden_of, goldendiff, item, model

CAR = model(car())
POSTED = b"#goldendiff 1 scriptable\nModel Car\nPart Car.Body\n  Anchored: true\n"
LOOSE = POSTED.replace(b"true", b"false")


@pytest.fixture
def suite(tmp_path):
    add_test(tmp_path / "suite/cars/car.rbxmx", CAR, ["#+unit: Car.Body", "#-unit: Car.Wing"])
    return tmp_path / "suite"


@pytest.fixture
def tests(tmp_path):
    (tmp_path / "studio/content").mkdir(parents=True)
    return tmp_path / "studio/content/tests"


@pytest.fixture
def server(suite, tests):
    with Server(suite, "--studio", tests.parent.parent, "--max-body", "1") as running:
        yield running


def tree(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }


def error_of(answer):
    assert answer[0] == "ERROR", answer
    return answer[1]


def test_ping_and_requests_that_it_does_not_know(server):
    assert server.ask("/ping") == ("OK", "")
    assert "GET /nope" in error_of(server.ask("/nope"))
    assert "GET /diff" in error_of(server.ask("/diff"))
    assert "POST /sync" in error_of(server.ask("/sync", b"x"))
    assert "DELETE /list" in error_of(server.ask("/list", method="DELETE"))
    error_of(server.ask("/" + "a" * 5000, b"x"))
    error_of(server.ask("/" + "a" * 9000))


def test_list_gives_units_with_their_ancestors(server, suite):
    add_test(suite / "B.RBXMX", "#+unit: Car\n" + CAR)
    (suite / ".hidden.rbxm").write_text("")
    (suite / "notes.txt").write_text("")
    kind, body = server.ask("/list")
    assert kind == "LIST"
    assert [(entry["Path"], entry["Units"]) for entry in json.loads(body)] == [
        ("B.RBXMX", [{"Expected": True, "Path": ["Car"]}]),
        (
            "cars/car.rbxmx",
            [
                {"Expected": True, "Path": ["Car"]},
                {"Expected": True, "Path": ["Car", "Body"]},
                {"Expected": False, "Path": ["Car", "Wing"]},
            ],
        ),
    ]


def test_contradictory_units_spoil_only_their_own_entry(server, suite):
    add_test(suite / "bad.rbxmx", CAR, ["#+unit: Car.Body", "#-unit: Car"])
    assert ["Error" in entry for entry in json.loads(server.ask("/list")[1])] == [True, False]


def test_sync_mirrors_and_copies_only_what_changed(server, suite, tests):
    (suite / "empty").mkdir()
    (suite / ".hidden").write_text("kept")
    (suite / "large.bin").write_bytes(bytes(2 << 20))
    (tests.parent / "fonts").write_text("Studio's own")
    (tests / "old/deep").mkdir(parents=True)
    (tests / "cars").write_text("a file where a folder belongs")
    (tests / ".hidden").mkdir()
    assert server.ask("/sync") == ("OK", "")
    assert tree(tests) == tree(suite)

    stamps = {path.name: path.stat().st_ctime_ns for path in tests.rglob("*") if path.is_file()}
    edited, before = suite / "cars/car.rbxmx", (suite / "cars/car.rbxmx").stat()
    edited.write_text(CAR.replace("Body", "Hull"))
    os.utime(edited, ns=(before.st_atime_ns, before.st_mtime_ns))
    (suite / ".hidden").unlink()
    assert server.ask("/sync") == ("OK", "")
    assert tree(tests) == tree(suite)
    files = [path for path in tests.rglob("*") if path.is_file()]
    assert [p.name for p in files if p.stat().st_ctime_ns != stamps[p.name]] == ["car.rbxmx"]
    assert sorted(os.listdir(tests.parent)) == ["fonts", "tests"]


@pytest.mark.parametrize("header", ["#+unit: Car\n## note\n", "\ufeff#a\r\n\r\n#begin-content\r\n"])
def test_sync_leaves_out_the_leading_lines_of_xml_only(server, suite, tests, header):
    (suite / "a.rbxmx").write_bytes((header + CAR).encode())
    (suite / "a.xml").write_bytes((header + CAR).encode())
    (suite / "a.md").write_text("# Title\n<p>")
    server.ask("/sync")
    assert (tests / "a.rbxmx").read_text() == (tests / "a.xml").read_text() == CAR
    assert (tests / "a.md").read_text() == "# Title\n<p>"


def test_a_hashed_path_changes_with_the_file(server, suite, tests):
    paths = []
    for content in (CAR, model(car(False))):
        (suite / "cars/car.rbxmx").write_text(content)
        server.ask("/sync?hashed=true")
        paths.append(tests / json.loads(server.ask("/list")[1])[0]["HashedPath"])
        assert paths[-1].read_text() == content
    assert not paths[0].exists()


def test_links_that_leave_the_folder_are_refused(server, suite, tests, tmp_path):
    outside = add_test(tmp_path / "outside/secret.rbxmx", CAR)
    (suite / "file.rbxmx").symlink_to(outside)
    (suite / "folder").symlink_to(outside.parent)
    (suite / "inside.rbxmx").symlink_to(suite / "cars/car.rbxmx")
    golden_of(suite / "inside.rbxmx").symlink_to(golden_of(outside))
    message = error_of(server.ask("/sync"))
    assert "file.rbxmx is a link that leaves" in message
    assert sorted(os.listdir(tests)) == ["cars", "inside.rbxmx"]
    assert (tests / "inside.rbxmx").readlink() == Path("cars/car.rbxmx")
    listed = json.loads(server.ask("/list")[1])
    assert [(entry["Path"], "Error" in entry) for entry in listed] == [
        ("cars/car.rbxmx", False),
        ("inside.rbxmx", True),
    ]
    for file in ("file.rbxmx", "folder/secret.rbxmx", "inside.rbxmx", "../outside/secret.rbxmx"):
        assert "not a path inside" in error_of(server.ask(f"/diff?file={file}", POSTED))
    for file in (outside, "%2e%2e/outside/secret.rbxmx", "cars/car.rbxmx%00"):
        error_of(server.ask(f"/diff?file={file}", POSTED))


def test_sync_follows_no_link_in_studio(server, tests, tmp_path):
    (tmp_path / "precious").mkdir()
    (tmp_path / "precious/file").write_text("keep")
    tests.symlink_to(tmp_path / "precious")
    assert "is a link" in error_of(server.ask("/sync"))
    tests.unlink()
    tests.mkdir()
    for name in ("cars", "other"):
        (tests / name).symlink_to(tmp_path / "precious")
    assert server.ask("/sync") == ("OK", "")
    assert tree(tmp_path / "precious") == {"file": b"keep"}


@pytest.mark.parametrize("served", ["studio", "studio/content/tests", "studio/content/tests/a"])
def test_sync_refuses_folders_that_overlap(tests, tmp_path, served):
    (tests / "a").mkdir(parents=True)
    (tests / "file").write_text("keep")
    with Server(tmp_path / served, "--studio", tmp_path / "studio") as server:
        assert "overlap" in error_of(server.ask("/sync"))
    assert tree(tests) == {"a": None, "file": b"keep"}


def install_version(versions, name, time, program="RobloxStudioBeta.exe"):
    (versions / name / "content").mkdir(parents=True)
    (versions / name / program).write_text("")
    os.utime(versions / name / program, (time, time))
    return versions / name / "content/tests"


def only_in(home):
    names = ("LOCALAPPDATA", "ROBLOX_STUDIO_PATH", "WINEPREFIX", "XDG_DATA_HOME")
    return {**dict.fromkeys(names, ""), "HOME": str(home)}


# A search without --studio would find a real Studio in these places, and sync into it.
without_real_studio = pytest.mark.skipif(
    Path("/mnt/c/Users").exists() or Path("/Applications").exists(),
    reason="this computer may have a real Studio",
)


@without_real_studio
@pytest.mark.parametrize(
    ("variable", "versions", "plugins"),
    [
        ("LOCALAPPDATA", "Roblox/Versions", "Roblox/Plugins"),
        ("ROBLOX_STUDIO_PATH", "Versions", None),
        ("HOME", ".local/share/vinegar/versions", ".local/share/vinegar/appdata/Roblox/Plugins"),
        (
            "WINEPREFIX",
            "drive_c/users/me/AppData/Local/Roblox/Versions",
            "drive_c/users/me/AppData/Local/Roblox/Plugins",
        ),
    ],
)
def test_each_sync_looks_for_the_newest_studio(suite, tmp_path, variable, versions, plugins):
    root = tmp_path / "root"
    env = {**only_in(tmp_path), variable: str(root)}
    with Server(suite, env=env) as server:
        assert str(root) in error_of(server.ask("/sync"))
        player = install_version(root / versions, "version-p", 9000, "RobloxPlayerBeta.exe")
        for name, time in (("version-b", 1000), ("version-a", 2000), ("version-c", 3000)):
            tests = install_version(root / versions, name, time)
            assert server.ask("/sync") == ("OK", "")
            assert tree(tests) == tree(suite)
        assert not player.exists()
    if plugins:
        goldendiff("plugin", "install", env=env)
        assert (root / plugins / "goldendiff.rbxm").read_bytes().startswith(b"<roblox!")


@without_real_studio
def test_macos_bundle(suite, tmp_path):
    assert "--to" in goldendiff("plugin", "install", env=only_in(tmp_path), status=2).stderr
    content = tmp_path / "Applications/RobloxStudio.app/Contents/Resources/content"
    content.mkdir(parents=True)
    with Server(suite, env=only_in(tmp_path)) as server:
        server.ask("/sync")
    assert tree(content / "tests") == tree(suite)
    goldendiff("plugin", "install", env=only_in(tmp_path))
    assert (tmp_path / "Documents/Roblox/Plugins/goldendiff.rbxm").exists()


def test_diff(server, suite):
    target = "/diff?file=cars/car.rbxmx"
    assert server.ask(target, POSTED) == ("DIFF", "")
    assert server.ask(target, golden_of(suite / "cars/car.rbxmx").read_bytes()) == ("DIFF", "")
    assert server.ask(target, gzip.compress(POSTED), {"Content-Encoding": "gzip"}) == ("DIFF", "")
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert server.ask(target, POSTED + b"#" * 20000, form) == ("DIFF", "")
    kind, report = server.ask(target, LOOSE)
    assert kind == "DIFF"
    assert "Car.Body" in report
    assert "Anchored: true -> false" in report

    assert "the posted golden" in error_of(server.ask(target, b"#goldendiff 1\n  Oops"))
    assert "needs ?file=" in error_of(server.ask("/diff", POSTED))
    assert "no file" in error_of(server.ask("/diff?file=nope.rbxm", POSTED))
    golden = golden_of(suite / "cars/car.rbxmx")
    golden.write_text('{"Instances": []}')
    assert "JSON golden" in error_of(server.ask(target, POSTED))
    for unwritten in ("", "#+unit: Car\n\n"):
        golden.write_text(unwritten)
        assert "has no golden" in error_of(server.ask(target, b""))
    golden.unlink()
    assert "goldendiff update" in error_of(server.ask(target, POSTED))


@pytest.mark.parametrize("stored_options", ["", " raw ordered"])
@pytest.mark.parametrize("posted_options", ["", " scriptable"])
def test_what_a_posted_golden_omits_is_a_change(server, suite, stored_options, posted_options):
    lines = POSTED.decode().splitlines()[1:]
    stored = "\r\n".join([f"\ufeff#goldendiff 1{stored_options}", *lines])
    golden_of(suite / "cars/car.rbxmx").write_bytes(stored.encode())

    def report(line_count):
        posted = "\n".join([f"#goldendiff 1{posted_options}", *lines[:line_count]])
        kind, body = server.ask("/diff?file=cars/car.rbxmx", posted.encode())
        assert kind == "DIFF"
        return body

    assert report(3) == ""
    assert "Anchored: true -> false" in report(2)
    assert "- Part Car.Body" in report(1)
    assert "- Model Car" in report(0)


def test_a_full_golden_is_compared_in_full(server, suite):
    union = item("UnionOperation", "U", properties='<int name="Future">3</int>')
    golden = golden_of(add_test(suite / "u.rbxmx", model(union))).read_bytes()
    edited = golden.replace(b"Future: 3", b"Future: 4")
    assert "Future: 3 -> 4" in server.ask("/diff?file=u.rbxmx", edited)[1]


def test_odd_file_names_reach_their_own_goldens(server, suite, tests):
    add_test(suite / "b.rbxmx", model(car(False)))
    names = [f"a{odd}b.rbxmx" for odd in (" ", "+", "=", "&", "?", "#", "%20", "..", "\\", "é")]
    for name in names:
        add_test(suite / name, CAR)
    assert server.ask("/sync") == ("OK", "")
    assert tree(tests) == tree(suite)
    assert set(names) < {entry["Path"] for entry in json.loads(server.ask("/list")[1])}
    for spelling in (*map(quote, names), "a=b.rbxmx", "a+b.rbxmx"):
        assert server.ask(f"/diff?file={spelling}", POSTED) == ("DIFF", "")


def test_a_served_folder_that_goes_away_empties_nothing(server, suite, tests):
    server.ask("/sync")
    moved = suite.rename(suite.with_name("moved"))
    assert "suite is not a folder" in error_of(server.ask("/sync"))
    assert tree(tests) == tree(moved)


def test_diff_follows_the_config(server, suite):
    (suite / ".goldendiff.toml").write_text('ignore = ["Anchored"]\n')
    assert server.ask("/diff?file=cars/car.rbxmx", LOOSE) == ("DIFF", "")


def test_only_accept_writes_a_spec_golden(server, suite, tmp_path):
    assert "--update" in error_of(server.ask("/diff?golden=cars/red", POSTED))
    assert server.ask("/accept?golden=cars/red", POSTED) == ("OK", "")
    assert "Anchored" in server.ask("/diff?golden=cars/red", LOOSE)[1]
    assert "Anchored: true" in (suite / "__goldens__/cars/red.golden").read_text()

    (suite / "__goldens__/link.golden").symlink_to(tmp_path / "not yet there")
    before = tree(tmp_path)
    for name in ("../cars/car.rbxmx", "a%5Cb", "", "link"):
        error_of(server.ask(f"/accept?golden={name}", LOOSE))
    error_of(server.ask("/accept?golden=cars/red", b"not a golden"))
    assert "is empty" in error_of(server.ask("/accept?golden=cars/red", b""))
    assert tree(tmp_path) == before


def test_a_body_may_come_in_parts(server):
    def post_parts(*parts):
        ticket = server.ask("/part", parts[0])[1]
        for part in parts[1:]:
            ticket = server.ask(f"/part?after={ticket}", part)[1]
        return f"/diff?file=cars/car.rbxmx&after={ticket}"

    loose, same = post_parts(LOOSE[:9], LOOSE[9:30]), post_parts(POSTED[:40])
    assert server.ask(same, POSTED[40:]) == ("DIFF", "")
    assert "Anchored" in server.ask(loose, LOOSE[30:])[1]
    assert "no longer has" in error_of(server.ask(same, POSTED[40:]))
    padding = b"\n" * 600_000
    assert "--max-body" in error_of(server.ask(post_parts(POSTED, padding), padding))


@pytest.mark.parametrize("writer", ["", "&pivots=computed"])
def test_a_lost_pivot_is_a_change_unless_studio_may_have_computed_it(server, writer):
    stored = POSTED.replace(b"Model Car\n", b"Model Car\n  WorldPivotData: CFrame(1, 2, 3)\n")
    assert server.ask("/accept?golden=car" + writer, stored) == ("OK", "")
    assert ("WorldPivotData" in server.ask("/diff?golden=car", POSTED)[1]) == (not writer)


def test_a_new_pivot_is_a_change_unless_the_client_computes_pivots(server):
    posted = POSTED.replace(b"Model Car\n", b"Model Car\n  WorldPivotData: CFrame(1, 2, 3)\n")
    target = "/diff?file=cars/car.rbxmx"
    assert "WorldPivotData" in server.ask(target, posted)[1]
    assert server.ask(target + "&pivots=computed", posted) == ("DIFF", "")
    report = server.ask(target + "&pivots=computed", posted.replace(b"true", b"false"))[1]
    assert "Anchored" in report
    assert "WorldPivotData" not in report


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.com"},
        {"Origin": "null"},
        {"Origin": "http://localhost:1"},
        {"Host": "example.com"},
        {"Host": "localhost.example.com:4866"},
        {"Sec-Fetch-Site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ],
)
def test_web_pages_are_refused(server, tests, headers):
    assert "web page" in error_of(server.ask("/sync", headers=headers))
    assert "web page" in error_of(server.ask("/accept?golden=a", POSTED, headers))
    assert not tests.exists()


def test_the_address_bar_is_no_web_page(server):
    headers = {"Host": f"localhost:{server.port}", "Sec-Fetch-Site": "none"}
    assert server.ask("/ping", headers=headers) == ("OK", "")


def test_a_body_past_the_limit_is_refused_however_it_comes(server):
    target, large = "/diff?file=cars/car.rbxmx", POSTED + b"\n" * (3 << 20)
    assert "limit of 1 MiB" in error_of(server.ask(target, large))
    assert "limit of 1 MiB" in error_of(server.ask(target, iter([large])))
    zipped = server.ask(target, gzip.compress(large), {"Content-Encoding": "gzip"})
    assert "--max-body" in error_of(zipped)


def test_it_listens_on_loopback_only(server):
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    listening = [row[1] for row in rows if row[3] == "0A" and row[1][9:] == f"{server.port:04X}"]
    assert [socket.inet_ntoa(bytes.fromhex(row[:8])[::-1]) for row in listening] == ["127.0.0.1"]


def test_a_busy_port_and_a_missing_folder_are_explained(server, suite):
    message = goldendiff("serve", suite, "--port", str(server.port), status=2).stderr
    assert f"127.0.0.1:{server.port}: the port is in use" in message
    assert "not a folder" in goldendiff("serve", suite / "nope", "--port", "0", status=2).stderr


def test_eight_clients_make_ten_thousand_requests(server, suite, tests):
    listing = server.ask("/list")

    def wrong_answers(client):
        wrong = []
        for step in range(1250):
            name = f"Client{client}Step{step}"
            if step % 5 == 0:
                kind, report = server.ask(
                    "/diff?file=cars/car.rbxmx", POSTED + f"Folder Car.{name}\n".encode()
                )
                right = kind == "DIFF" and name in report and report.count("Client") == 1
            else:
                target, body, expected = [
                    ("/ping", None, ("OK", "")),
                    ("/sync", None, ("OK", "")),
                    ("/list", None, listing),
                    ("/diff?file=cars/car.rbxmx", POSTED, ("DIFF", "")),
                ][step % 5 - 1]
                right = server.ask(target, body) == expected
            wrong += [] if right else [name]
        return wrong

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(wrong_answers, range(8))) == [[]] * 8
    assert tree(tests) == tree(suite)

"""Tries an installed `partita` in an empty folder: smoke.py [PROGRAM]. It needs only Python."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}


def answer(program: str, folder: str, *arguments: str) -> Any:
    return json.loads(subprocess.check_output([program, *arguments, "--json"], cwd=folder))


def ask_about_streets(program: str, folder: str) -> None:
    layers = "--roads streets.geojson --sites clinics.csv --demand homes.csv --candidates lots.csv"
    question = f"sites best {layers} --objective cover --within 10min --count 4 --picture map.png"
    found = answer(program, f"{folder}/examples/town", *question.split())
    assert found["proved"] and len(found["chosen"]) == 4
    assert Path(folder, "examples/town/map.png").read_bytes().startswith(b"\x89PNG")


def play_a_bot(program: str, folder: str) -> None:
    bot = "exec:" + shlex.join([Path(sys.executable).as_posix(), "examples/bots/bot.py"])
    report = answer(program, folder, "match", "regions", "--seat", bot, "--seat", "random", "--games", "2")
    assert report["games"] == 2 and report["forfeits"] == [0, 0], report


def serve_a_game(program: str, folder: str) -> None:
    command = [program, "serve", "--port", "0", "--no-open", "--data", "games.db", "--json"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            host = urlsplit(json.loads(server.stdout.readline())["url"]).netloc
            watch_a_game(host, answer(program, folder, "presets", "regions"))
        finally:
            server.terminate()


def watch_a_game(host: str, rules: object) -> None:
    headers = {"Content-Type": "application/json"}

    def fetch(path: str, body: object = None) -> str:
        with closing(HTTPConnection(host, timeout=60)) as connection:
            connection.request("POST" if body else "GET", path, json.dumps(body) if body else None, headers)
            response = connection.getresponse()
            assert response.status == 200, response.read()
            if cookie := response.getheader("Set-Cookie"):
                headers["Cookie"] = cookie.split(";")[0]
            return response.read().decode()

    [script] = re.findall(r'<script[^>]* src="([^"]+)"', fetch("/"))
    assert len(fetch(script)) > 10_000 and json.loads(fetch("/api/welcome"))["presets"]
    record = json.dumps({"partita": 1, "rules": rules, "moves": []})
    game = json.loads(
        fetch("/api/games", {"record": record, "seats": ["engine:1", "random"], "name": "host"})
    )
    # The computer plays only while someone has the game open.
    with closing(HTTPConnection(host, timeout=60)) as socket:
        socket.request("GET", f"/api/games/{game['id']}/socket", headers=headers | WEBSOCKET)
        assert socket.getresponse().status == 101
        for _ in range(200):
            if json.loads(fetch("/api/games"))[0]["summary"]["winners"]:
                return
            time.sleep(0.5)
    sys.exit("the game did not end")


def main() -> None:
    program = shutil.which(sys.argv[1] if len(sys.argv) > 1 else "partita")
    if not program:
        sys.exit("partita is not installed")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        program = str(Path(program).absolute())
        assert answer(program, folder, "examples")["written"]
        assert b"DejaVu" in subprocess.check_output([program, "licenses"])
        for trial in ask_about_streets, play_a_bot, serve_a_game:
            trial(program, folder)
            print(f"{trial.__name__.replace('_', ' ')}: ok")


if __name__ == "__main__":
    main()

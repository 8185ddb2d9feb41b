"""Tries an installed `partita` in an empty folder: smoke.py [PROGRAM]. It needs only Python."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from http.cookiejar import CookieJar
from pathlib import Path
from typing import Any
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener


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
            url = json.loads(server.stdout.readline())["url"].rstrip("/")
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

            def fetch(path: str, body: object = None) -> str:
                data = None if body is None else json.dumps(body).encode()
                with browser.open(
                    Request(url + path, data, {"Content-Type": "application/json"}), timeout=60
                ) as page:
                    return str(page.read().decode())

            [script] = re.findall(r'<script[^>]* src="([^"]+)"', fetch("/"))
            assert len(fetch(script)) > 10_000
            record = json.dumps(
                {"partita": 1, "rules": answer(program, folder, "presets", "regions"), "moves": []}
            )
            game = json.loads(
                fetch("/api/games", {"record": record, "seats": ["engine:1", "random"], "name": "host"})
            )
            for _ in range(100):
                if json.loads(fetch("/api/games"))[0]["summary"]["winners"]:
                    return
                time.sleep(0.5)
            sys.exit(f"the game {game['id']} did not end")
        finally:
            server.terminate()


def main() -> None:
    program = shutil.which(sys.argv[1] if len(sys.argv) > 1 else "partita") or sys.exit(
        "partita is not installed"
    )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        program = str(Path(program).absolute())
        assert answer(program, folder, "examples")["written"]
        assert b"DejaVu" in subprocess.check_output([program, "licenses"])
        for trial in ask_about_streets, play_a_bot, serve_a_game:
            trial(program, folder)
            print(f"{trial.__name__.replace('_', ' ')}: ok")


if __name__ == "__main__":
    main()

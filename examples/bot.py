#!/usr/bin/env python3
"""A bot that plays one hunt and one fast season. See docs/bots/bots.md.

BOT_PASSWORD='a long password' python3 examples/bot.py Examplebot
"""

import argparse
import json
import os
import random
import socket
import sys
import time
from typing import Any

Message = dict[str, Any]

# On each of these screens, the bot takes the first of these choices that is available.
FAVOURITES = {
    "hunt": ["all", "leave"],
    "combat": ["shoot", "retreat", "panic"],
    "stealth": ["flee"],
    "clash": ["shoot", "strike", "guard"],
    "fight": ["attack"],
    "board": ["base"],
    "stairs": ["base"],
}
# On these, it takes any choice that is available.
GAMBLES = ["level_up", "profession", "perk", "scene"]
DIRECTIONS = ["north", "south", "east", "west"]
# The bot turns home when it has only this much more daylight than the way back takes.
SPARE_DAYLIGHT = 3
# It runs from a fight in the city that has lasted for more rounds than this.
PATIENCE = 12


class Refused(Exception):
    """The server has refused a line that the bot can't do without."""


class Game:
    """A connection in JSON mode. `reply` is the answer to the last line."""

    def __init__(self, host: str, port: int) -> None:
        self.stream = socket.create_connection((host, port), timeout=120).makefile("rwb")
        self.reply: Message = {}
        self.send("json")

    def send(self, line: str) -> None:
        """Sends a line, and waits for its reply."""
        self.stream.write(line.encode() + b"\n")
        self.stream.flush()
        last_words = ""
        for raw in self.stream:
            # The greeting comes before JSON mode begins, so it is plain text.
            if not raw.startswith(b"{"):
                continue
            message: Message = json.loads(raw)
            for event in message.get("events", []) if message["type"] == "reply" else [message]:
                report(event)
            if message["type"] == "reply":
                self.reply = message
                return
            last_words = message["text"]
        raise ConnectionError(f"the server has hung up. {last_words}")

    def insist(self, line: str) -> None:
        """Sends a line that has to succeed."""
        self.send(line)
        if not self.reply["ok"]:
            raise Refused(f"{self.reply['error']}: {self.reply['text']}")


def report(event: Message) -> None:
    """Prints the few events and pushes that this bot cares about."""
    if event["event"] == "hunt_ended":
        print(f"The hunt is over, with loot worth {event['backpack_worth']} coins.")
    elif event["event"] == "death":
        print("The hunt is over, because the hero has died.")
    elif event["event"] == "night":
        print(f"Night {event['number']} has passed.")
    elif event["event"] == "season_ended":
        print(f"The season is over: {event['outcome']}, with a score of {event['score']}.")


def log_in(game: Game, nickname: str, password: str) -> None:
    """Logs in, or registers if the nickname is new."""
    for line in ["en", nickname, password]:
        game.insist(line)
    if game.reply["screen"] == "repeat_password":
        game.insist(password)
    game.send("bot on")


def wishes(reply: Message) -> list[str]:
    """Returns the ids of the choices that the bot would like, the best first."""
    screen = reply["screen"]
    if screen in ("outpost", "street"):
        survivor = reply["survivor"]
        if survivor["daylight"] <= survivor["way_home"] + SPARE_DAYLIGHT:
            return ["home", "sleep"]
        return ["out", "search", *random.sample(DIRECTIONS, 4), "home", "sleep"]
    if screen == "clash" and reply["clash"]["round"] > PATIENCE:
        return ["flee", *FAVOURITES[screen]]
    if screen in GAMBLES:
        ids = [choice["id"] for choice in reply["choices"]]
        return random.sample(ids, len(ids))
    return FAVOURITES.get(screen, [])


def play_until_the_base(game: Game) -> None:
    """Plays whatever the hero is in the middle of, to its end."""
    while game.reply["screen"] != "base":
        wanted = wishes(game.reply)
        available = [choice for choice in game.reply["choices"] if choice["enabled"] and choice["id"] in wanted]
        if available:
            game.send(min(available, key=lambda choice: wanted.index(choice["id"]))["command"])
        elif wanted:
            # Other players have joined the outpost, and the bot has to wait for them.
            time.sleep(1)
            game.send("look")
        else:
            game.insist("back")


def play(game: Game) -> None:
    # A login goes on where the last connection left off.
    play_until_the_base(game)
    game.insist("hunt safe")
    play_until_the_base(game)
    game.insist("buyer")
    game.insist("outposts fast")
    play_until_the_base(game)
    print(f"The hero is at level {game.reply['hero']['level']}, and has {game.reply['hero']['coins']} coins.")
    game.insist("exit")


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays one hunt and one fast season of Undead Harvest.")
    parser.add_argument("nickname", help="it is registered if it is new")
    parser.add_argument("--host", default="localhost")
    parser.add_argument("--port", type=int, default=4000)
    arguments = parser.parse_args()
    password = os.environ.get("BOT_PASSWORD")
    if not password:
        parser.error("put the bot's password in the environment variable BOT_PASSWORD")
    try:
        game = Game(arguments.host, arguments.port)
        log_in(game, arguments.nickname, password)
        play(game)
    except (OSError, Refused) as error:
        sys.exit(f"The bot has stopped playing on {arguments.host}:{arguments.port}: {error}")


if __name__ == "__main__":
    main()

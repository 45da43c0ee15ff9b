"""A chess bot for Chessroom.  Run it with:  python3 bot.py ADDRESS TOKEN"""
import http.client, json, random, sys, threading, time, urllib.error, urllib.request

ADDRESS, TOKEN = sys.argv[1].rstrip("/"), sys.argv[2]


def choose(fen, legal_moves):
    """Your part: given the position and its legal moves, such as "e2e4", return one of them."""
    return random.choice(legal_moves)


def call(method, path):
    """Yields each line of the server's answer, as it comes. A stream goes on for a long time."""
    request = urllib.request.Request(ADDRESS + path, method=method, headers={"Authorization": "Bearer " + TOKEN})
    try:
        with urllib.request.urlopen(request, timeout=30) as answer:
            yield from (json.loads(line) for line in answer if line.strip())
    except urllib.error.HTTPError as refusal:
        print("Refused:", refusal.read().decode())
    except (OSError, http.client.HTTPException) as problem:
        print("No connection:", problem)


def play(game):
    for event in call("GET", f"/api/bot/game/stream/{game}"):
        state = event.get("state", event)  # The first event has the state inside it.
        if state.get("isMyTurn"):
            move = choose(state["fen"], state["legalMoves"])
            list(call("POST", f"/api/bot/game/{game}/move/{move}?ply={state['ply']}"))


while True:  # When the server comes back from a restart, it tells us of our games again.
    print("Connecting to", ADDRESS)
    for event in call("GET", "/api/stream/event"):
        if event.get("type") == "challenge":
            list(call("POST", f"/api/challenge/{event['challenge']['id']}/accept"))
        elif event.get("type") == "gameStart":
            threading.Thread(target=play, args=[event["game"]["gameId"]], daemon=True).start()
    time.sleep(1)

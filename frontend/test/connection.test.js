// The waits of a room's connection, which a browser test could only time.

import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "./support/source.js";

class FakeSocket {
  static OPEN = 1;
  static latest;
  readyState = FakeSocket.OPEN;
  sent = [];

  constructor() {
    FakeSocket.latest = this;
  }

  send(frame) {
    this.sent.push(JSON.parse(frame));
  }

  receive(message) {
    this.onmessage({ data: JSON.stringify(message) });
  }

  close() {
    this.readyState = 3;
  }
}

const baseURI = "http://chess.test/";
Object.assign(globalThis, {
  WebSocket: FakeSocket,
  document: { baseURI, addEventListener() {} },
  location: new URL(baseURI),
  addEventListener() {},
});
globalThis.crypto ??= (await import("node:crypto")).webcrypto;
const { RoomConnection } = await importSource("room/connection.ts");

/** An open connection to a game with this clock. endWait ends its latest wait, and gives its length. */
function connect(t, clock = null) {
  const timers = t.mock.method(globalThis, "setTimeout", () => {});
  t.mock.method(Math, "random", () => 1);
  const connection = new RoomConnection("Club");
  t.after(() => connection.close());
  FakeSocket.latest.receive({ type: "room", room: { game: { id: "game", clock } } });
  function endWait() {
    const [callback, ms] = timers.mock.calls.at(-1).arguments;
    callback();
    return ms;
  }
  return { connection, endWait };
}

/** The waits before each new connection, when six in a row fail. */
function reconnectionWaits(endWait) {
  return Array.from({ length: 6 }, () => {
    FakeSocket.latest.onclose({ code: 1012 });
    return endWait();
  });
}

const lastSent = (type) => FakeSocket.latest.sent.findLast((frame) => frame.type === type);
const refuse = ({ id }, code) => FakeSocket.latest.receive({ type: "error", id, code, message: code });

test("a command refused as unavailable is sent again within a second, however often", (t) => {
  const { connection, endWait } = connect(t);
  connection.send({ type: "resign" });
  const waitsAfter = (code) =>
    Array.from({ length: 4 }, () => {
      refuse(lastSent("resign"), code);
      return endWait();
    });
  assert.deepEqual(waitsAfter("unavailable"), [500, 1000, 1000, 1000]);
  assert.deepEqual(waitsAfter("rate_limited"), [5000, 5000, 5000, 5000]);
  assert.equal(FakeSocket.latest.sent.filter(({ type }) => type === "resign").length, 9);
});

test("a refused command is followed by a ping, and a refused ping by a wait and a new socket", (t) => {
  const { connection, endWait } = connect(t);
  const first = FakeSocket.latest;
  connection.send({ type: "resign" });
  refuse(lastSent("resign"), "unavailable");
  refuse(lastSent("ping"), "rate_limited");
  assert.equal(connection.link.value, "open");

  refuse(lastSent("resign"), "unavailable");
  refuse(lastSent("ping"), "unavailable");
  assert.equal(connection.link.value, "reconnecting");
  assert.notEqual(first.readyState, FakeSocket.OPEN);
  assert.equal(FakeSocket.latest, first);
  endWait();
  assert.notEqual(FakeSocket.latest, first);
});

test("a limit that waiting does not lift is shown, and the command is not sent again", async (t) => {
  const { connection } = connect(t);
  const sitting = connection.send({ type: "sit" });
  FakeSocket.latest.receive({
    type: "error",
    id: lastSent("sit").id,
    code: "rate_limited",
    key: "room.tooManyGames",
    message: "",
  });
  assert.equal(setTimeout.mock.callCount(), 0);
  await assert.rejects(sitting, /too many games open/);
});

test("a damaged room ends the visit", (t) => {
  const { connection } = connect(t);
  connection.send({ type: "resign" });
  refuse(lastSent("resign"), "damaged");
  assert.equal(connection.link.value, "damaged");
  assert.notEqual(FakeSocket.latest.readyState, FakeSocket.OPEN);
  assert.equal(setTimeout.mock.callCount(), 0);
});

test("a socket that is closed as damaged is not opened again", (t) => {
  const { connection } = connect(t);
  FakeSocket.latest.onclose({ code: 4409 });
  assert.equal(connection.link.value, "damaged");
});

for (const code of [1009, 1011]) {
  test(`a command that closes the socket with ${code} is given up after three tries`, async (t) => {
    const { connection, endWait } = connect(t);
    const resigning = connection.send({ type: "resign" });
    const resent = Array.from({ length: 3 }, () => {
      FakeSocket.latest.onclose({ code });
      endWait();
      FakeSocket.latest.receive({ type: "room", room: { game: { id: "game" } } });
      return !!lastSent("resign");
    });
    assert.deepEqual(resent, [true, true, false]);
    await assert.rejects(resigning, /failed each time/);
  });
}

test("reconnecting slows down to every five seconds", (t) => {
  assert.deepEqual(reconnectionWaits(connect(t).endWait), [250, 500, 1000, 2000, 4000, 5000]);
});

test("reconnecting stays prompt while a clock runs", (t) => {
  assert.equal(Math.max(...reconnectionWaits(connect(t, { running: "white" }).endWait)), 1000);
});

test("reconnecting stays prompt while a command waits", (t) => {
  const { connection, endWait } = connect(t);
  connection.send({ type: "resign" });
  assert.equal(Math.max(...reconnectionWaits(endWait)), 1000);
});

// The waits of a room's connection, which a browser test could only time.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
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
  fetch: async () => Response.json({}),
  WebSocket: FakeSocket,
  document: { baseURI, addEventListener() {} },
  history: { state: null },
  location: new URL(baseURI),
  addEventListener() {},
});
globalThis.crypto ??= (await import("node:crypto")).webcrypto;
const { RoomConnection } = await importSource("room/connection.ts");

/** An open connection to a game with this clock. endWait ends its latest wait, and gives its length. */
async function connect(t, clock = null) {
  const timers = t.mock.method(globalThis, "setTimeout", () => {});
  t.mock.method(Math, "random", () => 1);
  const connection = new RoomConnection("Club");
  t.after(() => connection.close());
  await nextTurn();
  FakeSocket.latest.receive({ type: "room", room: { game: { id: "game", clock } } });
  async function endWait() {
    const [callback, ms] = timers.mock.calls.at(-1).arguments;
    callback();
    await nextTurn();
    return ms;
  }
  return { connection, endWait };
}

/** The results of count runs of step, one after another. */
async function times(count, step) {
  const results = [];
  while (results.length < count) results.push(await step());
  return results;
}

/** The waits before each new connection, when six in a row fail. */
function reconnectionWaits(endWait) {
  return times(6, () => {
    FakeSocket.latest.onclose({ code: 1012 });
    return endWait();
  });
}

const lastSent = (type) => FakeSocket.latest.sent.findLast((frame) => frame.type === type);
const refuse = ({ id }, code) => FakeSocket.latest.receive({ type: "error", id, code, message: code });

test("a command refused as unavailable is sent again within a second, however often", async (t) => {
  const { connection, endWait } = await connect(t);
  connection.send({ type: "resign" });
  const waitsAfter = (code) =>
    times(4, () => {
      refuse(lastSent("resign"), code);
      return endWait();
    });
  assert.deepEqual(await waitsAfter("unavailable"), [500, 1000, 1000, 1000]);
  assert.deepEqual(await waitsAfter("rate_limited"), [5000, 5000, 5000, 5000]);
  assert.equal(FakeSocket.latest.sent.filter(({ type }) => type === "resign").length, 9);
});

test("a refused command is followed by a ping, and a refused ping by a wait and a new socket", async (t) => {
  const { connection, endWait } = await connect(t);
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
  await endWait();
  assert.notEqual(FakeSocket.latest, first);
});

test("a limit that waiting does not lift is shown, and the command is not sent again", async (t) => {
  const { connection } = await connect(t);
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

test("a damaged room ends the visit", async (t) => {
  const { connection } = await connect(t);
  connection.send({ type: "resign" });
  refuse(lastSent("resign"), "damaged");
  assert.equal(connection.link.value, "damaged");
  assert.notEqual(FakeSocket.latest.readyState, FakeSocket.OPEN);
  assert.equal(setTimeout.mock.callCount(), 0);
});

test("a socket that is closed as damaged is not opened again", async (t) => {
  const { connection } = await connect(t);
  FakeSocket.latest.onclose({ code: 4409 });
  assert.equal(connection.link.value, "damaged");
});

for (const code of [1009, 1011]) {
  test(`a command that closes the socket with ${code} is given up after three tries`, async (t) => {
    const { connection, endWait } = await connect(t);
    const givenUp = assert.rejects(connection.send({ type: "resign" }), /failed each time/);
    const resent = await times(3, async () => {
      FakeSocket.latest.onclose({ code });
      await endWait();
      FakeSocket.latest.receive({ type: "room", room: { game: { id: "game" } } });
      return !!lastSent("resign");
    });
    assert.deepEqual(resent, [true, true, false]);
    await givenUp;
  });
}

test("reconnecting slows down to every five seconds", async (t) => {
  assert.deepEqual(await reconnectionWaits((await connect(t)).endWait), [250, 500, 1000, 2000, 4000, 5000]);
});

test("reconnecting stays prompt while a clock runs", async (t) => {
  assert.equal(
    Math.max(...(await reconnectionWaits((await connect(t, { running: "white" })).endWait))),
    1000,
  );
});

test("reconnecting stays prompt while a command waits", async (t) => {
  const { connection, endWait } = await connect(t);
  connection.send({ type: "resign" });
  assert.equal(Math.max(...(await reconnectionWaits(endWait))), 1000);
});

test("no socket is opened until the server answers over HTTP", async (t) => {
  const { connection, endWait } = await connect(t, { running: "white" });
  const first = FakeSocket.latest;
  const refusal = { error: { code: "unavailable", key: "room.storeDown" } };
  const requests = t.mock.method(globalThis, "fetch", async () => Response.json(refusal, { status: 503 }));
  first.onclose({ code: 1006 });
  assert.deepEqual(await times(4, endWait), [250, 500, 1000, 1000]);
  assert.equal(FakeSocket.latest, first);
  assert.equal(requests.mock.calls[0].arguments[0], `${baseURI}api/v1/rooms/Club`);
  assert.equal(connection.link.value, "reconnecting");

  requests.mock.restore();
  await endWait();
  assert.notEqual(FakeSocket.latest, first);
});

test("a probe that hangs is overtaken by another, and its late answer opens no second socket", async (t) => {
  const watchdog = t.mock.method(globalThis, "setInterval", () => {});
  const { endWait } = await connect(t);
  const answers = [];
  t.mock.method(globalThis, "fetch", () => new Promise((resolve) => answers.push(resolve)));
  const first = FakeSocket.latest;
  first.onclose({ code: 1006 });
  await endWait();

  const later = performance.now() + 2500;
  t.mock.method(performance, "now", () => later);
  watchdog.mock.calls[0].arguments[0]();
  answers[1](Response.json({}));
  await nextTurn();
  const second = FakeSocket.latest;
  assert.notEqual(second, first);
  answers[0](Response.json({}));
  await nextTurn();
  assert.equal(FakeSocket.latest, second);
});

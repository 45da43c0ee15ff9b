// What the build refuses in a catalogue.

import assert from "node:assert/strict";
import { test } from "node:test";
import { compile, differences, keysIn, strayKeys } from "../scripts/build/catalogue.js";

const catalogue = (messages) => compile("xx", JSON.stringify(messages, null, 2));
const english = catalogue({
  "a.games": "{n, plural, other {<b>#</b> of {name}}}",
  "a.hello": "Hello",
  "server.b.full": "Full",
});

test("keys out of order, repeated keys and broken messages are named", () => {
  assert.throws(() => catalogue({ "b.b": "", "a.a": "" }), /a\.a is repeated or out of order/);
  assert.throws(() => compile("xx", '{\n"a.a": "",\n"a.a": ""\n}'), /a\.a is repeated/);
  assert.throws(() => catalogue({ "a.a": "{n, plural, one {#}}" }), /a\.a is not an ICU message/);
});

test("a translation has the keys, arguments and tags of the English", () => {
  assert.deepEqual(differences("xx", english, english), []);
  assert.deepEqual(
    differences("xx", catalogue({ "a.games": "{n} {name}", "a.more": "", "server.b.full": "" }), english),
    [
      "xx: a.games takes (n, name), and the English (b, n, name)",
      "xx: a.hello is missing",
      "xx: a.more is not in the English",
    ],
  );
});

test("a translation has the branches of the English, and its own language's plural forms", () => {
  const faults = (language, original, own) =>
    differences(language, catalogue({ "a.a": own }), catalogue({ "a.a": original }));
  assert.deepEqual(faults("de", "{c, select, white {W} other {B}}", "{c, select, weiss {W} other {S}}"), [
    "de: a.a lacks the branch (c: white)",
  ]);
  const games = "{n, plural, one {# game} other {# games}}";
  assert.deepEqual(faults("ru", games, "{n, plural, one {# партия} few {# партии} other {# партий}}"), [
    "ru: a.a lacks the branch (n: many)",
  ]);
  assert.deepEqual(faults("ru", games, "Партий: {n, plural, other {#}}"), []);
  assert.deepEqual(faults("ar", games, "{n, plural, =0 {} =1 {} two {} few {} many {} other {}}"), []);
});

test("a key that the source lacks, or the catalogue, is named", () => {
  const used = keysIn('const keys = ["a.games", "icon.svg"]; t(\n"a.bye");', english);
  assert.deepEqual(strayKeys(new Set(used), english), ["en: a.bye is missing", "en: a.hello is unused"]);
});

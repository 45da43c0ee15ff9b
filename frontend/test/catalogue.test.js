// What the build refuses in a catalogue.

import assert from "node:assert/strict";
import { test } from "node:test";
import { compile, differences, keysIn, strayKeys, wrongFacts } from "../scripts/build/catalogue.js";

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
      "xx: server.b.full is empty",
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

test("a translation uses each argument in a way that its value allows", () => {
  const faults = (original, own) =>
    differences("de", catalogue({ "a.a": own }), catalogue({ "a.a": original }));
  for (const [original, own] of [
    ["{x}", "{x, number}"],
    ["{x}", "<x>a</x>"],
    ["<x>a</x>", "{x}"],
    ["{x, select, other {a}}", "{x, select, other {{x}}}"],
  ])
    assert.deepEqual(faults(original, own), ["de: a.a does not use (x) as the English does"], own);
  assert.deepEqual(faults("{x, number}", "{x, plural, one {ein Zug} other {# Züge}}"), []);
});

test("broken JSON is named by its file and line", () => {
  assert.throws(
    () => compile("de", '{\n"a.a": "",\n"a.b": "Sag "ja""\n}'),
    /words\/de\.json, line 3, is not JSON/,
  );
});

test("a language has a tag, a direction and five piece letters", () => {
  const faults = (tag, direction, letters) =>
    wrongFacts(tag, catalogue({ "language.direction": direction, "language.pieceLetters": letters })).join();
  assert.equal(faults("pt-PT", "ltr", "Кр Ф Л С К"), "");
  for (const tag of ["pt_PT", "pt-pt"]) assert.match(faults(tag, "ltr", "R D T B C"), /not a language tag/);
  assert.match(faults("he", "RTL", "K Q R B N"), /neither ltr nor rtl/);
  for (const letters of ["KDTLS", "K D T L", "K D T L K", "K D T L s", "K D T L S B"])
    assert.match(faults("de", "ltr", letters), /five different capitals/, letters);
});

// How moves are shown and typed in each language, without a browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readCatalogues } from "../scripts/build/catalogue.js";
import { importSource } from "./support/source.js";

/** White's c-pawn and knight can both take on d4. */
const fen = "4k3/8/8/8/3p4/2P2N2/8/4K3 w - - 0 1";

/** What is typed, and the move that is sent or a pattern for the refusal. */
const typed = {
  en: {
    Nf3: "Nf3",
    nf3: "Nf3",
    "Ng1-f3+": "Ng1-f3",
    "exd6 e.p.": "exd6",
    bxc4: "bxc4",
    BXC4: "BXC4",
    Exd5: "exd5",
    Pe4: "pe4",
    ef: "ef",
    "gh=Q": "gh=Q",
    "e8(N)": "e8=N",
    "--": "--",
    Sf3: /^A letter in Sf3 does not fit\. Use K for king, Q for queen, R for rook, B for bishop and N for knight\.$/,
    Cf3: /K for king/,
    Кf3: /K for king/,
    "e8=D": /K for king/,
    Nf9: /^Nf9 is not a legal move here\.$/,
    hello: /not a legal move/,
  },
  es: {
    Cf3: "Nf3",
    cf3: "Nf3",
    CF3: "Nf3",
    Cbd2: "Nbd2",
    C1e2: "N1e2",
    c1e2: "c1e2",
    Cxd4: "Nxd4",
    cxd4: "cxd4",
    cxe5: "Nxe5",
    cd2: "Nd2",
    cd4: /cxd4.*Cd4/,
    CXD4: /cxd4.*Cxd4/,
    dd4: "Qd4",
    D4: "d4",
    Ab5: "Bb5",
    axb5: "axb5",
    "d8=D": "d8=Q",
    c8c: "c8=N",
    Nf3: "Nf3",
    Sf3: /R .* D .* T .* A .* C /,
  },
  fr: {
    Re2: "Ke2",
    re2: "Ke2",
    "R e2": "Ke2",
    "Re-2": /Re-2/,
    "-Re2": /Re2/,
    Te2: "Re2",
    Fc4: "Bc4",
    fxe5: "fxe5",
    Fxe5: "Bxe5",
    "e8=T": "e8=R",
    "e8=R": /R .* D .* T .* F .* C /,
    e7e8r: "e7e8r",
    e7e8d: "e7e8q",
  },
  de: { Sf3: "Nf3", lb5: "Bb5", LXC4: "Bxc4", "S:d4": "Nxd4", Re1: "Re1", Cxd4: /K .* D .* T .* L .* S / },
  pt: { Bc4: "Bc4", bxc4: "bxc4", Re2: "Ke2", Cf3: "Nf3" },
  ru: {
    Кре2: "Ke2",
    кре2: "Ke2",
    Kpe2: "Ke2",
    Ке2: "Ne2",
    Ke2: /Крe2.*Кe2/,
    Сс4: "Bc4",
    Cc4: "Bc4",
    "с:d4": "cxd4",
    Схd4: "Bxd4",
    "Ф:а8": "Qxa8",
    е2е4: "e2e4",
    е8Ф: "e8=Q",
    е8К: "e8=N",
    "О-О": "O-O",
  },
  zh: { 马f3: "Nf3", "马ｆ３＋": "Nf3", "ｅ８＝后": "e8=Q", Ｒｅ１: "Re1", 炮e2: /王.*后.*车.*象.*马/ },
  ar: { حf3: "Nf3", "حـ f٣": "Nf3", e۴: "e4", "e8=و": "e8=Q", بe4: /م.*و.*ر.*ف.*ح/ },
};

const everywhere = {
  g1f3: "g1f3",
  "c2-c4": "c2-c4",
  D2D4: "d2d4",
  a7a8q: "a7a8q",
  "♞\ufe0ef3": "Nf3",
  "0–0": "0-0",
};

for (const tag of readCatalogues().catalogues.keys()) {
  test(`typed moves in ${tag}`, async () => {
    const { readTyped } = await importSource("board/typing.ts", tag);
    for (const [text, want] of Object.entries({ ...everywhere, ...typed[tag] })) {
      const reading = readTyped(text, fen);
      if (want instanceof RegExp) assert.match(reading.refusal ?? "", want, text);
      else assert.deepEqual(reading, { move: want }, text);
    }
  });

  test(`whatever is shown in ${tag} can be typed`, async () => {
    const { moveText } = await importSource("board/notation.ts", tag);
    const { readTyped } = await importSource("board/typing.ts", tag);
    const origins = ["", "x", ..."abcdefgh", "cx", "1", "c1", "c1x"];
    const sans = [..."KQRBN"].flatMap((piece) => origins.map((origin) => `${piece}${origin}d4`));
    sans.push(..."QRBN".split("").map((piece) => `cxd8=${piece}`), "cxd4", "axb5", "dxc5", "fxg6", "O-O-O");
    for (const style of ["letters", "symbols"]) {
      for (const san of sans) assert.deepEqual(readTyped(moveText(san, style), fen), { move: san });
    }
  });
}

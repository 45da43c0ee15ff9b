// A made-up language: the English catalogue in Greek letters. It is served as Greek, so that Intl
// writes no Latin letters either. Any that a page still shows have not come from the catalogue.

import { TYPE } from "@formatjs/icu-messageformat-parser";
import { readCatalogue } from "../../scripts/build/catalogue.js";

const language = "el";
const alphabet = "αβψδεφγηιξκλμνοπϙρστυωϝχϋζ";
const english = readCatalogue("en");

const disguise = (text) => text.replace(/[a-z]/gi, (letter) => alphabet[Number.parseInt(letter, 36) - 10]);

/** A parsed message, or any part of one, with its text disguised. */
function translate(node) {
  if (Array.isArray(node)) return node.map(translate);
  if (typeof node !== "object" || node === null) return node;
  if (node.type === TYPE.literal && "value" in node) return { ...node, value: disguise(node.value) };
  return Object.fromEntries(Object.entries(node).map(([name, part]) => [name, translate(part)]));
}

/** What the page shows for a key that takes no arguments. */
export const said = (key) => disguise(english[key][0].value);

/** Its piece letters are the English ones. */
export const typed = (move) => move;

/** Lists one more language in the page, as the build would for one more file in words/. */
function listLanguage(language) {
  document.addEventListener(
    "readystatechange",
    () => {
      const list = document.getElementById("assets");
      if (!list) return;
      const assets = JSON.parse(list.textContent);
      assets.words.languages.push({
        tag: language,
        name: "Ελληνικά",
        direction: "ltr",
        pieceLetters: "K Q R B N",
      });
      list.textContent = JSON.stringify(assets);
    },
    { once: true },
  );
}

/** A visitor whose browser asks for the made-up language. fetched lists the words that it has loaded. */
export async function reader(site, options) {
  const visitor = await site.visitor({ locale: `${language}-GR`, ...options });
  visitor.fetched = [];
  await visitor.context.addInitScript(listLanguage, language);
  await visitor.context.route("**/assets/words-*", async (route) => {
    const path = new URL(route.request().url()).pathname;
    visitor.fetched.push(path.match(/words-(.*)-/)[1]);
    const response = await fetch(
      `http://127.0.0.1:${site.server.port}${path.replace(`-${language}-`, "-en-")}`,
    );
    const messages = Object.entries(await response.json());
    const translated = messages.map(([key, message]) => [
      key,
      ["language.direction", "language.pieceLetters"].includes(key) ? message : translate(message),
    ]);
    await route.fulfill({ json: Object.fromEntries(translated) });
  });
  return visitor;
}

function readPage() {
  const attributes = ["aria-label", "aria-valuetext", "aria-description", "title", "placeholder", "alt"];
  const texts = [document.title];
  for (const element of document.querySelectorAll("#app *")) {
    texts.push(...attributes.map((name) => element.getAttribute(name) ?? ""));
    // What a text area holds is the visitor's own, or PGN.
    if (element.matches("textarea")) continue;
    // A language is named in itself.
    if (element.matches("option[lang]")) continue;
    for (const node of element.childNodes) if (node.nodeType === Node.TEXT_NODE) texts.push(node.data);
  }
  return texts;
}

/** Moves, squares, files, and the codes of openings. */
const notation = /\b(O-O(-O)?|[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](=[QRBN])?|[a-h]|[A-E]\d\d)\b/g;

/** The texts on the page that have Latin letters, other than in notation and in data, such as names. */
export async function faults(visitor, data = []) {
  const rest = (text) => data.reduce((left, given) => left.replaceAll(given, ""), text).replace(notation, "");
  return [...new Set(await visitor.page.evaluate(readPage))].filter((text) => /[a-z]/i.test(rest(text)));
}

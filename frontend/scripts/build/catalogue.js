// Reads and checks the catalogues in words/, one for each language.

import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { parse, TYPE } from "@formatjs/icu-messageformat-parser";

/** @typedef {import("@formatjs/icu-messageformat-parser").MessageFormatElement[]} Message */
/** @typedef {Record<string, Message>} Catalogue */

const folder = new URL("../../words/", import.meta.url);

/** The server's keys stand under this prefix. A Go test ties them to the code that sends them. */
export const isServerKey = (/** @type {string} */ key) => key.startsWith("server.");

/** Fails with every one of faults, if there are any. */
export function refuse(/** @type {string[]} */ faults) {
  if (faults.length > 0) throw new Error(`The catalogue is wrong (see docs/words.md):\n${faults.join("\n")}`);
}

/**
 * Parses a catalogue's text. Its keys must be in order, so that changes to it rarely meet.
 * @param {string} language
 * @param {string} json
 * @returns {Catalogue}
 */
export function compile(language, json) {
  // JSON.parse would keep the last of two equal keys in silence.
  const keys = [...json.matchAll(/^\s*"([^"]+)":/gm)].map(([, key = ""]) => key);
  const faults = keys.flatMap((key, i) =>
    key > (keys[i - 1] ?? "") ? [] : `${language}: ${key} is repeated or out of order`,
  );
  /** @type {Catalogue} */
  const catalogue = {};
  for (const [key, text] of Object.entries(JSON.parse(json))) {
    try {
      catalogue[key] = parse(text);
    } catch (error) {
      faults.push(`${language}: ${key} is not an ICU message (${error})`);
    }
  }
  refuse(faults);
  return catalogue;
}

/**
 * A message's arguments and tags, each with the ways in which it is used.
 * @param {Message} message
 * @param {Map<string, Set<TYPE>>} found
 */
export function argumentsOf(message, found = new Map()) {
  for (const element of message) {
    if (element.type === TYPE.literal || element.type === TYPE.pound) continue;
    found.set(element.value, (found.get(element.value) ?? new Set()).add(element.type));
    if ("children" in element) argumentsOf(element.children, found);
    if ("options" in element)
      for (const { value } of Object.values(element.options)) argumentsOf(value, found);
  }
  return found;
}

/**
 * Where a translation's keys or arguments part from the English.
 * @param {string} language
 * @param {Catalogue} catalogue
 * @param {Catalogue} english
 */
export function differences(language, catalogue, english) {
  const names = (/** @type {Message} */ message) => [...argumentsOf(message).keys()].sort().join(", ");
  return Object.keys({ ...english, ...catalogue }).flatMap((key) => {
    const [own, original] = [catalogue[key], english[key]];
    if (!own) return `${language}: ${key} is missing`;
    if (!original) return `${language}: ${key} is not in the English`;
    if (names(own) === names(original)) return [];
    return `${language}: ${key} takes (${names(own)}), and the English (${names(original)})`;
  });
}

/** @param {string} language */
export const readCatalogue = (language) =>
  compile(language, readFileSync(new URL(`${language}.json`, folder), "utf8"));

/** Every catalogue by its language, checked against the English. */
export function readCatalogues() {
  const languages = readdirSync(folder).flatMap((name) =>
    name.endsWith(".json") ? basename(name, ".json") : [],
  );
  const catalogues = new Map(languages.sort().map((language) => [language, readCatalogue(language)]));
  const english = catalogues.get("en") ?? {};
  refuse([...catalogues].flatMap(([language, catalogue]) => differences(language, catalogue, english)));
  return { catalogues, english };
}

/**
 * The keys that a source file names. A key is always written out whole, so that it can be found.
 * @param {string} source
 * @param {Catalogue} english
 */
export function keysIn(source, english) {
  return [...source.matchAll(/(\b(?:t|rich)\(\s*)?"(\w+\.\w+)"/g)].flatMap(([, call, key = ""]) =>
    call || key in english ? key : [],
  );
}

/**
 * The keys that are used and not in the catalogue, and those that are in it and not used.
 * @param {Set<string>} used
 * @param {Catalogue} english
 */
export function strayKeys(used, english) {
  return [
    ...[...used].flatMap((key) => (key in english ? [] : `en: ${key} is missing`)),
    ...Object.keys(english).flatMap((key) =>
      used.has(key) || isServerKey(key) ? [] : `en: ${key} is unused`,
    ),
  ];
}

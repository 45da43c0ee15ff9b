// Reads and checks the catalogues in words/, one for each language.

import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { parse, TYPE } from "@formatjs/icu-messageformat-parser";

/** @typedef {import("@formatjs/icu-messageformat-parser").MessageFormatElement[]} Message */
/** @typedef {Record<string, Message>} Catalogue */

const folder = new URL("../../words/", import.meta.url);

/** The server's keys stand under this prefix. A Go test ties them to the code that sends them. */
export const isServerKey = (/** @type {string} */ key) => key.startsWith("server.");

/** An opening's key is made from its name. A test ties them to the names that the server has. */
export const isOpeningKey = (/** @type {string} */ key) => key.startsWith("opening.");

/** What the page must know of every language without fetching its words, each under "language.". */
const facts = ["name", "direction", "pieceLetters"];

const isFact = (/** @type {string} */ key) => facts.some((fact) => key === `language.${fact}`);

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
 * Every element of a message, however deep.
 * @param {Message} message
 * @returns {Message}
 */
const elementsOf = (message) =>
  message.flatMap((element) => [
    element,
    ...elementsOf("children" in element ? element.children : []),
    ...Object.values("options" in element ? element.options : {}).flatMap(({ value }) => elementsOf(value)),
  ]);

/** A message's arguments and tags, each with the ways in which it is used. */
export function argumentsOf(/** @type {Message} */ message) {
  /** @type {Map<string, Set<TYPE>>} */
  const found = new Map();
  for (const element of elementsOf(message)) {
    if (element.type === TYPE.literal || element.type === TYPE.pound) continue;
    found.set(element.value, (found.get(element.value) ?? new Set()).add(element.type));
  }
  return found;
}

/** The branches of a message's selects, as "color: white". One that is left out would say the wrong thing. */
const branchesOf = (/** @type {Message} */ message) =>
  elementsOf(message).flatMap((element) =>
    element.type === TYPE.select
      ? Object.keys(element.options).map((name) => `${element.value}: ${name}`)
      : [],
  );

/**
 * The language's plural forms that a message lacks, among those that a count up to 200 takes.
 * A count with only "other" and exact numbers is one that no word agrees with.
 * @param {string} language
 * @param {Message} message
 */
function missingForms(language, message) {
  return elementsOf(message).flatMap((element) => {
    if (element.type !== TYPE.plural) return [];
    const { options, pluralType: type, value } = element;
    if (Object.keys(options).every((form) => form === "other" || form.startsWith("="))) return [];
    const rules = new Intl.PluralRules(language, { type });
    const counts = [...Array(201).keys()].filter((count) => !(`=${count}` in options));
    const forms = new Set(counts.map((count) => rules.select(count)));
    return [...forms].flatMap((form) => (form in options ? [] : `${value}: ${form}`));
  });
}

/**
 * Where a translation's keys, arguments or branches part from the English, or from its grammar.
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
    if (names(own) !== names(original))
      return `${language}: ${key} takes (${names(own)}), and the English (${names(original)})`;
    const branches = branchesOf(own);
    const lacking = branchesOf(original).filter((branch) => !branches.includes(branch));
    return [...new Set([...lacking, ...missingForms(language, own)])].map(
      (branch) => `${language}: ${key} lacks the branch (${branch})`,
    );
  });
}

/** A catalogue's facts, by name. */
export function factsOf(/** @type {Catalogue} */ catalogue) {
  const text = (/** @type {Message} */ [only] = []) => (only?.type === TYPE.literal ? only.value : "");
  return Object.fromEntries(facts.map((fact) => [fact, text(catalogue[`language.${fact}`])]));
}

/**
 * A message with each argument between Unicode's isolates. In a sentence that runs right to left,
 * a name, a square or "5+3" would otherwise be reordered with the words around it.
 * @param {Message} message
 * @returns {Message}
 */
const withIsolates = (message) => message.flatMap(isolate);

/**
 * @param {Message[number]} element
 * @returns {Message}
 */
function isolate(element) {
  if (element.type === TYPE.argument)
    return [{ type: TYPE.literal, value: "\u2068" }, element, { type: TYPE.literal, value: "\u2069" }];
  if ("children" in element) return [{ ...element, children: withIsolates(element.children) }];
  if (!("options" in element)) return [element];
  return [
    { ...element, options: mapValues(element.options, ({ value }) => ({ value: withIsolates(value) })) },
  ];
}

/**
 * A message of a language that runs right to left. One with arguments begins with a mark of that
 * direction, since it may have no letter outside them, and be an argument itself.
 * @param {Message} message
 * @returns {Message}
 */
const rightToLeft = (message) =>
  argumentsOf(message).size > 0
    ? [{ type: TYPE.literal, value: "\u200f" }, ...withIsolates(message)]
    : message;

/**
 * @template T, U
 * @param {Record<string, T>} record
 * @param {(value: T) => U} change
 */
const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));

/** @param {string} language */
export function readCatalogue(language) {
  const catalogue = compile(language, readFileSync(new URL(`${language}.json`, folder), "utf8"));
  return factsOf(catalogue).direction === "rtl" ? mapValues(catalogue, rightToLeft) : catalogue;
}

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
      used.has(key) || isServerKey(key) || isOpeningKey(key) || isFact(key) ? [] : `en: ${key} is unused`,
    ),
  ];
}

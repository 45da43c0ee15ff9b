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
 * @param {string} language
 * @param {string} json
 * @returns {Record<string, string>}
 */
function textsOf(language, json) {
  try {
    return JSON.parse(json);
  } catch (error) {
    // Node names only the offset, which an editor cannot go to.
    const offset = String(error).match(/position (\d+)/)?.[1];
    const line = offset ? `, line ${json.slice(0, Number(offset)).split("\n").length},` : "";
    throw new Error(`words/${language}.json${line} is not JSON (${error})`);
  }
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
  for (const [key, text] of Object.entries(textsOf(language, json))) {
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

/** What the code passes for an argument: the narrowest type that suits all its uses. */
export function typeOf(/** @type {Set<TYPE>} */ uses) {
  if (uses.has(TYPE.tag)) return "Tag";
  if ([TYPE.number, TYPE.plural, TYPE.date, TYPE.time].some((use) => uses.has(use))) return "number";
  return uses.has(TYPE.argument) ? "string" : "Selector";
}

/** What a translation may take each type as. A selector is English, and so is never shown. */
const usableAs = {
  Tag: ["Tag"],
  number: ["number", "string", "Selector"],
  string: ["string", "Selector"],
  Selector: ["Selector"],
};

/** The arguments that a translation uses in a way that their values do not allow. */
function misused(/** @type {Message} */ own, /** @type {Message} */ original) {
  const uses = argumentsOf(own);
  return [...argumentsOf(original)].flatMap(([name, given]) =>
    usableAs[typeOf(given)].includes(typeOf(uses.get(name) ?? given)) ? [] : name,
  );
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
    if (own.length === 0 && original.length > 0) return `${language}: ${key} is empty`;
    const wrong = misused(own, original);
    if (wrong.length > 0) return `${language}: ${key} does not use (${wrong.join(", ")}) as the English does`;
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

/** A browser's tags are matched as they are spelt, so a file's name must be the usual spelling. */
function isTag(/** @type {string} */ language) {
  try {
    return Intl.getCanonicalLocales(language)[0] === language;
  } catch {
    return false;
  }
}

/**
 * What is wrong with a language's tag and facts.
 * @param {string} language
 * @param {Catalogue} catalogue
 */
export function wrongFacts(language, catalogue) {
  const { direction = "", pieceLetters = "" } = factsOf(catalogue);
  const letters = pieceLetters.split(" ");
  // The server reads an imported file by them, and a small one could be a file's.
  const capitals = new Set(letters.filter((letter) => /^(?!\p{Ll})\p{L}[\p{L}\p{M}]{0,2}$/u.test(letter)));
  return [
    !isTag(language) && "the file's name is not a language tag, such as it or pt-PT",
    !["ltr", "rtl"].includes(direction) && "language.direction is neither ltr nor rtl",
    (letters.length !== 5 || capitals.size !== 5) &&
      "language.pieceLetters is not five different capitals with spaces between",
  ].flatMap((fault) => (fault ? `${language}: ${fault}` : []));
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
  // The decoder drops the byte order mark that some editors add.
  const json = new TextDecoder().decode(readFileSync(new URL(`${language}.json`, folder)));
  const catalogue = compile(language, json);
  refuse(wrongFacts(language, catalogue));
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

// Sentences in the reader's language. docs/words.md says how to write one.

import { IntlMessageFormat } from "intl-messageformat";
import { type ComponentChildren, h } from "preact";
import type { Messages } from "./messages";

/** What a message selects on. Whatever it does not name takes the branch "other". */
export type Selector = string | number | boolean | null | undefined;

/** Draws what stands between a pair of tags in a message. */
export type Tag = (children: ComponentChildren[]) => ComponentChildren;

export type Key = keyof Messages;

/** The keys of the messages that take no arguments, for tables of labels. */
export type PlainKey = { [K in Key]: Messages[K] extends [] ? K : never }[Key];

/** Messages by key, as the build has parsed them. */
export type Catalogue = Record<string, ReturnType<IntlMessageFormat["getAst"]>>;

const catalogue: Catalogue = {};
const formats = new Map<string, IntlMessageFormat>();

/** The language of the sentences that have been added. */
export let language = "en";

export function addWords(inLanguage: string, messages: Catalogue) {
  language = inLanguage;
  Object.assign(catalogue, messages);
}

function format(key: string, args?: object) {
  const message = catalogue[key];
  if (!message) throw new Error(`${key} has not been loaded`);
  const known = formats.get(key) ?? new IntlMessageFormat(message, language);
  formats.set(key, known);
  return known.format<ComponentChildren>(args as Record<string, Tag>);
}

/** A sentence as text. Call it while drawing, and never while a module loads. */
export function t<K extends Key>(key: K, ...[args]: Messages[K]): string {
  return format(key, args) as string;
}

/** A sentence with tags in it. */
export function rich<K extends Key>(key: K, ...[args]: Messages[K]): ComponentChildren {
  return format(key, args);
}

/** Keeps a name that is written in one direction from disturbing a sentence in the other. */
export const bdi: Tag = (children) => h("bdi", null, children);

/** The sentence for a key that the server sent. A server that is newer than the page may have more. */
export function serverText({ key, args }: { key?: string; args?: object }): string | undefined {
  try {
    return format(`server.${key}`, args) as string;
  } catch {
    return undefined;
  }
}

// Sentences in the reader's language. docs/words.md says how to write one.

import { IntlMessageFormat } from "intl-messageformat";
import { type ComponentChildren, h } from "preact";
import { guarded } from "./isolates";
import { language, locale } from "./locale";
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

const catalogues = new Map<string, Catalogue>();
const formats = new WeakMap<object, IntlMessageFormat>();

export function addWords(tag: string, messages: Catalogue) {
  catalogues.set(tag, { ...catalogues.get(tag), ...messages });
}

export const isRightToLeft = () => t("language.direction") === "rtl";

function format(key: string, args?: object) {
  const message = catalogues.get(language.value)?.[key];
  if (!message) throw new Error(`${key} has not been loaded`);
  const known = formats.get(message) ?? new IntlMessageFormat(message, locale());
  formats.set(message, known);
  // In a catalogue that runs right to left, the build has isolated every argument.
  const values =
    args && !isRightToLeft()
      ? Object.fromEntries(Object.entries(args).map(([name, value]) => [name, guarded(value)]))
      : args;
  return known.format<ComponentChildren>(values as Record<string, Tag>);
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

/** The sentence for a key that is made from data, if there is one. */
export function textIfAny(key: string, args?: object): string | undefined {
  try {
    return format(key, args) as string;
  } catch {
    return undefined;
  }
}

/** The sentence for a key that the server sent. A server that is newer than the page may have more. */
export const serverText = ({ key, args }: { key?: string; args?: object }) =>
  textIfAny(`server.${key}`, args);

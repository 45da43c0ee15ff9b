import type { ChatPhrase } from "../api/wire";
import { type PlainKey, t } from "../words/say";

const keys: Record<ChatPhrase, PlainKey> = {
  hello: "phrase.hello",
  goodLuck: "phrase.goodLuck",
  niceMove: "phrase.niceMove",
  oops: "phrase.oops",
  thanks: "phrase.thanks",
  goodGame: "phrase.goodGame",
  wellPlayed: "phrase.wellPlayed",
  bye: "phrase.bye",
};

export const phrases = Object.keys(keys) as ChatPhrase[];

export const phraseText = (phrase: ChatPhrase) => t(keys[phrase]);

/** A line of chat in the reader's language, if it is a phrase that this page knows. */
export const lineText = ({ text, phrase }: { text: string; phrase?: ChatPhrase }) =>
  phrase && phrase in keys ? phraseText(phrase) : text;

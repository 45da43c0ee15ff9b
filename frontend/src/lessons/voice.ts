import { locale } from "../words/locale";

/** With the script and the country that the tag implies. Android writes "zh_CN_#Hans". */
function spelledOut(tag: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(tag.replaceAll("_", "-").replace(/-#.*/, "")).maximize();
  } catch {
    return undefined;
  }
}

/**
 * A voice for the page's language, from the reader's country if there is one. Only the device's
 * own will do: any other needs the internet, and is sent the text.
 */
export function voiceAmong(voices: SpeechSynthesisVoice[]): SpeechSynthesisVoice | undefined {
  const wanted = spelledOut(locale());
  const fitting = voices.filter(
    ({ localService, lang }) => localService && spelledOut(lang)?.language === wanted?.language,
  );
  const from = (region?: string) => fitting.find(({ lang }) => spelledOut(lang)?.region === region);
  // The language's usual country comes next, or Chinese might be read in Cantonese.
  return from(wanted?.region) ?? from(spelledOut(wanted?.language ?? "")?.region) ?? fitting[0];
}

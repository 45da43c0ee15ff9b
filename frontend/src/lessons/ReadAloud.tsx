import { useEffect, useState } from "preact/hooks";
import { readStored, store } from "../app/storage";
import { IconButton } from "../ui/Button";
import { language } from "../words/locale";
import { t } from "../words/say";
import { voiceAmong } from "./voice";

const findVoice = () => voiceAmong(window.speechSynthesis?.getVoices() ?? []);

/** A switch for a child who cannot read yet. While it is on, each new text is spoken. */
export function ReadAloud({ text }: { text: string }) {
  const tag = language.value;
  const [voice, setVoice] = useState(findVoice);
  const [on, setOn] = useState(() => !!readStored("readAloud"));

  useEffect(() => {
    // Some browsers list the same voices as new objects, which would start the speech again.
    const look = () => {
      const found = findVoice();
      setVoice((known) => (known?.lang === found?.lang ? known : found));
    };
    window.speechSynthesis?.addEventListener("voiceschanged", look);
    look();
    return () => window.speechSynthesis?.removeEventListener("voiceschanged", look);
  }, [tag]);

  useEffect(() => {
    if (!on || !voice) return undefined;
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
    return () => speechSynthesis.cancel();
  }, [text, on, voice]);

  function toggle() {
    setOn(!on);
    store("readAloud", !on);
  }

  if (!voice) return null;
  return <IconButton icon="sound" label={t("lessons.readAloud")} aria-pressed={on} onClick={toggle} />;
}

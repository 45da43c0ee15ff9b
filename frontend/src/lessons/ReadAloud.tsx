import { useEffect, useState } from "preact/hooks";
import { readStored, store } from "../app/storage";
import { IconButton } from "../ui/Button";
import { language } from "../words/locale";
import { t } from "../words/say";

/** Only a voice of the device's own will do: any other needs the internet, and is sent the text. */
const findVoice = (tag: string) =>
  window.speechSynthesis?.getVoices().find((voice) => voice.localService && voice.lang.startsWith(tag));

/** A switch for a child who cannot read yet. While it is on, each new text is spoken. */
export function ReadAloud({ text }: { text: string }) {
  const tag = language.value;
  const [voice, setVoice] = useState(() => findVoice(tag));
  const [on, setOn] = useState(() => !!readStored("readAloud"));

  useEffect(() => {
    const look = () => setVoice((known) => (known?.lang.startsWith(tag) ? known : findVoice(tag)));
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

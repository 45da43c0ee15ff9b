import { soundOn } from "../app/preferences";

type Note = [startSeconds: number, hertz: number, lengthSeconds: number];

// A short, low note is a knock on wood; a longer, higher one is a chime.
const sounds = {
  move: [
    [0, 240, 0.07],
    [0, 620, 0.025],
  ],
  capture: [
    [0, 420, 0.04],
    [0.045, 180, 0.1],
    [0.045, 760, 0.03],
  ],
  notice: [
    [0, 587, 0.18],
    [0.11, 784, 0.3],
  ],
  lowTime: [
    [0, 988, 0.1],
    [0.15, 988, 0.1],
    [0.3, 988, 0.1],
  ],
  end: [
    [0.12, 392, 0.5],
    [0.24, 494, 0.5],
    [0.36, 587, 0.8],
  ],
} satisfies Record<string, Note[]>;

let context: AudioContext | undefined;

/** Browsers let a page start audio only from a tap or a key, so take the first that comes. */
export function enableSounds() {
  const unlock = () => {
    if (!soundOn.peek() || !window.AudioContext) return;
    context ??= new AudioContext();
    if (context.state !== "running") context.resume().catch(() => {});
  };
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, unlock, { capture: true });
}

export function playSound(name: keyof typeof sounds) {
  if (!context || !soundOn.peek()) return;
  for (const [delay, hertz, length] of sounds[name]) {
    const start = context.currentTime + delay;
    const tone = new OscillatorNode(context, { type: "triangle", frequency: hertz });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.25, start + 0.003);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

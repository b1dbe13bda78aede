// A learner's sound, from the microphone or a file. The browser decodes it, so it may be of any kind that plays here.

import { message } from "./messages.js";

export const MAX_MINUTES = 15;
const MAX_BYTES = 200e6; // room for that long a WAV file
const RATE = 16_000;
// Made for telephone calls, these cut soft syllables and bend the pitch.
const UNTREATED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

/** Starts to record. Gives a function that stops, and a promise of the file, which is also kept if the microphone goes. */
export async function microphone() {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: UNTREATED }).catch((error) => {
    throw new Error(message(error.name === "NotAllowedError" ? "record.not_allowed" : "record.no_microphone"));
  });
  const recorder = new MediaRecorder(stream);
  const file = new Promise((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
  recorder.start();
  file.then(() => stream.getTracks().forEach((track) => track.stop()));
  return { stop: () => recorder.stop(), file };
}

/** One channel, as a buffer to play and as a WAV file. */
export async function decoded(file) {
  const tooLong = new Error(message("record.too_long", { minutes: MAX_MINUTES }));
  if (file.size > MAX_BYTES) throw tooLong;
  const whole = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(await file.arrayBuffer()).catch(() => {
    throw new Error(message("record.damaged"));
  });
  if (whole.duration > 60 * MAX_MINUTES) throw tooLong;
  const mixer = new OfflineAudioContext(1, whole.length, RATE);
  const source = new AudioBufferSourceNode(mixer, { buffer: whole });
  source.connect(mixer.destination);
  source.start();
  const buffer = await mixer.startRendering();
  return { buffer, wav: wavOf(buffer.getChannelData(0)) };
}

function wavOf(samples) {
  const sound = new Int16Array(samples.length);
  for (let at = 0; at < sound.length; at++) sound[at] = 32767 * Math.max(-1, Math.min(1, samples[at]));
  const [short, long] = [Uint16Array, Uint32Array].map((kind) => kind.of.bind(kind));
  const [isPcm, channels, bytesEach] = [1, 1, sound.BYTES_PER_ELEMENT];
  const format = [short(isPcm, channels), long(RATE, RATE * bytesEach), short(bytesEach, 8 * bytesEach)];
  const chunk = (name, ...parts) => new Blob([name, long(new Blob(parts).size), ...parts]);
  return chunk("RIFF", "WAVE", chunk("fmt ", ...format), chunk("data", sound));
}

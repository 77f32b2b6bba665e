// Keeps the sounds that are heard in step with the voices that frames list.

import { loadSound, preloadSounds } from "./assets.js";

/** @import {Stage, Voice} from "./types.js" */

/** @typedef {{voice: Voice, gain: GainNode, source: AudioScheduledSourceNode | null, stopped: boolean}} Playback */

/** The times below are in seconds. A voice that is first seen this early plays from its start. */
const START_SLACK = 0.15;
/** A voice that leaves the list this near its end has run out, and is left to finish. */
const END_SLACK = 0.2;
/** A voice whose time moves on by more than this between two frames has been sought. */
const MAX_STEP = 1;
/** Volumes change over about this long, which avoids clicks. */
const RAMP = 0.008;
const TONE_VOLUME = 0.5;

export class VoicePlayer {
  /** By ID and sound. @type {Map<string, Playback>} */
  #playing = new Map();

  /**
   * Starts, adjusts and stops sounds so that they match a frame's. A game that runs slow or fast does not disturb them.
   * @type {(context: AudioContext, stage: Stage, voices: Voice[]) => void}
   */
  sync(context, stage, voices) {
    const previous = this.#playing;
    if (!previous.size && !voices.length) return;
    this.#playing = new Map();
    for (const voice of voices) {
      const key = `${voice.id} ${voice.pitch} ${voice.sound_id}`;
      if (this.#playing.has(key)) continue;
      let playback = previous.get(key);
      previous.delete(key);
      if (playback && (voice.time < playback.voice.time || voice.time > playback.voice.time + MAX_STEP)) {
        stop(playback);
        playback = undefined;
      }
      playback ??= start(context, stage, voice);
      if (voice.volume !== playback.voice.volume) playback.gain.gain.setTargetAtTime(voice.volume, context.currentTime, RAMP);
      playback.voice = voice;
      this.#playing.set(key, playback);
    }
    for (const playback of previous.values()) {
      const { time, length } = playback.voice;
      stop(playback, length && length - time < END_SLACK ? 2 * END_SLACK : 0);
    }
  }

  stopAll() {
    for (const playback of this.#playing.values()) stop(playback);
    this.#playing.clear();
  }
}

/** @type {(context: AudioContext, stage: Stage, voice: Voice) => Playback} */
function start(context, stage, voice) {
  const gain = new GainNode(context, { gain: voice.volume });
  gain.connect(context.destination);
  /** @type {Playback} */
  const playback = { voice, gain, source: null, stopped: false };
  if (voice.pitch > 0) startTone(context, playback);
  else void startSound(context, stage, playback);
  return playback;
}

/** @param {Voice} voice */
const offsetOf = ({ time }) => (time < START_SLACK ? 0 : time);

/** @type {(context: AudioContext, playback: Playback) => void} */
function startTone(context, playback) {
  const { voice, gain } = playback;
  const now = context.currentTime;
  const source = new OscillatorNode(context, { frequency: Math.min(voice.pitch, context.sampleRate / 2) });
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setTargetAtTime(TONE_VOLUME, now, RAMP);
  source.connect(envelope).connect(gain);
  source.start();
  if (voice.length > 0) {
    const end = now + Math.max(voice.length - offsetOf(voice), 0);
    envelope.gain.setTargetAtTime(0, Math.max(end - 2 * RAMP, (now + end) / 2), RAMP);
    source.stop(end + 5 * RAMP);
  }
  playback.source = source;
}

/** @type {(context: AudioContext, stage: Stage, playback: Playback) => Promise<void>} */
async function startSound(context, stage, playback) {
  const name = playback.voice.sound_id;
  const key = (stage.sounds.find(({ sound_id }) => sound_id === name) ?? stage.musics.find(({ music_id }) => music_id === name))?.file_path;
  if (!key) return;
  void preloadSounds([{ name, key }]); // for its notice
  const buffer = await loadSound(key);
  if (!buffer?.duration || playback.stopped) return;
  const { voice } = playback; // which may have moved on while the sound was decoded
  const offset = offsetOf(voice);
  // The host's idea of the duration differs a little from the browser's, so whole plays are counted.
  const plays = voice.length > 0 ? Math.max(Math.round(voice.length / buffer.duration), 1) : Infinity;
  const remaining = plays * buffer.duration - offset;
  if (remaining <= 0) return;
  const source = new AudioBufferSourceNode(context, { buffer, loop: plays > 1 });
  source.connect(playback.gain);
  source.start(0, offset % buffer.duration, plays > 1 && plays < Infinity ? remaining : undefined);
  playback.source = source;
}

/** @type {(playback: Playback, delay?: number) => void} */
function stop(playback, delay = 0) {
  const { gain, source } = playback;
  const when = gain.context.currentTime + delay;
  playback.stopped = true;
  gain.gain.setTargetAtTime(0, when, RAMP);
  source?.stop(when + 5 * RAMP);
}

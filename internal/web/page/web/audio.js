// Plays a stage's sounds and music.

import { loadSound, preloadSounds } from "./assets.js";
import { preferenceEvents, isOn } from "./preferences.js";
import { VoicePlayer } from "./voices.js";

/** @import {Frame, Stage, Voice} from "./types.js" */

export class AudioPlayer {
  /** @type {AudioContext | null} */
  #context = null;
  /** @type {Stage | null} */
  #stage = null;
  #soundOn = false;
  #musicOn = false;
  #running = false;
  #ended = false;
  #voices = new VoicePlayer();
  /** Those of the last frame. @type {Voice[]} */
  #wantedVoices = [];

  /** The track that the frames ask for, and how far it has played. */
  #track = { key: "", offset: 0 };
  /** @type {{key: string, source: AudioBufferSourceNode, since: number} | null} */
  #playing = null;

  constructor() {
    // Browsers start audio only on a gesture, and phones suspend it when
    // another app comes to the front.
    for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) {
      addEventListener(type, () => this.unlock(), { capture: true });
    }
    preferenceEvents.addEventListener("change", () => this.#readPreferences());
    this.#readPreferences();
  }

  unlock() {
    if (!this.#context && window.AudioContext) this.#context = new AudioContext({ latencyHint: "interactive" });
    if (this.#context?.state !== "running") this.#context?.resume().then(() => this.#syncVoices(), () => {});
    this.#syncMusic();
  }

  /** @param {Stage} stage */
  setStage(stage) {
    this.#stage = stage;
    this.#wantedVoices = [];
    this.#voices.stopAll();
    void preloadSounds(stage.sounds.map(({ sound_id, file_path }) => ({ name: sound_id, key: file_path })));
    if (!stage.musics.some(({ file_path }) => file_path === this.#track.key)) this.#setTrack("");
  }

  /**
   * Music and voices play only while the game runs, but once it has ended its last sounds may finish.
   * @param {boolean} running
   */
  setRunning(running, ended = false) {
    this.#running = running;
    this.#ended = ended;
    this.#syncMusic();
  }

  /** @param {Frame} frame */
  play(frame) {
    const music = this.#stage?.musics.find(({ music_id }) => music_id === frame.musics[0]?.music_id);
    if (music && music.file_path !== this.#track.key) {
      void preloadSounds([{ name: music.music_id, key: music.file_path }]);
      this.#setTrack(music.file_path);
    }
    this.#wantedVoices = frame.voices ?? [];
    this.#syncVoices();
    // A suspended context would queue the sounds and later play them all at once.
    if (!this.#soundOn || this.#context?.state !== "running") return;
    for (const { sound_id } of frame.sounds) {
      const sound = this.#stage?.sounds.find((declared) => declared.sound_id === sound_id);
      if (sound) void this.#start(this.#context.createBufferSource(), sound.file_path, 0);
    }
  }

  /** Plays a short tone of the page's own. @param {number} frequency */
  beep(frequency) {
    const context = this.#context;
    if (!this.#soundOn || context?.state !== "running") return;
    const tone = new OscillatorNode(context, { type: "square", frequency });
    const volume = new GainNode(context, { gain: 0.05 });
    volume.gain.setTargetAtTime(0, context.currentTime + 0.05, 0.02);
    tone.connect(volume).connect(context.destination);
    tone.start();
    tone.stop(context.currentTime + 0.2);
  }

  #readPreferences() {
    this.#soundOn = isOn("sound");
    this.#musicOn = isOn("music");
    // An iPhone's silent switch mutes Web Audio unless the session is for playback. Such a session
    // pauses other apps' audio, so it is given up while the sound is off.
    const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
    if (audioSession) audioSession.type = this.#soundOn ? "playback" : "ambient";
    this.#syncMusic();
  }

  /** @param {string} key */
  #setTrack(key) {
    this.#track = { key, offset: 0 };
    this.#syncMusic();
  }

  #syncVoices() {
    if ((this.#running || this.#ended) && this.#soundOn && this.#stage && this.#context?.state === "running") {
      const audible = this.#wantedVoices.filter(({ music, length }) => (this.#running ? !music || this.#musicOn : !music && length > 0));
      this.#voices.sync(this.#context, this.#stage, audible);
    } else {
      this.#voices.stopAll();
    }
  }

  #syncMusic() {
    this.#syncVoices();
    const context = this.#context;
    const wanted = this.#running && this.#soundOn && this.#musicOn ? this.#track.key : "";
    if (!context || wanted === (this.#playing?.key ?? "")) return;
    if (this.#playing) {
      const { key, source, since } = this.#playing;
      if (key === this.#track.key) this.#track.offset += context.currentTime - since;
      source.loop = false; // so that it ends by itself, even if it has not started yet
      source.disconnect();
      this.#playing = null;
    }
    if (wanted) {
      this.#playing = { key: wanted, source: new AudioBufferSourceNode(context, { loop: true }), since: context.currentTime };
      void this.#start(this.#playing.source, wanted, this.#track.offset);
    }
  }

  /**
   * @param {AudioBufferSourceNode} source
   * @param {string} key
   * @param {number} offset Seconds.
   */
  async #start(source, key, offset) {
    source.connect(source.context.destination);
    source.buffer = await loadSound(key);
    if (source.buffer?.duration) source.start(0, offset % source.buffer.duration);
  }
}

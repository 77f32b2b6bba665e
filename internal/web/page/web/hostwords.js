// The host speaks English. These are the phrases of its own that a player meets in ordinary use.

import { t } from "./language.js";

/** Returns a function that translates the texts that fit a phrase. @param {string} phrase */
function pattern(phrase) {
  const shape = new RegExp(`^${phrase.replace(/[.*+?^$()[\]\\]/g, "\\$&").replace(/\{(\w+)\}/g, "(?<$1>.*?)")}$`, "s");
  return (/** @type {string} */ text) => {
    const found = shape.exec(text);
    return found && t(phrase, found.groups);
  };
}

const patterns = [
  pattern("Reloaded. It is as it was."),
  pattern("Reloaded. The state is kept."),
  pattern("Reloaded. The state is kept, so restart to see your new setup."),
  pattern("Reloaded. The game has been replayed from its start."),
  pattern("Reloaded. The game has started."),
  pattern("{name} forfeited: {reason}"),
  pattern("the seed {seed} is not a whole number from 0 up"),
  pattern("this is not a Playfield recording; \"playfield run GAME --record FILE\" makes one"),
  pattern("this recording is too long to open here; use \"playfield view FILE\""),
  pattern("this page shows one source; open another with \"playfield view\""),
  pattern("{status} after {count} frames"),
];

/** Translates what the host said, or returns it as it is. @param {string} text */
export const fromHost = (text) => patterns.map((translate) => translate(text)).find(Boolean) ?? text;

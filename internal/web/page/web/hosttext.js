// The host sends each text as a message ID with arguments. This file has the wording for each ID.

import { t } from "./language.js";

/** @import {Text, TextID} from "./protocol.js" */

/** @type {Record<TextID, (args: NonNullable<Text["args"]>) => string>} */
const formatters = {
  verbatim: ({ text }) => String(text),

  botStarting: (args) => t("Waiting for {name} to start…", args),
  botThinking: (args) => t("Waiting for {name} to move…", args),
  botRestarted: (args) => t("{name} was stopped while this page was away. It starts again when the game goes on, and remembers nothing.", args),
  forfeited: (args) => t("{name} forfeited: {reason}", args),

  invalidSeed: (args) => t("the seed {seed} is not a whole number from 0 up", args),
  notRecording: () => t("this is not a Playfield recording; \"playfield run GAME --record FILE\" makes one"),
  recordingTooLong: () => t("this recording is too long to open here; use \"playfield view FILE\""),
  singleSource: () => t("this page shows one source; open another with \"playfield view\""),
  streamResult: (args) => t("{status} after {count} frames", args),

  saveUnchanged: () => t("Reloaded. It is as it was."),
  saveKeptState: () => t("Reloaded. The state is kept."),
  saveChangedSetup: () => t("Reloaded. The state is kept, so restart to see your new setup."),
  saveReplayed: () => t("Reloaded. The game has been replayed from its start."),
  saveStarted: () => t("Reloaded. The game has started."),
  restartForField: () => t("If you have just added it, restart: the objs in play were made by the earlier code."),
};

/** Returns a text from the host in the page's language. @param {Text} text */
export const hostText = ({ id, args }) => formatters[id](args ?? {});

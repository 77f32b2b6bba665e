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
  botFailedAtEnd: () => t("The game had ended, so its score stands. update is called once more at the end, and the status then says so."),

  roomsNeedLAN: () => t("others can join only if Playfield was started with --lan"),
  roomClosed: () => t("This room has closed. Ask the host for a new link."),
  roomFull: () => t("This room is full."),
  roomResting: () => t("The host is choosing a game…"),
  notInRoom: () => t("you cannot do that in this room"),
  notDuringMatch: () => t("that has to wait until the match is over"),
  noFreeSeat: () => t("no seat is free"),
  seatFreed: () => t("The host has freed your seat, so you are watching."),
  noPausesLeft: () => t("you have used up your pauses for this match"),
  invalidName: (args) => t("a name is one line of at most {count} characters", args),
  gaveUp: (args) => t("{name} gave up.", args),
  stayedAway: (args) => t("{name} did not come back.", args),

  invalidSeed: (args) => t("the seed {seed} is not a whole number from 0 up", args),
  notRecording: () => t("this is not a Playfield recording; \"playfield run GAME --record FILE\" makes one"),
  recordingTooLong: () => t("this recording is too long to open here; use \"playfield view FILE\""),
  recordingTooLarge: () => t("this recording is larger than Playfield allows"),
  recordingOfScript: () => t("this is a script's recording, and this site runs no scripts; use \"playfield view FILE\""),
  recordingTruncated: () => t("the recording is truncated: it ends too soon; copy or download it again"),
  recordingAltered: () => t("the recording has been altered or damaged; use an unedited copy"),
  recordingDamaged: (args) => t("the recording is damaged: {reason}", args),
  recordingNewer: () => t("the recording is from a newer version; update Playfield"),
  recordingUnknownGame: (args) => t("the recording is of the game {game}, which is not available here", args),
  recordingDiffers: (args) => t("the recording does not reproduce: the game goes another way between ticks {from} and {to}", args),
  recordingScriptFails: (args) => t("the recording's script fails after tick {tick}: {reason}", args),
  recordingOutgrown: () => t("this game has outgrown its recording, so it cannot go back"),
  noMatch: () => t("there is no game to watch or save"),
  invalidSetting: (args) => t("{setting}: {reason}", args),
  fileReloaded: (args) => t("Reloaded {file}", args),
  singleSource: () => t("this page shows one source; open another with \"playfield view\""),
  openingMatch: () => t("Opening the match…"),
  streamResult: (args) => t("{status} after {count} frames", args),

  saveUnchanged: () => t("The game already has this code."),
  saveKeptState: () => t("Reloaded. The state is kept."),
  saveChangedSetup: () => t("Reloaded. The state is kept, so restart to see your new setup."),
  saveCouldNotKeep: () => t("Reloaded. The state does not fit the new code, so the game has been replayed from its start."),
  saveStillFailed: () => t("Reloaded. The kept state still failed, so the game has been replayed from its start."),
  saveStillFaulty: () => t("The code has not changed, so the error is still there."),
  saveReplayed: () => t("Reloaded. The game has been replayed from its start."),
  saveStarted: () => t("Reloaded. The game has started."),
  restartForField: () => t("If you have just added it, restart: the objs in play were made by the earlier code."),
};

/** Returns a text from the host in the page's language. @param {Text} text */
export const hostText = ({ id, args }) => formatters[id](args ?? {});

// The data that passes between the page and its host (internal/web/session).
// None of it is a public format, except that stages and frames are scenes.

/**
 * @typedef {object} Action
 * @property {string} name
 * @property {string} label
 * @property {boolean} tap
 * @property {string[]} keys
 * @property {string} button
 * @property {string} icon
 * @property {boolean} [spare]
 *
 * @typedef {{value: string, label: string, help: string, race: boolean}} Choice
 *
 * @typedef {object} Setting
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {"int" | "bool" | "choice" | "text" | "file"} type
 * @property {string} default
 * @property {number} [min]
 * @property {number} [max]
 * @property {Choice[]} [choices]
 * @property {boolean} preference
 *
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {number} tick_rate
 * @property {boolean} pointer
 * @property {Action[]} actions
 * @property {Setting[]} settings
 *
 * @typedef {Record<string, string>} Values
 *
 * @typedef {object} Arcade
 * @property {Game[]} games
 * @property {Values | null} presets Settings from the command line.
 * @property {string} seed The command line's seed, or empty.
 * @property {boolean} fixed There is no front page.
 *
 * @typedef {object} Ending
 * @property {boolean} won
 * @property {number} score
 * @property {number[]} scores Each player's.
 * @property {number} ticks
 * @property {string} error
 * @property {{label: string, value: string}[]} figures
 *
 * @typedef {object} State
 * @property {"arcade" | "menu" | "play" | "reel"} screen
 * @property {string} game
 * @property {boolean} paused
 * @property {string} match
 * @property {string} mode
 * @property {string} seed
 * @property {string} bot Who plays, if no person does.
 * @property {string[] | null} [players]
 * @property {string[] | null} [forfeits] In a recording.
 * @property {boolean} [listens] A bot is told which keys are held.
 * @property {boolean} [drawn] A bot draws on the toggle layers.
 * @property {boolean} practice
 * @property {boolean} canUndo
 * @property {boolean} canSave
 * @property {Ending} [ending]
 * @property {string} title
 * @property {number} rate
 * @property {number} speed
 * @property {News} [news] Only for MLGame's data.
 * @property {StudioState} [studio] Only while a script is played.
 *
 * @typedef {object} News
 * @property {number} run
 * @property {boolean} live
 * @property {{error: boolean, text: string}[] | null} notes
 * @property {{caption: string, columns: string[], rows: string[][]} | null} result
 *
 * @typedef {{language: string, colorBlind: boolean, reducedMotion: boolean, portrait: boolean, debug: boolean}} View
 * @typedef {{x: number, y: number}} Point
 */

/**
 * @typedef {{file: string, line: number, source: string, cause: string, remedy: string, calls: string[] | null}} Fault
 *
 * @typedef {object} StudioState
 * @property {Fault | null} fault
 * @property {Fault[] | null} hints
 * @property {boolean} kept The state was made by earlier code.
 * @property {boolean} past An earlier tick is on show.
 * @property {number} replaying The percentage done, or -1.
 *
 * @typedef {{file: string, line: number, count: number}} LineRun
 * @typedef {{file: string, line: number, from: number, to: number, part: boolean, true: number, false: number}} TestRun
 * @typedef {{name: string, value: string, was?: string, new?: boolean, changed?: boolean, kind?: string, children?: StateNode[]}} StateNode
 *
 * @typedef {object} Moment
 * @property {number} tick
 * @property {boolean} failed
 * @property {string[] | null} pressed
 * @property {string[] | null} held
 * @property {{lines: LineRun[] | null, tests: TestRun[] | null, state: StateNode[] | null, printed: string[] | null} | null} trace
 *
 * @typedef {{lines: {tick: number, text: string}[], clear?: boolean}} Printed
 * @typedef {{position: number, frames: number, first: number}} Place
 */

/**
 * The host writes every number that an object's type uses.
 * @typedef {{
 *   type: string, name?: string, x: number, y: number, width: number, height: number, color: string,
 *   x1: number, y1: number, x2: number, y2: number, radius: number, points: Point[],
 *   image_id: string, source?: number[], angle: number, flip_x?: boolean, flip_y?: boolean, centered?: boolean,
 *   columns: number, cells: number[], content: string, "font-style": string, align?: CanvasTextAlign, fade?: number,
 * }} Shape
 *
 * In a stage, each file_path is the key of an asset that came before it.
 * @typedef {object} Stage
 * @property {{width: number, height: number, color: string, bias_x: number, bias_y: number}} scene
 * @property {{image_id: string, file_path: string}[]} assets
 * @property {{sound_id: string, file_path: string}[]} sounds
 * @property {{music_id: string, file_path: string}[]} musics
 * @property {Shape[]} background
 *
 * @typedef {object} Frame
 * @property {number} frame
 * @property {Shape[]} background
 * @property {Shape[]} object_list
 * @property {Shape[]} toggle
 * @property {Shape[]} toggle_with_bias
 * @property {Shape[]} foreground
 * @property {{view_center_coordinate?: number[]}} game_sys_info
 * @property {{music_id: string}[]} musics
 * @property {{sound_id: string}[]} sounds
 */

/**
 * @typedef {(
 *   | {type: "arcade"} & Arcade
 *   | {type: "state"} & State
 *   | {type: "asset", key: string, data: ArrayBuffer}
 *   | {type: "cover", game: string, stage: Stage, frame: Frame}
 *   | {type: "stage", stage: Stage}
 *   | {type: "frame", frame: Frame}
 *   | {type: "place"} & Place
 *   | {type: "source", main: string, files: Record<string, string>}
 *   | {type: "moment"} & Moment
 *   | {type: "printed"} & Printed
 *   | {type: "said", lines: string[]}
 *   | {type: "saved", message: string}
 *   | {type: "file", name: string, text: string}
 *   | {type: "reloaded", setting: string, value: string, file: string}
 *   | {type: "faults", faults: string[] | null}
 *   | {type: "error", message: string}
 * )} Message From the host.
 *
 * @typedef {{settings: Values, seed?: string, practice?: boolean, again?: boolean}} Setup
 *
 * @typedef {(
 *   | {type: "hello", view: View, match: string, tick: number}
 *   | {type: "view", view: View}
 *   | {type: "ack", count: number}
 *   | {type: "open", game: string}
 *   | {type: "start"} & Setup
 *   | {type: "input", held: number[], presses: number[], pointer?: Point & {down: boolean}}
 *   | {type: "pause", paused: boolean}
 *   | {type: "watch", file?: string}
 *   | {type: "seek", tick: number}
 *   | {type: "speed", speed: number}
 *   | {type: "keys", keys: number[]}
 *   | {type: "press", direction: number}
 *   | {type: "follow", replays: boolean}
 *   | {type: "step" | "undo" | "quit" | "unwatch" | "save"}
 * )} Request To the host.
 *
 * @typedef {(request: Request) => void} Send
 */

export {};

// The types that protocol.js does not generate: scenes, whose JSON is MLGame's, and a few of the page's own.

/** @import {Asset, Message, Request, Start} from "./protocol.js" */

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Start["settings"]} Values
 * @typedef {(request: Request) => void} Send
 * @typedef {Exclude<Message, {type: "asset" | "heartbeat"}> | {type: "asset", data: ArrayBuffer} & Asset} Received
 * A decoded message from the host. An asset message includes its bytes.
 */

/**
 * A scene object. The host always sends every numeric field that the object's type uses.
 * @typedef {{
 *   type: string, name?: string, x: number, y: number, width: number, height: number, color: string,
 *   x1: number, y1: number, x2: number, y2: number, radius: number, points: Point[],
 *   image_id: string, source?: number[], angle: number, flip_x?: boolean, flip_y?: boolean, centered?: boolean,
 *   columns: number, cells: number[], content: string, "font-style": string, align?: CanvasTextAlign, fade?: number,
 *   style?: Style,
 * }} Shape
 *
 * @typedef {{stroke: number, stroke_color?: string, gradient?: string, shadow?: number[], shadow_color?: string, angle?: number, clip?: number[]}} Style
 * @typedef {{id: number, sound_id: string, pitch: number, time: number, length: number, volume: number, music?: boolean}} Voice
 * @typedef {{image_id: string, width: number, height: number, pixels?: string}} Bitmap
 *
 * In a stage, each file_path is the key of an asset message that was sent earlier.
 * @typedef {object} Stage
 * @property {{width: number, height: number, color: string, bias_x: number, bias_y: number, pixel_art?: boolean, turned?: boolean}} scene
 * @property {{image_id: string, file_path: string}[]} assets
 * @property {{sound_id: string, file_path: string}[]} sounds
 * @property {{music_id: string, file_path: string}[]} musics
 * @property {{font_id: string, file_path: string}[]} [fonts]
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
 * @property {Voice[]} [voices]
 * @property {Bitmap[]} [bitmaps]
 */

export {};

// A Shooter bot as a program: playfield play shooter --bot "exec:node examples/bots/gunner.js"

import { createInterface } from "node:readline";

/** @typedef {{x: number, y: number}} Point */

/** Lines up with the nearest enemy ahead, and keeps firing. @param {{player: Point, enemies: Point[]}} observation */
function move({ player, enemies }) {
  const [nearest] = enemies.filter(({ x }) => x > player.x).sort((a, b) => a.x - b.x);
  const gap = nearest ? nearest.y - player.y : 0;
  if (Math.abs(gap) <= 2) return "fire";
  return ["fire", gap > 0 ? "down" : "up"];
}

for await (const line of createInterface({ input: process.stdin })) {
  const { type, observation } = JSON.parse(line);
  if (type === "start") console.log(JSON.stringify({ type: "ready", protocol: 1 }));
  else console.log(JSON.stringify(type === "tick" ? move(observation) : null));
}

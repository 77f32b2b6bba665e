// The logic of the studio's files and pixel editor that needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assetName, frameNames, freeName, identifier } from "../internal/web/page/web/studio/tools/files/filenames.js";
import { crop, flipX, flipY, isDoubled, line, makePicture, paint, rectangle, region, stretch } from "../internal/web/page/web/studio/tools/pixels/pixels.js";
import { mapReferences, resolveReference } from "../internal/web/page/web/studio/tools/files/tiledfiles.js";

function parse(text) {
  const rows = text.split(" ");
  return makePicture(rows[0].length, rows.length, (x, y) => Number(rows[y][x]));
}

const format = ({ width, pixels }) => pixels.join("").match(new RegExp(`.{${width}}`, "g")).join(" ");

test("lines, rectangles and big pixels are clipped to the picture", () => {
  const blank = makePicture(4, 3);
  assert.equal(format(paint(blank, line({ x: 5, y: 5 }, { x: -1, y: -1 }), 1)), "1000 0100 0010");
  assert.equal(format(paint(blank, rectangle({ x: 4, y: 2 }, { x: 1, y: 0 }), 1)), "0111 0100 0111");
  assert.equal(format(paint(blank, [{ x: 3, y: 2 }, { x: 1, y: 1 }, { x: -1, y: 2 }], 1, 2)), "1100 1100 0011");
  assert.equal(format(blank), "0000 0000 0000");
});

test("a fill crosses no corner and no edge", () => {
  const picture = parse("0010 0100 1000");
  assert.equal(format(paint(picture, region(picture, { x: 0, y: 0 }), 2)), "2210 2100 1000");
});

test("flipping and resizing", () => {
  const picture = parse("12 34");
  assert.deepEqual([flipX(picture), flipY(picture), crop(picture, 3, 1), stretch(picture, 4, 2)].map(format), ["21 43", "34 12", "120", "1122 3344"]);
  assert.deepEqual([picture, stretch(picture, 4, 4), makePicture(2, 2)].map(isDoubled), [false, true, false]);
});

test("names become ones that code can use", () => {
  assert.deepEqual(["My Hero (1).PNG", "8-bit.wav", "Bär.png", "?!.png", "a.b.png"].map(assetName), ["my_hero_1.png", "file_8_bit.wav", "bär.png", "file.png", "a_b.png"]);
  assert.equal(identifier("__init__"), "__init__");
  assert.equal(freeName(["a/B.png", "a/b_2.png"], "a/b.png"), "a/b_3.png");
  assert.deepEqual(frameNames(["a.png", "a_2.png", "a_frame2.png", "a_frame4.png"], "a.png"), ["a.png", "a_frame2.png"]);
});

test("Tiled's references are found and rewritten in XML and JSON", () => {
  const upper = (text) => mapReferences(text, (path) => path.toUpperCase());
  assert.equal(upper('<tileset firstgid="1" source="a&amp;b.tsx"/><property source="x"/><object template="t.tx"/>'),
    '<tileset firstgid="1" source="A&amp;B.TSX"/><property source="x"/><object template="T.TX"/>');
  assert.equal(upper('{"image": "..\\/a.png", "name": "b"}'), '{"image": "../A.PNG", "name": "b"}');
  assert.deepEqual(["./a.png", "../art/a.png", "../../a.png", "C:/a.png", "/a.png"].map((path) => resolveReference("maps/m.tmx", path)), ["maps/a.png", "art/a.png", "", "", ""]);
});

test("any text survives a visit to its references, and none leads out of the project", () => {
  const pieces = ["<image ", "source=", '"', '"image":', "\\", "&amp;", "..", "/", "a", " ", ">", "\\u12", "\n"];
  let seed = 1;
  const random = (n) => (seed = (seed * 48271) % 0x7fffffff) % n;
  for (let i = 0; i < 20_000; i++) {
    const text = Array.from({ length: random(12) }, () => pieces[random(pieces.length)]).join("");
    assert.equal(mapReferences(text, (path) => path), text);
    assert.doesNotMatch(resolveReference("maps/m.tmx", text), /^\/|(^|\/)\.\.(\/|$)/);
  }
});

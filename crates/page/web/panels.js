// Sets several pictures side by side at one scale, each under its title.

/** @import { Painter } from "./painter.js" */
/** @import { Point } from "./types.js" */
/** @import { Camera } from "./viewport.js" */

const GAP = 16;
const TITLE = 22;
/** Below this width a title would say nothing, and takes no room. */
const LEAST_TITLED = 60;

/**
 * Writes the titles, and calls `paint` for each picture that the camera sees.
 * @param {Painter} painter
 * @param {Camera} camera
 * @param {{ title?: string, extent: Point }[]} pictures
 * @param {(index: number, corner: Point, scale: number) => void} paint
 */
export function paintPanels(painter, { zoom, pan }, pictures, paint) {
  const { width, height } = painter.layout;
  const [wide, high] = [0, 1].map((axis) =>
    pictures.reduce((most, { extent }) => Math.max(most, extent[axis]), 0),
  );
  const isCrowded = pictures.length * LEAST_TITLED ** 2 > width * height;
  const [gap, title] = isCrowded ? [3, 0] : [GAP, pictures[0]?.title ? TITLE : 0];
  let [abreast, scale] = [1, 0];
  for (let across = 1; across <= pictures.length; across++) {
    const down = Math.ceil(pictures.length / across);
    const fitting = Math.min((width / across - gap) / wide, (height / down - gap - title) / high);
    if (fitting > scale) [abreast, scale] = [across, fitting];
  }
  const [stepX, stepY] = [wide * scale + gap, high * scale + gap + title];
  const left = (width - abreast * stepX + gap) / 2;
  const top = (height - Math.ceil(pictures.length / abreast) * stepY + gap) / 2 + title;
  pictures.forEach((picture, index) => {
    const x = (left + (index % abreast) * stepX) * zoom + pan[0];
    const y = (top + Math.floor(index / abreast) * stepY) * zoom + pan[1];
    if (x > width || y - TITLE > height || x + stepX * zoom < 0 || y + stepY * zoom < 0) return;
    if (picture.title && (gap + title) * zoom >= TITLE) {
      painter.caption(picture.title, [x, y - 7], wide * scale * zoom);
    }
    paint(index, [x, y], scale * zoom);
  });
}

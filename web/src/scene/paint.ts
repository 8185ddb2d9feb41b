/** Paints scenes on a canvas. Points follow the shift, while widths, marks and labels keep their size. */

import type { Shape } from "../generated/Shape";
import { THEME_CHANGED } from "../theme";
import { welcome } from "../welcome";
import type { Pixel, Shift } from "./shift";

/** Shapes, the size of the scene that they were made for, and how it has moved since. */
export interface Layer {
  shapes: Shape[];
  size: Pixel;
  shift: Shift | "fit";
}

const colours = new Map<string, string>();
addEventListener(THEME_CHANGED, () => colours.clear());

/** An ink in the present theme, as a CSS colour. */
export function colour(ink: string): string {
  let known = colours.get(ink);
  if (!known) {
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.color = `var(--${ink})`;
    known = getComputedStyle(probe).color;
    probe.remove();
    colours.set(ink, known);
  }
  return known;
}

type Place = (at: Pixel) => Pixel;

function trace(pen: CanvasRenderingContext2D, paths: Pixel[][], place: Place): void {
  pen.beginPath();
  for (const path of paths) {
    for (const [index, at] of path.entries()) pen[index ? "lineTo" : "moveTo"](...place(at));
  }
}

function paintShape(pen: CanvasRenderingContext2D, shape: Shape, place: Place): void {
  pen.fillStyle = pen.strokeStyle = colour(shape.ink);
  switch (shape.shape) {
    case "area":
      pen.globalAlpha = shape.opacity;
      trace(pen, shape.rings, place);
      pen.fill("evenodd");
      break;
    case "lines":
      pen.globalAlpha = shape.opacity;
      pen.lineWidth = shape.width;
      pen.setLineDash(shape.dashed ? [7, 6 + shape.width] : []);
      trace(pen, shape.paths, place);
      pen.stroke();
      break;
    case "mark": {
      const form = new Path2D(welcome.forms[shape.form % welcome.forms.length]);
      pen.translate(...place(shape.at));
      pen.scale(shape.size, shape.size);
      pen.lineWidth = (shape.filled ? Math.min(shape.size * 0.45, 3) : 2) / shape.size;
      if (shape.filled) pen.strokeStyle = colour("paper");
      pen.stroke(form);
      if (shape.filled) pen.fill(form);
      break;
    }
    case "label": {
      const [x, y] = place(shape.at);
      pen.font = `${shape.bold ? 700 : 500} ${shape.size}px system-ui, sans-serif`;
      pen.textAlign = shape.anchor === "middle" ? "center" : shape.anchor;
      pen.strokeStyle = colour("paper");
      pen.lineWidth = 3;
      pen.globalAlpha = shape.ink === "paper" ? 0 : 0.8;
      pen.strokeText(shape.text, x, y + 0.36 * shape.size);
      pen.globalAlpha = 1;
      pen.fillText(shape.text, x, y + 0.36 * shape.size);
    }
  }
}

export function paint(canvas: HTMLCanvasElement, layers: Layer[]): void {
  const [width, height, density] = [canvas.clientWidth, canvas.clientHeight, devicePixelRatio];
  // Setting the size also clears the canvas and resets the pen.
  canvas.width = Math.round(width * density);
  canvas.height = Math.round(height * density);
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.scale(density, density);
  pen.lineJoin = pen.lineCap = "round";
  for (const { shapes, size, shift: given } of layers) {
    const shift: Shift = given === "fit" ? { zoom: width / size[0], pan: [0, 0] } : given;
    const place: Place = ([x, y]) => [
      (x - size[0] / 2) * shift.zoom + shift.pan[0] + width / 2,
      (y - size[1] / 2) * shift.zoom + shift.pan[1] + height / 2,
    ];
    for (const shape of shapes) {
      pen.save();
      paintShape(pen, shape, place);
      pen.restore();
    }
  }
}

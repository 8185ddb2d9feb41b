/** Paints scenes on a canvas. Points follow the shift, while widths, marks and labels keep their size. */

import type { Shape } from "../generated/Shape";
import { THEME_CHANGED } from "../theme";
import { welcome } from "../welcome";
import { bent, type Lens, radiusOf } from "./lens";
import type { Pixel, Shift } from "./shift";

/** Shapes, the size of the scene that they were made for, and how it has moved since. */
export interface Layer {
  shapes: Shape[];
  size: Pixel;
  shift: Shift | "fit";
  lens?: Lens;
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

/** Where a path of the scene runs on the screen. */
type Place = (path: Pixel[]) => Pixel[];

function trace(pen: CanvasRenderingContext2D, paths: Pixel[][], place: Place): void {
  pen.beginPath();
  for (const path of paths) {
    for (const [index, at] of place(path).entries()) pen[index ? "lineTo" : "moveTo"](...at);
  }
}

function paintShape(pen: CanvasRenderingContext2D, shape: Shape, place: Place): void {
  pen.fillStyle = pen.strokeStyle = colour(shape.ink);
  switch (shape.shape) {
    case "area":
      pen.globalAlpha = shape.opacity;
      trace(
        pen,
        shape.rings.map((ring) => [...ring, ...ring.slice(0, 1)]),
        place,
      );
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
      pen.translate(...(place([shape.at])[0] ?? shape.at));
      pen.scale(shape.size, shape.size);
      pen.lineWidth = (shape.filled ? Math.min(shape.size * 0.45, 3) : 2) / shape.size;
      if (shape.filled) pen.strokeStyle = colour("paper");
      pen.stroke(form);
      if (shape.filled) pen.fill(form);
      break;
    }
    case "label": {
      const [x, y] = place([shape.at])[0] ?? shape.at;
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
  pen.translate(width / 2, height / 2);
  const radius = radiusOf([width, height]);
  const paintAll = (shapes: Shape[], place: Place) => {
    for (const shape of shapes) {
      pen.save();
      paintShape(pen, shape, place);
      pen.restore();
    }
  };
  for (const { shapes, size, shift: given, lens } of layers) {
    const shift: Shift = given === "fit" ? { zoom: width / size[0], pan: [0, 0] } : given;
    const shifted = ([x, y]: Pixel): Pixel => [
      (x - size[0] / 2) * shift.zoom + shift.pan[0],
      (y - size[1] / 2) * shift.zoom + shift.pan[1],
    ];
    paintAll(shapes, (path) =>
      lens ? bent(path.map(shifted), (at) => lens.bend(at, radius)) : path.map(shifted),
    );
  }
  paintAll(layers[0]?.lens?.horizon(radius) ?? [], (path) => path);
}

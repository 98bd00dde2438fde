/** Shades of grey, row by row. */
export interface Image {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** A slightly tilted rectangle of an image, given by its centre. */
export interface Strip {
  x: number;
  y: number;
  width: number;
  height: number;
  slope: number;
}

/** A strip, set level and resized, with values from -1 (black) to 1. */
export function sample(image: Image, strip: Strip, width: number, height: number): Float32Array {
  const at = (x: number, y: number) =>
    image.pixels[
      Math.min(image.height - 1, Math.max(0, y)) * image.width + Math.min(image.width - 1, Math.max(0, x))
    ] ?? 255;
  const values = new Float32Array(width * height);
  for (let row = 0; row < height; row++) {
    const down = ((row + 0.5) / height - 0.5) * strip.height;
    for (let column = 0; column < width; column++) {
      const across = ((column + 0.5) / width - 0.5) * strip.width;
      const x = strip.x + across - down * strip.slope - 0.5;
      const y = strip.y + down + across * strip.slope - 0.5;
      const [left, top] = [Math.floor(x), Math.floor(y)];
      const upper = at(left, top) + (x - left) * (at(left + 1, top) - at(left, top));
      const lower = at(left, top + 1) + (x - left) * (at(left + 1, top + 1) - at(left, top + 1));
      values[row * width + column] = (upper + (y - top) * (lower - upper)) / 127.5 - 1;
    }
  }
  return values;
}

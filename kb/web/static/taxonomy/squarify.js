// The squarified treemap of Bruls, Huizing and van Wijk (2000).

/** Divide a box into boxes as near to squares as may be, with areas in proportion to falling `weights`. */
export function squarify(weights, { x, y, width, height }) {
  const scale = (width * height) / sum(weights);
  const areas = weights.map((weight) => weight * scale);
  const boxes = [];
  while (areas.length) {
    const side = Math.min(width, height);
    const row = [areas.shift()];
    while (areas.length && worst([...row, areas[0]], side) <= worst(row, side)) row.push(areas.shift());
    const thickness = sum(row) / side;
    const upright = width >= height;
    let along = 0;
    for (const area of row) {
      const length = area / thickness;
      boxes.push(
        upright
          ? { x, y: y + along, width: thickness, height: length }
          : { x: x + along, y, width: length, height: thickness },
      );
      along += length;
    }
    if (upright) [x, width] = [x + thickness, width - thickness];
    else [y, height] = [y + thickness, height - thickness];
  }
  return boxes;
}

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** The aspect ratio of the least square box in a row along a side. */
function worst(row, side) {
  const square = (sum(row) / side) ** 2;
  return Math.max(row[0] / square, square / row.at(-1));
}

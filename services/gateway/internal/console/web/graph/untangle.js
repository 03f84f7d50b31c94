/** @import { Slot } from "./layers.js" */

const sweeps = 8;
const crossingCost = 3;

/**
 * Orders each layer, and sets its slots' places, for few crossings and straight edges. Each slot
 * moves toward its neighbours, sweep after sweep, and the best order that was seen is kept.
 * @param {Slot[][]} layers
 */
export function untangle(layers) {
  const links = layers.map((layer) => layer.flatMap((to) => to.after.map((from) => ({ from, to }))));
  const cost = () => links.flatMap((all) => all.map((a) => Math.abs(a.from.place - a.to.place) +
    crossingCost * all.filter((b) => a.from.place < b.from.place && a.to.place > b.to.place).length)).reduce((sum, n) => sum + n, 0);

  layers.forEach(spread);
  let best = { cost: Infinity, layers };
  for (let sweep = 0; sweep < sweeps; sweep++) {
    const forward = sweep % 2 === 0;
    for (const layer of forward ? layers : layers.toReversed()) {
      /** @param {Slot} slot */
      const pull = (slot) => {
        const neighbours = forward ? slot.after : (layers[slot.layer + 1] ?? []).filter(({ after }) => after.includes(slot));
        return neighbours.length ? neighbours.reduce((sum, { place }) => sum + place, 0) / neighbours.length : slot.place;
      };
      spread(layer.sort((a, b) => pull(a) - pull(b)));
    }
    if (cost() < best.cost) best = { cost: cost(), layers: layers.map((layer) => [...layer]) };
  }
  best.layers.forEach(spread);
}

/** @param {Slot[]} layer */
function spread(layer) {
  layer.forEach((slot, i) => (slot.place = i - (layer.length - 1) / 2));
}

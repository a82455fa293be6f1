// Each attribute has one hue everywhere. It never stands alone: the attribute's name is always beside it.

import { h } from "./dom.js";
import { state } from "./session.js";

const GOLDEN_ANGLE = 137.5;

export const classHue = (name) =>
  (265 +
    GOLDEN_ANGLE *
      Object.keys(state.classes ?? {})
        .reverse()
        .indexOf(name)) %
  360;

export function hue(name, attribute) {
  const members = state.classes?.[name] ?? [];
  const place = members.includes(attribute) ? members.indexOf(attribute) : members.indexOf(attribute.split(".")[0]);
  return (255 + GOLDEN_ANGLE * place) % 360;
}

export const swatch = (name, attribute) =>
  h("span.swatch", { "--hue": name && attribute ? hue(name, attribute) : null });

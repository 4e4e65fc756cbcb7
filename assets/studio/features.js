// All that an adventure's page offers besides its text and its map. Each hook is given the open adventure.

import { dice } from "./dice.js";
import { editMap } from "./edit-map.js";
import { editText } from "./edit-text.js";
import { editing } from "./editing.js";
import { finder } from "./finder.js";
import { game } from "./game.js";
import { takeaway } from "./takeaway.js";
import { tools } from "./tools.js";

/** @typedef {import("./adventure.js").Reading} Reading */
/**
 * @typedef {object} Feature
 * @property {(reading: Reading) => void} [mount] Once, when the adventure is opened.
 * @property {(reading: Reading, text: DocumentFragment) => void} [write] Whenever the chapter's text is set anew, before it is shown.
 * @property {(reading: Reading) => void} [mark] Whenever the text, the map or the state of play has changed, once it is shown.
 * @property {Record<string, (reading: Reading) => void>} [keys] Shortcuts, for when she is not typing.
 */

/** @type {Feature[]} */
export const FEATURES = [editText, dice, game, tools, editing, editMap, finder, takeaway];

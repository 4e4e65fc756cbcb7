// What a DM would call each of the built-in tables, and which group it is in.

import { inWords } from "./words.js";

/** By group, each id with its name. An id that ends in a dot stands for all that start so, and `*` in its name for the rest.
 * @type {Record<string, Record<string, string>>} */
const GROUPS = {
  "In the dungeon": {
    smell: "Smells", sound: "Sounds", feature: "Things in a room", special: "Strange things", trap: "Traps", secret: "Secret doors",
    "door.": "Doors of *", "stair.": "Ways down: *", key: "Keys", "key.great": "Great keys", disuse: "Signs of disuse", spot: "Places in a room",
    entrance: "Entrances", "back-door": "Second entrances", dungeon: "Names of dungeons", works: "What a level was built for",
    role: "What a room was for", situation: "What is afoot on a level", tenants: "Who moved in", "restock.": "Who comes to a cleared room: *",
  },
  "Monsters and factions": {
    creature: "Monsters", activity: "What monsters are doing", errand: "Wanderers’ errands", tactic: "Tactics", want: "What monsters want",
    warning: "Warnings of a deadly fight", "warning.coming": "Warnings of deadly wanderers", "way-out": "Ways out of a deadly fight",
    "way-out.coming": "Ways out from deadly wanderers", leader: "Leaders", rank: "Ranks", band: "Names of bands", "faction.": "Factions: *",
    "faction.span": "Factions: how long they have been here", "faction.villain": "Factions: ties to the villain",
  },
  "Treasure and magic": {
    item: "Magic items", valuable: "Valuables", relic: "Relics", spell: "Spells", curse: "Curses", hide: "Hiding places for treasure",
    "hide.heap": "How a hoard is kept", "potion.look": "What potions look like", "sword.": "Magic swords: *", "carry.": "Where treasure is carried: *",
  },
  "The story": {
    rumour: "Rumours", quest: "Quests", weakness: "Villains’ weaknesses", "rivals.name": "Names of rival parties",
    "character.look": "What adventurers look like", "character.reason": "Why adventurers have come",
  },
  Towns: {
    town: "Home towns", service: "Shops and services", "town.about": "What a town is like", "town.dish": "Tavern dishes", "town.god": "Gods",
    "town.event.": "Events at the *", "town.event.street": "Events in the street", "town.haggling": "Haggling", "town.law": "Laws", "town.look": "Townsfolk’s looks",
    "town.look.": "Townsfolk’s looks: *", "town.manner": "Townsfolk’s manners", "town.want": "What townsfolk want", "town.tie": "Ties between townsfolk",
    "town.secret": "Towns’ secrets", "town.table.secret": "Townsfolk’s secrets", "town.table.hireling": "Hirelings", "town.patron.": "Tavern patrons: *",
    "town.past.": "A town’s past, * part", "town.ruler": "Rulers", "town.tax": "Taxes on treasure", "town.notable": "Notable people", "town.": "Towns: *",
  },
  "The wilderness": {
    "region.site": "Sites in a hex", "region.errand": "Travellers’ errands", "region.list.": "Met in the wilds: *", "region.back-door": "Second entrances in the wilds",
    "region.approach.": "The way in by *", "approach.": "The way to the dungeon by *", part: "Areas of a site", "region.": "The wilderness: *",
  },
  Names: {
    "names.": "People: *", "places.": "Places: *", "region.name.": "Lands and waters: *", "town.name.he": "Townsmen", "town.name.she": "Townswomen",
    "town.surname": "Surnames", "town.street.": "Streets: *", "town.quarter.": "Quarters: *",
  },
  "Battle maps": { gambit: "Things to use in a fight", "battle.ploy": "Tactics on any map" },
};
/** Each setting of the battle maps has these. @type {Record<string, string>} */
const OF_A_SETTING = { ambush: "ambushes", conditions: "conditions", ploy: "tactics", "ploy.many": "tactics of a crowd", reason: "why the foes are here", title: "titles" };

const KNOWN = Object.entries(GROUPS).flatMap(([group, names]) => Object.entries(names).map(([id, name]) => ({ group, id, name })));
KNOWN.sort((a, b) => b.id.length - a.id.length);

const GROUP_ORDER = [...Object.keys(GROUPS), "Others"];

/** @param {string} id @returns {{id: string, group: string, name: string}} */
export function tableNamed(id) {
  const known = KNOWN.find((it) => (it.id.endsWith(".") ? id.startsWith(it.id) : id === it.id));
  if (known) return { id, group: known.group, name: known.name.replace("*", id.slice(known.id.length).replace(/[.-]/g, " ")) };
  const [setting, ...rest] = id.split(".");
  const sort = OF_A_SETTING[rest.join(".")];
  return sort ? { id, group: "Battle maps", name: `${inWords(setting)}: ${sort}` } : { id, group: "Others", name: inWords(id.replaceAll(".", " ")) };
}

/** @param {string[]} ids @returns {[string, ReturnType<typeof tableNamed>[]][]} The groups that have any, each in the order of its names. */
export function grouped(ids) {
  const all = ids.map(tableNamed).sort((a, b) => a.name.localeCompare(b.name));
  return GROUP_ORDER.flatMap((group) => (all.some((it) => it.group === group) ? [[group, all.filter((it) => it.group === group)]] : []));
}

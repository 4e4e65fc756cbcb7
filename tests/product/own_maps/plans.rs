//! Small maps of our own, written out as the other programs write theirs.

use serde_json::{Value, json};

/// Eleven rooms in a loop with spurs. A key lies in one, for the great door before the last.
pub fn watabou() -> Value {
    #[rustfmt::skip]
    let rooms = [
        [1, -1, 3, 3], [5, -2, 5, 5], [11, -1, 4, 3], [6, 4, 3, 3], [11, 4, 4, 3], [5, -8, 5, 5],
        [1, 4, 4, 3], [16, -2, 5, 5], [6, 8, 3, 2], [11, -7, 3, 3], [1, -7, 3, 3],
    ];
    #[rustfmt::skip]
    let doors = [
        [0, 0, 1, 0, 3], [4, 0, 1, 0, 1], [10, 0, 1, 0, 2], [7, 3, 0, 1, 9], [9, 5, 1, 0, 0], [10, 5, 1, 0, 4],
        [12, 2, 0, 1, 7], [12, 3, 0, 1, 0], [7, -3, 0, -1, 1], [5, 5, -1, 0, 1], [15, 0, 1, 0, 5], [7, 7, 0, 1, 6],
        [10, -6, 1, 0, 1], [4, -6, -1, 0, 0], [21, 0, 1, 0, 8], [0, -6, 1, 0, 3],
    ];
    let mut rects = Vec::from_iter(rooms.map(|[x, y, w, h]| json!({ "x": x, "y": y, "w": w, "h": h })));
    (rects[5]["rotunda"], rects[7]["ending"]) = (true.into(), true.into());
    rects.extend(doors.map(|[x, y, ..]| json!({ "x": x, "y": y, "w": 1, "h": 1 })));
    let note = |text: &str, x: f64, y: f64| json!({ "text": text, "ref": "1", "pos": { "x": x, "y": y } });
    json!({
        "version": "1.2.4b",
        "title": "Chapel of the Wet Miller",
        "story": "Nobody has ground corn here for a century.",
        "rects": rects,
        "doors": doors.map(|[x, y, east, south, sort]| json!({ "x": x, "y": y, "dir": { "x": east, "y": south }, "type": sort })),
        "notes": [
            note("A stone door with a keyhole to the east.", 13.0, 0.5),
            note("A key under a {millstone}, <b>greased</b>.", 3.0, 5.5),
            note("A sack of blue flour.", 7.5, 9.0),
        ],
        "columns": [{ "x": 6, "y": -1 }, { "x": 9, "y": -1 }, { "x": 6, "y": 2 }, { "x": 9, "y": 2 }],
        "water": [{ "x": 11, "y": 5 }, { "x": 12, "y": 5 }, { "x": 12, "y": 6 }, { "x": 40, "y": 40 }],
    })
}

/// A figure is a room. The only way to the stairs down is by a secret door and a locked one.
pub const HALLS: &str = "
111D###D22222
111     22222
111     22222T##
 A      22222  #
 #      22222  P
<#           333
 #    4444   333
 ####D4444   333
      4444    S
55555      66666
55555L#####66666
55555      66666
  D
  ###>";

/// Two caves, a third that is too long for one entry, and no stairs.
pub const CAVES: &str = "
 111      2222
11111####222222
11111####222222
 1111     2222#
  ##       ##
  ##       ##
 3333333333333333333
333333333  3333333333
333333333  3333333333
 3333333    33333333";

fn rows(plan: &str) -> Vec<Vec<char>> {
    let lines = || plan.lines().skip(1);
    let width = lines().map(str::len).max().unwrap();
    lines().map(|line| format!("{line:width$}").chars().collect()).collect()
}

pub fn donjon_json(plan: &str) -> Value {
    const BLEED: usize = 2;
    let bits = json!({
        "room": 2, "corridor": 4, "room_id": 65472, "arch": 1 << 16, "door": 1 << 17, "locked": 1 << 18,
        "trapped": 1 << 19, "secret": 1 << 20, "portcullis": 1 << 21, "stair_down": 1 << 22, "stair_up": 1 << 23,
    });
    let flags = |letter: char| match letter.to_digit(10) {
        Some(room) => 2 | room << 6,
        None => "ADLTSP><".find(letter).map_or(4 * u32::from(letter == '#'), |bit| 4 | 1 << (16 + bit)),
    };
    let padded = |row: Vec<char>| Vec::from_iter([' '; BLEED].into_iter().chain(row).chain([' '; BLEED]).map(flags));
    let mut cells = Vec::from_iter(rows(plan).into_iter().map(padded));
    cells.splice(..0, vec![vec![0; cells[0].len()]; BLEED]);
    let doors = json!({ "east": [{ "col": 3, "row": 0, "desc": "Stuck Iron Door", "type": "door" }] });
    let layout = if plan == CAVES { "Cavernous" } else { "Square" };
    json!({
        "cell_bit": bits,
        "cells": cells,
        "rooms": [null, { "shape": "square", "doors": doors }, { "shape": if plan == CAVES { "" } else { "circle" } }],
        "settings": { "bleed": BLEED, "name": "The Test Pit", "dungeon_layout": layout },
    })
}

pub fn donjon_tsv(plan: &str) -> String {
    let word = |letter: &char| match letter {
        ' ' => "",
        'A' | 'D' | 'L' | 'T' => "DL",
        'S' => "DST",
        'P' => "DPB",
        '<' => "SU",
        '>' => "SD",
        _ => "F",
    };
    rows(plan).iter().map(|row| Vec::from_iter(row.iter().map(word)).join("\t") + "\n").collect()
}

//! Monsters and items, as books print them and DMs keep them.

use serde_json::{Value, json};

use super::super::{Packs, weight_of};
use super::{fault, read, rows};
use crate::content::attacks_in;
use crate::{Adventure, Options, Scope};

/// A monster with these cells besides its name.
fn monster(cells: &[(&str, &str)]) -> Value {
    let usual = cells.iter().all(|cell| cell.0 != "HD").then_some(("HD", "2"));
    let (headings, cells): (Vec<&str>, Vec<&str>) = cells.iter().copied().chain(usual).unzip();
    rows("m.tsv", format!("Name\t{}\nreed imp\t{}", headings.join("\t"), cells.join("\t")))[0].clone()
}

#[test]
fn a_stat_cell_gives_its_figure_and_keeps_the_rest() {
    let cells = [
        ("HD", "11+2** (+9)", "/bx/hd", json!("11+2**"), true),
        ("HD", "3* (13hp)", "/bx/hd", json!("3*"), false),
        ("HD", "1 Hit Point", "/bx/hd", json!("1 hp"), false),
        ("HD", "½ (1d4 hit points) *", "/bx/hd", json!("1/2*"), true),
        ("HD", "4 / 6 / 8", "/bx/hd", json!("4"), true),
        ("AC", "5 [14]", "/bx/ac", json!(5), false),
        ("AC", "−2", "/bx/ac", json!(-2), false),
        ("Armor Class", "16 (s)", "/bx/ac", json!(3), true),
        ("AC", "Can only be hit by fire", "/bx/ac", json!(7), true),
        ("Move", "9\"", "/bx/move", json!(90), false),
        ("Move", "20' Fly 70' (10')", "/bx/fly", json!(70), false),
        ("Move", "60’ (20’) / 150’ (50’) flying", "/bx/fly", json!(150), false),
        ("Move", "Swim 50'", "/bx/move", json!(0), false),
        ("Move", "20' Unarmored 40'", "/bx/move", json!(20), true),
        ("Morale", "6 alone, 11 in a pack", "/bx/morale", json!(6), true),
        ("XP", "1,250", "/bx/xp", json!(1250), false),
        ("Saving Throws", "D10 W11 P12 B13 S14 (5)", "/bx/save", json!("F5"), false),
        ("Save As", "Magic-User: 3 (with Elf bonuses)", "/bx/save", json!("M3"), true),
        ("No. Appearing", "1d4+1, Wild 3d4, Lair 5d4", "/group", json!("1d4+1"), true),
        ("No.", "3-12", "/group", json!("3d4"), false),
        ("Hoard Class", "XIV", "/treasure", json!("hoard"), false),
        ("Treasure", "Antlers", "/treasure", json!("bones"), true),
    ];
    for (heading, cell, field, expected, is_kept) in cells {
        let row = monster(&[(heading, cell)]);
        assert_eq!(row.pointer(field), Some(&expected), "{cell}");
        let kept = row["special"].as_str().map(|special| special.replace('\\', ""));
        assert_eq!(kept, is_kept.then(|| format!("{heading}: {cell}.")));
    }
}

#[test]
fn attacks_are_paired_with_their_damage() {
    let pairs = [
        ("1 sting", "1d4 sting", "sting 1d4"),
        ("2 claws, 1 beak", "1d8 beak, 1d3 claw", "2 claws 1d3, beak 1d8"),
        ("1 butt or 1 stamp", "2d4 butt or 2d6 stamp", "butt 2d4 or stamp 2d6"),
        ("3 (2 claws, 1 bite)", "1d2/1d2/1d6", "2 claws 1d2, bite 1d6"),
        ("1 weapon", "1d6 or by weapon", "weapon 1d6 or by weapon"),
        ("4 tendrils", "paralysis", "4 tendrils paralysis"),
        ("2 × hoof (1d3), 1 × horn (1d6 + rot)", "", "2 hooves 1d3, horn 1d6 + rot"),
        ("2 claws 1d3, bite d6", "", "2 claws 1d3, bite 1d6"),
        ("", "2-5", "attack 1d4+1"),
    ];
    for (attacks, damage, expected) in pairs {
        assert_eq!(monster(&[("Attacks", attacks), ("Damage", damage)])["bx"]["attacks"], expected);
    }
    assert_eq!(Vec::from_iter(attacks_in("horn 1d6 + rot")), [(1, "horn", "1d6".parse().ok())]);
}

#[test]
fn names_from_an_index_are_turned_round() {
    let read = rows("m.csv", "Name,HD\nFen Ox*,1\n\"Newt, Giant Ash\",1\nMarsh Fox,1\nMarsh Fox,3*");
    let plurals = Vec::from_iter(read.as_array().unwrap().iter().map(|row| row["plural"].as_str().unwrap()));
    assert_eq!(plurals, ["fen oxen", "giant ash newts", "marsh foxes", "marsh foxes (3 HD)"]);
    assert_eq!(rows("m.csv", "Name,HD\n\"Ulm, the Drowned\",1")[0]["name"], "Ulm, the Drowned");
}

#[test]
fn one_run_gives_every_fault_by_its_row_and_name() {
    let sheet = "Name,Hit Dise,AC,Damage,Morale,Move,Notes,Book\nimp a,1,5,turnip,99,,\"two\nlines\",#REF!\n\n\
                 ,1,5\nimp b,1,-40,,,-5\nimp c,#REF!,5\nimp a,1,5";
    let said = fault("m.csv", sheet);
    let expected = [
        "row 1: unknown column `Hit Dise`; did you mean `hit dice`?",
        "row 2 (imp a): `turnip` cannot be read as the damage",
        "row 2 (imp a): `99` cannot be read as the morale",
        "row 4: this row has no name",
        "row 5 (imp b): `-40` cannot be read as the ac",
        "row 5 (imp b): `-5` cannot be read as the move",
        "row 6 (imp c): a cell holds the error #REF!",
        "row 7 (imp a): `imp-a` is also in row 2",
        "mend the 8 faults",
    ];
    expected.iter().for_each(|part| assert!(said.contains(part), "{part}\n{said}"));
    assert!(fault("t.csv", "Name,AC,HP\nreed imp,5,9").contains("it has no column of Hit Dice or challenge ratings"));
}

#[test]
fn other_columns_are_passed_over_with_a_note() {
    let notes = read("m.csv", "Name,HD,THAC0,Source\nreed imp,1,19,zine").unwrap().1;
    assert_eq!(notes, ["m.csv, row 1: these columns are passed over: THAC0, Source"]);
    let (items, notes) = read("items.csv", "Name,Effect,Weight\niron hat,dull,30\nsilk hat,bright,1").unwrap();
    assert_eq!(items[0]["tables"], items[1]["tables"]);
    assert!(notes[0].contains("`Weight` is passed over") && weight_of(&items[0]) == 1);
    assert!(super::fault("items.csv", "Effect,Kind\nglows,ring").contains("it has no column of names"));
}

const FIFTH: &str = "Name\tSize\tType\tAC\tHP\tSpeed\tAbilities\tCR\tSaves\tTraits\tActions\tPage\n\
    peat bull\tLarge\tbeast\t14 (hide)\t45 (6d10 + 12)\t40 ft., swim 20 ft.\t18, 10, 14, 3, 11, 6\t1 (200 XP)\tStr +6\t\
    Sure Feet. Mud never slows it.\tMultiattack. It makes one Gore and two Kick attacks. Gore. Melee Weapon Attack: +6 to hit, \
    reach 10 ft., one target. Hit: 8 (1d8 + 4) piercing damage plus 2 (1d4) acid damage. Kick +5 (1d4+4 bludgeoning); \
    Bellow (Recharge 5–6). All who hear it flee.\t12\n\
    reed imp\t\t\t\t\t\t\t0.5";

#[test]
fn a_sheet_with_challenge_ratings_gives_blocks() {
    let read = rows("m.tsv", FIFTH);
    assert_eq!([&read[0]["size"], &read[0]["kinds"]], [&json!("big"), &json!(["beast"])]);
    let expected = json!({
        "system": "5e", "id": "peat-bull", "cr": "1", "size": "Large", "type": "Beast", "ac": 14, "hp": "6d10+12",
        "speed": { "walk": 40, "swim": 20 }, "abilities": [18, 10, 14, 3, 11, 6], "saves": { "str": 6 },
        "traits": [{ "name": "Sure Feet", "text": "Mud never slows it." }, { "name": "AC", "text": "14 (hide)" }],
        "actions": [
            { "name": "Multiattack", "text": "It makes one Gore and two Kick attacks.", "makes": { "Gore": 1, "Kick": 2 } },
            { "name": "Gore", "hit": 6, "reach": 10, "damage": ["1d8+4 piercing", "1d4 acid"] },
            { "name": "Kick", "hit": 5, "reach": 5, "damage": ["1d4+4 bludgeoning"] },
            { "name": "Bellow", "recharge": 5, "text": "All who hear it flee." },
        ],
    });
    assert_eq!(read[2], expected);
    assert_eq!(read[3], json!({ "system": "5e", "id": "reed-imp", "cr": "1/2" }));
    assert_eq!(
        rows("m.csv", "HP,CR,Name\n1,5E-01,reed imp")[1],
        json!({ "system": "5e", "id": "reed-imp", "cr": "1/2", "hp": "1" })
    );
    assert!(fault("m.csv", "Name,CR\nreed imp,1/3").contains("give a challenge rating"));
}

#[test]
fn they_are_met_under_fifth_edition() {
    let packs = Packs::from_files(&[vec![("m.tsv".to_owned(), FIFTH.into())]]).unwrap();
    let (system, usual) = ("5e".to_owned(), Options::new("peat"));
    let options = Options { system, party_level: 2, scope: Scope::Dungeon, levels: Some(1), packs, ..usual };
    let lines = Adventure::generate(&options).unwrap().whereabouts().unwrap();
    assert!(lines[0].starts_with("peat bull: 1.") && lines[1].starts_with("reed imp: 1."), "{lines:?}");
}

#[test]
fn a_note_holds_a_monster() {
    let notes = [
        "# Reed Imp\n\nThin and green.\n\n| Armor Class | 5 [14] |\n|-|-|\n| Hit Dice | 2* (9hp) |\n| THAC0 | By **HD** (18) |\n| Attacks | 1 × jab (1d4) |\n\n- **Hollow:** It floats.",
        "Thin and green.\n\n**AC** 5 [14] **HD** 2* **Att** jab (1d4)\n\nHollow: It floats.",
        "Thin and green.\n\nAC 5 [14], HD 2*, Att 1 × jab (1d4), THAC0 18\n\n- Hollow: It floats",
        "---\nac: 5\nhd: \"2*\"\nattacks: jab 1d4\n---\nThin and green.\n\n- Hollow: It floats.",
    ];
    for note in notes {
        let row = &rows("Reed Imp.md", note)[0];
        let read = ["/name", "/look", "/bx/ac", "/bx/hd", "/bx/attacks", "/special"].map(|at| row.pointer(at).cloned());
        assert_eq!(
            json!(read),
            json!(["Reed Imp", "Thin and green.", 5, "2*", "jab 1d4", "Hollow: It floats."]),
            "{note}"
        );
    }
    let two = rows("Imps.md", "# Imps\n## Reed imp\nAC: 5\nHD: 1\n## Rush imp\nAC: 4\nHD: 2");
    assert_eq!([&two[0]["id"], &two[1]["id"]], ["reed-imp", "rush-imp"]);
    let fifth = "# Reed Imp\n*Small fey, neutral*\n\n**Armor Class** 13\n**Challenge** 1/4\n### Actions\n***Jab.*** +4 to hit, 1d4 piercing";
    let block = &rows("imp.md", fifth)[1];
    assert_eq!([&block["size"], &block["cr"], &block["actions"][0]["damage"][0]], ["Small", "1/4", "1d4 piercing"]);
}

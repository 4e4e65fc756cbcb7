//! The readers, on tables as DMs have them and on anything at all.

mod monsters;
mod tables;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use super::*;
use crate::content::Template;
use crate::dice::Dice;

/// A file's rows, and what the reader assumed.
fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<(Value, Vec<String>), Error> {
    let mut notes = Vec::new();
    let mut tables = read::file(name, bytes.as_ref(), &mut notes)?;
    read::follow(&mut tables)?;
    Ok((tables.iter().flat_map(|table| &table.rows).map(|row| row.value.clone()).collect(), notes))
}

fn rows(name: &str, bytes: impl AsRef<[u8]>) -> Value {
    read(name, &bytes).unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(bytes.as_ref()))).0
}

fn weights(name: &str, text: &str) -> Vec<u32> {
    rows(name, text).as_array().unwrap().iter().map(weight_of).collect()
}

fn fault(name: &str, text: &str) -> String {
    let error = read(name, text).expect_err(text);
    format!("{error} / {}", error.hint())
}

const CLEAN: &str = "d6,Result\n1-3,café smoke\n4-5,\"wet, cold ash\"\n6,Ægir’s brine\n";

#[test]
fn every_format_gives_the_same_rows() {
    let expected =
        json!([{ "text": "café smoke", "weight": 3 }, { "text": "wet, cold ash", "weight": 2 }, "Ægir’s brine"]);
    let files = [
        ("t.csv", CLEAN),
        ("t.CSV", "\u{feff}D6;RESULT\r\n1-3;café smoke\r\n4-5;wet, cold ash\r\n6;Ægir’s brine\r\n"),
        (
            "t.csv",
            "Smells of the deep,\n,\n d6 , result \n\n 1 – 3 ,  cafe\u{301} smoke\n04–05, \"wet, cold ash\" \n6,Ægir’s brine,,\n",
        ),
        ("t.csv", "sep=;\n;1-3;café smoke\n;4-5;wet, cold ash\n;6;Ægir’s brine"),
        ("t.csv", "Text,Weight,# page\ncafé smoke,1.5,1\n\"wet, cold ash\",1\nÆgir’s brine,0.5\n"),
        ("t.csv", "Min,Max,Smell\n1,3,café smoke\n4,5,\"wet, cold ash\"\n6,,Ægir’s brine"),
        ("t.csv", "d6,Smell,d6,Smell\n1-3,café smoke,6,Ægir’s brine\n4-5,\"wet, cold ash\"\n"),
        ("t.tsv", "Roll\tText\r1-3\tcafé smoke\r4-5\twet, cold ash\r6\tÆgir’s brine"),
        ("t.txt", "d6\tResult\n1-3\tcafé smoke\n4-5\t\"wet, cold ash\"\n6\tÆgir’s brine"),
        ("t.txt", "Smells (d6)\n\n1-3. café smoke\n4 - 5: wet,\n   cold ash\n6) Ægir’s brine"),
        ("t.txt", "1-3 café smoke\n4-5 wet, cold ash\n6 Ægir’s brine"),
        ("t.txt", "- café smoke\n- café smoke\n- café smoke\n- wet, cold ash\n- wet, cold ash\n- Ægir’s brine"),
        (
            "t.md",
            "---\ntags: [a]\n---\n# Smells\nRoll once.\n\n| dice: 1d6 | Smell |\n|--|:-:|\n| 1-3 | [café](x.md) smoke |\n\n| 4-5 | *wet*, [[Ash\\|cold ash]] |\n| 6 | [[Ægir’s brine]] |\n^smell\n",
        ),
        ("t.md", "## Smells\n\n- 1-3: café smoke\n- 4-5: wet,\n  cold ash\n- 6: Ægir’s brine\n"),
        (
            "t.json",
            r#"{"name":"T","formula":"1d7","results":[{"text":"caf&eacute; smoke","weight":1,"range":[1,3]},
            {"description":"<p>wet, @UUID[Item.x]{cold ash}</p>","range":[4,5]},{"name":"Ægir’s brine","description":"","range":[6,6]}]}"#,
        ),
        (
            "t.toml",
            "[table]\nt = [{ text = 'café smoke', weight = 3 }, { weight = 2, text = 'wet, cold ash' }, 'Ægir’s brine']",
        ),
    ];
    files.into_iter().for_each(|(name, text)| assert_eq!(rows(name, text), expected, "{text}"));
    let utf16 =
        |order: fn(u16) -> [u8; 2]| format!("\u{feff}{CLEAN}").encode_utf16().flat_map(order).collect::<Vec<u8>>();
    for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), encoding_rs::WINDOWS_1252.encode(CLEAN).0.to_vec()]
    {
        assert_eq!(rows("t.csv", bytes), expected);
    }
}

#[test]
fn a_lone_accent_survives_windows_1252() {
    for word in ["è", "crème", "naïve", "Søren", "½ a ration", "£5", "São João", "Größe", "a — b", "“boo”", "Þórr", "ñ"]
    {
        assert_eq!(rows("t.txt", encoding_rs::WINDOWS_1252.encode(word).0), json!([word]));
    }
}

#[test]
fn ranges_follow_their_dice() {
    assert_eq!(weights("t.csv", "d100,x\n01-05,a\n06-95,b\n96-00,c"), [1, 18, 1]);
    assert_eq!(weights("t.csv", "d%,x\n1-99,a\n00,b"), [99, 1]);
    assert_eq!(weights("t.csv", "d100,x\n00-24,a\n25-99,b"), [1, 3]);
    assert_eq!(weights("t.csv", "2d6,x\n2,a\n3-6,b\n7,c\n8-11,d\n12,e"), [1, 14, 6, 14, 1]);
    assert_eq!(weights("t.csv", "2d6,x\n3 or less,a\n4-10,b\n11+,c"), [1, 10, 1]);
    assert_eq!(weights("t.txt", "3-4 a\n5-17 b\n18 c"), [4, 211, 1]);
    assert_eq!(weights("t.csv", "2d2\na\nb\nc"), [1, 2, 1]);
    assert_eq!(weights("t.csv", "d66,x\n11-26,a\n31-66,b"), [1, 2]);
    let foundry = |formula: &str| {
        format!(r#"{{"formula":"{formula}","results":[{{"text":"a","range":[2,2]}},{{"text":"b","range":[3,12]}}]}}"#)
    };
    assert_eq!(
        ["2d6", "1d11+1", "1d13"].map(|formula| weights("t.json", &foundry(formula))),
        [[1, 35], [1, 10], [1, 35]]
    );
    assert_eq!(
        read("t.txt", "2-6 a\n7-12 b").unwrap().1,
        ["t.txt, line 1: the ranges run from 2 to 12, so they are rolled with 2d6"]
    );
}

#[test]
fn a_list_keeps_numbers_that_belong_to_its_entries() {
    assert_eq!(rows("t.txt", "3 goblins\n10 gp\n2 rats"), json!(["3 goblins", "10 gp", "2 rats"]));
    assert_eq!(rows("t.txt", "1. 3 goblins\n2. 1-4 rats\n3 2d6 bats"), json!(["3 goblins", "1-4 rats", "2d6 bats"]));
    assert_eq!(rows("t.md", "1. a\n1. b"), json!(["a", "b"]));
    assert_eq!(rows("t.tsv", "d2\tCry\n1\t\"Halt!\" I say\n2\tx"), json!(["\"Halt!\" I say", "x"]));
}

#[test]
fn a_fault_has_its_line_and_a_hint() {
    let faults = [
        (
            "t.csv",
            "d6,x\n1-2,a\n\n4-6,b",
            "t.csv, row 4 (b): there is a gap in the ranges: no row has 3 on 1d6 / widen",
        ),
        ("t.csv", "d8,x\n1-2,a\n3-6,b", "row 3 (b): there is a gap in the ranges: no row has 7-8"),
        ("t.csv", "d6,x\n1-3,a\n3-6,b", "row 3 (b): the range `3-6` overlaps `1-3`"),
        ("t.csv", "d6,x\n1-3,a\n4-7,b", "row 3 (b): `4-7` cannot be rolled on 1d6"),
        (
            "t.csv",
            "d6,x\n3-Jan,a\n4-6,b",
            "row 2 (a): `3-Jan` looks like something that a spreadsheet turned into a date / set",
        ),
        ("t.csv", "03/01/2025,a\n4-6,b", "row 1 (a): `03/01/2025` looks like"),
        ("t.csv", "d6,x\n45660,a\n4-6,b", "row 2: `45660` looks like"),
        ("t.csv", "3,a\n1,b\n1,c", "head the column `weight`"),
        ("t.csv", "weight,x\n\"1,000\",a", "row 2 (a): the weight `1,000` could be"),
        ("t.csv", "d2,x\n1,\"a\n2,b", "row 2: a quote is opened"),
        ("t.csv", "d2,x\n1,1,000 gp\n2,b", "row 2: this row has more cells"),
        ("t.csv", "d2,x\n1,\n2,b", "row 2: this row has no text"),
        ("t.csv", "Name,HD,Moral\na,1,7", "row 1: unknown column `Moral` / did you mean `morale`?"),
        ("t.csv", "Name,HD\na,1\nb,1-Jan", "row 3 (b): `1-Jan` looks like"),
        ("t.csv", "Name,HD,AC\na,1,15\nb,1,6", "row 2 (a): `15` cannot be read as the ac / armour class runs down"),
        ("t.txt", "1. a\n2. b\n4. c", "line 3 (c): there is a gap"),
        ("t.md", "| d2 | x |\n|-|-|\n| 1 | a | b |\n| 2 | c |", "line 3: this row has more cells"),
        ("t.md", "# T\n\n| d2 | x |\n| 1 | a |", "line 3: this row is in no table"),
        (
            "t.json",
            "{\"results\":[\n{\"text\":\"a\",\"range\":[1,2]},\n{\"text\":\"b\",\"range\":[4,5]}]}",
            "line 3 (b): there is a gap",
        ),
        ("t.toml", "\n[[creatur]]\nid = 'a'", "line 2: there is no table `creatur` / did you mean `creature`?"),
        ("t.toml", "[table]\nsmell = ['a'\nsound = []", "t.toml, line 3"),
        ("t.xls", "", "a .xls file cannot be read / save it as"),
    ];
    for (name, text, expected) in faults {
        assert!(fault(name, text).contains(expected), "{}", fault(name, text));
    }
}

#[test]
fn a_monster_is_read_as_the_old_books_print_it() {
    let sheet = "Monster\tArmor Class\tHit Dice\tMove\tAttacks\tDamage\tNo. Appearing\tSave As\tMorale\tTreasure Type\tType\n\
                 Moth Wolf of the Pass\t4 [15]\t3 + 1*\t60' (20'), fly 180' (60')\t2 claws/1 bite\t1-3/1-3/2-8\t1-6 (2-12)\tFighter: 2\t9\tC\tAnimal\n\
                 Ghoul\t2";
    let read = rows("m.tsv", sheet);
    let bx = json!({ "ac": 4, "hd": "3+1*", "attacks": "2 claws 1d3, bite 2d4", "move": 60, "fly": 180, "save": "F2", "morale": 9, "xp": 75 });
    assert_eq!(read[0]["bx"], bx);
    let fields = ["plural", "group", "treasure", "mind", "traits"].map(|field| read[0][field].clone());
    assert_eq!(
        Value::from(fields.to_vec()),
        json!(["Moth Wolves of the Pass", "1d6", "hoard", "animal", ["eats", "flies"]])
    );
    assert_eq!(
        (&read[1]["bx"]["ac"], &read[1]["bx"]["hd"], &read[1]["kinds"]),
        (&json!(2), &json!("2*"), &json!(["undead"]))
    );
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() }
}

/// Text made of the pieces that mean something to a reader.
fn jumble(most: usize) -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "\n", "\n", "\n", ",", ",", ";", "\t", "|", "|-|-|\n", "\"", " ", "-", "–", "+", ".", "*", "#", "# ", "\\", "/", "(", ")",
        "[", "]", "{", "}", "<", ">", "@", "=", "'", "%", "0", "00", "1", "2", "6", "12", "999999", "4294967295", "d", "x", "d6",
        "2d6", "d66", "20d20", "1-3", "3-Jan", "a ", "é", "İ", "½", "\u{f0000}", "weight", "name", "hd", "max", "smell", "words ",
        ";", "^", "`dice: ", "`", "output\n ", "**AC** ", "HD: ", " or ", "Bite. +4 ", "sep=", "[table]\n", "[[creature]]\n", "replace", "---\n", "[[", "]]", " or less", "fly",
    ];
    prop::collection::vec(prop::sample::select(PIECES), 0..most).prop_map(|pieces| pieces.concat())
}

const ENDINGS: [&str; 7] = ["t.csv", "t.tsv", "t.md", "t.txt", "t.json", "t.toml", "t.xlsx"];

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn dice_never_panic(text in jumble(6)) {
        if let Ok(dice) = text.parse::<Dice>() {
            dice.roll(&mut crate::seed::Stream::from_number(1));
            prop_assert_eq!(dice.to_string().parse::<Dice>().map(|again| again.mean()), Ok(dice.mean()));
        }
    }

    #[test]
    fn the_grammar_never_panics(text in jumble(30)) {
        _ = Template::try_from(text);
    }

    #[test]
    fn readers_never_panic(text in jumble(40), bytes in prop::collection::vec(any::<u8>(), 0..40)) {
        for name in ENDINGS {
            _ = (read(name, &text), read(name, &bytes));
        }
    }

    #[test]
    fn no_cell_makes_a_reader_panic(column in 0..12usize, cell in jumble(5)) {
        let heading = ["d6", "weight", "name", "hd", "ac", "move", "attacks", "damage", "save", "number", "xp", "kind"][column];
        let quoted = format!("\"{}\"", cell.replace('"', "\"\""));
        _ = read("t.csv", format!("{heading},text\n{quoted},a\n2-6,b"));
        _ = read("t.csv", format!("{quoted},text\n1,a\n2-6,b"));
        _ = read("t.csv", format!("name,hd,{heading}\na,1,{quoted}"));
        _ = read("t.csv", format!("name,hd,attacks,damage\n{quoted},1,{quoted},{quoted}"));
        _ = read("t.csv", format!("name,cr,hp,speed,abilities,skills,actions\na,{quoted},{quoted},{quoted},{quoted},{quoted},{quoted}"));
        _ = read("t.csv", format!("item,effect\n{quoted},{quoted}"));
        _ = read("t.json", json!({ "formula": cell, "results": [{ "text": cell, "range": [column, 6] }] }).to_string());
    }

    #[test]
    fn a_cell_prints_as_it_was_typed(cell in jumble(12)) {
        let typed = cell.split_whitespace().collect::<Vec<_>>().join(" ");
        let has_meaning = typed.contains('{') && typed.contains('}') || typed.contains("\\{") || typed.contains("\\}");
        if !typed.is_empty() && !has_meaning && !typed.contains('\u{f0000}') {
            let rows = rows("t.csv", format!("d1,text\n1,\"{}\"", typed.replace('"', "\"\"")));
            let rolled = crate::generate::roll(&Packs::default(), &Address::of(&["table", "t"]), &[(&rows[0], 1)], 1, "").unwrap();
            prop_assert_eq!(rolled, [typed]);
        }
    }
}

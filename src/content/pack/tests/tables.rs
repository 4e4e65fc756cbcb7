//! Files of several tables, and the tables of other tools.

use serde_json::json;

use super::super::{Packs, idle, read, weight_of};
use super::{fault, rows, weights};

/// Each table as `name: text×weight, …`.
fn tables(name: &str, text: &str) -> Vec<String> {
    let mut tables = read::file(name, text.as_bytes(), &mut Vec::new()).unwrap();
    read::follow(&mut tables).unwrap();
    let shown = tables.iter().map(|table| {
        let rows = table.rows.iter().map(|row| &row.value);
        let rows = rows.map(|row| format!("{}×{}", row.as_str().or(row["text"].as_str()).unwrap(), weight_of(row)));
        format!("{}: {}", table.address.name(), Vec::from_iter(rows).join(", "))
    });
    shown.collect()
}

#[test]
fn a_grid_may_hold_several_tables() {
    let files: [(&str, &[&str]); 6] = [
        ("Low: d2,High: d%,Brew\n1,01-75,ale\n-,76-00,mead\n2,,gin", &["t-low: ale×1, gin×1", "t-high: ale×3, mead×1"]),
        ("d4,Day 1,Day 2\n1-3,fog,sun\n4,hail,sleet", &["t-day-1: fog×3, hail×1", "t-day-2: sun×3, sleet×1"]),
        ("d2,Hat,d4,Boot\n1,cap,1-3,clog\n2,hood,4,wader", &["hat: cap×1, hood×1", "boot: clog×3, wader×1"]),
        (
            "d1,Hat,Boot\n1,cap,clog\nd1,Belt,Coat\n1,sash,cape",
            &["hat: cap×1", "boot: clog×1", "belt: sash×1", "coat: cape×1"],
        ),
        ("d1,Result\n1,cap\nBoots\nd2,Result\n1-2,clog", &["t: cap×1", "boots: clog×1"]),
        ("d4,Hat\n1-3,cap\nd4,Hat\n4,hood", &["t: cap×3, hood×1"]),
    ];
    files.into_iter().for_each(|(text, expected)| assert_eq!(tables("t.csv", text), expected));
}

#[test]
fn tables_under_one_heading_stay_apart_and_links_are_followed() {
    let note = "## Kit\n\n| `dice: 1d4` | Hat |\n|-|-|\n| 1,2,3 | `dice: 1d4 + 1` caps |\n| 4 | `dice: [[My Kit#^feet]]` |\n\n\
                | d1 | Boot |\n|-|-|\n| 1 | clog |\n\n^feet\n\n| d1 | Hat |\n|-|-|\n| 1 | hood |\n";
    assert_eq!(tables("My Kit.md", note), ["hat: {1d4+1} caps×3, {feet}×1", "feet: clog×1", "hat-2: hood×1"]);
    assert!(fault("t.md", "- `dice: [[Shop^hats]]`\n- cap").contains("line 1: the link `shop#hats` leads to no"));
    assert!(fault("t.md", "- `dice: 4d6kh3` caps\n- cap").contains("`dice: 4d6kh3` is not supported"));
    assert_eq!(weights("t.md", "| once a day\n\n| d3 | x |\n|-|-|\n| 1-2 | a |\n| 3 | b |"), [2, 1]);
}

#[test]
fn pasted_and_summed_tables_keep_their_odds() {
    let expected = json!([{ "text": "3 torn and muddy caps", "weight": 3 }, "a hood"]);
    assert_eq!(rows("t.txt", "01–75\n3 torn and\nmuddy caps\n\n76–00\na hood"), expected);
    assert_eq!(rows("t.txt", "1-3 3 torn\nand\nmuddy caps\n4 a hood"), expected);
    assert_eq!(rows("t.csv", "Hat,Odds\n3 torn and muddy caps,75\na hood,25\nTOTAL,100"), expected);
    assert_eq!(weights("hats_2d3.txt", "v\nw\nx\ny\nz"), [1, 2, 3, 2, 1]);
    assert_eq!(weights("t.csv", "Hat,Count\ncaps,1d6\nhoods,2d4\ncrown,1"), [1, 1, 1]);
    let said = fault("t.csv", "d8,x\n1-2,a\n2-3,b\n5,\n6-9,d");
    assert!(
        ["overlaps", "no row has 4", "has no text", "`6-9` cannot"].iter().all(|part| said.contains(part)),
        "{said}"
    );
}

#[test]
fn the_lists_of_other_generators_are_read_or_refused_by_name() {
    let perchance = "title = Hats\noutput\n  {a} {red|tan^2} [smell]\n\n// Ours too\nsmell\n  cap^0.5\n  {2-5} hoods\n";
    let expected = ["t: a {t-choice-2} {t-smell}×1", "t-smell: cap×1, {1d4+1} hoods×2", "t-choice-2: red×1, tan×2"];
    assert_eq!(tables("t.txt", perchance), expected);
    assert_eq!(
        tables("t.txt", "# Hats\n;hat\n2,[2d4] caps\n1,[fur] hood\n;fur\n1,mole"),
        ["hat: {2d4} caps×2, {fur} hood×1", "fur: mole×1"]
    );
    assert!(
        fault("t.txt", "output\n  [hat.titleCase]\nhat\n  cap")
            .contains("line 2: Perchance's `[hat.titleCase]` is not")
    );
    assert!(fault("t.txt", ";hat\n1,[same fur] hood").contains("line 2: Hex Describe's `[same fur]` is not"));
}

#[test]
fn hex_describe_can_repeat_a_result_and_name_a_table_by_one() {
    let text = ";guest\n1,[folk], [capitalize title] [name of [same folk]], [same folk]\n;folk\n1,elf\n1,sea elf\n\
                ;title\n1,lord\n;name of elf\n1,Ash\n;name of sea elf\n1,Wrack\n";
    let roll = |text: &str| Packs::from_files(&[vec![("t.txt".to_owned(), text.into())]])?.roll(None, 30, "s");
    let rolled = std::collections::BTreeSet::from_iter(roll(text).unwrap());
    assert_eq!(Vec::from_iter(rolled), ["elf, Lord Ash, elf", "sea elf, Lord Wrack, sea elf"]);
    let joined = std::collections::BTreeSet::from_iter(roll(";hat\n1,a cap[more]\n;more\n1,\n1, and veil").unwrap());
    assert_eq!(Vec::from_iter(joined), ["a cap", "a cap and veil"]);
    assert!(roll(&text.replace("1,elf", "1,gnome")).unwrap_err().to_string().contains("ends in `gnome`"));
}

#[test]
fn a_heading_may_have_two_rows() {
    let dice_below =
        "| | | Cut | |\n|-|-|-|-|\n| A: d2 | B: d4 | Hat | Coat |\n| 1 | 1-3 | cap | cape |\n| 2 | 4 | hood | smock |";
    assert_eq!(tables("t.md", dice_below), ["t-a: cap; cape×1, hood; smock×1", "t-b: cap; cape×3, hood; smock×1"]);
    let dice_above = "d4,Weather,\n,Day 1,Day 2\n1-3,fog,sun\n4,hail,sleet";
    assert_eq!(tables("t.csv", dice_above), ["t-day-1: fog×3, hail×1", "t-day-2: sun×3, sleet×1"]);
    assert!(fault("t.csv", "d4,Hat\n,cap\n1-4,hood").contains("this row has no range"));
}

#[test]
fn foundry_results_may_overlap_and_never_print_markup() {
    let table = |text: &str| {
        json!({ "formula": "1d4", "results": [{ "text": text, "range": [1, 4] }, { "text": "cap", "range": [4, 4] }] })
            .to_string()
    };
    let read = tables("t.json", &table("<p>&amp;Reference[condition=prone] for [[/r 1d4]] rounds</p>"));
    assert_eq!(read, ["t: prone for 1d4 rounds×3, prone for 1d4 rounds; cap×1"]);
    let read = tables("t.json", &table("[[/save con 15]] or [[/check ability=wisdom dc=12 format=long]]"));
    assert!(read[0].starts_with("t: DC 15 Constitution or DC 12 Wisdom check×3"), "{read:?}");
    assert!(fault("t.json", &table("@UUID[Item.abcdefgh12345678]")).contains("`@UUID[Item.abcdefgh12345678]` is not"));
}

#[test]
fn an_unused_table_is_told_the_nearest_name() {
    assert!(idle::advice("rumours").contains("The nearest is `rumour`, whose rows"));
    assert!(idle::advice("qqq").contains("give it a name from"));
    let packs = Packs::from_files(&[vec![("cellar smells.txt".to_owned(), "tar".into())]]).unwrap();
    assert_eq!(packs.unused_files(), [("cellar smells.txt", Some("smell".to_owned()))]);
}

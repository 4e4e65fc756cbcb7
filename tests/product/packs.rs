//! A DM's own tables, from their files to the book.

use std::fs;
use std::io::Write;

use delvewright::{Adventure, ErrorKind, Options, Packs, Preset, Scope};
use pulldown_cmark::{Event, Parser};

use super::{Desk, list};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/pack");
const SMALL: &str = "--seed candle --scope dungeon --levels 1 --only md";
const MONSTERS: &str = "Name,HD,AC\nwick thief,1,7\ntallow hound,2,6\n";

impl Desk {
    /// Runs a command that a pack must stop, and returns what it said.
    fn refusal(&self, line: &str) -> String {
        let ran = self.run(line);
        assert!(
            ran.code == 1 && ran.err.starts_with("error: ") && ran.err.contains("hint: "),
            "{line}: {}{}",
            ran.out,
            ran.err
        );
        ran.err
    }

    fn creatures(&self, dir: &str) -> Vec<String> {
        let plan = self.plan(dir);
        let areas = list(&plan["levels"]).iter().flat_map(|level| list(&level["areas"]));
        let groups =
            areas.filter(|area| area["id"] != plan["goal"]).flat_map(|area| area["creatures"].as_array()).flatten();
        groups.map(|group| group["name"].as_str().unwrap().to_owned()).collect()
    }
}

fn packs(name: &str, text: &str) -> Result<Packs, delvewright::Error> {
    Packs::from_files(&[vec![(name.to_owned(), text.into())]])
}

fn small(packs: Packs) -> Options {
    let mut options = Options::new("candle");
    (options.preset, options.scope, options.packs) = (Preset::Evening, Scope::Dungeon, packs);
    options
}

#[test]
fn a_spreadsheet_of_monsters_ends_up_in_a_dungeon_of_any_system() {
    let desk = Desk::new();
    desk.put("monsters.csv", MONSTERS);
    assert!(desk.ok("tables check monsters.csv").contains("monsters.csv: 2 rows for `creature`"));
    for system in ["bx", "dtg", "5e"] {
        desk.ok(&format!("new {SMALL} --pack monsters.csv --system {system} --out {system}"));
        let met = desk.creatures(system);
        assert!(met.contains(&"wick thief".to_owned()), "{met:?}");
        assert!(!desk.text(&format!("{system}/module.md")).contains(['{', '}']));
    }
}

#[test]
fn new_says_where_each_monster_went_and_why_one_did_not() {
    let desk = Desk::new();
    desk.put("monsters.csv", "Name,HD,Habitat\nwick thief,1,\nwax titan,20,\nbrine eel,1,sea\n");
    let said = desk.ok(&format!("new {SMALL} --pack monsters.csv --out a"));
    for line in ["  wick thief: 1.", "Left out: wax titan (too strong", "Left out: brine eel (none of its habitats"] {
        assert!(said.contains(line), "{said}");
    }
}

#[test]
fn the_folder_rerolls_with_a_pack_that_has_gone() {
    let desk = Desk::new();
    desk.put("mine/monsters.replace.csv", MONSTERS).put("mine/deeper/Smells (replace).txt", "burnt wick");
    for out in ["a", "b"] {
        desk.ok(&format!("new {SMALL} --pack mine --out {out}"));
    }
    desk.ok("encounters --count 2 --terrain cave --seed s --only md --cell-px 20 --pack mine --out batch");
    desk.ok("reroll a level:1 --seed x");
    fs::remove_dir_all(desk.path("mine")).unwrap();
    desk.ok("reroll b level:1 --seed x");
    assert_eq!(desk.text("a/adventure.json"), desk.text("b/adventure.json"));
    let met = desk.creatures("b");
    assert!(
        met.len() > 3 && met.iter().all(|name| name.contains("wick thief") || name.contains("tallow hound")),
        "{met:?}"
    );
    assert!(desk.text("b/module.md").to_lowercase().contains("burnt wick"));
    desk.ok("export batch --to foundry");
    let exported =
        desk.files("batch/foundry").into_values().map(|bytes| String::from_utf8_lossy(&bytes).to_lowercase());
    assert!(exported.into_iter().any(|text| text.contains("wick thie") || text.contains("tallow hound")));
}

#[test]
fn a_room_that_none_of_a_packs_creatures_can_live_in_is_left_empty() {
    let mut options = small(packs("monsters.replace.csv", MONSTERS).unwrap());
    (options.theme, options.rooms) = (Some("drowned".into()), Some(40..=40));
    for seed in ["a", "b", "c"] {
        options.seed = seed.into();
        assert_eq!(Adventure::generate(&options).unwrap().check(), []);
    }
}

#[test]
fn the_example_pack_adds_to_or_replaces_every_sort_of_thing() {
    let desk = Desk::new();
    let new = "new --seed taper --scope dungeon --levels 3 --only md --theme chandlery --out a --pack";
    assert_eq!(desk.run_with(&[new.split(' ').collect(), vec![EXAMPLE]].concat()).err, "");
    let module = desk.text("a/module.md").to_lowercase();
    for words in
        ["wick thie", "wax abbess", "candle-makers of", "dipping room", "sooty elm", "candle of second thoughts"]
    {
        assert!(module.contains(words), "{words}");
    }
    assert!(!module.contains("oak door"));
    let example = Packs::load([EXAMPLE]).unwrap();
    example.check().unwrap();
    assert!(example.roll(Some("names.goblin"), 50, "s").unwrap().contains(&"Gutter Meg".to_owned()));
}

#[test]
fn a_later_pack_replaces_a_row_by_its_id_and_a_name_list_whole() {
    let file = |name: &str, text: &str| (name.to_owned(), text.as_bytes().to_vec());
    let names: String = (b'a'..=b'z').map(|letter| format!("Zo{}ix\n", letter as char)).collect();
    let first = vec![file("a.csv", "name,hd,ac\nghoul,2,1"), file("places.common.replace.txt", &names)];
    let second =
        vec![file("b.csv", "name,hd,ac\nghoul,2,-3"), file("c.csv", "item,effect\nPotion of Healing,tastes of wax")];
    let both = Packs::from_files(&[first, second]).unwrap();
    assert_eq!(
        both.list().unwrap().iter().find(|table| table.0 == "creature"),
        Packs::default().list().unwrap().iter().find(|table| table.0 == "creature")
    );
    assert!(both.show("creature").unwrap().contains("ac = -3, attacks = \"2 claws 1d3"));
    assert!(both.summary().contains(&"c.csv: 1 row for `item`, replacing potion of healing".to_owned()));
    assert!(both.roll(Some("places.common"), 30, "s").unwrap().iter().all(|name| name.starts_with("Zo")));
}

#[test]
fn what_show_prints_is_a_pack_that_changes_nothing() {
    let builtin = Packs::default();
    let shown = |(name, _): (String, usize)| (format!("{name}.toml"), builtin.show(&name).unwrap().into_bytes());
    let copy = Packs::from_files(&[builtin.list_all().unwrap().into_iter().map(shown).collect()]).unwrap();
    assert_eq!(copy.list_all().unwrap(), builtin.list_all().unwrap());
    let plan = |packs| {
        let mut options = small(packs);
        options.scope = Scope::Full;
        let mut output = delvewright::Output::default();
        output.formats = [delvewright::Format::Markdown].into();
        let files = Adventure::generate(&options).unwrap().render(&output).unwrap();
        let module = files.into_iter().find(|file| file.path == "module.md").unwrap().bytes;
        String::from_utf8(module).unwrap().replace(" --pack YOUR-PACKS", "")
    };
    assert!(plan(copy) == plan(builtin));
}

#[test]
fn rolls_keep_a_curve_and_repeat_with_their_seed() {
    let desk = Desk::new();
    desk.put("mood.md", "| 2d6 | Mood |\n|-|-|\n| 2-3 | foul |\n| 4-6 | wary |\n| 7 | calm |\n| 8-12 | glad |");
    let rolled = desk.ok("tables roll mood.md --times 3600 --seed s");
    let count = |mood| rolled.lines().filter(|line| *line == mood).count();
    for (mood, expected) in [("foul", 300), ("wary", 1200), ("calm", 600), ("glad", 1500)] {
        assert!(count(mood).abs_diff(expected) < 90, "{mood}: {}", count(mood));
    }
    assert_eq!(rolled, desk.ok("tables roll mood --pack mood.md --times 3600 --seed s"));
    assert_eq!(desk.ok("tables roll smell --times 3").lines().count(), 3);
    assert!(desk.refusal("tables roll moods.CSV").contains("if it is a file, check its name"));
    assert!(desk.ok("tables list").lines().any(|line| line.starts_with("names.dwarven ")));
    let unknown = desk.run("tables show smel");
    assert!(unknown.code == 2 && unknown.err.contains("did you mean `smell`?"), "{}", unknown.err);
}

#[test]
fn an_adventure_keeps_a_tables_odds() {
    let desk = Desk::new();
    desk.put("smell.replace.csv", "d10,Smell\n1-9,old larch\n10,old rowan")
        .ok(&format!("new {SMALL} --rooms 200 --pack smell.replace.csv --out a"));
    let [common, rare] = ["ld larch", "ld rowan"].map(|smell| desk.text("a/module.md").matches(smell).count());
    assert!(rare > 0 && common > 5 * rare, "{common} to {rare}");
}

/// A workbook with a sheet for each name. A cell that starts with `@` is a date, as its count of days.
fn workbook(sheets: &[(&str, &[&[&str]])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let mut part = |name: &str, xml: String| {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    };
    let (mut tabs, mut links) = (String::new(), String::new());
    for (n, (name, rows)) in (1..).zip(sheets) {
        tabs += &format!(r#"<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>"#);
        links += &format!(r#"<Relationship Id="r{n}" Type="{RELATIONS}/worksheet" Target="worksheets/sheet{n}.xml"/>"#);
        let row = |(row, cells): (u32, &&[&str])| {
            let cell = |(column, text): (char, &&str)| match (text.strip_prefix('@'), text.parse::<f64>()) {
                (Some(days), _) => format!(r#"<c r="{column}{row}" s="1"><v>{days}</v></c>"#),
                (_, Ok(number)) => format!(r#"<c r="{column}{row}"><v>{number}</v></c>"#),
                _ => format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{text}</t></is></c>"#),
            };
            format!(r#"<row r="{row}">{}</row>"#, ('B'..).zip(*cells).map(cell).collect::<String>())
        };
        let rows: String = (1..).zip(*rows).map(row).collect();
        part(&format!("xl/worksheets/sheet{n}.xml"), format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"));
    }
    const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    part(
        "_rels/.rels",
        format!(
            r#"<Relationships><Relationship Id="r" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
        ),
    );
    part("xl/workbook.xml", format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets>{tabs}</sheets></workbook>"#));
    part("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>"));
    part(
        "xl/styles.xml",
        r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/></cellXfs></styleSheet>"#.to_owned(),
    );
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_workbook_gives_what_its_sheets_would_as_text() {
    let monsters: &[&[&str]] =
        &[&["My monsters"], &[], &["Name", "HD", "AC"], &["wick thief", "1", "7"], &["tallow hound", "2", "6"]];
    let book = workbook(&[("Beasts", monsters), ("Smells", &[&["d4", "Smell"], &["1-3", "wax"], &["4", "soot"]])]);
    let as_text = vec![("a.csv".to_owned(), MONSTERS.into()), ("smell.csv".to_owned(), "d4,x\n1-3,wax\n4,soot".into())];
    assert_eq!(
        Packs::from_files(&[vec![("mine.xlsx".to_owned(), book)]]).unwrap(),
        Packs::from_files(&[as_text]).unwrap()
    );

    let desk = Desk::new();
    desk.put("t.xlsx", workbook(&[("Sheet1", &[&["d4", "Smell"], &["@45660", "wax"], &["4", "soot"]])]));
    assert!(
        desk.refusal("tables check t.xlsx")
            .contains("t.xlsx, row 2 (wax): `2025-01-03` looks like something that a spreadsheet turned")
    );
}

#[test]
fn a_damaged_workbook_never_panics() {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed, TestRunner};
    let markup = [
        "</t></is></c>",
        "<c r=\"XFD1048576\">",
        "<c t=\"s\">",
        "<v>9</v>",
        "<v>1e999</v>",
        "</c>",
        "<row r=\"0\">",
        "&",
        "@",
        "-1",
        "NaN",
        "\"",
    ];
    let cell = prop::collection::vec(prop::sample::select(markup.to_vec()), 1..6).prop_map(|pieces| pieces.concat());
    let config = Config { cases: 200, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() };
    let read = |(cell, at, byte): (String, prop::sample::Index, u8)| {
        // The gap in its ranges ends each case before the tables are merged.
        let mut book = workbook(&[("S", &[&["d6", "x"], &["2", &cell]])]);
        assert!(Packs::from_files(&[vec![("t.xlsx".to_owned(), book.clone())]]).is_err());
        *at.get_mut(&mut book) = byte;
        assert!(Packs::from_files(&[vec![("t.xlsx".to_owned(), book)]]).is_err());
        Ok(())
    };
    TestRunner::new(config).run(&(cell, any::<prop::sample::Index>(), any::<u8>()), read).unwrap();
}

#[test]
fn a_packs_text_stays_text() {
    const TYPED: &str = "x <script>y</script> [a|b] [c](d) 5 ft. wide, HD 3** {{7*7}} #read(\"/f\") $x$ `y` &amp; \\n";
    let desk = Desk::new();
    desk.put("p/smell.replace.txt", TYPED).put("p/m.replace.tsv", "name\thd\n<b>[imp]</b>\t1\n");
    assert_eq!(desk.ok("tables roll p/smell.replace.txt").trim(), TYPED);
    desk.ok("new --seed candle --scope dungeon --levels 1 --only md,svg --pack p --out a");
    let (module, mut shown) = (desk.text("a/module.md"), String::new());
    for event in Parser::new(&module) {
        match event {
            Event::Text(words) => shown += &words,
            Event::Html(html) | Event::InlineHtml(html) => assert_eq!(&*html, "<br>"),
            _ => {}
        }
    }
    assert!(shown.contains(&TYPED[1..]) && shown.contains("<b>[imp]</b>"));
    assert!(!desk.text("a/maps/level-01.svg").contains("<b>"));
}

#[test]
fn a_mistake_in_our_toml_has_its_line_and_a_hint() {
    let faults = [
        ("[[secret]]\nsign = 'a'\nopens = 'b'\nneds = []", "line 4: unknown field `neds`", "did you mean `needs`?"),
        ("[table]\nsmell = [\n'a',\n{ text = 'b', wieght = 2 }]", "line 4: unknown field `wieght`", "`weight`"),
        ("[table]\nsmell = [\n'a',\n'{sond}']", "line 4: `{sond}` is not a placeholder", "did you mean `sound`?"),
        ("[table]\nsmel = ['a']", "line 2: there is no table `smel`", "did you mean `smell`?"),
        ("[[feature]]\nlook = 'a **b**'\ndetail = 'c'\nprop = 'alter'", "line 4: there is no prop `alter`", "`altar`"),
        ("[[feature]]\nlook = 'a well'\ndetail = 'c'", "line 2: `a well` lacks the **", "bold"),
        ("[table]\nactivity = ['dicing']", "line 2: `dicing` lacks the {who}", "write {who}"),
        (
            "[table]\nsmell = ['{a}']\na = ['{b}']\nb = ['x {a}']",
            "line 3: tables refer to each other without end: a → b → a",
            "a row",
        ),
        (
            "[[secret]]\nsign = '{a}'\nopens = 'b'\nvars = { a = '{b}', b = '{a}' }",
            "vars refer to each other",
            "plain text",
        ),
        ("replace = ['smell']", "line 1: `smell` is replaced with nothing", "give it some rows"),
        (
            "replace = ['prop']\n[[prop]]\nid = 'a'\nsize = [1, 1]\nplace = 'wall'\ndraw = [{ circle = [0, 0, 1] }]",
            "there is no prop",
            "keep a row",
        ),
        ("[[trap]]\nkind = 'fire'\non = 'door'\nvariant = []", "line 4: `variant` is empty", "tables show trap"),
    ];
    for (text, message, hint) in faults {
        let error = packs("p.toml", text).and_then(|packs| Adventure::generate(&small(packs))).expect_err(text);
        assert!(error.to_string().starts_with("p.toml, line ") && error.to_string().contains(message), "{error}");
        assert!(error.hint().contains(hint) && error.kind() == ErrorKind::Pack, "{}", error.hint());
    }
}

#[test]
fn a_table_may_draw_on_itself_while_it_can_end() {
    let loot = packs("loot.csv", "d6,x\n1-5,gold\n6,{loot} and {loot}").unwrap();
    assert!(loot.roll(None, 100, "s").unwrap().contains(&"gold and gold".to_owned()));
    let runaway = packs("smell.replace.csv", "weight,x\n1,ash\n1000,{smell}{smell}{smell}").unwrap();
    assert!(runaway.roll(None, 5, "s").unwrap_err().to_string().contains("past the limits"));
    assert!(Adventure::generate(&small(runaway)).unwrap_err().to_string().contains("past the limits"));
}

#[test]
fn input_past_a_limit_is_refused() {
    let chain = |links: u32, width: usize| {
        let link = |n: u32| format!("t{n} = ['{}']\n", format!("{{t{}}}", n + 1).repeat(width));
        format!(
            "[table]\nsmell = ['{{t0}}']\n{}t{links} = ['{}']",
            (0..links).map(link).collect::<String>(),
            "x".repeat(100)
        )
    };
    let past = [
        ("t.txt", "a\n".repeat(100_002), "more than 100,000 rows"),
        (
            "t.csv",
            (0..5001).fold("name,hd\n".to_owned(), |sheet, n| sheet + &format!("m{n},1\n")),
            "more than 5,000 rows",
        ),
        ("t.txt", "a".repeat(70_000), "longer than 64 KB"),
        ("t.txt", "{10001d6}".to_owned(), "at most 10000 dice"),
        ("t.toml", format!("[table]\nsmell = ['{}a{}']", "[".repeat(51), "]".repeat(51)), "nested more than 50 deep"),
        ("t.toml", chain(60, 1), "50 deep"),
        ("t.toml", chain(3, 10), "64 KB"),
        ("t.csv", "name,hd,number\na,1,9999d9999".to_owned(), "too large for `group`"),
    ];
    for (name, text, expected) in past {
        let error = packs(name, &text).expect_err(expected).to_string();
        assert!(error.starts_with(name) && error.contains(expected), "{error}");
    }
    assert!(packs("t.toml", &chain(40, 1)).is_ok());
    let desk = Desk::new();
    fs::File::create(desk.path("big.csv")).unwrap().set_len((20 << 20) + 1).unwrap();
    assert!(desk.refusal("tables check big.csv").contains("big.csv: it holds more than 20 MB"));
}

#[test]
fn a_pack_that_leaves_too_little_is_an_error_and_writes_nothing() {
    let desk = Desk::new();
    desk.put("sea.replace.csv", "name,hd,habitat\nbrine eel,2,sea");
    for command in [format!("new {SMALL}"), "encounters --count 1 --terrain desert".to_owned()] {
        let said = desk.refusal(&format!("{command} --pack sea.replace.csv --out a"));
        assert!(said.contains("the packs leave too little") && said.contains("(creature)"), "{said}");
        assert!(!desk.path("a/adventure.json").exists() && !desk.path("a/index.md").exists());
    }
}

#[test]
fn a_system_with_nothing_to_choose_from_is_refused_by_name() {
    let grit = include_str!("../../examples/system/grit.toml");
    let contents = grit.lines().find(|line| line.starts_with("contents = ")).unwrap();
    let said = packs("grit.toml", &grit.replace(contents, "contents = { enemy = 0 }")).unwrap_err().to_string();
    assert!(said.contains("the ruleset `grit` gives no `contents` a weight"), "{said}");
}

#[test]
fn an_evening_uses_all_of_a_short_sheet_that_suits_the_party() {
    let sheet = "Name,HD,AC\nwick thief,1,7\ntallow hound,2,6\nsoot moth,1,7\nslag ox,3,5\nkiln troll,6,4";
    let packs = packs("monsters.csv", sheet).unwrap();
    for system in ["bx", "dtg", "5e"] {
        let mut options = Options::new("five");
        (options.preset, options.scope, options.party_level) = (Preset::Evening, Scope::Dungeon, 4);
        (options.system, options.packs) = (system.to_owned(), packs.clone());
        let lines = Adventure::generate(&options).unwrap().whereabouts().unwrap();
        let in_rooms = lines.iter().filter(|line| line.contains(": 1.")).count();
        assert!(lines.len() == 5 && !lines[4].starts_with("Left out") && in_rooms >= 3, "{system}: {lines:?}");
    }
}

#[test]
fn tables_on_trial_are_not_listed_if_they_are_unsound() {
    let desk = Desk::new();
    desk.put("trial/hats.toml", "table.hat = ['a {feather} cap']");
    let ran = desk.command(&["tables", "list"]).env("DELVEWRIGHT_TABLES", "trial").output().unwrap();
    assert!(!ran.status.success() && String::from_utf8_lossy(&ran.stderr).contains("hats.toml: `{feather}`"));
}

#[cfg(unix)]
#[test]
fn a_pack_reads_no_other_file() {
    let desk = Desk::new();
    desk.put("diary.txt", "private")
        .put("p/smell.txt", "{../diary.txt}")
        .put("p/map.png", "")
        .put("p/README.md", "Mine.");
    assert_eq!(desk.ok("tables roll p/smell.txt"), "{../diary.txt}\n");
    assert!(desk.ok("tables check p").contains("map.png: passed over"));
    std::os::unix::fs::symlink(desk.path("diary.txt"), desk.path("p/sound.txt")).unwrap();
    assert!(desk.refusal("tables check p").contains("sound.txt: it is a link"));
}

#[test]
fn towns_may_be_named_in_any_script() {
    let names: String = ('к'..='я').map(|letter| format!("Кі{letter}в\n")).collect();
    let mut options = small(packs("places.common.replace.txt", &names).unwrap());
    options.scope = Scope::Full;
    assert!(Adventure::generate(&options).unwrap().check().is_empty());
}

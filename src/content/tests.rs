//! The embedded tables against their promised sizes and the sources' figures.

use std::collections::BTreeSet;

use super::*;

fn content() -> &'static Content {
    Content::builtin().unwrap_or_else(|faults| panic!("{faults}"))
}

fn creature(id: &str) -> &'static Creature {
    content().creature(id).unwrap_or_else(|| panic!("no {id}"))
}

#[test]
fn every_row_that_is_set_apart_can_be_read_and_is_found_by_its_key() {
    for content in [content(), Content::straight().unwrap()] {
        assert!(content.works.iter().all(|row| content.works(&row.id).is_some()));
        assert!(content.works.iter().all(|row| content.works_for(&row.themes[0]).any(|it| it.id == row.id)));
        assert!(content.schemes.iter().all(|row| content.scheme(&row.plot).is_some()));
        assert!(content.stations.iter().all(|row| content.stations_of(&row.plot).any(|it| it.id == row.id)));
        assert!(content.props.iter().all(|row| content.prop(&row.id).is_some()));
        assert!(content.parts.iter().all(|row| content.parts.that_may_be(&row.map).any(|it| std::ptr::eq(it, row))));
        assert!(content.plans.iter().all(|row| !content.plans_of(row.id.split('/').next().unwrap()).is_empty()));
        assert!(content.town.trouble.iter().all(|row| content.town.trouble_of(&row.plot).is_some()));
    }
}

#[test]
fn the_tables_are_as_deep_as_promised() {
    let content = content();
    let room_traps: Vec<&TrapRow> = content.traps.iter().filter(|trap| trap.on == TrapSite::Room).collect();
    let features = content.features.len() + content.rooms.iter().map(|room| room.features.len()).sum::<usize>();
    let counts = [
        ("themes", content.themes.len(), 12),
        ("works", content.works.len(), 42),
        ("situations", content.situations.len(), 30),
        ("room kinds", content.rooms.len(), 120),
        ("features", features, 600),
        ("props", content.props.len(), 60),
        ("traps", room_traps.len(), 80),
        ("trap kinds", room_traps.iter().map(|trap| &trap.kind).collect::<BTreeSet<_>>().len(), 20),
        ("specials", content.specials.len(), 60),
        ("specials that span rooms", content.specials.iter().filter(|special| special.far.is_some()).count(), 10),
        ("secret doors", content.secrets.len(), 30),
        ("activities", content.table("activity").len(), 150),
        ("creatures", content.creatures.len(), 250),
        ("entrances", content.entrances.len(), 6),
        ("services", content.services.len(), 4),
    ];
    for (what, count, least) in counts {
        assert!(count >= least, "{count} {what}");
    }
    assert!(content.traps.iter().all(|trap| trap.variants.len() >= 2));
    assert!(content.specials.iter().all(|special| special.variants.len() >= 2));
    for room_type in Facts::family("type:") {
        assert!(content.rooms.iter().any(|room| room.room_type.0 == room_type), "{room_type:?}");
    }
    for kind in Facts::family("kind:") {
        let lives_below = |creature: &&Creature| creature.row.habitat.iter().any(|habitat| habitat.is_underground());
        assert!(content.creatures.iter().filter(lives_below).any(|creature| creature.facts.any(kind)), "{kind:?}");
    }
}

#[test]
fn every_theme_has_three_works_and_every_plot_a_whole_scheme() {
    let content = content();
    for theme in &content.themes {
        assert!(content.works.iter().filter(|works| works.themes[0] == theme.id).count() >= 3, "{}", theme.id);
    }
    for works in content.works.iter() {
        let has_ends = works.heart().is_some() && works.vault().is_some();
        assert!(
            has_ends && works.device().count() >= 2 && works.motifs.len() >= 3 && works.quiet.len() >= 12,
            "{}",
            works.id
        );
    }
    for plot in &content.plots {
        let (scheme, stations) = (content.scheme(&plot.id).unwrap(), Vec::from_iter(content.stations_of(&plot.id)));
        assert!(stations.len() >= 10 && scheme.lair.is_some() && scheme.signs.len() == 3, "{}", plot.id);
        assert!(scheme.errands.is_some() && !scheme.minions.is_empty(), "{}", plot.id);
        let kept = BTreeSet::from_iter(stations.iter().filter(|it| it.staff.is_some()).filter_map(|it| it.lieutenant));
        assert!(kept.into_iter().eq(1..=plot.lieutenants.len() as u32), "{}", plot.id);
        assert!(stations.iter().all(|it| it.asks.is_empty() == it.stand_in.is_none()), "{}", plot.id);
    }
}

#[test]
fn the_threads_name_no_rule_system() {
    for template in content().thread_texts().into_iter().flat_map(|row| row.templates) {
        let texts =
            template.pieces().iter().filter_map(|it| if let TextPiece::Text(text) = it { Some(text) } else { None });
        let words = String::from_iter(texts.cloned());
        let jargon = [
            "-in-6", " in 6", "Hit Di", "morale", "THAC0", "save vs", " +1", " -1", " +2", " -2", "d4 turns",
            "d6 turns",
        ];
        assert!(jargon.iter().all(|jargon| !words.contains(jargon)), "{words}");
    }
}

#[test]
fn every_trap_scales_with_depth() {
    let flat = content().traps.iter().flat_map(|trap| &trap.variants).filter(|variant| {
        let texts = variant.parts().into_iter().flat_map(Prose::templates);
        !texts.flat_map(Template::placeholders).any(|name| name.starts_with("damage"))
    });
    let flat: Vec<_> = flat.map(|variant| variant.effect.templates()[0].pieces()).collect();
    assert!(flat.is_empty(), "{flat:?}");
}

#[test]
fn xp_follows_from_hit_dice() {
    let wrong: Vec<&str> =
        content().creatures.iter().filter(|c| c.bx.xp != c.bx.hd.xp()).map(|c| c.row.id.as_str()).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn a_sample_of_stat_lines_matches_the_sources() {
    let expert = [
        ("troll", 4, "6+3*", 120, 10, 650),
        ("basilisk", 4, "6+1**", 60, 9, 950),
        ("hill-giant", 4, "8", 120, 8, 650),
        ("manticore", 4, "6+1*", 120, 9, 650),
        ("purple-worm", 6, "15*", 60, 10, 2300),
        ("cockatrice", 6, "5**", 90, 7, 425),
    ];
    for (id, ac, hd, speed, morale, xp) in expert {
        let bx = &creature(id).bx;
        assert_eq!(
            (bx.ac, bx.hd.to_string().as_str(), bx.speed, bx.morale, bx.xp),
            (ac, hd, speed, morale, xp),
            "{id}"
        );
    }
    let to_go = [
        ("kobold", 1, 1, 0, 2, "1d4"),
        ("orc", 2, 2, 1, 3, "1d6"),
        ("ogre", 3, 4, 3, 3, "2d6"),
        ("owlbear", 4, 5, 4, 4, "2d8"),
        ("wraith", 6, 6, 5, 6, "2d8"),
        ("colossus", 10, 15, 10, 12, "4d10"),
    ];
    for (id, table, hd, ab, db, damage) in to_go {
        let dtg = &creature(id).dtg;
        assert_eq!((dtg.table, dtg.hd, dtg.ab, dtg.db), (Some(table), hd, ab, db), "{id}");
        assert!(dtg.attacks.ends_with(damage), "{id}");
    }
}

#[test]
fn every_die_has_a_row_for_each_face() {
    let content = content();
    for (level, &faces) in (1..).zip(&content.ruleset("dtg").unwrap().wandering_dice) {
        assert_eq!(
            content.creatures.iter().filter(|c| c.dtg.table == Some(level)).count(),
            faces as usize,
            "level {level}"
        );
    }
    let bx = content.ruleset("bx").unwrap();
    assert!(bx.matrix.iter().all(|row| row.faces.len() == 12));
    let total = |table: &str| content.items.iter().filter_map(|item| item.tables.get(table)).sum::<u32>();
    let tables = &bx.treasure.item_tables[0].weights;
    assert_eq!(tables.values().sum::<u32>(), 100);
    tables.keys().for_each(|table| assert_eq!(total(table), 100, "{table}"));
    assert_eq!(total("dtg-first"), 20);
    let read: BTreeSet<&String> = content
        .rulesets
        .iter()
        .flat_map(|rules| &rules.treasure.item_tables)
        .flat_map(|tables| tables.weights.keys())
        .collect();
    let written: BTreeSet<&String> = content.items.iter().flat_map(|item| item.tables.keys()).collect();
    assert_eq!(read, written);
}

fn faults(files: &[(&str, &str)]) -> String {
    Content::read(files).map_or_else(|fault| fault, |read| validate::faults(files, &read))
}

#[test]
fn a_worker_that_reads_the_tables_takes_up_no_other_task_meanwhile() {
    let (files, is_reading) = (FILES[0][..3].to_vec(), std::sync::Mutex::new(()));
    let read = || is_reading.try_lock().is_ok_and(|_held| Content::read(&files).is_ok());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    assert_eq!(pool.install(|| rayon::join(read, read)), (true, true));
}

#[test]
fn the_tables_refer_only_to_what_exists() {
    assert_eq!(FILES.map(faults), ["", ""]);
}

#[test]
fn nothing_that_the_players_guide_prints_names_the_villain_or_the_weakness() {
    let town = ["law", "tax"].into_iter().flat_map(|table| content().town.lines(table)).map(|line| &line.text);
    let texts = Vec::from_iter(town.chain(content().plots.iter().flat_map(|plot| plot.letter.templates())));
    assert!(texts.len() > 40);
    texts.iter().for_each(|text| assert!(!text.names("villain") && !text.names("weakness"), "{text:?}"));
}

#[test]
fn no_detail_calls_a_plural_label_it() {
    let words = |template: &Template| -> String {
        let words = |piece: &TextPiece| if let TextPiece::Text(text) = piece { text.clone() } else { "_".to_owned() };
        template.pieces().iter().map(words).collect()
    };
    let is_plural = |look: &Template| {
        let look = words(look);
        let label = look.split(english::BOLD).nth(1).unwrap_or_default().split(' ');
        let head = label.take_while(|word| !["of", "with", "in", "on", "for"].contains(word)).last().unwrap_or("");
        head.strip_suffix('s').is_some_and(|stem| !stem.ends_with(['s', 'u', 'i', '\'']))
    };
    let features = content().rooms.iter().flat_map(|room| &room.features).chain(&content().features);
    let rows = features.filter_map(|row| Some((row.look.as_ref()?, &row.detail)));
    let rows = rows.chain(content().parts.iter().map(|row| (&row.look, &row.detail)));
    let plurals = rows.filter(|(look, _)| look.templates().iter().any(is_plural));
    let details = Vec::from_iter(plurals.flat_map(|(_, detail)| detail.templates()).map(words));
    assert!(details.len() > 100);
    details.iter().for_each(|detail| assert!(!detail.starts_with("it ") && !detail.starts_with("its "), "{detail}"));
}

#[test]
fn a_fault_in_a_table_names_its_file() {
    let fault = |text| faults(&[("mine.toml", &toml::from_str::<serde_json::Value>(text).unwrap().to_string())]);
    assert!(fault("[[secret]]\nsign = 'a'\nopens = 'b'\ncolour = 1").contains("unknown field `colour`"));
    assert!(fault("[table]\nsmell = [{ text = 'a', needs = ['damp'] }]").contains("`damp` is not a known fact"));
    assert_eq!(fault("[table]\nsmell = ['{nose}']"), "mine.toml: `{nose}` is not a placeholder, var or table");
    assert_eq!(fault("[[feature]]\nprop = 'sofa'\nlook = 'a'\ndetail = 'b'"), "mine.toml: there is no prop `sofa`");
}

//! Seed and options to adventure. A reroll runs the same stages for one part.

mod bestiary;
mod brief;
mod budget;
mod characters;
mod copies;
mod danger;
mod dungeon;
pub mod edit;
pub mod encounter;
mod factions;
mod hands;
mod history;
mod loot;
mod marks;
mod names;
mod options;
mod plot;
mod prose;
pub mod region;
mod reroll;
mod roll;
mod site;
mod site_maps;
mod stock;
mod story;
#[cfg(test)]
pub mod tests;
mod threads;
pub mod town;
mod typed;
mod way_in;
mod wishes;

use rayon::prelude::*;

pub use dungeon::OwnMap;
pub use names::rename;
pub use options::{Options, Preset, Scope};
pub use reroll::{RerollOptions, Rerolled, reroll};
pub use roll::roll;
pub use story::Premise;

use crate::content::{Content, Ruleset, Theme};
use crate::error::Error;
use crate::model::{Adventure, Brief, Copies, Counters, FORMAT, GENERATOR, Level, Settings};
use crate::seed::{Seed, Stream};
use prose::{Deck, Press, Writer};
use stock::Surroundings;

/// How often the DM's own maps are stocked before a fault is put down to the map.
const OWN_MAP_ATTEMPTS: u32 = 12;

pub fn generate(options: &Options) -> Result<Adventure, Error> {
    let settings = options.settings()?;
    options.packs.feed(&settings.cut(), |content| {
        let make = |attempt| {
            generate_from(content, options, settings.clone(), attempt).and_then(|made| proved(&made).map(|()| made))
        };
        let mut made = make(0);
        // Her maps were not dug for the brief, so stocking them is not sound by construction.
        for attempt in (1..OWN_MAP_ATTEMPTS).filter(|_| !options.maps.is_empty()) {
            match &made {
                Ok(sound) if attempt >= reroll::FUSSY_ATTEMPTS || crate::check::waived(sound).is_empty() => break,
                Err(error) if error.kind() != crate::ErrorKind::Generation => break,
                _ => made = make(attempt).or(made),
            }
        }
        made
    })
}

/// The first is the one that the seed would choose.
pub fn premises(options: &Options, count: usize) -> Result<Vec<Premise>, Error> {
    let (settings, seed) = (options.settings()?, Seed::new(&options.seed));
    options.packs.feed(&settings.cut(), |content| {
        let plots = seed.stream("premise").shuffled(wishes::plots(&settings.wishes, content, &options.packs)?);
        let premise = |plot| {
            let story =
                first_press(content, &settings)?.stage(seed.stream("story"), |it| story::write(plot, &settings, it));
            story.map(|(story, ..)| Premise::of(&story))
        };
        plots.into_iter().take(count).map(premise).collect()
    })
}

fn first_press<'c>(content: &'c Content, settings: &Settings) -> Result<Press<'c>, Error> {
    new_press(content, settings, Deck::without(settings.wishes.unlike.iter().map(|played| &played.hand)))
}

/// The built-in tables are known to give a sound adventure; packs are not, nor tables with words taken out.
fn proved(adventure: &Adventure) -> Result<(), Error> {
    if adventure.is_from_known_tables() {
        return Ok(());
    }
    crate::check::soundness(adventure).map_err(Error::generation)?;
    // What an edit has broken is hers to keep.
    let failures = if adventure.edits.is_empty() { crate::check::check(adventure) } else { Vec::new() };
    failures.first().map_or(Ok(()), |failure| Err(Error::generation(failure.to_string())))
}

fn generate_from(content: &Content, options: &Options, settings: Settings, attempt: u32) -> Result<Adventure, Error> {
    let seed = Seed::new(&options.seed);
    let mut press = first_press(content, &settings)?;
    let mut counters = Counters::default();

    let plot = seed.stream("premise").shuffled(wishes::plots(&settings.wishes, content, &options.packs)?)[0];
    let (mut story, entrance, mut scheme) =
        press.stage(seed.stream("story"), |it| story::write(plot, &settings, it))?;
    let press = &mut press.knowing(&story);
    let mut own = dungeon::OwnLevels::of(&options.maps, settings.levels, &mut counters)?;
    let first_of_ours = own.levels.len() as u32 + 1;
    let suited = dungeon::suited_themes(&options.maps, content, &mut seed.stream("own maps"));
    let past = history::play(&settings, entrance, suited, content, &mut seed.stream("history"))?;
    let mut brief = press.run(seed.stream("brief"), |writer| {
        let mut brief = brief::plan(&settings, &past.themes(), &own, &mut counters, writer);
        own.place(&mut brief);
        for level in &mut own.levels {
            dungeon::fit_works(level, &mut brief, (&settings, &story.plot), content, &mut writer.rng);
        }
        (first_of_ours..=settings.levels)
            .for_each(|number| threads::choose_works(&mut brief, number, &settings, content, &mut writer.rng));
        brief
    })?;
    way_in::choose_sort(&mut story, &brief, content);
    press.run(seed.stream("factions"), |writer| factions::found(&mut brief, &settings, &mut scheme, writer))?;
    press.run(seed.stream("stations"), |writer| threads::place_stations(&mut brief, &settings, &scheme, writer))?;
    press.run(seed.stream("past"), |writer| history::tell(past, &mut brief, &settings, &scheme, writer))?;
    let plot = press.run(seed.stream("plot"), |writer| {
        let plot = plot::begin(&mut brief, &settings, &mut scheme, writer);
        story.hand = writer.deck.take_hand();
        plot
    })?;

    // Layouts are independent. Stocking shares one deck, so it goes in order.
    let level_seed = |number: u32| seed.child(format_args!("level/{number}"));
    let frame = Surroundings { settings: &settings, story: &story, brief: &brief };
    let numbers = (first_of_ours..=settings.levels).into_par_iter();
    let drafts: Vec<_> = numbers.map(|number| lay_out(number, frame, content, &level_seed(number))).collect();
    let mut levels = own.levels;
    for level in &mut levels {
        let (theme, seed) = (theme_of(content, &brief, level.number)?, level_seed(level.number).child(attempt));
        level.ink = seed.stream("ink").number();
        press.run(seed.stream("lore"), |writer| stock::stock(level, frame, theme, &seed, &mut counters, writer))?;
    }
    for (number, draft) in (first_of_ours..).zip(drafts) {
        let seed = level_seed(number);
        let level =
            press.stage(seed.stream("lore"), |it| build_level(&draft?, number, frame, &seed, &mut counters, it));
        levels.push(level?);
    }

    let mut adventure = Adventure {
        format: FORMAT,
        generator: GENERATOR.to_owned(),
        seed: options.seed.clone(),
        settings,
        rerolls: Vec::new(),
        names: Default::default(),
        edits: Default::default(),
        locked: Default::default(),
        counters,
        story,
        brief,
        plot,
        levels,
        region: None,
        towns: Vec::new(),
        ready_made: Default::default(),
        site_maps: Vec::new(),
        warnings: Default::default(),
        copies: Copies::default(),
        packs: options.packs.clone(),
        notes: Vec::new(),
    };
    if adventure.settings.region.is_some() {
        let [region, town, site] = ["region", "town", "site"].map(|part| seed.child(part));
        adventure.region = Some(press.stage(region.stream("names"), |it| region::make(&adventure, &region, it))?);
        adventure.towns = press.stage(town.stream("names"), |it| town::make_all(&adventure, &town, it))?;
        press.stage(site.stream("names"), |it| site_maps::refresh(&mut adventure, None, &site, it))?;
    }
    press.run(seed.stream("way in"), |writer| way_in::describe(&mut adventure, writer))?;
    adventure.ready_made = press.run(seed.stream("characters"), |writer| characters::ready_made(&adventure, writer))?;
    finish(&mut adventure, &seed, press).map(|_| adventure)
}

/// The stages that read the whole adventure, once its parts are made. Returns a sentence for each tie that changed.
fn finish(adventure: &mut Adventure, seed: &Seed, press: &mut Press) -> Result<Vec<String>, Error> {
    let changes = press.run(seed.stream("weave"), |writer| plot::weave(adventure, writer))?;
    press.run(seed.stream("copies"), |writer| copies::refresh(adventure, writer))?;
    press.run(seed.stream("danger"), |writer| danger::rate_all(adventure, writer))?;
    Ok(changes)
}

#[cfg(feature = "bench")]
fn bench_press(adventure: &Adventure) -> Result<Press<'static>, Error> {
    let content = Content::straight().map_err(Error::generation)?;
    Ok(new_press(content, &adventure.settings, Deck::default())?.knowing(&adventure.story))
}

/// The stages of one level, and the copies that its map needs.
#[cfg(feature = "bench")]
pub fn replace_first_level(adventure: &mut Adventure, seed: &str) -> Result<(), Error> {
    let seed = Seed::new(seed);
    bench_press(adventure)?.stage(seed.stream("lore"), |writer| {
        let Adventure { settings, story, brief, counters, levels, .. } = adventure;
        let frame = Surroundings { settings, story, brief };
        levels[0] = build_level(&lay_out(1, frame, writer.content, &seed)?, 1, frame, &seed, counters, writer)?;
        copies::refresh(adventure, writer);
        Ok(())
    })
}

#[cfg(feature = "bench")]
pub fn replace_region(adventure: &mut Adventure, seed: &str) -> Result<(), Error> {
    let seed = Seed::new(seed);
    adventure.region =
        Some(bench_press(adventure)?.stage(seed.stream("names"), |it| region::make(adventure, &seed, it))?);
    Ok(())
}

/// Memorable words for a seed, from any source of chance.
pub fn suggest_seed(chance: u32) -> Result<String, Error> {
    let content = Content::straight().map_err(Error::generation)?;
    let mut writer = new_writer(content, "bx", Deck::default(), Stream::from_number(chance))?;
    let words =
        ["seed.first", "seed.second"].map(|table| writer.line(table, &mut prose::WritingScope::default()).words());
    Ok(format!("{}-{}", words.join("-"), writer.rng.range(10, 99)))
}

fn new_writer<'c>(content: &'c Content, system: &str, deck: Deck, rng: Stream) -> Result<Writer<'c>, Error> {
    Ok(Writer::new(content, rules_of(content, system)?, deck, rng))
}

fn rules_of<'c>(content: &'c Content, system: &str) -> Result<&'c Ruleset, Error> {
    let rules = content
        .ruleset(system)
        .ok_or_else(|| Error::generation(format!("the tables have no rule system {system:?}")))?;
    characters::creation_for(content, rules)
        .ok_or_else(|| Error::generation(format!("the tables cannot make characters for {system}")))?;
    Ok(rules)
}

fn new_press<'c>(content: &'c Content, settings: &Settings, deck: Deck) -> Result<Press<'c>, Error> {
    Ok(Press::new(content, rules_of(content, &settings.system)?, settings, deck))
}

fn theme_of<'c>(content: &'c Content, brief: &Brief, number: u32) -> Result<&'c Theme, Error> {
    let id = &brief.levels[number as usize - 1].theme;
    content.theme(id).ok_or_else(|| Error::generation(format!("the tables have no theme {id:?}")))
}

fn lay_out(number: u32, frame: Surroundings, content: &Content, seed: &Seed) -> Result<dungeon::LevelDraft, Error> {
    let wings = dungeon::Wing::all_of(frame.brief, number, &frame.story.plot, content);
    dungeon::lay_out(frame.brief, number, theme_of(content, frame.brief, number)?, &wings, seed)
}

fn build_level(
    draft: &dungeon::LevelDraft,
    number: u32,
    frame: Surroundings,
    seed: &Seed,
    counters: &mut Counters,
    writer: &mut Writer,
) -> Result<Level, Error> {
    let theme = theme_of(writer.content, frame.brief, number)?;
    let (areas, doorways) = dungeon::finish(draft, frame.brief, number, counters);
    let mut level = Level {
        number,
        passages: theme.passages,
        ink: seed.stream("ink").number(),
        is_to_scale: true,
        areas,
        doorways,
        ..Level::default()
    };
    dungeon::add_terrain(&mut level, frame.brief, theme, writer.content, &mut seed.stream("terrain"));
    stock::stock(&mut level, frame, theme, seed, counters, writer);
    Ok(level)
}

//! Reads what a DM asks of the story, and finds the plots that grant it or the nearest wish that can be met.

use std::collections::BTreeSet;

use super::hands::hands;
use super::names::check_name;
use super::options::Options;
use super::typed::{id_of, one_of};
use crate::content::english::listed;
use crate::content::pack::Packs;
use crate::content::{Content, Cut, PlotRow};
use crate::error::Error;
use crate::model::{Adventure, Hand, Played, Tone, Wishes};

const MOST_SHUNNED: usize = 50;
/// Each word that a refusal tries to allow costs a sifting of all the tables.
const MOST_TRIED: usize = 6;
const LONGEST_SHUNNED: usize = 60;

pub fn of(options: &Options) -> Result<Wishes, Error> {
    let town = options.town.as_deref().map(|name| Vec::from_iter(name.split_whitespace()).join(" "));
    town.iter().try_for_each(|name| check_name(name, "the town's name"))?;
    Ok(Wishes {
        tone: options.tone,
        fights: options.fights,
        treasure: options.treasure,
        units: options.units,
        without: shunned(&options.without)?,
        villain: options.villain.as_deref().map(id_of),
        plot: options.plot.as_deref().map(id_of),
        town,
        unlike: (!options.unlike.is_empty()).then(|| played(options.unlike.iter().map(|it| &it.0))),
    })
}

/// Written one way, however they were typed.
pub fn shunned(typed: &[String]) -> Result<Vec<String>, Error> {
    let plain = |words: &str| Vec::from_iter(words.to_lowercase().split_whitespace()).join(" ");
    let wishes = typed.iter().flat_map(|list| list.split([',', ';'])).map(plain).filter(|wish| !wish.is_empty());
    let wishes = BTreeSet::from_iter(wishes.map(|wish| wish.trim_start_matches("no ").to_owned()));
    let is_odd = |wish: &&String| !wish.contains(char::is_alphabetic) || wish.chars().count() > LONGEST_SHUNNED;
    if wishes.len() > MOST_SHUNNED || wishes.iter().any(|wish| is_odd(&wish)) {
        let hint = format!("give --without up to {MOST_SHUNNED} words or short phrases, with commas between");
        return Err(Error::usage("what is to be left out is not a list of words", hint));
    }
    Ok(Vec::from_iter(wishes))
}

fn played<'a>(adventures: impl Iterator<Item = &'a Adventure>) -> Played {
    let (mut plots, mut works) = (BTreeSet::new(), BTreeSet::new());
    let (mut cards, mut names) = (BTreeSet::new(), BTreeSet::new());
    for adventure in adventures {
        plots.insert(adventure.story.plot.clone());
        works.extend(adventure.brief.levels.iter().flat_map(|level| level.works.iter().cloned()));
        for hand in hands(adventure, None) {
            cards.extend(hand.cards.iter().copied());
            names.extend(hand.names.iter().cloned());
        }
    }
    let hand = Hand { cards: Vec::from_iter(cards), names: Vec::from_iter(names) };
    Played { plots: Vec::from_iter(plots), works: Vec::from_iter(works), hand }
}

/// The plots that grant every wish. `content` has been cut to them.
pub fn plots<'c>(wishes: &Wishes, content: &'c Content, packs: &Packs) -> Result<Vec<&'c PlotRow>, Error> {
    let fitting = fitting(wishes, content);
    if !fitting.is_empty() {
        return Ok(fitting);
    }
    let whole = packs.content()?;
    wishes.villain.iter().try_for_each(|kind| one_of("villain", kind, whole.villains().into_iter()))?;
    wishes.plot.iter().try_for_each(|id| one_of("plot", id, whole.plots.iter().map(|plot| &plot.id)))?;
    let named = whole.plots.iter().find(|plot| wishes.plot.as_ref() == Some(&plot.id));
    if let Some((plot, kind)) = named.zip(wishes.villain.as_ref()).filter(|(plot, kind)| plot.villain != **kind) {
        let hint = format!("give --villain {}, or leave out --plot or --villain", plot.villain);
        return Err(Error::usage(format!("the plot {} has no {kind} for its villain", plot.id), hint));
    }
    Err(refusal(wishes, named.map(|plot| &plot.villain), content, packs))
}

fn fitting<'c>(wishes: &Wishes, content: &'c Content) -> Vec<&'c PlotRow> {
    let has_villain =
        |plot: &PlotRow| content.creatures.iter().any(|it| it.row.villain.as_ref() == Some(&plot.villain));
    let fits = |plot: &&PlotRow| {
        wishes.villain.as_ref().is_none_or(|kind| *kind == plot.villain)
            && wishes.plot.as_ref().is_none_or(|id| *id == plot.id)
            && wishes.unlike.as_ref().is_none_or(|played| !played.plots.contains(&plot.id))
    };
    content.plots.iter().filter(fits).filter(|plot| has_villain(plot)).collect()
}

/// Names each single change that would give an adventure.
fn refusal(wishes: &Wishes, kind_of_plot: Option<&String>, content: &Content, packs: &Packs) -> Error {
    let can_be_met = |wishes: &Wishes| {
        let cut: Cut = wishes.tone.cut(&wishes.without);
        packs.feed(&cut, |content| Ok(!fitting(wishes, content).is_empty())).unwrap_or(false)
    };
    let less = |word: &String| Vec::from_iter(wishes.without.iter().filter(|it| *it != word).cloned());
    let changes = wishes
        .without
        .iter()
        .take(MOST_TRIED)
        .map(|word| (format!("allow {word}"), Wishes { without: less(word), ..wishes.clone() }));
    let changes = changes.chain([
        ("give --tone wry".to_owned(), Wishes { tone: Tone::Wry, ..wishes.clone() }),
        ("leave out --unlike".to_owned(), Wishes { unlike: None, ..wishes.clone() }),
    ]);
    let mut ways = Vec::from_iter(changes.filter(|(_, it)| it != wishes && can_be_met(it)).map(|(way, _)| way));

    let akin = fitting(&Wishes { plot: None, villain: kind_of_plot.cloned(), ..wishes.clone() }, content);
    let others: BTreeSet<&str> = match kind_of_plot {
        Some(_) if !akin.is_empty() => akin.iter().map(|plot| plot.id.as_str()).collect(),
        _ => {
            let any = fitting(&Wishes { plot: None, villain: None, ..wishes.clone() }, content);
            any.into_iter().map(|plot| plot.villain.as_str()).collect()
        }
    };
    let option = if kind_of_plot.is_some() && !akin.is_empty() { "--plot" } else { "--villain" };
    ways.extend((!others.is_empty()).then(|| format!("give {option} one of {}", Vec::from_iter(others).join(", "))));

    let asked = [
        wishes.plot.as_ref().map(|id| format!("is {id}")),
        wishes.villain.as_ref().map(|kind| format!("has the villain {kind}")),
        (wishes.tone != Tone::Wry).then(|| "can be told without jokes".to_owned()),
        (!wishes.without.is_empty()).then(|| format!("does without {}", listed(&wishes.without))),
        wishes.unlike.as_ref().map(|_| "has not been played".to_owned()),
    ];
    let hint = if ways.is_empty() { "leave out fewer things".to_owned() } else { ways.join("; or ") };
    Error::usage(format!("there is no plot that {}", listed(&Vec::from_iter(asked.into_iter().flatten()))), hint)
}

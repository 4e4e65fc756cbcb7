//! The `edit` command: its options, each of which is one `Edit`.

use std::path::PathBuf;

use clap::Args;
use delvewright::{Adventure, Edit, Error, Folder, Target, ThingSort};

use super::edit_map::{self, MapEditing};
use super::report::{self, complain, say, show};

#[derive(Args)]
pub struct Editing {
    /// The adventure's folder
    dir: PathBuf,
    /// room:3.14, level:3, hex:0507, site:ID, site:ID/2, town:ID, town:ID/3 or story; door:3.14/3.15 or passage:3.p2. With no option, its passages are listed
    #[arg(required_unless_present = "json")]
    target: Option<String>,
    /// Who is there, such as "4 ghouls", "an ogre, 2 wolves" or none
    #[arg(long, value_name = "WHO")]
    creatures: Option<String>,
    /// Delete the thing with this label, with its prop and treasure
    #[arg(long, value_name = "LABEL")]
    remove: Vec<String>,
    /// Put another of its sort in the place of the thing with this label
    #[arg(long, value_name = "LABEL")]
    reroll: Vec<String>,
    /// Add a thing of your own, such as "A **chest** stands here. It holds 30 gp."
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    add: Vec<String>,
    /// Add a thing from the tables
    #[arg(long, value_name = "SORT", ignore_case = true)]
    roll: Vec<ThingSort>,
    /// Put other words wherever the part has these
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], allow_hyphen_values = true)]
    replace: Vec<String>,
    /// Rewrite one whole passage, such as detail-2
    #[arg(long, num_args = 2, value_names = ["FIELD", "TEXT"], allow_hyphen_values = true)]
    set: Vec<String>,
    /// Another title
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// The prop to move or turn: its thing's label, or its id
    #[arg(long, value_name = "LABEL", requires = "motion")]
    prop: Option<String>,
    #[command(flatten)]
    motion: Motion,
    #[command(flatten)]
    map: MapEditing,
    /// For --roll, --reroll and --new-room: any text [default: a few words, chosen at random]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<String>,
    /// An edit as JSON, as the end of module.md lists them
    #[arg(long, value_name = "EDIT", value_parser = from_json, conflicts_with = "target")]
    json: Vec<Edit>,
}

#[derive(Args)]
#[group(id = "motion", multiple = true, requires = "prop")]
struct Motion {
    /// Move the prop this many squares east and south, such as 1,-0.5
    #[arg(long, value_name = "E,S", allow_hyphen_values = true, value_parser = squares)]
    by: Option<[f64; 2]>,
    /// Turn the prop this many degrees clockwise
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true)]
    turn: Option<i32>,
}

fn from_json(text: &str) -> Result<Edit, String> {
    serde_json::from_str(text).map_err(|cause| cause.to_string())
}

fn squares(text: &str) -> Result<[f64; 2], String> {
    let both =
        text.split_once(',').and_then(|(east, south)| Some([east.trim().parse().ok()?, south.trim().parse().ok()?]));
    both.ok_or_else(|| "give two numbers, like 1,-0.5".to_owned())
}

impl Editing {
    /// Words come first and labels next, since both are given as the book has them now.
    fn edits(&self, target: &Target) -> Vec<Edit> {
        let (target, seed) = (|| target.clone(), || self.seed.clone());
        let mut edits = Vec::new();
        edits.extend(self.set.chunks(2).map(|it| Edit::Words {
            target: target(),
            field: it[0].clone(),
            text: it[1].clone(),
        }));
        edits.extend(self.replace.chunks(2).map(|it| Edit::Replace {
            target: target(),
            old: it[0].clone(),
            new: it[1].clone(),
        }));
        edits.extend(self.remove.iter().map(|thing| Edit::Remove { target: target(), thing: thing.clone() }));
        edits.extend(self.reroll.iter().map(|thing| Edit::Reroll {
            target: target(),
            thing: thing.clone(),
            seed: seed(),
        }));
        edits.extend(self.creatures.clone().map(|creatures| Edit::Creatures { target: target(), creatures }));
        edits.extend(self.add.iter().map(|text| Edit::Add { target: target(), text: text.clone(), prop: None }));
        edits.extend(self.roll.iter().map(|&sort| Edit::Roll { target: target(), sort, seed: seed() }));
        let (by, turn) = (self.motion.by.unwrap_or_default(), self.motion.turn.unwrap_or_default());
        edits.extend(self.prop.clone().map(|prop| Edit::Prop { target: target(), prop, by, turn }));
        edits.extend(self.title.clone().map(|title| Edit::Title { target: target(), title }));
        edits
    }
}

/// All of one command's edits are saved together, or none is.
pub fn run(args: &Editing) -> Result<(), Error> {
    let mut edits = args.json.clone();
    if let Some(target) = &args.target {
        let of_map = args.map.edits(target, args.seed.as_ref()).unwrap_or_else(|| edit_map::refuse(target));
        // A door or a passage has no entry, so no other option applies to it.
        let part = if edit_map::has_no_entry(target) { None } else { Some(target.parse::<Target>()?) };
        edits = args.edits(part.as_ref().unwrap_or(&Target::Story));
        if part.is_none() && (of_map.is_empty() || !edits.is_empty()) {
            edit_map::refuse(target);
        }
        edits.extend(of_map);
        if let Some(target) = part.filter(|_| edits.is_empty()) {
            Adventure::load(&args.dir)?.passages(&target)?.iter().for_each(|it| show!("{}: {}", it.field, it.text));
            return Ok(());
        }
        // A random seed, so that a roll after an undo does not bring back what was undone.
        for seed in edits.iter_mut().filter_map(Edit::seed_mut).filter(|seed| seed.is_none()) {
            *seed = Some(delvewright::suggest_seed()?);
        }
    }
    let (mut folder, mut adventure) = Folder::open(&args.dir)?;
    let edited = edits.iter().map(|edit| adventure.edit(edit)).collect::<Result<Vec<_>, _>>()?;
    let saved = folder.save(&adventure, &folder.output())?;
    edited.iter().flat_map(|it| &it.changes).chain(&saved.in_print).for_each(|change| say!("{change}"));
    report::saved(&args.dir, &saved);
    let left = if edited.len() > 1 { Some(adventure.check()) } else { None };
    for problem in
        edited.iter().flat_map(|it| &it.problems).filter(|it| left.as_ref().is_none_or(|left| left.contains(it)))
    {
        complain!(
            "warning: {} ({}). The edit is kept; `delvewright undo` takes it back",
            problem.detail,
            problem.invariant
        );
    }
    Ok(())
}

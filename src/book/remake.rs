//! The command lines that make an adventure again.

use clap::ValueEnum;

use crate::model::{Adventure, Edit, Renaming, Reroll};

/// As one word to a POSIX shell, on one line. What a page would not show as it is, `printf` makes from its bytes.
fn quoted(text: &str) -> String {
    let is_unseen = |letter: char| letter.is_control() || letter.is_whitespace() && letter != ' ';
    let escaped = |letter: char| match letter {
        _ if is_unseen(letter) || r"%\'-".contains(letter) => {
            letter.to_string().bytes().map(|byte| format!(r"\{byte:03o}")).collect()
        }
        _ => letter.to_string(),
    };
    match text {
        "" => "''".to_owned(),
        _ if text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.:".contains(letter)) => text.to_owned(),
        _ if text.contains(is_unseen) => format!("\"$(printf '{}')\"", String::from_iter(text.chars().map(escaped))),
        _ => format!("'{}'", text.replace('\'', r"'\''")),
    }
}

/// A command with its seed between `before` and `after`.
fn seeded(before: &str, seed: &str, after: &str) -> String {
    match seed {
        // A shell drops the line ends that close a command's output, so a full stop keeps them.
        _ if seed.ends_with('\n') => {
            format!("seed={}; {before} --seed=\"${{seed%.}}\"{after}", quoted(&format!("{seed}.")))
        }
        _ if seed.starts_with('-') => format!("{before} --seed={}{after}", quoted(seed)),
        _ => format!("{before} --seed {}{after}", quoted(seed)),
    }
}

fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

/// Every option is given, so that the lines do not depend on a preset's defaults.
pub fn commands(adventure: &Adventure) -> Vec<String> {
    let settings = &adventure.settings;
    let mut options = vec![
        ("levels", settings.levels.to_string()),
        ("rooms", format!("{}-{}", settings.rooms[0], settings.rooms[1])),
        ("system", quoted(&settings.system)),
        ("party-level", settings.party_level.to_string()),
        ("party-size", settings.party_size.to_string()),
    ];
    if settings.maps.len() >= settings.levels as usize {
        options.retain(|(name, _)| *name != "rooms");
    }
    options.extend(settings.maps.iter().map(|name| ("map", quoted(name))));
    options.extend(settings.theme.as_deref().map(|theme| ("theme", quoted(theme))));
    let wishes = &settings.wishes;
    options.push(("tone", name(wishes.tone)));
    options.extend((wishes.fights != Default::default()).then(|| ("fights", name(wishes.fights))));
    options.extend((wishes.treasure != Default::default()).then(|| ("treasure", name(wishes.treasure))));
    options.extend((wishes.units != Default::default()).then(|| ("units", name(wishes.units))));
    let without = (!wishes.without.is_empty()).then(|| wishes.without.join(","));
    let texts = [("villain", &wishes.villain), ("plot", &wishes.plot), ("without", &without), ("town", &wishes.town)];
    options.extend(texts.into_iter().filter_map(|(name, text)| Some((name, quoted(text.as_ref()?)))));
    options.extend(wishes.unlike.as_ref().map(|_| ("unlike", "THOSE-PLAYED".to_owned())));
    options.extend((!adventure.packs.is_empty()).then(|| ("pack", "YOUR-PACKS".to_owned())));
    match settings.region {
        None => options.push(("scope", "dungeon".to_owned())),
        Some(region) => options.extend([
            ("region", name(region.kind)),
            ("climate", name(region.climate)),
            ("region-size", format!("{}x{}", region.size[0], region.size[1])),
            ("town-size", name(region.town_size)),
        ]),
    }
    let options: String = options.iter().map(|(name, value)| format!(" --{name} {value}")).collect();
    let renames = |rerolls: usize| {
        let renames = adventure.names.log.iter().enumerate().filter(|(_, it)| it.rerolls == rerolls);
        let edits =
            adventure.edits.log.iter().filter(|it| it.rerolls == rerolls).map(|it| (it.renames, edit(&it.edit)));
        let mut lines = Vec::from_iter(edits.chain(renames.map(|(count, it)| (count, rename(it)))));
        lines.sort_by_key(|(renames_before, _)| *renames_before);
        lines.into_iter().map(|(_, line)| line)
    };
    let changes =
        (1..).zip(&adventure.rerolls).flat_map(|(done, reroll)| repeat(reroll).into_iter().chain(renames(done)));
    let new = seeded("delvewright new", &adventure.seed, &format!("{options} --out again"));
    [new].into_iter().chain(renames(0)).chain(changes).collect()
}

fn edit(edit: &Edit) -> String {
    format!("delvewright edit again --json {}", quoted(&serde_json::to_string(edit).unwrap_or_default()))
}

fn rename(Renaming { old, new, .. }: &Renaming) -> String {
    let end_of_options = if old.starts_with('-') || new.starts_with('-') { " --" } else { "" };
    format!("delvewright rename again{end_of_options} {} {}", quoted(old), quoted(new))
}

fn repeat(reroll: &Reroll) -> Vec<String> {
    let mut line =
        seeded(&format!("delvewright reroll again {}", quoted(&reroll.target.to_string())), &reroll.seed, "");
    line.extend(reroll.keep_map.then_some(" --keep map"));
    line.extend(reroll.force.then_some(" --force"));
    line.extend(reroll.theme.as_ref().map(|theme| format!(" --theme {}", quoted(theme))));
    line.extend(reroll.rooms.map(|[fewest, most]| format!(" --rooms {fewest}-{most}")));
    let each = |verb: &'static str| {
        reroll.locked.iter().map(move |it| format!("delvewright {verb} again {}", quoted(&it.to_string())))
    };
    each("lock").chain([line]).chain(each("unlock")).collect()
}

//! The command lines that make an adventure again.

use clap::ValueEnum;

use crate::model::{Adventure, Reroll};

/// As one word to a POSIX shell.
fn quoted(text: &str) -> String {
    let is_bare =
        !text.is_empty() && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.:".contains(letter));
    if is_bare { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

/// Every option is given, so that the lines do not depend on a preset's defaults.
pub fn commands(adventure: &Adventure) -> Vec<String> {
    let settings = &adventure.settings;
    let mut options = vec![
        ("seed", quoted(&adventure.seed)),
        ("levels", settings.levels.to_string()),
        ("rooms", format!("{}-{}", settings.rooms[0], settings.rooms[1])),
        ("system", quoted(&settings.system)),
        ("party-level", settings.party_level.to_string()),
        ("party-size", settings.party_size.to_string()),
    ];
    options.extend(settings.theme.as_deref().map(|theme| ("theme", quoted(theme))));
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
    [format!("delvewright new{options} --out again")]
        .into_iter()
        .chain(adventure.rerolls.iter().flat_map(repeat))
        .collect()
}

fn repeat(reroll: &Reroll) -> Vec<String> {
    let mut line = format!("delvewright reroll again {} --seed {}", quoted(&reroll.target), quoted(&reroll.seed));
    line.extend(reroll.keep_map.then_some(" --keep map"));
    line.extend(reroll.theme.as_ref().map(|theme| format!(" --theme {}", quoted(theme))));
    line.extend(reroll.rooms.map(|[fewest, most]| format!(" --rooms {fewest}-{most}")));
    let each =
        |verb: &'static str| reroll.locked.iter().map(move |it| format!("delvewright {verb} again {}", quoted(it)));
    each("lock").chain([line]).chain(each("unlock")).collect()
}

//! The options of `edit` that change the map.

use clap::Args;
use clap::error::ErrorKind::ArgumentConflict;
use delvewright::Edit;

const SIDES: [&str; 4] = ["north", "east", "south", "west"];
const KINDS: [&str; 9] = ["open", "arch", "door", "stuck", "locked", "barred", "gate", "secret", "none"];
/// In squares, across and down.
const USUAL_SIZE: (u32, u32) = (3, 3);

#[derive(Args)]
pub struct MapEditing {
    /// Change a door, cut one where there is none, or with `none` wall it up
    #[arg(long, ignore_case = true, value_parser = KINDS)]
    kind: Option<String>,
    /// Move a door to another place, such as 3.14:north or 3.14/3.9
    #[arg(long, value_name = "DOOR", conflicts_with = "kind")]
    move_to: Option<String>,
    /// Dig and stock a room beyond this wall of a room or passage
    #[arg(long, value_name = "SIDE", ignore_case = true, value_parser = SIDES)]
    new_room: Option<String>,
    /// The new room's squares, across and down [default: 3x3]
    #[arg(long, value_name = "WxH", requires = "new_room", value_parser = super::values::size)]
    size: Option<(u32, u32)>,
    /// Dig a passage to another room or passage, such as 3.9
    #[arg(long, value_name = "ROOM")]
    passage_to: Vec<String>,
    /// Fill the room or passage in. The others keep their numbers
    #[arg(long)]
    remove_room: bool,
}

/// What follows one of these prefixes, in any letter case.
fn after<'a>(target: &'a str, kinds: &[&str]) -> Option<&'a str> {
    let (kind, name) = target.split_once(':')?;
    kinds.iter().any(|it| it.eq_ignore_ascii_case(kind.trim())).then_some(name)
}

/// A room may be named by its bare number.
fn area(target: &str) -> Option<&str> {
    after(target, &["room", "passage"])
        .or(Some(target).filter(|it| it.starts_with(|first: char| first.is_ascii_digit())))
}

/// Whether it names a door or a passage.
pub fn has_no_entry(target: &str) -> bool {
    after(target, &["door"]).is_some() || area(target).is_some_and(|label| label.contains(['p', 'P']))
}

/// Ends the command as any other misuse of its options does.
pub fn refuse(target: &str) -> ! {
    let message = format!(
        "those options do not suit {target}\n hint: a door, such as door:3.14/3.15, takes --kind or --move-to; a room \
         or a passage takes --new-room, --passage-to and --remove-room; only a part with an entry takes the rest\n"
    );
    clap::Error::raw(ArgumentConflict, message).exit()
}

impl MapEditing {
    /// None if some of them do not suit the target.
    pub fn edits(&self, target: &str, seed: Option<&String>) -> Option<Vec<Edit>> {
        let (door, area) = (|| after(target, &["door"]).map(str::to_owned), || self::area(target).map(str::to_owned));
        let bare = |name: &str| after(name, &["door", "room", "passage"]).unwrap_or(name).to_owned();
        let (size, seed) = (self.size.unwrap_or(USUAL_SIZE).into(), || seed.cloned());
        let mut edits = Vec::new();
        edits.extend(self.kind.clone().map(|kind| Some(Edit::Door { door: door()?, kind })));
        edits.extend(self.move_to.iter().map(|to| Some(Edit::MoveDoor { door: door()?, to: bare(to) })));
        edits.extend(self.new_room.clone().map(|side| Some(Edit::Annex { area: area()?, side, size, seed: seed() })));
        edits.extend(self.passage_to.iter().map(|to| Some(Edit::Join { area: area()?, to: bare(to) })));
        edits.extend(self.remove_room.then(|| Some(Edit::Fill { area: area()? })));
        edits.into_iter().collect()
    }
}

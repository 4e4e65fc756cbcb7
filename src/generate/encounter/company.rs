//! Who may be met with whom. Every mixed group comes from a line that says why.

use crate::content::Content;
use crate::content::english::BOLD;
use crate::generate::bestiary::Species;
use crate::generate::prose::{Writer, WritingScope};
use crate::model::Text;

/// Some creatures, and how many of them.
pub type Troop<'c> = (Species<'c>, u32);

/// The table of reasons for these to follow those, and a scope in which its conditions are of the right side.
fn grounds<'c>((leaders, _): Troop, (followers, count): Troop) -> (String, WritingScope<'c>) {
    let (table, facts) = match leaders.creature.row.pets.contains(&followers.id()) {
        true => ("company.pets".to_owned(), followers.facts()),
        false => (format!("company.{}", followers.id()), leaders.facts()),
    };
    let mut scope = WritingScope::default();
    scope.speak_of(followers.the(count), count as usize, followers.pronoun(), facts);
    (table, scope)
}

pub fn has_reason(content: &Content, leaders: Troop, followers: Troop) -> bool {
    let (table, scope) = grounds(leaders, followers);
    content.tables.get(&table).is_some_and(|lines| lines.iter().any(|line| line.needs.hold(scope.context)))
}

pub fn reason(leaders: Troop, followers: Troop, writer: &mut Writer) -> Text {
    let (table, mut scope) = grounds(leaders, followers);
    let (how_many, noun) = followers.0.counted(followers.1 as usize);
    scope.set("who", format!("{how_many} {BOLD}{noun}{BOLD}"));
    scope.set("leader", leaders.0.the(leaders.1));
    writer.line(&table, &mut scope).capitalised()
}

//! Stands the foes on a map, each on as many squares as it takes up.

use super::company::Troop;
use crate::content::fact;
use crate::generate::bestiary::Species;
use crate::generate::site::Battlefield;
use crate::geometry::Bounds;
use crate::model::encounter::Token;

/// A band of this many can spare some for the posts.
const ENOUGH_TO_POST: usize = 4;

/// The squares along a side of its token.
pub fn span(species: Species) -> usize {
    let facts = species.facts();
    1 + usize::from(facts.any(fact!("big", "huge"))) + usize::from(facts.any(fact!("huge")))
}

/// A token for each of each band, as far as there is room.
pub fn stand(cast: &[Troop], field: &Battlefield) -> Vec<Vec<Token>> {
    let mut taken: Vec<Bounds> = Vec::new();
    let stand_band = |&(species, count): &Troop| {
        let (span, count) = (span(species), count as usize);
        let can_post = span == 1 && count >= ENOUGH_TO_POST && species.facts().any(fact!("talks", "cunning"));
        let posts = field.posts.iter().take(if can_post { count / 3 } else { 0 }).map(|&post| Bounds::of([post]));
        let from = taken.len();
        for seat in posts.chain(field.seats[span - 1].iter().copied()) {
            if taken.len() < from + count && !taken.iter().any(|other| other.overlaps(&seat)) {
                taken.push(seat);
            }
        }
        taken[from..].iter().rev().copied().map(Token).collect()
    };
    cast.iter().map(stand_band).collect()
}

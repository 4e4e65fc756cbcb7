//! The key of a mapped site. Its hex's row has its own areas, so that both tell one story.

use crate::content::english::BOLD;
use crate::content::plan::PlanStep;
use crate::content::{ANY_SITE, Content, PartRole, PartRow, Post, PostRow, fact};
use crate::generate::bestiary::Species;
use crate::generate::prose::{Writer, WritingScope};
use crate::generate::stock::label_of;
use crate::geometry::Cell;
use crate::model::site::{SiteArea, SiteDot};
use crate::model::{Feature, Group, SiteBrief, Subject, Text};

/// Up to this many stay together.
const ONE_BAND: u32 = 4;

/// How many of a mapped site's folk its hex shows. The rest, if any, are two or more.
pub fn in_sight(count: u32) -> u32 {
    if count <= ONE_BAND { count } else { count.div_ceil(2) }
}

/// Each of a site's creatures, once.
fn share_out(groups: &[Group]) -> Vec<(Post, Group)> {
    let shares = groups.iter().flat_map(|group| {
        let (seen, rest) = group.hp.split_at(in_sight(group.hp.len() as u32) as usize);
        let first = if group.name.is_some() { Post::Leader } else { Post::Seen };
        [(first, seen), (Post::Rest, rest)].map(|(post, hp)| (post, Group { hp: hp.to_vec(), ..group.clone() }))
    });
    shares.filter(|(_, group)| !group.hp.is_empty()).collect()
}

fn speak_of<'c>(group: &Group, brief: &SiteBrief, content: &'c Content) -> Option<WritingScope<'c>> {
    let (species, count) = (Species::by_id(content, &group.creature)?, group.hp.len());
    let mut scope = WritingScope::default();
    scope.speak_of(species.the(count as u32), count, species.pronoun(), species.facts());
    scope.context.facts |= fact!("dry");
    let (how_many, noun) = species.counted(count);
    scope.set("who", format!("{how_many} {BOLD}{noun}{BOLD}"));
    brief.groups.iter().filter_map(|group| group.name.clone()).for_each(|name| scope.set("leader", name));
    Some(scope)
}

/// What a site's key is written from.
pub struct Key<'c> {
    /// In the order of `PartRole::ALL`.
    pub parts: Vec<&'c PartRow>,
    /// What a plan's `for=` may ask of it: its row, its terrain, and `lived` if its folk keep house.
    pub marks: Vec<String>,
    posts: Vec<(PartRole, &'c PostRow, Group)>,
    scope: WritingScope<'c>,
}

impl<'c> Key<'c> {
    /// `site` is the id of the row that its hex was written from.
    pub fn choose(site: &str, brief: &SiteBrief, writer: &mut Writer<'c>) -> Option<Self> {
        let (content, map) = (writer.content, format!("{:?}", brief.kind).to_lowercase());
        let scope = speak_of(brief.groups.iter().max_by_key(|group| group.hp.len())?, brief, content)?;
        let fits =
            |row: &&PartRow| row.map == map && row.needs.hold(scope.context) && row.detail.fits(scope.context.facts);
        let written_for = |site: Option<&str>| {
            Vec::from_iter(content.parts.that_may_be(&map).filter(|row| row.site.as_deref() == site).filter(fits))
        };
        let [own, plain, loose] = [Some(site), Some(ANY_SITE), None].map(written_for);
        let mut choose = |role: PartRole| {
            let of = |rows: &[&'c PartRow]| Vec::from_iter(rows.iter().copied().filter(|row| row.role == role));
            let mut rows = of(&own);
            // A pack's loose areas take their turn wherever the site's own story can spare one.
            if rows.is_empty() || role != PartRole::Leader && rows.iter().all(|row| row.folk.is_none()) {
                rows.extend(of(&loose));
            }
            let rows = if rows.is_empty() { of(&plain) } else { rows };
            writer.deck.draw(&mut writer.rng, rows.into_iter().map(|row| (row, !row.detail.card(), row.needs.weight())))
        };
        let parts: Vec<&PartRow> = PartRole::ALL.into_iter().map(&mut choose).collect::<Option<_>>()?;
        let place = |(post, group): (Post, Group)| {
            let mut posts = parts.iter().chain(&plain).filter_map(|row| Some((row.role, row.folk.as_ref()?)));
            posts.find(|(_, row)| row.post == post).map(|(role, row)| (role, row, group))
        };
        let posts = share_out(&brief.groups).into_iter().map(place).collect::<Option<_>>()?;
        let facts = scope.context.facts;
        let keeps_house = facts.all(fact!("talks", "hands", "eats")) && !facts.any(fact!("flies", "kind:undead"));
        let mut marks = vec![site.to_owned(), format!("{:?}", brief.terrain).to_lowercase()];
        marks.extend(keeps_house.then(|| "lived".to_owned()));
        Some(Self { parts, marks, posts, scope })
    }

    pub fn write(&self, brief: &SiteBrief, rooms: &[KeyedArea<'c>], writer: &mut Writer<'c>) -> Vec<SiteArea> {
        let area = |(here, room): (usize, &KeyedArea<'c>)| {
            let with_areas = |mut scope: WritingScope<'c>| {
                for (place, other) in rooms.iter().enumerate() {
                    let words = if place == here { "this area".to_owned() } else { format!("area {}", place + 1) };
                    other.roles.iter().for_each(|&role| scope.set(PartRole::PLACEHOLDERS[role as usize], &words));
                }
                scope
            };
            let feature = |look: Text, detail| Feature { label: label_of(&look), look, detail, ..Feature::default() };
            let (mut title, mut features) = (None, Vec::new());
            if let [(_, name), (_, look), (_, detail)] = &room.step.texts[..] {
                let scope = &mut with_areas(self.scope.clone());
                title = Some(writer.expand(name, scope));
                features.push(feature(writer.expand(look, scope), writer.expand(detail, scope)));
            }
            for part in room.roles.iter().map(|&role| self.parts[role as usize]) {
                let scope = &mut with_areas(self.scope.clone());
                let thing = feature(writer.say(&part.look, scope), writer.say(&part.detail, scope));
                let drawn_at = room.props.iter().find(|(role, _)| *role == part.role).map(|(_, at)| *at);
                features.push(Feature { drawn_at, ..thing });
                title.get_or_insert_with(|| writer.say(&part.name, scope));
                for (_, post, group) in self.posts.iter().filter(|(role, ..)| *role == part.role) {
                    let scope = &mut with_areas(speak_of(group, brief, writer.content).unwrap_or_default());
                    let folk = feature(writer.say(&post.look, scope).capitalised(), writer.say(&post.detail, scope));
                    features.push(Feature { subject: Subject::Creatures, groups: vec![group.clone()], ..folk });
                }
            }
            let title = title.map_or_else(|| room.step.names[0].replace('-', " "), |title| title.words());
            SiteArea { title, at: room.at, roles: room.roles.clone(), features }
        };
        rooms.iter().enumerate().map(area).collect()
    }
}

/// A numbered area of a plan.
pub struct KeyedArea<'c> {
    /// The first line that put it there.
    pub step: &'c PlanStep,
    pub at: Cell,
    pub roles: Vec<PartRole>,
    /// Where the prop of each role's part stands.
    pub props: Vec<(PartRole, SiteDot)>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::tests::{adventure, tables::slip};
    use crate::generate::{new_writer, prose::Deck};
    use crate::geometry::Hex;
    use crate::model::Terrain;
    use crate::seed::Seed;

    fn has_any(text: &Text, words: &[&str]) -> bool {
        text.words().to_lowercase().split(|it: char| !it.is_alphanumeric()).any(|word| words.contains(&word))
    }

    #[test]
    fn every_mapped_row_has_a_key_of_its_own_that_suits_each_of_its_folk() {
        const SPEECH: [&str; 11] =
            ["say", "says", "ask", "asks", "tell", "offer", "offers", "shout", "argue", "password", "bribe"];
        let (content, seed) = (Content::builtin().unwrap(), Seed::new("keys"));
        let writer = &mut new_writer(content, "bx", Deck::default(), seed.stream("text")).unwrap();
        writer.words = ["town", "dungeon"].map(|name| (name.to_owned(), "Ashby".to_owned())).into();
        for (row, kind) in content.region.site.iter().filter_map(|row| Some((row, row.map?))) {
            let rolls = Vec::from_iter((0..200).map(|_| row.number.map_or(1, |dice| dice.roll(&mut writer.rng))));
            let counts = [*rolls.iter().min().unwrap(), rolls.iter().max().unwrap() * 3 / 2];
            let mut drawn = None;
            for (id, count) in row.folk.iter().flat_map(|id| counts.map(|count| (id, count))) {
                let species = Species::by_id(content, id).unwrap();
                let mut groups = vec![species.roll_group(count, writer)];
                let leader = row.leader.as_ref().map(|_| species.roll_group(1, writer));
                groups.extend(leader.map(|group| Group { name: Some("Zog".to_owned()), ..group }));
                let brief = SiteBrief {
                    id: row.id.clone(),
                    name: String::new(),
                    hex: Hex { column: 1, row: 1 },
                    terrain: Terrain::Clear,
                    kind,
                    groups,
                    treasure: Text::default(),
                };
                let key = Key::choose(&row.id, &brief, writer).unwrap();
                let is_own = |post| key.parts.iter().flat_map(|part| &part.folk).any(|own| std::ptr::eq(own, post));
                assert!(key.parts.iter().all(|part| part.site.as_ref() == Some(&row.id)), "{}", row.id);
                assert!(key.posts.iter().all(|(_, post, _)| is_own(*post)), "{} with {count}", row.id);
                let (_, rooms) = drawn
                    .get_or_insert_with(|| super::super::keyed(content, kind, &key, &seed.child(&row.id)).unwrap());
                for feature in key.write(&brief, rooms, writer).iter().flat_map(|it| &it.features) {
                    let (look, detail) = (feature.look.words(), feature.detail.words());
                    assert_eq!(feature.look.bold_phrases().count(), 1, "{look}");
                    assert!(slip(&look).is_none() && slip(&detail).is_none(), "{look} {detail}");
                    assert!(
                        !has_any(&feature.look, &["zog", "area", "save", "damage", "treasure", "secret"]),
                        "{look}"
                    );
                    let speaks = has_any(&feature.look, &SPEECH) || has_any(&feature.detail, &SPEECH);
                    assert!(
                        feature.groups.is_empty() || !speaks || species.facts().any(fact!("talks")),
                        "{id}: {detail}"
                    );
                }
            }
        }
    }

    #[test]
    fn those_whom_a_hex_shows_are_together_in_its_key() {
        let adventure =
            adventure("one idea", |options| (options.scope, options.levels) = (crate::Scope::Full, Some(1)));
        let mapped = adventure.region.iter().flat_map(|region| &region.places).filter(|place| place.map.is_some());
        let shown = mapped.map(|place| {
            let species = Species::by_id(Content::builtin().unwrap(), &place.folk().unwrap().creature).unwrap();
            let features = adventure.site_map(&place.id).unwrap().areas.iter().flat_map(|area| &area.features);
            let mut groups = features.flat_map(|feature| &feature.groups).filter(|group| group.name.is_none());
            let is_shown = |group: &Group| {
                let (how_many, noun) = species.counted(group.hp.len());
                place.look.words().to_lowercase().contains(&format!("{how_many} {noun}"))
            };
            assert!(groups.any(is_shown), "{}", place.look.words());
        });
        assert_eq!(shown.count(), 6);
    }
}

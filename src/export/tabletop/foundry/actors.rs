//! An actor for each creature, and one more for each of them who has a name or other spells.

use serde_json::{Value, json};

use super::html::link;
use super::module::{DocumentKind, Module};
use super::system::{ActorFacts, System, paragraph};
use super::{dnd5e, id, ose, with};
use crate::book::Repeat;
use crate::content::Stature;
use crate::content::english::capitalised;
use crate::draw::token::TokenFace;
use crate::model::{Copies, Group};

/// Foundry's numbers for what shows to an owner who points at it, and for what always shows to an owner.
const ON_HOVER: u32 = 20;
const TO_OWNER: u32 = 40;

fn key(group: &Group) -> String {
    format!("{} {:?} {:?}", group.creature, group.name, group.spells)
}

impl Module {
    /// What an actor's tokens have in common.
    pub(super) fn prototype(&mut self, token: &TokenFace) -> Value {
        let side = if token.likeness.stature == Stature::Tiny { json!(0.5) } else { json!(token.span()) };
        let bar = self.system.map(|system| if system == System::Ose { "hp" } else { "attributes.hp" });
        json!({
            "name": token.name, "width": side, "height": side, "texture": { "src": self.token_picture(token) },
            "actorLink": false, "disposition": -1, "lockRotation": true,
            "displayName": ON_HOVER, "displayBars": TO_OWNER, "bar1": { "attribute": bar },
        })
    }

    /// Returns its id, unless these rules have no actors. It is the same whichever group it is made from.
    pub(super) fn add_actor(&mut self, copies: &Copies, group: &Group) -> Option<String> {
        let (block, key) = (copies.creatures.get(&group.creature)?, key(group));
        self.system = Some(System::of(copies, block)?);
        if !self.has(DocumentKind::Actor, &key) {
            let token = TokenFace::of(copies, group);
            let kind = group.name.as_ref().map(|_| format!("{}. ", capitalised(&block.name))).unwrap_or_default();
            let effect = |name| copies.spells.get(name).map(|it| paragraph(&format!("{}.", capitalised(it))));
            let subject = ActorFacts {
                block,
                stature: token.likeness.stature,
                spells: group.spells.iter().map(|it| (capitalised(it), effect(it).unwrap_or_default())).collect(),
                about: paragraph(&(kind + &block.look)),
            };
            let hp = group.hp.first().copied().filter(|_| token.is_named);
            let mut sheet = ose::sheet(&subject, hp).or_else(|| dnd5e::sheet(&subject, hp))?;
            for (place, item) in (1..).zip(sheet["items"].as_array_mut().into_iter().flatten()) {
                (item["_id"], item["sort"]) = (id(&format!("item {place}")).into(), json!(place * 1000));
            }
            // Casters of one kind are told apart by their best spell.
            let is_chosen = !token.is_named && block.figures.stats().is_none_or(|it| it.spells().is_empty());
            let best = group.spells.first().filter(|_| is_chosen).map(|it| format!(" ({it})")).unwrap_or_default();
            let own = json!({
                "name": token.name.clone() + &best, "img": self.token_picture(&token), "prototypeToken": self.prototype(&token),
            });
            self.add(DocumentKind::Actor, &key, token.is_named.then_some("People"), 0, with(sheet, own));
        }
        Some(self.id_of(DocumentKind::Actor, &key))
    }

    /// The id of a token's actor, and what the token changes of its sheet.
    pub(super) fn actor_with(&mut self, copies: &Copies, group: &Group, hp: u32) -> (Option<String>, Value) {
        let (actor, hp) = (self.add_actor(copies, group), json!({ "hp": { "value": hp, "max": hp } }));
        let changes = match self.system {
            Some(System::Dnd5e) => json!({ "attributes": hp }),
            Some(System::Ose) => hp,
            None => json!({}),
        };
        (actor, changes)
    }
}

/// The actors of some groups, for the stat lines that speak of them.
pub struct Actors<'a>(Vec<(&'a Group, String)>);

impl<'a> Actors<'a> {
    pub fn of(groups: impl IntoIterator<Item = &'a Group>, copies: &Copies, module: &mut Module) -> Self {
        let actor = |group: &'a Group| {
            let id = module.add_actor(copies, group)?;
            Some((group, link(&format!("Actor.{id}"), &TokenFace::of(copies, group).name)))
        };
        Self(groups.into_iter().filter_map(actor).collect())
    }

    pub fn link(&self, line: &Repeat) -> Option<String> {
        self.0.iter().find(|(group, _)| line.is_of(group)).map(|(_, link)| link.clone())
    }

    /// One who has no name, if there is any.
    pub fn link_to_kind(&self, creature: &str) -> Option<String> {
        let own = self.0.iter().filter(|(group, _)| group.creature == creature);
        own.min_by_key(|(group, _)| group.name.is_some()).map(|(_, link)| link.clone())
    }
}

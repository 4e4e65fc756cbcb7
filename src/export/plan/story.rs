//! The plan's clues, rumours, quests and factions.

use serde_json::{Value, json};

use crate::content::Truth;
use crate::model::{Adventure, Index, Ref};

/// A room's id, a hex's number, or a town's id with the number of a place. Without a region, the home base is `town`.
fn place(adventure: &Adventure, index: &Index, at: Ref) -> String {
    match index.place_of(at) {
        Ref::Site(hex) => hex.to_string(),
        Ref::Place(_, number) => {
            format!("{}/T{number}", adventure.settlements().first().map_or("town", |home| &home.id))
        }
        Ref::Local(service) => {
            format!("town/{}", adventure.story.town.services.get(service as usize).map_or("", |service| &service.kind))
        }
        room => index.label(room),
    }
}

pub fn add_to(plan: &mut Value, adventure: &Adventure, index: &Index) {
    let (plot, place) = (&adventure.plot, |at| place(adventure, index, at));
    plan["clues"] = plot.clues.iter().map(|clue| json!({ "at": place(clue.at), "about": clue.about })).collect();
    let rumours = plot.rumours.iter().map(|rumour| {
        let truth = if rumour.truth == Truth::Partly { json!("partly") } else { json!(rumour.truth == Truth::True) };
        json!({ "text": index.plain(&rumour.text), "about": place(rumour.about), "true": truth, "teller": place(rumour.teller) })
    });
    plan["rumours"] = rumours.collect();
    let quests = plot.quests.iter().map(|quest| {
        json!({ "title": quest.title, "giver": place(quest.giver), "target": place(quest.target), "reward": index.plain(&quest.reward) })
    });
    plan["quests"] = quests.collect();
    let factions = adventure.brief.factions.iter().map(|faction| {
        let holdings = adventure.levels.iter().flat_map(|level| &level.holdings).filter(|holding| holding.faction == faction.id);
        let areas: Value = holdings.flat_map(|holding| &holding.areas).map(|&area| index.label(Ref::Area(area))).collect();
        let (name, leader, seat) = (&faction.name, &faction.leader, place(Ref::Seat(faction.id)));
        json!({ "name": name, "leader": leader, "seat": seat, "areas": areas, "serves_villain": faction.serves_villain })
    });
    plan["factions"] = factions.collect();
}

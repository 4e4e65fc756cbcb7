//! Checks that rows refer only to things that exist.

use std::collections::{BTreeMap, BTreeSet};

use super::row_texts::RowTexts;
use super::{Content, Facts, Prop, Template, link_fact};

/// Placeholders that any text may use, apart from room links, text tables and a ruleset's saves and damage.
#[rustfmt::skip]
const EVERYWHERE: [&str; 13] = [
    "villain", "town", "dungeon", "name", "stranger", "count", "wall", "damage", "value", "prize",
    "spell.mage", "spell.priest", "per-level",
];

impl Content {
    pub fn row_texts(&self) -> Vec<RowTexts<'_>> {
        [
            self.dungeon_texts(),
            self.thread_texts(),
            self.site_texts(),
            self.plan_texts(),
            self.history_texts(),
            self.plot_texts(),
            self.region.row_texts(),
            self.town.row_texts(),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// Every name that its texts give in braces.
    pub(super) fn placeholders(&self) -> BTreeSet<String> {
        let texts = |row: RowTexts<'_>| -> Vec<String> {
            let from_vars = row.vars.iter().flat_map(|vars| vars.values()).flat_map(|prose| prose.templates());
            row.templates.iter().copied().chain(from_vars).flat_map(Template::placeholders).map(str::to_owned).collect()
        };
        self.row_texts().into_iter().flat_map(texts).collect()
    }

    pub fn dungeon_texts(&self) -> Vec<RowTexts<'_>> {
        let mut rows = Vec::new();
        rows.extend(self.tables.values().flatten().map(|line| {
            let row = RowTexts { templates: vec![&line.text], ..RowTexts::new([]) };
            row.needs(&line.needs).own(&[
                "who", "band", "leader", "seat", "choke", "bypass", "height", "cover", "rough", "gambit", "way",
                "centre", "what", "epithet", "weakness", "level", "number",
            ])
        }));
        rows.extend(self.rooms.iter().map(|row| RowTexts::new([&row.name]).needs(&row.needs)));
        rows.extend(self.rooms.iter().flat_map(|row| &row.features).chain(&self.features).map(RowTexts::feature));
        rows.extend(self.traps.iter().map(|row| {
            let fields = row.variants.iter().flat_map(|variant| variant.parts()).chain(&row.epithet);
            RowTexts::new(fields).sight(row.sight()).vars(&row.vars).needs(&row.needs)
        }));
        rows.extend(self.specials.iter().map(|row| {
            let fields = row.variants.iter().flat_map(|variant| variant.parts()).chain(&row.epithet);
            let texts = RowTexts::new(fields).sight(row.sight()).sight(row.far.as_ref().and_then(|far| far.sight()));
            texts.vars(&row.vars).needs(&row.needs).own(if row.far.is_some() { &["far", "home"] } else { &[] })
        }));
        rows.extend(self.secrets.iter().map(|r| RowTexts::new([&r.sign, &r.opens]).vars(&r.vars).needs(&r.needs)));
        rows.extend(self.creatures.iter().map(|creature| &creature.row).map(|r| {
            RowTexts::new(
                [&r.look, &r.wants, &r.fights, &r.signs]
                    .into_iter()
                    .chain(&r.noise)
                    .chain(&r.special)
                    .chain(&r.dtg_special),
            )
        }));
        rows.extend(self.rulesets.iter().map(|r| RowTexts::new(r.rulings.values()).own(&["level", "next"])));
        rows.extend(self.valuables.iter().map(|r| RowTexts::new([&r.text]).needs(&r.needs)));
        rows.extend(self.items.iter().map(|r| RowTexts::new([&r.name, &r.effect]).vars(&r.vars)));
        rows.extend(self.relics.iter().map(|r| RowTexts::new([&r.name, &r.look, &r.past, &r.effect]).vars(&r.vars)));
        rows.extend(self.themes.iter().map(|r| {
            RowTexts::new(
                [&r.builders, &r.title, &r.past, &r.feel, &r.stone, &r.wood, &r.metal].into_iter().chain(&r.blend),
            )
        }));
        rows.extend(self.cultures.iter().map(|r| RowTexts::new([&r.person, &r.place]).vars(&r.parts)));
        rows.extend(self.plots.iter().map(|r| {
            let fields = [&r.epithet, &r.title, &r.background, &r.hook, &r.stakes, &r.scene, &r.parley];
            let scheme =
                [&r.agent, &r.captives, &r.letter].into_iter().chain(&r.hooks).chain(&r.clock).chain(&r.lieutenants);
            RowTexts::new(fields.into_iter().chain(&r.ending).chain(scheme))
                .vars(&r.vars)
                .own(&["who", "agent", "leader"])
        }));
        rows.extend(
            self.weaknesses
                .iter()
                .map(|r| RowTexts::new([&r.name, &r.look, &r.why, &r.effect]).vars(&r.vars).needs(&r.needs)),
        );
        rows.extend(self.entrances.iter().map(|r| RowTexts::new([&r.approach])));
        rows.extend(
            self.services.iter().map(|r| RowTexts::new([&r.name, &r.keeper, &r.offer, &r.prices]).own(&["keeper"])),
        );
        rows
    }
}

/// A line for each, with its file. `read` holds the rows of `files`.
pub fn faults(files: &[(&str, &str)], read: &[Content]) -> String {
    let known = Known::of(read);
    let each = files
        .iter()
        .zip(read)
        .flat_map(|((name, _), file)| known.faults_in(file).into_iter().map(move |fault| format!("{name}: {fault}")));
    Vec::from_iter(each).join("\n")
}

/// The ids that all files declare between them, as `kind id`.
#[derive(Default)]
pub struct Known {
    ids: BTreeSet<(&'static str, String)>,
    repeated: BTreeSet<(&'static str, String)>,
    placeholders: BTreeSet<String>,
    /// By the plot's id.
    plot_vars: BTreeMap<String, BTreeSet<String>>,
    props: BTreeMap<String, Prop>,
    /// The creatures that have a block in some system.
    with_blocks: BTreeSet<String>,
}

fn ids(file: &Content) -> impl Iterator<Item = (&'static str, String)> {
    let themes = file.themes.iter().map(|row| ("theme", &row.id));
    let cultures = file.cultures.iter().map(|row| ("culture", &row.id));
    let props = file.props.iter().map(|row| ("prop", &row.id));
    let rooms = file.rooms.iter().map(|row| ("room", &row.id));
    let creatures = file.creatures.iter().map(|creature| ("creature", &creature.row.id));
    let rulesets = file.rulesets.iter().map(|row| ("ruleset", &row.id));
    themes
        .chain(cultures)
        .chain(props)
        .chain(rooms)
        .chain(creatures)
        .chain(rulesets)
        .chain(file.seams.iter().map(|row| ("seam", &row.id)))
        .chain(file.works.iter().map(|row| ("works", &row.id)))
        .chain(file.plans.iter().map(|row| ("plan", &row.id)))
        .chain(file.stamps.iter().map(|row| ("stamp", &row.id)))
        .chain(file.situations.iter().map(|row| ("tenants", &row.id)))
        .map(|(kind, id)| (kind, id.clone()))
        .chain(file.stats.iter().map(|row| ("block", format!("{} {}", row.system, row.id))))
}

/// The words that rows declare by using them, and that any number of rows may share.
fn declared(file: &Content) -> impl Iterator<Item = (&'static str, String)> {
    let roles = || file.works.iter().flat_map(|works| &works.roles);
    let tags = file.works.iter().flat_map(|works| &works.tags).chain(roles().flat_map(|role| &role.tags));
    let tags = tags.chain(file.creatures.iter().flat_map(|creature| &creature.row.tags)).map(|tag| ("tag", tag));
    let villains = file.creatures.iter().filter_map(|it| Some(("villain", it.row.villain.as_ref()?)));
    tags.chain(villains)
        .chain(roles().flat_map(|role| role.offers.keys()).map(|name| ("use", name)))
        .chain(file.spots.iter().map(|row| ("spot", &row.id)))
        .map(|(kind, it)| (kind, it.clone()))
}

/// Whether the generator gives a name in braces its own meaning, which hides a table of that name.
pub fn is_reserved(name: &str) -> bool {
    EVERYWHERE.contains(&name) || ["band", "leader"].contains(&name) || link_fact(name) != Facts::NONE
}

impl Known {
    pub fn of(files: &[Content]) -> Self {
        let mut known = Self::default();
        known.placeholders.extend(EVERYWHERE.map(String::from));
        for file in files {
            known.repeated.extend(ids(file).filter(|id| !known.ids.insert(id.clone())));
            known.ids.extend(declared(file));
            known.with_blocks.extend(file.stats.iter().map(|row| row.id.clone()));
            known.props.extend(file.props.iter().map(|prop| (prop.id.clone(), prop.clone())));
            known
                .plot_vars
                .extend(file.plots.iter().map(|plot| (plot.id.clone(), plot.vars.keys().cloned().collect())));
            known.placeholders.extend(file.tables.keys().cloned());
            for rules in &file.rulesets {
                known.placeholders.extend(rules.saves.keys().map(|name| format!("save.{name}")));
                known.placeholders.extend(rules.words.keys().cloned());
                known.ids.extend(rules.stats.ranks.iter().map(|rank| ("rank", format!("{} {}", rules.id, rank.cr))));
                known.placeholders.extend(rules.damage.keys().map(|name| format!("damage.{name}")));
            }
        }
        known
    }

    pub fn faults_in(&self, file: &Content) -> Vec<String> {
        let mut faults: Vec<String> = ids(file)
            .filter(|id| self.repeated.contains(id))
            .map(|(kind, id)| format!("two {kind}s are `{id}`"))
            .collect();
        let mut wanted = [file.region.wanted(), file.town.wanted(), file.wanted_by_history()].concat();
        // Merged tables hold every kind of row. There, what a pack has replaced may leave built-in rows idle.
        let is_merged = !file.rulesets.is_empty() && !file.plots.is_empty();
        for row in file.row_texts() {
            let plot_vars = row.plot.map(|plot| self.plot_vars.get(plot).ok_or(plot));
            if let Some(Err(plot)) = plot_vars {
                faults.extend((!is_merged).then(|| format!("there is no plot `{plot}`")));
                continue;
            }
            let from_vars = row.vars.iter().flat_map(|vars| vars.values()).flat_map(|prose| prose.templates());
            for name in row.templates.iter().copied().chain(from_vars).flat_map(Template::placeholders) {
                let known = self.placeholders.contains(name)
                    || name.split_once(' ').is_some_and(|(stem, _)| self.placeholders.contains(&format!("{stem} #")))
                    || row
                        .own
                        .iter()
                        .any(|own| own.strip_suffix('*').map_or(*own == name, |stem| name.starts_with(stem)))
                    || plot_vars.iter().flatten().any(|vars| vars.contains(name))
                    || row.vars.is_some_and(|vars| vars.contains_key(name))
                    || link_fact(name) != Facts::NONE;
                faults.extend((!known).then(|| format!("`{{{name}}}` is not a placeholder, var or table")));
            }
            wanted.extend(row.needs.iter().flat_map(|needs| needs.themes()).map(|theme| ("theme", theme)));
            if !is_merged {
                wanted.extend(row.needs.iter().flat_map(|needs| needs.tags()).map(|tag| ("tag", tag)));
                wanted.extend(row.needs.iter().flat_map(|needs| needs.villains()).map(|kind| ("villain", kind)));
                wanted.extend(row.asks.iter().map(|asked| ("use", asked.as_str())));
            }
            wanted.extend(row.sights.iter().filter_map(|sight| sight.prop).map(|prop| ("prop", prop)));
        }
        for row in &file.furnishings {
            faults.extend(row.fault());
            wanted.extend(row.props().map(|id| ("prop", id)).chain(row.needs.themes().map(|id| ("theme", id))));
        }
        for theme in &file.themes {
            wanted.push(("culture", &theme.culture));
            faults.extend(Facts::parse_all("", &theme.facts).and(Facts::parse_all("kind:", &theme.kinds)).err());
            faults.extend(theme.plans.is_empty().then(|| format!("theme `{}` has no plans", theme.id)));
        }
        for works in file.works.iter() {
            faults.extend(works.faults());
            wanted.extend(works.themes.iter().filter(|_| !is_merged).map(|theme| ("theme", theme.as_str())));
        }
        wanted.extend(file.plots.iter().map(|plot| ("villain", plot.villain.as_str())));
        wanted.extend(file.plots.iter().map(|plot| ("culture", plot.culture.as_str())));
        wanted.extend(file.creatures.iter().filter_map(|creature| Some(("culture", creature.row.culture.as_deref()?))));
        wanted.extend(file.entrances.iter().flat_map(|row| &row.themes).map(|theme| ("theme", theme.as_str())));
        wanted.extend(
            file.creatures.iter().flat_map(|creature| &creature.row.pets).map(|pet| ("creature", pet.as_str())),
        );
        wanted.extend(file.wanted_by_plans());
        faults.extend(file.faults_of_plans());
        wanted.extend(file.gambits.iter().map(|row| ("prop", row.prop.as_str())));
        wanted.extend(file.spells.iter().map(|spell| ("ruleset", spell.system.as_str())));
        faults.extend(file.rulesets.iter().flat_map(super::Ruleset::faults));
        for row in file.creatures.iter().map(|creature| &creature.row) {
            wanted.extend(row.systems.iter().map(|system| ("ruleset", system.as_str())));
            let has_figures = row.has_older_figures() || self.with_blocks.contains(&row.id);
            faults.extend((!has_figures).then(|| format!("`{}` needs `bx` or `dtg` figures, or `stats`", row.id)));
        }
        for row in &file.stats {
            wanted.extend([("ruleset", row.system.as_str()), ("creature", row.id.as_str())]);
            faults.extend(row.faults());
            for (kind, name) in [("rank", &row.cr), ("block", &row.like)] {
                let is_known = name.is_empty() || self.ids.contains(&(kind, format!("{} {name}", row.system)));
                faults.extend((!is_known).then(|| format!("`{name}` is not a {kind} of {}", row.system)));
            }
        }
        faults.extend(file.creations.iter().flat_map(super::Creation::faults));
        let missing = wanted.into_iter().filter(|&(kind, id)| !self.ids.contains(&(kind, id.to_owned())));
        faults.extend(missing.map(|(kind, id)| format!("there is no {kind} `{id}`")));
        faults.extend(file.props.iter().filter_map(|prop| prop.check(&|id| self.props.get(id), is_merged).err()));
        faults
    }
}

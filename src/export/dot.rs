//! The dungeon as a Graphviz graph, with a cluster for each level.

use std::fmt::Write;

use crate::content::DoorKind;
use crate::model::{Adventure, Index, Ref, SURFACE};

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " "))
}

pub fn write(adventure: &Adventure) -> String {
    let index = Index::new(adventure);
    let mut dot =
        format!("graph {} {{\n  node [shape=box];\n  surface [shape=house];\n", quoted(&adventure.story.title));
    let mut line = |line: String| _ = writeln!(dot, "{line}");
    for level in &adventure.levels {
        line(format!("  subgraph cluster_{} {{", level.number));
        line(format!("    label={};", quoted(&format!("Level {}: {}", level.number, level.title))));
        for area in &level.areas {
            let id = level.label(area);
            let look = area
                .room
                .as_ref()
                .map_or("shape=point".to_owned(), |room| format!("label={}", quoted(&format!("{id} {}", room.title))));
            line(format!("    \"{id}\" [{look}];"));
        }
        for doorway in &level.doorways {
            let look = match doorway.kind {
                _ if doorway.is_secret() => " [style=dashed, label=secret]".to_owned(),
                DoorKind::Open => String::new(),
                kind => format!(" [label={kind:?}]").to_lowercase(),
            };
            line(format!(
                "    \"{}\" -- \"{}\"{look};",
                index.label(Ref::Area(doorway.a)),
                index.label(Ref::Area(doorway.b))
            ));
        }
        line("  }".to_owned());
    }
    for stair in &adventure.brief.stairs {
        let end = |level| {
            if level == SURFACE { "surface".to_owned() } else { quoted(&index.label(Ref::Stair(stair.id, level))) }
        };
        let look = format!("style=bold, label={:?}{}", stair.kind, if stair.one_way() { ", dir=forward" } else { "" })
            .to_lowercase();
        line(format!("  {} -- {} [{look}];", end(stair.from), end(stair.to)));
    }
    dot + "}\n"
}

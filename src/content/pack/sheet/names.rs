//! A monster's name as it prints in a sentence.

/// For a name from a book's index, such as `Moth, Soot` or `Slag Ox*`, its words in their spoken order.
pub fn from_index(typed: &str) -> Option<String> {
    let bare = typed.replace('*', "");
    let (name, aside) = bare.split_at(bare.find(" (").unwrap_or(bare.len()));
    let mut parts = Vec::from_iter(name.split(", ").map(str::trim));
    // `Grak, the Destroyer` is a title.
    let is_sort = |part: &&str| {
        part.split(' ').count() <= 2 && part.split(' ').all(|word| !["the", "of"].contains(&&*word.to_lowercase()))
    };
    let is_inverted = parts.len() > 1 && parts[1..].iter().all(is_sort);
    parts.reverse();
    match is_inverted {
        true => Some(parts.join(" ") + aside),
        false => (bare != typed).then(|| bare.trim().to_owned()),
    }
}

pub fn plural(name: &str) -> String {
    #[rustfmt::skip]
    const ENDINGS: [(&str, &str); 24] = [
        ("human", "humans"), ("shaman", "shamans"), ("man", "men"), ("folk", "folk"), ("dead", "dead"), ("fish", "fish"),
        ("hoof", "hooves"), ("tooth", "teeth"), ("teeth", "teeth"), ("foot", "feet"), ("feet", "feet"),
        ("ouse", "ice"), ("lf", "lves"), ("arf", "arves"), ("ief", "ieves"), ("ay", "ays"), ("ey", "eys"), ("oy", "oys"),
        ("y", "ies"), ("ss", "sses"), ("us", "uses"), ("x", "xes"), ("ch", "ches"), ("sh", "shes"),
    ];
    let (noun, rest) =
        name.split_at([" of ", " (", ", "].iter().filter_map(|joint| name.find(joint)).min().unwrap_or(name.len()));
    let is_capitals = !noun.contains(char::is_lowercase);
    let lower = noun.to_ascii_lowercase();
    let ox = (lower.rsplit([' ', '-']).next() == Some("ox")).then_some(&("ox", "oxen"));
    let changed = ox.or(ENDINGS.iter().find(|(one, _)| lower.ends_with(one))).map(|(one, many)| {
        let shared = one.bytes().zip(many.bytes()).take_while(|(a, b)| a == b).count();
        (&noun[..noun.len() - one.len() + shared], &many[shared..])
    });
    let (stem, ending) = changed.unwrap_or((noun, if lower.ends_with('s') { "" } else { "s" }));
    format!("{stem}{}{rest}", if is_capitals { ending.to_uppercase() } else { ending.to_owned() })
}

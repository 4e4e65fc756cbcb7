use std::collections::BTreeSet;

use kurbo::{Rect, Shape};

use super::*;
use crate::content::Content;
use crate::content::validate::Known;
use crate::seed::Stream;

const PLANK: &str = "{ id = 'plank', size = [4, 1], place = 'wall', material = 'wood', height = 2, light = 10, \
    draw = [{ rect = [-2, -0.5, 4, 1] }, { path = 'M-2 0h4', paint = 'fine' }] }";

/// The plank, and a prop 4 ft by 1 with each of these sets of fields.
fn tables(rows: &[&str]) -> Content {
    let size = |row: &str| if row.contains("size") { "" } else { ", size = [4, 1]" };
    let rows = Vec::from_iter(rows.iter().map(|row| format!("{{ {row}, place = 'wall'{} }}", size(row))));
    toml::from_str(&format!("prop = [{PLANK}, {}]", rows.join(", "))).unwrap()
}

fn bounds(figure: &Figure) -> Rect {
    figure.outline().bounding_box()
}

#[test]
fn each_figure_has_the_outline_that_it_names() {
    use std::f64::consts::PI;
    let (wide, tall) = (Rect::new(1.0, 2.0, 5.0, 4.0), Rect::new(2.0, 1.0, 4.0, 5.0));
    let figures = [
        (Figure::Rect([1.0, 2.0, 4.0, 2.0]), wide, 8.0),
        (Figure::Rounded([1.0, 2.0, 4.0, 2.0, 0.5]), wide, 7.0 + PI / 4.0),
        (Figure::Circle([3.0, 3.0, 2.0]), Rect::new(1.0, 1.0, 5.0, 5.0), 4.0 * PI),
        (Figure::Oval([3.0, 1.0, 3.0, 5.0, 2.0]), tall, 2.0 * PI),
        (Figure::Bar([3.0, 1.0, 3.0, 5.0, 2.0]), tall, 8.0),
        (Figure::Rod([1.0, 3.0, 5.0, 3.0, 2.0]), wide, 4.0 + PI),
        (Figure::Blob(vec![1.0, 2.0, 5.0, 2.0, 5.0, 4.0, 1.0, 4.0]), wide, 20.0 / 3.0),
    ];
    for (figure, extent, area) in figures {
        assert_eq!(bounds(&figure), extent, "{figure:?}");
        assert!((figure.outline().area() - area).abs() < 0.01, "{figure:?}");
        let place = kurbo::Affine::new([0.0, 2.0, -2.0, 0.0, 1.0, 0.0]);
        assert_eq!(bounds(&figure.placed(place)), place.transform_rect_bbox(extent), "{figure:?}");
    }
}

#[test]
fn a_group_is_one_plain_drawing_of_its_parts() {
    let content = tables(&[
        "id = 'shelf', parts = [{ prop = 'plank', at = [3, 0], turn = 90, lift = 1 }]",
        "id = 'toy', material = 'stone', draw = [{ circle = [0, 0, 1] }], parts = [{ prop = 'shelf', scale = 0.5 }]",
    ]);
    let toy = content.prop("toy").unwrap();
    let [own, plank, line] = &toy.draw[..] else { panic!("{toy:?}") };
    assert_eq!(own.figure, Figure::Circle([0.0, 0.0, 1.0]));
    assert_eq!(bounds(&plank.figure), Rect::new(1.25, -1.0, 1.75, 1.0));
    assert_eq!(bounds(&line.figure), Rect::new(1.5, -1.0, 1.5, 1.0));
    assert_eq!((plank.material, plank.height, toy.light), (Some(Material::Wood), Some(1.5), Some(10.0)));
    assert!(!serde_json::to_string(toy).unwrap().contains("parts"));
}

#[test]
fn a_prop_is_dealt_among_the_variants_that_fit_its_floor() {
    let content = tables(&[
        "id = 'warped', like = 'plank', parts = [{ prop = 'plank' }]",
        "id = 'long', like = 'plank', size = [5, 1], parts = [{ prop = 'plank' }]",
        "id = 'other', parts = [{ prop = 'plank' }]",
    ]);
    let mut rng = Stream::from_number(1);
    let dealt = Vec::from_iter((0..40).map(|_| content.prop_like("plank", &mut rng).unwrap()));
    assert_eq!(BTreeSet::from_iter(dealt.iter().map(|prop| prop.id.as_str())), ["plank", "warped"].into());
    assert!(dealt.iter().all(|prop| prop.draw.len() == 2));
    assert_eq!(content.prop_like("nothing", &mut rng), None);
}

#[test]
fn faulty_groups_and_variants_are_named() {
    let many = |id: &str, of: &str| format!("id = '{id}', parts = [{}]", format!("{{ prop = '{of}' }},").repeat(40));
    let faults: [(&[&str], &str); 9] = [
        (&["id = 'a'"], "`a` has neither"),
        (&["id = 'a', draw = [{ blob = [0, 0, 1, 1, 2] }]"], "three whole points"),
        (&["id = 'a', parts = [{ prop = 'b' }]"], "there is no prop `b`"),
        (&["id = 'a', parts = [{ prop = 'plank', scale = 0 }]"], "not above 0"),
        (&["id = 'a', parts = [{ prop = 'b' }]", "id = 'b', parts = [{ prop = 'a' }]"], "`a` holds itself"),
        (&[&many("a", "plank"), &many("b", "a")], "`b` have more than 2000 shapes"),
        (&["id = 'a', like = 'b', parts = [{ prop = 'plank' }]"], "there is no prop `b`"),
        (&["id = 'a', like = 'a', parts = [{ prop = 'plank' }]"], "itself a variant"),
        (&["id = 'a', like = 'plank', size = [1, 4], parts = [{ prop = 'plank' }]"], "bigger than `plank`"),
    ];
    for (rows, message) in faults {
        let content = tables(rows);
        let found = Known::of(std::slice::from_ref(&content)).faults_in(&content);
        assert!(found.first().is_some_and(|fault| fault.contains(message)), "{rows:?}: {found:?}");
    }
}

fn builtin() -> impl Iterator<Item = &'static Prop> {
    let content = Content::builtin().unwrap();
    content.props.iter().map(|row| content.prop(&row.id).unwrap())
}

#[test]
fn every_drawing_lies_within_its_size_and_takes_most_of_it() {
    for prop in builtin() {
        let [along, out] = prop.size;
        let drawn = prop.draw.iter().map(|stroke| bounds(&stroke.figure)).reduce(|a, b| a.union(b)).unwrap();
        let size = Rect::from_center_size((0.0, 0.0), (along, out));
        assert!(size.inflate(0.1, 0.1).contains_rect(drawn), "{}: {drawn:?}", prop.id);
        assert!((drawn.width() / along).max(drawn.height() / out) > 0.7, "{}: {drawn:?}", prop.id);
    }
}

#[test]
fn every_prop_has_a_height_a_material_and_something_that_ink_shows() {
    for prop in builtin() {
        assert!(prop.height.is_some_and(|feet| feet > 0.0) && prop.material.is_some(), "{}", prop.id);
        assert!(prop.draw.iter().any(|stroke| !matches!(stroke.paint, Paint::Grain | Paint::Wash)), "{}", prop.id);
    }
}

#[test]
fn a_variant_stands_and_shines_as_its_model_does() {
    let content = Content::builtin().unwrap();
    let pairs = Vec::from_iter(builtin().filter_map(|prop| Some((prop, content.prop(prop.like.as_ref()?)?))));
    assert!(pairs.len() >= 40, "{} variants", pairs.len());
    for (variant, model) in pairs {
        assert_eq!((variant.place, variant.light), (model.place, model.light), "{}", variant.id);
    }
}

#[test]
fn everyday_things_are_life_size() {
    let longest = [("pot", 2.0), ("chair", 2.0), ("barrel", 3.0), ("strongbox", 3.0), ("cauldron", 4.0), ("bed", 7.0)];
    for (id, feet) in longest {
        assert!(Content::builtin().unwrap().prop(id).unwrap().size.iter().all(|&side| side <= feet), "{id}");
    }
}

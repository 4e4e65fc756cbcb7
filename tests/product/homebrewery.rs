//! The book for the Homebrewery.

use super::Desk;

#[test]
fn a_brew_has_the_whole_key_on_pages_that_its_links_lead_to() {
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed brew --out a --levels 1 --rooms 9 --system 5e --only md");
    desk.put("a/notes/1.2.md", "{{wide x^2^ a :: b :fas_skull: $[pi]\n\n\\page");
    desk.ok("export a --to homebrewery");
    let brew = desk.text("a/homebrewery/brew.md");
    let pages = Vec::from_iter(brew.split("\n\\page\n"));
    // A page of the default theme holds about 6,000 letters, and markup takes no room.
    assert!(pages.len() > 8 && pages.iter().all(|page| page.len() < 7000));
    for room in 1..=9 {
        let page = 1 + pages.iter().position(|page| page.contains(&format!("### 1.{room} "))).unwrap();
        let links = Vec::from_iter(brew.split(&format!("[1.{room}](#p")).skip(1));
        assert!(!links.is_empty() && links.iter().all(|rest| rest.starts_with(&format!("{page})"))), "{room}");
    }
    assert!(pages.iter().all(|page| page.matches("{{").count() == page.matches("}}").count()));
    assert!(brew.contains("{{monster,frame") && brew.contains("fas\\_skull"));
    assert!(["{{wide x", "^", "::", ":fas", "$["].iter().all(|mark| !brew.contains(mark)));
    for path in brew.split("](maps/").skip(1).map(|rest| rest.split_once(')').unwrap().0) {
        assert!(desk.path(&format!("a/homebrewery/maps/{path}")).exists());
    }
    assert!(desk.text("a/homebrewery/README.txt").contains("brew.md"));
}

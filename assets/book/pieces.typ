// How each piece of a book looks. The program's lengths are in points.
// Nothing here may ask where it is on the page: a piece must be the same size when it is measured and when it is set.

#let title-font = ("IM FELL English SC", "Alegreya")
#let grey = luma(80)
#let tint = luma(236)
#let indent = 0.85em

#let house-style(body) = {
  set text(font: "Alegreya", lang: "en", region: "gb", number-type: "lining", top-edge: 0.8em, bottom-edge: -0.26em)
  set par(leading: 0.1em, spacing: 0.16em, linebreaks: "simple")
  set block(spacing: 0.16em)
  show heading: it => it.body
  body
}

#let linked(spot, body) = if spot == none { body } else { link((page: spot.at(0), x: 0pt, y: spot.at(1) * 1pt), body) }

// A run is a string, or its face and words, and then for a link its page's number and its spot.
#let run(it) = if type(it) == str { it } else {
  let (face, words, ..to) = it
  let body = if face == "bold" { text(weight: 700, words) } else if face == "plain" { words } else if face == "stats" {
    text(size: 0.92em, style: "italic", words)
  } else { text(style: "italic", words) }
  if to == () { body } else {
    let (page, spot) = to
    linked(spot, body)
    if page != none { text(size: 0.82em, fill: grey, "\u{a0}p.\u{a0}" + page) }
  }
}
#let runs(items) = [#items.map(run).join()]

#let stats(items) = block(
  width: 100%,
  inset: (left: 0.45em, y: 0.05em),
  stroke: (left: 1.4pt + luma(165)),
  outset: (left: -0.7pt),
  runs(items),
)
#let lines(items) = items.map(((is-stats, line)) => if is-stats { stats(line) } else { par(runs(line)) }).join()

// Only the bookmark: what is printed is laid out by hand.
#let bookmark(it) = place(hide(heading(level: it.depth, it.text)))

#let title(it) = block(width: 100%, inset: (bottom: 0.25em), stroke: (bottom: 1.2pt), {
  bookmark(it)
  text(font: title-font, size: 2.2em, it.text)
})

#let section(it) = block(width: 100%, inset: (bottom: 0.1em), stroke: (bottom: 0.6pt), {
  bookmark(it)
  text(font: title-font, size: 1.35em, it.text)
})

#let entry(it) = {
  bookmark(it)
  set text(weight: 700, size: 1.08em)
  let name = grid.cell(fill: tint, it.name)
  let cells = if it.key == none { (name,) } else { (grid.cell(fill: luma(25), text(fill: white, it.key)), name) }
  grid(columns: (auto, 1fr).slice(2 - cells.len()), inset: (x: 0.35em, y: 0.1em), ..cells)
}

// A cell with nothing in it is a box to tick.
#let cell(it) = if it == () { box(width: 1.3em, height: 1.3em, stroke: 0.5pt) } else { lines(it) }
#let row(it) = {
  set text(size: it.scale * 1em)
  grid(
    columns: it.shares.map(share => share * 100%),
    inset: (x: 0.3em, y: 0.13em),
    fill: if it.number > 0 and calc.even(it.number) { tint },
    stroke: if it.number == 0 { (bottom: 0.6pt) },
    align: if it.number == 0 { bottom } else { top },
    ..it.cells.map(cell),
  )
}

#let listing(it) = pad(left: (it.depth - 1) * 1em, linked(it.spot, grid(
  columns: (1fr, 2.6em),
  align: (left, right + bottom),
  text(weight: if it.depth == 1 { 700 } else { 400 }, it.text)
    + box(width: 1fr, inset: (left: 0.3em), line(length: 100%, stroke: (thickness: 0.5pt, dash: "dotted"))),
  it.page,
)))

#let handout(it) = {
  text(size: 0.85em, fill: grey, runs(it.cue))
  block(width: 100%, above: 0.4em, inset: 1.1em, stroke: (thickness: 0.5pt, dash: "dashed"), {
    if it.has-map {
      block(width: 100%, height: 19em, below: 0.7em, if "map" in it { image(it.map, width: 100%, height: 100%, fit: "contain") })
    }
    set par(leading: 0.25em)
    text(size: 1.2em, style: "italic", runs(it.runs))
  })
}

#let picture(it) = align(center, block(width: it.width * 1pt, {
  block(width: 100%, height: it.height * 1pt, spacing: 0pt, {
    image(it.file, width: 100%, height: 100%, fit: "stretch")
    if "is-framed" in it { place(top + left, rect(width: 100%, height: 100%, stroke: 0.6pt)) }
    for (x, y, width, height, spot) in it.links {
      place(top + left, dx: x * 1pt, dy: y * 1pt, linked(spot, box(width: width * 1pt, height: height * 1pt)))
    }
  })
  if "caption" in it { block(above: 2pt, text(size: 7.5pt, style: "italic", fill: grey, it.caption)) }
}))

#let kinds = (
  title: title,
  section: section,
  entry: entry,
  run-in: it => par(leading: if it.size < 7.5 { 0em } else { 0.1em }, text(weight: 700, it.text + ". ") + runs(it.runs)),
  paragraph: it => lines(it.lines),
  bullet: it => place(text(fill: grey)[•]) + pad(left: indent, lines(it.lines)),
  indented: it => pad(left: indent, lines(it.lines)),
  row: row,
  listing: listing,
  handout: handout,
  picture: picture,
  nothing: it => none,
)

#let piece(it, above: 0pt) = block(width: 100%, above: above, below: 0pt, breakable: false, {
  set text(size: it.at("size", default: 9) * 1pt)
  kinds.at(it.kind)(it)
})

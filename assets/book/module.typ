// Sets the pages that the program has planned. Its lengths are in points.
#import "pieces.typ": grey, house-style, piece, runs, title-font

#let data = json("book.json")
#let sheet = data.sheet
#let (paper-width, paper-height) = sheet.paper.map(side => side * 1pt)
#let width = paper-width - 2pt * sheet.side
#let height = paper-height - (sheet.top + sheet.bottom) * 1pt
#let column = (width - sheet.gutter * 1pt) / 2

#set document(title: data.title, description: data.subject, author: "Delvewright", date: none)
#show: house-style
#set text(size: sheet.size * 1pt)

// From the top left corner of the text.
#let at(x, y, body) = place(top + left, dx: sheet.side * 1pt + x, dy: sheet.top * 1pt + y, body)

#let cover(it) = {
  for (inset, stroke) in ((0pt, 2pt), (4pt, 0.5pt)) {
    at(inset, inset, rect(width: width - 2 * inset, height: height - 2 * inset, stroke: stroke))
  }
  let small = if it.commands.map(str.len).sum(default: 0) > 400 { 0.7em } else { 0.9em }
  at(0pt, 0pt, block(width: width, height: height, inset: (x: 2.2em, top: 3.2em, bottom: 2em), grid(
    columns: 100%,
    rows: (auto, 1fr, auto),
    row-gutter: 1.8em,
    align: center + horizon,
    {
      par(leading: 0pt, text(font: title-font, size: width / 11.5, it.title))
      block(spacing: 1em, line(length: 30%, stroke: 1pt))
      text(size: 1.45em, runs(it.subtitle))
    },
    layout(room => {
      let tall = it.art.map(((_, shape)) => shape).sum()
      let wide = calc.min(room.width, (room.height - 12pt) / tall)
      stack(spacing: 12pt, ..it.art.map(((file, _)) => image(file, width: wide)))
    }),
    text(size: small, {
      par(runs(it.colophon))
      for command in it.commands { par(text(fill: grey, features: (liga: 0, calt: 0), command)) }
    }),
  )))
}

#let furniture(it) = {
  set text(size: 0.92em)
  at(0pt, -2.1em, block(width: width, grid(
    columns: (1fr, auto),
    text(fill: grey, style: "italic", it.chapter), text(weight: 700, it.keys),
  )))
  at(0pt, height + 1.2em, block(width: width, align(center, text(weight: 700, it.label))))
}

// As many ruled lines as there is room for. In a level they are under boxes for turns, six to the hour.
#let notes(used, has-turns) = {
  let top = if used == 0 { 0pt } else { used * 1pt + 16pt }
  let tick = box(width: width / 44, height: width / 44, stroke: 0.4pt + grey)
  at(0pt, top, block(width: width, grid(
    columns: (1fr, auto),
    align: horizon,
    text(font: title-font, size: 1.35em)[Notes],
    if has-turns { text(fill: grey, style: "italic")[Turns ] + range(4).map(_ => tick * 6).join(h(0.6em)) },
  )))
  for i in range(2, int((height - top) / 18pt) + 1) { at(0pt, top + i * 18pt, line(length: width, stroke: 0.3pt + luma(170))) }
}

#let leaf(it) = if "cover" in it { cover(it.cover) } else {
  if it.furniture != none { furniture(it.furniture) }
  for (top, columns) in it.bands {
    for (i, items) in columns.enumerate() {
      let body = items.map(((gap, item)) => piece(item, above: gap * 1pt)).join()
      at(i * (width - column), top * 1pt, block(width: if columns.len() == 1 { width } else { column }, body))
    }
  }
  if it.notes != none { notes(it.notes, it.furniture != none and it.furniture.label.starts-with("L")) }
}

#set page(height: paper-height, margin: 0pt)
#if data.sides == none {
  for it in data.pages { page(width: paper-width, leaf(it)) }
} else {
  set heading(bookmarked: false)
  for side in data.sides {
    page(width: 2 * paper-width, for (i, number) in side.enumerate() {
      let it = if number == none { data.spare } else { data.pages.at(number) }
      place(top + left, dx: i * paper-width, block(width: paper-width, height: paper-height, leaf(it)))
    })
  }
}

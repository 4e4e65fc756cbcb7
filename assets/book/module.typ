// Sets the book that the program hands over as data.

#let data = json("book.json")
#let book = data.book
#let small = data.width < 160
#let title-font = ("IM FELL English SC", "Alegreya")
#let grey = luma(90)

#set document(title: book.title, date: none)
#set text(font: "Alegreya", size: if small { 8.2pt } else { 9.4pt }, lang: "en", region: "gb", number-type: "lining")
#set par(leading: 0.47em, spacing: 0.75em)
#set list(indent: 0pt, body-indent: 0.45em, spacing: 0.52em, marker: text(fill: grey)[•])
#set columns(gutter: if small { 5mm } else { 7mm })
#set page(
  width: data.width * 1mm,
  height: data.height * 1mm,
  margin: if small { (x: 10mm, top: 11mm, bottom: 15mm) } else { (x: 15mm, top: 15mm, bottom: 19mm) },
)

#show heading.where(level: 1): it => text(font: title-font, size: 1.55em, weight: "regular", it.body)
#show heading.where(level: 2): it => block(above: 1.25em, below: 0.55em, sticky: true, width: 100%, {
  text(size: 0.98em, it.body)
  v(0.28em, weak: true)
  line(length: 100%, stroke: 0.4pt + grey)
})

#let footer(chapter) = {
  set text(size: 0.88em, fill: grey)
  emph(chapter)
  h(1fr)
  context counter(page).display()
}

#let run(it) = {
  let body = if it.face == "plain" { it.text } else if it.face == "bold" { strong(it.text) } else if it.face == "stats" {
    text(size: 0.92em, style: "italic", it.text)
  } else { emph(it.text) }
  if it.link == none or it.link not in data.anchors { body } else { link(label(it.link), text(weight: "bold", fill: luma(55), body)) }
}
#let runs(items) = items.map(run).join()
#let lines(items) = items.map(runs).join(linebreak())
#let bullets(items) = list(..items.map(lines))
#let head(it) = [#heading(level: it.depth, it.text)#label(it.anchor)]

#let part(it) = if it.block == "heading" { head(it) } else if it.block == "paragraph" { par(runs(it.runs)) } else if (
  it.block == "bullets"
) { bullets(it.items) } else if it.block == "entry" {
  // Only a very long entry is worth a gap at the foot of a column to keep whole.
  block(above: 1.25em, breakable: true, {
    head(it.heading)
    block(sticky: true, below: 0.55em, runs(it.opening))
    bullets(it.bullets)
  })
} else if it.block == "map" and data.maps.at(it.map).len() == 1 {
  let sheet = data.maps.at(it.map).first()
  let width = calc.min(data.width - 30, (data.height - 60) * 0.62 * sheet.shape) * 1mm
  place(auto, float: true, scope: "parent", align(center, image(sheet.file, width: width)))
} else if it.block == "table" {
  set table.cell(breakable: false)
  table(
    columns: (auto,) * (it.head.len() - 1) + (1fr,),
    stroke: none,
    inset: (x: 0.4em, y: 0.38em),
    fill: (_, row) => if calc.odd(row) { luma(240) },
    table.header(..it.head.map(strong)),
    table.hline(stroke: 0.4pt + grey),
    ..it.rows.map(row => row.map(lines)).flatten(),
  )
}

#let map-pages(map, chapter, opens: true) = {
  let sheets = data.maps.at(map)
  for (i, sheet) in sheets.enumerate() {
    let place-note = if sheets.len() > 1 [: sheet #(i + 1) of #sheets.len() (row #sheet.row, column #sheet.column)]
    let margin = if sheet.turned { (x: 14mm, top: 7mm, bottom: 13mm) } else { (x: 10mm, top: 10mm, bottom: 18mm) }
    page(flipped: sheet.turned, margin: margin, footer: footer([#chapter.text#place-note]), {
      // The chapter starts at its map, which carries its own title.
      if i == 0 and opens { place(hide(head(chapter))) }
      align(center + horizon, image(sheet.file, width: 100%, height: 100%, fit: "contain"))
    })
  }
}

#let banner(body) = place(top, float: true, scope: "parent", clearance: 1.1em, block(width: 100%, {
  body
  v(0.5em, weak: true)
  line(length: 100%, stroke: 1pt)
}))

#page({
  v(1fr)
  align(center, {
    par(leading: 0.35em, text(font: title-font, size: 3.6em, book.title))
    v(0.4em)
    line(length: 30%, stroke: 1pt)
    v(0.4em)
    text(size: 1.3em, runs(book.subtitle))
  })
  v(0.7fr)
  pad(x: 14%, text(size: 1.1em, outline(title: none, depth: 1)))
  v(1fr)
  align(center, text(size: 0.9em, fill: grey, runs(book.colophon)))
})

#let chapters = ()
#for it in book.blocks {
  if it.block == "heading" and it.depth == 1 { chapters.push((heading: it, parts: ())) } else {
    chapters.last().parts.push(it)
  }
}

#for chapter in chapters {
  let map = chapter.parts.slice(0, count: calc.min(1, chapter.parts.len())).find(it => it.block == "map")
  if map != none { map-pages(map.map, chapter.heading) }
  let parts = chapter.parts.slice(int(map != none))
  page(columns: 2, footer: footer(chapter.heading.text), {
    banner(if map == none { head(chapter.heading) } else { text(font: title-font, size: 2.17em, chapter.heading.text) })
    parts.map(part).join()
  })
  for it in parts.filter(it => it.block == "map" and data.maps.at(it.map).len() > 1) {
    map-pages(it.map, chapter.heading, opens: false)
  }
}

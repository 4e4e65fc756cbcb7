// Sets a battle map's tiles, one to a page. The program's lengths are in inches.
#let data = json("tiles.json")
#set document(title: data.name, date: none)
#set text(font: "Alegreya", size: 8.5pt, number-type: "lining")
#set page(width: data.width * 1mm, height: data.height * 1mm, margin: 0pt)

#let left-edge = (data.width * 1mm - data.step.at(0) * 1in) / 2
#let top-edge = (data.height * 1mm - data.step.at(1) * 1in) / 2 - 0.1in
#let at(x, y, body) = place(dx: left-edge + x * 1in, dy: top-edge + y * 1in, body)

// Neighbouring tiles have these on the same spots of the map.
#let cross(x, y) = for stroke in (2pt + white, 0.5pt + black) {
  at(x - 0.32, y, line(length: 0.64in, stroke: stroke))
  at(x, y - 0.32, line(length: 0.64in, angle: 90deg, stroke: stroke))
  at(x - 0.08, y - 0.08, circle(radius: 0.08in, stroke: stroke))
}

#for tile in data.tiles {
  let (x, y, width, height) = tile.shown
  page({
    at(x, y, image(tile.file, width: width * 1in, height: height * 1in))
    for across in (0, tile.own.at(2)) {
      for down in (0, tile.own.at(3)) { cross(across, down) }
    }
    at(0.15, data.step.at(1) + 0.3)[
      *#data.name:* row #tile.row of #data.rows, column #tile.column of #data.columns.
      Print at 100%, trim to the crosses and lay cross on cross.
    ]
  })
}

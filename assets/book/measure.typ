// Sets each piece on a page that is just as tall, from which the program reads its height.
#import "pieces.typ": house-style, piece

#let data = json("pieces.json")
#show: house-style
#set page(height: auto, margin: 0pt)

#for (is-wide, it) in data.pieces { page(width: data.widths.at(int(is-wide)) * 1pt, piece(it)) }

//! Cutting and insetting polygons, for streets and lots.

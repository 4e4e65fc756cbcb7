//! Drawings of what people live and work in.

use super::super::icon::Icon;
use super::super::icon::IconPaint::*;

pub const MINE: Icon = &[
    (Rock, "M-10.5 7l2.6-7l4-2.4L-1-7l4.4 1.6L7-.4L10.5 7z"),
    (Shade, "M3.3-5L6.8-.3l3.2 7H5.6L5 0z"),
    (Black, "M-3.4 7V0h6v7z"),
    (Timber, "M-4.6 7.4V0h1.5v7.4zM2.1 7.4V0h1.5v7.4zM-5.6.2v-1.7H4.6V.2z"),
    (Line, "M-1.6 7l-1.2 2.4M.8 7L2 9.4M-2.8 8.4h4.8"),
];
pub const QUARRY: Icon = &[
    (Turf, "M-10.5 7q1-10 7-11.4T7-2q2.6 3 3.5 9z"),
    (Wall, "M-7 7V-1.6h5V1h4.4v2.8H7V7z"),
    (Shade, "M-2 .7v-2.3l2-.8L4.4.2L2.4.7zM2.4 3.5V1l2-.8l3.4 2.6l-.8.7z"),
    (Fine, "M-7 1.2h3M-7 4h8M-4 1.2V4M-1.4 4v3"),
    (Wall, "M3.4 8.6V6.2h3.4v2.4zM-5.6 8.8V7h2.8v1.8z"),
];
pub const CLIFF_GATE: Icon = &[
    (Smoke, "M4-6q-1.6-1.6 0-2.6t.4-2.4"),
    (Rock, "M-10.5 7l1.6-8l3.4-3l2.6-4.4L1-7l3 1.6l3.4 3L10.5 7z"),
    (Shade, "M1-6.6L3.8-5l3.3 2.8l3 8.9H5.6L4.6-1z"),
    (Wall, "M-5 7.4V0l2-2.4h4.6l2 2.4v7.4z"),
    (Roof, "M-3.2 7.4V.8l1.2-1.4H.6L1.8.8v6.6z"),
    (Fine, "M-.7-.6v8"),
];
pub const COTTAGE: Icon = &[
    (Smoke, "M4-6.4q-1.6-1.4 0-2.4t1-2"),
    (Wall, "M3-2v-4h2v4zM-6.6 7V1H6.6v6z"),
    (Thatch, "M-8.2 1.4L-5-4.4H5l3.2 5.8z"),
    (Fine, "M-4.4-2l-1 2.2M-1.4-2l-.3 2.2M1.6-2l.3 2.2M4.4-2l1 2.2"),
    (Black, "M-3.6 7V3h2.2v4zM1.8 4.8V3h2v1.8z"),
];
pub const INN: Icon = &[
    (Wall, "M-8 6V-2l4-4.6L0-2v8zM0 6V0h8v6z"),
    (Roof, "M0 .2v-3.6h6.6L9.2.2zM-9-1.6l5-6.4l5 6.4l-1 .4l-4-4.6l-4 4.6z"),
    (Black, "M-4.8-.4v-1.8h1.6v1.8zM2 2.8V1.4h1.3v1.4zM5 2.8V1.4h1.3v1.4z"),
    (Rock, "M-10 7.6V4h3.6V2.4h4.8V4H10v3.6z"),
    (Black, "M-5.3 7.6V5q1.3-2 2.6 0v2.6z"),
];
pub const MILL: Icon = &[
    (Wall, "M-8.4 7V-1.6L-3.4-7l5 5.4V7z"),
    (Roof, "M-9.6-1.2l6.2-7.4l6.2 7.4l-1 .5l-5.2-5.6L-8.6-.7z"),
    (Black, "M-6.6 7V3h2.2v4zM-4.2 0v-1.8h1.6V0z"),
    (Timber, "M0 3q0-4.6 4.6-4.6T9.2 3T4.6 7.6T0 3z"),
    (Fine, "M0 3h9.2M4.6-1.6v9.2M1.3-.3l6.6 6.6M7.9-.3L1.3 6.3"),
    (Ripple, "M-1 8.6q1.4-1.2 2.8 0t2.8 0t2.8 0t2.8 0"),
];
pub const HUTS: Icon = &[
    (Thatch, "M-3.6 1.4Q-3.4-6.6 1-6.6t4.6 8z"),
    (Thatch, "M-10 7q.2-8.6 4.8-8.6T-.4 7zM1.4 7.6q.2-7.6 4.3-7.6T10 7.6z"),
    (Fine, "M-9 2.4q3.8 1.2 7.6 0M2.4 3.4q3.3 1 6.6 0M-2.4-3.4q3.4 1 6.8 0"),
    (Black, "M-6.4 7V5q1.2-2 2.4 0v2zM4.6 7.6V6q1.1-1.8 2.2 0v1.6z"),
];
pub const BURROWS: Icon = &[
    (Smoke, "M4-6q-1.4-1.2 0-2.2t.6-2"),
    (Wall, "M3-2v-3.8h2V-1z"),
    (Turf, "M-10.5 7Q-8-4-1-3.6T10.5 7z"),
    (Dusk, "M4.4-1.6Q8 1 10 6.7H6.6Q7 2 4.4-1.6z"),
    (Roof, "M-5.6 4.2q0-2.8 2.8-2.8T0 4.2T-2.8 7T-5.6 4.2z"),
    (Wall, "M2.2 3.4q0-1.3 1.3-1.3t1.3 1.3t-1.3 1.3t-1.3-1.3z"),
];
pub const HALL: Icon = &[
    (Line, "M-8-4l-2-3M8-4l2-3"),
    (Timber, "M-8 7V1H8v6z"),
    (Thatch, "M-9.6 1.6L-8-4Q0-7.4 8-4l1.6 5.6z"),
    (Fine, "M-8.6-1.8Q0-4.6 8.6-1.8M-5.4 2v5M-3.2 2v5M3.2 2v5M5.4 2v5"),
    (Black, "M-1.4 7V2.6h2.8V7z"),
];
pub const TENTS: Icon = &[
    (Line, "M3.4-4.6v-4.8"),
    (Roof, "M3.4-9.4l3.8 1l-3.8 1.2z"),
    (Wall, "M-2.6 4.6l6-9.6l6.8 9.6z"),
    (Shade, "M3.6-4.2l6 8.5H5.4z"),
    (Wall, "M-10.4 7.4L-4-3l6.6 10.4z"),
    (Black, "M-5.8 7.4L-4 2l1.8 5.4z"),
    (Line, "M-5-4.6L-4-3l1-1.6"),
    (Fire, "M5 8.2q-1-1.8 1.2-4q.2 1.4 1.2 2t-.2 2z"),
];
pub const STOCKADE: Icon = &[
    (Smoke, "M4.6-3q-1.8-1.8 0-3.2t.4-3.4"),
    (Wall, "M-7 1l4.4-7.4L2 1z"),
    (Roof, "M1.4 1l3.2-4.6L8 1z"),
    (
        Timber,
        "M-9.6 6V0l1.2-2l1.2 2.4l1.2-1.8l1.2 2.2l1.2-1.8l1.2 2.2h4.8L3.6-1l1.2 1.8L6-1.4L7.2.4L8.4-2L9.6 0v6Q0 9-9.6 6z",
    ),
    (Fine, "M-7.2.4v6.2M-4.8.8v6.3M4.8.8v6.3M7.2.4v6.2"),
    (Black, "M-2 7.5V2.4h4v5.1z"),
];
pub const TREE_HUTS: Icon = &[
    (Timber, "M-3.4 8l1.6-3V-2h3.6v7l1.6 3z"),
    (Leaf, "M-7 0q-4.4-1.4-2.2-4.6q0-3.6 4-3.4q2-3.4 5.6-1.8q4.4-1 5.4 2.2q4.8.4 3.6 4Q10.6-.4 7 0z"),
    (Wall, "M-3.4 1.6v-3.4h6.8v3.4z"),
    (Thatch, "M-4.8-1.6L0-6l4.8 4.4z"),
    (Black, "M-.8 1.6V-.8H.8v2.4z"),
    (Stroke, "M-6 1.8H6"),
    (Fine, "M4 1.8V8M5.8 1.8V8M4 3.6h1.8M4 5.2h1.8M4 6.8h1.8"),
];
pub const HIVES: Icon = &[
    (Timber, "M-9.6 7.4V5H9.6v2.4H8.2V6.2H-8.2v1.2z"),
    (Thatch, "M-9 5q0-7 2.8-7t2.8 7zM-2.8 5Q-2.8-3.4 0-3.4T2.8 5zM3.4 5q0-7 2.8-7T9 5z"),
    (Fine, "M-8.4.6H-4M-8.8 2.6h5.2M-2-.8h4M-2.6 1.8h5.2M4 .6h4.4M3.6 2.6h5.2"),
    (Line, "M-3-6h.3M2-7h.3M5-5h.3M-6.4 4.2h.4M-.2 4.2h.4M6 4.2h.4"),
];
pub const ROPE_BRIDGE: Icon = &[
    (Rock, "M-10.5 8V-2H-6l1 3l-1.2 3l.8 4zM10.5 8V-2H6L5 1.6l1.2 2.6L5.4 8z"),
    (Shade, "M-7.6 7.7l-.4-9.4h1.8l.9 2.7l-1.2 3l.8 3.7z"),
    (Stroke, "M-6.4-2Q0 2.6 6.4-2M-6.6-2v-4M6.6-2v-4"),
    (Fine, "M-6.6-5.6Q0-.6 6.6-5.6M-3.4-3.7v3.3M0-3v3.3M3.4-3.7v3.3"),
];
pub const WRECK: Icon = &[
    (Stroke, "M-.6 2L2-9M-1.6-6.6l6 1.4"),
    (Wall, "M-1.2-6.2L4.2-5L3-1L1.8-2.6L.6-.8L-2-1.8z"),
    (Timber, "M-9.6-2l4 .8l.4 2L4 3l1 1.6L7 3.4l2.6.2L8 7H-5.4Q-8.8 4-9.6-2z"),
    (Fine, "M-8.2 2L2 4.6"),
    (Black, "M1.4 7L3 4.4L4.6 5.6L6 7z"),
    (Ripple, "M-10 8q1.7-1.4 3.4 0t3.4 0t3.4 0t3.4 0t3.4 0t3 0"),
];
pub const DROWNED: Icon = &[
    (Water, "M-10.5 5Q-10 1.4 0 1.4T10.5 5Q10 8.6 0 8.6T-10.5 5z"),
    (Wall, "M-5.4 5.4V-2h4.6v7.4z"),
    (Roof, "M-6.2-2l3.1-7.4L0-2zM1.4 5.4l2-3.4h3.4l2 3.4z"),
    (Black, "M-3.8 2.4V.4q.7-1.2 1.4 0v2z"),
    (Ripple, "M-7.6 6q1.2-.9 2.4 0t2.4 0t2.4 0M2 6.8h4"),
];
pub const RAFT: Icon = &[
    (Line, "M-3 4V-6h7V4M.5-6v1.6"),
    (Thatch, "M-2-1.8q0-2.6 2.5-2.6T3-1.8T.5.8T-2-1.8z"),
    (Timber, "M-8.6 6.4l2-3H8.6l-2 3z"),
    (Fine, "M-4 3.4l-2 3M-1 3.4l-2 3M2 3.4l-2 3M5 3.4l-2 3"),
    (Ripple, "M-10 8q1.7-1.4 3.4 0t3.4 0t3.4 0t3.4 0t3.4 0t3 0"),
];

//! Drawings of castles, temples, tombs and standing stones.

use super::super::icon::Icon;
use super::super::icon::IconPaint::*;

pub const CASTLE: Icon = &[
    (Line, "M0-6v-4.5"),
    (Roof, "M0-10.5l4.5 1.2L0-8z"),
    (Wall, "M-3.5 3V-6.5h1.5v1.2h1.2v-1.2H.8v1.2H2v-1.2h1.5V3z"),
    (Shade, "M1.6 0V-5H3.2V0z"),
    (Wall, "M-6 7V0h1.5v1h1.5V0h2v1h2V0h2v1h1.5V0H6v7z"),
    (Wall, "M-9.5 7.4V-2h4.2v9.4zM5.3 7.4V-2h4.2v9.4z"),
    (Shade, "M-6.8 7V-1.7h1.2V7zM8 7V-1.7h1.2V7z"),
    (Roof, "M-10.2-2l2.8-4.6L-4.6-2zM4.6-2l2.8-4.6L10.2-2z"),
    (Black, "M-1.8 7V4.2q1.8-2.8 3.6 0V7zM-.5-1.5v-2h1v2zM-8.2 2.5v-2h.9v2zM6.6 2.5v-2h.9v2z"),
];
pub const RUINED_CASTLE: Icon = &[
    (Wall, "M-5 7V0h1.6v1.1h1.5V0H0l1 2l2 .4l.6 1.6H6v3z"),
    (Wall, "M-9.5 7.4V-6.5H-8v1.3h1.3v-1.3h1.2l.3 2.5l1 1v10.4z"),
    (Shade, "M-6 7V-3.4l1.4.6V7z"),
    (Wall, "M5 7.4V-.5l1.3-1l.6-2.3l1.3 1.2l1.3-.6V7.4z"),
    (Shade, "M8 7V-2.2l1.2-.5V7z"),
    (Black, "M-2.8 7V4.4q1.6-2.6 3.2 0V7zM-8-.5v-2.2h1v2.2zM6.4 3V1h.9v2z"),
    (Leaf, "M1.4 7.6q-.8-2.2 1.2-2.4q1-1.6 2.4 0q1.8.4 1 2.4z"),
];
pub const TOWER: Icon = &[
    (Turf, "M-8 8q3-3.4 8-3.4T8 8"),
    (Wall, "M-3.6 6.6L-2.8-3h5.6l.8 9.6q-3.6 1.2-7.2 0z"),
    (Shade, "M1.2 6.8L1-2.8h1.5l.8 9.2z"),
    (Wall, "M-3.8-2.6v-2.6h7.6v2.6z"),
    (Roof, "M-4.6-5.2L0-11l4.6 5.8z"),
    (Black, "M-1.3 7V4.4q1.1-1.8 2.2 0V7zM-.8 1v-2h1v2z"),
];
pub const RUINED_TOWER: Icon = &[
    (Turf, "M-9 8q3-3.2 9-3.2T9 8"),
    (Wall, "M-4.6 6.6L-3.8-9h1.6v1.4H-.8l.5 2l1.7.6l.5 2.6l1.5.6l.6 8.4q-4.3 1.2-8.6 0z"),
    (Shade, "M1.2 6.9L1-4.8l.7 2.7l1.4.6l.6 7.9z"),
    (Black, "M-2 7V4.2q1.2-2 2.4 0V7zM-2.2-2.4v-2.2h1.1v2.2z"),
    (Fine, "M-4 1h2M0 .2h2M-1-1.2h1.6"),
    (Wall, "M5 7.4V5.6h2.4v1.8zM-8 7.6l.4-1.6l2 .4l-.3 1.4z"),
];
pub const LIGHTHOUSE: Icon = &[
    (Rock, "M-8 8l2-4l4-1h5l3 1.5L8 8z"),
    (Wall, "M-3 4L-1.8-5h3.6L3 4z"),
    (Roof, "M-2.55.6l.33-2.4h4.44l.33 2.4zM-2.4-8L0-10.5L2.4-8z"),
    (Black, "M-1.6-5v-3h3.2v3zM-.7 4V2H.7v2z"),
    (Line, "M-2.8-5h5.6"),
    (Ripple, "M-10 9.2q1.5-1.2 3 0t3 0M4 9.2q1.5-1.2 3 0t3 0"),
];
pub const ABBEY: Icon = &[
    (Wall, "M-3 7V0h11.5v7z"),
    (Roof, "M-3 0v-3.6H7L9.4 0z"),
    (Wall, "M-8 7V-4h5V7z"),
    (Shade, "M-4.5 6.7V-3.7h1.2V6.7z"),
    (Roof, "M-8.7-4l3.2-6.8L-2.3-4z"),
    (
        Black,
        "M-6.8 7V4q1.1-2 2.2 0v3zM-6.2 0v-2h1v2zM-.8 4.4V2.4q.6-1.2 1.2 0v2zM2.2 4.4V2.4q.6-1.2 1.2 0v2zM5.2 4.4V2.4q.6-1.2 1.2 0v2z",
    ),
];
pub const TEMPLE: Icon = &[
    (Black, "M-6 5V-2H6v7z"),
    (Wall, "M-7 5V-2h1.9v7zM-3.2 5V-2h1.8v7zM1.4 5V-2h1.8v7zM5.1 5V-2H7v7z"),
    (Wall, "M-8.4-2v-1.2L0-8l8.4 4.8V-2z"),
    (Shade, "M-4.4-3.4L0-6l4.4 2.6z"),
    (Wall, "M-9.4 7.6V6.2H-8V5H8v1.2h1.4v1.4z"),
];
pub const RUINS: Icon = &[
    (Wall, "M-9 7V-2l3.4-5l2.2 3.2l.2 2.6l2 .6l.4 3l2.4.6V7z"),
    (Black, "M-6.3-.4v-2q.7-1.2 1.4 0v2zM-6.8 7V4q1.2-1.8 2.4 0v3z"),
    (Shade, "M.9 6.8V4l4-1v3.8z"),
    (Wall, "M4.6 7.2V-1l1.4-1.4l.6 1.8l1.2.4l.4 3l1.4.8v3.6z"),
    (Fine, "M-3.4 3h2M-2.4 5h2M5.6 2.4h1.6M6.6 5h2"),
    (Leaf, "M-.4 7.8q-.6-2 1.2-2.2q1-1.4 2.2 0q1.6.4 1 2.2z"),
];
pub const ARCHES: Icon = &[
    (Wall, "M-10 7V-4H4l.6 1.6l2 .4l.8 2.2l-2 .2Q4-1.4 2.6.6V7H.6V1q-1.8-3.6-3.6 0v6h-2V1q-1.6-3.6-3.2 0v6z"),
    (Shade, "M-9.7-2.4v-1.3H3.8l.5 1.3z"),
    (Wall, "M6.6 7V3l1-1l1.2 1.6V7zM3.8 7.6l.2-1.4l1.6.2v1.2z"),
];
pub const WALL: Icon = &[
    (Wall, "M-10 7V0l1.4-1v-2h2v1.2h1.4V-3h1.4v-3h1.7v1.2h1.3V-6H.8v1.2h1.3V-6h1.7v3h1.4v1.2h1.4V-3h2v3l1.4 2v5z"),
    (Shade, "M4 6.7V-1.4h1.2v8.1z"),
    (Line, "M-3.8-3V7M3.8-3V7"),
    (Black, "M-2 7V2q2-3.4 4 0v5z"),
    (Fine, "M-9 2h2M-7.4 4.4h2M6.4 3h2"),
];
pub const BARROW: Icon = &[
    (Turf, "M-10.5 7Q-7-4 0-4T10.5 7z"),
    (Dusk, "M3-3.2Q8-1.6 10 6.7H5.4Q6.4.6 3-3.2z"),
    (Black, "M-3 7V1.6h4V7z"),
    (Wall, "M-4.6 7.4l.2-5.8h1.8v5.8zM.6 7.4V1.6h1.8l.2 5.8zM-5.4 1.8l.3-2h8.2l.3 2z"),
    (Fine, "M-3-4l-.4-1.4M-2-4.1v-1.7M-1-4.1l.5-1.3M-8 4l.6-1.2"),
];
pub const TOMB: Icon = &[
    (Wall, "M-9.5 7V3.6H-7V.2h2.4v-3.2h2.2v-3h4.8v3h2.2V.2H7v3.4h2.5V7z"),
    (Shade, "M5 6.7V3.9h4.2v2.8zM3.4 3.3V.5h3.3v2.8zM2-.1v-2.6h2.3v2.6z"),
    (Fine, "M-7 3.6H7M-4.6.2h9.2M-2.4-3h4.8"),
    (Black, "M-1.8 7l.4-4.6h2.8L1.8 7z"),
];
pub const GRAVE: Icon = &[
    (Turf, "M-9 8q4-3.4 9-3.4T9 8"),
    (Wall, "M-5.4 6.4l-.6-9q3-4.6 6.4-.4l.6 9z"),
    (Fine, "M-2.9-2.6l.4 5M-4.4-.8l3.2-.2"),
    (Line, "M5 6V1L3-2M5 2.4l2.6-3M5 1l.4-3.6"),
];
pub const SHRINE: Icon = &[
    (Wall, "M-4.6 7.6V6h9.2v1.6zM-3 6V-3.4h6V6z"),
    (Shade, "M1.7 5.7v-8.8h1v8.8z"),
    (Black, "M-1.7 2.6v-3.4q1.5-2.6 3 0v3.4z"),
    (Hole, "M-.9 2.6l.3-2.2q-.4-1.2.4-1.2t.4 1.2l.3 2.2z"),
    (Roof, "M-5.2-2.6L0-8.6l5.2 6l-1.2.4L0-5.6l-4 3.4z"),
];
pub const WELL: Icon = &[
    (Stroke, "M-4.4 2V-4M4.4 2V-4"),
    (Line, "M-4.4-1.6H6.4V0M0-1.6v3"),
    (Wall, "M-5.4 6.6V2H5.4v4.6Q0 8.4-5.4 6.6z"),
    (Black, "M-5 2Q0 .4 5 2Q0 3.6-5 2z"),
    (Fine, "M-5.4 4.6Q0 6 5.4 4.6M-2 3v2.2M2 3v2.2M0 5.4v2"),
    (Roof, "M-6.6-3.6l2.4-4h8.4l2.4 4z"),
];
pub const BELL: Icon = &[
    (Stroke, "M-5.4 7V-6M5.4 7V-6M-7-6H7"),
    (Thatch, "M-3.8 2.6q1.4-1.6 1.4-4.2Q-2.2-4.4 0-4.4t2.4 2.8q0 2.6 1.4 4.2z"),
    (Line, "M0-6v1.6M0 2.6v1.2"),
    (Ripple, "M-9.5 8.4q1.6-1.2 3.2 0t3.2 0t3.2 0t3.2 0t3.2 0t3 0"),
];
pub const ALTAR: Icon = &[
    (Rock, "M-10 7l4-5l2.4-5h7.2L6 2l4 5z"),
    (Shade, "M2-2.7h1.4L5.8 2.2l3.6 4.5H4z"),
    (Wall, "M-3 7.4L-1.2-3h2.4L3 7.4z"),
    (Fine, "M-1.5-1h3M-1.9 1h3.8M-2.2 3h4.4M-2.6 5.2h5.2"),
    (Wall, "M-2-3v-2h4v2zM-3.2-5v-1.4h6.4V-5z"),
];
pub const STONES: Icon = &[
    (Turf, "M-10.5 4.4Q-10 0 0 0t10.5 4.4Q10 8.6 0 8.6T-10.5 4.4z"),
    (Rock, "M-5.6 2l.2-5.4l2.2-.4l.4 5.6zM3 1.8l.3-5l2.1.4l.3 4.8zM-1.2 1.2l.2-5.6l2-.2l.2 5.8z"),
    (Wall, "M-9.4 5.4l.4-6.6l2.2-.6l.6 7.4zM6.4 5.6l.5-6.2l2 .2l.6 5.8z"),
    (Wall, "M-4 7.6l.3-6h2.2l.2 6zM1.4 7.6l.2-6h2.2l.3 6zM-4.8 1.8l.2-2h9.2l.2 2z"),
];
pub const PORTAL: Icon = &[
    (Black, "M-3.6 7V-4h7.2V7z"),
    (Wall, "M-6.4 7.4l.6-11.4h2.8l.2 11.4zM2.8 7.4L3-4h2.8l.6 11.4zM-7.6-4l.4-3.2H7.2L7.6-4z"),
    (Rock, "M-10.5 7.4l.4-5l1.8-.4l.5 5.4zM7.9 7.4l.4-4.2l1.8.4l.4 3.8z"),
    (Hole, "M-2 6.6v-.8h4v.8zM-1.5 4.6v-.7h3v.7zM-1 2.8v-.6h2v.6z"),
];
pub const MONOLITH: Icon = &[
    (Turf, "M-8 8q3-2.8 8-2.8T8 8"),
    (Wall, "M-3.4 6.8L-3-5l2.4-4.4L2.4-7L3.6 6.8z"),
    (Shade, "M.8 6.5L.4-8.1l1.7 1.3L3.3 6.5z"),
    (Fine, "M-1.8-3.4l1.2 1l-1.2 1M-1.8 1h1.4M-1.2 0v3"),
    (Rock, "M4.4 7.4l.6-1.8h1.6l.8 1.8z"),
];
pub const STATUE: Icon = &[
    (Turf, "M-8.5 8q3-2.4 8.5-2.4T8.5 8"),
    (Wall, "M-4 7.2V4h8v3.2z"),
    (Wall, "M-2.6 4l.6-6l-2.6-2.4l-.8-3.6l1.2-.2l1 2.8L-1-4.6h2.4l1.8 1.4L3.4.6H2.2L2.6 4z"),
    (Wall, "M-1.4-6.4q0-1.9 1.6-1.9t1.6 1.9T.2-4.5t-1.6-1.9z"),
    (Shade, "M.8 3.7V-3l1.1 1l.3 5.7z"),
];
pub const HEAD: Icon = &[
    (Wall, "M-6.6 7L-7-2q0-6.4 6.4-6.6T6.2-3L7 7z"),
    (Shade, "M3.4 6.7L3-7.2Q5.6-6 5.9-3l.8 9.7z"),
    (Black, "M-5.2-1.8q1.4-1.6 3-.2q-1.4 1-3 .2zM.2-2.2q1.4-1.6 3-.2q-1.4 1-3 .2zM-3 4.6q2.2-1.4 4.4-.3q-2 1.4-4.4.3z"),
    (Line, "M-1.2-2.6l-.8 4.4l2 0"),
    (Fine, "M0-8.6l-.8 2l1 1.4"),
    (Turf, "M-10 8q2-2.6 5-1.4t7 0T10 8"),
];
pub const GIBBET: Icon = &[
    (Turf, "M-9 8q3-2.4 7-2.4T6 8"),
    (Stroke, "M-4 6.4V-8.4H5M-4-4.6l3.8-3.8"),
    (Line, "M3.6-8.4v2.2"),
    (Wall, "M1.4 2.4V-4q2.2-4.4 4.4 0v6.4z"),
    (Fine, "M2.8-5.6v8M4.4-5.6v8M1.4-3h4.4M1.4-.2h4.4"),
];
pub const BATTLEFIELD: Icon = &[
    (Turf, "M-10.5 7q3-6.6 8-3.4L0 7zM0 7q4.6-7.6 10.5 0z"),
    (Line, "M-6 3.4L-7.4-8"),
    (Roof, "M-7.4-8l5.4.4l-1.6 1.4L-1.6-4l-5.3.2z"),
    (Wall, "M1 7.4L1.8-1h1.4l-.6 8.4z"),
    (Stroke, "M.2-1.4l4.6.6M2.6-1.2L3-4.2"),
    (Timber, "M4.6 5.4q0-2.4 2.3-2.4t2.3 2.4T6.9 7.8T4.6 5.4z"),
];
